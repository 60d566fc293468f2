"""Stored pages, and what could not be read from them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import orjson
import zstandard
from sqlalchemy import bindparam, func, select

from kb_builder.errors import StoreError
from kb_builder.model import Page, Record
from kb_builder.store import tables
from kb_builder.store.database import Database, delete_among, moment
from kb_builder.store.model import Sighting
from kb_builder.store.observing import load_record

_SAMPLES = 5

pages, problems = tables.pages.c, tables.problems.c
SIGHTING = tables.pages.c[
    "id", "request", "site", "query", "url", "position", "digest", "wrapper", "first_seen", "last_seen", "memo"
]
_SIGHTING = select(*SIGHTING).where(pages.id == bindparam("id"))
_PAGE = select(pages.url, tables.bodies.c.zstd, pages.charset, pages.first_seen).where(
    pages.id == bindparam("id"), tables.bodies.c.page == pages.id
)


def sighting_of(row: Sequence[Any]) -> Sighting:
    id, request, site, query, url, position, digest, wrapper, first, last, memo = row
    return Sighting(
        id, request, site, query, url, position, digest, wrapper, moment(first), moment(last), orjson.loads(memo)
    )


class UnknownTitle(NamedTuple):
    text: str
    class_name: str
    sites: Sequence[str]
    pages: int
    samples: Sequence[str]
    page_ids: Sequence[int]


class SetAside(NamedTuple):
    """A record that gave no facts or, if a property is named, a value that gave none."""

    page: int
    url: str | None
    position: int
    class_name: str
    property: str | None
    reason: str
    record: Record


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, page_id: int) -> Page:
        url, body, charset, at = self._one(_PAGE, page_id)
        return Page(url, zstandard.decompress(body), charset, moment(at))

    def sighting(self, page_id: int) -> Sighting:
        return sighting_of(self._one(_SIGHTING, page_id))

    def _one(self, found: Any, page_id: int) -> Sequence[Any]:
        with self._database.reading() as connection:
            row = connection.execute(found, {"id": page_id}).first() if 0 < page_id < 2**63 else None
        if row is None:
            raise StoreError(f"The archive has no page {page_id}.")
        return row

    def fetched(self, site: str | None, search: str, offset: int, limit: int) -> tuple[int, list[Sighting]]:
        """How many current web pages match, and some of them, newest first."""
        matching = [pages.current, pages.request.is_not(None), pages.url.icontains(search, autoescape=True)]
        matching += [pages.site == site] if site else []
        some = select(*SIGHTING).where(*matching).order_by(pages.id.desc()).offset(offset).limit(limit)
        with self._database.reading() as connection:
            total = connection.scalar(select(func.count()).where(*matching)) or 0
            return total, [sighting_of(row) for row in connection.execute(some)]

    def unknown_titles(self) -> list[UnknownTitle]:
        """The titles on current pages that no property took, commonest first."""
        found = select(pages.id, pages.site, pages.titles).where(pages.current, pages.titles.is_not(None))
        met: dict[tuple[str, str], tuple[set[str], dict[str, None], list[int]]] = {}
        with self._database.reading() as connection:
            for id, site, titles in connection.execute(found.order_by(pages.id)):
                for text, class_name, shown in orjson.loads(titles):
                    sites, samples, ids = met.setdefault((text, class_name), (set(), {}, []))
                    sites.add(site)
                    ids += [] if ids[-1:] == [id] else [id]
                    if len(samples) < _SAMPLES:
                        samples.update(dict.fromkeys(shown))
        unknown = [
            UnknownTitle(*title, sorted(sites), len(ids), list(samples)[:_SAMPLES], ids)
            for title, (sites, samples, ids) in met.items()
        ]
        return sorted(unknown, key=lambda title: (-title.pages, title.text))

    def problems(self, run: int, offset: int = 0, limit: int | None = None) -> list[SetAside]:
        told = problems["position", "class_name", "property", "reason", "raw"]
        found = select(problems.page, pages.url, *told).outerjoin(tables.pages, pages.id == problems.page)
        found = found.where(problems.run == run).order_by(problems.page, problems.position, problems.property)
        with self._database.reading() as connection:
            rows = connection.execute(found.offset(offset).limit(limit))
            return [SetAside._make((*row[:-1], load_record(row[-1]))) for row in rows]

    def count_problems(self, run: int) -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.count()).where(problems.run == run)) or 0

    def prune(self, before: datetime) -> int:
        """Delete the pages, last seen before that time, that a later answer replaced and no fact rests on."""
        seen = tables.observations.c
        unused = ~pages.current & ~select(seen.page).where(seen.page == pages.id).exists()
        # The newest row stays, so that its id is never given to another page.
        newest = select(func.max(pages.id)).scalar_subquery()
        with self._database.writing() as connection:
            old = select(pages.id).where(unused, pages.last_seen < before.timestamp(), pages.id < newest)
            ids = connection.scalars(old).all()
            delete_among(connection, tables.bodies.c.page, ids)
            delete_among(connection, pages.id, ids)
        self._database.compact()
        return len(ids)
