"""All that decides how stored text becomes entities."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any

from kb_builder.ontology.schema import Class, Property, Schema
from kb_builder.store.naming import entity_id, key_text
from kb_builder.values import Kind, ValueType, read_alone
from kb_builder.values.remembering import Remembered

Values = dict[str, list[str]]


@dataclass(slots=True)
class Identity:
    id: str
    alias: str | None
    """Its own id, if that entity was merged into another."""
    of: Class
    key: Values
    own: str
    """The id that its key gives."""


Meanings = Mapping[str, Mapping[str, str | Identity | None]]
"""By property and raw text, a canonical spelling or the entity linked to. None if that takes the rest of the page."""


@dataclass(frozen=True)
class Rules:
    schema: Schema
    version: str = ""
    renames: Sequence[Sequence[str]] = ()
    """Pairs of names that one class or property has had. Stored records keep the names of their day."""
    moves: Mapping[str, str] = field(default_factory=dict)
    """Where an id that a request or an edit holds has gone, since keys changed."""
    merges: Mapping[str, str] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        return {held.name: getattr(self, held.name) for held in fields(self)}

    def identity(self, of: Class, key: Values) -> Identity:
        if of.name in self.plainly_named and len(texts := key[of.key[0]]) == 1:
            return self._named[of.name][texts[0]]
        return self._merged(of, key)

    @cached_property
    def _named(self) -> Mapping[str, Remembered[Identity]]:
        return {name: Remembered(partial(self._name, self.schema.classes[name])) for name in self.plainly_named}

    def _name(self, of: Class, text: str) -> Identity:
        synonyms = self.synonyms.get(of.key_owner)
        return self._merged(of, {of.key[0]: [synonyms.get(key_text(text), text) if synonyms else text]})

    def _merged(self, of: Class, key: Values) -> Identity:
        own = entity_id(of, key)
        into = self.merges.get(own)
        return Identity(into or own, into and own, of, key, own)

    def meanings(self, of: Class, units: Mapping[str, str]) -> Meanings:
        key = (of.name, *units.items()) if units else of.name
        if key not in self._by_class:
            self._by_class[key] = {
                name: self._meanings_of(held, units.get(name)) for name, held in of.properties.items()
            }
        return self._by_class[key]

    def _meanings_of(self, held: Property, unit: str | None) -> Mapping[str, str | Identity | None]:
        """Properties that are read alike share what is remembered."""
        way = self.schema.type_of(held), unit, held.target
        return self._by_way.setdefault(way, Remembered(partial(self._meaning, *way)))

    def _meaning(self, type: ValueType, unit: str | None, target: str | None, text: str) -> str | Identity | None:
        value = read_alone(text, type, unit)
        if value is None or value.lexical is None or target is None:
            return value.lexical if value else None
        return self._named[target][value.lexical] if target in self.plainly_named else None

    @cached_property
    def _by_class(self) -> dict[object, Meanings]:
        return {}

    @cached_property
    def _by_way(self) -> dict[object, Remembered[str | Identity | None]]:
        return {}

    @cached_property
    def plainly_named(self) -> frozenset[str]:
        """The classes whose key is one value that is not a link."""
        classes = self.schema.classes.values()
        return frozenset(of.name for of in classes if len(of.key) == 1 and not of.properties[of.key[0]].target)

    def name_among(self, name: str, names: Collection[str]) -> str | None:
        """What a stored name is called now, if it is still one of `names`."""
        if name in names:
            return name
        reached = [name]
        for known in reached:
            for pair in self.renames:
                if known in pair:
                    reached.extend(other for other in pair if other not in reached)
        return next((other for other in reached if other in names), None)

    def resolve(self, entity_id: str) -> str:
        moved = self.moves.get(entity_id, entity_id)
        return self.merges.get(moved, moved)

    def most_specific(self, class_names: Iterable[str]) -> list[str]:
        names = set(class_names)
        if len(names) > 1:
            for name in list(names):
                names.difference_update(set(self.schema.classes[name].ancestors) - {name})
        return sorted(names)

    def properties_of(self, class_names: Sequence[str]) -> Mapping[str, Property]:
        if len(class_names) == 1:
            return self.schema.classes[class_names[0]].properties
        return {name: held for of in class_names for name, held in self.schema.classes[of].properties.items()}

    @cached_property
    def links(self) -> Mapping[str, Sequence[str]]:
        """By class, the properties that link."""
        classes = self.schema.classes.values()
        return {of.name: [name for name, held in of.properties.items() if held.target] for of in classes}

    @cached_property
    def singles(self) -> Mapping[str, frozenset[str]]:
        """By class, the properties whose sources compete. For the others, every source adds its values."""
        return {
            of.name: frozenset(name for name, held in of.properties.items() if held.functional or name in of.key)
            for of in self.schema.classes.values()
        }

    @cached_property
    def synonyms(self) -> Mapping[str, Mapping[str, str]]:
        """By the class that owns a key, the key that each synonym of a named individual stands for."""
        meanings: dict[tuple[str, str], set[str]] = {}
        keys = set()
        for individual in self.schema.individuals:
            of = self.schema.classes[individual.class_name]
            if of.name not in self.plainly_named or not individual.values.get(of.key[0]):
                continue
            held, key = of.properties[of.key[0]], individual.values[of.key[0]][0]
            if held.type.kind is Kind.TEXT:
                keys.add((of.key_owner, key_text(key)))
                for word in individual.keywords:
                    meanings.setdefault((of.key_owner, key_text(word)), set()).add(key)
        found: dict[str, dict[str, str]] = {}
        for (owner, word), meant in meanings.items():
            if len(meant) == 1 and (owner, word) not in keys:
                found.setdefault(owner, {})[word] = min(meant)
        return found
