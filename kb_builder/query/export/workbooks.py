"""Entities as an Excel workbook. Text from a page never becomes a formula."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import count
from math import isfinite
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook

from kb_builder.errors import QueryError
from kb_builder.query.export.selection import Selection
from kb_builder.query.export.sheets import OWN_COLUMNS, Cell, table_of, text_in, type_in
from kb_builder.values import ValueType, to_python

EXCEL_ROWS, EXCEL_CHARACTERS, EXCEL_DIGITS = 1_048_576, 32_767, 15

_NUMBER_FORMATS = {datetime: "yyyy-mm-dd h:mm:ss", date: "yyyy-mm-dd", time: "h:mm:ss"}


def write_workbook(selection: Selection, out: IO[bytes]) -> None:
    """One sheet for the class, or for each class that has entities. A full sheet goes on in another."""
    with TemporaryDirectory() as scratch:
        book = _Book(out, scratch)
        for name in [selection.class_name] if selection.class_name else selection.view.schema.classes:
            header, rows = table_of(selection, name)
            for number, row in enumerate(rows):
                if (line := number % (EXCEL_ROWS - 1) + 1) == 1:
                    book.begin_sheet(name, header)
                book.write_row(line, row)
        if not book.file.worksheets():
            book.begin_sheet(selection.class_name or "entities", header if selection.class_name else OWN_COLUMNS)
        book.file.close()


class _Book:
    def __init__(self, out: IO[bytes], scratch: str) -> None:
        self.file = Workbook(out, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        self._formats = {kind: self.file.add_format({"num_format": form}) for kind, form in _NUMBER_FORMATS.items()}
        self._quoted = self.file.add_format({"quote_prefix": True})

    def begin_sheet(self, name: str, header: Sequence[str]) -> None:
        stem = re.sub(r"[\\/*?:\[\]']", "_", name)[:28]
        taken = {sheet.name.lower() for sheet in self.file.worksheets()}
        titles = (f"{stem}{number or ''}" for number in count())
        self._sheet = self.file.add_worksheet(next(title for title in titles if title.lower() not in taken))
        self._sheet.freeze_panes(1, 0)
        self.write_row(0, header)

    def write_row(self, line: int, cells: Sequence[Cell]) -> None:
        for column, cell in enumerate(cells):
            text, value_type = text_in(cell), type_in(cell)
            if value_type is None or (value := _excel_value(text, value_type)) is None:
                self._write_text(line, column, text)
            elif form := self._formats.get(type(value)):
                self._sheet.write_datetime(line, column, value, form)
            else:
                self._sheet.write(line, column, value)

    def _write_text(self, line: int, column: int, text: str) -> None:
        if len(text) > EXCEL_CHARACTERS:
            raise QueryError(
                f'The value "{text[:30]}…" is longer than the {EXCEL_CHARACTERS:,} characters of an Excel cell. '
                "Export as csv or jsonl."
            )
        if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own, and not escape it.
            self._sheet.write_rich_string(line, column, "<", "r", text[2:])
        elif text:
            self._sheet.write_string(line, column, text, self._quoted if text[0] in "=#" else None)


@lru_cache(maxsize=1 << 14)
def _excel_value(text: str, value_type: ValueType) -> Any:
    """None if Excel has no type that holds the value exactly."""
    match value := to_python(text, value_type):
        case int() | Decimal():
            is_kept = len(Decimal(value).as_tuple().digits) <= EXCEL_DIGITS
        case float():
            is_kept = isfinite(value)
        case _:
            is_kept = isinstance(value, time) or (isinstance(value, date) and value.year > 1900)
    return value if is_kept and not getattr(value, "tzinfo", None) else None
