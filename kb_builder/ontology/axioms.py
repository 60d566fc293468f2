"""What OWL's axioms say about classes and properties, by IRI."""

from functools import cached_property

from kb_builder.ontology.ranges import is_data_range
from kb_builder.ontology.triples import Triples, closure, is_blank_node
from kb_builder.ontology.vocabulary import BUILT_IN, OWL, RDF, RDFS, SCHEMAS, SKOS, schema_org

_PROPERTY_TYPES = (OWL + "DatatypeProperty", OWL + "ObjectProperty", OWL + "FunctionalProperty", RDF + "Property")
_DOMAIN = (RDFS + "domain", *schema_org("domainIncludes"))
_RANGE = (RDFS + "range", *schema_org("rangeIncludes"))
_FILLERS = tuple(OWL + name for name in ("allValuesFrom", "someValuesFrom", "onClass", "onDataRange"))
_MAXIMA = tuple(
    OWL + name for name in ("cardinality", "maxCardinality", "qualifiedCardinality", "maxQualifiedCardinality")
)


class Axioms:
    def __init__(self, triples: Triples) -> None:
        self.triples = triples
        self._named = [node for node in triples.source_of if _is_term(node)]

    @cached_property
    def properties(self) -> list[str]:
        triples = self.triples
        return [
            node
            for node in self._named
            if triples.has_type(node, *_PROPERTY_TYPES)
            or (triples.objects(node, *_DOMAIN, *_RANGE) and not triples.has_type(node, OWL + "AnnotationProperty"))
            if not node.startswith(SKOS) and not self._is_only_a_role(node)
        ]

    @cached_property
    def classes(self) -> list[str]:
        """Those declared, then those that are only used as a domain or a range."""
        triples = self.triples
        used = [node for iri in self.properties for node in self._leaves(triples.objects(iri, *_DOMAIN))]
        linked = [node for iri in self.properties for node in self._leaves(triples.objects(iri, *_RANGE))]
        declared = [
            node
            for node in self._named
            if triples.has_type(node, OWL + "Class", RDFS + "Class")
            or triples.objects(node, RDFS + "subClassOf", OWL + "hasKey")
            # Protégé declares every schema.org type that a class specialises.
            if not (
                node.startswith(SCHEMAS) and self._is_specialised(node) and not triples.objects(node, OWL + "hasKey")
            )
        ]
        return [n for n in dict.fromkeys(declared + used + linked) if _is_term(n) and not is_data_range(triples, n)]

    def superclasses(self, iri: str) -> list[str]:
        """The class, then its equivalents and superclasses, nearest first, anonymous ones included."""
        triples = self.triples
        return closure(
            iri,
            lambda node: sorted(
                triples.either_way(node, OWL + "equivalentClass")
                + triples.objects(node, RDFS + "subClassOf")
                + triples.members(node, OWL + "intersectionOf")
            ),
        )

    def superproperties(self, iri: str) -> list[str]:
        """The property, then its equivalents and superproperties, nearest first."""
        triples = self.triples
        return closure(
            iri,
            lambda node: (
                sorted(triples.either_way(node, OWL + "equivalentProperty"))
                + sorted(triples.objects(node, RDFS + "subPropertyOf"))
            ),
        )

    def inverse(self, iri: str) -> str | None:
        return min(filter(_is_term, self.triples.either_way(iri, OWL + "inverseOf")), default=None)

    def domain(self, iri: str) -> list[str]:
        """Several domains are taken as alternatives, which is what their authors nearly always mean."""
        return self._nearest(iri, _DOMAIN, _RANGE)

    def range(self, iri: str) -> list[str]:
        return self._nearest(iri, _RANGE, _DOMAIN)

    def restrictions(self, superclasses: list[str]) -> dict[str, list[str]]:
        """The restrictions among a class's superclasses, by the property that they are on."""
        found: dict[str, list[str]] = {}
        for node in superclasses:
            for iri in self.triples.objects(node, OWL + "onProperty"):
                found.setdefault(iri, []).append(node)
        return found

    def fillers(self, restrictions: list[str]) -> list[str]:
        return self._leaves([filler for node in restrictions for filler in self.triples.objects(node, *_FILLERS)])

    def maxima(self, restrictions: list[str]) -> set[str]:
        return {limit for node in restrictions for limit in self.triples.values(node, *_MAXIMA)}

    def keys(self, iri: str) -> list[list[str]]:
        return sorted(self.triples.items(head) for head in self.triples.objects(iri, OWL + "hasKey"))

    def is_generalisation(self, iri: str) -> bool:
        return bool(self.triples.subjects(iri, RDFS + "subPropertyOf"))

    def _nearest(self, iri: str, predicates: tuple[str, ...], of_inverse: tuple[str, ...]) -> list[str]:
        for node in self.superproperties(iri):
            inverse = self.inverse(node)
            found = self.triples.objects(node, *predicates) or self.triples.objects(inverse or "", *of_inverse)
            if found:
                return self._leaves(found)
        return []

    def _leaves(self, expressions: list[str]) -> list[str]:
        """Open the unions and intersections among class expressions."""

        def parts(node: str) -> list[str]:
            if not is_blank_node(node) or is_data_range(self.triples, node):
                return []
            return self.triples.members(node, OWL + "unionOf") + self.triples.members(node, OWL + "intersectionOf")

        return [node for expression in expressions for node in closure(expression, parts) if not parts(node)]

    def _is_specialised(self, iri: str) -> bool:
        return bool(
            self.triples.subjects(iri, RDFS + "subClassOf", RDFS + "subPropertyOf")
            or self.triples.either_way(iri, OWL + "equivalentClass")
            or self.triples.either_way(iri, OWL + "equivalentProperty")
        )

    def _is_only_a_role(self, iri: str) -> bool:
        return iri.startswith(SCHEMAS) and self._is_specialised(iri) and not self.triples.objects(iri, *_DOMAIN)


def _is_term(node: str) -> bool:
    return not is_blank_node(node) and not node.startswith(BUILT_IN)
