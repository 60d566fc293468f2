"""What people put among a sheet's rows: totals, notes, further headers, and blocks side by side."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from kb_builder.files.workbooks import MAX_COLUMNS, SheetRow

_TOTAL = re.compile(r"(?:(?P<plain>(?:grand |sub-?)totals?|[合总總小] *[计計])|totals?|sum)[:：]?", re.I)
_NOTE = re.compile(
    r"(?:(?:data )?sources?|notes?|prepared by"
    r"|[备備]?[注註]|[说說]明|(?:数据|[资資]料)?[来來]源|[制填]表(?:人|日期|单位)?)"
    r" ?\d?[:：]|[*※] ?\S.{9}",
    re.I,
)
_CENT = Decimal("0.01")

Titles = tuple[str, ...]


def under_one_header(titles: Titles, rows: Iterable[SheetRow]) -> tuple[Titles, list[SheetRow]]:
    """Put each cell under its title where the header comes again, in another order or with further columns."""
    known, merged = set(filter(None, titles)), list(titles)
    places: list[int] | None = None
    kept = []
    for number, row in enumerate(rows):
        if row.cells[: len(titles)] == titles and not any(row.cells[len(titles) :]):
            places = None
        elif number and _is_header(row.cells, known):
            merged += [cell for cell in row.cells if cell and cell not in merged][: MAX_COLUMNS - len(merged)]
            places = [row.cells.index(title) if title and title in row.cells else -1 for title in merged]
        elif places is None:
            kept.append(row if len(merged) == len(titles) else row._replace(cells=row.cells[: len(titles)]))
        else:
            kept.append(row._replace(cells=tuple(row.cells[at] if 0 <= at < len(row.cells) else "" for at in places)))
    return tuple(merged), kept


def _is_header(cells: Sequence[str], titles: set[str]) -> bool:
    shared = len(titles.intersection(cells))
    return shared > 1 and 2 * shared > sum(map(bool, cells))


def in_one_block(titles: Titles, rows: list[SheetRow]) -> tuple[Titles, list[SheetRow]]:
    """Where the whole header is repeated side by side, put the blocks under one another."""
    starts = [at for at, title in enumerate(titles) if title and title == next(filter(None, titles))]
    blocks = [slice(start, end) for start, end in zip(starts, [*starts[1:], len(titles)], strict=False)]
    own = {tuple(filter(None, titles[block])) for block in blocks}
    if len(blocks) < 2 or len(own) > 1 or len(header := own.pop()) < 2:
        return titles, rows
    parts = (
        row._replace(cells=tuple(cell for cell, title in zip(row.cells[block], titles[block], strict=True) if title))
        for block in blocks
        for row in rows
    )
    return header, [row for row in parts if any(row.cells)]


def is_remark(row: SheetRow, titles: Titles) -> bool:
    """Say whether a row is a note, or a heading across the columns."""
    texts = list(filter(None, row.cells))
    is_across = sum(map(bool, titles[row.spanned.start : row.spanned.stop])) > 1
    return (is_across and len(texts) == 1) or (len(titles) > 1 and all(map(_NOTE.match, texts)))


def without_totals(rows: Sequence[SheetRow]) -> Iterator[SheetRow]:
    """Total is also a name, so its row must add up its group, or all rows. At the end, one sum is enough."""
    group: list[SheetRow] = []
    whole: dict[int, Decimal] = {}
    for row in rows:
        if word := _TOTAL.fullmatch(next(filter(None, row.cells), "")):
            own = [sum((_amount(one.cells[at]) for one in group), Decimal()) for at in range(len(row.cells))]
            whole = {at: whole.get(at, 0) + amount for at, amount in enumerate(own)}
            amounts = [(at, shown) for at, shown in enumerate(map(_amount, row.cells)) if shown]
            adds_up = [min(abs(shown - own[at]), abs(shown - whole[at])) < _CENT for at, shown in amounts]
            is_total = word["plain"] or (any(adds_up) and (row is rows[-1] or (all(adds_up) and group[1:])))
            group = []
            if is_total:
                continue
        group.append(row)
        yield row


def _amount(cell: str) -> Decimal:
    digits = re.sub(r"[^-\d.]", "", re.sub(r",(?=\d\d?$)", ".", cell))
    return Decimal(digits if re.fullmatch(r"-?\d{1,30}(?:\.\d+)?", digits) else 0)
