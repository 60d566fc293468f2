"""Entities as spreadsheets, a row each. Text from a page never becomes a formula."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import IO, TYPE_CHECKING

from kb_builder.errors import QueryError
from kb_builder.query.export.records import Field, with_fields
from kb_builder.query.export.selection import Selection
from kb_builder.query.names import ENTITY
from kb_builder.query.statements import properties_of
from kb_builder.values import to_python
from kb_builder.values.types import Kind

if TYPE_CHECKING:
    from openpyxl.worksheet._write_only import WriteOnlyWorksheet

# The space keeps these apart from any property's name.
_OWN_COLUMNS = ("entity IRI", "entity class")
_FORMULA = re.compile(r"\s*[=+@-]")
EXCEL_ROWS, EXCEL_CHARACTERS, EXCEL_DIGITS = 1_048_576, 32_767, 15

_Cell = Field | str


def _table(selection: Selection, class_name: str) -> tuple[list[str], Iterator[list[_Cell]]]:
    """A class that was asked for includes its subclasses. Otherwise those have tables of their own."""
    view, subclasses = selection.view, selection.class_name is not None
    members = selection._replace(class_name=class_name).entities()
    below = [name for name, found in view.schema.classes.items() if subclasses and found.is_a(class_name)]
    names = list(properties_of(view.schema, [class_name, *below]))
    entities = (entity for entity in members if subclasses or class_name in entity.classes)
    rows: Iterator[list[_Cell]] = (
        [ENTITY + entity.id, entity.class_name, *(fields.get(name, "") for name in names)]
        for entity, fields in with_fields(view, entities)
    )
    return [*_OWN_COLUMNS, *names], rows


def _text(cell: _Cell) -> str:
    return cell if isinstance(cell, str) else "\n".join(cell.texts)


def _is_typed(cell: Field) -> bool:
    return len(cell.texts) == 1 and cell.property.type.kind not in (Kind.TEXT, Kind.URL)


def write_csv(selection: Selection, out: IO[bytes]) -> None:
    if selection.class_name is None:
        names = ", ".join(selection.view.schema.classes)
        raise QueryError(f"A CSV file holds one class. Name one of {names} with --class.")
    header, rows = _table(selection, selection.class_name)
    # Without the byte-order mark, Excel reads the file in the system's old code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerow(header)
    writer.writerows(map(_csv_text, row) for row in rows)


def _csv_text(cell: _Cell) -> str:
    text = _text(cell)
    return f"'{text}" if _FORMULA.match(text) and not (isinstance(cell, Field) and _is_typed(cell)) else text


def write_workbook(selection: Selection, out: IO[bytes]) -> None:
    """One sheet for the class, or for each class that has entities. A full sheet goes on in another."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)

    def new_sheet(name: str, header: Sequence[str]) -> "WriteOnlyWorksheet":
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]']", "_", name)[:28])
        sheet.freeze_panes = "A2"
        sheet.append([_excel_value(sheet, title) for title in header])
        return sheet  # type: ignore[no-any-return]

    try:
        for name in [selection.class_name] if selection.class_name else selection.view.schema.classes:
            header, rows = _table(selection, name)
            for count, row in enumerate(rows):
                if count % (EXCEL_ROWS - 1) == 0:
                    sheet = new_sheet(name, header)
                sheet.append([_excel_value(sheet, cell) for cell in row])
    finally:
        for sheet in book.worksheets:  # one that is left open prints a traceback when it is collected
            sheet.close()
    if not book.worksheets:
        new_sheet(selection.class_name or "entities", header if selection.class_name else _OWN_COLUMNS)
    book.save(out)


def _excel_value(sheet: "WriteOnlyWorksheet", cell: _Cell) -> object:
    text = _text(cell)
    if isinstance(cell, Field) and _is_typed(cell) and _excel_keeps(value := to_python(text, cell.property.type)):
        return value
    if len(text) > EXCEL_CHARACTERS:
        raise QueryError(
            f'The value "{text[:30]}…" is longer than the {EXCEL_CHARACTERS:,} characters that an Excel cell holds. '
            "Export as csv or jsonl."
        )
    if not text.startswith(("=", "#")):
        return text or None
    from openpyxl.cell import WriteOnlyCell

    plain = WriteOnlyCell(sheet, text)
    plain.data_type, plain.quotePrefix = "s", True
    return plain


def _excel_keeps(value: object) -> bool:
    """Whether Excel has a type that holds the value exactly."""
    if isinstance(value, int | Decimal):
        return len(Decimal(value).as_tuple().digits) <= EXCEL_DIGITS
    if isinstance(value, datetime | time) and value.tzinfo:
        return False
    return isinstance(value, time | float) or (isinstance(value, date) and value.year > 1900)
