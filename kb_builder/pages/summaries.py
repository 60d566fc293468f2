"""The rows of a table that are no records: totals, the numbers of its columns, headings of its parts, messages."""

import re
from collections.abc import Sequence

from kb_builder.pages.grids import Cells, Row
from kb_builder.pages.notices import Notice, notice_in
from kb_builder.pages.text import Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values import is_blank
from kb_builder.values.words import ABSENT

MAX_FOOT = 2
"""A footer of more rows may hold records."""

_SUM = on_use(
    r"(?i)(?:(?P<total>(?:grand |sub-?)?totals?|[合总總小共]\s*[计計]|[汇匯][总總])"
    r"|sum|average|mean|overall|平均[值数數]?|[总總][数數和])\s*(?:[(（]\d+\w?[)）]|[*†])?[:：]?"
)
"""Before a table's end, any but a total may as well be a record, as "Average" is among grades."""
_NAMED_TOTAL = on_use(r".{1,30}(?:\btotals?|[合总總小][计計])[:：]?|totals? (?:for|of) .{1,30}", re.I)
"""It may as well be a record, as in a balance sheet, unless it stands across several columns."""
_FIGURE = on_use(r"\W?\d")
_ANY = ("", "all", "any", "全部", "不限")
_NO_RANK = ("", "-", "—", "–", "--")
"""A total has no rank, and so its word may stand in the second cell."""


def is_no_record(cells: Cells, is_first: bool, following: Sequence[Row]) -> bool:
    """`following` has the next two rows, if the table has so many."""
    if (cell := cells[0]) is None:
        return False
    first = _text(cell)
    if (summed := _sum_in(first, cells)) and (summed["total"] or all(_is_sum(below) for _, below in following)):
        return True
    if _is_in_foot(cell) or (is_first and (_is_preamble(first, cells) or _is_heading(cells, following))):
        return True
    if len(cells) > 1 and cells[1] is cell:
        return _NAMED_TOTAL.fullmatch(first) is not None
    return _is_bold(cell) and bool(following) and _heads_a_part(cells, following[0][1])


def may_sum_up(texts: Sequence[str], first: str) -> bool:
    """Say whether a row of these texts may be a total. `first` is the first of them, tidied."""
    return _SUM.fullmatch(tidy(texts[1]) if first in _NO_RANK else first) is not None


def _sum_in(first: str, cells: Cells) -> re.Match[str] | None:
    return _SUM.fullmatch(_text(cells[1]) if first in _NO_RANK and cells[1:] else first)


def _is_sum(cells: Cells) -> bool:
    return not cells or cells[0] is cells[-1] or _sum_in(_text(cells[0]), cells) is not None


def _is_in_foot(cell: Element) -> bool:
    row = cell.getparent()
    section = None if row is None else row.getparent()
    if section is None or section.tag != "tfoot":
        return False
    return len(section) <= MAX_FOOT and bool(section.xpath("../tbody/tr"))


def _is_preamble(first: str, cells: Cells) -> bool:
    """Say whether the row under a header numbers the columns, or only says that there are no rows."""
    if first.strip("()（）") == "1":
        return len(cells) > 2 and all(_text(cell).strip("()（）") == str(n) for n, cell in enumerate(cells, 1))
    return _stands_alone(cells) and (first.lower().startswith("no data") or notice_in([first]) is Notice.NOTHING_FOUND)


def _is_heading(cells: Cells, following: Sequence[Row]) -> bool:
    """Say whether the row under a header filters its columns, or has further titles where the next has figures."""
    texts = list(map(_text, cells))
    if len(texts) < 3 or any(map(_FIGURE.search, texts)):
        return False
    fields = sum(cell is not None and cell.find(".//input") is not None for cell in cells)
    if all(text.lower() in _ANY for text in texts) or (2 * fields > len(cells) and sum(map(bool, texts)) < 2):
        return True
    below = following[0][1] if following else ()
    words = [text for text, cell in zip(texts, below, strict=False) if _FIGURE.match(_text(cell))]
    is_linked = any(cell is not None and cell.find(".//a") is not None for cell in cells)
    # A record may have a few words for figures, as "Free" and "Unlimited".
    least = 2 if "".join(texts).isascii() != "".join(map(_text, below)).isascii() else 4
    return len(set(words)) == len(words) >= least and not is_linked and not any(map(_is_absent, words))


def _is_absent(text: str) -> bool:
    return is_blank(text) or text.lower() in ABSENT


def without_remarks(cells: Cells, beside: Cells) -> Cells:
    """A remark across columns, some of which hold figures in the row beside it, is no value of the others."""
    figures = [bool(_FIGURE.match(_text(cell))) for cell in beside]
    if len(figures) != len(cells):
        return cells
    remarks = {cell for cell, has in zip(cells, figures, strict=True) if has and not _FIGURE.search(_text(cell))}
    return [None if cell in remarks and not has else cell for cell, has in zip(cells, figures, strict=True)]


def _heads_a_part(cells: Cells, below: Cells) -> bool:
    """Say whether it has just its bold first cell, and that of the row below is not bold."""
    return len(cells) > 2 and _stands_alone(cells) and bool(below) and not _is_bold(below[0])


def _stands_alone(cells: Cells) -> bool:
    return len(cells) > 1 and not any(map(_text, cells[1:]))


def _is_bold(cell: Element | None) -> bool:
    return cell is not None and (cell.tag == "th" or (len(cell) == 1 and cell[0].tag in ("b", "strong")))


def _text(cell: Element | None) -> str:
    return "" if cell is None else text_of(cell) if len(cell) else (cell.text or "").strip()
