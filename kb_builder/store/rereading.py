"""Reading stored records again when the rules change, while requests and edits follow the entities they name."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import func, select

from kb_builder.store import tables
from kb_builder.store.batch import Batch
from kb_builder.store.chunks import chunks
from kb_builder.store.database import among
from kb_builder.store.observing import BORROWED
from kb_builder.store.rules import Rules

_MAX_PASSES = 20
"""Each pass settles one more level of keys that hold links."""

pages, seen, edits, subjects = tables.pages.c, tables.observations.c, tables.edits.c, tables.subjects.c


def reread(batch: Batch, page_ids: Collection[int]) -> None:
    """Read these pages by `batch.rules`, then any whose entities that or an edit affects. Leave the rules updated."""
    connection = batch.connection
    held = set(connection.scalars(select(subjects.entity).union(select(edits.entity), select(edits.merged_into))))
    held.discard(None)
    for _ in range(_MAX_PASSES):
        before = batch.rules
        moves = _moves(batch, held, _read(batch, page_ids))
        batch.rules = replace(before, moves=moves, merges=_merges(batch, moves))
        page_ids = _affected(batch, held, before)
        if not page_ids:
            return


def _read(batch: Batch, page_ids: Collection[int]) -> dict[str, str]:
    """Return the id that each entity's records have now, where it differs."""
    fates: dict[str, str] = {}
    for ids in chunks(sorted(page_ids), 200):
        stored = batch.stored(ids)
        fresh = batch.read_again(stored)
        for (_, _, old), (_, _, new) in zip(stored, fresh, strict=True):
            now = {row.position: row.alias or row.entity for row in new}
            for row in old:
                was, became = row.alias or row.entity, now.get(row.position)
                if was and became and was != became and row.rank != BORROWED:
                    fates[was] = min(became, fates.get(was, became))
        batch.swap(stored, fresh)
    return fates


def _moves(batch: Batch, held: Collection[str], fates: dict[str, str]) -> dict[str, str]:
    rules = batch.rules
    unsure = {id: rules.moves.get(id, id) for id in held if id in rules.moves or id in fates}
    candidates = {rules.merges.get(id, id) for pair in unsure.items() for id in pair}
    found = select(func.coalesce(seen.alias, seen.entity)).distinct().where(seen.rank != BORROWED)
    existing = set(batch.connection.scalars(found.where(among(batch.connection, seen.entity, candidates))))
    moves = {id: now if now in existing else fates.get(now, now) for id, now in unsure.items() if id not in existing}
    return {id: now for id, now in moves.items() if id != now}


def _merges(batch: Batch, moves: dict[str, str]) -> dict[str, str]:
    found = select(edits.entity, edits.merged_into).where(edits.merged_into.is_not(None), edits.undone.is_(None))
    into: dict[str, str] = {}

    def final(id: str) -> str:
        while id in into:
            id = into[id]
        return id

    for pair in batch.connection.execute(found.order_by(edits.id)):
        merged, kept = (final(moves.get(id, id)) for id in pair)
        if merged != kept:
            into[merged] = kept
    return {id: final(id) for id in into}


def _affected(batch: Batch, held: Collection[str], before: Rules) -> set[int]:
    connection, after = batch.connection, batch.rules
    remerged = [id for id in {*before.merges, *after.merges} if before.merges.get(id) != after.merges.get(id)]
    touched = {before.merges.get(id, id) for id in remerged}
    # A page has no observation for a link to its own subject, so the pages about a touched entity are read too.
    moved = [id for id in held if before.resolve(id) != after.resolve(id) or before.resolve(id) in touched]
    showing = select(seen.page).where(among(connection, seen.entity, touched))
    asked = select(pages.id).join(tables.subjects, subjects.request == pages.request)
    edited = select(edits.page).where(among(connection, edits.entity, moved), edits.page.is_not(None))
    return set(connection.scalars(showing.union(asked.where(among(connection, subjects.entity, moved)), edited)))
