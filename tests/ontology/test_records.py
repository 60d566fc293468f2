from kb_builder.model import Record
from kb_builder.ontology.load import load_schema
from kb_builder.ontology.records import read_records
from kb_builder.values import Context
from tests.ontology.samples import HEAD, saved

BODY = """
:Day a owl:Class ; owl:hasKey ( :date ) . :date rdfs:domain :Day ; rdfs:range xsd:date .
:Run a owl:Class . :on rdfs:domain :Run ; rdfs:range :Day .
:length rdfs:domain :Run ; rdfs:range xsd:decimal ; schema:unitText "km" .
"""


def test_a_page_is_read_by_columns_with_links_as_their_keys(tmp_path):
    records = [
        Record("Run", {"on": ("05/03/2019",), "length": ("500", "--"), "gone": ("x",)}, units={"length": "m"}),
        Record("Run", {"on": ("25/03/2019",), "length": ("2",)}),
    ]
    read = read_records(records, load_schema([saved(tmp_path, HEAD + BODY)]), Context())
    assert [{name: [value.lexical for value in values] for name, values in row.items()} for row in read] == [
        {"on": ["2019-03-05"], "length": ["0.5", None]},
        {"on": ["2019-03-25"], "length": ["2"]},
    ]
