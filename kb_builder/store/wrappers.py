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

    def add(self, site: str, query: str, text: str, reason: str, replaces: int | None = None) -> int:
        """Make a wrapper current, and return its id. A query has one for each of its templates."""
        with self._database.writing() as connection:
            same = [known.id for known in self.current(site, query) if known.text == text]
            if replaces is not None and replaces not in same:
                self.retire(replaces)
            row = {
                "site": site,
                "query": query,
                "text": text,
                "reason": reason,
                "created": time.time(),
                "current": True,
            }
            return (
                same[0]
                if same
                else connection.execute(insert(tables.wrappers).returning(wrappers.id), row).scalar_one()
            )

    def retire(self, id: int) -> None:
        with self._database.writing() as connection:
            connection.execute(update(tables.wrappers).where(wrappers.id == id).values(current=False))

    def current(self, site: str, query: str) -> list[StoredWrapper]:
        return self._where(wrappers.site == site, wrappers.query == query, wrappers.current)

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
