"""Discovery on the sample train site, once the base knows its stations and trains."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from kb_builder.demo.generated import generate
from kb_builder.ontology.load import load_schema
from tests.discovery.kit import records_of
from tests.sample_sites import SampleSites

SCHEMA = load_schema([Path(__file__).parents[2] / "ontologies" / "transport.ttl"])


def read(timetable, paths, classes, redesigned=False):
    known = {
        ("Station", "name"): {stop.station for train in timetable.trains for stop in train.stops},
        ("Train", "number"): {train.number for train in timetable.trains},
        ("Stop", "sequence"): set(map(str, range(1, 40))),
    }
    with SampleSites(timetable).running() as sites:
        sites.redesigned = redesigned
        pages = [urlopen(sites.urls["rail"] + path).read().decode("gbk") for path in paths]
    return records_of(SCHEMA, pages, classes, known)


def test_two_cards_are_two_records_and_not_the_page():
    whole = generate()
    first, *_, last = whole.trains[0].stops
    train = replace(whole.trains[0], stops=(first, last))
    records = read(replace(whole, trains=(train,)), [f"/train/{train.number}.html"], ["Train", "Stop"], redesigned=True)
    stops = [record.raw["station"][0] for record in records if record.class_name == "Stop"]
    assert stops == [first.station, last.station]


def test_a_trains_hour_is_not_the_number_of_a_stop():
    whole = generate()
    first, *_, last = whole.trains[0].stops
    train = replace(whole.trains[0], number="C2022", days=None, stops=(first, last))
    records = read(replace(whole, trains=(train,)), ["/train/C2022.html"], ["Train", "Stop"], redesigned=True)
    assert [record.raw["sequence"] for record in records if record.class_name == "Stop"] == [("1",), ("2",)]


def test_cells_that_link_to_stations_are_not_a_list_of_stations():
    timetable = generate()
    names = list(dict.fromkeys(train.stops[0].station for train in timetable.trains))[:5]
    paths = [f"/search.asp?station={quote(name, encoding='gbk')}" for name in names]
    records = read(timetable, paths, ["Station", "Train"])
    assert [record.raw["name"][0] for record in records if record.class_name == "Station"] == names
