"""An ontology's axioms, compiled to a schema."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from kb_builder.errors import OntologyError, did_you_mean
from kb_builder.ontology.axioms import Axioms
from kb_builder.ontology.bare_classes import with_labels
from kb_builder.ontology.implied import with_implied
from kb_builder.ontology.individuals import compile_individuals
from kb_builder.ontology.ranges import is_data_range, value_type
from kb_builder.ontology.schema import LABEL, Class, Property, Schema
from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.terms import describe, distinct_names, name_like, roles_among
from kb_builder.ontology.triples import Triples, is_blank_node
from kb_builder.ontology.vocabulary import OWL, SKOS, local_name, namespace_of
from kb_builder.values.types import ValueType


def compile_schema(sources: Sequence[OntologyFile]) -> Schema:
    return _Compiler(sources).schema()


class _Compiler:
    def __init__(self, sources: Sequence[OntologyFile]) -> None:
        self.triples = Triples(sources)
        self.axioms = axioms = Axioms(self.triples)
        self.warnings = [warning for source in sources for warning in source.warnings]
        self.prefixes = {prefix: iri for source in reversed(sources) for prefix, iri in source.prefixes.items()}
        self.names = self._distinct(axioms.classes)
        self.superclasses = {iri: axioms.superclasses(iri) for iri in axioms.classes}
        self.restrictions = {iri: axioms.restrictions(found) for iri, found in self.superclasses.items()}

    def schema(self) -> Schema:
        self._check_declared()
        general = {iri: self._property(iri, self.axioms.range(iri)) for iri in self.axioms.properties}
        held: dict[str, list[Property]] = {iri: [] for iri in self.names}
        for iri, holders in self._holders().items():
            for holder in holders:
                held[holder].append(self._restricted(general[iri], self.restrictions[holder].get(iri, [])))
        classes = with_labels({name: self._class(iri, held[iri]) for iri, name in self.names.items()})
        properties: dict[str, Property] = {}
        for found in general.values():
            properties[found.iri if found.name in properties else found.name] = found
        if any(of.is_bare for of in classes.values()):
            properties[LABEL.iri] = LABEL
        schema = Schema(classes, properties, (), self.prefixes, tuple(dict.fromkeys(self.warnings)))
        return replace(schema, individuals=compile_individuals(self.triples, schema))

    def _warn(self, message: str, iri: str, word: str | None = None) -> None:
        self.warnings.append(str(OntologyError(message, *self.triples.place(iri, word))))

    def _distinct(self, iris: Sequence[str]) -> dict[str, str]:
        names = distinct_names(iris, self.prefixes)
        for iri, name in names.items():
            if name != local_name(iri):
                self._warn(f'Another term is also called "{local_name(iri)}", so <{iri}> goes by "{name}".', iri)
        return names

    def _check_declared(self) -> None:
        """Refuse a domain or range that is a slip for a declared class: its values would be lost without a word."""
        undeclared = self.names.keys() - self.triples.source_of.keys()
        for iri in self.axioms.properties:
            for used in sorted(undeclared.intersection(self.axioms.domain(iri) + self.axioms.range(iri))):
                name, namespace = local_name(used), namespace_of(used)
                beside = [
                    n for other, n in self.names.items() if other not in undeclared and namespace_of(other) == namespace
                ]
                message = f'{local_name(iri)} names the class "{name}", which is not declared.'
                if get_close_matches(name.casefold(), map(str.casefold, beside), cutoff=0.75):
                    raise OntologyError(message + did_you_mean(name, beside), *self.triples.place(iri, name))
                if beside:
                    self._warn(message, iri, name)

    def _holders(self) -> dict[str, list[str]]:
        """The classes that have each property.

        One with no domain belongs to the classes that restrict it, and failing those to all.
        """
        below: dict[str, list[str]] = {OWL + "Thing": list(self.names)}
        naming: dict[str, list[str]] = {}
        for iri, superclasses in self.superclasses.items():
            for node in superclasses:
                below.setdefault(node, []).append(iri)
            keyed = [part for node in superclasses for key in self.axioms.keys(node) for part in key]
            for named in (*self.restrictions[iri], *keyed):
                naming.setdefault(named, []).append(iri)
        holders = {}
        for iri in self.axioms.properties:
            domain = self.axioms.domain(iri)
            found = [holder for node in domain for holder in below.get(node, ())] + naming.get(iri, [])
            barred = {holder for holder in found if "0" in self.axioms.maxima(self.restrictions[holder].get(iri, []))}
            restricted = any(iri in self.restrictions[holder] for holder in found if holder not in barred)
            if not (domain or restricted or self.axioms.is_generalisation(iri)):
                found = list(self.names)
            holders[iri] = [holder for holder in dict.fromkeys(found) if holder not in barred]
        return holders

    def _property(self, iri: str, ranges: list[str]) -> Property:
        triples = self.triples
        above = self.axioms.superproperties(iri)
        data_ranges = [node for node in ranges if is_data_range(triples, node)]
        target = None if data_ranges else self._common_class([node for node in ranges if node in self.names])
        term = describe(triples, iri, local_name(iri))
        return Property(
            *term,
            type=ValueType() if target else value_type(triples, iri, data_ranges, keywords=term[-1]),
            target=target,
            functional=any(triples.has_type(node, OWL + "FunctionalProperty") for node in above)
            or triples.has_type(self.axioms.inverse(iri) or "", OWL + "InverseFunctionalProperty"),
            roles=roles_among(above),
            examples=tuple(triples.values(iri, SKOS + "example")),
            ancestors=tuple(node for node in above[1:] if not is_blank_node(node) and not node.startswith(OWL)),
            inverse=self.axioms.inverse(iri),
        )

    def _common_class(self, iris: list[str]) -> str | None:
        for candidate in self.superclasses[iris[0]] if iris else ():
            if candidate in self.names and all(candidate in self.superclasses[iri] for iri in iris):
                return self.names[candidate]
        return None

    def _restricted(self, general: Property, restrictions: list[str]) -> Property:
        """A property as one class has it: restrictions give a missing range, add facets and allow one value only."""
        found, ranges, fillers = general, self.axioms.range(general.iri), self.axioms.fillers(restrictions)
        if fillers and not general.target:
            found = self._property(general.iri, ranges + fillers)
        return replace(found, functional=True) if "1" in self.axioms.maxima(restrictions) else found

    def _class(self, iri: str, held: list[Property]) -> Class:
        names = self._distinct([found.iri for found in held])
        properties = {names[found.iri]: replace(found, name=names[found.iri]) for found in held}
        lineage = [node for node in self.superclasses[iri] if node in self.names]
        owner = next((node for node in lineage if self.axioms.keys(node)), None)
        return Class(
            *describe(self.triples, iri, self.names[iri]),
            properties=with_implied(properties, [self.names[node] for node in lineage]),
            ancestors=tuple(self.names[node] for node in lineage[1:]),
            roles=roles_among(self.superclasses[iri]),
            key=self._key(owner, names) if owner else name_like(properties.values()),
            key_owner=self.names[owner or iri],
            key_declared=owner is not None,
        )

    def _key(self, owner: str, names: Mapping[str, str]) -> tuple[str, ...]:
        key, *others = self.axioms.keys(owner)
        for part in key:
            if part not in names:
                name = local_name(part)
                message = f'The key of {self.names[owner]} names "{name}", which is not declared as a property.'
                raise OntologyError(message + did_you_mean(name, names.values()), *self.triples.place(owner, name))
        if not key:
            message = f"The key of {self.names[owner]} must be a list of properties, as in owl:hasKey ( :name )."
            raise OntologyError(message, *self.triples.place(owner, "hasKey"))
        parts = tuple(dict.fromkeys(names[part] for part in key))
        if others:
            self._warn(f"{self.names[owner]} has several keys; ({', '.join(parts)}) is used.", owner, "hasKey")
        return parts
