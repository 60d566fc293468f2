"""Time the store alone: writing a crawl's pages at one and ten times the data, then what the web pages read.

python -m benchmarks.store_speed TIMETABLE_FOLDER [--copies 10] [--db URL]
"""

import argparse
import gc
import pickle
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.national import read_timetable
from kb_builder.model import Page, Record
from kb_builder.store.model import Answered, Request
from kb_builder.store.prepare import prepare
from kb_builder.values import Context
from kb_builder.workspace import Workspace
from tests.sample_sites import write_workspace

BATCH, LIST_ROWS = 200, 50
FILLER = "".join(f'<li><a href="/news/{n * 7919 % 9973}.html">新闻 {n}</a></li>' for n in range(300))


def record(class_name, parent=None, **values):
    return Record(class_name, {name: (str(value),) for name, value in values.items() if value is not None}, parent)


def crawl(timetable, copy):
    """Each request's query, key and pages of records, as a crawl from station to train to station would meet them."""
    at = defaultdict(list)
    for train in timetable.trains:
        for station in dict.fromkeys(stop.station for stop in train.stops):
            at[station].append(train)

    def summary(train):
        first, last = train.stops[0], train.stops[-1]
        ends = {"origin": f"{first.station}{copy}", "destination": f"{last.station}{copy}"}
        return record("Train", number=f"{train.number}{copy}", departure=first.departure, arrival=last.arrival, **ends)

    def call(sequence, stop):
        times = {"arrival": stop.arrival, "departure": stop.departure, "day": stop.day}
        return record("Stop", 0, sequence=sequence, station=f"{stop.station}{copy}", fare=stop.fare, **times)

    stations, known = ["北京"], {"北京"}
    for station in stations:
        head = record("Station", name=f"{station}{copy}", city=timetable.cities.get(station))
        rows = [summary(train) for train in at[station]]
        yield "station", f"{station}{copy}", [[head, *rows[n : n + LIST_ROWS]] for n in range(0, len(rows), LIST_ROWS)]
        for train in at[station]:
            if train.number not in known:
                stations += {stop.station: None for stop in train.stops if stop.station not in known}
                known.update([train.number], (stop.station for stop in train.stops))
                yield "train", f"{train.number}{copy}", [[summary(train), *map(call, range(1, 999), train.stops)]]


def request_for(query, key, subjects=()):
    return Request("rail", query, "rail.example", f"http://rail.example/{query}/{key}", {"key": key}, subjects)


def plan(changes):
    for before, after in changes:
        if not before and after.class_name in ("Station", "Train"):
            yield request_for(after.class_name.lower(), (after.facts.get("name") or after.facts["number"])[0], [after])


def write_copy(workspace, run, timetable, copy):
    """Return the milliseconds a page spent in preparing, and in the serial write step by CPU and by the clock."""
    workspace.seed("Station", name=f"北京{copy}")
    store = workspace.store
    store.queue.add([request_for("station", f"北京{copy}")])
    rules, count, preparing, writing, waiting = store.rules, 0, 0.0, 0.0, 0.0
    work = list(crawl(timetable, copy))
    gc.freeze()  # A crawl does not hold its future pages.
    for start in range(0, len(work), BATCH):
        answers = []
        began = time.process_time()
        for query, key, pages in work[start : start + BATCH]:
            request = request_for(query, key)
            bodies = [Page(request.url, (FILLER + key).encode(), "utf-8") for _ in pages]
            readings = [prepare(rules, request, *page, Context()) for page in zip(bodies, pages, strict=True)]
            answers.append(Answered(request, readings, covered={"Train": (), "Stop": (), "Station": ()}, memo={"n": 1}))
            count += len(pages)
        sent = pickle.dumps(answers)
        preparing += time.process_time() - began
        store.queue.add(answer.request for answer in answers)  # In a crawl, an earlier batch would have.
        began, clock = time.process_time(), time.perf_counter()
        store.write(run, pickle.loads(sent), plan)
        writing += time.process_time() - began
        waiting += time.perf_counter() - clock
    return [1000 * seconds / count for seconds in (preparing, writing, waiting)]


def time_reads(workspace, run):
    station, train = workspace.find("Station", "北京"), workspace.find("Train", "G1")
    reads = {
        "counts": workspace.counts,
        "site health": workspace.site_health,
        "runs": workspace.runs,
        "growth": workspace.growth,
        "changes, deep": lambda: list(workspace.changes(run, offset=50_000, limit=50)),
        "browse": lambda: workspace.browse("Stop"),
        "browse, deep": lambda: workspace.browse("Stop", offset=100_000),
        "search": lambda: workspace.browse("Stop", "北京"),
        "filter": lambda: workspace.browse("Stop", filters=[("fare", ">", "100")], sort="fare", descending=True),
        "sort by link": lambda: workspace.browse("Stop", sort="station"),
        "station": lambda: workspace.entity(station.id),
        "train": lambda: workspace.entity(train.id),
        "archived pages": lambda: workspace.archived_pages(search="北京"),
    }
    with workspace.store.snapshot() as view:
        print(f"Reading a base of {sum(1 + len(entity.facts) for entity in view.entities()):,} triples:")
    for name, read in reads.items():
        began = time.perf_counter()
        read()
        print(f"  {name:<16}{1000 * (time.perf_counter() - began):6.0f} ms (target 200)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--db")
    options = parser.parse_args()
    timetable = read_timetable(options.folder / "train_stops_2016.csv")
    with tempfile.TemporaryDirectory() as folder:
        write_workspace(folder, {})
        with Workspace(folder, options.db) as workspace:
            run = workspace.store.runs.start("expand")
            for copy in range(options.copies):
                prepared, written, waited = write_copy(workspace, run, timetable, f"-{copy}" if copy else "")
                writing = f"write {written:.2f} of CPU, {waited:.2f} by the clock (target 0.8)"
                print(f"{copy + 1:>2} times the data, ms a page: prepare {prepared:.2f}, {writing}")
                if copy == 1:
                    time_reads(workspace, run)


if __name__ == "__main__":
    main()
