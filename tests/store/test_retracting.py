from datetime import timedelta

from kb_builder.store.model import Answered
from tests.store.rail import record, stops, train


def summary(base, run):
    return sorted((change.kind, change.label) for change in base.changes(run))


def test_changed_value_replaces_the_old_one(base):
    base.answer("list", [train("G1", departure="8:00"), train("G2")])
    run = base.answer("list", [train("G2")], [train("G1", departure="8:05")])
    [change] = base.changes(run)
    assert (change.kind, change.label) == ("changed", "G1")
    assert [[value.text for value in side] for side in change.values["departure"]] == [["08:00:00"], ["08:05:00"]]


def test_withdrawn_train_goes_with_its_stops_and_its_request(base):
    base.answer("list", [train("G1"), train("G2", origin="A")])
    own = base.request("G1", about=("Train", "G1"))
    base.answer(own, [train("G1"), *stops("A", "B", parent=0)])
    base.answer(base.request("B", about=("Station", "B")), [train("G1")])
    base.answer("list", [train("G2", origin="A")])
    base.answer(base.request("B"), [])
    assert base.counts()["Stop"] == 2
    run = base.answer(own, gone=True)
    assert summary(base, run) == [("removed", label) for label in ("B", "G1", "G1 · 1", "G1 · 2")]
    assert [asked.request.form["key"] for asked in base.store.queue.requests()] == ["list"]
    assert set(base.table("Station")) == {"A"}


def test_value_filled_from_the_query_keeps_no_entity_alive(base):
    base.answer("list", [train("G1")])
    base.answer(base.request("G1", about=("Train", "G1")), [record("Train", fare="5"), *stops("A", "B")])
    base.answer("list", [])
    assert base.entities() == []


def test_request_stays_while_another_entity_gives_it(local):
    local.answer("list", [train("G1"), train("G2")])
    local.request("shared", about=("Train", "G1"))
    local.answer(local.request("shared", about=("Train", "G2")), [record("Station", name="A")])
    local.answer("list", [train("G2")])
    assert set(local.table("Station")) == {"A"}
    local.answer("list", [])
    assert local.entities() == []


def test_answer_that_is_not_verified_retracts_nothing(base):
    base.answer("list", [train("G1"), train("G2")])
    base.answer("list", [train("G1")], covered=None)
    base.answer("list", error="503", covered=None)
    assert set(base.table("Train")) == {"G1", "G2"}


def test_only_covered_classes_and_properties_are_retracted(base):
    base.answer("page", [train("G1", fare="5", origin="A"), train("G2", fare="6"), *stops("B", parent=0)])
    base.answer("page", [train("G1")], covered={"Train": {"number", "origin"}})
    assert base.table("Train") == {"G1": {"number": "G1", "fare": "5"}}
    assert set(base.table("Station")) == {"B"}
    base.answer("page", [train("G1")])
    assert [entity.facts for entity in base.entities()] == [{"number": ["G1"]}]


def test_spared_entity_goes_only_when_missed_again(base):
    base.answer("list", [train("G1"), train("G2", fare="6")])
    base.answer("list", [train("G1")], spared=[base.find("Train", "G2").id])
    assert base.value("Train", "G2", "fare") == "6"
    [asked] = base.store.queue.requests()
    base.answer("list", unchanged=[page.id for page in asked.pages])
    assert set(base.table("Train")) == {"G1"}


def test_rejected_class_gives_no_facts_even_after_the_ontology_changes(local):
    request = local.request("list")
    prepared = local.prepared(request, [train("G1"), record("Station", name="A")], rejected={"Train": "too few"})
    local.store.write(1, [Answered(request, [prepared])])
    local.use((local.root / "ontologies/rail.ttl").read_text("utf-8") + ":Other a owl:Class .")
    assert [entity.class_name for entity in local.entities()] == ["Station"]
    assert [left.reason for left in local.set_aside(1)] == ["too few"]


def test_reading_a_page_again_swaps_its_records_and_keeps_its_dates(base):
    base.answer("list", [train("G1"), train("G2")])
    base.store.queue.refresh()
    [before] = base.store.queue.requests()
    again = base.prepared(before.request, [train("G1", fare="5")], replaces=before.pages[0].id)
    base.store.write(1, [Answered(before.request, [again])])
    assert base.table("Train") == {"G1": {"number": "G1", "fare": "5"}}
    assert list(base.store.queue.requests()) == [before]
    assert base.store.queue.due_hosts(1) == {"a.example": 1}


def test_run_reports_each_entitys_net_change(base):
    base.answer("list", [train("G1", fare="1")])
    request, run = base.request("list"), base.store.runs.start("expand")
    for records in ([train("G1", fare="2"), train("G2"), train("G3")], [train("G1", fare="1"), train("G2", fare="3")]):
        base.store.write(run, [Answered(request, [base.prepared(request, records)], covered={"Train": {"fare"}})])
    assert summary(base, run) == [("added", "G2")]
    assert base.run(run).totals == {"Train": (1, 0, 0)}
    assert [point.entities for point in base.growth()] == [0, 1, 2]


def test_prune_keeps_every_current_facts_source(base):
    base.answer("page", [train("G1", fare="5")])
    base.answer("page", [train("G1", departure="8:00")], covered={"Train": {"departure"}})
    base.answer("page", [train("G1", departure="9:00")], covered={"Train": {"departure"}})
    assert base.prune() == 0
    assert base.prune(timedelta(0)) == 1
    for why in base.why("Train", "G1"):
        assert all(b"G1" in base.archived_page(source.page)[1].body for source in why.sources)
    assert base.table("Train") == {"G1": {"number": "G1", "fare": "5", "departure": "09:00:00"}}
