import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from kb_builder.query import indexer
from kb_builder.workspace import Workspace
from tests.query.library import NS, ONTOLOGY, column, empty_library, filled_library, record

FACTS = "SELECT * { ?s ?p ?o }"
SOURCED = "SELECT * { GRAPH ?g { ?s ?p ?o } FILTER(?g != kb:ontology) }"
CODES = "SELECT ?code { [] :code ?code }"


def contents(workspace):
    return [sorted(workspace.sparql(query).body.splitlines()) for query in (FACTS, SOURCED, "SELECT * { GRAPH ?g {} }")]


def forbid_rebuilding(monkeypatch):
    monkeypatch.setattr(indexer.Indexer, "build", lambda *_: pytest.fail("The index was built anew."))


def test_an_empty_base_has_empty_answers(tmp_path):
    with empty_library(tmp_path) as workspace:
        assert column(workspace, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }") == [0]


@pytest.mark.parametrize("seed", range(2))
def test_updates_leave_what_a_rebuild_would(own_library, monkeypatch, seed):
    chance, people, edits = random.Random(seed), ["Ann Lee", "Bo Wu", "Cy Oh", "Di Ma"], []
    contents(own_library)
    forbid_rebuilding(monkeypatch)
    for step in range(8):
        if edits and chance.random() < 0.4:
            own_library.undo(edits.pop(chance.randrange(len(edits))))
        else:
            link = {chance.choice(["author", "contributor"]): chance.choice(people)}
            book = record("Book", code=f"00{chance.randrange(5)}", readingTime=f"{24 + step}h 1m", **link)
            person = record("Person", name=chance.choice(people), knows=chance.choice(people))
            edits.append(own_library.add_records([book, person], f"step {step}").edit)
        updated = contents(own_library)
    monkeypatch.undo()
    own_library.reindex()
    assert updated == contents(own_library)


def test_an_inverse_stays_while_the_other_end_states_it(own_library):
    friends = 'SELECT ?name { [] :name "Bo Wu" ; :knows/:name ?name }'
    edit = own_library.add_records([record("Person", name="Bo Wu", knows="Ann Lee")], "also").edit
    assert column(own_library, friends) == ["Ann Lee"]
    own_library.undo(edit)
    assert column(own_library, friends) == ["Ann Lee"]
    own_library.correct("Person", "Ann Lee", knows="")
    assert column(own_library, friends) == []


def test_an_edited_ontology_shows_in_the_next_answer(own_library, monkeypatch):
    file = own_library.root / "ontologies" / "library.ttl"
    assert not own_library.sparql("ASK { [] a schema:Person }")
    file.write_text(ONTOLOGY + ":Person rdfs:subClassOf schema:Person .", encoding="utf-8")
    assert own_library.sparql("ASK { [] a schema:Person }")

    forbid_rebuilding(monkeypatch)
    file.write_text(file.read_text(encoding="utf-8").replace('"Book"@en', '"Volume"@en'), encoding="utf-8")
    assert column(own_library, f"SELECT ?l {{ GRAPH kb:ontology {{ <{NS}Book> rdfs:label ?l }} }}") == ["Volume"]


def test_a_restored_database_that_grows_differently_is_followed(tmp_path):
    database = tmp_path / "data" / "kb.sqlite"
    filled_library(tmp_path).close()
    saved = database.read_bytes()
    for code in ("first", "second"):
        database.write_bytes(saved)
        with Workspace(tmp_path) as workspace:
            workspace.seed("Work", code=code)
            assert column(workspace, CODES) == ["001", "002", "003", code]


@pytest.mark.parametrize("damage", ["folder", "copy", "pointer"])
def test_a_lost_index_is_built_again(own_library, damage):
    before = column(own_library, CODES)
    [pointer] = own_library.root.rglob("current.json")
    if damage == "pointer":
        pointer.write_text('{"vers')
    else:
        shutil.rmtree(pointer.parent if damage == "folder" else next(pointer.parent.glob("*/")))
    assert column(own_library, CODES) == before


def test_old_copies_go_but_not_while_they_are_read(own_library):
    class Meddling:
        rows = 0

        def write(self, chunk):
            if not self.rows:
                own_library.seed("Work", code="004")
                assert "004" in column(own_library, CODES)
                assert len(list(own_library.root.rglob("CURRENT"))) == 2
            self.rows += chunk.count(b"\n")

    triples = len(own_library.sparql(FACTS))
    own_library.write_answer("SELECT * { ?a ?b ?c . ?d ?e ?f }", out := Meddling(), "tsv")
    assert out.rows == triples**2 + 1
    own_library.seed("Work", code="005")
    own_library.sparql(CODES)
    assert len(list(own_library.root.rglob("CURRENT"))) == 1


def test_writers_that_race_each_see_their_own_commit(own_library):
    def write_and_ask(number):
        with Workspace(own_library.root) as workspace:
            for turn in range(3):
                workspace.seed("Work", code=f"{number}-{turn}")
                assert workspace.sparql(f'ASK {{ [] :code "{number}-{turn}" }}')

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write_and_ask, range(4)))
    assert len(own_library.sparql(CODES)) == 15


def test_postgresql_has_an_index_of_its_own(own_library, postgres_url, tmp_path):
    with filled_library(own_library.root, postgres_url) as other:
        assert contents(other)[0] == contents(own_library)[0]
        other.seed("Work", code="004")
        assert len(other.sparql(CODES)) == 4
        assert len(own_library.sparql(CODES)) == 3
        for workspace, name in ((other, "a.xml"), (own_library, "b.xml")):
            workspace.export(tmp_path / name, "xml", "Book")
    assert (tmp_path / "a.xml").read_bytes() == (tmp_path / "b.xml").read_bytes()
