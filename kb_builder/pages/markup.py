"""HTML, repaired as browsers repair it and simplified to what a reader sees."""

import codecs
import re
import threading
from collections.abc import Iterable
from html import escape
from itertools import accumulate
from typing import cast

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from kb_builder.errors import PageError
from kb_builder.model import Page
from kb_builder.pages.hiding import drop_unseen
from kb_builder.pages.islands import show_islands
from kb_builder.pages.parallel import part_parallel_rows
from kb_builder.pages.raised import mark_cents, show_raised
from kb_builder.pages.text import GAP, Element
from kb_builder.pages.ticks import show_ticks
from kb_builder.regexes import on_use

MAX_DEPTH = 2000

_SELF_CLOSED = on_use(r"""<(?<!["']<)(script|iframe|title|style|textarea)\b[^<>]{0,500}+(?<=/)>(?![^<]*</\1)""", re.I)
"""XHTML closes these so. As HTML, each would take the rest of the page for its text."""
_CONTAINER_TAG = on_use(r"<(/?)(?:div|section|article|ul|ol|dl|table|blockquote|fieldset)\b", re.I)
_FOOTNOTE = on_use(r"\s*\[[^\[\]]{1,30}\]\s*")
_ICONS = {"iconfont": on_use(r"\s*[\ue000-\uf8ff]\s*"), "material-symbols": on_use(r"\s*[a-z_]+\s*")}
"""By an icon font's class, what it draws as a picture: a character of its own, or a name."""
_REWRITTEN = on_use("[&\0-\b\v\f\x0e-\x1f\u200b\ufffe\uffff]")
_CENTS = etree.XPath("//span[contains(@class, 'cents') or contains(@class, 'fraction')]")
_WIDE_SPACE = on_use(r"\t[ \t]*| [ \t]+")


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.parser = etree.HTMLParser(
            huge_tree=True, remove_comments=True, remove_pis=True, encoding="utf-8", collect_ids=False
        )


_threads = _PerThread()


def repaired(html: str, source: str) -> Element:
    return _to_lxml(_browser_tree(html, source).html, source)


def simplified(html: str, source: str) -> Element:
    """Drop scripts, styles, comments, icons, footnote marks and hidden text. `<pre>` gets its lines as `<br>`."""
    tree = _browser_tree(html, source)
    show_islands(tree, html)
    drop_unseen(tree, html)
    for node in reversed(tree.css("sup, .material-icons")):
        if node.tag != "sup" or _FOOTNOTE.fullmatch(node.text()):
            node.decompose()
    for font, icon in _ICONS.items():
        for node in tree.css(f'[class*="{font}"]') if font in html else ():
            if icon.fullmatch(node.text()):
                node.inner_html = ""
    root = _to_lxml((tree.html or "").replace("\u200b", ""), source)
    for element in list(root.iter(*_SHOWN_OTHERWISE)):
        _SHOWN_OTHERWISE[str(element.tag)](element)
    for element in cast(list[Element], _CENTS(root)) if "cents" in html or "fraction" in html else ():
        mark_cents(element)
    show_ticks(root, html)
    part_parallel_rows(root)
    return root


def shown_texts(page: Page, sources: Iterable[bytes]) -> list[str]:
    """Return the text nodes that these parts of a page, which hold no tag, would become."""
    html = page.decoded(b"<br>" + b"<br>".join(sources)).replace("&nbsp;", "\xa0")
    if _REWRITTEN.search(html):
        return [line.tail or "" for line in simplified(html, page.source).iter("br")]
    return html.split("<br>")[1:]


def plain(text: str, source: str) -> Element:
    return simplified(f"<pre>{escape(text)}</pre>", source)


def _browser_tree(html: str, source: str) -> LexborHTMLParser:
    # Repair takes time in the square of the depth, so an absurd depth is refused before it starts.
    if len(html) > 50 * MAX_DEPTH:
        depths = accumulate(-1 if closing else 1 for closing in _CONTAINER_TAG.findall(html))
        if max(depths, default=0) > 10 * MAX_DEPTH:
            raise too_deep(source)
    return LexborHTMLParser(_SELF_CLOSED.sub(r"\g<0></\1>", html) if "/>" in html else html)


def _to_lxml(html: str | None, source: str) -> Element:
    parser = _threads.parser
    root = etree.fromstring(_xml_bytes(html or "<html>"), parser)
    if parser.error_log.filter_from_fatals():
        raise too_deep(source)
    return root


def too_deep(source: str) -> PageError:
    return PageError(f"The page nests deeper than the limit of {MAX_DEPTH} levels.", source)


def _show_value(field: Element) -> None:
    """A field that cannot be typed in is there to show a value."""
    if field.get("type", "text").lower() == "text" and not {"readonly", "disabled"}.isdisjoint(field.keys()):
        field.text = field.get("value")


def _break_lines(block: Element) -> None:
    for element in list(block.iter()):
        if element.text:
            first, breaks = _lines(element.text)
            element.text = first
            element[:0] = breaks
        if element.tail and element is not block:
            element.tail, breaks = _lines(element.tail)
            for line in reversed(breaks):
                element.addnext(line)


def _lines(text: str) -> tuple[str, list[Element]]:
    first, *rest = _WIDE_SPACE.sub(GAP, text).split("\n")
    breaks = [etree.Element("br") for _ in rest]
    for element, line in zip(breaks, rest, strict=True):
        element.tail = line
    return first, breaks


_SHOWN_OTHERWISE = {"sup": show_raised, "input": _show_value, "pre": _break_lines}

_CONTROLS = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
_AS_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
codecs.register_error("kb_builder.space", lambda error: (" ", cast(UnicodeEncodeError, error).start + 1))


def xml_safe(text: str) -> str:
    return _xml_bytes(text).decode()


def _xml_bytes(text: str) -> bytes:
    """UTF-8, with a space for each character that XML cannot hold. A pattern would take four times as long."""
    return text.replace("\ufffe", " ").replace("\uffff", " ").encode(errors="kb_builder.space").translate(_AS_SPACES)
