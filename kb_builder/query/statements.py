"""Entities as N-Triples. Plain strings, because this is the hot path of both export and indexing."""

from collections.abc import Sequence
from functools import cache

from pyoxigraph import Literal

from kb_builder.ontology.schema import Property, Schema
from kb_builder.ontology.vocabulary import XSD
from kb_builder.query.entailment import Entailment
from kb_builder.query.names import TYPE
from kb_builder.store.model import Entity
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.values import datatype_of

_REMEMBERED_VALUES, _REMEMBERED_LENGTH = 8192, 40


class _Pairs(dict[str, str]):
    """The predicate and object for each stored value of one property. Values recur, so short ones are remembered."""

    def __init__(self, held: Property) -> None:
        self.property = held

    def _object(self, value: str) -> str:
        if self.property.target:
            return f"<{ENTITY_PREFIX}{value}>"
        datatype = datatype_of(value, self.property.type)
        return str(Literal(value)) + ("" if datatype == XSD + "string" else f"^^<{datatype}>")

    def __missing__(self, value: str) -> str:
        pair = f"<{self.property.iri}> {self._object(value)}"
        if len(self) == _REMEMBERED_VALUES:
            self.clear()
        if len(value) <= _REMEMBERED_LENGTH:
            self[value] = pair
        return pair


class Statements:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._layout = cache(self._lay_out)

    def stated(self, entity: Entity, graph: str = "") -> str:
        """The entity's classes and facts, each once. With a graph's IRI in angle brackets, they are N-Quads."""
        types, pairs = self._layout(*entity.classes)
        subject, end = f"<{ENTITY_PREFIX}{entity.id}> ", f" {graph}.\n"
        facts = [pairs[name][value] for name, values in entity.facts.items() for value in values]
        return f"{subject}{(end + subject).join(types + facts)}{end}"

    def entailed(self, entity: Entity, entailment: Entailment) -> str:
        """What follows from them. A triple may come more than once."""
        _, pairs = self._layout(*entity.classes)
        subject = f"<{ENTITY_PREFIX}{entity.id}>"
        lines = [
            f"{subject} <{TYPE}> <{above}> .\n"
            for name in entity.classes
            for above in entailment.classes.get(self._schema.classes[name].iri, ())
        ]
        for name, values in entity.facts.items():
            held = pairs[name].property
            for iri, turned in entailment.properties.get(held.iri, ()):
                objects = (pairs[name][value].partition(" ")[2] for value in values)
                if not turned:
                    lines += [f"{subject} <{iri}> {term} .\n" for term in objects]
                elif held.target:
                    lines += [f"{term} <{iri}> {subject} .\n" for term in objects]
        return "".join(lines)

    def _lay_out(self, *class_names: str) -> tuple[list[str], dict[str, _Pairs]]:
        types = [f"<{TYPE}> <{self._schema.classes[name].iri}>" for name in class_names]
        return types, {name: _Pairs(held) for name, held in properties_of(self._schema, class_names).items()}


def properties_of(schema: Schema, class_names: Sequence[str]) -> dict[str, Property]:
    """Those of all the classes together, the first one's key first."""
    classes = [schema.classes[name] for name in class_names]
    properties = {name: classes[0].properties[name] for name in classes[0].key}
    for found in classes:
        properties |= {name: held for name, held in found.properties.items() if name not in properties}
    return properties
