"""Every wrapper that a query has had."""

import time
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import insert, select, update

from kb_builder.errors import StoreError
from kb_builder.store import tables
from kb_builder.store.database import Database, moment

wrappers = tables.wrappers.c


class StoredWrapper(NamedTuple):
    id: int
    site: str
    query: str
    text: str
    reason: str
    created_at: datetime


class Wrappers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, site: str, query: str, text: str, reason: str) -> int:
        """Make this the query's wrapper, unless it already is, and return its id."""
        with self._database.writing() as connection:
            if (current := self.current(site, query)) and current.text == text:
                return current.id
            own = wrappers.site == site, wrappers.query == query
            connection.execute(update(tables.wrappers).where(*own).values(current=False))
            row = {"site": site, "query": query, "text": text, "reason": reason, "created": time.time()}
            added = insert(tables.wrappers).values(**row, current=True).returning(wrappers.id)
            id: int = connection.execute(added).scalar_one()
            return id

    def current(self, site: str, query: str) -> StoredWrapper | None:
        found = self._where(wrappers.site == site, wrappers.query == query, wrappers.current)
        return found[-1] if found else None

    def get(self, id: int) -> StoredWrapper:
        if found := self._where(wrappers.id == id):
            return found[0]
        raise StoreError(f"There is no wrapper {id}.")

    def history(self, site: str | None = None) -> list[StoredWrapper]:
        return self._where(wrappers.site == site) if site else self._where()

    def _where(self, *conditions: Any) -> list[StoredWrapper]:
        with self._database.reading() as connection:
            rows = connection.execute(select(tables.wrappers).where(*conditions).order_by(wrappers.id))
            return [StoredWrapper._make((*row[:5], moment(row.created))) for row in rows]
