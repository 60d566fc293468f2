"""Dropping what a page never shows, and keeping the content that it only folds away."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kb_builder.regexes import on_use

LEAST_RECORDS = 3
MAX_FOLDS = 200
"""Hidden boxes of a page that are searched for a list."""

_UNSEEN = ["script", "style", "noscript", "template", "svg", "iframe", "select", "textarea", "object", "rt", "rp"]
_MAYBE_HIDDEN = '[hidden], [style*="none" i], [style*="hidden" i]'
_HIDING_STYLE = on_use(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_UNDISPLAYED = on_use(r"display\s*:\s*none", re.I)
_PANEL = on_use(
    r"(?<![a-z])(?:tabs?[-_]{0,2}(?:panel?|con(?:t|tent)?|box)|accordion[-_]{0,2}(?:body|content|panel)|collapse)(?![a-z])",
    re.I,
)
_DATE = on_use(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d/\d\d?/\d\d|\d, \d{4}")


def drop_unseen(tree: LexborHTMLParser, html: str) -> None:
    if "<select" in html or "<object" in html:
        _close_those_left_open(tree)
    tree.strip_tags(_UNSEEN)
    hidden = [node for node in tree.css(_MAYBE_HIDDEN) if _is_hidden(node)]
    linked = islice((node for node in hidden if node.css_first("a[href]")), MAX_FOLDS)
    folded = {node.mem_id for node in _own_lists(list(filter(_holds_records, linked)), tree)}
    folded |= {node.mem_id for first in hidden for node in _further_records(first)}
    for node in reversed(hidden):
        # A page that hides its whole body until a script has run is still read.
        if node.tag not in ("html", "body") and node.mem_id not in folded and not _is_closed_panel(node):
            if node.tag in ("td", "th"):
                _empty(node)
            else:
                node.decompose()


def _empty(cell: LexborNode) -> None:
    """A cell stays, for paths that count. One that browsers give no column is marked as hidden."""
    cell.inner_html = ""
    if _UNDISPLAYED.search(cell.attrs.get("style") or ""):
        cell.attrs["hidden"] = ""


def _close_those_left_open(tree: LexborHTMLParser) -> None:
    """A list of options, or a plug-in, that is never closed takes in the rest of its box."""
    for node in tree.css("select, object")[:MAX_FOLDS]:
        if node.css_first("tr ~ tr ~ tr, li ~ li ~ li"):
            for option in node.css("option"):
                if option.first_child and option.first_child.is_text_node:
                    option.first_child.decompose()
            node.unwrap()


def _is_hidden(node: LexborNode) -> bool:
    return "hidden" in node.attrs or _HIDING_STYLE.search(node.attrs.get("style") or "") is not None


def _is_closed_panel(node: LexborNode) -> bool:
    names = f"{node.attrs.get('class')} {node.attrs.get('id')}" if node.tag == "div" else ""
    return node.attrs.get("role") == "tabpanel" or _PANEL.search(names) is not None


def _holds_records(node: LexborNode) -> bool:
    """Say whether it has several dates and links, as a year's fold does."""
    return len(_links_in(node)) > 1 and len(_DATE.findall(node.text(separator=" "))) > 1


def _own_lists(boxes: list[LexborNode], tree: LexborHTMLParser) -> Iterator[LexborNode]:
    """Leave out the copies, as for small screens or for print, of what the page has elsewhere."""
    everywhere = _links_in(tree) if boxes else Counter()
    for box in boxes:
        own = _links_in(box)
        if 2 * sum(everywhere[link] == count for link, count in own.items()) > len(own):
            yield box


def _links_in(box: LexborNode | LexborHTMLParser) -> Counter[str | None]:
    return Counter(link.attrs.get("href") for link in box.css("a[href]"))


def _further_records(first: LexborNode) -> list[LexborNode]:
    """Return the hidden end of a list that starts here, as "Show more" would open it. Decoys stand among the rest."""
    shown = next(_siblings(first, "prev"), None)
    if shown is None or _is_hidden(shown) or not (parts := _parts(shown)) or not shown.css_first("a[href]"):
        return []
    rest = [first, *takewhile(_is_hidden, _siblings(first, "next"))]
    following = next(_siblings(rest[-1], "next"), None)
    is_end = following is None or _parts(following) != parts
    is_alike = all(one.tag == shown.tag and _parts(one) == parts for one in rest)
    return rest if is_end and is_alike and len({one.text() for one in rest}) >= LEAST_RECORDS else []


def _siblings(node: LexborNode, side: str) -> Iterator[LexborNode]:
    while node := getattr(node, side):
        if node.is_element_node:
            yield node


def _parts(node: LexborNode) -> list[str | None]:
    return [child.tag for child in node.iter()]
