"""The inbox and the editor on a crawled base, whose site uses words that the ontology has been made to forget."""

import pytest

from kb_builder.curation.revisions import EditConflictError
from kb_builder.errors import OntologyError
from kb_builder.ontology.edits import AddClass, AddSynonym, Remove, RemoveSynonym, Rename, SetKey, SetType
from kb_builder.workspace import Workspace
from tests.ontology.samples import HEAD

ONTOLOGY = (
    HEAD
    + """
:Train a owl:Class ; owl:hasKey ( :number ) .
:number a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Train ; rdfs:label "车次" .
:departure a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Train ; rdfs:range xsd:time ;
    rdfs:label "发时" .
:fare a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Train ; rdfs:range xsd:decimal ; rdfs:label "票价" .
:seats a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Train ; rdfs:range xsd:integer ;
    rdfs:label "定员" .
"""
)
CONFIG = """base_url: %s  # a comment
rate: 1000
queries:
  list: {url: /list, extract: [Train]}
  details:
    url: "/train/{Train.number}"
    extract:
      - Train
    labels: {人数: seats}
"""
TRAINS = [("G1", "08:00", 553, 600, 350), ("D22", "09:30", 310, 480, 250), ("K303", "21:10", 98, 1200, 120)]


def table(titles, rows):
    lines = [f"<th>{'<th>'.join(titles)}", *(f"<td>{'<td>'.join(map(str, row))}" for row in rows)]
    return f"<meta charset=utf-8><table><tr>{'<tr>'.join(lines)}</table>"


@pytest.fixture
def workspace(tmp_path, server):
    server.routes["/list"] = table(["车次", "发时", "盘缠", "容量", "时速(km/h)"], TRAINS)
    for number, departure, _, seats, _ in TRAINS:
        server.routes[f"/train/{number}"] = table(["车次", "发时", "人数"], [(number, departure, seats)])
    with Workspace.create(tmp_path) as workspace:
        (tmp_path / "ontologies/rail.ttl").write_text(ONTOLOGY, "utf-8")
        (tmp_path / "site_configs/rail.yaml").write_text(CONFIG % server.url, "utf-8")
        assert workspace.expand(processes=0).ok
        fetched = len(server.hits)
        yield workspace
        assert len(server.hits) == fetched


def facts(workspace):
    with workspace.store.snapshot() as view:
        return sorted((sorted(one.facts.items()), one.class_name) for one in view.entities())


def column(workspace, name):
    return sorted(value for held, _ in facts(workspace) for value in dict(held).get(name, ()))


def files(workspace):
    return {path: path.read_bytes() for path in workspace.root.glob("[osq]*/*")}


def test_an_edit_reads_again_only_the_pages_of_the_classes_that_it_changes(workspace):
    workspace.edit_ontology([AddClass("Depot")])
    assert workspace.runs()[0].run.report["pages"] == 0
    workspace.edit_ontology([AddSynonym("Train", "列车")])
    assert workspace.runs()[0].run.report["pages"] == 1 + len(TRAINS)


def test_single_digits_in_common_do_not_make_a_title_a_synonym(tmp_path, server):
    rows = [(f"G{n}", n, days) for n, days in enumerate((1, 1, 2, 3), 1)]
    server.routes["/list"] = table(["车次", "定员", "天数"], rows)
    with Workspace.create(tmp_path) as workspace:
        (tmp_path / "ontologies/rail.ttl").write_text(ONTOLOGY, "utf-8")
        (tmp_path / "site_configs/rail.yaml").write_text(CONFIG.partition("  details")[0] % server.url, "utf-8")
        workspace.expand(processes=0)
        assert workspace.suggestion("天数").property != "seats"


def test_the_inbox_judges_unknown_titles_by_known_facts_and_types(workspace):
    inbox = {one.title: one for one in workspace.suggestions()}
    assert set(inbox) == {"盘缠", "容量", "时速(km/h)"}
    assert (inbox["容量"].property, inbox["容量"].pages, list(inbox["容量"].samples)) == (
        "seats",
        1,
        ["600", "480", "1200"],
    )
    assert "3 of 3 samples agree with facts about the same entities" in inbox["容量"].why
    assert inbox["盘缠"].property == "fare"
    assert (inbox["时速(km/h)"].property, inbox["时速(km/h)"].name) == (None, "时速")


def test_an_accepted_synonym_is_read_from_the_archive_and_undo_restores_file_and_base(workspace):
    before = files(workspace), facts(workspace)
    edit = workspace.suggestion("盘缠").as_synonym()
    preview = workspace.preview_edits([edit])
    assert (preview.pages, (files(workspace), facts(workspace))) == (1, before)
    assert '+:fare skos:altLabel "盘缠"@zh .' in preview.diff
    workspace.edit_ontology([edit], preview.version)
    assert column(workspace, "fare") == ["310", "553", "98"]
    assert "盘缠" not in [one.title for one in workspace.suggestions()]
    workspace.undo_edit()
    assert (files(workspace), facts(workspace)) == before
    assert workspace.suggestion("盘缠").property == "fare"
    assert [(one.id, one.undone) for one in workspace.ontology_history()] == [(1, True)]


def test_a_title_becomes_a_new_property_with_its_type_and_unit(workspace):
    workspace.edit_ontology([workspace.suggestion("时速(km/h)").as_property("speed")])
    assert column(workspace, "speed") == ["120", "250", "350"]
    assert workspace.schema.properties["speed"].type.unit == "km/h"


def test_an_ignored_title_leaves_the_inbox_until_it_is_restored(workspace):
    workspace.ignore_suggestion("盘缠")
    assert [one.title for one in workspace.suggestions(ignored=True)] == ["盘缠"]
    assert len(workspace.suggestions()) == 2
    workspace.ignore_suggestion("盘缠", ignore=False)
    assert len(workspace.suggestions()) == 3


def test_a_rename_carries_the_data_the_site_config_and_the_saved_queries(workspace):
    (workspace.root / "queries").mkdir()
    (workspace.root / "queries/all.rq").write_text('SELECT ?n { ?t a :Train ; :number ?n FILTER(?n != ":Train") }')
    before = files(workspace), facts(workspace)
    config = (workspace.root / "site_configs/rail.yaml").read_text("utf-8")
    workspace.edit_ontology([Rename("Train", "Service"), Rename("number", "code"), Rename("seats", "capacity")])
    expected = config.replace("Train", "Service").replace("number", "code").replace("seats", "capacity")
    assert (workspace.root / "site_configs/rail.yaml").read_text("utf-8") == expected
    assert ':Service ; :code ?n FILTER(?n != ":Train")' in (workspace.root / "queries/all.rq").read_text()
    assert (column(workspace, "code"), column(workspace, "capacity")) == (["D22", "G1", "K303"], ["1200", "480", "600"])
    workspace.undo_edit()
    assert (files(workspace), facts(workspace)) == before


@pytest.mark.parametrize(
    "edit",
    [
        Remove("departure"),
        SetType("seats", "date"),
        SetKey("Train", ("departure",)),
        RemoveSynonym("departure", "发时"),
    ],
)
def test_undo_brings_back_whatever_an_edit_took_from_the_base(workspace, edit):
    before = files(workspace), facts(workspace)
    workspace.edit_ontology([edit])
    assert files(workspace) != before[0]
    workspace.undo_edit()
    assert (files(workspace), facts(workspace)) == before


def test_the_preview_tells_of_new_clashes_and_of_changed_entities(workspace):
    preview = workspace.preview_edits([AddSynonym("fare", "定员"), Remove("departure")])
    assert ["clashes" in finding.message for finding in preview.findings] == [True]
    assert preview.entities == {"Train": (0, 3, 0)}


def test_an_edit_that_would_break_a_site_config_is_refused(workspace):
    before = files(workspace)
    with pytest.raises(OntologyError, match=r"rail\.yaml:9: .* Change this file first"):
        workspace.edit_ontology([Remove("seats")])
    assert files(workspace) == before


def test_a_change_made_meanwhile_is_never_overwritten(workspace):
    path, version = workspace.root / "ontologies/rail.ttl", workspace.ontology_version()
    workspace.edit_ontology([AddClass("Depot")], version)
    with pytest.raises(EditConflictError):
        workspace.edit_ontology([AddClass("Yard")], version)
    path.write_text(path.read_text("utf-8") + "# by hand\n", "utf-8")
    with pytest.raises(EditConflictError):
        workspace.undo_edit()
    workspace.edit_ontology([AddClass("Yard")])
    assert "# by hand" in path.read_text("utf-8")
    assert set(workspace.schema.classes) == {"Train", "Depot", "Yard"}


def test_the_commands_accept_a_suggestion_and_undo_it(workspace, kb):
    assert "likely fare" in kb("ontology", "suggestions").stdout
    assert "Saved edit 1" in kb("ontology", "accept", "盘缠").stderr
    assert column(workspace, "fare") == ["310", "553", "98"]
    assert "Undid edit 1" in kb("ontology", "undo").stderr
    assert column(workspace, "fare") == []
    assert 'Did you mean "fare"' in kb("ontology", "rename", "faer", "price", code=1).stderr
    assert "Errors: 0" in kb("ontology", "check", "--no-reasoner").stderr
