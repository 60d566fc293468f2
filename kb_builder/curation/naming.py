"""From what an expert types to classes, properties, values and entities."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from kb_builder.errors import KbError, did_you_mean
from kb_builder.model import Record
from kb_builder.ontology.schema import Class, Property, Schema, Term
from kb_builder.store.browsing import Filter, Lister
from kb_builder.store.model import Entity
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.store.observing import Observer, Setting
from kb_builder.store.view import View
from kb_builder.values import Context, is_blank, read_column

Texts = Mapping[str, str | Sequence[str]]


def _by_keyword(word: str, terms: Mapping[str, Term]) -> str:
    folded = word.strip().casefold()
    meant = [name for name, term in terms.items() if folded in map(str.casefold, (name, *term.keywords))]
    return meant[0] if word not in terms and len(meant) == 1 else word


def class_called(schema: Schema, word: str) -> Class:
    """By its name, or by a label that only it has."""
    return schema.class_named(_by_keyword(word, schema.classes))


def property_called(of: Class, word: str) -> Property:
    return of.property_named(_by_keyword(word, of.properties))


def record_of(of: Class, values: Texts) -> Record:
    raw: dict[str, tuple[str, ...]] = {}
    for word, given in values.items():
        held = property_called(of, word)
        texts = [given] if isinstance(given, str) else given
        raw[held.name] = (*raw.get(held.name, ()), *(_whole(text) for text in texts if not is_blank(text)))
        if held.functional and len(raw[held.name]) > 1:
            raise KbError(f"A {of.name} has only one {held.name}.")
    return Record(of.name, raw)


def _whole(text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise KbError(f"{text!a} is not valid text. Set the terminal to UTF-8.")
    return text


def find_entity(view: View, class_name: str, key: str) -> Entity:
    """`key` is an id, an IRI, or the key's text, with commas between several parts."""
    of = class_called(view.schema, class_name)
    members = [other for other in view.schema.classes.values() if other.is_a(of.name)]
    ids = {view.edition.rules.resolve(_whole(key).strip().removeprefix(ENTITY_PREFIX))}
    ids.update(id for member in members if (id := _id_of(view, member, key)))
    found = [e for e in view.get(ids).values() if any(view.schema.classes[name].is_a(of.name) for name in e.classes)]
    if len(found) > 1:
        raise KbError(f'"{key}" names a {" and a ".join(sorted(e.class_name for e in found))}. Give the class.')
    if found:
        return found[0]
    if len(of.key) > 1:
        raise KbError(f'There is no {of.name} "{key}". Name one by its id, or as {",".join(of.key).upper()}.')
    near = Lister(view).listing(of, key[:1], [], None, False, 0, 1000).rows
    hint = did_you_mean(key, [row.label for row in near if row.label[:1].casefold() == key[:1].casefold()])
    raise KbError(f'There is no {of.name} "{key}".{hint}')


def _id_of(view: View, of: Class, key: str) -> str | None:
    parts = re.split(" · " if " · " in key else "[,，]", key) if len(of.key) > 1 else [key]
    if len(parts) != len(of.key):
        return None
    record = Record(of.name, {name: (part.strip(),) for name, part in zip(of.key, parts, strict=True)})
    observer = Observer(view.edition.rules, [record], Setting(None, None, (), {}), datetime.now(UTC), {})
    return observer.observations()[0].entity


def typed_filter(view: View, of: Class, wanted: Filter) -> Filter:
    """The filter with its value spelt as the base spells it."""
    held = property_called(of, wanted.property)
    if wanted.operator in ("contains", "present", "absent"):
        return wanted._replace(property=held.name)
    if held.target:
        return Filter(held.name, wanted.operator, find_entity(view, held.target, wanted.value).id)
    [value] = read_column([wanted.value], held.type, Context(fetched_at=datetime.now(UTC)))
    if value.lexical is None:
        raise KbError(value.problem or f"Give a value to compare {held.name} with.")
    return Filter(held.name, wanted.operator, value.lexical)
