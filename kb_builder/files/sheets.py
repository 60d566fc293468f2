"""The rows of a CSV, TSV or Excel file, as people save them."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kb_builder.errors import KbError, did_you_mean
from kb_builder.files.csv_rows import csv_rows
from kb_builder.files.text import MAX_FILE_BYTES, read_bytes, read_text

HEADER_WITHIN = 30
"""How many rows may stand above the header, empty ones apart."""
MAX_COLUMNS = 2000

_EXCEL = (".xlsx", ".xlsm", ".xls", ".ods")
_SEPARATORS = "\t,;|"
"""The first wins when the header has one cell, so that commas in a single column stay."""
_TRIAL_LINES = 5000
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|合 *[计計]|[总總] *[计計])[:：]?", re.IGNORECASE)


class SheetRow(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    titles: tuple[str, ...]
    header_line: int
    rows: list[SheetRow]
    """Each is as long as the titles. Empty rows, repeats of the header and a closing total are left out."""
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
    readings = _worksheets(path, sheet) if is_excel else _separations(path, encoding)
    headers = [
        (header, name)
        for name, read in readings.items()
        if (header := max(islice(read(False), HEADER_WITHIN + 1), key=fitness, default=None))
    ]
    if not headers:
        raise KbError("The file has no rows.", path)
    header, name = max(headers, key=lambda found: (fitness(found[0]), sum(map(bool, found[0].cells))))
    titles = _trimmed(header.cells)
    below = (row for row in readings[name](True) if row.line > header.line and _trimmed(row.cells) != titles)
    rows = [_fitted(row, len(header.cells), len(titles), path, is_excel) for row in below]
    if rows and "".join(rows[-1].cells) == "```":
        rows.pop()
    if rows and _is_total(rows[-1], rows[:-1]):
        rows.pop()
    return Spreadsheet(titles, header.line, rows, decimal_comma=not is_excel and name == ";")


_Rows = Callable[[bool], Iterator[SheetRow]]
"""Gives the rows that are not empty. With False it is only a trial, in which stray quotes are no fault."""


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


def _is_total(row: SheetRow, above: list[SheetRow]) -> bool:
    """The word is not enough, as Total is also a name: some cell must be the sum of its column."""

    def amount(cell: str) -> Decimal:
        digits = re.sub(r"[^-\d.]", "", re.sub(r",(?=\d\d?$)", ".", cell))
        return Decimal(digits if re.fullmatch(r"-?\d{1,30}(?:\.\d+)?", digits) else 0)

    return _TOTAL.fullmatch(next(filter(None, row.cells), "")) is not None and any(
        amount(cell) and abs(amount(cell) - sum(amount(other.cells[index]) for other in above)) < Decimal("0.01")
        for index, cell in enumerate(row.cells)
    )


def _separations(path: Path, encoding: str | None) -> dict[str, _Rows]:
    text = read_text(path, encoding)
    lines = [f"{line}\n" for line in re.split(r"\r\n?|\n", text.rstrip("\r\n"))]

    def fault(message: str, line: int) -> KbError:
        return KbError(message, path, line)

    def reading(separator: str) -> _Rows:
        def rows(final: bool) -> Iterator[SheetRow]:
            for line, cells in csv_rows(lines if final else lines[:_TRIAL_LINES], separator, fault if final else None):
                if len(cells) > MAX_COLUMNS:
                    raise fault(f"This row has more than {MAX_COLUMNS} cells.", line)
                if any(stripped := tuple(map(_unguarded, cells))):
                    yield SheetRow(line, stripped)

        return rows

    return {separator: reading(separator) for separator in _SEPARATORS} if text.strip(_SEPARATORS + " \r\n") else {}


def _unguarded(cell: str) -> str:
    """Take off what keeps a spreadsheet from reading a cell as a number or a formula: ="007" and '=A1."""
    cell = cell.strip()
    if cell[:1] not in ("=", "'"):
        return cell
    return re.sub(r"""^="(.*)"$|^'(?=[=+\-@])""", lambda match: match[1] or "", cell)


def _worksheets(path: Path, name: str | None) -> dict[str, _Rows]:
    import openpyxl

    body = io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(body).infolist()) > MAX_FILE_BYTES:
            raise KbError(f"The workbook unpacks to more than the limit of {MAX_FILE_BYTES // 2**20} MB.", path)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(body, read_only=True, data_only=True)
    except KbError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise KbError("This is not an .xlsx workbook. Save it as .xlsx or as CSV.", path) from error

    def reading(title: str) -> _Rows:
        def rows(_final: bool) -> Iterator[SheetRow]:
            book[title].reset_dimensions()  # some programs write a wrong size
            try:
                for line, cells in enumerate(book[title].iter_rows(), 1):
                    texts = [_as_text(cell.value, cell.number_format or "") for cell in cells[:MAX_COLUMNS]]
                    if any(texts):
                        yield SheetRow(line, tuple(texts))
            except Exception as error:
                raise KbError(f'The worksheet "{title}" is damaged.', path) from error

        return rows

    titles = [
        found.title for found in book.worksheets if found.title == name or (not name and found.sheet_state == "visible")
    ]
    if name and not titles:
        raise KbError(f'There is no worksheet "{name}".{did_you_mean(name, book.sheetnames)}', path)
    return {title: reading(title) for title in titles}


def _as_text(value: object, number_format: str) -> str:
    """A typed cell as text that can be read one way only."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)
            if number_format.endswith("%"):
                return f"{number.scaleb(2):f}%"
            if re.fullmatch("0+", number_format) and number == int(number):
                return f"{int(number):0{len(number_format)}}"
            return f"{number:f}"
        case datetime() if value.time() == time() and "h" not in number_format.lower():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()
