"""The text of a tree as a reader sees it: inline fragments joined, blocks on lines of their own."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from lxml import etree

from kb_builder.regexes import on_use

Element: TypeAlias = etree._Element

GAP = "\u2003"
"""Stands for a run of spaces that the page shows as it is, as between the columns of a plain listing."""

INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark meta nobr q rb ruby s samp "  # noqa: SIM905
    "small span strike strong sub sup time tt u var wbr input link".split()
)

_tag_of = attrgetter("tag")
_COLLAPSIBLE = on_use(r"[ \t\r\n\f]+")


class Piece(NamedTuple):
    """One text node."""

    text: str
    element: Element
    """The element that holds it."""
    line: int


_piece = partial(tuple.__new__, Piece)
"""Twice as quick as calling the class."""


def tidy(text: str) -> str:
    return " ".join(text.split())


def pieces_of(root: Element) -> list[Piece]:
    """Return the text nodes in reading order. Those of one line have the same line number."""
    if not len(root):
        return [_piece((root.text, root, int(root.tag not in INLINE)))] if root.text else []
    pieces = []
    line = 0
    open_elements = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag not in INLINE:
            line += 1
        if event == "start":
            open_elements.append(element)
            text = element.text
        else:
            open_elements.pop()
            text = element.tail
        if text and open_elements:
            pieces.append(_piece((text, open_elements[-1], line)))
    return pieces


def join_lines(pieces: list[Piece]) -> list[str]:
    lines: dict[int, list[str]] = {}
    for text, _, line in pieces:
        lines.setdefault(line, []).append(text)
    return [joined for texts in lines.values() if (joined := as_line("".join(texts)))]


def as_line(text: str) -> str:
    """Collapse the spaces that a browser collapses. Wide ones stay, since they may separate values."""
    text = text.strip()
    return text if text.isprintable() and "  " not in text else _COLLAPSIBLE.sub(" ", text)


def lines_of(element: Element) -> list[str]:
    while len(element) == 1 and not element.text and not element[0].tail:
        element = element[0]
    if not len(element):
        line = as_line(element.text or "")
    elif INLINE.issuperset(map(_tag_of, element.iterdescendants())):
        line = as_line(etree.tostring(element, method="text", encoding=str, with_tail=False))
    else:
        return join_lines(pieces_of(element))
    return [line] if line else []


def text_of(element: Element) -> str:
    return tidy(" ".join(lines_of(element)))


def own_texts(element: Element) -> list[str]:
    """Return its own text nodes, and not those of its children."""
    return [text for text in (element.text, *(child.tail for child in element)) if text and text.strip(" \t\r\n")]
