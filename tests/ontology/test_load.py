import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.errors import KbError, OntologyError
from kb_builder.ontology.load import load_schema
from kb_builder.values import Kind, datatype_of, read_column
from tests.ontology.samples import HEAD, SYNTAXES, TURTLE, in_syntax, saved


@pytest.fixture
def schema_of(tmp_path):
    return lambda body: load_schema([saved(tmp_path, HEAD + body)])


def test_the_standard_vocabulary_is_compiled(schema_of):
    schema = schema_of("""
        :Vehicle a owl:Class ; rdfs:subClassOf <http://schema.org/Vehicle> ; owl:hasKey ( :plate ) .
        :Coach a owl:Class ; rdfs:subClassOf :Vehicle ; skos:prefLabel "客车"@zh-CN ; rdfs:label "汽车"@zh .
        :plate a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Vehicle ; skos:example "A1" .
        :cost rdfs:subPropertyOf schema:price .
        :listPrice a owl:DatatypeProperty ; rdfs:domain :Coach ; rdfs:range xsd:decimal ; owl:equivalentProperty :cost ;
            skos:hiddenLabel "RRP" ; schema:unitText "CNY" .
    """)
    coach = schema.classes["Coach"]
    assert (coach.key, coach.key_owner, coach.ancestors, coach.roles) == (
        ("plate",),
        "Vehicle",
        ("Vehicle",),
        ("Vehicle",),
    )
    assert (coach.label("zh"), coach.keywords) == ("客车", ("客车", "汽车", "coach"))
    assert (coach.properties["plate"].functional, coach.properties["plate"].examples) == (True, ("A1",))
    price = coach.properties["listPrice"]
    assert (price.roles, price.keywords, price.functional) == (("price",), ("RRP", "list price"), False)
    assert (price.type.kind, price.type.unit) == (Kind.DECIMAL, "CNY")
    assert list(schema.classes["Vehicle"].properties) == ["plate"]


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_syntax_gives_the_same_schema_whatever_the_extension(tmp_path, syntax):
    def comparable(text):
        schema = load_schema([saved(tmp_path, text)])
        return replace(schema, prefixes={})

    schema = comparable(in_syntax(syntax))
    assert schema == comparable(TURTLE)
    assert schema.classes["Stop"].key == ("train", "sequence")
    assert schema.classes["Train"].properties["fare"].functional
    assert schema.classes["Train"].properties["fare"].type.bounds == (("minInclusive", "0.50"),)


def test_rdf_xml_with_entities_and_another_encoding_is_read(tmp_path):
    path = tmp_path / "old.owl"
    path.write_bytes(
        """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE rdf:RDF [ <!ENTITY my "https://example.org/x#"> ]>
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#">
        <owl:Class rdf:about="&my;车站"/></rdf:RDF>""".encode("utf-16")
    )
    assert list(load_schema([path]).classes) == ["车站"]


def test_a_property_with_no_domain_finds_its_classes(schema_of):
    schema = schema_of("""
        :A a owl:Class ; rdfs:subClassOf [ owl:onProperty :size ; owl:allValuesFrom xsd:integer ] .
        :B a owl:Class ; rdfs:subClassOf [ owl:onProperty :note ; owl:maxCardinality 0 ] .
        :C a owl:Class .
        :size a owl:DatatypeProperty . :note a owl:DatatypeProperty . :anything a owl:DatatypeProperty .
        :has a owl:ObjectProperty ; rdfs:domain :A ; rdfs:range :B . :partOf a owl:ObjectProperty ; owl:inverseOf :has .
        :holds a owl:ObjectProperty ; rdfs:subPropertyOf :has .
    """)
    assert {name: set(found.properties) for name, found in schema.classes.items()} == {
        "A": {"size", "note", "anything", "has", "holds"},
        "B": {"anything", "partOf"},
        "C": {"note", "anything"},
    }
    assert schema.classes["A"].properties["size"].type.kind is Kind.INTEGER
    assert schema.classes["B"].properties["partOf"].target == "A"


def test_named_datatypes_and_enumerations_become_facets(schema_of):
    found = schema_of("""
        :A a owl:Class . :Code a rdfs:Datatype ;
            owl:equivalentClass [ owl:onDatatype xsd:token ; owl:withRestrictions ( [ xsd:pattern "G[0-9]+" ] ) ] .
        :code rdfs:domain :A ; rdfs:range :Code .
        :size rdfs:domain :A ; rdfs:range [ a rdfs:Datatype ; owl:oneOf ( "S" "M" ) ] .
    """)
    assert list(found.classes) == ["A"]
    assert [held.type.pattern for held in found.classes["A"].properties.values()] == ["G[0-9]+", "S|M"]


def test_listed_value_is_read_in_any_case_unless_that_tells_two_apart(schema_of):
    schema = schema_of(':size rdfs:domain :A ; rdfs:range [ a rdfs:Datatype ; owl:oneOf ( "Small" "mb" "MB" ) ] .')
    values = read_column(["SMALL", "MB", "Mb", "Tiny"], schema.properties["size"].type)
    assert [value.lexical for value in values] == ["Small", "MB", None, None]


def test_day_of_every_year_has_its_datatype_only_in_that_spelling(schema_of):
    held = schema_of(":feast rdfs:domain :A ; rdfs:range xsd:gMonthDay .").properties["feast"]
    assert [datatype_of(text, held.type).partition("#")[2] for text in ("--03-05", "March 5")] == [
        "gMonthDay",
        "string",
    ]


def test_without_a_key_the_name_is_the_key_else_all_values(schema_of):
    schema = schema_of(
        ':A a owl:Class . :B a owl:Class . :x rdfs:domain :A, :B . :y rdfs:domain :A ; rdfs:label "名称" .'
    )
    assert [(found.key, found.key_declared) for found in schema.classes.values()] == [(("y",), False), ((), False)]


def test_two_ontologies_may_use_one_local_name(tmp_path):
    other = HEAD.replace("rail#", "shop#") + ":Book a owl:Class . :Train a owl:Class . :name rdfs:domain :Book ."
    schema = load_schema([saved(tmp_path, TURTLE), saved(tmp_path, other, "shop.ttl")])
    assert schema.classes["Book"].properties["name"].iri == "https://example.org/shop#name"
    assert schema.classes["Train"].properties["name"].iri == "https://example.org/rail#name"
    assert schema.classes["Train_2"].iri == "https://example.org/shop#Train"
    assert "Train_2" in schema.warnings[0]


def test_individuals_are_named_by_their_key_or_else_their_label(tmp_path):
    more = ':G1 a :Train ; rdfs:label "G1次" . :first a :Stop ; :train :G1 ; :sequence 1 .'
    assert [
        (one.class_name, dict(one.values)) for one in load_schema([saved(tmp_path, TURTLE + more)]).individuals
    ] == [
        ("Station", {"name": ("北京",), "opened": ("1959-09-15",)}),
        ("Train", {"name": ("G1次",)}),
        ("Stop", {"train": ("G1次",), "sequence": ("1",)}),
    ]


@pytest.mark.parametrize("copy", ["rail.ttl", "other name.owl", "vendor/x.ttl"])
def test_an_import_is_read_from_its_local_copy(tmp_path, copy):
    (tmp_path / "vendor").mkdir()
    saved(tmp_path, TURTLE + "<https://example.org/rail> owl:imports <https://example.org/mine> .", copy)
    if "/" in copy:
        saved(tmp_path, f'<catalog><uri name="https://example.org/rail" uri="{copy}"/></catalog>', "catalog-v001.xml")
    mine = HEAD + "<https://example.org/mine> a owl:Ontology ; owl:imports <https://example.org/rail> ."
    schema = load_schema([saved(tmp_path, mine, "main.ttl")])
    assert (set(schema.classes), schema.warnings) == ({"Station", "Train", "Stop"}, ())


def test_an_import_with_no_copy_is_a_warning_and_no_download(schema_of, server):
    server.routes["/rail"] = TURTLE
    schema = schema_of(f"<https://example.org/mine> owl:imports <{server.url}/rail> . :A a owl:Class .")
    assert list(schema.classes) == ["A"]
    assert "rail.owl:7:" in schema.warnings[0]
    assert not server.hits


FACET = (
    ":A a owl:Class .\n:x rdfs:domain :A ;\n rdfs:range [ owl:onDatatype xsd:%s ; owl:withRestrictions ( [ %s ] ) ] ."
)
BOMB = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEAD + ":A a owl:Class\n:B a owl:Class .", ':8: A ".", ";" or "," is missing'),
        (HEAD + ":A a owl:Class .\n:x a foaf:Thing .", ":8: The prefix foaf: has not been declared"),
        (HEAD + ":A a owl:Class .\n:x rdfs:domain :A ;\n rdfs:range xsd:strng .", ':9: .* Did you mean "string"'),
        (HEAD + ":Train a owl:Class .\n:x rdfs:domain :Trian .", ':8: .* Did you mean "Train"'),
        (HEAD + ":A a owl:Class ;\n owl:hasKey ( :nmae ) .\n:name rdfs:domain :A .", ':8: .* Did you mean "name"'),
        (HEAD + ":A a owl:Class ;\n owl:hasKey :name .\n:name rdfs:domain :A .", ":8: .* must be a list"),
        (HEAD + FACET % ("string", 'xsd:pattern "("'), ":9: x: the pattern"),
        (HEAD + FACET % ("integer", 'xsd:minInclusive "low"'), ':9: x: the minInclusive "low"'),
        ('<?xml version="1.0"?>\n<a>\n<b></a>', ":3: This is not well-formed XML"),
        (f'<!DOCTYPE a [<!ENTITY e0 "x">{BOMB}]><a>&e9;</a>', "not well-formed XML"),
        ("<html>\n<body></body></html>", ":1: This is XML, but neither"),
        ("Prefix(:=<urn:x#>)\nOntology(\nDeclaraton(Class(:A)))", ":3: This is not valid OWL"),
        ('<Ontology xmlns="http://www.w3.org/2002/07/owl#">\n<Nonsense/></Ontology>', ":2: This is not valid OWL"),
        ("Ontology(" + "ObjectComplementOf(" * 5000, "nested more than"),
        ('{"@context": "https://example.org/"}', "Save the ontology as Turtle"),
        ("", "empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_ontology_gets_one_message_with_file_and_line(tmp_path, text, expected):
    with pytest.raises(OntologyError, match=r"rail\.owl.*" + expected):
        load_schema([saved(tmp_path, text)])


TEXTS = [in_syntax(syntax) for syntax in SYNTAXES]


@given(st.sampled_from(TEXTS), st.floats(0, 1), st.integers(0, 40), st.text('<>()[]".;:#@ \n_a', max_size=3))
def test_a_damaged_file_loads_or_is_refused_with_its_name(tmp_path_factory, text, where, cut, put):
    at = int(where * len(text))
    try:
        assert (
            load_schema([saved(tmp_path_factory.mktemp("o"), text[:at] + put + text[at + cut :])]).classes is not None
        )
    except KbError as error:
        assert "rail.owl" in str(error)


def test_reading_turtle_imports_no_slow_library(tmp_path):
    code = "from kb_builder.ontology.load import *; import sys; load_schema([Path(sys.argv[1])]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, saved(tmp_path, TURTLE)], text=True).split()
    assert not {"rdflib", "owlready2", "babel", "cn2an", "lxml"} & set(loaded)


def test_n_triples_are_not_taken_for_xml(tmp_path):
    text = "<urn:x:A> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:x:B> ."
    assert list(load_schema([saved(tmp_path, text)]).classes) == ["A"]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("hasPrice", "price"),
        ("is_in_stock", "in stock"),
        ("bookTitle", "title"),
        ("hasBookISBN", "ISBN"),
        ("bookNumber", ""),
        ("bookTitle title", ""),
        ("bookTitle hasTitle", ""),
        ("bookshop", ""),
    ],
)
def test_name_implies_a_keyword_without_its_verb_or_class(schema_of, names, short):
    schema = schema_of("".join(f":{name} rdfs:domain :Book . " for name in names.split()))
    held = schema.classes["Book"].properties[names.split()[0]]
    assert held.implied == held.keywords[1:] == ((short,) if short else ())


@pytest.mark.parametrize(
    ("said", "implied"),
    [
        ('rdfs:label "has price"', ("price",)),
        ('rdfs:label "listPrice"', ("list price",)),
        ('skos:altLabel "cost, fare"', ("cost", "fare")),
        ('skos:altLabel "售价、定价"', ("售价", "定价")),
        ('skos:altLabel "price (net, USD)"', ()),
        ('rdfs:label "price, net"', ()),
    ],
)
def test_label_implies_its_plain_words_and_a_synonym_those_that_it_lists(schema_of, said, implied):
    assert schema_of(f":p7 rdfs:domain :Book ; {said} .").classes["Book"].properties["p7"].implied == implied
