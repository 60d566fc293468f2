"""Handing a run's sites to the workers, one batch after another, until nothing is due."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from uuid import uuid4

from kb_builder.expansion.holding import holding
from kb_builder.expansion.planning import Planner
from kb_builder.expansion.report import LISTED
from kb_builder.expansion.run import Run
from kb_builder.expansion.workers.batches import DONE, SECONDS, SENT, WorkOrder, key_of, stored_batch
from kb_builder.sites.config import Site

POLL = 0.25
QUIET = 3
"""Seconds without news of a batch, after which its message or its worker may have been lost."""
PLAN_EVERY = 20
WARN_AFTER = 15
GIVE_UP_AFTER = 2 * SECONDS

_SUMMED = ("pages", "unchanged", "empty", "added", "removed", "set_aside", "unreadable", "failed")

log = logging.getLogger(__name__)


@dataclass
class _Out:
    batch: WorkOrder
    heard_at: float


class Dispatcher:
    def __init__(self, run: Run, send: Callable[[int, str, str], object]) -> None:
        self.run, self._send = run, send
        self._out: dict[str, _Out] = {}
        self._pages: Counter[str] = Counter()
        self._planned_at = self._alive_at = time.monotonic()
        self._has_warned = False

    def dispatch(self) -> None:
        run = self.run
        while run.goes_on() and self._has_workers():
            self._listen()
            # A worker plans only for its own site, so what its entities mean for the others is planned here.
            if not self._out or time.monotonic() - self._planned_at > PLAN_EVERY:
                Planner(run).plan()
                self._planned_at = time.monotonic()
            self._send_due()
            if not self._out:
                return
            time.sleep(POLL)
        run.store.runs.ask_to_stop(run.id)
        while self._out:
            self._listen(is_ending=True)
            time.sleep(POLL)

    def _has_workers(self) -> bool:
        waited = time.monotonic() - self._alive_at
        if waited > WARN_AFTER and not self._has_warned:
            log.warning('Waiting for a worker. Start one on the same database and broker, with "kb-builder worker".')
            self._has_warned = True
        if waited > GIVE_UP_AFTER:
            self.run.report.fail(f"No worker has taken a batch for {GIVE_UP_AFTER // 60} minutes.")
        return waited <= GIVE_UP_AFTER

    def _send_due(self) -> None:
        run = self.run
        due = {site.name: self._due(site) for site in run.sites.values()}
        run.report.due = sum(due.values())
        idle = [site for site in run.sites.values() if due[site.name] and site.name not in self._out]
        for place, site in enumerate(idle):
            pages = self._allowance(site, sharers=len(idle) - place)
            if pages != 0:
                batch = WorkOrder(run.id, site.name, uuid4().hex, pages, list(run.given_up))
                batch.save(run.store)
                self._send(run.id, site.name, batch.ticket)
                self._out[site.name] = _Out(batch, time.monotonic())

    def _due(self, site: Site) -> int:
        run = self.run
        queries = [(site.name, name) for name in site.queries if (site.name, name) not in run.given_up]
        return sum(n for host, n in run.store.queue.due_hosts(run.id, queries).items() if host not in run.given_up)

    def _allowance(self, site: Site, sharers: int) -> int | None:
        """Return the pages that the site's budget, and its share of the run's, leave for its next batch."""
        limits = [] if site.budget is None else [site.budget - self._pages[site.name]]
        if (most := self.run.options.max_pages) is not None:
            promised = self._pages.total() + sum(out.batch.max_pages or 0 for out in self._out.values())
            limits.append(ceil((most - promised) / sharers))
        return max(0, min(limits)) if limits else None

    def _listen(self, is_ending: bool = False) -> None:
        run, now = self.run, time.monotonic()
        for site, out in list(self._out.items()):
            batch = stored_batch(run.store, run.id, site) or out.batch
            if batch != out.batch:
                self._hear(out, batch)
            if batch.state == SENT and not is_ending:
                if now - out.heard_at > QUIET:
                    self._send(run.id, site, batch.ticket)
                    out.heard_at = now
            elif is_ending or batch.state == DONE or now - out.heard_at > QUIET:
                self._take_back(site)
        run.report.stopped |= run.store.runs.get(run.id).stop_asked and not is_ending
        run.store.runs.update(run.id, run.report.as_json())

    def _hear(self, out: _Out, batch: WorkOrder) -> None:
        report = self.run.report
        for name in _SUMMED:
            setattr(report, name, getattr(report, name) + batch.report.get(name, 0) - out.batch.report.get(name, 0))
        out.batch = batch
        out.heard_at = self._alive_at = time.monotonic()

    def _take_back(self, site: str) -> None:
        """End a batch, unless a living worker holds it."""
        run = self.run
        with holding(run.store, key_of(run.id, site)) as is_free:
            if not is_free:
                return
            out = self._out.pop(site)
            self._hear(out, batch := stored_batch(run.store, run.id, site) or out.batch)
            run.store.notes.put(key_of(run.id, site), None)
        self._pages[site] += batch.report.get("pages", 0)
        run.given_up |= batch.left
        run.report.failures = [*run.report.failures, *batch.report.get("failures", ())][:LISTED]
        for note in batch.report.get("notes", ()):
            run.report.note(note)
        if batch.error:
            run.report.fail(f"{site}: {batch.error}")
            run.given_up |= {(site, name) for name in run.sites[site].queries}
