"""The rows of an Excel workbook's sheets."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kb_builder.errors import KbError, did_you_mean
from kb_builder.files.cells import UNCALCULATED, as_text
from kb_builder.files.text import MAX_FILE_BYTES, read_bytes

MAX_COLUMNS = 2000

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_NO_RESULT = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"(?: s="\d+")?><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')


class SheetRow(NamedTuple):
    line: int
    cells: tuple[str, ...]
    spanned: range = range(0)
    """The columns of its first text, if that is merged across several."""


Rows = Callable[[bool], Iterator[SheetRow]]
"""Gives the rows that are not empty. With False it is only a trial, in which stray quotes are no fault."""


def worksheets(path: Path, name: str | None) -> dict[str, Rows]:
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

    def reading(title: str) -> Rows:
        def rows(_final: bool) -> Iterator[SheetRow]:
            try:
                yield from _rows_of(book[title])
            except Exception as error:
                raise KbError(f'The worksheet "{title}" is damaged.', path) from error

        return rows

    titles = [
        found.title for found in book.worksheets if found.title == name or (not name and found.sheet_state == "visible")
    ]
    if name and not titles:
        raise KbError(f'There is no worksheet "{name}".{did_you_mean(name, book.sheetnames)}', path)
    return {title: reading(title) for title in titles}


def _rows_of(sheet: Any) -> Iterator[SheetRow]:
    """A cell that is merged down several rows gives its text to each that has one of its own."""
    merged, uncalculated = _unlisted(sheet)
    carried: dict[int, tuple[str, int]] = {}
    sheet.reset_dimensions()  # some programs write a wrong size
    for line, cells in enumerate(sheet.iter_rows(), 1):
        texts = [as_text(cell.value, cell.number_format or "") for cell in cells[:MAX_COLUMNS]]
        if not any(texts):
            continue
        first = next(column for column, text in enumerate(texts) if text)
        carried = {column: held for column, held in carried.items() if held[1] >= line}
        filled = dict.fromkeys(uncalculated.get(line, ()), UNCALCULATED) | {at: held[0] for at, held in carried.items()}
        texts += [""] * (max(filled, default=0) + 1 - len(texts))
        for column, text in filled.items():
            texts[column] = text
        starting = merged.get(line, {})
        carried |= {column: (texts[column], last) for column, (_, last) in starting.items() if column < len(texts)}
        yield SheetRow(line, tuple(texts), range(first, starting[first][0] + 1) if first in starting else range(0))


def _unlisted(sheet: Any) -> tuple[dict[int, dict[int, tuple[int, int]]], dict[int, list[int]]]:
    """By line, return where each merged cell ends and which formulas have no result. openpyxl streams neither."""
    from openpyxl.utils import column_index_from_string

    def column(letters: bytes) -> int:
        return column_index_from_string(letters.decode()) - 1

    with sheet._get_source() as source:
        xml = source.read()
    merged: dict[int, dict[int, tuple[int, int]]] = {}
    for left, top, right, bottom in _MERGED.findall(xml):
        merged.setdefault(int(top), {})[column(left)] = column(right), int(bottom)
    uncalculated: dict[int, list[int]] = {}
    for letters, line in _NO_RESULT.findall(xml) if b"<f>" in xml else ():
        uncalculated.setdefault(int(line), []).extend(at for at in [column(letters)] if at < MAX_COLUMNS)
    return merged, uncalculated
