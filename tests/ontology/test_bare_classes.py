import pytest

from kb_builder.errors import OntologyError
from kb_builder.ontology.edits import AddProperty, Remove, Rename, SetKey
from tests.query.library import column
from tests.store.rail import PREFIXES, declare, open_base, record

BOOKS = (
    PREFIXES
    + """
:Book a owl:Class ; owl:hasKey ( :title ) .
:Topic a owl:Class .
:Genre a owl:Class ; rdfs:subClassOf :Topic .
:Saga a owl:Class ; rdfs:subClassOf :Genre .
:scifi a :Genre ; rdfs:label "Science fiction"@en, "科幻"@zh ; skos:altLabel "SF" .
:Space_opera a :Saga .
"""
    + declare("title", "Book", "xsd:string")
    + declare("genre", "Book", ":Genre")
    + ":author a owl:ObjectProperty ; rdfs:domain :Book ; rdfs:range <https://schema.org/Person> .\n"
)
GENRES = {"Dune": "Science fiction", "三体": "Science fiction", "Hyperion": "Space opera", "Emma": "Romance"}


@pytest.fixture
def base(tmp_path):
    with open_base(tmp_path, ontology=BOOKS) as opened:
        shown = GENRES | {"Dune": "SF", "三体": "科幻"}
        opened.answer(
            "all", [record("Book", title=title, genre=text, author="Ann Lee") for title, text in shown.items()]
        )
        yield opened


def genres(base):
    return {title: values.get("genre") for title, values in base.table("Book").items()}


def edit(base, *edits):
    base.edit_ontology(edits, base.preview_edits(edits).version)


def test_link_to_a_class_without_properties_names_its_entity_by_label(base):
    assert genres(base) == GENRES
    assert sorted(base.table("Genre")) == ["Romance", "Science fiction", "Space opera"]
    assert column(base, "SELECT ?t { ?b :genre :scifi ; :title ?t } ORDER BY ?t") == ["Dune", "三体"]
    query = "SELECT DISTINCT ?n { ?b :author/rdfs:label ?n }"
    assert (column(base, query), base.sparql(query).notes) == (["Ann Lee"], ())


def test_export_is_imported_as_the_same_entities(base, tmp_path):
    base.export(tmp_path / "all.ttl", "ttl")
    with open_base(tmp_path / "copy", ontology=BOOKS) as copy:
        copy.import_file(tmp_path / "all.ttl")
        assert copy.entities() == base.entities()


@pytest.mark.parametrize("of", ["Topic", "Genre", "Saga"])
@pytest.mark.parametrize("name", ["name", "label", "since"])
def test_links_outlast_a_first_property(base, of, name):
    edit(base, AddProperty(of, name))
    assert name in base.schema.classes[of].properties
    assert genres(base) == GENRES


@pytest.mark.parametrize("change", [Rename("Genre.name", "x"), Remove("name"), SetKey("Genre", ("name",))])
def test_label_is_no_term_to_edit(base, change):
    with pytest.raises(OntologyError, match='first add the property "name"'):
        base.preview_edits([change])


def test_removing_such_a_class_leaves_the_labels_of_other_terms(base):
    edit(base, Remove("author"), Remove("Saga"))
    assert genres(base) == GENRES


def test_pages_are_not_searched_for_such_a_class(base):
    assert base.schema.listed_classes() == ["Book"]


def test_class_above_one_with_properties_gets_no_label(base):
    base.use(BOOKS + declare("code", "Saga", "xsd:string"))
    assert not base.schema.classes["Genre"].properties
    assert "genre links to Genre, which has no key or name" in str(base.check_ontology())
