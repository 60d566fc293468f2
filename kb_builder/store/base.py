"""The store: one object through which a knowledge base is read and written. It may be shared between threads."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import MappingProxyType

from sqlalchemy import URL, select

from kb_builder.garbage import without_collection
from kb_builder.ontology.schema import Schema
from kb_builder.store import tables
from kb_builder.store.archive import Archive
from kb_builder.store.batch import Batch
from kb_builder.store.database import Database, among
from kb_builder.store.leases import Leases
from kb_builder.store.model import Answered, Change, Memo, Request
from kb_builder.store.notes import PRIORITIES, Notes
from kb_builder.store.queue import Queue, settle
from kb_builder.store.reshaping import derive_alike, renew_tables, reshape, with_schema
from kb_builder.store.retracting import derive_and_cascade, drop_requests, retract
from kb_builder.store.rulebook import Edition, Rulebook
from kb_builder.store.rules import Rules
from kb_builder.store.runs import DONE, Runs, Totals
from kb_builder.store.view import Position, View, position_of
from kb_builder.store.wrappers import Wrappers

Plan = Callable[[Sequence[Change]], Iterable[Request]]

_SOURCE = "store/ontology"


class Store:
    def __init__(self, url: str | URL) -> None:
        self.database = Database(url)
        self.notes = Notes(self.database)
        self.queue = Queue(self.database)
        self.leases = Leases(self.database)
        self.runs = Runs(self.database)
        self.wrappers = Wrappers(self.database)
        self.archive = Archive(self.database)
        self.rulebook = Rulebook(self.notes)

    def close(self) -> None:
        self.database.close()

    @property
    def edition(self) -> Edition:
        with self.database.reading() as connection:
            return self.rulebook.read(connection)

    @property
    def rules(self) -> Rules:
        return self.edition.rules

    def position(self) -> Position:
        with self.database.reading() as connection:
            return position_of(connection)

    @contextmanager
    def snapshot(self) -> Iterator[View]:
        with self.database.reading() as connection:
            yield View(connection, self.rulebook)

    @contextmanager
    def batch(self, run: int) -> Iterator[Batch]:
        with self.database.writing() as connection, without_collection():
            batch = Batch(connection, self.rulebook.read(connection), run)
            yield batch
            if batch.rules is not batch.edition.rules:
                self.rulebook.write(batch.rules)
            batch.close()

    @contextmanager
    def step(self, kind: str, summary: str) -> Iterator[Batch]:
        """A run of one transaction, which leaves no trace if it fails."""
        with self.database.writing(), self.batch(self.runs.start(kind)) as batch:
            yield batch
            self.runs.finish(batch.run, DONE, {"summary": summary})

    def write(
        self,
        run: int,
        answers: Sequence[Answered],
        plan: Plan | None = None,
        notes: Mapping[str, Memo] = MappingProxyType({}),
    ) -> list[Change]:
        """Store answers, the entities that follow, and the requests that `plan` makes of those, all or nothing."""
        with self.batch(run) as batch:
            answered = _still_wanted(batch, answers)
            added = iter(batch.add_pages((answer.request, page) for _, answer in answered for page in answer.pages))
            complete: dict[str, tuple[Collection[int], Answered]] = {}
            for id, answer in answered:
                present = [*answer.unchanged, *(next(added) for _ in answer.pages)]
                if answer.gone or answer.covered is not None:
                    complete[id] = (present, answer)
            batch.see_again([page for _, answer in answered for page in answer.unchanged])
            changes = derive_and_cascade(batch) if retract(batch, complete) else batch.derive()
            settle(batch.connection, run, answered)
            for name, memo in notes.items():
                self.notes.put(name, memo)
            if plan:
                self.queue.add(plan(changes))
            return changes

    def drop_requests(self, run: int, request_ids: Collection[str]) -> list[Change]:
        """Forget requests, and retract what they found."""
        with self.batch(run) as batch:
            drop_requests(batch, request_ids)
            return derive_and_cascade(batch)

    def set_priorities(self, priorities: Mapping[str, int]) -> None:
        """Where sites disagree, the higher priority wins. A site that is not named has 0."""
        ranked = {site: priority for site, priority in priorities.items() if priority}
        if ranked != self.notes.get(PRIORITIES, {}):
            with self.step("priorities", "site priorities changed") as batch:
                self.notes.put(PRIORITIES, ranked)
                entities = tables.entities.c
                batch.doubtful.update(
                    batch.connection.scalars(select(entities.id).where(entities.disputed.is_not(None)))
                )
                batch.derive()

    @property
    def schema_source(self) -> str | None:
        """What `apply_schema` was last told that its schema came from."""
        source: str | None = self.notes.get(_SOURCE)
        return source

    def apply_schema(self, schema: Schema, source: str = "") -> int | None:
        """Make this the base's ontology. Return the run that derived the base again, if that was needed."""
        with self.database.writing():
            old = self.rules
            new = with_schema(old, schema)
            self.notes.put(_SOURCE, source)
            if old.version and derive_alike(old, new):
                self.rulebook.write(new)
                return None
            with self.step("ontology", "ontology changed" if old.version else "ontology loaded") as batch:
                renew_tables(batch, reshape(batch, new), self.notes)
                return batch.run

    def note_rename(self, old: str, new: str) -> None:
        """Say that a class or property of the next ontology is this one's under a new name."""
        with self.database.writing():
            self.rulebook.write(replace(self.rules, renames=(*self.rules.renames, (old, new))))

    def preview(self, schema: Schema, renames: Sequence[tuple[str, str]] = ()) -> dict[str, Totals]:
        """What applying an ontology would do to each class. Nothing is stored."""
        with self.database.writing() as connection, without_collection():
            edition = self.edition
            new = with_schema(replace(edition.rules, renames=(*edition.rules.renames, *renames)), schema)
            if derive_alike(edition.rules, new):
                return {}
            with connection.begin_nested() as trial:
                run = self.runs.start("preview")
                reshape(Batch(connection, edition, run), new)
                totals = self.runs.totals(run)
                trial.rollback()
            return totals


def _still_wanted(batch: Batch, answers: Sequence[Answered]) -> list[tuple[str, Answered]]:
    """A request may have gone with its entity while it was being fetched."""
    named = [(answer.request.id, answer) for answer in answers]
    ids = tables.requests.c.id
    known = set(batch.connection.scalars(select(ids).where(among(batch.connection, ids, [id for id, _ in named]))))
    return [(id, answer) for id, answer in named if id in known]
