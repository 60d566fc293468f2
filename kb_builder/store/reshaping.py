"""Applying an ontology. Stored records are never rewritten, so no change of ontology can lose any."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection, MetaData, Table, select

from kb_builder.model import Page, Record
from kb_builder.ontology.schema import Schema
from kb_builder.store import tables
from kb_builder.store.affected import affected_pages, shapes_of
from kb_builder.store.batch import Batch
from kb_builder.store.database import among
from kb_builder.store.deriving import entity_of
from kb_builder.store.model import Request
from kb_builder.store.naming import ONTOLOGY
from kb_builder.store.notes import Notes
from kb_builder.store.prepare import prepare
from kb_builder.store.renaming import find_renames
from kb_builder.store.rereading import reread
from kb_builder.store.rules import Rules
from kb_builder.store.typed import TypedTables
from kb_builder.values.types import Context

_TABLES = "store/tables"

XSD_SPELLING = Context(locale="en")
"""In RDF, "1.234" has a decimal point."""


def derive_alike(old: Rules, new: Rules) -> bool:
    return shapes_of(old) == shapes_of(new) and _individuals(old.schema) == _individuals(new.schema)


def _individuals(schema: Schema) -> list[Record]:
    return [Record(one.class_name, one.values) for one in sorted(schema.individuals, key=lambda one: one.iri)]


def with_schema(rules: Rules, schema: Schema) -> Rules:
    known = {name for pair in rules.renames for name in pair}
    found = [
        (old, new)
        for old, new in find_renames(rules.schema, schema)
        if old not in known or rules.name_among(old, [new]) is None
    ]
    return replace(rules, schema=schema, renames=(*rules.renames, *found))


def reshape(batch: Batch, rules: Rules) -> set[str]:
    """Derive what new rules affect, but not its typed rows. Return the classes of the entities that changed."""
    pages, seen, connection = tables.pages.c, tables.observations.c, batch.connection
    affected, former_individuals = affected_pages(batch, rules), _individuals(batch.rules.schema)
    batch.rules = rules
    reread(batch, affected)
    if (records := _individuals(rules.schema)) != former_individuals:
        batch.withdraw(batch.page_ids(pages.site == ONTOLOGY, pages.current))
        if records:
            source, page = Request(ONTOLOGY, "", "", ""), Page("ontology", b"", "utf-8")
            batch.add_pages([(source, prepare(batch.rules, source, page, records, XSD_SPELLING))])
    # The same observations may now come to another vote.
    shown = select(seen.entity).where(among(connection, seen.page, affected), seen.entity.is_not(None))
    batch.doubtful.update(connection.scalars(shown))
    changes = (change for some in batch.deriving(typed=None) for change in some)
    classes = {name for change in changes for entity in change if entity for name in entity.classes}
    batch.afresh = bool(affected or classes)
    return classes


def renew_tables(batch: Batch, changed: Collection[str], notes: Notes) -> None:
    """Make again the typed tables whose columns differ, or that hold entities of the `changed` classes."""
    old, new = batch.edition.typed, TypedTables(batch.rules.schema)
    schemas = [typed.schema.classes for typed in (old, new)]
    holding = {above for of in schemas for name in of.keys() & changed for above in (name, *of[name].ancestors)}
    before, after = shapes_of(batch.edition.rules), shapes_of(batch.rules)
    kept = {name for name in before.keys() - holding if before[name] == after.get(name)}
    # A new term may take a table's name, if it differs from that only in case.
    if not old.names_tables_as(new):
        kept = set()
    drop_tables(batch.connection, notes, {table.name for name in kept for table in old.of[name].tables})
    create_tables(batch.connection, new, notes, kept)


def drop_tables(connection: Connection, notes: Notes, kept_tables: Collection[str] = ()) -> None:
    for name in notes.get(_TABLES, []):
        if name not in kept_tables:
            Table(name, MetaData()).drop(connection, checkfirst=True)


def create_tables(connection: Connection, typed: TypedTables, notes: Notes, kept_classes: Collection[str] = ()) -> None:
    entities, wanted = tables.entities.c, typed.of.keys() - kept_classes
    for class_name in sorted(wanted):
        for table in typed.of[class_name].tables:
            table.create(connection)
    notes.put(_TABLES, list(typed.metadata.tables))
    members = {name for name, of in typed.schema.classes.items() if any(map(of.is_a, wanted))}
    kinds = [kind for kind in connection.scalars(select(entities.classes).distinct()) if members & {*kind.split(" ")}]
    some = select(entities.id, entities.classes, entities.facts).where(among(connection, entities.classes, kinds))
    after = ""
    while rows := connection.execute(some.where(entities.id > after).order_by(entities.id).limit(20_000)).all():
        typed.add(connection, [entity_of(*row) for row in rows], kept_classes)
        after = rows[-1].id
