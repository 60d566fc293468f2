"""JSON and XML as trees of the same kind as HTML: keys and tags act as labels."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from html import unescape

from lxml import etree

from kb_builder.errors import PageError
from kb_builder.pages.data_tables import TITLE, header_of, is_keyed, rows_of
from kb_builder.pages.markup import MAX_DEPTH, too_deep, xml_safe
from kb_builder.pages.text import INLINE, Element
from kb_builder.regexes import on_use

ITEM = "item"
"""The tag of an array's member where no key names it."""
KEY = "kb-key"
"""The attribute of a member of an object whose keys are values."""

DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
"""Keeps numbers as they are written, and allows the raw line breaks that real pages leave in strings."""

_KEYWORDS = {"@type", "@id", "@context"}
_NOT_IN_NAME = r"[^A-Za-z0-9_\-\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3041-\ud7ff]+"
_HTML_TAG = on_use(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*=[^<>]*)?\s?/?>")
_HAS_MARKUP = on_use(r"</[a-zA-Z]\w*>|<br\s?/?>")


@lru_cache(maxsize=4096)
def tag_for(key: str) -> str:
    """Make an XML name of a key, and one that is never taken for an inline HTML tag."""
    name = re.sub(r"[^\w-]+" if key.isascii() else _NOT_IN_NAME, "_", key).strip("_")
    return name if name[:1].isalpha() and name not in INLINE else f"_{name}"


def add_json(parent: Element, key: str, value: object, source: str) -> None:
    """Add an element for the value, or one for each member of an array. JSON-LD's keywords become attributes."""
    pending: list[tuple[Element, str, object, int, dict[str, str]]] = [(parent, key, value, 0, {})]
    while pending:
        parent, key, value, depth, marks = pending.pop()
        if depth > MAX_DEPTH:
            raise too_deep(source)
        value = _decoded(value) if isinstance(value, str) and value[:2] in ('{"', "[{", "[[") else value
        members = value if isinstance(value, list) else [value]
        titles = header_of(members)
        for member in members[1:] if titles else members:
            element = etree.SubElement(parent, tag_for(key), marks)
            if isinstance(member, dict):
                if rows := rows_of(member):
                    pending.append((element, ITEM, rows, depth + 1, {}))
                keyed = is_keyed(member)
                pending += [
                    (element, name, part, depth + 1, {KEY: xml_safe(name)} if keyed else {})
                    for name, part in reversed(member.items())
                    if name not in _KEYWORDS
                ]
                for keyword in _KEYWORDS & member.keys():
                    words = member[keyword] if isinstance(member[keyword], list) else [member[keyword]]
                    element.set(keyword[1:], " ".join(_shown(word) for word in words if isinstance(word, str)))
            elif isinstance(member, list) and titles and len(member) == len(titles):
                cells = zip(reversed(member), reversed(titles), strict=True)
                pending += [(element, ITEM, [cell], depth + 1, {TITLE: xml_safe(title)}) for cell, title in cells]
            elif isinstance(member, list):
                pending.append((element, ITEM, member, depth + 1, {}))
            elif member is not None:
                element.text = _shown(member)


def _decoded(text: str) -> object:
    """Some servers encode their JSON twice."""
    with suppress(ValueError, RecursionError):
        return DECODER.decode(text)
    return text


def _shown(scalar: object) -> str:
    if not isinstance(scalar, str):
        return str(scalar).lower()
    return xml_safe(unescape(_HTML_TAG.sub(" ", scalar) if _HAS_MARKUP.search(scalar) else scalar))


def from_xml(text: str, source: str) -> Element:
    """Parse without namespaces, and without fetching or expanding any entity from outside."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise PageError(f"The page is not well-formed XML: {error.msg}.", source, error.lineno) from error
    for element in root.iter(etree.Element):
        element.tag = tag_for(etree.QName(element).localname)
        for name in [name for name in element.attrib if name.startswith("{")]:
            element.set(etree.QName(name).localname, element.attrib.pop(name))
        if element.text and _HAS_MARKUP.search(element.text):
            element.text = _shown(element.text)
    return root
