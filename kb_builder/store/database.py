"""Connections and transactions, and the few things that SQLite and PostgreSQL do differently."""

import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import (
    ARRAY,
    URL,
    ColumnElement,
    Connection,
    Engine,
    Table,
    any_,
    column,
    create_engine,
    event,
    func,
    insert,
    inspect,
    literal,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from kb_builder.errors import StoreError
from kb_builder.store import tables

WAIT_SECONDS = 600
_WRITERS_LOCK = 0x6B62
_MOST_ROWS = 4**4
"""Of one INSERT. Only the powers of 4 are used, so that few statements have to be compiled."""
_MOST_PARAMETERS = 32766
_PRAGMAS = (
    "synchronous = NORMAL",
    "cache_size = -8192",
    "wal_autocheckpoint = 8192",
    "journal_size_limit = 134217728",
)

# The driver looks for a way to adapt each None that it binds, which costs as much as binding three texts.
sqlite3.register_adapter(type(None), {None: None}.get)


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _checked(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.name = str(self.url.database if self.is_sqlite else self.url.set(query={}))
        self.engine = self._engine()
        self._writer = self._engine()  # Writers take turns, so they share one connection and its large cache.
        self._turn = threading.Lock()
        self._open = threading.local()
        self._migrate()

    def close(self) -> None:
        self.engine.dispose()
        self._writer.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view. Inside `writing`, it is that transaction."""
        if connection := getattr(self._open, "connection", None):
            yield connection
            return
        with self.explaining(), self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and one writer at a time among all processes. A nested call joins the outer one."""
        if connection := getattr(self._open, "connection", None):
            yield connection
            return
        with self._turn, self.explaining(), self._writer.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("PRAGMA cache_size = -32768")  # Only a writer comes back to its pages.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_WRITERS_LOCK)))
            self._open.connection = connection
            try:
                yield connection
            finally:
                self._open.connection = None

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn a failure of the disk or the server into a message."""
        try:
            yield
        except (DBAPIError, self.engine.dialect.loaded_dbapi.Error) as error:
            cause = getattr(error, "orig", error)
            said = str(cause).strip().splitlines()[0]
            if any(sign in said for sign in ("disk is full", "disk I/O error", "No space left")):
                advice = "The disk is full or failing. All that was stored is safe: free some space and run this again."
                raise StoreError(f"{said}. {advice}", self.name) from error
            raise StoreError(f"Cannot use the database: {said}", self.name) from error

    def compact(self) -> None:
        """Give free space back to the disk, if there is much. Otherwise it is used again as the base grows."""
        if self.is_sqlite:
            with self._turn, self.engine.connect() as connection, suppress(DBAPIError):  # It needs room for a copy.
                free, size = (
                    connection.exec_driver_sql(f"PRAGMA {n}_count").scalar_one() for n in ("freelist", "page")
                )
                if free > size / 4:
                    connection.exec_driver_sql("VACUUM")
                    connection.exec_driver_sql("PRAGMA wal_checkpoint")

    def _engine(self) -> Engine:
        options = {"timeout": WAIT_SECONDS, "isolation_level": None} if self.is_sqlite else {"connect_timeout": 10}
        try:
            engine = create_engine(
                self.url, connect_args=options, max_overflow=-1, pool_use_lifo=True, pool_pre_ping=not self.is_sqlite
            )
        except ImportError as error:
            raise StoreError('PostgreSQL needs an extra: pip install ".[postgres]" in the checkout.') from error
        if self.is_sqlite:
            event.listen(engine, "connect", _tune)
        return engine

    def _migrate(self) -> None:
        with self.reading() as connection:
            if _revision(connection) == tables.REVISION:
                return
        with self.writing() as connection:
            revision = _revision(connection)
            if revision is None:
                tables.metadata.create_all(connection)
                connection.execute(insert(tables.version).values(version_num=tables.REVISION))
            elif revision != tables.REVISION:
                from kb_builder.store.migrations import upgrade

                upgrade(connection, revision, self.name)


def _checked(given: str | URL) -> URL:
    wanted = "Give a URL such as sqlite:///path/kb.sqlite or postgresql://user@host/name."
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise StoreError(f"The database is not named by a URL. {wanted}") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError(f"The database must be an SQLite file or PostgreSQL. {wanted}")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").absolute()))


def _tune(connection: sqlite3.Connection, _: object) -> None:
    if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        from filelock import FileLock

        # SQLite does not wait its turn for this one statement, so processes that start together would fail.
        with FileLock(connection.execute("PRAGMA database_list").fetchone()[2] + "-lock"):
            connection.execute("PRAGMA page_size = 8192")
            connection.execute("PRAGMA journal_mode = WAL")
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(tables.version.name):
        return None
    revision: str | None = connection.scalar(select(tables.version.c.version_num))
    return revision


def among(connection: Connection, of: ColumnElement[Any], values: Collection[Any]) -> ColumnElement[bool]:
    """`IN` with any number of values, bound as one parameter."""
    if connection.dialect.name == "sqlite":
        return of.in_(select(column("value")).select_from(func.json_each(orjson.dumps(list(values)).decode())))
    return of == any_(literal(list(values), ARRAY(type(of.type)())))


def delete_among(connection: Connection, of: ColumnElement[Any], values: Collection[Any]) -> None:
    if values:
        connection.execute(of.table.delete().where(among(connection, of, values)))


def insert_rows(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Insert tuples in the order of the table's columns. They go to the driver as they are, which is much faster."""
    if not rows:
        return
    name = connection.dialect.identifier_preparer.format_table(table)
    cursor: Any = connection.connection.cursor()
    if connection.dialect.name == "sqlite":
        # Many rows to a statement, as each statement gives the interpreter away and must wait to have it back.
        # The transaction is undone as a whole, so OR FAIL only spares SQLite a journal for each statement.
        marks = f"({', '.join('?' * len(table.columns))})"
        start, size = 0, _MOST_ROWS
        while start < len(rows):
            while size > 1 and (size > len(rows) - start or size * len(table.columns) > _MOST_PARAMETERS):
                size //= 4
            values = list(chain.from_iterable(rows[start : (start := start + size)]))
            cursor.execute(f"INSERT OR FAIL INTO {name} VALUES {', '.join([marks] * size)}", values)
        return
    with cursor, cursor.copy(f"COPY {name} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def last_id(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.max(table.c.id))) or 0


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
