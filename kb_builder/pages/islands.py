"""HTML that a page keeps out of sight for a script to show: as CDATA, in a text area, or in the script itself."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kb_builder.regexes import on_use

MAX_ISLANDS = 50
LEAST_LINKS = 5
"""A script that writes fewer links is more likely showing an advert or a button than the page's content."""

_LINK = on_use(r"""href=\\?["']?([^"'\s>&\\]+)""", re.I)
_WRITTEN = on_use(r"""document\.write(?:ln)?\(\s*(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')\s*\)""")
_HOLDERS = {"CDATA": 'script[type="text/xml"]', "<textarea": "textarea", "document.write": "script"}
"""What the source has wherever there is an island of a kind, and the elements that may hold one."""


def show_islands(tree: LexborHTMLParser, html: str) -> None:
    """Put each island after what holds it, unless the page was saved with it already shown."""
    selector = ", ".join(holder for sign, holder in _HOLDERS.items() if sign in html)
    islands = [
        (node, shown) for node in dict.fromkeys(tree.css(selector) if selector else ()) if (shown := _held(node))
    ]
    for node, shown in islands[:MAX_ISLANDS]:
        links = _LINK.findall(shown)
        if links and html.count(links[-1]) == shown.count(links[-1]):
            rows = shown.lstrip()[:3].lower() == "<tr" or ("<tr" in shown.lower() and "<table" not in shown.lower())
            box = LexborHTMLParser(f"<div><table>{shown}</table></div>" if rows else f"<div>{shown}</div>").css_first(
                "div"
            )
            assert box
            node.insert_after(box)


def _held(node: LexborNode) -> str:
    text = node.text().strip()
    if node.attrs.get("type") == "text/xml":
        pieces = (part.partition("]]>")[0].strip() for part in text.split("<![CDATA[")[1:])
        return "".join(piece for piece in pieces if piece.startswith("<"))
    if node.tag == "script":
        text = "".join(re.sub(r"\\(\W)", r"\1", "".join(quoted)) for quoted in _WRITTEN.findall(text)).strip()
    return text if text.startswith("<") and len(_LINK.findall(text)) >= LEAST_LINKS else ""
