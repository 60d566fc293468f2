"""Entities as N-Triples. Plain strings, because this is the hot path of both export and indexing."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from pyoxigraph import Literal

from kb_builder.ontology.schema import Property, Schema
from kb_builder.ontology.vocabulary import XSD
from kb_builder.query.entailment import Entailment
from kb_builder.query.names import ENTITY, TYPE
from kb_builder.store.model import Entity
from kb_builder.values import datatype_of

_REMEMBERED_VALUES = 2048


class Statements:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._layout = cache(self._lay_out)

    def stated(self, entity: Entity, graph: str = "") -> str:
        """The entity's classes and facts, each once. With a graph's IRI in angle brackets, they are N-Quads."""
        types, properties = self._layout(tuple(entity.classes))
        subject, end = f"<{ENTITY}{entity.id}> ", f" {graph}.\n"
        pairs = list(types)
        for name, values in entity.facts.items():
            _, predicate, spell = properties[name]
            for value in values:
                pairs.append(predicate + spell(value))
        return subject + (end + subject).join(pairs) + end

    def entailed(self, entity: Entity, entailment: Entailment) -> str:
        """What follows from them. A triple may come more than once."""
        _, properties = self._layout(tuple(entity.classes))
        subject = f"<{ENTITY}{entity.id}>"
        lines = [
            f"{subject} <{TYPE}> <{above}> .\n"
            for name in entity.classes
            for above in entailment.classes[self._schema.classes[name].iri]
        ]
        for name, values in entity.facts.items():
            held, _, spell = properties[name]
            for iri, turned in entailment.properties[held.iri]:
                if not turned:
                    lines += [f"{subject} <{iri}> {spell(value)} .\n" for value in values]
                elif held.target:
                    lines += [f"{spell(value)} <{iri}> {subject} .\n" for value in values]
        return "".join(lines)

    def _lay_out(
        self, class_names: Sequence[str]
    ) -> tuple[list[str], dict[str, tuple[Property, str, Callable[[str], str]]]]:
        classes = [self._schema.classes[name] for name in class_names]
        properties = {name: held for found in reversed(classes) for name, held in found.properties.items()}
        return (
            [f"<{TYPE}> <{found.iri}>" for found in classes],
            {name: (held, f"<{held.iri}> ", _speller(held)) for name, held in properties.items()},
        )


def _speller(held: Property) -> Callable[[str], str]:
    if held.target:
        return f"<{ENTITY}{{}}>".format

    @lru_cache(_REMEMBERED_VALUES)
    def spell(lexical: str) -> str:
        datatype = datatype_of(lexical, held.type)
        return str(Literal(lexical)) + ("" if datatype == XSD + "string" else f"^^<{datatype}>")

    return spell
