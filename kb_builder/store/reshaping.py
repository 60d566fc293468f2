"""Applying an ontology. Stored records are never rewritten, so no change of ontology can lose any."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, MetaData, Table, select

from kb_builder.model import Page, Record
from kb_builder.ontology.schema import Schema
from kb_builder.store import tables
from kb_builder.store.batch import Batch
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


def shape_of(rules: Rules) -> Any:
    """All that derivation depends on. Labels and synonyms of titles are not part of it."""
    classes = {
        name: (
            of.ancestors,
            of.key,
            of.key_owner,
            {p.name: (p.type, p.target, p.functional) for p in of.properties.values()},
        )
        for name, of in rules.schema.classes.items()
    }
    return classes, rules.synonyms, _individuals(rules.schema)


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


def reshape(batch: Batch, rules: Rules) -> None:
    """Derive the entities by new rules. The typed tables are left as they were."""
    batch.rules = rules
    pages = tables.pages.c
    reread(batch, batch.page_ids())
    batch.withdraw(batch.page_ids(pages.site == ONTOLOGY, pages.current))
    if records := _individuals(rules.schema):
        source = Request(ONTOLOGY, "", "", "")
        batch.add_pages([(source, prepare(batch.rules, source, Page("ontology", b"", "utf-8"), records, XSD_SPELLING))])
    batch.doubtful.update(batch.connection.scalars(select(tables.entities.c.id)))
    for _ in batch.deriving(typed=None):
        pass


def drop_tables(connection: Connection, notes: Notes) -> None:
    for name in notes.get(_TABLES, []):
        Table(name, MetaData()).drop(connection, checkfirst=True)


def create_tables(connection: Connection, typed: TypedTables, notes: Notes) -> None:
    entities = tables.entities.c
    for table in typed.metadata.tables.values():
        table.create(connection)
    notes.put(_TABLES, list(typed.metadata.tables))
    after = ""
    some = select(entities.id, entities.classes, entities.facts).order_by(entities.id).limit(20_000)
    while rows := connection.execute(some.where(entities.id > after)).all():
        typed.add(connection, [entity_of(*row) for row in rows])
        after = rows[-1].id
