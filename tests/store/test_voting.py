import tempfile

from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.store.model import Answered
from tests.store.rail import ONTOLOGY, open_base, record, train


def fare(base):
    return base.value("Train", "G1", "fare")


def test_priority_then_one_vote_a_site_then_a_fixed_order(base):
    for page in "123":
        base.answer(base.request(page, "c"), [train("G1", fare="3")])
    base.answer(base.request("1", "b"), [train("G1", fare="2")])
    assert fare(base) == "2"
    base.answer(base.request("1", "d"), [train("G1", fare="3")])
    assert fare(base) == "3"
    base.store.set_priorities({"b": 1})
    assert fare(base) == "2"
    [why] = base.why("Train", "G1", "fare")
    assert [(source.site, source.agrees) for source in why.sources if source.site != "c"] == [("b", True), ("d", False)]


def test_site_speaks_through_its_most_specific_page_then_its_newest(base):
    base.answer("list 1", [train("G1", fare="1"), train("G2")])
    base.store.queue.refresh()
    base.answer("list 2", [train("G1", fare="2"), train("G3")])
    assert fare(base) == "2"
    base.store.queue.refresh()
    first = next(asked for asked in base.store.queue.requests() if asked.request.form["key"] == "list 1")
    base.answer(first.request, unchanged=[first.pages[0].id])
    assert fare(base) == "1"
    base.answer(base.request("G1", about=("Train", "G1")), [train("G1", fare="3")])
    assert fare(base) == "3"


def test_many_values_take_the_union_and_a_subclass_wins(base):
    base.answer("one", [train("G1", amenity=["wifi", "bar"])])
    base.answer("two", [record("Sleeper", number="G1", amenity=["bed"], berths="40")])
    assert base.value("Train", "G1", "amenity") == "bar; bed; wifi"
    assert base.find("Train", "G1").class_name == "Sleeper"
    base.answer("two", [])
    assert base.table("Train") == {"G1": {"number": "G1", "amenity": "bar; wifi"}}
    assert base.counts()["Sleeper"] == 0


def test_site_outvotes_a_seed_and_a_later_seed_an_earlier(local):
    local.seed("Train", number="G1", fare="1")
    local.seed("Train", number="G1", fare="2")
    assert fare(local) == "2"
    local.answer("list", [train("G1", fare="3")])
    assert fare(local) == "3"


trains = st.builds(
    lambda class_name, number, values: record(class_name, number=number, **values),
    st.sampled_from(["Train", "Train", "Sleeper"]),
    st.sampled_from(["G1", "G2", "Ｇ2"]),
    st.fixed_dictionaries({}, optional={name: st.sampled_from("123") for name in ("fare", "origin", "amenity")}),
)
pages = st.lists(trains, max_size=3)
requests = st.tuples(st.sampled_from("abc"), st.sampled_from("xy"))


@settings(max_examples=12)
@given(st.lists(st.tuples(requests, pages), max_size=8), st.randoms())
def test_base_depends_on_the_last_answers_alone_in_whatever_order(history, random):
    last = list(dict(history).items())
    random.shuffle(last)
    with tempfile.TemporaryDirectory() as folder, open_base(f"{folder}/a") as slow, open_base(f"{folder}/b") as quick:
        for (site, key), records in history:
            slow.answer(slow.request(key, site), records)
        answers = [
            Answered(asked := quick.request(key, site), [quick.prepared(asked, page)]) for (site, key), page in last
        ]
        quick.store.write(1, answers)
        assert slow.entities() == quick.entities()
        assert slow.table("Train") == quick.table("Train")
        quick.use(ONTOLOGY + ":Unused a owl:Class .")
        assert slow.entities() == quick.entities()
