"""Entities as people read them: a link shows the key text of its target."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, NamedTuple

import orjson

from kb_builder.ontology.schema import Property
from kb_builder.query.batches import batches
from kb_builder.query.names import ENTITY
from kb_builder.query.statements import properties_of
from kb_builder.store.model import Entity
from kb_builder.store.view import View
from kb_builder.values import to_json

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Field(NamedTuple):
    property: Property
    texts: Sequence[str]


def with_fields(view: View, entities: Iterable[Entity]) -> Iterator[tuple[Entity, Mapping[str, Field]]]:
    for batch in batches(entities):
        layouts = {names: properties_of(view.schema, names) for names in {tuple(entity.classes) for entity in batch}}
        stored = [
            {name: Field(held, entity.facts[name]) for name, held in layout.items() if name in entity.facts}
            for entity in batch
            for layout in [layouts[tuple(entity.classes)]]
        ]
        links = [(fields, name) for fields in stored for name, field in fields.items() if field.property.target]
        labels = view.labels({target for fields, name in links for target in fields[name].texts})
        for fields, name in links:
            held, targets = fields[name]
            fields[name] = Field(held, [labels.get(target, ENTITY + target) for target in targets])
        yield from zip(batch, stored, strict=True)


def write_json_lines(view: View, class_name: str | None, out: IO[bytes]) -> None:
    for entity, fields in with_fields(view, view.entities(class_name)):
        record: dict[str, object] = {"@type": entity.class_name, "@id": ENTITY + entity.id}
        for name, (held, texts) in fields.items():
            values = [text if held.target else to_json(text, held.type) for text in texts]
            record[name] = values[0] if held.functional and len(values) == 1 else values
        out.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def xml_safe(text: str) -> str:
    """Mark the control characters that XML has no way to spell."""
    return _NOT_XML.sub("\ufffd", text)
