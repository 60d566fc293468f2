"""One ontology file, open for editing as an rdflib graph.

Saving rewrites only the passages that lost a triple, so comments, order and all else stay as they were.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

import pyoxigraph
from rdflib import OWL, XSD, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from kb_builder.errors import OntologyError
from kb_builder.ontology.passages import Passage, comments_in, cut
from kb_builder.ontology.syntax import OntologyFile, Syntax, parse_source
from kb_builder.ontology.writing import Triple, write


class GraphFile:
    def __init__(self, source: OntologyFile) -> None:
        self.source = source
        passages, self._end = cut(source.text, source.syntax)
        # What the file's opening tag says, such as the ontology's IRI, is in every passage and belongs to none.
        self._fixed = (
            set(self._read(passages[0].alone.replace(self._text(passages[0]), "")))
            if passages and source.syntax is not Syntax.TURTLE
            else set()
        )
        self._passages = {
            passage: [triple for triple in self._read(passage.alone) if triple not in self._fixed]
            for passage in passages
        }
        self.graph = Graph()
        self.graph += self._fixed.union(*self._passages.values())
        self._original = set(self.graph)

    def text(self, renamed: Mapping[Node, Node], known: Graph) -> str:
        """The file as the graph now has it. A passage on a term in `renamed` keeps its place."""
        wanted = set(self.graph)
        if wanted == self._original:
            return self.source.text
        stale = self._stale(wanted)
        kept = self._fixed.union(*(triples for passage, triples in self._passages.items() if passage not in stale))
        places: dict[Node, Passage] = {}
        for passage, triples in self._passages.items():
            for subject in (renamed.get(triple[0], triple[0]) for triple in triples):
                if places.get(subject) not in stale:
                    places[subject] = passage
        written: dict[Passage | None, list[str]] = {}
        for subject, triples in sorted(_by_root(wanted - kept).items(), key=lambda item: item[0].n3()):
            parts = write(triples, self.source.syntax, self.source.prefixes, known)
            written.setdefault(places.get(subject), []).extend(parts)
        text = self._spliced(stale, written)
        self._verify(text, wanted)
        return text

    def _text(self, passage: Passage) -> str:
        return self.source.text[passage.start : passage.end]

    def _read(self, text: str) -> list[Triple]:
        quads = parse_source(text, self.source.path, keep_labels=True).triples
        return [(_term(quad.subject), _term(quad.predicate), _term(quad.object)) for quad in quads]

    def _stale(self, wanted: set[Triple]) -> set[Passage]:
        """The passages that lost a triple, and those that share a blank node with them."""
        blanks = {
            passage: {node for triple in triples for node in triple if isinstance(node, BNode)}
            for passage, triples in self._passages.items()
        }
        touched = {node for triple in wanted - self._original for node in triple}
        stale = {passage for passage, triples in self._passages.items() if not wanted.issuperset(triples)}
        while True:
            touched.update(*(blanks[passage] for passage in stale))
            more = {passage for passage, nodes in blanks.items() if nodes & touched} - stale
            if not more:
                return stale
            stale |= more

    def _spliced(self, stale: set[Passage], written: Mapping[Passage | None, list[str]]) -> str:
        text, syntax = self.source.text, self.source.syntax
        newline = "\r\n" if "\r\n" in text else "\n"
        line = newline + ("    " if syntax in (Syntax.RDF_XML, Syntax.OWL_XML) else "")

        def lines(parts: Iterable[str]) -> str:
            return "".join(line + (part if '"""' in part else part.replace("\n", newline)) for part in parts)

        out, position = "", 0
        for passage in self._passages:
            out += text[position : passage.start]
            position = passage.end
            if passage not in stale:
                rest_of_line = re.compile(r"[ \t]*#[^\r\n]*|").match(text, position)
                position = rest_of_line.end() if rest_of_line else position
                out += text[passage.start : position] + lines(written.get(passage, ()))
            elif parts := comments_in(self._text(passage), syntax) + written.get(passage, []):
                out += lines(parts).lstrip() + (newline if parts[-1].startswith("#") else "")
            else:
                out = out.rstrip() + ("" if text[position : position + 1] in "\r\n" else newline)
        end = max(self._end, position)
        added = newline + lines(written[None]) if None in written else ""
        return out + text[position:end] + added + (line if added and text[end : end + 1].strip() else "") + text[end:]

    def _verify(self, text: str, wanted: set[Triple]) -> None:
        def census(triples: Iterable[Triple]) -> Counter[tuple[Node | None, ...]]:
            return Counter(tuple(None if isinstance(node, BNode) else node for node in triple) for triple in triples)

        try:
            faithful = census(set(self._read(text))) == census(wanted)
        except OntologyError:
            faithful = False
        if not faithful:
            message = (
                "This change cannot be written in the file's syntax without a loss. Save the file as Turtle first."
            )
            raise OntologyError(message, self.source.path)


def _term(term: object) -> Node:
    if isinstance(term, pyoxigraph.NamedNode):
        return URIRef(term.value)
    if isinstance(term, pyoxigraph.Literal):
        plain = term.language or term.datatype.value == str(XSD.string)
        return Literal(term.value, term.language, None if plain else term.datatype.value, normalize=False)
    return BNode(str(term).removeprefix("_:"))


def _by_root(triples: set[Triple]) -> dict[Node, list[Triple]]:
    """Group triples so that all those which share a blank node are together, under a named subject if there is one."""
    leader: dict[Node, Node] = {}

    def root(node: Node) -> Node:
        while node in leader:
            node = leader[node]
        return node

    for subject, predicate, value in triples:
        if (isinstance(value, BNode) or predicate == OWL.annotatedSource) and root(value) != root(subject):
            first, second = sorted((root(subject), root(value)), key=lambda node: node.n3())
            leader[second] = first
    groups: dict[Node, list[Triple]] = {}
    for triple in triples:
        groups.setdefault(root(triple[0]), []).append(triple)
    return groups
