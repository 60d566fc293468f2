"""Real timetables, from a folder with train_stops*.csv, stations.csv and flights.csv."""

import csv
import multiprocessing
from collections import defaultdict
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

from benchmarks.varied_site import VariedSite
from kb_builder.demo.site import serving
from kb_builder.demo.timetable import Flight, Stop, Timetable, Train
from kb_builder.demo.transport_sites import transport_sites
from kb_builder.workspace import Workspace
from tests.sample_facts import add_timetable
from tests.sample_sites import write_workspace


def read_timetable(trains_csv, flights=False):
    """Read the trains, the stations.csv beside them and, if asked, the flights.csv."""
    folder = Path(trains_csv).parent
    stops = defaultdict(list)
    for row in _rows(trains_csv):
        numbers = _number(int, row["day"]), _number(int, row["km"]), _number(Decimal, row["price"])
        stops[row["train"]].append(Stop(row["station"], row["arrival"] or None, row["departure"] or None, *numbers))
    cities = {row["station"]: row["city"] for row in _rows(folder / "stations.csv") if row["city"]}
    flown = []
    for row in _rows(folder / "flights.csv") if flights else ():
        cities |= {row["from_airport"]: row["from_city"], row["to_airport"]: row["to_city"]}
        fields = ("flight", "airline", "from_airport", "to_airport", "departure", "arrival")
        flown.append(Flight(*(row[name] for name in fields)))
    return Timetable(tuple(Train(number, tuple(calls)) for number, calls in stops.items()), tuple(flown), (), cities)


def build_base(folder, timetable, db=None):
    """Make a workspace that holds the timetable, without a crawl."""
    write_workspace(folder, {})
    with Workspace(folder, db) as workspace:
        add_timetable(workspace, timetable)


@contextmanager
def sites_in_a_process(trains_csv, varied=False):
    """Serve the sample sites, loaded with these trains, from a process of their own. Give their base URLs."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(
        target=_serve, args=(trains_csv, varied, theirs), daemon=True
    )
    process.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        process.terminate()
        process.join()


def _serve(trains_csv, varied, pipe):
    sites = transport_sites(read_timetable(trains_csv))
    if varied:
        sites["rail"] = VariedSite(**vars(sites["rail"]))
    with serving(sites) as urls:
        pipe.send(urls)
        pipe.poll(None)  # returns if the parent dies


def _rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _number(kind, text):
    return kind(text) if text else None
