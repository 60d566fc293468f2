"""Ways to crawl the sample train site, each of which must end with the same base. Tests run them small."""

import re
import subprocess
import sys
import time
from bisect import bisect_left
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from kb_builder.workspace import Workspace
from tests.sample_facts import expected_facts, reachable, stored_facts
from tests.sample_sites import write_workspace
from tests.servers import free_port, running_redis, wait_until

PATIENCE = 900


class Command(subprocess.Popen):
    """The real command, in the background. It is killed when its block is left."""

    def __init__(self, folder, *args, db=None):
        self.log = folder / f"{args[0]}-{time.monotonic_ns()}.log"
        with self.log.open("wb") as log:
            place = ["-C", folder, *(["--db", db] if db else [])]
            super().__init__([sys.executable, "-m", "kb_builder", *place, *args], stdout=log, stderr=log)

    @property
    def said(self):
        return self.log.read_text("utf-8")

    def events(self, name):
        return re.findall(rf"^time=\S+ level=\w+ event={name}\b.*", self.said, re.M)

    def succeeds(self):
        assert self.wait(PATIENCE) == 0, self.said
        assert "Traceback" not in self.said, self.said

    def __exit__(self, *details):
        self.kill()
        super().__exit__(*details)


@contextmanager
def seeded(sites, folder, db=None, **settings):
    sites.write_workspace(folder, **settings)
    with Workspace(folder, db) as workspace:
        workspace.seed("Station", name="北京")
        yield workspace


def wrong_facts(workspace, sites):
    """Return the facts that are missing, and those that should not be there."""
    return stored_facts(workspace) ^ expected_facts(reachable(sites.timetable))


def busiest_second(sites):
    times = sorted(hit.time for hit in sites.log)
    return max(bisect_left(times, start + 1) - place for place, start in enumerate(times))


def with_faults(sites, folder, share=0.05, **settings):
    sites.fault_rate = share
    with seeded(sites, folder, timeout="1s", **settings) as workspace:
        # A request fails five times running once in three million, and then waits for the next run.
        if not workspace.expand().ok:
            assert workspace.expand().failures == []
        return wrong_facts(workspace, sites)


def twice_at_once(sites, folder, **settings):
    with seeded(sites, folder, **settings) as workspace:
        with Command(folder, "expand") as one, Command(folder, "expand") as other:
            one.succeeds()
            other.succeeds()
        return wrong_facts(workspace, sites)


def on_troubled_workers(sites, folder, db, pages_between, **settings):
    """Three workers. The one at work is killed while Redis is down, so that the next batch must outlast both."""
    port = free_port()
    with seeded(sites, folder, db, **settings) as workspace, ExitStack() as stack:
        with running_redis(port) as broker:
            workers = [stack.enter_context(Command(folder, "worker", "--broker", broker, db=db)) for _ in range(3)]
            wait_until(lambda: all(worker.events("started") for worker in workers))
            expand = stack.enter_context(Command(folder, "expand", "--broker", broker, db=db))
            wait_until(lambda: len(sites.log) >= pages_between, PATIENCE)
        [busy] = [worker for worker in workers if worker.events("batch_started")]
        busy.kill()
        busy.wait()
        assert wrong_facts(workspace, sites), "the worker was killed too late to show anything"
        with running_redis(port):
            expand.succeeds()
            workers.remove(busy)
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.succeeds()
        assert any(worker.events("batch_finished") for worker in workers)
        return wrong_facts(workspace, sites)


def from_site_add(sites, folder):
    sites.post_form = True
    write_workspace(folder, {})
    with Workspace(folder) as workspace:
        workspace.seed("Station", name="北京")
        workspace.add_site(sites.urls["rail"], rate=100_000)
        assert workspace.expand().ok
        return wrong_facts(workspace, sites)


def train_added_under_schedule(sites, folder, **settings):
    """Return the seconds until SPARQL knows of it."""
    train = replace(sites.timetable.trains_at["北京"][0], number="Z9999")
    question = 'ASK { ?stop :train/:number "Z9999" }'
    with seeded(sites, folder, schedule="1s", **settings) as workspace, Command(folder, "schedule") as scheduler:
        wait_until(lambda: scheduler.events("run_finished"), PATIENCE)
        assert not workspace.sparql(question).boolean
        sites.timetable = replace(sites.timetable, trains=(*sites.timetable.trains, train))
        added = time.monotonic()
        wait_until(lambda: workspace.sparql(question).boolean, PATIENCE)
        seconds = time.monotonic() - added
        scheduler.terminate()
        scheduler.succeeds()
        assert " status=ok " in scheduler.events("run_finished")[0]
        assert scheduler.events("stopped")
    return seconds
