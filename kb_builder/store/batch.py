"""One transaction's changes to pages and observations, and the derivation that follows from them."""

import secrets
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from kb_builder.store import tables
from kb_builder.store.chunks import chunks
from kb_builder.store.database import among, delete_among, insert_rows, last_id, moment
from kb_builder.store.deriving import Deriver
from kb_builder.store.model import Change, Observation, PreparedPage, Request
from kb_builder.store.naming import as_json
from kb_builder.store.notes import PRIORITIES, ROUND, read_note
from kb_builder.store.observing import observe_again
from kb_builder.store.rulebook import Edition
from kb_builder.store.typed import TypedTables

KEPT_LOG_ROWS = 5000
_CHUNK = 20_000

Observed = tuple[int, str, Sequence[Observation]]
"""A page's id, site and observations."""

pages, seen = tables.pages.c, tables.observations.c


class Batch:
    """Observations are written at once; entities follow at `derive`, and the change log at `close`."""

    def __init__(self, connection: Connection, edition: Edition, run: int) -> None:
        self.connection, self.edition, self.run = connection, edition, run
        self.rules = edition.rules
        self.round: int = read_note(connection, ROUND, 0)
        self.afresh = False
        self.doubtful: set[str] = set()
        self._fresh: list[tuple[str, Sequence[Observation]]] = []
        self._lost: list[tuple[str, Observation]] = []
        self._delta: dict[str, set[Any]] = {"changed": set(), "lost": set(), "read": set(), "pages": set()}

    def add_pages(self, prepared_pages: Iterable[tuple[Request, PreparedPage]]) -> list[int]:
        """Store new pages, or new records for the pages that they replace. Return the pages' ids."""
        number = last_id(self.connection, tables.pages)
        ids, new, bodies, problems, observed = [], [], [], [], []
        replaced: dict[int, PreparedPage] = {}
        for request, prepared in prepared_pages:
            if prepared.rules != self.rules.version:
                rows = observe_again(self.rules, prepared.observations, prepared.setting, prepared.fetched_at)
                prepared = prepared._replace(observations=rows)
            if prepared.replaces is None:
                id = number = number + 1
                new.append(self._page_row(id, request, prepared))
                bodies.append((id, prepared.body))
            else:
                replaced[id := prepared.replaces] = prepared
            ids.append(id)
            observed.append((id, request.site, prepared.observations))
            for position, *what, reason in prepared.problems:  # PostgreSQL holds no NUL.
                problems.append(
                    (self.run, id, position, *what, reason.replace("\0", ""), prepared.observations[position].raw)
                )
        settled = self._replace(replaced)
        insert_rows(self.connection, tables.pages, new)
        insert_rows(self.connection, tables.bodies, bodies)
        insert_rows(self.connection, tables.problems, problems)
        self.observe([page for page in observed if page[0] not in settled])
        return ids

    def _page_row(self, id: int, request: Request, prepared: PreparedPage) -> tuple[Any, ...]:
        at = prepared.fetched_at.timestamp()
        # What is not fetched has no crawl to share a round with: each seed, import or edit is newer than the last.
        request_id, round = (request.id, self.round) if request.host else (None, id)
        source = (request_id, request.site, request.query, prepared.url, prepared.position)
        read = (prepared.digest, prepared.charset, prepared.wrapper, at, at, round, True)
        return (id, *source, *read, prepared.setting, prepared.titles, as_json(prepared.memo))

    def _replace(self, prepared_pages: Mapping[int, PreparedPage]) -> set[int]:
        """Return the pages to leave unobserved: those that say the same again, and those retired in the meantime."""
        if not prepared_pages:
            return set()
        current = self.page_ids(among(self.connection, pages.id, prepared_pages), pages.current)
        differing = [
            (id, site, rows)
            for id, site, rows in self.stored(current)
            if set(rows) != set(prepared_pages[id].observations)
        ]
        self.unobserve(differing)
        rows = [
            {"page": id, "wrapper": prepared.wrapper, "titles": prepared.titles, "setting": prepared.setting}
            | ({"memo": as_json(prepared.memo)} if prepared.memo else {})
            for id, prepared in prepared_pages.items()
        ]
        for with_memo in (False, True):
            if alike := [row for row in rows if ("memo" in row) == with_memo]:
                self.connection.execute(update(tables.pages).where(pages.id == bindparam("page")), alike)
        return prepared_pages.keys() - {id for id, _, _ in differing}

    def page_ids(self, *conditions: Any) -> list[int]:
        return list(self.connection.scalars(select(pages.id).where(*conditions).order_by(pages.id)))

    def stored(self, page_ids: Collection[int]) -> list[Observed]:
        if not page_ids:
            return []
        sites = self.connection.execute(select(pages.id, pages.site).where(among(self.connection, pages.id, page_ids)))
        found: dict[int, tuple[int, str, list[Observation]]] = {id: (id, site, []) for id, site in sites}
        rows = self.connection.execute(select(tables.observations).where(among(self.connection, seen.page, page_ids)))
        for id, of_page in groupby(rows.all(), itemgetter(0)):
            found[id][2].extend(Observation.many(row[1:] for row in of_page))
        return list(found.values())

    def observe(self, observed: Sequence[Observed]) -> None:
        ordered = [(id, *row) for id, _, rows in observed for row in sorted(rows)]
        insert_rows(self.connection, tables.observations, ordered)
        for id, site, rows in observed:
            self._fresh.append((site, rows))
            self._delta["read"].add(id)

    def unobserve(self, observed: Sequence[Observed]) -> None:
        delete_among(self.connection, seen.page, [id for id, _, _ in observed])
        for id, site, rows in observed:
            self._lost += [(site, row) for row in rows if row.entity]
            self._delta["pages"].add(id)
            if id in self._delta["read"]:  # Written earlier in this batch: what it gained is no longer true.
                self.doubtful.update(row.entity for row in rows if row.entity)

    def swap(self, old: Sequence[Observed], new: Sequence[Observed]) -> None:
        """Exchange the observations that differ, holding only their entities' ids: the whole archive may pass here."""
        was, now = ({(id, *row) for id, _, rows in observed for row in rows} for observed in (old, new))
        if gone := [{"id": row[0], "at": row[1]} for row in was - now]:
            row_is = (seen.page == bindparam("id"), seen.position == bindparam("at"))
            self.connection.execute(delete(tables.observations).where(*row_is), gone)
        insert_rows(self.connection, tables.observations, sorted(now - was))
        touched = {str(entity) for _, _, _, entity, *_ in was ^ now if entity}
        self.doubtful |= touched
        self._delta["lost"] |= touched

    def retire(self, page_ids: Collection[int]) -> None:
        """These pages are history: they stay in the archive until it is pruned."""
        if page_ids:
            self.connection.execute(
                update(tables.pages).where(among(self.connection, pages.id, page_ids)), {"current": False}
            )

    def withdraw(self, page_ids: Collection[int]) -> None:
        self.unobserve(self.stored(page_ids))
        self.retire(page_ids)

    def read_again(self, observed: Sequence[Observed]) -> list[Observed]:
        ids = [id for id, _, _ in observed]
        found = select(pages.id, pages.setting, pages.first_seen).where(among(self.connection, pages.id, ids))
        settings = {id: (setting, moment(at)) for id, setting, at in self.connection.execute(found)}
        return [(id, site, observe_again(self.rules, rows, *settings[id])) for id, site, rows in observed]

    def see_again(self, page_ids: Collection[int]) -> None:
        if not page_ids:
            return
        chosen = among(self.connection, pages.id, page_ids)
        self.connection.execute(update(tables.pages).where(chosen), {"last_seen": time.time(), "round": self.round})
        self._delta["pages"].update(page_ids)
        entities = tables.entities.c
        if self.connection.scalar(select(entities.id).where(entities.disputed.is_not(None)).limit(1)):
            disputed = select(entities.disputed).where(entities.id == seen.entity).scalar_subquery().is_not(None)
            found = select(seen.entity).where(among(self.connection, seen.page, page_ids), seen.position >= 0, disputed)
            self.doubtful.update(self.connection.scalars(found))

    def derive(self) -> list[Change]:
        changes = [change for some in self.deriving(self.edition.typed) for change in some]
        self._delta["changed"].update(entity.id for change in changes for entity in change if entity)
        return changes

    def deriving(self, typed: TypedTables | None) -> Iterator[list[Change]]:
        """Derive a part of the entities at a time."""
        gained: dict[str, list[Observation]] = {}
        for _, rows in self._fresh:
            for row in rows:
                if row.entity:
                    gained.setdefault(row.entity, []).append(row)
        if self._lost:
            # A page that says again what its predecessor said leaves the entity as it was.
            repeated = {_claim(site, row) for site, rows in self._fresh for row in rows}
            self.doubtful.update(row.entity or "" for site, row in self._lost if _claim(site, row) not in repeated)
            self._delta["lost"].update(row.entity for _, row in self._lost)
        deriver = Deriver(self.connection, self.rules, read_note(self.connection, PRIORITIES, {}), self.run)
        for ids in chunks(sorted({*gained, *self.doubtful}), _CHUNK):
            yield deriver.derive({id: gained[id] for id in ids if id in gained}, self.doubtful.intersection(ids), typed)
        self._fresh, self._lost, self.doubtful = [], [], set()

    def close(self) -> None:
        """Log what changed or, if `afresh`, that followers of the log must start again."""
        afresh = self.afresh
        if afresh or any(self._delta.values()):
            number = last_id(self.connection, tables.log) + 1
            delta = as_json({name: [] if afresh else list(ids) for name, ids in self._delta.items()})
            self.connection.execute(
                delete(tables.log).where(tables.log.c.id < number - (0 if afresh else KEPT_LOG_ROWS))
            )
            self.connection.execute(insert(tables.log), {"id": number, "nonce": secrets.token_hex(8), "delta": delta})


def _claim(site: str, row: Observation) -> tuple[Any, ...]:
    return site, row.class_name, row.entity, row.alias, row.rank, row.facts
