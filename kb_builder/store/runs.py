"""Runs: each expansion, import, edit or change of ontology, with what it changed."""

import time
from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Row, func, insert, select, update

from kb_builder.errors import StoreError
from kb_builder.store import tables
from kb_builder.store.database import Database, among, moment
from kb_builder.store.deriving import ADDED, CHANGED, REMOVED
from kb_builder.store.leases import has_died, this_process
from kb_builder.store.model import Memo

RUNNING, INTERRUPTED, DONE = "running", "interrupted", "done"

runs, changes = tables.runs.c, tables.changes.c


class RecordedRun(NamedTuple):
    id: int
    kind: str
    status: str
    started_at: datetime
    finished_at: datetime | None
    report: Memo
    stop_asked: bool


class Totals(NamedTuple):
    added: int = 0
    changed: int = 0
    removed: int = 0


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, kind: str) -> int:
        row = {"kind": kind, "status": RUNNING, "process": this_process(), "report": "{}", "stop_asked": False}
        with self._database.writing() as connection:
            id: int = connection.execute(
                insert(tables.runs).returning(runs.id), row | {"started": time.time()}
            ).scalar_one()
            return id

    def update(self, id: int, report: Memo) -> None:
        self._set(id, report=orjson.dumps(report).decode())

    def finish(self, id: int, status: str, report: Memo) -> None:
        totals = orjson.dumps(self.totals(id), default=list).decode()
        self._set(id, status=status, finished=time.time(), totals=totals, report=orjson.dumps(report).decode())

    def ask_to_stop(self, id: int) -> None:
        self._set(id, stop_asked=True)

    def _set(self, id: int, **values: Any) -> None:
        with self._database.writing() as connection:
            connection.execute(update(tables.runs).where(runs.id == id).values(values))

    def get(self, id: int) -> RecordedRun:
        with self._database.reading() as connection:
            row = connection.execute(select(tables.runs).where(runs.id == id)).first() if 0 < id < 2**63 else None
        if row is None:
            raise StoreError(f"There is no run {id}.")
        return _run(row)

    def recent(self, limit: int, offset: int = 0) -> list[RecordedRun]:
        with self._database.reading() as connection:
            rows = connection.execute(select(tables.runs).order_by(runs.id.desc()).offset(offset).limit(limit))
            return [_run(row) for row in rows]

    def totals(self, id: int) -> dict[str, Totals]:
        """By class, the entities that a run added, changed and removed, each counted once."""
        return self.totals_of([id])[id]

    def totals_of(self, ids: Collection[int]) -> dict[int, dict[str, Totals]]:
        groups = (changes.run, changes.class_name, changes.kind)
        found: dict[int, dict[str, Totals]] = {id: {} for id in ids}
        with self._database.reading() as connection:
            finished = select(runs.id, runs.totals).where(among(connection, runs.id, ids), runs.totals.is_not(None))
            kept = dict(connection.execute(finished).all())
            counted = select(*groups, func.count()).where(among(connection, changes.run, found.keys() - kept.keys()))
            for id, class_name, kind, count in connection.execute(counted.group_by(*groups).order_by(*groups)):
                if kind in (ADDED, CHANGED, REMOVED):
                    found[id][class_name] = found[id].get(class_name, Totals())._replace(**{kind: count})
        for id, text in kept.items():
            found[id] = {class_name: Totals(*counts) for class_name, counts in orjson.loads(text).items()}
        return found


def _run(row: Row[Any]) -> RecordedRun:
    status = INTERRUPTED if row.status == RUNNING and has_died(row.process) else row.status
    times = (moment(row.started), row.finished and moment(row.finished))
    return RecordedRun(row.id, row.kind, status, *times, orjson.loads(row.report), row.stop_asked)
