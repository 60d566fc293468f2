import json
import re
import shlex
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pytest

from kb_builder.demo.generated import generate
from kb_builder.demo.timetable import Coach, Flight, Stop, Timetable, Train
from kb_builder.errors import QueryError
from kb_builder.workspace import Workspace
from tests.sample_facts import add_timetable
from tests.sample_sites import ROOT, write_workspace

MONDAY = datetime(2027, 1, 4, 8)
NIGHT_TRAIN = Train(
    "K1",
    (
        Stop("苏州", None, "22:00"),
        Stop("南京", "23:55", "00:05", fare=Decimal(30)),
        Stop("西安北", "09:00", None, day=3, fare=Decimal("150.5")),
    ),
    "周一、周四",
)
MIXED = Timetable(
    (NIGHT_TRAIN,),
    (Flight("QA1", "青鸟航空", "西安机场", "昆明机场", "23:00", "01:10"),),
    (Coach("KY1", "昆明客运站", "丽江客运站", "02:30", 1500, 500, "每日", Decimal(120)),),
    {name: name[:2] for name in ("苏州", "南京", "西安北", "西安机场", "昆明机场", "昆明客运站", "丽江客运站")},
)


@pytest.fixture
def workspace(tmp_path):
    write_workspace(tmp_path, {})
    with Workspace(tmp_path) as opened:
        yield opened


def legs(trip):
    (plan,) = trip.plans
    return [(leg.number, f"{leg.departure:%a %H:%M}", f"{leg.arrival:%a %H:%M}", leg.fare) for leg in plan.legs]


def test_trip_mixes_modes_over_several_nights(workspace):
    add_timetable(workspace, MIXED)
    assert legs(workspace.trip("suzhou", "丽江", MONDAY)) == [
        ("K1", "Mon 22:00", "Wed 09:00", Decimal("150.5")),
        ("QA1", "Wed 23:00", "Thu 01:10", None),
        ("KY1", "Fri 02:30", "Sat 03:30", 120),  # 80 minutes were too few to cross the city on Thursday
    ]
    assert legs(workspace.trip("南京", "西安", "2027-01-05 00:06")) == [("K1", "Fri 00:05", "Sat 09:00", 120.5)]
    assert workspace.places("xi") == ["西安", "西安北", "西安机场"]


def test_command_shows_an_unknown_fare_as_unknown(workspace, kb):
    add_timetable(workspace, MIXED)
    trip = ("trip", "xian", "lijiang", "--depart", "2027-01-04", "--cross-city-time", "80")
    assert "Arrive Wed 2027-01-06 03:30, 28 h 30 min, 1 change, fare unknown" in kb(*trip).stdout
    plan = json.loads(kb(*trip, "--format", "jsonl").stdout)
    assert (plan["price"], [leg["fare"] for leg in plan["legs"]]) == (None, [None, 120])
    assert "No plan from 西安 to 丽江" in kb(*trip, "--max-changes", "0").stderr


def test_plans_follow_the_base_and_survive_a_spoilt_cache(workspace, tmp_path):
    add_timetable(workspace, MIXED)
    before = workspace.trip("苏州", "南京", MONDAY)
    with Workspace(tmp_path) as other:
        assert other.trip("苏州", "南京", MONDAY) == before
        other.correct("Train", "K1", days="周二")
    assert legs(workspace.trip("苏州", "南京", MONDAY))[0][1] == "Tue 22:00"
    cache = tmp_path / "data/trips.npz"
    cache.write_bytes(cache.read_bytes()[:200])
    with Workspace(tmp_path) as other:
        assert legs(other.trip("苏州", "南京", MONDAY))[0][1] == "Tue 22:00"


def test_services_that_cannot_be_timed_are_left_out_and_named(workspace):
    unusable = (
        replace(NIGHT_TRAIN, number="K2", days="隔日开行"),
        Train("K3", NIGHT_TRAIN.stops[:1]),
        Train("K4", (NIGHT_TRAIN.stops[0], Stop("南京", "23:00", None, day=10**12))),
    )
    add_timetable(workspace, replace(MIXED, trains=unusable))
    trip = workspace.trip("苏州", "南京", MONDAY)
    assert trip.plans == []
    assert sorted(note[-2:] for note in trip.notes) == ["K2", "K3", "K4"]


def test_misprinted_departure_does_not_delay_later_stops(workspace):
    stops = (Stop("苏州", None, "09:00"), Stop("南京", "10:02", "10:00"), Stop("西安北", "15:00", None, day=None))
    add_timetable(workspace, replace(MIXED, trains=(Train("G1", stops),)))
    assert legs(workspace.trip("苏州", "西安", MONDAY)) == [("G1", "Mon 09:00", "Mon 15:00", None)]


def test_base_without_timetables_says_so(workspace, tmp_path):
    assert not workspace.has_timetables()
    add_timetable(workspace, replace(MIXED, flights=(), coaches=()))
    assert workspace.has_timetables()
    ontology = tmp_path / "ontologies/transport.ttl"
    ontology.write_text(ontology.read_text("utf-8").replace("xsd:time", "xsd:string"), "utf-8")
    with pytest.raises(QueryError, match="no stops, flights or coaches"):
        workspace.trip("苏州", "南京")


def test_examples_in_the_docs_run(kb, tmp_path, monkeypatch, capsys):
    write_workspace(tmp_path / "kb-demo", {})
    with Workspace(tmp_path / "kb-demo") as workspace:
        add_timetable(workspace, generate())
    page = (ROOT / "docs/trips.md").read_text("utf-8")
    command, shown = re.search(r"\$ kb-builder (.+)\n((?s:.*?))```", page).groups()
    done = kb(*shlex.split(command))
    assert done.stderr + done.stdout == shown
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    assert "北京南" in capsys.readouterr().out
