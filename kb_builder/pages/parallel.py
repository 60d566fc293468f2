"""A table's row that holds several, since each of its cells has one line for each of them."""

import re
from collections import Counter
from itertools import pairwise

from lxml import etree

from kb_builder.pages.text import INLINE, Element, lines_of, text_of

LEAST_CELLS = 3


def part_parallel_rows(root: Element) -> None:
    cells = dict.fromkeys(cell for one in root.iter("br", "p") if (cell := one.getparent()) is not None)
    rows = Counter(cell.getparent() for cell in cells if cell.tag == "td" and _is_unspanned(cell))
    for row in (row for row, count in rows.items() if row is not None and count == len(row) >= LEAST_CELLS):
        columns = [lines_of(cell) for cell in row]
        if _are_parallel(columns) and _has_plain_header(row):
            lines = [_markup_of_lines(cell) for cell in row]
            if {len(own) for own in lines} == {len(columns[0])}:
                _replace(row, lines)


def _is_unspanned(cell: Element) -> bool:
    return cell.get("colspan", "1") == cell.get("rowspan", "1") == "1"


def _are_parallel(columns: list[list[str]]) -> bool:
    """A second line that is a translation, a unit or a remark has another form than the first."""
    if len(columns[0]) < 2 or any(len(lines) != len(columns[0]) for lines in columns):
        return False
    forms = [set(map(_form, lines)) for lines in columns]
    return all(len(own) == 1 for own in forms) and any(one != other for one, other in pairwise(forms))


def _form(line: str) -> tuple[bool, ...]:
    has_digits = any(map(str.isdigit, line))
    return has_digits, any(map(str.isalpha, line)), line.isascii(), has_digits and ":" in line, line[0] in "(（["


def _has_plain_header(row: Element) -> bool:
    """Say whether each column has one title. Where a title has two lines, so has each record."""
    table = next(row.iterancestors("table"), None)
    heads = [] if table is None else (head for head in table.iterfind("*/tr") if len(head) == len(row))
    head = next(iter(heads), row)
    return head is not row and all(len(lines_of(cell)) == 1 and not re.search(r"[\d/]", text_of(cell)) for cell in head)


def _markup_of_lines(cell: Element) -> list[list[Element | str]]:
    """Return the parts of each line that has text."""
    lines: list[list[Element | str]] = [[cell.text or ""]]
    for child in cell:
        if child.tag in INLINE:
            lines[-1] += child, child.tail or ""
        else:
            lines += [child], [child.tail or ""]
    return [line for line in lines if any((part if isinstance(part, str) else text_of(part)).strip() for part in line)]


def _marks(element: Element) -> dict[str, str]:
    return {"class": classes} if (classes := element.get("class")) else {}


def _replace(row: Element, lines: list[list[list[Element | str]]]) -> None:
    """The row itself keeps the first line."""
    cells = list(row)
    del row[:]
    for number, contents in enumerate(zip(*lines, strict=True)):
        if number:
            row.addnext(row := etree.Element("tr", _marks(row)))
        for whole, parts in zip(cells, contents, strict=True):
            cell = etree.SubElement(row, "td", _marks(whole))
            for part in parts:
                if not isinstance(part, str):
                    part.tail = None
                    cell.append(part)
                elif len(cell):
                    cell[-1].tail = part
                else:
                    cell.text = part
