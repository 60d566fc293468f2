"""An ontology's files, open together, with the steps that edits are made of."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rdflib import OWL, RDF, BNode, Graph, Literal, URIRef
from rdflib.collection import Collection
from rdflib.term import Node

from kb_builder.errors import OntologyError, did_you_mean
from kb_builder.ontology.compiler import compile_schema
from kb_builder.ontology.graph_file import GraphFile
from kb_builder.ontology.schema import LABEL, Class, Property
from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.vocabulary import SCHEMAS, namespace_of
from kb_builder.ontology.words import HAN
from kb_builder.ontology.writing import Triple

MAX_WORDS = 200
"""The longest name, label or synonym, in characters."""

_Pattern = tuple[Node | None, Node | None, Node | None]


class Workbench:
    def __init__(self, sources: Sequence[OntologyFile], editable: Sequence[Path]) -> None:
        self.schema = compile_schema(sources)
        self._files = [GraphFile(source) for source in sources]
        self._editable = [file for file in self._files if file.source.path in editable]
        self.renamed: dict[Node, Node] = {}

    def texts(self) -> dict[Path, str]:
        """The new text of each file that changed."""
        known = Graph()
        known += self.triples((None, RDF.type, None))
        changed = {}
        for file in self._files:
            if (text := file.text(self.renamed, known)) != file.source.text:
                if file not in self._editable:
                    raise OntologyError("This change reaches an imported file outside the workspace.", file.source.path)
                changed[file.source.path] = text
        return changed

    def term(self, name: str) -> Class | Property:
        """Find "Class", "property" or "Class.property"."""
        return declared(self._term(name))

    def _term(self, name: str) -> Class | Property:
        classes = self.schema.classes
        if name in classes:
            return classes[name]
        held = {found.iri: found for found in self.schema.properties.values() if found.name == name}
        held |= {of.properties[name].iri: of.properties[name] for of in classes.values() if name in of.properties}
        if len(held) > 1:
            held.pop(LABEL.iri, None)
        if len(held) > 1:
            raise OntologyError(f'Several properties are called "{name}". Write Class.{name}.')
        if held:
            return held.popitem()[1]
        if "." in name:
            class_name, _, property_name = name.partition(".")
            return self.schema.class_named(class_name).property_named(property_name)
        hint = did_you_mean(name, [*classes, *self.schema.properties])
        raise OntologyError(f'The ontology has no class or property "{name}".{hint}')

    def new_iri(self, name: str, beside: str | None) -> URIRef:
        """An unused IRI, in the namespace of a related term or else in the ontology's own."""
        checked_name(name)
        if not self._editable:
            raise OntologyError("The workspace has no ontology file to edit.")
        related = [beside or "", *(found.iri for found in self.schema.classes.values())]
        own = [namespace_of(iri) for iri in related if iri and not iri.startswith(SCHEMAS)]
        named = [
            f"{str(iri).rstrip('#')}#"
            for iri, _, _ in self.triples((None, RDF.type, OWL.Ontology))
            if isinstance(iri, URIRef)
        ]
        iri = URIRef(
            next(filter(None, [*own, self.schema.prefixes.get(""), *sorted(named), "urn:kb:ontology#"])) + name
        )
        if name in self.schema.classes or any(self.triples((iri, None, None))):
            raise OntologyError(f'The name "{name}" is taken.')
        return iri

    def triples(self, pattern: _Pattern) -> Iterator[Triple]:
        return iter([triple for file in self._files for triple in file.graph.triples(pattern)])

    def graph_of(self, subject: Node | None) -> Graph:
        """The graph of the file that describes a term, which is where more about it goes."""
        described = (file for file in self._editable if (subject, RDF.type, None) in file.graph)
        return next(described, self._editable[0]).graph

    def new_list(self, graph: Graph, items: Sequence[Node]) -> Node:
        return Collection(graph, BNode(), list(items)).uri

    def remove(self, pattern: _Pattern) -> None:
        """Remove triples, with their annotations and the blank nodes that only they held."""
        for file in self._files:
            graph = file.graph
            for subject, predicate, value in list(graph.triples(pattern)):
                graph.remove((subject, predicate, value))
                for note in list(graph.subjects(OWL.annotatedSource, subject)):
                    if (note, OWL.annotatedProperty, predicate) in graph and (
                        note,
                        OWL.annotatedTarget,
                        value,
                    ) in graph:
                        self.remove((note, None, None))
                if isinstance(value, BNode) and (None, None, value) not in graph:
                    self.remove((value, None, None))

    def forget(self, node: Node) -> None:
        """Remove a term. A list goes on without it; any other expression that names it goes too."""
        for pattern in ((node, None, None), (None, node, None)):
            self.remove(pattern)
        for subject, predicate, _ in self.triples((None, None, node)):
            if predicate == RDF.first:
                self.unlink(subject)
            elif isinstance(subject, BNode):
                self.forget(subject)
            else:
                self.remove((subject, predicate, node))

    def unlink(self, cell: Node) -> None:
        """Take one cell out of its list. A list that is left empty goes, with the expression that it made."""
        for graph in (file.graph for file in self._files if (cell, RDF.rest, None) in file.graph):
            rest = graph.value(cell, RDF.rest) or RDF.nil
            graph.remove((cell, None, None))
            for holder, predicate in list(graph.subject_predicates(cell)):
                graph.remove((holder, predicate, cell))
                if rest != RDF.nil or predicate == RDF.rest:
                    graph.add((holder, predicate, rest))
                elif isinstance(holder, BNode):
                    self.forget(holder)

    def rename(self, old: URIRef, new: URIRef) -> None:
        self.renamed[old] = new
        for graph in (file.graph for file in self._files):
            for triple in [triple for triple in graph if old in triple]:
                subject, predicate, value = (new if node == old else node for node in triple)
                graph.remove(triple).add((subject, predicate, value))


def declared(term: Class | Property) -> Class | Property:
    if term == LABEL:
        raise OntologyError(
            'This name is only an rdfs:label. To change it, first add the property "name" to its class.'
        )
    return term


def checked_name(name: str) -> str:
    if len(name) > MAX_WORDS:
        raise OntologyError(f"A name can have up to {MAX_WORDS} characters.")
    if not re.fullmatch(r"[^\W\d][\w-]*", name):
        raise OntologyError(f'"{name}" cannot be a name. Use letters, digits and _, with a letter first.')
    return name


def wording(text: str, language: str | None) -> Literal:
    """A label or a synonym. With no language given, its script decides between Chinese and English."""
    words = " ".join(text.split())
    if not words or len(words) > MAX_WORDS or not words.isprintable():
        raise OntologyError(f"A label or synonym must be 1 to {MAX_WORDS} printable characters.")
    if language is None:
        language = "zh" if HAN.search(words) else "en" if words.isascii() else ""
    if not re.fullmatch(r"(?:[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*)?", language):
        raise OntologyError(f'"{language}" is not a language tag such as en or zh.')
    return Literal(words, lang=language.lower() or None)
