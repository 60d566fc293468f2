import io
import json
from datetime import date, timedelta
from decimal import Decimal

import pytest
import rdflib

from kb_builder.query.jobs import FormatError
from tests.query.library import AWKWARD, NS, column, record


def test_rows_hold_python_values_and_none_where_unbound(library):
    answer = library.sparql(
        """SELECT ?title ?price ?published ?time ?inPrint {
            ?book a :Book ; :code ?code ; :title ?title ; :price ?price ; :published ?published
            OPTIONAL { ?book :readingTime ?time ; :inPrint ?inPrint }
        } ORDER BY ?code"""
    )
    assert answer.variables == ("title", "price", "published", "time", "inPrint")
    assert [tuple(row.values()) for row in answer] == [
        ("Salt Roads", Decimal("12.5"), date(2019, 3, 5), timedelta(hours=29, minutes=11), True),
        (AWKWARD, -7, "2008", None, None),
    ]
    assert list(answer.texts())[1] == {"title": AWKWARD, "price": "-7", "published": "2008"}
    assert len(answer) == 2
    assert answer.boolean is None


@pytest.mark.parametrize(("code", "expected"), [("001", True), ("1", False)])
def test_ask_is_true_or_false(library, code, expected):
    answer = library.sparql(f'ASK {{ ?work :code "{code}" }}')
    assert answer.boolean is bool(answer) is expected
    assert list(answer.table()) == [str(expected).lower()]


def test_construct_and_describe_give_graphs(library):
    assert len(library.sparql("CONSTRUCT WHERE { ?person :name ?name }").graph()) == 2
    described = library.sparql('DESCRIBE ?work { ?work :code "003" }')
    assert (None, rdflib.URIRef(NS + "title"), rdflib.Literal("Leaflet")) in described.graph()
    assert described.variables == ("subject", "predicate", "object")


def test_star_lists_columns_as_the_query_names_them(library):
    query = "PREFIX x: <urn:x> SELECT DISTINCT*{ ?work :title ?name FILTER NOT EXISTS { ?work :price ?hidden } }"
    assert library.sparql(query).variables == ("work", "name")


def test_subclasses_subproperties_inverses_and_symmetry_are_entailed(library):
    assert column(library, "SELECT ?code { [] a :Work ; :code ?code }") == ["001", "002", "003"]
    assert column(library, "SELECT ?code { [] a schema:Book ; :code ?code }") == ["001", "002"]
    assert column(library, 'SELECT ?name { [] :code "003" ; schema:name ?name }') == ["Leaflet"]
    assert column(library, 'SELECT ?code { [] :name "Bo Wu" ; :workedOn/:code ?code }') == ["001", "002"]
    assert column(library, 'SELECT ?name { [] :name "Bo Wu" ; :knows/:name ?name }') == ["Ann Lee"]


def test_ontology_and_provenance_stay_out_of_the_default_graph(library):
    subjects = column(library, "SELECT DISTINCT ?s { ?s ?p ?o }")
    assert len(subjects) == 8
    assert all(subject.startswith("urn:kb:entity:") for subject in subjects)
    assert column(library, "SELECT ?c { GRAPH kb:ontology { ?c rdfs:subClassOf :Work } }") == [NS + "Book"]


def test_a_fact_with_two_sources_appears_once_and_names_both(own_library):
    own_library.add_records([record("Book", code="001", price="12.5")], "http://shop.test/1")
    sources = """SELECT ?place {{
        ?book :code "001" . GRAPH ?source {{ ?book :{} ?value }}
        GRAPH kb:provenance {{ ?source a prov:Entity ; prov:atLocation ?place . ?book prov:wasDerivedFrom ?source }}
    }}"""
    assert column(own_library, 'SELECT ?price { [] :code "001" ; :price ?price }') == [Decimal("12.5")]
    assert column(own_library, sources.format("price")) == ["catalogue", "http://shop.test/1"]
    assert column(own_library, sources.format("title")) == ["catalogue"]


def test_csv_and_json_are_the_w3c_formats(library):
    query = 'SELECT ?title ?price { [] :code "001" ; :title ?title ; :price ?price }'
    as_csv, as_json = io.BytesIO(), io.BytesIO()
    library.write_answer(query, as_csv, "csv")
    library.write_answer(query, as_json, "json")
    assert as_csv.getvalue() == b"title,price\r\nSalt Roads,12.5\r\n"
    assert json.loads(as_json.getvalue())["results"]["bindings"] == [
        {
            "title": {"type": "literal", "value": "Salt Roads"},
            "price": {"type": "literal", "value": "12.5", "datatype": str(rdflib.XSD.decimal)},
        }
    ]


def test_a_format_that_does_not_suit_the_query_names_those_that_do(library):
    with pytest.raises(FormatError, match="ttl"):
        library.write_answer("CONSTRUCT WHERE { ?s ?p ?o }", io.BytesIO(), "csv")


def test_table_aligns_wide_characters_and_escapes_control_characters(library):
    answer = library.sparql(r'SELECT ?a ?b { VALUES (?a ?b) { ("北京西" :Book) ("x\n" "\u001B[2J") } }')
    assert list(answer.table()) == ["a       b", "------  -------", "北京西  :Book", r"x\n     \x1b[2J"]


@pytest.mark.parametrize(
    ("query", "note"),
    [
        (
            "SELECT ?x {\n[] :prise ?x }",
            'Line 2: :prise is not a class or property of the ontology. Did you mean ":price"?',
        ),
        (
            "SELECT ?c { ?c a owl:Class }",
            "Line 1: to ask about the ontology, put owl:Class inside GRAPH kb:ontology { … }.",
        ),
        ('SELECT ?x { [] :price ?x ; schema:name ":prise" }', None),
    ],
)
def test_terms_that_can_match_nothing_are_noted(library, query, note):
    assert library.sparql(query).notes == ((note,) if note else ())


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_generated_example_has_an_answer(library, language):
    examples = {example.name: example for example in library.example_queries(language)}
    assert examples["list-Work"].description.startswith({"en": "Work", "zh": "作品"}[language])
    for example in examples.values():
        answer = library.sparql(example.text)
        assert len(answer) > 0, example.text
        assert not answer.notes
