"""What the parts of one run share: the store, the sites, the limits and the report."""

import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from kb_builder.expansion.report import Report
from kb_builder.sites.config import Query, Site
from kb_builder.store.base import Store
from kb_builder.wrappers.language import Wrapper

QueryName = tuple[str, str]
"""The names of a site and of one of its queries."""


@dataclass(frozen=True)
class Options:
    max_pages: int | None = None
    seconds: float | None = None
    """After this long, no further page is asked for."""
    stop: threading.Event | None = None
    progress: Callable[[Report], None] | None = None
    wait: bool = True
    """Whether to wait for hosts that another process is working on."""
    processes: int | None = None
    """Worker processes to read pages in. By default, as many as the cores and the run's size call for."""


@dataclass
class Run:
    store: Store
    sites: Mapping[str, Site]
    files: Mapping[QueryName, Wrapper]
    """The wrappers that queries name."""
    select: Callable[[str], Iterable[Mapping[str, str]]]
    """Answers a SPARQL SELECT."""
    report: Report
    options: Options = Options()
    is_shared: bool = False
    """Whether other processes work on the same run, and one of them keeps its record."""
    owner: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Of its leases."""
    given_up: set[str | QueryName] = field(default_factory=set)
    """Hosts and queries that are left for the next run."""
    first_wrappers: dict[object, Wrapper] = field(default_factory=dict)
    """Those discovered in this run, by template."""
    _spent: Counter[str] = field(default_factory=Counter)
    _started: float = field(default_factory=time.monotonic)

    @property
    def id(self) -> int:
        return self.report.run

    def queries(self) -> Iterator[tuple[Site, Query]]:
        return ((site, query) for site in self.sites.values() for query in site.queries.values())

    def open_queries(self) -> list[QueryName]:
        return [(site.name, query.name) for site, query in self.queries() if self.is_open(site, query)]

    def is_open(self, site: Site, query: Query) -> bool:
        return (site.name, query.name) not in self.given_up and self._can_spend(site) and not self.is_late

    @property
    def is_late(self) -> bool:
        return self.options.seconds is not None and time.monotonic() - self._started >= self.options.seconds

    @property
    def has_budget(self) -> bool:
        return self.options.max_pages is not None or any(site.budget for site in self.sites.values())

    def spend(self, site: Site) -> bool:
        """Count a page against the budgets, unless one of them has run out."""
        allowed = self._can_spend(site)
        self._spent[site.name] += allowed
        return allowed

    def _can_spend(self, site: Site) -> bool:
        most = self.options.max_pages
        is_left = site.budget is None or self._spent[site.name] < site.budget
        return is_left and (most is None or self._spent.total() < most)

    def give_up(self, what: str | QueryName, reason: str) -> None:
        self.given_up.add(what)
        self.report.note(f"{reason} Its other requests stay due for the next run.")

    def goes_on(self) -> bool:
        """Show the progress, and say whether nobody has asked for a stop."""
        self.report.seconds = time.monotonic() - self._started
        if self.options.progress:
            self.options.progress(self.report)
        self.report.stopped |= bool(self.options.stop and self.options.stop.is_set())
        return not self.report.stopped

    def finish(self) -> None:
        """Complete the report from the store, and record it there."""
        report, queries = self.report, [(site.name, query.name) for site, query in self.queries()]
        report.classes = {name: (n.added, n.changed, n.removed) for name, n in self.store.runs.totals(self.id).items()}
        report.added, report.changed, report.removed = map(sum, zip((0, 0, 0), *report.classes.values(), strict=True))
        report.due = sum(self.store.queue.due_hosts(self.id, queries).values())
        report.seconds = time.monotonic() - self._started
        status = "stopped" if report.stopped else "done" if report.ok else "failed"
        self.store.runs.finish(self.id, status, report.as_json())
