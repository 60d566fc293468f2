"""Crawl the sample sites through faults, twice at once, on troubled workers, from `site add` and on a schedule.

    python -m benchmarks.operations DIR/train_stops_2016.csv [SCENARIO...]

Each must end with the base that the timetable calls for. "hosts" compares twenty slow hosts with their rate limits.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import yaml

from benchmarks.national import read_timetable
from kb_builder.workspace import Workspace
from tests import operations
from tests.sample_facts import add_timetable
from tests.sample_sites import SampleSites, write_workspace
from tests.servers import running_postgres

FAST = {"rate": 100_000, "concurrency": 32}
WORKERS_RATE, WORKERS_CONCURRENCY = 150, 4
HOSTS, DELAY, HOST_RATE = 20, 0.1, 10


def same_base(wrong, sites):
    return not wrong, f"{len(wrong)} wrong or missing facts (target 0), {len(sites.log):,} requests"


def faults(sites, folder):
    return same_base(operations.with_faults(sites, folder, **FAST), sites)


def twice(sites, folder):
    return same_base(operations.twice_at_once(sites, folder, **FAST), sites)


def workers(sites, folder):
    with running_postgres() as new_database:
        settings = {"rate": WORKERS_RATE, "concurrency": WORKERS_CONCURRENCY}
        is_same, said = same_base(
            operations.on_troubled_workers(sites, folder, new_database(), 2000, **settings), sites
        )
    # The server may log the requests in flight late, and so count them in the next second.
    busiest, most = operations.busiest_second(sites), WORKERS_RATE + WORKERS_CONCURRENCY
    return (
        is_same and busiest <= most,
        f"{said}; busiest second {busiest} at rate {WORKERS_RATE} (target {most} at most)",
    )


def site_add(sites, folder):
    return same_base(operations.from_site_add(sites, folder), sites)


def schedule(sites, folder):
    return True, f"a new train was in SPARQL after {operations.train_added_under_schedule(sites, folder, **FAST):.1f} s"


def hosts(_, folder):
    """Each host serves the generated timetable, and the base knows enough to keep all of them busy from the start."""
    with ExitStack() as stack:
        servers = [stack.enter_context(SampleSites(delay=DELAY).running()) for _ in range(HOSTS)]
        write_workspace(folder, {"rail": ""}, rate=HOST_RATE, concurrency=2)
        config = yaml.safe_load((path := folder / "site_configs/rail.yaml").read_text("utf-8"))
        path.unlink()
        for number, server in enumerate(servers):
            path.with_stem(f"rail{number}").write_text(yaml.safe_dump(config | {"base_url": server.urls["rail"]}))
        with Workspace(folder) as workspace:
            add_timetable(workspace, servers[0].timetable)
        first, again = (share_of_allowed(servers, folder, *options) for options in ((), ("--refresh",)))
    said = f"{first:.0%} of {HOSTS * HOST_RATE} pages a second while discovering, {again:.0%} in a refresh (target 80%)"
    return min(first, again) >= 0.8, said


def share_of_allowed(servers, folder, *options):
    start = time.monotonic()
    with operations.Command(folder, "expand", *options) as expand:
        expand.succeeds()
    pages = sum(hit.time > start for server in servers for hit in server.log)
    return pages / (time.monotonic() - start) / (HOSTS * HOST_RATE)


SCENARIOS = {one.__name__: one for one in (faults, twice, workers, site_add, schedule, hosts)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trains", type=Path)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"Default: all of {', '.join(SCENARIOS)}.")
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - SCENARIOS.keys():
        parser.error(f"no such scenario: {', '.join(unknown)}")
    timetable, missed = read_timetable(arguments.trains), False
    for name in arguments.scenarios or SCENARIOS:
        start = time.monotonic()
        with SampleSites(timetable).running() as sites, tempfile.TemporaryDirectory() as folder:
            is_met, said = SCENARIOS[name](sites, Path(folder))
        print(f"{name:9} {'met' if is_met else 'MISSED':6} {time.monotonic() - start:4.0f} s  {said}", flush=True)
        missed |= not is_met
    sys.exit(missed)


if __name__ == "__main__":
    main()
