"""An expert's seeds, imports, corrections and merges. They outlast every crawl, and each can be undone."""

import time
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from kb_builder.errors import StoreError
from kb_builder.store import tables
from kb_builder.store.batch import Batch
from kb_builder.store.database import among, delete_among, moment
from kb_builder.store.model import PreparedPage, Request
from kb_builder.store.rereading import reread
from kb_builder.store.retracting import derive_and_cascade

edits = tables.edits.c


class Edit(NamedTuple):
    id: int
    entity: str
    """Empty for a seed or an import."""
    merged_into: str | None
    page: int | None
    """Holds its records, unless it is a merge."""
    summary: str
    made_at: datetime
    undone_at: datetime | None


def add(batch: Batch, request: Request, prepared: PreparedPage, summary: str) -> int:
    """Store records that an expert gave. Those of a correction are about the request's subject."""
    pages = tables.pages.c
    same = batch.page_ids(
        pages.request.is_(None), pages.url == prepared.url, pages.digest == prepared.digest, pages.current
    )
    batch.withdraw(same)  # Or a file that is imported every night would be stored as many times.
    delete_among(batch.connection, edits.page, same)
    [page] = batch.add_pages([(request, prepared)])
    id = _note(batch, entity=request.subjects[0].id if request.subjects else "", page=page, summary=summary)
    batch.derive()
    return id


def merge(batch: Batch, entity_id: str, into: str, summary: str) -> int:
    id = _note(batch, entity=entity_id, merged_into=into, summary=summary)
    reread(batch, ())
    batch.derive()
    return id


def undo(batch: Batch, edit: Edit) -> None:
    batch.connection.execute(update(tables.edits).where(edits.id == edit.id).values(undone=time.time()))
    if edit.page:
        batch.withdraw([edit.page])
        derive_and_cascade(batch)
    else:
        reread(batch, ())
        batch.derive()


def _note(batch: Batch, **row: Any) -> int:
    id: int = batch.connection.execute(
        insert(tables.edits).values(**row, made=time.time()).returning(edits.id)
    ).scalar_one()
    return id


def list_edits(connection: Connection, ids: list[int] | None = None) -> list[Edit]:
    """Newest first."""
    found = select(tables.edits).order_by(edits.id.desc())
    rows = connection.execute(found if ids is None else found.where(among(connection, edits.id, ids)))
    return [Edit._make((*row[:5], moment(row.made), row.undone and moment(row.undone))) for row in rows]


def standing_edit(connection: Connection, id: int) -> Edit:
    found = list_edits(connection, [id]) if 0 < id < 2**63 else []
    if not found:
        raise StoreError(f'There is no edit {id}. "kb-builder edits" lists them.')
    if found[0].undone_at:
        raise StoreError(f"Edit {id} has already been undone.")
    return found[0]
