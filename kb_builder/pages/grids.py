"""Rows of cells, as browsers lay them out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from lxml import etree

from kb_builder.pages.text import Element
from kb_builder.regexes import on_use

MAX_COLUMNS = 1000

Cells = Sequence[Element | None]
"""A row by column. A cell that spans columns or rows stands in each of them."""
Row = tuple[Element, Cells]

_SPANS = etree.XPath("boolean(*/*/@colspan | */*/@rowspan)")
_LEADING_NUMBER = on_use(r"\s*\+?(\d{1,9})")


def laid_out(section: Element | None, rows: list[Element]) -> Iterable[Row]:
    table = zip(rows, map(cells_of, rows), strict=True)
    return _spanned(table) if section is not None and _SPANS(section) else table


def _spanned(table: Iterable[tuple[Element, list[Element]]]) -> Iterator[Row]:
    hanging: dict[int, tuple[Element, int]] = {}
    width = 0
    for row, own in table:
        placed = {index: cell for index, (cell, _) in hanging.items()}
        hanging = {index: (cell, left - 1) for index, (cell, left) in hanging.items() if left != 1}
        # A script that merges cells only hides those that the first now covers.
        is_merged = len(own) + len(placed) > width
        index = 0
        for cell in own:
            if is_merged and index in placed and _is_hidden(cell):
                index += 1
                continue
            while index in placed:
                index += 1
            columns = range(index, min(index + (_span(cell, "colspan") or 1), MAX_COLUMNS))
            placed.update(dict.fromkeys(columns, cell))
            # A rowspan of 0 counts down past 1, so it lasts to the end of its section.
            if (height := _span(cell, "rowspan")) != 1:
                hanging.update(dict.fromkeys(columns, (cell, height - 1)))
            index = columns.stop
        width = max(placed, default=-1) + 1
        yield row, list(map(placed.get, range(width)))


def cells_of(row: Element) -> list[Element]:
    if row.tag == "tr":
        return list(row.iterchildren("td", "th"))
    while len(row) == 1 and len(row[0]):
        row = row[0]
    return [cell for cell in row if cell.tag not in ("br", "input")]


def _span(cell: Element, attribute: str) -> int:
    number = _LEADING_NUMBER.match(cell.get(attribute, ""))
    return int(number[1]) if number else 1


def _is_hidden(cell: Element | None) -> bool:
    return cell is not None and cell.get("hidden") is not None


class MarkedColumns(dict[int, dict[str | None, int]]):
    """By a header's width, the column of each class, if a table's last full row has another class on every cell."""

    def __init__(self, table: list[Row]) -> None:
        self._table = table

    def __missing__(self, width: int) -> dict[str | None, int]:
        full = next((cells for _, cells in reversed(self._table) if len(cells) == width), ())
        columns = {cell.get("class"): index for index, cell in enumerate(full) if cell is not None}
        return self.setdefault(width, columns if len(columns) == width else {})


def fitted(row: Element, cells: Cells, width: int, marked: MarkedColumns) -> Cells:
    """Return a row of another width than its header's as it is shown under that."""
    if row.tag != "tr":
        return _by_marks(cells, marked[width])
    shown = [cell for cell in cells if not _is_hidden(cell)]
    return shown if len(shown) == width else cells


def _by_marks(cells: Cells, columns: dict[str | None, int]) -> Cells:
    """A row of divs may leave a cell out, or have a further one, and still show the rest under their titles."""
    marked = [(columns[mark], cell) for cell in cells if cell is not None and (mark := cell.get("class")) in columns]
    is_in_order = all(one < other for (one, _), (other, _) in pairwise(marked))
    is_known = len(marked) > 1 and len(marked) in (len(cells), len(columns))
    return list(map(dict(marked).get, range(len(columns)))) if is_in_order and is_known else cells
