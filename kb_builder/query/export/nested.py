"""Entities as XML. One whose key links to another is a part of it, and is nested in it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import IO

from lxml import etree

from kb_builder.query.export.records import with_facts
from kb_builder.query.export.selection import Selection
from kb_builder.store.chunks import chunks
from kb_builder.store.model import Entity
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.store.view import View
from kb_builder.values.types import Kind

_WHOLES_AT_ONCE = 100
_DEEPEST = 50


def write_xml(selection: Selection, out: IO[bytes]) -> None:
    whole_base = selection.class_name is None and selection.ids is None
    nesting = _Nesting(selection.view, each_once=whole_base)
    wholes = (entity for entity in selection.entities() if not (whole_base and nesting.links[entity.class_name]))
    out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<entities>\n')
    for chunk in chunks(wholes, _WHOLES_AT_ONCE):
        for element in nesting.elements(chunk):
            etree.indent(element, level=1)
            out.write(b"  " + etree.tostring(element, encoding="utf-8") + b"\n")
    out.write(b"</entities>\n")


class _Nesting:
    def __init__(self, view: View, each_once: bool) -> None:
        self._view, self._schema = view, view.schema
        self.links = {
            name: [found.properties[part] for part in found.key if found.properties[part].target][: each_once or None]
            for name, found in view.schema.classes.items()
        }
        """By class, the links to the wholes that its entities are nested in."""
        classes = view.schema.classes
        self._below = {name: {one.name for one in classes.values() if one.is_a(name)} for name in classes}

    def elements(self, entities: Sequence[Entity], depth: int = 1) -> Iterator[etree._Element]:
        parts = self._parts_of(entities) if depth < _DEEPEST else {}
        ordered = [part for entity in entities for part in sorted(parts.get(entity.id, ()), key=self._order)]
        nested = self.elements(ordered, depth + 1)
        for entity, facts in with_facts(self._view, entities):
            element = etree.Element(_tag(entity.class_name), id=ENTITY_PREFIX + entity.id)
            for name, (held, texts) in facts.items():
                for text, stored in zip(texts, entity.facts[name], strict=True):
                    link = {"ref": ENTITY_PREFIX + stored} if held.target else {}
                    etree.SubElement(element, _tag(name), link).text = text
            element.extend([next(nested) for _ in parts.get(entity.id, ())])
            yield element

    def _parts_of(self, wholes: Sequence[Entity]) -> dict[str, list[Entity]]:
        found: dict[str, dict[str, Entity]] = defaultdict(dict)
        for class_name, links in self.links.items():
            for link in links:
                ids = [whole.id for whole in wholes if not self._below[link.target or ""].isdisjoint(whole.classes)]
                for part in self._view.linking(class_name, link.name, ids) if ids else ():
                    if part.class_name == class_name:
                        found[part.facts[link.name][0]][part.id] = part
        return {whole: list(parts.values()) for whole, parts in found.items()}

    def _order(self, part: Entity) -> tuple[str, list[list[float | str]]]:
        """By class, then by key, numbers as numbers."""
        found = self._schema.classes[part.class_name]
        key = [found.properties[name] for name in found.key]
        numeric = (Kind.INTEGER, Kind.DECIMAL)
        return part.class_name, [
            [float(text) if held.type.kind in numeric else text for text in part.facts.get(held.name, ())]
            for held in key
        ]


@cache
def _tag(name: str) -> str:
    """The local name of an IRI may hold characters that an XML name may not."""
    return re.sub(r"[^\w.-]|^(?=[\d.-])", "_", name)
