"""Expanding each site when its schedule says so.

A site's last tick is kept in the database and its run holds a lease there. So of any number of schedulers one runs each
tick, runs never overlap, and however many ticks were missed, one run catches up.
"""

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

from kb_builder.errors import ConfigError, KbError
from kb_builder.expansion.events import log_event, log_report
from kb_builder.expansion.holding import holding
from kb_builder.expansion.report import Report
from kb_builder.sites.config import Site
from kb_builder.sites.fetching import Fetcher
from kb_builder.sites.timing import cron_trigger, interval_of
from kb_builder.store.base import Store

LOOK_EVERY = 5.0
"""Seconds between looks at the configs and the clock, which jumps when a machine wakes."""


@dataclass(frozen=True, slots=True)
class ScheduledRun:
    site: str
    schedule: str
    at: datetime
    """In the past if the run is under way or overdue."""


def next_run(store: Store, site: Site, schedule: str) -> ScheduledRun:
    now = datetime.now(UTC)
    last = store.notes.get(_key(site))
    tick = min(datetime.fromisoformat(last["tick"]), now) if last else now
    if last and not last["finished"]:
        at = tick
    elif interval := interval_of(schedule):
        at = tick + interval if last else now
    else:
        at = cron_trigger(schedule).get_next_fire_time(None, tick + timedelta(microseconds=1))
    return ScheduledRun(site.name, schedule, at)


def _key(site: Site) -> str:
    return f"schedule:{site.name}"


@dataclass(frozen=True)
class Scheduler:
    store: Callable[[], Store]
    sites: Callable[[], Mapping[str, Site]]
    """Called again and again, so that edits apply without a restart."""
    expand: Callable[[str], Report]
    stop: Event
    every: str | None = None
    """The schedule of the sites that have none."""

    def run(self) -> None:
        """Return once `stop` is set and every run has ended. Each site has a thread, so none waits for another."""
        sites = self._scheduled()
        if not sites:
            raise ConfigError('No site config has a "schedule". Add one, such as "schedule: 6h", or give --every 6h.')
        Fetcher(site for site, _ in sites.values())  # A missing secret or browser must show now, not at the first tick.
        log_event("started", sites=",".join(sites))
        threads: dict[str, Thread] = {}
        trouble = None
        try:
            while not self.stop.is_set():
                for name in sites:
                    if name not in threads or not threads[name].is_alive():
                        threads[name] = Thread(target=self._keep, args=(name, sites))
                        threads[name].start()
                if self.stop.wait(LOOK_EVERY):
                    break
                try:
                    fresh, trouble = self._scheduled(), None
                except KbError as error:
                    if trouble != str(error):
                        log_event("error", logging.ERROR, message=error)
                    trouble = str(error)
                    continue
                sites.update(fresh)
                for name in sites.keys() - fresh.keys():
                    del sites[name]
        finally:
            self.stop.set()
            for thread in threads.values():
                thread.join()
        log_event("stopped")

    def _scheduled(self) -> dict[str, tuple[Site, str]]:
        return {name: (site, when) for name, site in self.sites().items() if (when := site.schedule or self.every)}

    def _keep(self, name: str, sites: Mapping[str, tuple[Site, str]]) -> None:
        announced = None
        while not self.stop.is_set() and (scheduled := sites.get(name)):
            pause = LOOK_EVERY
            try:
                store = self.store()
                at = next_run(store, *scheduled).at
                is_known = store.notes.get(_key(scheduled[0])) is not None
                if at.timestamp() <= time.time() or not is_known:
                    pause = 0 if self._tick(store, *scheduled) else 1
                else:
                    pause = min(at.timestamp() - time.time(), LOOK_EVERY)
                    if at != announced:
                        log_event("waiting", site=name, until=at.astimezone().isoformat(timespec="seconds"))
                    announced = at
            except (KbError, OSError) as error:
                log_event("error", logging.ERROR, site=name, message=error)
            self.stop.wait(pause)

    def _tick(self, store: Store, site: Site, schedule: str) -> bool:
        """Return False if another scheduler is at it."""
        key = _key(site)
        with holding(store, key) as is_mine:
            if not is_mine:
                return False
            last = store.notes.get(key)
            is_due = next_run(store, site, schedule).at.timestamp() <= time.time()
            tick = datetime.fromisoformat(last["tick"]) if last and not last["finished"] else datetime.now(UTC)
            # A cron line's first tick only marks the time from which missed ones count.
            if is_due or last is None:
                store.notes.put(key, {"tick": tick.isoformat(), "finished": not is_due})
            if is_due:
                is_finished = self._run(store, site, tick)
                store.notes.put(key, {"tick": tick.isoformat(), "finished": is_finished})
        return True

    def _run(self, store: Store, site: Site, tick: datetime) -> bool:
        """Return False if the scheduler's stop cut the run short, so that the next start goes on with it."""
        log_event("run_started", site=site.name)
        try:
            for query in site.queries.values():
                if query.refresh is None:
                    store.queue.refresh(site.name, query.name, older_than=tick)
            report = self.expand(site.name)
        except Exception as error:
            # One site's trouble, even a bug, must not end the schedule or repeat the tick.
            log_event("run_failed", logging.ERROR, site=site.name, message=str(error) or repr(error))
            return True
        log_report("run_finished", report, site=site.name)
        return not (report.stopped and self.stop.is_set())
