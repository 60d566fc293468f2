"""What an ontology lets us conclude from one fact: subclass, subproperty and inverse entailment."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kb_builder.ontology.axioms import Axioms
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.triples import Triples, closure, is_blank_node
from kb_builder.ontology.vocabulary import OWL

_TURNED = "^"


@dataclass(frozen=True, slots=True)
class Entailment:
    """Both mappings are by IRI, and leave out the term itself."""

    classes: Mapping[str, Sequence[str]]
    properties: Mapping[str, Sequence[tuple[str, bool]]]
    """Each property that follows, and whether subject and object change places."""

    @property
    def terms(self) -> list[str]:
        """Every class and property that a fact can have."""
        above = [iri for following in self.classes.values() for iri in following]
        above += [iri for following in self.properties.values() for iri, _ in following]
        return sorted({*self.classes, *self.properties, *above})

    @property
    def inverses(self) -> set[str]:
        """The properties under which one entity's facts say something about another."""
        return {iri for following in self.properties.values() for iri, turned in following if turned}


def entailment_of(schema: Schema, sources: Sequence[OntologyFile]) -> Entailment:
    triples = Triples(sources)
    axioms = Axioms(triples)

    def following(path: str) -> Iterator[str]:
        iri = path.removeprefix(_TURNED)
        same, other = ("", _TURNED) if iri == path else (_TURNED, "")
        yield from (same + above for above in axioms.superproperties(iri))
        yield from (other + inverse for inverse in triples.either_way(iri, OWL + "inverseOf"))
        if triples.has_type(iri, OWL + "SymmetricProperty"):
            yield other + iri

    def consequences(iri: str) -> list[tuple[str, bool]]:
        paths = [(path.removeprefix(_TURNED), path.startswith(_TURNED)) for path in closure(iri, following)[1:]]
        return [(found, turned) for found, turned in paths if _is_telling(found)]

    return Entailment(
        {found.iri: list(filter(_is_telling, axioms.superclasses(found.iri)[1:])) for found in schema.classes.values()},
        {held.iri: consequences(held.iri) for held in schema.properties.values()},
    )


def _is_telling(node: str) -> bool:
    """Leave out owl:Thing and the top properties, which Protégé adds here and there."""
    return not is_blank_node(node) and not node.startswith(OWL)
