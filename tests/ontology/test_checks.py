import shutil

import pytest

from kb_builder.workspace import Workspace
from tests.ontology.samples import TURTLE, saved

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="the reasoner needs Java")


@pytest.fixture
def findings(tmp_path):
    return lambda more, reason=False: [
        str(f) for f in Workspace().check_ontology(reason, [saved(tmp_path, TURTLE + more)])
    ]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (':name skos:altLabel "票　價" .', 'The synonym "票价" clashes: it names name and fare'),
        (":Depot a owl:Class .", "Depot has no key (owl:hasKey), so its entities are told apart by all their values"),
        (":Depot a owl:Class . :title rdfs:domain :Depot .", "told apart by title"),
        (":Depot owl:hasKey ( :code ) . :code rdfs:domain :Depot .", "code is in the key of Depot but may have many"),
        (':opened skos:example "soon" .', 'An example of opened does not fit it: "soon" is not a date'),
        (":second a :Stop ; :sequence 2 .", "second lacks its key (train)"),
        (":via a owl:ObjectProperty ; rdfs:domain :Train .", "via has no one class as its range"),
    ],
)
def test_each_doubt_is_one_warning_with_its_place(findings, more, expected):
    (finding,) = findings(more)
    assert expected in finding
    assert "rail.owl:" in finding


def test_a_class_that_only_groups_others_needs_no_key(findings):
    assert findings(":Place a owl:Class . :Station rdfs:subClassOf :Place .") == []


@needs_java
def test_the_reasoner_names_an_impossible_class_and_neither_downloads_nor_runs_anything(findings, server, tmp_path):
    more = f"""
        :Both a owl:Class ; rdfs:subClassOf :Train, :Station .
        :code a owl:DatatypeProperty ; rdfs:domain :Station ; rdfs:range
            [ a rdfs:Datatype ; owl:onDatatype xsd:string ; owl:withRestrictions ( [ xsd:pattern "\\\\d+" ] ) ] .
        :Beijing :code "010" .
        <https://example.org/rail> owl:imports <{server.url}/x> ;
            <http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module> "no_such_module" .
    """
    imported, impossible = findings(more, reason=True)
    assert "no copy" in imported
    assert "error: Both is inconsistent" in impossible
    assert not server.hits


@needs_java
def test_the_reasoner_finds_a_contradiction(findings):
    assert "error: The ontology is inconsistent" in findings(":Beijing a :Train .", reason=True)[-1]


def test_without_java_that_one_check_is_said_not_to_have_run(findings, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert findings("", reason=True) == [
        "note: The check for inconsistency was not run: it needs Java, which is not installed."
    ]
