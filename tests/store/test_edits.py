import pytest

from kb_builder.errors import KbError
from tests.store.rail import ONTOLOGY, declare, record, stops, train


def test_correction_outlasts_crawls_until_it_is_undone(base):
    base.answer("list", [train("G1", fare="5", origin="A", amenity=["bar"])])
    edit = base.correct("Train", "G1", fare="6", origin="", amenity=["wifi"]).edit
    base.answer("list", [train("G1", fare="7", origin="A", amenity=["bed"])])
    assert base.table("Train") == {"G1": {"number": "G1", "fare": "6", "amenity": "wifi"}}
    assert [(s.site, s.agrees) for s in base.why("Train", "G1", "fare")[0].sources] == [("@expert", True), ("a", False)]
    base.undo(edit)
    assert base.table("Train") == {"G1": {"number": "G1", "fare": "7", "origin": "A", "amenity": "bed"}}
    with pytest.raises(KbError, match="already been undone"):
        base.undo(edit)


def test_correction_keeps_no_entity_alive_but_waits_for_it(local):
    local.answer("list", [train("G1")])
    local.correct("Train", "G1", fare="6")
    local.correct("Train", "G1", fare="8")
    local.answer("list", [])
    assert local.entities() == []
    local.answer("list", [train("G1", fare="5")])
    assert local.value("Train", "G1", "fare") == "8"


@pytest.mark.parametrize(
    ("key", "values", "message"),
    [
        ("G1", {"fare": "cheap"}, "cheap"),
        ("G1", {"faer": "1"}, 'Did you mean "fare"'),
        ("G11", {"fare": "1"}, 'Did you mean "G1"'),
        ("G1", {"number": "G2"}, "identifies a Train"),
        ("G1", {"fare": ["1", "2"]}, "only one fare"),
    ],
)
def test_wrong_correction_is_explained_and_leaves_no_trace(local, key, values, message):
    local.answer("list", [train("G1")])
    runs = local.runs()
    with pytest.raises(KbError, match=message):
        local.correct("Train", key, values)
    assert (local.runs(), local.edits()) == (runs, [])


def test_entity_without_a_key_can_be_corrected(local):
    local.use(ONTOLOGY + ":Reading a owl:Class .\n" + declare("low", "Reading", "xsd:integer"))
    local.answer("page", [record("Reading", low="1")])
    [before] = local.entities()
    local.correct("Reading", before.id, low="2")
    assert local.entities() == [before._replace(facts={"low": ["2"]})]


def test_repeated_edit_is_stored_once_and_is_the_newest(local):
    for fare in "121":
        local.seed("Train", number="G1", fare=fare)
    assert (local.value("Train", "G1", "fare"), [edit.id for edit in local.edits()]) == ("1", [3, 2])


def test_merge_joins_values_and_links_and_can_be_undone(base):
    base.answer(
        "list",
        [record("Station", name="Peking", opened="1901"), train("G1", origin="Peking"), train("G2", origin="北京")],
    )
    before = base.entities()
    edit = base.merge("Station", "Peking", "北京").edit
    base.answer("more", [train("G3", origin="Peking")])
    assert base.table("Station") == {"北京": {"name": "北京", "opened": "1901"}}
    assert {row["origin"] for row in base.table("Train").values()} == {"北京"}
    assert base.find("Station", "Peking").label == "北京"
    base.answer("more", [])
    base.undo(edit)
    assert base.entities() == before


def test_merge_carries_dependent_entities_and_their_corrections(base):
    base.answer("list", [train("G1"), train("G1/G4"), train("G4")])
    base.answer(base.request("G4", about=("Train", "G4")), stops("A", "B"))
    base.answer("G1", [train("G1"), *stops("A", parent=0)])
    base.correct("Stop", "G4,2", wait="5 min")
    before = base.entities()
    edits = [base.merge("Train", "G4", "G1/G4").edit, base.merge("Train", "G1/G4", "G1").edit]
    assert {label: row.get("wait") for label, row in base.table("Stop").items()} == {"G1 · 1": None, "G1 · 2": "PT5M"}
    with pytest.raises(KbError, match="already one"):
        base.merge("Train", "G1", "G4")
    for edit in edits:
        base.undo(edit)
    assert base.entities() == before


def test_undoing_a_merge_restores_links_on_the_kept_entitys_own_page(local):
    local.seed("Station", name="北京")
    local.answer(local.request("北京", about=("Station", "北京")), [train("G1", origin="Peking")])
    local.undo(local.merge("Station", "Peking", "北京").edit)
    assert local.value("Train", "G1", "origin") == "Peking"


def test_undoing_a_seed_takes_back_its_requests(local):
    edit = local.seed("车站", {"站名": "北经"}).edit
    local.request("北经", about=("Station", "北经"))
    local.undo(edit)
    assert (local.entities(), local.site_health()) == ([], [])


def test_likely_pairs_are_spellings_and_not_neighbours(local):
    names = [
        "北京",
        "北京站",
        "北京南",
        "北京西",
        "廣州",
        "广州",
        "St. Pancras",
        "St Pancras",
        "Paddington",
        "Padington",
        "Depot 11",
        "Depot 12",
    ]
    contradicting = [
        record("Station", name=name, opened=year) for name, year in (("Newport", "1850"), ("Newpart", "1990"))
    ]
    local.answer("list", [*(record("Station", name=name) for name in names), *contradicting])
    pairs = {frozenset((pair.label, pair.into_label)) for pair in local.likely_pairs()}
    assert pairs == {frozenset(names[n : n + 2]) for n in (0, 4, 6, 8)}
