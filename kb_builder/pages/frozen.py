"""A table that stands in pieces side by side, so that its first columns stay in view while the others scroll."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from kb_builder.pages.grids import Cells
from kb_builder.pages.tables import Header
from kb_builder.pages.text import Element

TitledRow = tuple[Header, Element, Cells]


def side_by_side(rows: Iterable[TitledRow]) -> Iterator[TitledRow]:
    """Join the rows under each header to those under the next, if that has as many and only other titles."""
    left: list[TitledRow] = []
    for _, group in groupby(rows, itemgetter(0)):
        right = list(group)
        if len(left) == len(right) and _titles(left[0][0]).isdisjoint(_titles(right[0][0])):
            header = _joined(left[0][0], right[0][0])
            pairs = zip(left, right, strict=True)
            left = [(header, row, [*_padded(first, own), *cells]) for (own, _, first), (_, row, cells) in pairs]
        else:
            yield from left
            left = right
    yield from left


def _titles(header: Header) -> set[str]:
    return {column.title for column in header.columns}


def _joined(left: Header, right: Header) -> Header:
    moved = (column._replace(index=left.width + column.index) for column in right.columns)
    return Header((*left.columns, *moved), left.width + right.width, [*_padded(left.cells, left), *right.cells])


def _padded(cells: Cells, header: Header) -> Cells:
    return [*cells, *[None] * header.width][: header.width]
