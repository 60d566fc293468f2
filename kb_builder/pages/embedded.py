"""The data that a page carries for programs: JSON-LD, and JSON inside scripts and attributes."""

import re
from itertools import islice

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from kb_builder.pages.data import add_json
from kb_builder.pages.data_tables import give_titles
from kb_builder.pages.scripts import data_in
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use

LINKED_DATA = "json-ld"

_JSON_ATTRIBUTE = on_use(r""" (data-[a-zA-Z][\w-]{0,40}|value)=(?:'[\[{][^']{400}|"[\[{][^"]{400})""", re.A)
"""A short value is a setting. A long one may be what a script will show."""
_MAX_ATTRIBUTES = 10


def embedded_data(html: str, source: str) -> Element:
    """Return a `<data>` tree with a `<json-ld>` for each JSON-LD node, and each script's JSON under its name."""
    root = etree.Element("data")
    tree = LexborHTMLParser(html)
    for script in tree.css("script, textarea"):
        linked = "ld+json" in (script.attrs.get("type") or "").lower()
        for name, value in data_in(script.text()):
            add_json(root, LINKED_DATA if linked else name or script.attrs.get("id") or "script", value, source)
    names = dict.fromkeys(name.lower() for name in _JSON_ATTRIBUTE.findall(html))
    for name in islice(names, _MAX_ATTRIBUTES):
        texts = (node.attrs.get(name) or "" for node in tree.css(f"[{name}]"))
        for text in islice((text for text in texts if text.startswith(("[", "{"))), _MAX_ATTRIBUTES):
            for _, value in data_in(text):
                add_json(root, name, value, source)
    _follow_references(root)
    give_titles(root)
    return root


def _follow_references(root: Element) -> None:
    """Give a node that is only an `@id` the name of the node that it stands for."""
    identified = root.findall(".//*[@id]")
    names = {node.get("id"): name for node in identified if (name := node.findtext("name"))}
    for node in identified:
        if not len(node) and node.get("id") in names:
            etree.SubElement(node, "name").text = names[node.get("id")]
