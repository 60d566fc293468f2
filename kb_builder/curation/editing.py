"""What an expert adds to the base by hand: seeds, records, corrections and merges."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from kb_builder.curation.naming import Texts, class_called, find_entity, record_of
from kb_builder.errors import KbError
from kb_builder.garbage import without_collection
from kb_builder.model import Page, Record
from kb_builder.store import edits
from kb_builder.store.base import Store
from kb_builder.store.batch import Batch
from kb_builder.store.identifying import CORRECTION
from kb_builder.store.model import Entity, PreparedPage, Problem, Request, digest_of
from kb_builder.store.naming import EXPERT, FILE, SEED
from kb_builder.store.observing import NAME
from kb_builder.store.prepare import prepare
from kb_builder.store.runs import Totals
from kb_builder.values import Context


class Outcome(NamedTuple):
    edit: int
    """The number by which it can be undone."""
    run: int
    totals: Mapping[str, Totals]
    problems: Sequence[Problem] = ()


def seed(store: Store, class_name: str, values: Texts) -> Outcome:
    record = record_of(class_called(store.rules.schema, class_name), values)
    request, summary = Request(SEED, "", "", ""), f"seed {record.class_name} {_spelt(record)}"
    with store.step("seed", summary) as batch:
        prepared = _faultless(_read(store, request, "seed", [record]))
        return _outcome(store, batch, edits.add(batch, request, prepared, summary))


@without_collection()
def add_records(store: Store, records: Sequence[Record], source: str, locale: str | None = None) -> Outcome:
    """What cannot be read is set aside, and the rest is stored."""
    request, summary = Request(FILE, "", "", ""), f"import {source}"
    prepared = _read(store, request, source, records, locale)
    with store.step("import", summary) as batch:
        return _outcome(store, batch, edits.add(batch, request, prepared, summary), prepared.problems)


def correct(store: Store, class_name: str, key: str, values: Texts) -> Outcome:
    with store.database.writing(), store.snapshot() as view:
        entity = find_entity(view, class_name, key)
        named = class_called(view.schema, class_name).name
        of = next(of for name in entity.classes if (of := view.schema.classes[name]).is_a(named))
        record = record_of(of, values)
        if not record.raw:
            raise KbError("Give at least one PROPERTY=VALUE.")
        if fixed := [name for name in record.raw if name in of.key]:
            raise KbError(f"{fixed[0]} identifies a {of.name}. Seed the right {of.name}, and merge this one into it.")
        request = Request(EXPERT, "", "", "", subjects=[Entity(entity.id, entity.classes, {})])
        prepared = _faultless(
            _read(store, request, "correction", [Record(of.name, {**record.raw, NAME: (CORRECTION,)})])
        )
        summary = f"correct {of.name} {view.labels([entity.id])[entity.id]}: {_spelt(record)}"
        with store.step("correct", summary) as batch:
            return _outcome(store, batch, edits.add(batch, request, prepared, summary))


def merge(store: Store, class_name: str, key: str, into: str) -> Outcome:
    with store.database.writing(), store.snapshot() as view:
        merged, kept = (find_entity(view, class_name, text) for text in (key, into))
        if merged.id == kept.id:
            raise KbError(f'"{key}" and "{into}" are already one {kept.class_name}.')
        if len({view.schema.classes[entity.class_name].key_owner for entity in (merged, kept)}) > 1:
            raise KbError(f"A {merged.class_name} cannot be merged into a {kept.class_name}.")
        labels = view.labels([merged.id, kept.id])
        summary = f"merge {kept.class_name} {labels[merged.id]} into {labels[kept.id]}"
        with store.step("merge", summary) as batch:
            return _outcome(store, batch, edits.merge(batch, merged.id, kept.id, summary))


def undo(store: Store, edit_id: int) -> Outcome:
    with store.database.writing() as connection:
        edit = edits.standing_edit(connection, edit_id)
        with store.step("undo", f"undo {edit.summary}") as batch:
            edits.undo(batch, edit)
            return _outcome(store, batch, edit.id)


def _read(
    store: Store, request: Request, source: str, records: Sequence[Record], locale: str | None = None
) -> PreparedPage:
    page = Page(source, b"", "utf-8", datetime.now(UTC))
    prepared = prepare(store.rules, request, page, records, Context(None, page.fetched_at, locale))
    said = "".join([prepared.setting, *(row.raw or "" for row in prepared.observations)])
    return prepared._replace(digest=digest_of(said.encode()))


def _faultless(prepared: PreparedPage) -> PreparedPage:
    if prepared.problems:
        problem = prepared.problems[0]
        raise KbError(f"{'.'.join(filter(None, (problem.class_name, problem.property)))}: {problem.reason}")
    return prepared


def _outcome(store: Store, batch: Batch, edit: int, problems: Sequence[Problem] = ()) -> Outcome:
    return Outcome(edit, batch.run, store.runs.totals(batch.run), problems)


def _spelt(record: Record) -> str:
    return " ".join(f"{name}={text}" for name, texts in record.raw.items() for text in texts or [""])
