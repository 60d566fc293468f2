"""Entities as tables, a row each, and as CSV. Text from a page never becomes a formula."""

import codecs
import csv
import re
from collections.abc import Iterator
from typing import IO

from kb_builder.errors import QueryError
from kb_builder.query.export.records import Fact, with_facts
from kb_builder.query.export.selection import Selection
from kb_builder.query.statements import properties_of
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.values.types import Kind, ValueType

# The space keeps these apart from any property's name.
OWN_COLUMNS = ("entity IRI", "entity class")
_FORMULA = re.compile(r"\s*[=+@-]")

Cell = Fact | str


def table_of(selection: Selection, class_name: str) -> tuple[list[str], Iterator[list[Cell]]]:
    """A class that was asked for includes its subclasses. Otherwise those have tables of their own."""
    view, subclasses = selection.view, selection.class_name is not None
    members = selection._replace(class_name=class_name).entities()
    below = [name for name, found in view.schema.classes.items() if subclasses and found.is_a(class_name)]
    names = list(properties_of(view.schema, [class_name, *below]))
    entities = (entity for entity in members if subclasses or class_name in entity.classes)
    rows: Iterator[list[Cell]] = (
        [ENTITY_PREFIX + entity.id, entity.class_name, *(facts.get(name, "") for name in names)]
        for entity, facts in with_facts(view, entities)
    )
    return [*OWN_COLUMNS, *names], rows


def text_in(cell: Cell) -> str:
    return cell if isinstance(cell, str) else "\n".join(cell.texts)


def type_in(cell: Cell) -> ValueType | None:
    """None unless the cell is one value that is not text."""
    if isinstance(cell, str) or len(cell.texts) > 1 or cell.property.type.kind in (Kind.TEXT, Kind.URL):
        return None
    return cell.property.type


def write_csv(selection: Selection, out: IO[bytes]) -> None:
    if selection.class_name is None:
        names = ", ".join(selection.view.schema.classes)
        raise QueryError(f"A CSV file holds one class. Name one of {names} with --class.")
    header, rows = table_of(selection, selection.class_name)
    # Without the byte-order mark, Excel reads the file in the system's old code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerow(header)
    writer.writerows(map(_csv_text, row) for row in rows)


def _csv_text(cell: Cell) -> str:
    text = text_in(cell)
    return f"'{text}" if _FORMULA.match(text) and not type_in(cell) else text
