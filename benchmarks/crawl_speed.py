"""Time `expand` beside a hand-written Scrapy spider on the sample train site, and check both against the timetable.

python -m benchmarks.crawl_speed TRAIN_STOPS_CSV [--repeat 3] [--scale 10] [--varied]

Each is a whole process, from its start to its exit. The site runs in another, on the same cores. Linux only.
"""

import argparse
import csv
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.national import read_timetable, sites_in_a_process
from benchmarks.scrapy_peer import peer_facts
from kb_builder.workspace import Workspace
from tests.sample_facts import expected_facts, reachable, stored_facts
from tests.sample_sites import write_workspace

SEED = "北京"
CONCURRENCY = 16


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu: float
    megabytes: float
    said: str

    @property
    def pages(self):
        return int(re.search(r"(?:fetched|read) ([\d,]+) pages", self.said)[1].replace(",", ""))

    def line(self, name, pages):
        cost = f"{self.seconds:6.1f} s, {self.cpu:6.1f} s CPU, {self.megabytes:4.0f} MB"
        return f"{name:18} {pages:7,} pages, {cost}, {pages / self.seconds:5.0f} pages a second"


def timed(*module_and_args):
    started, cpu, peak = time.perf_counter(), children_cpu(), 0
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen([sys.executable, "-m", *map(str, module_and_args)], stderr=log)
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
        seconds = time.perf_counter() - started
        log.seek(0)
        said = log.read()
    assert process.returncode == 0, said
    return Timing(seconds, children_cpu() - cpu, peak / 1e6, said)


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def resident_bytes(pid):
    """Of a process and its descendants together. Pages that several share count once."""
    try:
        own = 1024 * sum(map(int, re.findall(r"\nPss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())))
        children = [
            child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
        ]
    except OSError:
        return 0
    return own + sum(map(resident_bytes, children))


def crawl(folder, url):
    write_workspace(folder, {"rail": url}, rate=1_000_000, concurrency=CONCURRENCY)
    timed("kb_builder", "-C", folder, "seed", "Station", f"name={SEED}")
    return timed("kb_builder", "-C", folder, "expand")


def middle(timings):
    return sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]


def side_by_side(trains, folder, repeat, varied):
    expected = expected_facts(reachable(read_timetable(trains), SEED))
    peers, crawls, refreshes = [], [], []
    with sites_in_a_process(trains, varied) as urls:
        for turn in range(repeat):
            database, workspace = folder / f"peer-{turn}.sqlite", folder / f"kb-{turn}"
            peers.append(timed("benchmarks.scrapy_peer", urls["rail"], database, CONCURRENCY))
            crawls.append(crawl(workspace, urls["rail"]))
            refreshes.append(timed("kb_builder", "-C", workspace, "expand", "--refresh"))
    with Workspace(workspace) as opened:
        assert stored_facts(opened) == expected, "expand does not agree with the timetable"
    assert peer_facts(database) == expected, "the peer does not agree with the timetable"
    again = timed("kb_builder", "-C", workspace, "reextract")
    assert all("0 added, 0 changed, 0 removed" in timing.said for timing in (*refreshes, again))
    first = middle(crawls)
    print(f"Both hold exactly the timetable's {len(expected):,} facts. Medians of {repeat}:")
    for name, timing in ("Scrapy", middle(peers)), ("expand", first), ("expand --refresh", middle(refreshes)):
        print(timing.line(name, first.pages))
    print(again.line("reextract", again.pages))
    print(f"expand is {median_ratio(peers, crawls):.2f} times as fast as Scrapy (target 2, aim 3)")
    print(f"an unchanged refresh is {median_ratio(crawls, refreshes):.2f} times as fast as the first crawl (target 2)")
    print(f"reextract keeps {again.cpu / again.seconds:.1f} cores busy (target: all)")
    return first


def median_ratio(slow, fast):
    return median(one.seconds / other.seconds for one, other in zip(slow, fast, strict=True))


def write_copies(trains, folder, copies):
    """Write a timetable of several renamed copies of the network, each joined to the seed by one train."""
    for source, renamed in (trains, ("train", "station")), (trains.parent / "stations.csv", ("station",)):
        with source.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        with (folder / source.name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
            for copy in range(1, copies):
                writer.writerows(row | {name: f"{row[name]}-{copy}" for name in renamed} for row in rows)
                if source == trains:
                    link = {"train": f"L0-{copy}", "day": 1}
                    writer.writerow(link | {"station": SEED, "departure": "08:00"})
                    writer.writerow(link | {"station": f"{SEED}-{copy}", "arrival": "09:00"})
    return folder / trains.name


def at_scale(trains, folder, copies, small, varied):
    with sites_in_a_process(write_copies(trains, folder, copies), varied) as urls:
        large = crawl(folder / "large", urls["rail"])
    assert large.pages >= copies * small.pages
    growth = (large.seconds / large.pages) / (small.seconds / small.pages) - 1
    print(large.line(f"expand, {copies} times", large.pages))
    print(f"time for a page grows by {growth:.0%} (target 25% at most)")
    print(f"memory, with the worker processes, peaks at {large.megabytes:.0f} MB (target under 500)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trains", type=Path)
    parser.add_argument("--repeat", type=int, default=1)
    parser.add_argument("--scale", type=int, metavar="N", help="Also crawl N times the data.")
    parser.add_argument("--varied", action="store_true", help="Give every page menus and adverts of its own.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small = side_by_side(options.trains, Path(folder), options.repeat, options.varied)
        if options.scale:
            at_scale(options.trains, Path(folder), options.scale, small, options.varied)


if __name__ == "__main__":
    main()
