"""Titles that stand before their values: "Price: 5", a vertical table's rows, a definition list."""

import re
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from lxml import etree

from kb_builder.pages.text import INLINE, Element, Piece, pieces_of, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values.remembering import Remembered

MAX_LABEL = 40
MAX_STACKED = 30
MAX_LINE = 5000
"""Further into one line, a colon is taken for prose."""

_COLON = on_use(r"(?<![\d\s])\s*:(?!//)|(?<=\d)\s*:(?!\s*\d\d)|(?<=[^\W\d]-\d\d):|：|^\s*:")
_BEFORE_TITLE = on_use(r".*(?:[|｜;；,，。•·\u2003\u3000]|\s[/\-–—]\s|[a-z\d)]{3}\.\s|\xa0\xa0)", re.S)
_LAST_WORD = on_use(
    r"(?:(?<![\u3400-\u9fff])[\u3400-\u9fff]\s+)+[\u3400-\u9fff]\s*$"
    r"|[\u3400-\u9fff]+(?:[(（][^()（）]*[)）])?\s*$|\S+\s*$"
)
_SPACED = on_use(r"(?:^|(?<=[^\u3400-\u9fff]))(?:[\u3400-\u9fff]\s*){2,4}$")
_BULLET = "[◎●◆■□★※【]"
_SET_OFF = on_use(
    rf"(?P<bullet>{_BULLET}\s*)?"
    r"(?P<title>(?:[\u3400-\u9fff]\s+){1,3}[\u3400-\u9fff]|[\u3400-\u9fff]{2,6}"
    r"|[A-Za-z][A-Za-z .]{1,24}(?=\u2003))(?(bullet)[\s】]+|[\u3000\u2003]\s*)(?=\S)"
)
"""A title with no colon, set off by a bullet, brackets or a wide space."""
_SETTING_OFF = on_use(rf"^{_BULLET}|[\u3000\u2003]")
_FILE_LINK = on_use(r"\W*(?:pdf|docx?|html|download|view|details|more|查看|详情|下载|更多)\W*", re.I)
_PARTED = on_use(r"\w(?:\s*[|｜]|\s[-–—])\s*$")
_YEAR = on_use(r" ?\d{4} ")
_LETTER = on_use(r"[^\W\d_]|#")
_EDGE = " \t\r\n\xa0\u2003\u3000"
_SEPARATORS = _EDGE + "|｜/;；,，•·"
_TITLE_TAGS = frozenset({"th", "dt"})
_CELL_TAGS = frozenset({"td", "th", "dt"})
_STRESSED_TAGS = frozenset({"b", "strong", "label"})
_ROWS_BELOW = etree.XPath(
    "(following-sibling::tr[position() < 3] | ../following-sibling::*[1]/tr[position() < 3])[position() < 3]"
)


class Pair(NamedTuple):
    title: str
    element: Element
    """What holds the title."""
    value: list[Piece]
    marked: bool
    """Whether a colon or the markup says that it is a title. Otherwise it is only a short text that comes first."""


def pairs_in(scope: Element) -> list[Pair]:
    lines = _lines_in(scope)
    cut = [_cut(line) for line in lines]
    pairs = []
    for number, found in enumerate(cut):
        for pair in found:
            if not pair.value and pair is found[-1]:
                value = _on_same_line(pair, lines[number]) or _following(pair, scope, lines, cut, number + 1)
                pair = Pair(pair.title, pair.element, value, pair.marked)
            if pair.value or pair.marked:
                pairs.append(pair)
    return pairs


def _cut(line: list[Piece]) -> list[Pair]:
    """Cut a line into titles and what follows each."""
    if len(line) == 1 and (title := _WHOLE_TITLES[line[0].text]) is not None:
        element = line[0].element
        return [Pair(title, element, [], _block_of(element).tag in _TITLE_TAGS)] if title else []
    text = "".join([piece.text for piece in line])
    titles = _colon_titles([piece.text for piece in line])
    marked = bool(titles)
    if not titles and (spaced := _set_off(text)):
        marked = spaced["bullet"] is not None
        titles = [(*spaced.span("title"), spaced.end())]
    elif not titles or titles[0][0] >= len(line[0].text):
        bare = _bare_titles(line)
        titles = [title for title in bare if not titles or title[1] < titles[0][0]] + titles
    pairs = []
    for (start, end, after), following in zip(titles, [*titles[1:], None], strict=False):
        value = _slice(line, after, following[0] if following else len(text))
        element = _slice(line, start, end)[0].element
        value = _within(element, value)
        pairs.append(
            Pair(
                tidy(text[start:end]),
                element,
                _trimmed(value, _SEPARATORS if following else _EDGE),
                (marked and after > end) or _block_of(element).tag in _TITLE_TAGS,
            )
        )
    return pairs


def _within(holder: Element, value: list[Piece]) -> list[Piece]:
    """End a value before a link to a file, and with the `<span>` that it shares with its title, if another follows."""
    if (
        value[1:]
        and value[1].element.tag == "a"
        and _FILE_LINK.fullmatch(value[1].text)
        and _PARTED.search(value[0].text)
    ):
        return [value[0]._replace(text=value[0].text.rstrip(_EDGE + "|｜-–—"))]
    if not value[1:] or holder.tag != "span" or not holder.tail or holder.tail.strip(_EDGE + "|｜"):
        return value
    following, inside = holder.getnext(), set(holder.iter())
    own = [piece for piece in value if piece.element in inside]
    is_whole = any(map(str.isalnum, "".join(piece.text for piece in own)))
    return own if is_whole and following is not None and following.tag == holder.tag else value


def _set_off(text: str) -> re.Match[str] | None:
    return _SET_OFF.match(text) if _SETTING_OFF.search(text) else None


def _whole_title(text: str) -> str | None:
    """Return a text node as a title, or "" if it cannot be one. None if it holds a title and more."""
    if _colon_titles([text]) or _set_off(text):
        return None
    return tidy(text) if _is_label(text) else ""


_WHOLE_TITLES = Remembered(_whole_title)


def _colon_titles(nodes: list[str]) -> list[tuple[int, int, int]]:
    """Return where each title in a line's text nodes starts and ends, and where its value starts."""
    text = "".join(nodes)
    if ":" not in text and "：" not in text:
        return []
    titles = []
    floor = 0
    for colon in _COLON.finditer(text, 0, MAX_LINE):
        end = len(text[: colon.start()].rstrip())
        start = 0
        for node in nodes:
            if start + len(node) >= end:
                break
            start += len(node)
        shares_node = start < floor
        start = max(start, floor)
        separated = _BEFORE_TITLE.match(text, max(start, end - 4 * MAX_LABEL), end)
        follows_year = separated and _YEAR.match(text, separated.end())
        if separated and not follows_year:
            start = separated.end()
        elif (shares_node or follows_year) and (word := _LAST_WORD.search(text, max(start, end - MAX_LABEL), end)):
            if _is_in_value(text, floor, word, colon):
                continue
            start = word.start()
        # A Chinese title is often padded to the width of the others, with spaces or an element between its characters.
        if len(text[start:end].strip()) == 1 and (spaced := _SPACED.search(text, max(floor, end - MAX_LABEL), end)):
            start = min(start, spaced.start())
        if _is_label(text[start:end]):
            titles.append((start, end, colon.end()))
            floor = colon.end()
    return titles


def _is_in_value(text: str, start: int, word: re.Match[str], colon: re.Match[str]) -> bool:
    """Tell the second colon of "Title: Star Wars: A New Hope" from that of "Author: Ann Lee Price: 5"."""
    if not text[start : word.start()].strip():
        return True
    around = text[start : colon.end() + 4]
    return word[0].isascii() and text.count(":", 0, MAX_LINE) < 3 and not any(map(str.isdigit, around))


def _bare_titles(line: list[Piece]) -> list[tuple[int, int, int]]:
    """Return the first text of the line, and each later one that is stressed as the first is."""
    if not _is_label(line[0].text):
        return []
    position = len(line[0].text)
    titles = [(0, position, position)]
    stress = line[0].element.tag
    for piece in line[1:] if stress in _STRESSED_TAGS else ():
        end = position + len(piece.text)
        if piece.element.tag == stress and position > titles[-1][1] + 1 and _is_label(piece.text):
            titles.append((position, end, end))
        position = end
    return titles


def _is_label(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 6 and sum(map(len, words)) <= MAX_LABEL and _LETTER.search(text) is not None


def _on_same_line(pair: Pair, line: list[Piece]) -> list[Piece]:
    """Where a cell has a title on each line, and the next cell as many lines, return the line beside the title."""
    if not pair.marked or len(cell := _block_of(pair.element)) == 0 or cell.tag not in _CELL_TAGS:
        return []
    if (beside := cell.getnext()) is None or not 0 < len(cell.findall("br")) < MAX_STACKED:
        return []
    titles, values = _lines_in(cell), _lines_in(beside)
    texts = [tidy("".join(piece.text for piece in one)) for one in titles]
    own = tidy("".join(piece.text for piece in line))
    is_stack = len(titles) == len(values) > 1 and all(text.endswith((":", "：")) for text in texts)
    return values[texts.index(own)] if is_stack and own in texts else []


def _lines_in(scope: Element) -> list[list[Piece]]:
    pieces = pieces_of(scope)
    return [line for _, group in groupby(pieces, attrgetter("line")) if (line := _trimmed(list(group), _EDGE))]


def _following(pair: Pair, scope: Element, lines: list[list[Piece]], cut: list[list[Pair]], start: int) -> list[Piece]:
    """Return the value of a title that ends its line: the next cell, the next block or the next line."""
    block = _block_of(pair.element)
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
    if box is None or following in own or _block_of(following) in own:
        return [] if _starts_marked(cut[start], lines[start]) else lines[start]
    return [] if _starts_marked(cut[start], lines[start]) or _too_far(block, box) else pieces_of(box)


def _figure_above(caption: Element) -> Element | None:
    """Return the number that shares a box with just this text, which stands under it as its caption."""
    figure = caption.getprevious()
    if figure is None or caption.getnext() is not None or figure.getprevious() is not None or caption.tag in _CELL_TAGS:
        return None
    text = text_of(figure)
    return (
        figure if len(text) < 20 and re.match(r"\W{0,2}\d", text) and not re.search(r"\d", text_of(caption)) else None
    )


def _beside(cell: Element) -> list[Piece]:
    """Return the value of the title in a cell or a `<dt>`."""
    if (below := _only_cell_below(cell)) is not None:
        return pieces_of(below)
    value: list[Piece] = []
    taken = 0
    for sibling in cell.itersiblings():
        if taken and (sibling.tag != "dd" or cell.tag != "dt"):
            break
        if sibling.tag in _TITLE_TAGS:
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
    if alike == [True, True] and [bool(re.search(r"\d", text_of(one))) for one in following] == [True, False]:
        alike.pop()
    if alike not in ([True], [True, False]) or re.search(r"[\d:：]", text_of(row)):
        return None
    # Plain cells in pairs may as well be titles each before its value, unless a number stands first below.
    is_header = cell.tag == "th" or len(row) % 2 or re.search(r"\d", text_of(following[0][0]))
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


def _block_of(element: Element) -> Element:
    while element.tag in INLINE and (parent := element.getparent()) is not None:
        element = parent
    return element


def _slice(line: list[Piece], start: int, end: int) -> list[Piece]:
    pieces = []
    for piece in line:
        if start < len(piece.text) and end > 0:
            pieces.append(Piece(piece.text[max(start, 0) : end], piece.element, piece.line))
        start -= len(piece.text)
        end -= len(piece.text)
    return pieces


def _trimmed(pieces: list[Piece], characters: str) -> list[Piece]:
    while pieces and not pieces[0].text.strip(_EDGE):
        del pieces[0]
    while pieces and not pieces[-1].text.strip(characters):
        pieces.pop()
    if pieces and pieces[-1].text[-1] in characters:
        pieces[-1] = Piece(pieces[-1].text.rstrip(characters), pieces[-1].element, pieces[-1].line)
    return pieces
