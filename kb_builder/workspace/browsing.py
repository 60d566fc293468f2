"""Looking at the base: its size, its runs, its entities and where their values came from."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from kb_builder.model import Page
from kb_builder.workspace.folder import Folder

if TYPE_CHECKING:
    from kb_builder.curation.looking import EntityPage
    from kb_builder.store.archive import SetAside
    from kb_builder.store.browsing import Listing, Row
    from kb_builder.store.explaining import Difference, Why
    from kb_builder.store.model import Sighting
    from kb_builder.store.queue import QueryCount
    from kb_builder.store.runs import RecordedRun, Totals


class RunSummary(NamedTuple):
    run: RecordedRun
    totals: Mapping[str, Totals]
    set_aside: int


class Growth(NamedTuple):
    run: int
    at: datetime
    entities: int
    """How many the base held after that run."""


class Browsing(Folder):
    def counts(self) -> dict[str, int]:
        """The number of entities in each class, subclasses included."""
        with self.store.snapshot() as view:
            return view.counts()

    def site_health(self) -> list[QueryCount]:
        """For each query of each site: its requests, how many are due or failing, and an error."""
        return self.store.queue.counts()

    def runs(self, offset: int = 0, limit: int = 20) -> list[RunSummary]:
        """Newest first."""
        store = self.store
        runs = store.runs.recent(limit, offset)
        totals = store.runs.totals_of([run.id for run in runs])
        return [RunSummary(run, totals[run.id], store.archive.count_problems(run.id)) for run in runs]

    def run(self, id: int) -> RunSummary:
        store = self.store
        return RunSummary(store.runs.get(id), store.runs.totals(id), store.archive.count_problems(id))

    def stop_run(self, id: int) -> None:
        """Ask a run to end cleanly, whichever process it is in."""
        self.store.runs.ask_to_stop(self.store.runs.get(id).id)

    def growth(self, limit: int = 200) -> list[Growth]:
        """The size of the base after each of the latest runs, oldest first."""
        store = self.store
        runs = store.runs.recent(limit)
        totals = store.runs.totals_of([run.id for run in runs])
        with store.snapshot() as view:
            size = view.size()
        points = []
        for run in runs:
            points.append(Growth(run.id, run.finished_at or run.started_at, size))
            size -= sum(total.added - total.removed for total in totals[run.id].values())
        return points[::-1]

    def changes(
        self, run: int, class_name: str | None = None, offset: int = 0, limit: int | None = None
    ) -> Iterator[Difference]:
        """The entities that a run added, changed or removed, with their values before and after."""
        from kb_builder.curation import looking

        return looking.changes(self.store, run, class_name, offset, limit)

    def set_aside(self, run: int, offset: int = 0, limit: int | None = None) -> list[SetAside]:
        """The records and values that a run could not take, each with the reason."""
        return self.store.archive.problems(self.store.runs.get(run).id, offset, limit)

    def browse(
        self,
        class_name: str,
        search: str = "",
        filters: Sequence[tuple[str, str, str]] = (),
        sort: str | None = None,
        descending: bool = False,
        offset: int = 0,
        limit: int = 50,
    ) -> Listing:
        """Some entities of a class. Each word of `search` must stand in a text value or in a linked entity's key.

        A filter is a property, one of = != < <= > >= contains present absent, and a value as a person would type it.
        """
        from kb_builder.curation import looking

        return looking.browse(self.store, class_name, search, filters, sort, descending, offset, limit)

    def find(self, class_name: str, key: str) -> Row:
        """An entity by its id or by its key's text. Commas go between the parts of a key."""
        from kb_builder.curation import looking

        return looking.find(self.store, class_name, key)

    def labels(self, ids: Collection[str]) -> dict[str, str]:
        """The text of each entity's key. An id that names none is left out."""
        with self.store.snapshot() as view:
            return view.labels(ids)

    def entity(self, id: str, links: int = 20) -> EntityPage:
        """All that is known of an entity, with up to `links` of each kind that point to it."""
        from kb_builder.curation import looking

        return looking.entity_page(self.store, id, links)

    def why(self, class_name: str, key: str, property: str | None = None) -> list[Why]:
        """For each value of an entity: the pages that gave it, their raw text and dates, and what disagreed."""
        from kb_builder.curation import looking

        return looking.why(self.store, class_name, key, property)

    def archived_pages(
        self, site: str | None = None, search: str = "", offset: int = 0, limit: int = 50
    ) -> tuple[int, list[Sighting]]:
        """How many current pages have `search` in their URL, and some of them, newest first."""
        return self.store.archive.fetched(site, search, offset, limit)

    def archived_page(self, id: int) -> tuple[Sighting, Page]:
        return self.store.archive.sighting(id), self.store.archive.page(id)
