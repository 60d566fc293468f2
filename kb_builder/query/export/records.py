"""Entities as people read them: a link shows the key text of its target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import IO, NamedTuple

import orjson

from kb_builder.ontology.schema import Property
from kb_builder.query.export.selection import Selection
from kb_builder.query.statements import properties_of
from kb_builder.store.chunks import chunks
from kb_builder.store.model import Entity
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.store.view import View
from kb_builder.values import to_json

_REMEMBERED_LABELS = 20_000


class Fact(NamedTuple):
    property: Property
    texts: Sequence[str]


def with_facts(view: View, entities: Iterable[Entity]) -> Iterator[tuple[Entity, Mapping[str, Fact]]]:
    layout = cache(lambda *class_names: properties_of(view.schema, class_names))
    labels: dict[str, str] = {}
    for chunk in chunks(entities):
        targets = {
            target
            for entity in chunk
            for name, held in layout(*entity.classes).items()
            if held.target
            for target in entity.facts.get(name, ())
        }
        if len(labels) > _REMEMBERED_LABELS:
            labels.clear()
        labels |= view.labels(targets.difference(labels))
        for entity in chunk:
            facts = {
                name: Fact(
                    held, [labels.get(value, ENTITY_PREFIX + value) for value in values] if held.target else values
                )
                for name, held in layout(*entity.classes).items()
                if (values := entity.facts.get(name))
            }
            yield entity, facts


def write_json_lines(selection: Selection, out: IO[bytes]) -> None:
    for entity, facts in with_facts(selection.view, selection.entities()):
        record: dict[str, object] = {"@type": entity.class_name, "@id": ENTITY_PREFIX + entity.id}
        for name, (held, texts) in facts.items():
            values = [text if held.target else to_json(text, held.type) for text in texts]
            record[name] = values[0] if held.functional and len(values) == 1 else values
        out.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
