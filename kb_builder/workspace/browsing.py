"""Looking at the base: its size, its runs, its entities and where their values came from."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from kb_builder.curation.naming import class_called, find_entity, property_called, typed_filter
from kb_builder.errors import KbError
from kb_builder.model import Page
from kb_builder.store.archive import SetAside
from kb_builder.store.browsing import Browser, Filter, Incoming, Listing, Row, rows_of
from kb_builder.store.edits import Edit, list_edits
from kb_builder.store.explaining import Difference, Why, differences, explain
from kb_builder.store.model import Sighting
from kb_builder.store.queue import QueryCount
from kb_builder.store.runs import Run, Totals
from kb_builder.workspace.folder import Folder


class RunSummary(NamedTuple):
    run: Run
    totals: Mapping[str, Totals]
    set_aside: int


class Growth(NamedTuple):
    run: int
    at: datetime
    entities: int
    """How many the base held after that run."""


class EntityPage(NamedTuple):
    entity: Row
    why: Sequence[Why]
    incoming: Sequence[Incoming]
    edits: Sequence[Edit]
    """The standing corrections and merges that concern it."""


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
        self.store.runs.get(run)
        with self.store.snapshot() as view:
            if class_name and class_name not in self.store.runs.totals(run):
                class_name = class_called(view.schema, class_name).name
            yield from differences(view, run, class_name, offset, limit)

    def set_aside(self, run: int, offset: int = 0, limit: int | None = None) -> list[SetAside]:
        """The records and values that a run could not take, each with the reason."""
        return self.store.archive.problems(self.store.runs.get(run).id, offset, limit)

    def browse(
        self,
        class_name: str,
        search: str = "",
        filters: Sequence[Filter] = (),
        sort: str | None = None,
        descending: bool = False,
        offset: int = 0,
        limit: int = 50,
    ) -> Listing:
        """Some entities of a class. Each word of `search` must stand in a text value or in a linked entity's key."""
        with self.store.snapshot() as view:
            of = class_called(view.schema, class_name)
            typed = [typed_filter(view, of, Filter(*wanted)) for wanted in filters]
            order = property_called(of, sort).name if sort else None
            return Browser(view).listing(of, search.replace("\0", ""), typed, order, descending, max(offset, 0), limit)

    def find(self, class_name: str, key: str) -> Row:
        """An entity by its id or by its key's text. Commas go between the parts of a key."""
        with self.store.snapshot() as view:
            return rows_of(view, [find_entity(view, class_name, key)])[0]

    def entity(self, id: str, links: int = 20) -> EntityPage:
        """All that is known of an entity, with up to `links` of each kind that point to it."""
        with self.store.snapshot() as view:
            resolve = view.edition.rules.resolve
            entity = view.get([resolve(id)]).get(resolve(id)) if id.isalnum() else None
            if entity is None:
                raise KbError(f"There is no entity {id}.")
            edits = [e for e in list_edits(view.connection) if not e.undone_at and resolve(e.entity) == entity.id]
            return EntityPage(
                rows_of(view, [entity])[0], explain(view, entity), Browser(view).incoming(entity, links), edits
            )

    def why(self, class_name: str, key: str, property: str | None = None) -> list[Why]:
        """For each value of an entity: the pages that gave it, their raw text and dates, and what disagreed."""
        with self.store.snapshot() as view:
            entity = find_entity(view, class_name, key)
            name = property and property_called(view.schema.classes[entity.class_name], property).name
            return [why for why in explain(view, entity) if name in (None, why.property)]

    def archived_pages(
        self, site: str | None = None, search: str = "", offset: int = 0, limit: int = 50
    ) -> tuple[int, list[Sighting]]:
        """How many current pages have `search` in their URL, and some of them, newest first."""
        return self.store.archive.fetched(site, search, offset, limit)

    def archived_page(self, id: int) -> tuple[Sighting, Page]:
        return self.store.archive.sighting(id), self.store.archive.page(id)
