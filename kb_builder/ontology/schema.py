"""An ontology, compiled to plain data. Classes and properties go by the local names of their IRIs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from kb_builder.errors import OntologyError, did_you_mean
from kb_builder.ontology.vocabulary import RDFS
from kb_builder.values.types import ValueType


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    iri: str
    labels: Mapping[str, str]
    """The preferred label in each language; "" stands for no language."""
    keywords: tuple[str, ...]
    """Every label and synonym, then the local name as words, then any that these imply."""

    def label(self, language: str) -> str:
        return self.labels.get(language) or self.labels.get("") or self.labels.get("en") or self.name


@dataclass(frozen=True, slots=True)
class Property(Term):
    type: ValueType
    """Text, for a link."""
    target: str | None
    """The class that an object property links to."""
    functional: bool
    roles: tuple[str, ...]
    """The schema.org properties that it is or specialises, by local name, nearest first."""
    examples: tuple[str, ...]
    ancestors: tuple[str, ...]
    """The IRIs of all its superproperties and equivalents."""
    inverse: str | None
    """The IRI of its inverse."""
    implied: tuple[str, ...] = ()
    """Those of its keywords that follow from the others, as "price" does from `hasPrice`."""


LABEL = Property("name", RDFS + "label", {"zh": "名称"}, ("name", "名称"), ValueType(), None, True, (), (), (), None)
"""The one property of a class that is linked to and declares none."""


@dataclass(frozen=True, slots=True)
class Class(Term):
    properties: Mapping[str, Property]
    """Its own and those that it inherits."""
    ancestors: tuple[str, ...]
    """The names of all its superclasses in the schema, nearest first."""
    roles: tuple[str, ...]
    """The schema.org types that it is or specialises, by local name."""
    key: tuple[str, ...]
    """The properties that identify an entity; empty when all its values do."""
    key_owner: str
    """The class, this one or an ancestor, that the key belongs to."""
    key_declared: bool

    def property_named(self, name: str, file: object = None, line: int | None = None) -> Property:
        if name not in self.properties:
            hint = did_you_mean(name, self.properties)
            raise OntologyError(f'{self.name} has no property "{name}".{hint}', file, line)
        return self.properties[name]

    def is_a(self, class_name: str) -> bool:
        return class_name == self.name or class_name in self.ancestors

    @property
    def is_bare(self) -> bool:
        """Whether its entities have nothing but a label."""
        return self.properties.get(LABEL.name) == LABEL


@dataclass(frozen=True, slots=True)
class Individual(Term):
    class_name: str
    values: Mapping[str, tuple[str, ...]]
    """Raw text by property name. A link is the key text of the individual that it names."""


@dataclass(frozen=True, slots=True)
class Schema:
    classes: Mapping[str, Class]
    properties: Mapping[str, Property]
    """All of them, by name, or by IRI where the name is taken. Ask a class for the property as that class has it."""
    individuals: tuple[Individual, ...]
    prefixes: Mapping[str, str]
    warnings: tuple[str, ...] = ()

    def class_named(self, name: str, file: object = None, line: int | None = None) -> Class:
        if name not in self.classes:
            hint = did_you_mean(name, self.classes)
            raise OntologyError(f'The ontology has no class "{name}".{hint}', file, line)
        return self.classes[name]

    def listed_classes(self) -> list[str]:
        """Those that pages may list: not the bare ones, nor those that gather subclasses and have no key."""
        general = {name for one in self.classes.values() for name in one.ancestors}
        return [name for name, one in self.classes.items() if one.key_declared or not (name in general or one.is_bare)]

    def naming_property(self, class_name: str) -> Property | None:
        """The part of a class's key that the text of a link to it gives: the first that is not itself a link."""
        found = self.classes[class_name]
        parts = [found.properties[name] for name in found.key]
        return min(parts, key=lambda part: part.target is not None, default=None)

    def type_of(self, held: Property) -> ValueType:
        """The type that a property's text is read as. A link's is that of its target's key."""
        seen = set()
        while held.target and held.target not in seen and (naming := self.naming_property(held.target)):
            seen.add(held.target)
            held = naming
        return _as_link(held.type) if seen else held.type


@lru_cache(maxsize=1024)
def _as_link(type: ValueType) -> ValueType:
    return replace(type, is_link=True)
