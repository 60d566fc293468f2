import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import Graph
from rdflib.compare import isomorphic

from kb_builder.errors import OntologyError
from kb_builder.ontology.editor import apply_edits
from kb_builder.ontology.edits import (
    AddClass,
    AddProperty,
    AddSynonym,
    Remove,
    RemoveSynonym,
    Rename,
    SetKey,
    SetLabel,
    SetType,
)
from kb_builder.ontology.syntax import parse_source
from kb_builder.values import Kind
from tests.ontology.samples import HEAD, SYNTAXES, TURTLE, in_syntax, saved

EDITS = [
    AddClass("Express", "Train", "快车"),
    AddProperty("Train", "speed", "decimal", unit="km/h", label="时速"),
    AddProperty("Stop", "fare"),
    AddProperty("Stop", "station", "Station"),
    Rename("fare", "price"),
    Rename("Train", "Service"),
    SetType("opened", "year", many=True),
    SetKey("Stop", ("station", "train")),
    SetLabel("Station", "火车站"),
    AddSynonym("Stop.price", 'a "b" <c> \\'),
    Remove("sequence"),
]


@pytest.fixture
def edited(tmp_path):
    def edit(*edits, text=TURTLE):
        path = saved(tmp_path, text)
        result = apply_edits([path], edits)
        return result.schema, result.texts.get(path, text)

    return edit


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_edit_works_in_every_syntax_and_keeps_it(edited, tmp_path, syntax):
    before = in_syntax(syntax)
    schema, text = edited(*EDITS, text=before)
    assert parse_source(text, tmp_path).syntax == parse_source(before, tmp_path).syntax
    assert "Seen on English pages." in text
    assert "isjoint" in text
    express, stop, station = (schema.classes[name] for name in ("Express", "Stop", "Station"))
    assert (express.ancestors, set(express.properties)) == (("Service",), {"name", "price", "speed"})
    assert (express.properties["speed"].type.unit, express.properties["price"].functional) == ("km/h", True)
    assert (set(stop.key), set(stop.properties)) == ({"station", "train"}, {"station", "train", "price"})
    assert set(stop.properties["price"].keywords) == {"票价", "price", "fare", 'a "b" <c> \\'}
    assert stop.properties["price"].type.bounds == (("minInclusive", "0.50"),)
    assert (station.label("zh"), "车站" in station.keywords) == ("火车站", True)
    assert (station.properties["opened"].type.kind, station.properties["opened"].functional) == (Kind.YEAR, False)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_an_edit_and_its_opposite_saved_three_times_give_the_same_bytes(edited, syntax):
    text = before = in_syntax(syntax)
    for _ in range(3):
        _, text = edited(AddSynonym("Train", "列车"), RemoveSynonym("Train", "列车"), text=text)
        assert text == before


def test_the_same_edits_give_the_same_bytes_in_any_process(tmp_path):
    paths = [saved(tmp_path, in_syntax(syntax), f"{number}.owl") for number, syntax in enumerate(SYNTAXES)]
    code = (
        "import sys, pathlib; from kb_builder.ontology.editor import *; from kb_builder.ontology.edits import *\n"
        f"for p in sys.argv[1:]: print(ascii(apply_edits([pathlib.Path(p)], {[EDITS[1], *EDITS[4:6]]!r}).texts))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code, *paths], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second


def test_comments_and_line_ends_survive_and_untouched_statements_keep_their_bytes(edited):
    _, text = edited(Rename("fare", "price"), text=TURTLE.replace("\n", "\r\n"))
    assert "# never both\r\n" in text
    assert '# Places come first.\r\n:Station a owl:Class ; rdfs:label "车站"@zh ; owl:hasKey ( :name ) .\r\n' in text
    assert text.count("\n") == text.count("\r\n")
    expected = TURTLE.replace(":fare", ":price") + ':price skos:hiddenLabel "fare"@en .'
    assert isomorphic(Graph().parse(data=text), Graph().parse(data=expected))


def test_turtle_in_unusual_forms_is_edited_without_loss(edited):
    text = """PREFIX : <urn:x#> prefix owl: <http://www.w3.org/2002/07/owl#> @base <https://example.org/> .
        :A a owl:Class; :v1.2 1.5, .5, 7. :A owl:equivalentClass _:shared. <B> a owl:Class ; owl:disjointWith _:shared .
        _:shared :says '''a. "b" # c
        d''' . # the end"""
    _, after = edited(Rename("A", "C"), text=text)
    expected = text.replace(":A ", ":C ") + '\n:C <http://www.w3.org/2004/02/skos/core#hiddenLabel> "A"@en .'
    assert isomorphic(Graph().parse(data=after), Graph().parse(data=expected))
    assert "# the end" in after


def test_removing_a_class_takes_its_own_properties_and_individuals_and_leaves_shared_ones(edited):
    schema, text = edited(Remove("Station"))
    assert (set(schema.properties), schema.individuals) == ({"name", "fare", "train", "sequence"}, ())
    assert set(schema.classes["Stop"].properties) == {"train", "sequence"}
    assert "Station" not in text


def test_a_shared_property_can_leave_one_class(edited):
    schema, _ = edited(AddProperty("Stop", "opened"), Remove("Station.opened"))
    assert [name for name, found in schema.classes.items() if "opened" in found.properties] == ["Stop"]


def test_an_edit_reaches_every_file_that_names_the_term(tmp_path):
    paths = [
        saved(tmp_path, TURTLE),
        saved(tmp_path, HEAD + ":Express a owl:Class ; rdfs:subClassOf :Train .", "b.ttl"),
    ]
    result = apply_edits(paths, [Rename("Train", "Service")])
    assert (set(result.texts), result.schema.classes["Express"].ancestors) == (set(paths), ("Service",))


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (AddClass("Train"), "taken"),
        (AddClass("two words"), "cannot be a name"),
        (AddClass("x> a <y"), "cannot be a name"),
        (AddProperty("Trian", "x"), 'Did you mean "Train"'),
        (AddProperty("Train", "x", "decmal"), 'Did you mean "decimal"'),
        (AddProperty("Train", "opened", "integer"), "of another type"),
        (Rename("fare", "name"), "taken"),
        (Remove("Train"), "needed by Stop.train"),
        (Remove("sequence"), "key of Stop"),
        (SetType("Train", "text"), "is a class"),
        (SetType("fare"), "Give a type"),
        (SetKey("Train", ("opened",)), "no property"),
        (AddSynonym("fare", " "), "1 to 200"),
        (AddSynonym("fare", "x", "not a tag"), "language tag"),
        (RemoveSynonym("fare", "prise"), 'Did you mean "price"'),
    ],
)
def test_a_wrong_edit_is_refused_with_the_reason(edited, edit, expected):
    with pytest.raises(OntologyError, match=expected):
        edited(edit)


@settings(max_examples=15)
@given(st.sampled_from(SYNTAXES[1:]), st.lists(st.sampled_from([*EDITS, Remove("Stop"), Remove("fare")]), max_size=3))
def test_any_edits_mean_the_same_in_every_syntax(tmp_path_factory, syntax, edits):
    def outcome(text):
        try:
            schema = apply_edits([saved(tmp_path_factory.mktemp("o"), text)], edits).schema
        except OntologyError as error:
            return str(error)
        return {
            (name, held.name): (set(found.key), replace(held, keywords=set(held.keywords)))
            for name, found in schema.classes.items()
            for held in found.properties.values()
        }

    assert outcome(in_syntax(syntax)) == outcome(TURTLE)


def test_renamed_property_keeps_the_keyword_that_its_name_implied(edited):
    schema, _ = edited(Rename("hasPrice", "cost"), text=HEAD + ":hasPrice a owl:DatatypeProperty ; rdfs:domain :Book .")
    assert set(schema.properties["cost"].keywords) == {"has price", "price", "cost"}
