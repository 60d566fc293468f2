"""The changes that an expert can make to an ontology. A term is "Class", "property" or "Class.property"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rdflib import OWL, RDF, RDFS, SKOS, BNode, Literal, URIRef
from rdflib.term import Node

from kb_builder.errors import OntologyError, did_you_mean
from kb_builder.ontology.schema import LABEL, Class, Property
from kb_builder.ontology.vocabulary import LABELS, SCHEMA, SCHEMAS, SYNONYMS, XSD_OF, as_words, schema_org
from kb_builder.ontology.words import fold
from kb_builder.ontology.workbench import Workbench, declared, wording
from kb_builder.values.words import NAME_WORDS


class OntologyEdit(Protocol):
    def apply(self, bench: Workbench) -> str:
        """Make the change, and say in a line what it is."""


@dataclass(frozen=True)
class AddClass:
    name: str
    parent: str | None = None
    label: str | None = None

    def apply(self, bench: Workbench) -> str:
        parent = URIRef(bench.schema.class_named(self.parent).iri) if self.parent else None
        iri, graph = bench.new_iri(self.name, parent and str(parent)), bench.graph_of(parent)
        graph.add((iri, RDF.type, OWL.Class))
        if parent:
            graph.add((iri, RDFS.subClassOf, parent))
        if self.label:
            graph.add((iri, RDFS.label, wording(self.label, None)))
        return f"Add the class {self.name}"


@dataclass(frozen=True)
class AddProperty:
    """If another class of the same namespace has a property of this name and type, the two share it."""

    class_name: str
    name: str
    type: str = "text"
    many: bool = False
    unit: str | None = None
    label: str | None = None

    def apply(self, bench: Workbench) -> str:
        owner = bench.schema.class_named(self.class_name)
        if self.name in owner.properties and not owner.is_bare:
            raise OntologyError(f'{owner.name} already has a property "{self.name}".')
        # Entities that go by a label would have no name once their class, or one above or below it, has a property.
        classes = bench.schema.classes
        kin = {of.key_owner for of in classes.values() if of.is_bare and (of.is_a(owner.name) or owner.is_a(of.name))}
        if as_words(self.name) in NAME_WORDS:
            kin = {name for name in kin if not classes[name].is_a(owner.name)}
        if kin:
            first, *others = (classes[name] for name in sorted(kin))
            AddProperty(first.name, LABEL.name)._declare(bench, first, others)
        if not (kin and self.name == LABEL.name):
            self._declare(bench, owner)
        return f"Add the property {self.name} to {owner.name}"

    def _declare(self, bench: Workbench, owner: Class, others: Sequence[Class] = ()) -> None:
        shared = next(
            (p for p in bench.schema.properties.values() if p.iri == owner.iri.removesuffix(owner.name) + self.name),
            None,
        )
        if shared and self.type not in ("text", shared.target or shared.type.kind):
            raise OntologyError(f'Another class has a property "{self.name}" of another type. Choose another name.')
        iri = URIRef(shared.iri) if shared else bench.new_iri(self.name, owner.iri)
        graph = bench.graph_of(iri if shared else URIRef(owner.iri))
        if shared:
            _set_domain(bench, iri, [*_topmost_holders(bench, shared), owner, *others])
        else:
            graph.add((iri, RDF.type, OWL.DatatypeProperty))
            _set_domain(bench, iri, [owner, *others])
            _set_type(bench, iri, self.type, self.many, self.unit)
        if self.label:
            graph.add((iri, SKOS.altLabel if shared else RDFS.label, wording(self.label, None)))


@dataclass(frozen=True)
class Rename:
    term: str
    name: str

    def apply(self, bench: Workbench) -> str:
        term = bench.term(self.term)
        if any(self.name in holder.properties for holder in _holders(bench, term)):
            raise OntologyError(f'The name "{self.name}" is taken.')
        old, new = URIRef(term.iri), bench.new_iri(self.name, term.iri)
        graph = bench.graph_of(old)
        stated = {fold(str(word)) for _, _, word in _wordings(bench, old)}
        bench.rename(old, new)
        # The old name was a keyword, and perhaps a role, that pages are read by.
        for word in (word for word in term.keywords if fold(word) not in stated):
            graph.add((new, SKOS.hiddenLabel, wording(word, None)))
        if term.iri.startswith(SCHEMAS):
            graph.add((new, RDFS.subClassOf if isinstance(term, Class) else RDFS.subPropertyOf, old))
        return f"Rename {self.term} to {self.name}"


@dataclass(frozen=True)
class Remove:
    """Removing "Class.property" leaves the property with the other classes that have it."""

    term: str

    def apply(self, bench: Workbench) -> str:
        term = bench.term(self.term)
        if isinstance(term, Class):
            _remove_class(bench, term)
        else:
            holders = _topmost_holders(bench, term)
            leaving = [bench.schema.classes[self.term.partition(".")[0]]] if self.term != term.name else holders
            if leaving and leaving[0] not in holders:
                raise OntologyError(f"{leaving[0].name} inherits {term.name}. Remove it from the class above.")
            for holder in _holders(bench, term):
                if holder.key_declared and term.name in holder.key and any(holder.is_a(c.name) for c in leaving):
                    raise OntologyError(f"{term.name} is in the key of {holder.name}. Change the key first.")
            _set_domain(bench, URIRef(term.iri), [holder for holder in holders if holder not in leaving])
        return f"Remove {self.term}"


@dataclass(frozen=True)
class SetType:
    """None leaves that part as it is. An empty unit removes the unit."""

    term: str
    type: str | None = None
    many: bool | None = None
    unit: str | None = None

    def apply(self, bench: Workbench) -> str:
        term = bench.term(self.term)
        if isinstance(term, Class):
            raise OntologyError(f"{term.name} is a class. Only a property has a type.")
        if (self.type, self.many, self.unit) == (None, None, None):
            raise OntologyError(f"Give a type, a unit or a number of values for {term.name}.")
        # Naming the kind that it already has must not drop its facets.
        type = None if self.type == (term.target or term.type.kind) else self.type
        _set_type(bench, URIRef(term.iri), type, self.many, self.unit)
        parts = [self.type, {True: "many values", False: "one value", None: None}[self.many]]
        parts.append(f"in {self.unit}" if self.unit else "no unit" if self.unit == "" else None)
        return f"Set the type of {self.term}: {', '.join(filter(None, parts))}"


@dataclass(frozen=True)
class SetKey:
    class_name: str
    parts: tuple[str, ...]

    def apply(self, bench: Workbench) -> str:
        owner = bench.schema.class_named(self.class_name)
        parts = [declared(owner.property_named(name)) for name in dict.fromkeys(self.parts)]
        iri, graph = URIRef(owner.iri), bench.graph_of(URIRef(owner.iri))
        bench.remove((iri, OWL.hasKey, None))
        if not parts:
            return f"Remove the key of {owner.name}"
        graph.add((iri, OWL.hasKey, bench.new_list(graph, [URIRef(part.iri) for part in parts])))
        return f"Set the key of {owner.name} to {', '.join(part.name for part in parts)}"


@dataclass(frozen=True)
class SetLabel:
    """The label that it replaces stays as a synonym, so pages are read as before."""

    term: str
    text: str
    language: str | None = None

    def apply(self, bench: Workbench) -> str:
        iri, label = URIRef(bench.term(self.term).iri), wording(self.text, self.language)
        graph = bench.graph_of(iri)
        for _, predicate, old in _wordings(bench, iri):
            if old == label or (
                str(predicate) in LABELS and isinstance(old, Literal) and old.language == label.language
            ):
                bench.remove((iri, predicate, old))
                if old != label:
                    graph.add((iri, SKOS.altLabel, old))
        graph.add((iri, RDFS.label, label))
        return f'Label {self.term} "{label}"'


@dataclass(frozen=True)
class AddSynonym:
    term: str
    text: str
    language: str | None = None

    def apply(self, bench: Workbench) -> str:
        iri, word = URIRef(bench.term(self.term).iri), wording(self.text, self.language)
        if all(str(known) != str(word) for _, _, known in _wordings(bench, iri)):
            bench.graph_of(iri).add((iri, SKOS.altLabel, word))
        return f'Add the synonym "{word}" to {self.term}'


@dataclass(frozen=True)
class RemoveSynonym:
    term: str
    text: str

    def apply(self, bench: Workbench) -> str:
        stated = _wordings(bench, URIRef(bench.term(self.term).iri))
        found = [triple for triple in stated if str(triple[2]).strip() == self.text.strip()]
        if not found:
            hint = did_you_mean(self.text, [str(word) for _, _, word in stated])
            raise OntologyError(f'{self.term} has no synonym "{self.text}".{hint}')
        for triple in found:
            bench.remove(triple)
        return f'Remove the synonym "{self.text}" from {self.term}'


def _wordings(bench: Workbench, iri: URIRef) -> list[tuple[Node, Node, Node]]:
    return [triple for predicate in LABELS + SYNONYMS for triple in bench.triples((iri, URIRef(predicate), None))]


def _holders(bench: Workbench, term: Class | Property) -> list[Class]:
    return [of for of in bench.schema.classes.values() if any(held.iri == term.iri for held in of.properties.values())]


def _topmost_holders(bench: Workbench, held: Property) -> list[Class]:
    holders = _holders(bench, held)
    return [one for one in holders if not any(one.is_a(other.name) and not other.is_a(one.name) for other in holders)]


def _set_domain(bench: Workbench, iri: URIRef, classes: list[Class]) -> None:
    """With no class left, the property goes: without a domain it would belong to every class."""
    if not classes:
        bench.forget(iri)
        return
    graph, members = bench.graph_of(iri), [URIRef(found.iri) for found in classes]
    bench.remove((iri, RDFS.domain, None))
    domain: Node = members[0]
    if len(members) > 1:
        domain = BNode()
        graph.add((domain, RDF.type, OWL.Class)).add((domain, OWL.unionOf, bench.new_list(graph, members)))
    graph.add((iri, RDFS.domain, domain))


def _set_type(bench: Workbench, iri: URIRef, type: str | None, many: bool | None, unit: str | None) -> None:
    graph, classes = bench.graph_of(iri), bench.schema.classes
    if type is not None:
        if type not in XSD_OF and type not in classes:
            message = f'"{type}" is neither a class nor one of the types {", ".join(XSD_OF)}.'
            raise OntologyError(message + did_you_mean(type, [*XSD_OF, *classes]))
        for predicate, value in ((RDFS.range, None), (RDF.type, OWL.DatatypeProperty), (RDF.type, OWL.ObjectProperty)):
            bench.remove((iri, predicate, value))
        graph.add((iri, RDF.type, OWL.DatatypeProperty if type in XSD_OF else OWL.ObjectProperty))
        graph.add((iri, RDFS.range, URIRef(XSD_OF.get(type) or classes[type].iri)))
    if many:
        bench.remove((iri, RDF.type, OWL.FunctionalProperty))
    elif many is not None:
        graph.add((iri, RDF.type, OWL.FunctionalProperty))
    for spelling in schema_org("unitText") if unit is not None else ():
        bench.remove((iri, URIRef(spelling), None))
    if unit:
        graph.add((iri, URIRef(SCHEMA + "unitText"), wording(unit, "")))


def _remove_class(bench: Workbench, gone: Class) -> None:
    """Its own properties and individuals go with it."""
    users = [
        f"{of.name}.{p.name}"
        for of in bench.schema.classes.values()
        if of is not gone
        for p in of.properties.values()
        if p.target == gone.name
    ]
    users += [
        of.name for of in bench.schema.classes.values() if gone.name in of.ancestors and of.name not in gone.ancestors
    ]
    if users:
        raise OntologyError(f"{gone.name} is needed by {', '.join(users)}. Remove or change that first.")
    own = [held for held in gone.properties.values() if held != LABEL and _holders(bench, held) == [gone]]
    for term in (*own, *(one for one in bench.schema.individuals if one.class_name == gone.name), gone):
        bench.forget(URIRef(term.iri))
