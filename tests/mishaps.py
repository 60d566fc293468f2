"""What can befall a crawl of the sample train site. Each returns the facts that it leaves wrong."""

import resource
import subprocess
import sys
import time
from dataclasses import replace
from random import Random

from tests.operations import Command, seeded, wrong_facts
from tests.sample_facts import reachable


def requests_in(timetable):
    found = reachable(timetable)
    return len(found.trains) + len(found.trains_at)


def killed(sites, folder, times=20):
    """SIGKILL at random moments: some time after the site has seen a random number of requests."""
    random, stretch = Random(0), requests_in(sites.timetable) // times
    with seeded(sites, folder) as workspace:
        for _ in range(times):
            enough = len(sites.log) + random.randint(1, stretch)
            with Command(folder, "expand") as expand:
                while len(sites.log) < enough and expand.poll() is None:
                    time.sleep(0.002)
                time.sleep(random.uniform(0, 0.05))
                assert expand.poll() is None, f"the run ended before it could be killed: {expand.said}"
        assert workspace.expand().ok
        return wrong_facts(workspace, sites)


def disk_full(sites, folder):
    """A limit on the size of files refuses writes as a full disk does, and needs no privileges."""
    with seeded(sites, folder):
        pass
    limit = max(path.stat().st_size for path in (folder / "data").glob("kb.*")) + 3000 * requests_in(sites.timetable)
    full = subprocess.run(
        [sys.executable, "-B", "-m", "kb_builder", "-C", folder, "expand"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert full.returncode == 1 and "disk is full" in full.stderr and "Traceback" not in full.stderr, full.stderr
    with seeded(sites, folder) as workspace:
        assert workspace.expand().ok
        return wrong_facts(workspace, sites)


def redesigned_halfway(sites, folder):
    halfway = len(sites.log) + requests_in(sites.timetable) // 2
    sites.on_request = lambda _: setattr(sites, "redesigned", len(sites.log) > halfway)
    with seeded(sites, folder) as workspace:
        assert (report := workspace.expand()).ok, report
        assert sites.redesigned
        return wrong_facts(workspace, sites)


# The rest befall a base that has been grown.


def under_maintenance(sites, workspace):
    sites.maintenance = True
    report = workspace.expand(refresh=True)
    assert not report.ok and not report.classes, report
    wrong = wrong_facts(workspace, sites)
    sites.maintenance = False
    assert workspace.expand().ok
    return wrong | wrong_facts(workspace, sites)


def redesigned(sites, workspace):
    sites.redesigned = True
    report = workspace.expand(refresh=True)
    assert report.ok and not report.classes and not report.unchanged, report
    return wrong_facts(workspace, sites)


def rows_shift(sites, workspace):
    sites.shifting = True
    for _ in range(2):
        report = workspace.expand(refresh=True)
        assert report.ok and not report.classes, report
    sites.shifting = False
    report = workspace.expand(refresh=True)
    assert report.ok and report.unchanged < report.pages, report
    return wrong_facts(workspace, sites)


def train_withdrawn(sites, workspace):
    whole = reachable(sites.timetable)
    train = next(train for train in whole.trains if all(len(whole.trains_at[stop.station]) > 2 for stop in train.stops))
    sites.timetable = replace(whole, trains=tuple(other for other in whole.trains if other is not train))
    assert workspace.expand(refresh=True).ok
    report = workspace.expand(refresh=True)
    assert report.ok and report.classes == {"Stop": (0, 0, len(train.stops)), "Train": (0, 0, 1)}, report
    assert [(change.kind, change.label) for change in workspace.changes(report.run, "Train")] == [
        ("removed", train.number)
    ]
    return wrong_facts(workspace, sites)


def time_changed(sites, workspace):
    train, *others = reachable(sites.timetable).trains
    later = replace(train, stops=(replace(train.stops[0], departure="03:33"), *train.stops[1:]))
    sites.timetable = replace(sites.timetable, trains=(later, *others))
    report = workspace.expand(refresh=True)
    assert report.ok and report.classes == {"Stop": (0, 1, 0), "Train": (0, 1, 0)}, report
    return wrong_facts(workspace, sites)


WHILE_GROWING = (killed, disk_full, redesigned_halfway)
ONCE_GROWN = (under_maintenance, rows_shift, train_withdrawn, time_changed, redesigned)
