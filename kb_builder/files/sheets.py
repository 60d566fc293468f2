"""The rows of a CSV, TSV or Excel file, as people save them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path

from kb_builder.errors import KbError
from kb_builder.files.csv_rows import csv_rows
from kb_builder.files.sheet_layouts import in_one_block, is_remark, under_one_header, without_totals
from kb_builder.files.text import read_text
from kb_builder.files.workbooks import MAX_COLUMNS, Rows, SheetRow, worksheets

HEADER_WITHIN = 30
"""How many rows may stand above the header, empty ones apart."""

_EXCEL = (".xlsx", ".xlsm", ".xls", ".ods")
_SEPARATORS = "\t,;|"
"""The first wins when the header has one cell, so that commas in a single column stay."""
_TRIAL_LINES = 5000


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    titles: tuple[str, ...]
    header_line: int
    rows: list[SheetRow]
    """Each is as long as the titles. Empty rows, repeats of the header, notes and totals are left out."""
    above: list[SheetRow]
    decimal_comma: bool
    """Semicolons part the cells, as spreadsheets do where 1,234 is a little more than one."""


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".tab", ".txt", *_EXCEL)


def read_sheet(
    path: Path, is_title: Callable[[str], bool], sheet: str | None = None, encoding: str | None = None
) -> Spreadsheet:
    """Read the rows under the header: the early row in which `is_title` knows the most cells.

    That also decides the separator and, unless `sheet` names one, the worksheet.
    """

    def fitness(row: SheetRow) -> tuple[int, int]:
        known = len({cell for cell in row.cells if cell and is_title(cell)})
        return known, 0 if known else sum(map(bool, row.cells))

    is_excel = path.suffix.lower() in _EXCEL
    readings = worksheets(path, sheet) if is_excel else _separations(path, encoding)
    headers = [
        (header, name)
        for name, read in readings.items()
        if (header := max(islice(read(False), HEADER_WITHIN + 1), key=fitness, default=None))
    ]
    if not headers:
        raise KbError("The file has no rows.", path)
    header, name = max(headers, key=lambda found: (fitness(found[0]), sum(map(bool, found[0].cells))))
    titles = _trimmed(header.cells)
    above = list(takewhile(lambda row: row.line < header.line, readings[name](False)))
    below = (row for row in readings[name](True) if row.line > header.line and not is_remark(row, titles))
    merged, rows = under_one_header(titles, below)
    rows = [_fitted(row, max(len(header.cells), len(merged)), len(merged), path, is_excel) for row in rows]
    if rows and "".join(rows[-1].cells) == "```":
        rows.pop()
    merged, rows = in_one_block(merged, rows)
    return Spreadsheet(merged, header.line, [*without_totals(rows)], above, decimal_comma=not is_excel and name == ";")


def _trimmed(cells: Sequence[str]) -> tuple[str, ...]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return tuple(cells[:end])


def _fitted(row: SheetRow, columns: int, titled: int, path: Path, is_excel: bool) -> SheetRow:
    if len(row.cells) == titled:
        return row
    if any(row.cells[columns:]) and not is_excel:
        message = f"This row has {len(_trimmed(row.cells))} cells but the header has {titled}."
        raise KbError(f"{message} Put quotes round a cell that holds the separator.", path, row.line)
    return SheetRow(row.line, (row.cells + ("",) * titled)[:titled])


def _separations(path: Path, encoding: str | None) -> dict[str, Rows]:
    text = read_text(path, encoding)
    lines = [f"{line}\n" for line in re.split(r"\r\n?|\n", text.rstrip("\r\n"))]

    def fault(message: str, line: int) -> KbError:
        return KbError(message, path, line)

    def reading(separator: str) -> Rows:
        def rows(final: bool) -> Iterator[SheetRow]:
            for line, cells in csv_rows(lines if final else lines[:_TRIAL_LINES], separator, fault if final else None):
                if len(cells) > MAX_COLUMNS:
                    raise fault(f"This row has more than {MAX_COLUMNS} cells.", line)
                if any(stripped := tuple(map(_unguarded, cells))):
                    yield SheetRow(line, stripped)

        return rows

    return {separator: reading(separator) for separator in _SEPARATORS} if text.strip(_SEPARATORS + " \r\n") else {}


def _unguarded(cell: str) -> str:
    """Take off what keeps a spreadsheet from reading a cell as a number or a formula: ="007", '000651 and '=A1."""
    cell = cell.strip()
    if cell[:1] not in ("=", "'"):
        return cell
    return re.sub(r"""^="(.*)"$|^'(?=[=+\-@]|[0-9]{5,}[Xx]?$)""", lambda match: match[1] or "", cell)
