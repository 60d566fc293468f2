"""All that decides how stored text becomes entities."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kb_builder.ontology.schema import Property, Schema
from kb_builder.store.naming import key_text
from kb_builder.values.types import Kind


@dataclass(frozen=True)
class Rules:
    schema: Schema
    version: str = ""
    renames: Sequence[Sequence[str]] = ()
    """Pairs of names that one class or property has had. Stored records keep the names of their day."""
    moves: Mapping[str, str] = field(default_factory=dict)
    """Where an id that a request or an edit holds has gone, since keys changed."""
    merges: Mapping[str, str] = field(default_factory=dict)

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
            if len(of.key) != 1 or not individual.values.get(of.key[0]):
                continue
            held, key = of.properties[of.key[0]], individual.values[of.key[0]][0]
            if held.type.kind is Kind.TEXT and not held.target:
                keys.add((of.key_owner, key_text(key)))
                for word in individual.keywords:
                    meanings.setdefault((of.key_owner, key_text(word)), set()).add(key)
        found: dict[str, dict[str, str]] = {}
        for (owner, word), meant in meanings.items():
            if len(meant) == 1 and (owner, word) not in keys:
                found.setdefault(owner, {})[word] = min(meant)
        return found
