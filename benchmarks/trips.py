"""Time the trip planner on a national network: python -m benchmarks.trips TIMETABLE_FOLDER"""

import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.national import build_base, read_timetable
from kb_builder.workspace import Workspace

TARGET_MS = 200


def timed(work, *args, **options):
    start = perf_counter()
    result = work(*args, **options)
    return (perf_counter() - start) * 1000, result


def time_pairs(workspace, cities, pairs, label, **options):
    """Print the figures for random pairs of cities at random times, and return the 95th percentile."""
    random = Random(7)
    departures = [datetime(2027, 1, 4) + timedelta(minutes=random.randrange(7 * 24 * 60)) for _ in range(pairs)]
    runs = [timed(workspace.trip, *random.sample(cities, 2), depart, **options) for depart in departures]
    times, counts = [ms for ms, _ in runs], [len(trip.plans) for _, trip in runs]
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(f"  {pairs} pairs{label}: median {median(times):.0f} ms, 95% within {slow:.0f} ms")
    print(f"    slowest {max(times):.0f} ms; {sum(map(bool, counts))} connected, with up to {max(counts)} plans")
    return slow


def measure(trains_csv, pairs, limits):
    timetable = read_timetable(trains_csv, flights=True)
    terminals = [*timetable.trains_at, *(flight.origin for flight in timetable.flights)]
    cities = sorted({timetable.cities[name] for name in terminals if name in timetable.cities})
    print(f"{trains_csv.name}: {len(timetable.trains):,} trains and {len(timetable.flights):,} flights")
    with TemporaryDirectory() as folder, Workspace(folder) as workspace:
        build_base(folder, timetable)
        print(f"  first trip after the base has changed: {timed(workspace.trip, '北京', '上海')[0]:.0f} ms")
        for ends in (["苏州", "丽江"], ["beijing", "lijiang"]):
            command = [sys.executable, "-m", "kb_builder", "-C", folder, "trip", *ends]
            ms, _ = timed(subprocess.run, command, check=True, capture_output=True)
            print(f"  the whole command, trip {' '.join(ends)}: {ms:.0f} ms")
        labels = {limit: f", at most {limit} changes" if limit else "" for limit in limits}
        return [time_pairs(workspace, cities, pairs, label, max_changes=limit) for limit, label in labels.items()]


def main(folder):
    (slow,) = measure(Path(folder) / "train_stops.csv", 200, [None])
    print(f"  target: 95% within {TARGET_MS} ms: {'met' if slow <= TARGET_MS else 'MISSED'}")
    print("With fares, far more plans are unbeaten. There is no target for this network.")
    measure(Path(folder) / "train_stops_2016.csv", 40, [None, 3])
    return slow > TARGET_MS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
