from datetime import date, time, timedelta
from decimal import Decimal

import pytest
from sqlalchemy import NullPool, create_engine, delete, inspect, select

from kb_builder.errors import StoreError
from tests.store.rail import ONTOLOGY, PREFIXES, declare, record, stops, train


def test_generated_classes_have_typed_values_and_links(base):
    base.use(
        ONTOLOGY
        + declare("via", "Train", ":Station", many=True)
        + declare("partner", "Train", ":Train")
        + declare("fast", "Train", "xsd:boolean")
    )
    first = train("G1", fare="553.5元", departure="8:05", amenity=["wifi", "bar"], via=["A"], partner="Z9", fast="yes")
    stations = [record("Station", name="A", opened="1959-09-15"), record("Station", name="B", opened="June 2010")]
    base.answer(
        "page",
        [
            first,
            record("Sleeper", number="Z9", berths="40"),
            record("Stop", 0, sequence="1", station="A", wait="2h 15m"),
            *stations,
        ],
    )
    Train, Stop, Station, Sleeper = (base.classes[name] for name in ("Train", "Stop", "Station", "Sleeper"))
    with base.session() as session:
        stop = session.scalars(select(Stop).join(Stop.train).where(Train.fare > 500, Train.departure < time(9))).one()
        assert (stop.sequence, stop.wait, stop.station.opened) == (1, timedelta(minutes=135), date(1959, 9, 15))
        found = stop.train
        assert (found.fare, found.departure, found.fast) == (Decimal("553.5"), time(8, 5), True)
        assert (list(found.amenity), [via.name for via in found.via], found.partner.number) == (
            ["bar", "wifi"],
            ["A"],
            "Z9",
        )
        assert session.scalar(select(Station.opened).where(Station.name == "B")) == "2010-06"
        assert session.scalars(select(Sleeper.berths)).all() == [40]


def test_links_are_declared_as_foreign_keys(local):
    tool = create_engine(local.store.database.url, poolclass=NullPool)
    keys = inspect(tool).get_foreign_keys("Stop")
    assert {key["referred_table"] for key in keys} == {"Train", "Station"}


def test_session_refuses_changes_that_the_next_run_would_undo(local):
    local.answer("page", [train("G1"), *stops("A", parent=0)])
    with local.session() as session:
        with pytest.raises(StoreError, match="derived"):
            session.execute(delete(local.classes["Stop"]))
        session.scalars(select(local.classes["Train"])).one().number = "G2"
        with pytest.raises(StoreError, match="derived"):
            session.commit()


def test_any_names_and_values_fit_the_database(base):
    long = "很长的名字" * 6
    classes = "".join(f":{name} a owl:Class .\n" for name in ("kb_pages", "order", "Order", long))
    names = ("id", "ID", "select", "a-b", "metadata", long + "甲", long + "乙")
    base.use(
        PREFIXES
        + classes
        + "".join(declare(name, "order", "xsd:string") for name in names)
        + declare("n", "order", "xsd:integer")
    )
    text = 'Robert\'); DROP TABLE "order"; -- 100% \\N' + "".join(map(chr, range(0x4E00, 0x5E00)))
    base.answer("page", [record("order", n="1" + "0" * 25, **dict.fromkeys(names, text))])
    with base.session() as session:
        found = session.scalars(select(base.classes["order"])).one()
        assert found.id_ == found.ID == getattr(found, long + "乙") == text
        assert found.n == pytest.approx(10**25)
    base.answer("page", [record("order", id="a\0b")])
    assert base.counts()["order"] == 1
