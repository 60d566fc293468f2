"""Titles paired with their values: in the same line, the next cell or block, a column beside them, or just above."""

import re
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter

from lxml import etree

from kb_builder.pages.line_titles import (
    EDGE,
    TITLE_TAGS,
    Pair,
    block_of,
    is_label,
    titles_in_line,
    trimmed,
    without_actions,
)
from kb_builder.pages.text import Element, Piece, pieces_of, text_of, tidy
from kb_builder.regexes import on_use

MAX_STACKED = 30
_HEADINGS = frozenset({"h2", "h3", "h4", "h5"})
_STRESSED = _HEADINGS | {"b", "strong"}
_DIGIT = on_use(r"\d")
_CELL_TAGS = frozenset({"td", "th", "dt"})
_ROWS_BELOW = etree.XPath(
    "(following-sibling::tr[position() < 3] | ../following-sibling::*[1]/tr[position() < 3])[position() < 3]"
)


def pairs_in(scope: Element) -> list[Pair]:
    lines = _lines_in(scope)
    cut = [titles_in_line(line) for line in lines]
    pairs = []
    for number, found in enumerate(cut):
        for pair in found:
            if not pair.value and pair is found[-1]:
                value = _on_same_line(pair, lines[number]) or _following(pair, scope, lines, cut, number + 1)
                pair = Pair(pair.title, pair.element, value, pair.marked)
            if len(pair.value) > 1:
                pair = pair._replace(value=without_actions(pair.value))
            if pair.value or pair.marked:
                pairs.append(pair)
            if "/" in pair.title and pair.marked:
                pairs += _slashed(pair)
        if len(line := lines[number]) == 2 and _is_caption(line[1].element) and is_label(line[1].text):
            pairs.append(Pair(tidy(line[1].text), line[1].element, line[:1], False))
    return pairs


def _slashed(pair: Pair) -> list[Pair]:
    """Return a pair for each part of one such as "Height/Weight: 6-4/205"."""
    titles, values = pair.title.split("/"), "".join(piece.text for piece in pair.value).split("/")
    # "Country/Region" is one title, which may have two values.
    if len(titles) != len(values) or not all(map(is_label, titles)) or not all(map(_DIGIT.search, values)):
        return []
    parts = zip(titles, values, strict=True)
    return [Pair(title.strip(), pair.element, [pair.value[0]._replace(text=text)], True) for title, text in parts]


def _on_same_line(pair: Pair, line: list[Piece]) -> list[Piece]:
    """Where a box has a title on each line, and the box beside it as many lines, return the line beside the title."""
    block = block_of(pair.element)
    box = block if len(block) and block.find("br") is not None else block.getparent()
    if box is None or len(box) >= 2 * MAX_STACKED or box.tag == "tr" or (beside := box.getnext()) is None:
        return []
    return _stacked(box, beside).get(tidy("".join(piece.text for piece in line)), [])


@lru_cache(maxsize=4)
def _stacked(box: Element, beside: Element) -> dict[str, list[Piece]]:
    """Titles with no colon are told from a column of data by having no figures, where the lines beside them do."""
    if box.tag != beside.tag and {box.tag, beside.tag} not in ({"th", "td"}, {"dt", "dd"}):
        return {}
    if len(beside) > 4 * MAX_STACKED or any(len(child) > 2 for child in box):
        return {}
    titles = [tidy("".join(piece.text for piece in line)) for line in _lines_in(box)]
    is_marked = all(title.endswith((":", "：")) for title in titles)
    is_plain = len(titles) > 3 and box.find(".//a") is None and not re.search(r"[\d:：]", "".join(titles))
    if not (titles[1:] and (is_marked or (is_plain and _DIGIT.search(text_of(beside))))):
        return {}
    values = _lines_in(beside)
    return dict(zip(titles, values, strict=True)) if len(values) == len(titles) else {}


def _lines_in(scope: Element) -> list[list[Piece]]:
    pieces = pieces_of(scope)
    return [line for _, group in groupby(pieces, attrgetter("line")) if (line := trimmed(list(group), EDGE))]


def _following(pair: Pair, scope: Element, lines: list[list[Piece]], cut: list[list[Pair]], start: int) -> list[Piece]:
    """Return the value of a title that ends its line: the next cell, the next block or the next line."""
    block = block_of(pair.element)
    if not pair.marked and (figure := _figure_above(block)) is not None:
        return pieces_of(figure)
    if start >= len(lines):
        return []
    if block.tag in _CELL_TAGS and not len(block):
        return _beside(block)
    following = lines[start][0].element
    holder = next((up for up in (block, *block.iterancestors()) if up.tag in _CELL_TAGS or up is scope), block)
    ancestry = [following, *following.iterancestors()]
    if holder.tag in _CELL_TAGS and holder not in ancestry:
        return _beside(holder)
    own = {block, *block.iterancestors()}
    box = next((below for below, above in pairwise(ancestry) if above in own), None)
    if box is None or following in own or block_of(following) in own:
        return [] if _starts_marked(cut[start], lines[start]) else lines[start]
    # A plain text is no title of the section that a heading opens after it.
    opens_section = not pair.marked and block_of(following).tag in _HEADINGS and len(box) > 1 and block.tag == "p"
    return [] if opens_section or _starts_marked(cut[start], lines[start]) or _too_far(block, box) else pieces_of(box)


def _figure_above(caption: Element) -> Element | None:
    """Return the value that shares a box with just this text, which stands under it as its caption."""
    figure = caption.getprevious()
    if figure is None or caption.getnext() is not None or figure.getprevious() is not None or caption.tag in _CELL_TAGS:
        return None
    text = text_of(figure)
    is_number = len(text) < 20 and re.match(r"\W{0,2}\d", text) and not _DIGIT.search(text_of(caption))
    return figure if is_number or (text and _is_caption(caption)) else None


def _is_caption(element: Element) -> bool:
    """Say whether it is the second and lesser of two parts of a box, beside another box of the same two."""
    if (above := element.getprevious()) is None or (box := element.getparent()) is None or len(box) != 2:
        return False
    is_lesser = element.tag == "small" or (above.tag in _STRESSED and element.tag in ("span", "p", "div"))
    others = (other for other in (box.getnext(), box.getprevious()) if other is not None)
    return is_lesser and any([one.tag for one in other] == [above.tag, element.tag] for other in others)


def _beside(cell: Element) -> list[Piece]:
    """Return the value of the title in a cell or a `<dt>`."""
    if (below := _only_cell_below(cell)) is not None:
        return pieces_of(below)
    value: list[Piece] = []
    taken = 0
    for sibling in cell.itersiblings():
        if taken and (sibling.tag != "dd" or cell.tag != "dt"):
            break
        if sibling.tag in TITLE_TAGS:
            return []
        pieces = pieces_of(sibling)
        if "".join([piece.text for piece in pieces]).strip() not in (":", "："):
            value += [piece._replace(line=piece.line + 10**6 * taken) for piece in pieces] if taken else pieces
            taken += 1
    return value


def _only_cell_below(cell: Element) -> Element | None:
    """Where a row of titles has just one row of values under it, return the value under a title."""
    row = cell.getparent()
    if row is None or row.tag != "tr" or len(row) == 2 or len({one.tag for one in row}) > 1:
        return None
    before = row.getprevious()
    if len(row) == 1:
        below = row.getnext()
        return below[0] if below is not None and len(below) == 1 and below[0].tag == "td" else None
    if before is not None and sum(bool(text_of(one)) for one in before) > 1:
        return None
    following = _ROWS_BELOW(row)
    # A row of words, after one with numbers, holds further titles.
    alike = [len(one) == len(row) for one in following]
    if alike == [True, True] and [bool(_DIGIT.search(text_of(one))) for one in following] == [True, False]:
        alike.pop()
    if alike not in ([True], [True, False]) or re.search(r"[\d:：]", text_of(row)):
        return None
    # Plain cells in pairs may as well be titles each before its value, unless a number stands first below.
    is_header = cell.tag == "th" or len(row) % 2 or _DIGIT.search(text_of(following[0][0]))
    return following[0][row.index(cell)] if is_header else None


def _starts_marked(pairs: list[Pair], line: list[Piece]) -> bool:
    return (
        bool(pairs)
        and pairs[0].marked
        and tidy(line[0].text).startswith(pairs[0].title[:2])
        and len(pairs[0].title) < 25
    )


def _too_far(block: Element, box: Element) -> bool:
    """Say whether the box lies outside the small group that the title heads, or is a whole part of the page."""
    parent = box.getparent()
    steps = next(step for step, up in enumerate((block, *block.iterancestors())) if up is parent)
    return steps > 3 or any(count > 300 for count, _ in enumerate(box.iter()))
