import pickle

from kb_builder.model import Record
from tests.store.rail import ONTOLOGY, declare, record, stops, train


def reasons(base, run):
    return [left.reason for left in base.set_aside(run)]


def test_link_creates_the_entity_that_it_names(local):
    local.answer("list", [train("G1", origin="北京")])
    assert local.table("Station") == {"北京": {"name": "北京"}}


def test_keys_are_folded_in_width_but_not_in_script(local):
    local.answer("one", [train("Ｇ１", origin="乾县")])
    local.answer("two", [train("G1"), train("G2", origin="干县")])
    assert local.counts()["Train"] == 2
    assert set(local.table("Station")) == {"乾县", "干县"}


def test_key_parts_do_not_run_together(local):
    local.answer("list", [record("Stop", train="G1", sequence="12"), record("Stop", train="G11", sequence="2")])
    assert local.counts()["Stop"] == 2


def test_record_without_its_key_is_set_aside(local):
    run = local.answer("list", [train("--", fare="5"), train("G2")])
    assert set(local.table("Train")) == {"G2"}
    assert reasons(local, run) == ["It has no number, which is part of its key."]


def test_different_records_with_one_key_are_set_aside_and_repeats_are_not(local):
    run = local.answer("list", [train("G1", fare="5"), train("G1", fare="6"), train("G2", fare="7"), train("G2")])
    assert local.table("Train") == {"G2": {"number": "G2", "fare": "7"}}
    assert len(reasons(local, run)) == 2


def test_unreadable_value_is_reported_and_its_record_kept(local):
    run = local.answer("list", [train("G1", fare="面议")])
    assert local.table("Train") == {"G1": {"number": "G1"}}
    assert [left.property for left in local.set_aside(run)] == ["fare"]
    assert local.why("Train", "G1", "fare")[0].sources[0].raw == ("面议",)


def test_parent_and_query_complete_a_key(local):
    local.answer("one", [train("G1"), *stops("A", parent=0)])
    local.seed("Train", number="G2")
    local.answer(local.request("two", about=("Train", "G2")), stops("B"))
    assert {label: stop["station"] for label, stop in local.table("Stop").items()} == {"G1 · 1": "A", "G2 · 1": "B"}


def test_nesting_does_not_guess_between_two_links(local):
    local.use(ONTOLOGY + declare("destination", "Train", ":Station"))
    local.answer("list", [record("Station", name="A"), record("Train", 0, number="G1")])
    assert local.table("Train") == {"G1": {"number": "G1"}}


def test_nesting_fills_a_parents_only_link_to_its_children(local):
    local.use(
        ONTOLOGY
        + ":Car a owl:Class ; owl:hasKey ( :code ) .\n"
        + declare("code", "Car", "xsd:string")
        + declare("car", "Train", ":Car", many=True)
    )
    local.answer("page", [train("G1"), record("Car", 0, code="a"), record("Car", 0, code="b")])
    assert sorted(local.value("Train", "G1", "car").split("; ")) == ["a", "b"]


def test_link_to_a_key_of_several_parts_is_completed_or_left_unresolved(local):
    local.use(ONTOLOGY + declare("changeAt", "Train", ":Stop") + declare("busiest", "Station", ":Stop"))
    run = local.answer("page", [train("G1", changeAt="3"), record("Station", name="A", busiest="4")])
    assert local.value("Train", "G1", "changeAt") == "G1 · 3"
    assert set(local.table("Stop")) == {"G1 · 3"}
    assert reasons(local, run) == ['"4" is not enough to tell which Stop is meant.']


def test_fills_give_only_what_a_record_lacks(local):
    request = local.request("list", fills={"Train.origin": "A"})
    local.answer(request, [train("G1"), train("G2", origin="B")])
    assert [row["origin"] for row in local.table("Train").values()] == ["A", "B"]


def test_detail_page_without_a_key_describes_the_entity_asked_for(local):
    local.seed("Train", number="G1")
    local.answer(local.request("G1", about=("Train", "G1")), [record("Train", fare="9")])
    assert local.table("Train") == {"G1": {"number": "G1", "fare": "9"}}


def test_class_without_a_key_is_identified_by_all_its_values(local):
    local.use(
        ONTOLOGY
        + ":Reading a owl:Class .\n"
        + declare("low", "Reading", "xsd:integer")
        + declare("high", "Reading", "xsd:integer")
    )
    local.answer(
        "page",
        [
            record("Reading", low="1", high="2"),
            record("Reading", low="2", high="1"),
            record("Reading", high="2", low="1"),
        ],
    )
    assert local.counts()["Reading"] == 2


def test_individual_is_a_seed_and_its_synonyms_name_it(local):
    local.use(ONTOLOGY + ':Beijing a :Station ; :name "北京" ; skos:altLabel "Peking" .')
    assert set(local.table("Station")) == {"北京"}
    local.answer("list", [train("G1", origin="Peking")])
    assert set(local.table("Station")) == {"北京"}
    with local.store.snapshot() as view:
        assert {"北京", "Peking"} <= view.known_values(["Train"])["Train", "origin"]


def test_tallies_count_what_the_page_gave_and_survive_pickling(local):
    request = local.request("list", fills={"origin": "A"})
    records = [train("G1", fare="5"), train("G2", fare="call"), Record("Train", {"fare": ("1",)})]
    prepared = pickle.loads(pickle.dumps(local.prepared(request, records)))
    tally = prepared.tallies["Train"]
    assert (tally.records, tally.set_aside, tally.filled, tally.unreadable) == (
        3,
        1,
        {"number": 2, "fare": 2},
        {"fare": 1},
    )
    assert pickle.loads(pickle.dumps(local.store.rules)) == local.store.rules
