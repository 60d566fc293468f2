import pytest

from kb_builder.errors import QueryError
from tests.query.library import NS, ONTOLOGY, column, filled_library

INDIVIDUALS = """
:bo a owl:NamedIndividual, :Person ; :name "Bo Wu" .
:ann a owl:NamedIndividual, :Person ; :name "Ann Lee" ; rdfs:comment "Writes on salt." .
"""


def with_individuals(root):
    workspace = filled_library(root)
    (root / "ontologies" / "library.ttl").write_text(ONTOLOGY + INDIVIDUALS, encoding="utf-8")
    return workspace


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    with with_individuals(tmp_path_factory.mktemp("individuals")) as workspace:
        yield workspace


@pytest.mark.parametrize(
    ("query", "values"),
    [
        ("SELECT ?c { ?b :author :ann ; :code ?c }", ["001"]),
        (f"SELECT ?c {{ ?b :code ?c ; :author <{NS}bo>.}}", ["001", "002"]),
        (f"PREFIX x: <{NS}> SELECT ?n {{ ?p :name ?n FILTER(?p != x:ann) }}", ["Bo Wu"]),
        ('SELECT ?t { BIND(":ann" AS ?t) }', [":ann"]),
        ("SELECT ?c FROM kb:ontology { :ann rdfs:comment ?c }", ["Writes on salt."]),
        ("SELECT ?c { GRAPH kb:ontology { {} :ann rdfs:comment ?c } ?b :author :ann }", ["Writes on salt."]),
    ],
)
def test_named_individual_stands_for_its_entity_outside_the_ontology_graph(base, query, values):
    assert (column(base, query), base.sparql(query).notes) == (values, ())


def test_mistake_is_shown_in_the_query_as_it_was_written(base):
    with pytest.raises(QueryError, match=r"column 23: Unexpected[^<]*:ann oops"):
        base.sparql("ASK { ?b :author :ann oops }")


def test_named_individual_follows_a_merge(tmp_path):
    with with_individuals(tmp_path) as base:
        assert column(base, "SELECT ?n { :ann :name ?n }") == ["Ann Lee"]
        base.merge("Person", "Ann Lee", "Bo Wu")
        assert column(base, "SELECT ?n { :ann :name ?n }") == ["Bo Wu"]
