"""Taking back what pages no longer say."""

from collections.abc import Collection, Mapping, Sequence

import orjson
from sqlalchemy import delete, func, select

from kb_builder.store import tables
from kb_builder.store.batch import Batch, Observed
from kb_builder.store.database import among, delete_among
from kb_builder.store.model import Answered, Change, Observation
from kb_builder.store.naming import as_json
from kb_builder.store.observing import WHOLE, load_record
from kb_builder.store.rules import Rules

pages, seen = tables.pages.c, tables.observations.c


def retract(batch: Batch, answers: Mapping[str, tuple[Collection[int], Answered]]) -> bool:
    """Given each request's present pages and its answer, retract its other pages. True if there were any."""
    connection = batch.connection
    has_records = select(seen.page).where(seen.page == pages.id).exists()
    found = select(pages.id, pages.request).where(
        among(connection, pages.request, answers), pages.current | has_records
    )
    present = {id for ids, _ in answers.values() for id in ids}
    former = {id: request for id, request in connection.execute(found) if id not in present}
    if not former:
        return False
    dropped: list[Observed] = []
    trimmed: list[Observed] = []
    for id, site, rows in batch.stored(former):
        ids, answer = answers[former[id]]
        left = None if answer.gone else _left(batch, rows, answer, ids)
        if left != rows:
            dropped.append((id, site, rows))
            trimmed += [(id, site, left)] if left else []
    batch.unobserve(dropped)
    batch.observe(batch.read_again(trimmed))
    batch.retire(former)
    return True


def _left(batch: Batch, rows: Sequence[Observation], answer: Answered, present: Collection[int]) -> list[Observation]:
    """The rows with their retractions marked, or none if nothing is left to keep."""
    unspoken = {row.position: _uncovered(batch.rules, row, answer) for row in rows if row.position >= 0}
    if all(names is not None and not names for names in unspoken.values()):
        return []
    still = set(
        batch.connection.scalars(
            select(seen.entity).where(among(batch.connection, seen.page, present), seen.position >= 0)
        )
    )
    marked = []
    for row in rows:
        if row.position >= 0 and (names := unspoken[row.position]) is not None:
            said = load_record(row.raw or "").raw.keys() - names
            row = row._replace(
                retracted=as_json(sorted(said) if names and row.entity and row.entity in still else [WHOLE])
            )
        marked.append(row)
    return marked if any(row.position >= 0 and row.retracted != as_json([WHOLE]) for row in marked) else []


def _uncovered(rules: Rules, row: Observation, answer: Answered) -> set[str] | None:
    """The properties of a record that the new answer cannot speak for; None if it cannot speak for the record."""
    retracted = orjson.loads(row.retracted) if row.retracted else ()
    if WHOLE in retracted:
        return set()
    record = load_record(row.raw or "")
    class_name = rules.name_among(record.class_name, rules.schema.classes)
    covered = answer.covered or {}
    if class_name is None or class_name not in covered or row.entity in answer.spared:
        return None
    spoken = {*covered[class_name], *rules.schema.classes[class_name].key}
    return {name for name in record.raw.keys() - spoken if name not in retracted and not rules.name_among(name, spoken)}


def drop_requests(batch: Batch, request_ids: Collection[str]) -> None:
    if request_ids:
        batch.withdraw(batch.page_ids(among(batch.connection, pages.request, request_ids)))
        delete_among(batch.connection, tables.requests.c.id, request_ids)
        delete_among(batch.connection, tables.subjects.c.request, request_ids)


def derive_and_cascade(batch: Batch) -> list[Change]:
    """Derive. A request that was made from an entity goes when the entity does, and so does what it found."""
    latest = batch.derive()
    net = {_id(change): change for change in latest}
    while orphans := _orphans(batch, {before.id for before, after in latest if before and not after}):
        drop_requests(batch, orphans)
        latest = batch.derive()
        for change in latest:
            net[_id(change)] = Change(net.get(_id(change), change).before, change.after)
    return [change for change in net.values() if change.before or change.after]


def _id(change: Change) -> str:
    return next(entity.id for entity in change if entity)


def _orphans(batch: Batch, dead: set[str]) -> list[str]:
    if not dead:
        return []
    rules, connection, subjects, requests = batch.rules, batch.connection, tables.subjects.c, tables.requests.c
    held = [id for id in (*dead, *rules.moves, *rules.merges) if rules.resolve(id) in dead]
    gone = among(connection, subjects.entity, held)
    touched = set(connection.scalars(delete(tables.subjects).where(gone).returning(subjects.request)))
    if not touched:
        return []
    # Several entities may give the same request. It stays while enough of them do.
    counted = select(subjects.request, func.count()).where(among(connection, subjects.request, touched))
    left = dict(connection.execute(counted.group_by(subjects.request)).all())
    needs = connection.execute(select(requests.id, requests.subjects).where(among(connection, requests.id, touched)))
    return [id for id, needed in needs if left.get(id, 0) < len({subject[0] for subject in orjson.loads(needed)})]
