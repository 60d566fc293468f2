"""All that decides how stored text becomes entities."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from kb_builder.ontology.schema import Class, Property, Schema
from kb_builder.store.naming import entity_id, key_text
from kb_builder.values.types import Kind

Values = dict[str, list[str]]

_REMEMBERED = 2**13


class Identity(NamedTuple):
    id: str
    alias: str | None
    """The id that its key gives, if that entity was merged into another."""
    of: Class
    key: Values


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
        if len(key) == 1:
            [texts] = key.values()
            if len(texts) == 1 and of.name in self.plainly_named:
                return self.named(of.name, texts[0])
        return self._merged(of, key)

    def named(self, class_name: str, text: str) -> Identity:
        """The entity of a `plainly_named` class with this key. The same few recur on page after page."""
        identity = self._named.get((class_name, text))
        if identity is None:
            if len(self._named) > _REMEMBERED:
                self._named.clear()
            of = self.schema.classes[class_name]
            synonyms = self.synonyms.get(of.key_owner)
            key = {of.key[0]: [synonyms.get(key_text(text), text) if synonyms else text]}
            identity = self._named[class_name, text] = self._merged(of, key)
        return identity

    def _merged(self, of: Class, key: Values) -> Identity:
        own = entity_id(of, key)
        into = self.merges.get(own)
        return Identity(into, own, of, key) if into else Identity(own, None, of, key)

    @cached_property
    def _named(self) -> dict[tuple[str, str], Identity]:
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
