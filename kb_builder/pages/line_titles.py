"""The titles in one line of text, such as "Price: 5", and what follows each in that line."""

import re
from typing import NamedTuple

from kb_builder.pages.text import INLINE, Element, Piece, tidy
from kb_builder.regexes import on_use
from kb_builder.values.remembering import Remembered

MAX_LABEL = 40
MAX_LINE = 5000
"""Further into one line, a colon is taken for prose."""
_COLON = on_use(r"(?<![\d\s])\s*:(?!//)|(?<=\d)\s*:(?!\s*\d\d)|(?<=[^\W\d]-\d\d):|：|^\s*:")
_BEFORE_TITLE = on_use(r".*(?:[|｜;；,，。•·\u2003\u3000]|\s[/\-–—]\s|[a-z\d)]{3}\.\s|\xa0\xa0)", re.S)
_LAST_WORD = on_use(
    r"(?:(?<![\u3400-\u9fff])[\u3400-\u9fff]\s+)+[\u3400-\u9fff]\s*$"
    r"|[\u3400-\u9fff]+(?:[(（][^()（）]*[)）])?\s*$|(?:\b[A-Z][a-z]+\.? (?=Date\s*$))?\S+\s*$"
)
_SPACED = on_use(r"(?:^|(?<=[^\u3400-\u9fff]))(?:[\u3400-\u9fff]\s*){2,4}$")
_BULLET = "[◎●◆■□★※【]"
_SET_OFF = on_use(
    rf"(?P<bullet>{_BULLET}\s*)?"
    r"(?P<title>(?:[\u3400-\u9fff]\s+){1,3}[\u3400-\u9fff]|[\u3400-\u9fff]{2,6}"
    r"|[A-Za-z][A-Za-z .]{1,24}(?=\u2003)|[A-Za-z][A-Za-z ]{1,24}?(?= ?\.{4}))"
    r"(?(bullet)[\s】]+|(?:[\u3000\u2003]| ?\.{4,})\s*)(?=\S)"
)
"""A title with no colon, set off by a bullet, brackets, a wide space or a row of dots."""
_SETTING_OFF = on_use(rf"^{_BULLET}|[\u3000\u2003]|\.\.\.\.")
_FILE_LINK = on_use(r"\W*(?:pdf|docx?|html|download|view|details|more|查看|详情|下载|更多)\W*", re.I)
_ACTION_LINK = on_use(
    r"\W*(?:follow|edit|(?:get )?directions|(?:view |show |see )?(?:map(?: it)?|(?:more|all)(?: [a-z][\w ]{2,30})?)"
    r"|更多|查看\w{0,5}|地[图圖]|[关關]注|修改|纠错)\W*",
    re.I,
)
_PARTED = on_use(r"\w(?:\s*[|｜]|\s[-–—])\s*$")
_YEAR = on_use(r" ?\d{4} ")
_LETTER = on_use(r"[^\W\d_]|#")
EDGE = " \t\r\n\xa0\u2003\u3000"
_SEPARATORS = EDGE + "|｜/;；,，•·"
TITLE_TAGS = frozenset({"th", "dt"})
_STRESSED_TAGS = frozenset({"b", "strong", "label"})


class Pair(NamedTuple):
    title: str
    element: Element
    """What holds the title."""
    value: list[Piece]
    marked: bool
    """Whether a colon or the markup says that it is a title. Otherwise it is only a short text that comes first."""


def titles_in_line(line: list[Piece]) -> list[Pair]:
    """Cut a line into titles and what follows each."""
    if len(line) == 1 and (title := _WHOLE_TITLES[line[0].text]) is not None:
        element = line[0].element
        return [Pair(title, element, [], block_of(element).tag in TITLE_TAGS)] if title else []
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
        value = [] if not marked and _is_help(element, value) else _within(element, value)
        pairs.append(
            Pair(
                tidy(text[start:end]),
                element,
                trimmed(value, _SEPARATORS if following else EDGE),
                (marked and after > end) or block_of(element).tag in TITLE_TAGS,
            )
        )
    return pairs


def _is_help(title: Element, rest: list[Piece]) -> bool:
    """Say whether all that follows a title in its own cell is a link, which tells more about the title."""
    shown = [piece.element for piece in rest if piece.text.strip(EDGE + "()（）")]
    return (
        bool(shown) and title.tag != "a" and block_of(title).tag in TITLE_TAGS and all(one.tag == "a" for one in shown)
    )


def without_actions(value: list[Piece]) -> list[Piece]:
    """Leave out a link such as "Map" or "更多" after a value, and the marks around it."""
    last = len(value) - 1
    while last > 0 and not any(map(str.isalnum, value[last].text)):
        last -= 1
    if last < 1 or value[last].element.tag != "a" or not _ACTION_LINK.fullmatch(value[last].text):
        return value
    return trimmed(value[:last], _SEPARATORS + "(（[【-–") or value


def _within(holder: Element, value: list[Piece]) -> list[Piece]:
    """End a value before a link to a file, and with the `<span>` that it shares with its title, if another follows."""
    if (
        value[1:]
        and value[1].element.tag == "a"
        and _FILE_LINK.fullmatch(value[1].text)
        and _PARTED.search(value[0].text)
    ):
        return [value[0]._replace(text=value[0].text.rstrip(EDGE + "|｜-–—"))]
    if not value[1:] or holder.tag != "span" or not holder.tail or holder.tail.strip(EDGE + "|｜"):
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
    return tidy(text) if is_label(text) else ""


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
        if is_label(text[start:end]):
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
    if not is_label(line[0].text):
        return []
    position = len(line[0].text)
    titles = [(0, position, position)]
    stress = line[0].element.tag
    for piece in line[1:] if stress in _STRESSED_TAGS else ():
        end = position + len(piece.text)
        if piece.element.tag == stress and position > titles[-1][1] + 1 and is_label(piece.text):
            titles.append((position, end, end))
        position = end
    return titles


def is_label(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 6 and sum(map(len, words)) <= MAX_LABEL and _LETTER.search(text) is not None


def block_of(element: Element) -> Element:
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


def trimmed(pieces: list[Piece], characters: str) -> list[Piece]:
    while pieces and not pieces[0].text.strip(EDGE):
        del pieces[0]
    while pieces and not pieces[-1].text.strip(characters):
        pieces.pop()
    if pieces and pieces[-1].text[-1] in characters:
        pieces[-1] = Piece(pieces[-1].text.rstrip(characters), pieces[-1].element, pieces[-1].line)
    return pieces
