"""The data that a page carries for programs: JSON-LD, and JSON inside scripts and attributes."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from kb_builder.pages.data import add_json
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use

LINKED_DATA = "json-ld"

DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
"""Keeps numbers as they are written, and allows the raw line breaks that real pages leave in strings."""

_OPENING = on_use(r"""(?:^\s*|[=(:,]\s*)(?=\{\s*"|\[\s*(?:\{\s*["']?\w+["']?\s*:|\{\s*"|\[\s*["'\d]))""")
_NAME_BEFORE = on_use(r"([A-Za-z_$][\w$]*)\W*$")
_MAX_FALSE_STARTS = 40
_JSON_ATTRIBUTE = on_use(r""" (data-[a-zA-Z][\w-]{0,40})=(?:'[\[{][^']{400}|"[\[{][^"]{400})""", re.A)
"""A short value is a setting. A long one may be what a script will show."""
_MAX_ATTRIBUTES = 10


def embedded_data(html: str, source: str) -> Element:
    """Return a `<data>` tree with a `<json-ld>` for each JSON-LD node, and each script's JSON under its name."""
    root = etree.Element("data")
    tree = LexborHTMLParser(html)
    for script in tree.css("script"):
        linked = "ld+json" in (script.attrs.get("type") or "").lower()
        for name, value in _json_in(script.text()):
            add_json(root, LINKED_DATA if linked else name or script.attrs.get("id") or "script", value, source)
    names = dict.fromkeys(name.lower() for name in _JSON_ATTRIBUTE.findall(html))
    for name in islice(names, _MAX_ATTRIBUTES):
        for node in tree.css(f"[{name}]")[:_MAX_ATTRIBUTES]:
            for _, value in _json_in(node.attrs.get(name) or ""):
                add_json(root, name, value, source)
    _follow_references(root)
    return root


def _json_in(script: str) -> Iterator[tuple[str, object]]:
    position = false_starts = 0
    while false_starts < _MAX_FALSE_STARTS and (opening := _OPENING.search(script, position)):
        try:
            value, position = DECODER.raw_decode(script, opening.end())
        except (ValueError, RecursionError):
            value, position = _literal_list(script, opening.end()), opening.end() + 1
            false_starts += 1
        if value:
            name = _NAME_BEFORE.search(script[max(0, opening.start() - 60) : opening.start()])
            yield name[1] if name else "", value


def _literal_list(script: str, start: int) -> object:
    """Read an array written as JavaScript, with bare keys or single quotes."""
    if script[start] != "[":
        return None
    from chompjs import parse_js_object

    try:
        return parse_js_object(script[start:], loader_kwargs={"parse_float": str, "strict": False})
    except (ValueError, RecursionError):
        return None


def _follow_references(root: Element) -> None:
    """Give a node that is only an `@id` the name of the node that it stands for."""
    identified = root.findall(".//*[@id]")
    names = {node.get("id"): name for node in identified if (name := node.findtext("name"))}
    for node in identified:
        if not len(node) and node.get("id") in names:
            etree.SubElement(node, "name").text = names[node.get("id")]
