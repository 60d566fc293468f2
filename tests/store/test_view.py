from concurrent.futures import ThreadPoolExecutor

import pytest

from kb_builder.errors import KbError
from tests.store.rail import ONTOLOGY, stops, train


def test_log_names_what_changed_until_records_are_derived_again(base):
    base.answer("list", [train("G1", fare="1"), train("G2"), train("G3")])
    ids = {number: base.find("Train", number).id for number in ("G1", "G2", "G3")}
    position = base.store.position()
    base.answer("list", [train("G1", fare="2"), train("G2")])
    with base.store.snapshot() as view:
        delta = view.changed_since(position)
        assert (delta.entities, delta.sourced) == ({ids["G1"], ids["G3"]}, set(ids.values()))
        assert view.changed_since(("another base", position[1])) is None
        position = view.position
    base.use(ONTOLOGY + ":Other a owl:Class .")
    with base.store.snapshot() as view:
        assert view.changed_since(position).entities == set()
    base.use(ONTOLOGY.replace("xsd:decimal", "xsd:string"))
    with base.store.snapshot() as view:
        assert view.changed_since(position) is None


def test_snapshot_does_not_see_later_writes(base):
    base.answer("list", [train("G1")])
    with base.store.snapshot() as view, ThreadPoolExecutor(1) as pool:
        pool.submit(base.answer, "list", [train("G2")]).result()
        assert [entity.facts["number"] for entity in view.entities("Train")] == [["G1"]]


def test_page_supports_only_the_facts_that_won(base):
    base.answer(base.request("list", "a"), [train("G1", fare="1")])
    base.answer(base.request("list", "b"), [train("G1", fare="2")])
    with base.store.snapshot() as view:
        sites = {page.id: page.site for page in view.sightings()}
        assert {sites[one.page]: set(one.facts) for one in view.supports()} == {
            "a": {"number", "fare"},
            "b": {"number"},
        }


def test_browsing_searches_filters_sorts_and_pages(base):
    first = train("G1", fare="100", origin="北京南", amenity=["WiFi"], departure="9:00")
    base.answer(
        "list",
        [
            first,
            train("G2", fare="9.5", origin="上海", departure="10:00"),
            train("K_3"),
            *stops("北京南", "天津", parent=0),
        ],
    )

    def labels(class_name="Train", **options):
        return [row.label for row in base.browse(class_name, **options).rows]

    assert labels(search="北京") == labels(search="wifi g") == ["G1"]
    assert labels(search="_") == ["K_3"]
    assert labels("Stop", search="G1 天津") == ["G1 · 2"]
    assert labels(sort="fare") == ["G2", "G1", "K_3"]
    assert labels(sort="origin", descending=True) == labels(sort="amenity")[:1] + labels()[1:] == ["G1", "G2", "K_3"]
    assert labels(filters=[("票价", ">", "10元")]) == labels(filters=[("departure", "<", "9:30")]) == ["G1"]
    assert labels(filters=[("origin", "=", "上海")]) == labels(filters=[("fare", "contains", ".5")]) == ["G2"]
    assert labels(filters=[("amenity", "absent", ""), ("fare", "present", "")]) == ["G2"]
    assert (base.browse("Train", offset=2, limit=5).total, labels(offset=2)) == (3, ["K_3"])
    assert labels(search="𠀀" * 5000) == []
    with pytest.raises(KbError, match="limit of 5,000"):
        labels(search="a" * 5001)
    with pytest.raises(KbError, match="is not one of"):
        labels(filters=[("fare", "= 1 OR", "1")])
    page = base.entity(base.find("Station", "北京南").id)
    assert {(links.class_name, links.property, links.listing.total) for links in page.incoming} == {
        ("Train", "origin", 1),
        ("Stop", "station", 1),
    }
    assert base.archived_pages("a", "list")[0] == 1
