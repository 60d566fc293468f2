"""The headers that give a table's columns their titles, and the rows of data under them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from lxml import etree

from kb_builder.pages.grids import MAX_COLUMNS, Cells, MarkedColumns, Row, fitted, laid_out
from kb_builder.pages.summaries import is_no_record, may_sum_up, without_remarks
from kb_builder.pages.text import Element, lines_of, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values.units import BRACKETS, is_unit

MAX_HEADER_ROWS = 4
PARAGRAPH = 80


_DIGIT = on_use(r"\d")
_ASIDE = on_use(r"sponsored|advert|\bads?\b|\bnext\b|\bpage \d|广告|廣告|推广|赞助|下一[页頁]", re.I)


class Column(NamedTuple):
    title: str
    index: int  # type: ignore[assignment]
    line: int | None = None
    """Set where each line of the header's cell is the title of that line of the cells below."""
    slashed: bool = False
    """Whether the titles stand in one line with a slash between them, as their values then may."""


@dataclass(frozen=True, eq=False)
class Header:
    columns: tuple[Column, ...]
    """Each column under every title that it may go by, the fullest first."""
    width: int
    cells: Cells

    @cached_property
    def blocks(self) -> list[tuple["Header", int]]:
        """Where a long list is set in blocks side by side, each under the same titles: their headers and starts."""
        starts = _block_starts(self.columns)
        size = starts[1] - starts[0] if starts else 0
        columns = tuple(
            one._replace(index=one.index - starts[0]) for one in self.columns if starts and one.index < starts[1]
        )
        return [(Header(columns, size, self.cells[start : start + size]), start) for start in starts]


def titled_rows(
    rows: Iterable[Element], is_title: Callable[[str], bool], least: int, across: bool = False
) -> Iterator[tuple[Header, Element, Cells]]:
    """Yield the data rows under each header in which `least` columns have a title that `is_title` accepts.

    A header holds on through later tables whose rows are like its own. With `across`, columns are read as rows.
    """
    header = None
    last: Cells = ()
    sections = ((section, list(own)) for section, own in groupby(rows, etree._Element.getparent))
    grouped = groupby(sections, lambda member: _table_of(member[0]))
    tables = ([row for section, own in members for row in laid_out(section, own)] for _, members in grouped)
    for table in map(_turned, _stacked(tables)) if across else tables:
        opening = True
        position = 0
        marked = MarkedColumns(table)
        while position < len(table):
            row, cells = table[position]
            doubtful = header is None or opening or not last or _may_be_header(cells, header)
            if doubtful and _may_open_header(cells, is_title):
                depth = _header_depth(table, position)
                found = _header([cells for _, cells in table[position : position + depth]])
                titled = {(found.cells[one.index], one.line or 0) for one in found.columns if is_title(one.title)}
                if len(titled) >= least and not _is_banner(cells):
                    header, opening, last = found, False, ()
                    position += depth
                    continue
            position += 1
            if header is None or (header.width > 1 and _is_banner(cells)):
                continue
            if len(cells) != header.width and not (across or opening):
                cells = fitted(row, cells, header.width, marked)
            if opening and (len(cells) != header.width or _all_headings(cells) or not _continues(cells, last)):
                header = None
            elif is_no_record(cells, not last, table[position : position + 2]):
                continue
            elif not _is_aside(cells, header) and not (len(row) == 1 and _goes_on(row[0], cells, last)):
                beside = last or (table[position][1] if position < len(table) else ())
                opening, last = False, cells
                yield header, row, cells if len(row) == len(cells) or across else without_remarks(cells, beside)


def are_data(rows: Sequence[Sequence[str]], header: Header) -> bool:
    """Say whether `titled_rows` is sure to yield rows of these texts, if they follow one like them that it yields."""
    firsts, title = [tidy(row[0]) for row in rows], header.cells[0]
    is_title = title is not None and text_of(title) in firsts
    return len(rows[0]) == header.width and not is_title and not any(map(may_sum_up, rows, firsts))


@lru_cache(maxsize=64)
def _block_starts(columns: tuple[Column, ...]) -> list[int]:
    titles = {one.index: one.title for one in reversed(columns)}
    starts = sorted(index for index, title in titles.items() if title == titles[min(titles)])
    bounds = pairwise([*starts, MAX_COLUMNS])
    blocks = {
        frozenset((index - start, titles[index]) for index in titles if start <= index < end) for start, end in bounds
    }
    return starts if len(starts) > 1 and len(blocks) == 1 and len(blocks.pop()) > 1 else []


def _table_of(section: Element | None) -> Element | None:
    return section.getparent() if section is not None and section.tag in ("thead", "tbody", "tfoot") else section


def _stacked(tables: Iterable[list[Row]]) -> list[list[Row]]:
    """Join the tables that go on about the same columns: they are as wide, and their rows have further titles."""
    stacks: list[tuple[list[Row], int, set[str]]] = []
    for table in tables:
        rows = [cells for _, cells in table if not _is_banner(cells)]
        width, titles = max(map(len, rows), default=0), {text_of(cells[0]) for cells in rows if cells[0] is not None}
        if stacks and stacks[-1][1] == width and 2 * len(titles & stacks[-1][2]) < len(titles):
            stacks[-1][0].extend(table)
            stacks[-1][2].update(titles)
        else:
            stacks.append((table, width, titles))
    return [table for table, _, _ in stacks]


def _turned(table: list[Row]) -> list[Row]:
    columns = zip_longest(*(cells for _, cells in table if not _is_banner(cells)))
    return [(next(cell for cell in cells if cell is not None), cells) for cells in columns if set(cells) != {None}]


def _all_headings(cells: Cells) -> bool:
    return all(cell is None or cell.tag == "th" for cell in cells)


def _is_banner(cells: Cells) -> bool:
    """Say whether one cell is all of the row, as in a title, a divider or a pager."""
    return not cells or (len(cells) > 1 and cells[0] is cells[-1])


def _continues(cells: Cells, last: Cells) -> bool:
    """Say whether the row has the same marks as the last one, or the same kinds of text in nearly all its columns."""
    marks = [[cell.get("class") for cell in row if cell is not None] for row in (cells, last)]
    if marks[0] == marks[1] and len(set(marks[0])) > 2:
        return True
    kinds = [(_kind(a), _kind(b)) for a, b in zip(cells, last, strict=False) if a is not None and b is not None]
    return 4 * sum(a != b for a, b in kinds if any(a) and any(b)) <= len(cells)


def _kind(cell: Element) -> tuple[bool, ...]:
    text = text_of(cell)
    return bool(_DIGIT.search(text)), any(map(str.isalpha, text)), not text.isascii(), cell.find(".//a") is not None


def _may_open_header(cells: Cells, is_title: Callable[[str], bool]) -> bool:
    if len(set(cells)) < len(cells):
        return True
    texts = (lines_of(cell) for cell in cells if cell is not None)
    return any(is_title(tidy(text)) for lines in texts for text in titles_in(lines))


def titles_in(lines: list[str]) -> set[str]:
    """Return the titles that a header's cell may hold: all its text, or one on each line or between slashes."""
    if len(lines) == 1 and "/" not in lines[0]:
        return {*lines}
    return {" ".join(lines), *(part for line in lines for part in (line, *line.split("/")))}


def _may_be_header(cells: Cells, header: Header) -> bool:
    first, title = cells[0] if cells else None, header.cells[0]
    if first is None or title is None:
        return False
    if first.tag == "th" and _all_headings(cells):
        return True
    return first.text == title.text and len(first) == len(title) and lines_of(first) == lines_of(title)


def _is_aside(cells: Cells, header: Header) -> bool:
    """Say whether the row is an advert, a pager or the like."""
    distinct = len(set(cells))
    if 2 * distinct > header.width:
        return False
    return distinct == 1 or any(cell is not None and _ASIDE.search(text_of(cell)) for cell in set(cells))


def _goes_on(own: Element, cells: Cells, last: Cells) -> bool:
    """Say whether a row's only cell is a paragraph about the link above it, between cells that span both rows."""
    above = [other for cell, other in zip(cells, last, strict=False) if cell is not other]
    if len(cells) < 2 or len(above) != 1 or above[0] is None or above[0].find(".//a") is None:
        return False
    return own.find(".//a") is None and len(text_of(own)) > max(PARAGRAPH, 2 * len(text_of(above[0])))


def _header_depth(table: list[Row], position: int) -> int:
    depth = 1
    while depth < MAX_HEADER_ROWS and position + depth < len(table):
        above, below = table[position + depth - 1][1], table[position + depth][1]
        groups = [i for i in range(1, min(len(above), len(below))) if above[i] is above[i - 1]]
        if not any(below[i] is not below[i - 1] for i in groups):
            break
        reaches_down = any(a is b for a, b in zip(above, below, strict=False))
        has_digits = any(cell is not None and _DIGIT.search(text_of(cell)) for cell in below)
        if not (reaches_down or _all_headings(below) or not (has_digits or _all_headings(above))):
            break
        depth += 1
    following = [cells for _, cells in table[position + depth - 1 : position + depth + 2]]
    return depth + (len(following) == 3 and _gives_units(*following))


def _gives_units(above: Cells, row: Cells, below: Cells) -> bool:
    """Say whether the row holds nothing but units, each between a title and a figure."""
    columns = zip(above, row, below, strict=False)
    own = (
        (text, under)
        for over, cell, under in columns
        if cell is not None and cell is not over and (text := text_of(cell))
    )
    verdicts = (under is not None and is_unit(text) and _DIGIT.search(text_of(under)) for text, under in own)
    return bool(next(verdicts, None)) and all(verdicts)


def _header(rows: list[Cells]) -> Header:
    stacks, lowest = [], []
    for stack in zip_longest(*rows):
        texts, last = [], None
        for cell in stack:
            if cell is not None and cell is not last:
                texts.append(tuple(lines_of(last := cell)))
        stacks.append(tuple(filter(None, texts)))
        lowest.append(last)
    return Header(_columns(tuple(stacks)), len(stacks), lowest if set(lowest) - {None} else [None])


@lru_cache(maxsize=64)
def _columns(stacks: tuple[tuple[tuple[str, ...], ...], ...]) -> tuple[Column, ...]:
    """For each column, `stacks` has the lines of each cell above it. A site's pages share their few headers."""
    full, partial = [], []
    for index, cells in enumerate(stacks):
        titles = [tidy(" ".join(lines)) for lines in cells]
        named = titles
        if titles[1:] and is_unit(titles[-1]):
            named = [*titles[:-2], f"{titles[-2]} ({titles[-1].strip(BRACKETS)})"]
            partial += [Column(named[-1], index)] * (len(named) > 1)
        if titles:
            full.append(Column(" ".join(named), index))
        if len(titles) > 1:
            partial += [Column(title, index) for title in reversed(titles)]
        if cells and len(stacked := cells[-1] if cells[-1][1:] else cells[-1][0].split("/")) > 1:
            slashed = not cells[-1][1:]
            partial += [Column(tidy(text), index, line, slashed) for line, text in enumerate(stacked) if text.strip()]
    return (*full, *partial)
