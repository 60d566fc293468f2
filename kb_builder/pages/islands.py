"""HTML that a page keeps out of sight for a script to show: as CDATA, in a text area, a script or JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kb_builder.regexes import on_use

MAX_ISLANDS = 50
LEAST_LINKS = 5
"""A script that writes fewer links is more likely showing an advert or a button than the page's content."""

_LINK = on_use(r"""href=\\?["']?([^"'\s>&\\]+)""", re.I)
_WRITTEN = on_use(r"""document\.write(?:ln)?\(\s*(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')\s*\)""")
_IN_JSON = on_use(r'"html"\s*:\s*("(?:[^"\\]|\\.)*+")')
_ONE_CALL = on_use(r"""[\w.]+\(\s*["']([^"'<>\\]{4,200})["'][\s\d,]*\);?""")
_HOLDERS = {
    "CDATA": 'script[type="text/xml"]',
    "<textarea": "textarea",
    "document.write": "script",
    '"html":': "script",
    "><!--<": "code",
    "<noscript": "noscript",
}
"""What the source has wherever there is an island of a kind, and the elements that may hold one."""


def show_islands(tree: LexborHTMLParser, html: str) -> None:
    """Put each island after what holds it, unless the page was saved with it already shown."""
    for script in tree.css("a > script:only-child") if "<script" in html else ():
        _show_link_text(script)
    selector = ", ".join(holder for sign, holder in _HOLDERS.items() if sign in html)
    islands = [
        (node, shown) for node in dict.fromkeys(tree.css(selector) if selector else ()) if (shown := _held(node))
    ]
    for node, shown in islands[:MAX_ISLANDS]:
        links = _LINK.findall(shown)
        if links and html.count(links[-1]) <= shown.count(links[-1]):
            box = LexborHTMLParser(f"<div>{_with_table(shown)}</div>").css_first("div")
            assert box
            node.insert_after(box)


def _show_link_text(script: LexborNode) -> None:
    """A link whose only content is a call with one text has that written into it, perhaps cut short."""
    source = script.text().strip()
    if script.parent and script.parent.text().strip() == source and (call := _ONE_CALL.fullmatch(source)):
        script.insert_after(call[1])


def sole_fragment(values: Sequence[object]) -> str | None:
    """Return the HTML of a list, if a page of JSON brings nothing else but counts, a status or orders to a script."""
    whole = values[0] if len(values) == 1 else None
    texts = list(islice(_texts_of_orders(whole) if isinstance(whole, list) else _texts_in(whole, 2), 20))
    worded = [text for text in texts if not re.fullmatch(r"[\w.-]{0,12}|.{0,4}成功.?", text, re.A)]
    is_list = len(texts) < 20 and len(worded) == 1 and worded[0].lstrip().startswith("<")
    return _with_table(worded[0]) if is_list and len(_LINK.findall(worded[0])) >= LEAST_LINKS else None


def _texts_of_orders(orders: list[object]) -> Iterator[str]:
    """Leave out what is said to a script: its settings, and the names of commands and of the places to fill."""
    for order in orders[:20]:
        for value in order.values() if isinstance(order, dict) else ["[no order]"]:
            if isinstance(value, str) and not re.fullmatch(r"[\w.#-]*", value, re.A):
                yield value
    yield from ["[several values]"] * (len(orders) > 20)


def _texts_in(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, dict) and depth:
        for member in value.values():
            yield from _texts_in(member, depth - 1)
    else:
        yield "[several values]" if value and isinstance(value, dict | list) else str(value or "")


def _with_table(html: str) -> str:
    """Rows that stand in no table would be dropped."""
    is_rows = html.lstrip()[:3].lower() == "<tr" or ("<tr" in html.lower() and "<table" not in html.lower())
    return f"<table>{html}</table>" if is_rows else html


def _held(node: LexborNode) -> str:
    text = (node.inner_html or "" if node.tag in ("code", "noscript") else node.text()).strip()
    if node.tag == "code":
        text = text[4:-3].strip() if text.startswith("<!--") and text.endswith("-->") else ""
    if node.attrs.get("type") == "text/xml":
        pieces = (part.partition("]]>")[0].strip() for part in text.split("<![CDATA[")[1:])
        return "".join(piece for piece in pieces if piece.startswith("<"))
    if node.tag == "script":
        written = (re.sub(r"\\(\W)", r"\1", "".join(quoted)) for quoted in _WRITTEN.findall(text))
        text = "".join([*written, *map(_from_json, _IN_JSON.findall(text))]).strip()
    return text if text.startswith("<") and len(_LINK.findall(text)) >= LEAST_LINKS else ""


def _from_json(string: str) -> str:
    try:
        return str(json.loads(string, strict=False))
    except ValueError:
        return ""
