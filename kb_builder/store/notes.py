"""Small JSON documents kept by name."""

from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, delete, insert, select

from kb_builder.store import tables
from kb_builder.store.database import Database

ROUND = "store/round"
PRIORITIES = "store/priorities"

_READ = select(tables.notes.c.value).where(tables.notes.c.name == bindparam("name"))


def read_note(connection: Connection, name: str, default: Any = None) -> Any:
    text = connection.scalar(_READ, {"name": name})
    return default if text is None else orjson.loads(text)


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        with self._database.reading() as connection:
            return read_note(connection, name, default)

    def put(self, name: str, value: Any) -> None:
        """None deletes the note."""
        with self._database.writing() as connection:
            connection.execute(delete(tables.notes).where(tables.notes.c.name == name))
            if value is not None:
                connection.execute(insert(tables.notes), {"name": name, "value": orjson.dumps(value).decode()})
