"""The triples of an ontology's files, indexed for the compiler, in the order in which they were written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from kb_builder.files.text import line_of
from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.vocabulary import RDF, local_name


class Text(NamedTuple):
    value: str
    language: str


def is_blank_node(node: str) -> bool:
    return node.startswith("_:")


def closure(start: str, step: Callable[[str], Iterable[str]]) -> list[str]:
    """The start, then all that `step` reaches from it, nearest first. Cycles are safe."""
    found, seen = [start], {start}
    for node in found:
        for following in step(node):
            if following not in seen:
                seen.add(following)
                found.append(following)
    return found


class Triples:
    """A node is an IRI, or "_:" and a blank node's label."""

    def __init__(self, sources: Sequence[OntologyFile]) -> None:
        self.sources = sources
        self.source_of: dict[str, OntologyFile] = {}
        """Every subject, with the first file that describes it."""
        self._objects: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._subjects: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._texts: dict[tuple[str, str], dict[Text, None]] = defaultdict(dict)
        for source in sources:
            for quad in source.triples:
                subject, predicate, value = node_of(quad.subject), quad.predicate.value, quad.object
                self.source_of.setdefault(subject, source)
                if isinstance(value, pyoxigraph.Literal):
                    self._texts[subject, predicate][Text(value.value, value.language or "")] = None
                else:
                    self._objects[subject, predicate][node_of(value)] = None
                    self._subjects[node_of(value), predicate][subject] = None

    def objects(self, subject: str, *predicates: str) -> list[str]:
        return [node for predicate in predicates for node in self._objects.get((subject, predicate), ())]

    def subjects(self, node: str, *predicates: str) -> list[str]:
        return [subject for predicate in predicates for subject in self._subjects.get((node, predicate), ())]

    def either_way(self, node: str, predicate: str) -> list[str]:
        return self.objects(node, predicate) + self.subjects(node, predicate)

    def texts(self, subject: str, *predicates: str) -> list[Text]:
        return [text for predicate in predicates for text in self._texts.get((subject, predicate), ())]

    def values(self, subject: str, *predicates: str) -> list[str]:
        return [text.value for text in self.texts(subject, *predicates)]

    def has_type(self, node: str, *types: str) -> bool:
        return any(found in types for found in self.objects(node, RDF + "type"))

    def cells(self, head: str) -> list[str]:
        return closure(head, lambda cell: self.objects(cell, RDF + "rest"))

    def members(self, subject: str, predicate: str) -> list[str]:
        """The nodes in the lists that the subject has under this predicate."""
        return [node for head in self.objects(subject, predicate) for node in self.items(head)]

    def items(self, head: str) -> list[str]:
        return [node for cell in self.cells(head) for node in self.objects(cell, RDF + "first")]

    def place(self, subject: str, word: str | None = None) -> tuple[Path, int | None]:
        """The file and line at which a term is described, or at which its description has this word."""
        source = self.source_of.get(subject, self.sources[0])
        name = re.escape(local_name(subject))
        described = re.search(rf"""(?m)^(\S*|.*about=\S*)[:#/;]{name}(?![\w-])""", source.text)
        start = described.start() if described else 0
        wanted = re.compile(rf"(?<![\w-]){re.escape(word) if word else name}(?![\w-])")
        found = wanted.search(source.text, start) or wanted.search(source.text) or described
        return source.path, line_of(source.text, found.start()) if found else None


def node_of(term: object) -> str:
    return term.value if isinstance(term, pyoxigraph.NamedNode) else str(term)
