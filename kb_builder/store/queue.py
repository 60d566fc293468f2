"""The requests that are known, and which of them are due."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from sqlalchemy import BigInteger, Connection, bindparam, func, literal, select, tuple_, update

from kb_builder.store import tables
from kb_builder.store.archive import SIGHTING, sighting_of
from kb_builder.store.chunks import chunks
from kb_builder.store.database import Database, among, insert_rows, moment
from kb_builder.store.model import Answered, Asked, Entity, Request, Sighting
from kb_builder.store.naming import as_json
from kb_builder.store.notes import ROUND, Notes, read_note

Queries = Collection[tuple[str, str]] | None

_ROUND_TURNS = 1_000_000
"""A request's turn is its depth, plus this for each round: new ones come first, then those due for longest."""

requests = tables.requests.c


class QueryCount(NamedTuple):
    site: str
    query: str
    requests: int
    due: int
    failed: int
    last_answer: datetime | None
    last_error: str | None


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, new: Iterable[Request]) -> int:
        """Return how many were not known. A known one keeps its state, and takes the new host, URL and fills."""
        with self._database.writing() as connection:
            return sum(_add(connection, chunk) for chunk in chunks(new, 5000))

    def due(self, host: str, run: int, limit: int, skip: Collection[str] = (), queries: Queries = None) -> list[Asked]:
        """A host's next requests: new before refreshed, shallow before deep, and none that this run gave up on."""
        with self._database.reading() as connection:
            found = select(tables.requests).where(requests.host == host, *_due(run, queries))
            if skip:
                found = found.where(~among(connection, requests.id, skip))
            return _asked(connection, connection.execute(found.order_by(requests.turn).limit(limit)).all())

    def due_hosts(self, run: int, queries: Queries = None) -> dict[str, int]:
        found = select(requests.host, func.count()).where(*_due(run, queries)).group_by(requests.host)
        with self._database.reading() as connection:
            return dict(connection.execute(found).all())

    def refresh(self, site: str | None = None, query: str | None = None, older_than: datetime | None = None) -> int:
        """Make answered requests due again, and return how many."""
        stale = update(tables.requests).where(requests.turn.is_(None), *_of(site, query))
        if older_than:
            stale = stale.where(func.coalesce(requests.answered, 0) <= older_than.timestamp())
        with self._database.writing() as connection:
            next_round = read_note(connection, ROUND, 0) + 1
            count = connection.execute(
                stale.values(turn=requests.depth + literal(_ROUND_TURNS * next_round, BigInteger))
            ).rowcount
            if count:
                Notes(self._database).put(ROUND, next_round)
            return count

    def requests(
        self, site: str | None = None, query: str | None = None, not_read_by: int | None = None
    ) -> Iterator[Asked]:
        """With `not_read_by`, only those that have a page which another version of the wrapper has read."""
        after, wanted, pages = "", _of(site, query), tables.pages.c
        if not_read_by is not None:
            others = select(pages.id).where(pages.request == requests.id, pages.wrapper.is_distinct_from(not_read_by))
            wanted.append(others.where(pages.current).exists())
        while True:
            found = select(tables.requests).where(requests.id > after, *wanted).order_by(requests.id)
            with self._database.reading() as connection:
                rows = connection.execute(found.limit(1000)).all()
                asked = _asked(connection, rows)
            if not rows:
                return
            after = rows[-1].id
            yield from asked

    def counts(self) -> list[QueryCount]:
        numbers = (func.count(), func.count(requests.turn), func.count(requests.error), func.max(requests.answered))
        query = (requests.site, requests.query)
        with self._database.reading() as connection:
            rows = connection.execute(
                select(*query, *numbers, func.max(requests.error)).group_by(*query).order_by(*query)
            )
            return [QueryCount._make((*row[:5], row[5] and moment(row[5]), row[6])) for row in rows]


def _of(site: str | None, query: str | None) -> list[Any]:
    return [column == name for column, name in ((requests.site, site), (requests.query, query)) if name is not None]


def _due(run: int, queries: Queries) -> list[Any]:
    conditions: list[Any] = [requests.turn.is_not(None), requests.failed_in.is_distinct_from(run)]
    return conditions if queries is None else [*conditions, tuple_(requests.site, requests.query).in_(list(queries))]


def _add(connection: Connection, offered: Sequence[Request]) -> int:
    ids = [request.id for request in offered]
    found = select(*requests["id", "host", "url", "fills"]).where(among(connection, requests.id, ids))
    known = {row[0]: tuple(row[1:]) for row in connection.execute(found).all()}
    made_from = {(subject.id, id) for id, request in zip(ids, offered, strict=True) for subject in request.subjects}
    if known:
        subjects = tables.subjects.c
        noted = select(tables.subjects).where(among(connection, subjects.entity, {entity for entity, _ in made_from}))
        made_from -= {(entity, id) for entity, id in connection.execute(noted).all()}
    new: dict[str, tuple[Any, ...]] = {}
    altered = []
    for id, request in zip(ids, offered, strict=True):
        fills = as_json(dict(request.fills))
        if id not in known and id not in new:
            where = (request.site, request.query, request.host, request.url, as_json(dict(request.form)))
            about = as_json([tuple(subject) for subject in request.subjects])
            new[id] = (id, *where, about, fills, request.depth, request.depth, "{}", None, None, None)
        elif id in known and known[id] != (request.host, request.url, fills):
            altered.append({"request": id, "host": request.host, "url": request.url, "fills": fills})
    insert_rows(connection, tables.requests, list(new.values()))
    insert_rows(connection, tables.subjects, sorted(made_from))
    if altered:
        connection.execute(update(tables.requests).where(requests.id == bindparam("request")), altered)
    return len(new)


def _asked(connection: Connection, rows: Sequence[Sequence[Any]]) -> list[Asked]:
    pages = tables.pages.c
    held: dict[str | None, list[Sighting]] = {}
    current = select(*SIGHTING).where(among(connection, pages.request, [row[0] for row in rows]), pages.current)
    for page in map(sighting_of, connection.execute(current.order_by(pages.position, pages.id)).all()):
        held.setdefault(page.request_id, []).append(page)
    asked = []
    for id, site, query, host, url, form, subjects, fills, depth, _, memo, answered, error, _ in rows:
        about = [Entity(*subject) for subject in orjson.loads(subjects)]
        request = Request(site, query, host, url, orjson.loads(form), about, orjson.loads(fills), depth)
        asked.append(Asked(request, orjson.loads(memo), held.get(id, ()), answered and moment(answered), error))
    return asked


_SETTLE = (
    update(tables.requests)
    .where(requests.id == bindparam("request"))
    .values(memo=func.coalesce(bindparam("new_memo", type_=requests.memo.type), requests.memo))
)


def settle(connection: Connection, run: int, answers: Iterable[tuple[str, Answered]]) -> None:
    done, due, reread = [], [], []
    for id, answer in answers:
        row: dict[str, Any] = {"request": id, "new_memo": None if answer.memo is None else as_json(dict(answer.memo))}
        if _only_reread(answer):
            reread.append(row)
        elif answer.done and not answer.error:
            done.append(row)
        else:
            due.append(row | {"error": answer.error, "failed_in": run if answer.error else None})
    if done:
        connection.execute(_SETTLE.values(turn=None, answered=time.time(), error=None, failed_in=None), done)
    if due:
        connection.execute(_SETTLE.values(turn=func.coalesce(requests.turn, requests.depth)), due)
    if reread:
        connection.execute(_SETTLE, reread)


def _only_reread(answer: Answered) -> bool:
    fetched = answer.unchanged or answer.covered is not None or answer.error or not answer.done
    return bool(answer.pages) and not fetched and all(page.replaces is not None for page in answer.pages)
