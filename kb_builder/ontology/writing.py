"""Triples as passages of an ontology file, in any syntax. The same triples always give the same text."""

import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import count
from zlib import crc32

from lxml import etree
from rdflib import OWL, RDF, BNode, Graph, Literal, URIRef
from rdflib.namespace import split_uri
from rdflib.plugins.serializers.turtle import TurtleSerializer
from rdflib.term import Node

from kb_builder.ontology.passages import cut
from kb_builder.ontology.syntax import Syntax
from kb_builder.ontology.vocabulary import BUILT_IN

Triple = tuple[Node, Node, Node]

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DECLARATIONS = (OWL.Class, OWL.DatatypeProperty, OWL.ObjectProperty, OWL.AnnotationProperty, OWL.NamedIndividual)


def write(triples: Iterable[Triple], syntax: Syntax, prefixes: Mapping[str, str], known: Graph) -> list[str]:
    """`known` says which terms are classes and which kind of property, as OWL's own syntaxes must."""
    graph = _relabelled(list(triples))
    if syntax is Syntax.TURTLE:
        return _turtle(graph, prefixes)
    if syntax is Syntax.RDF_XML:
        return _rdf_xml(graph, prefixes)
    return _axioms(graph, syntax, prefixes, known)


def _relabelled(triples: list[Triple]) -> Graph:
    """Writers order blank nodes by label, so label them by the order of what they say."""
    said: dict[Node, list[tuple[Node, Node]]] = {}
    for subject, predicate, value in triples:
        said.setdefault(subject, []).append((predicate, value))

    def shape(node: Node, depth: int) -> str:
        if not isinstance(node, BNode):
            return node.n3()
        return f"[{sorted(p.n3() + shape(o, depth - 1) for p, o in said.get(node, ())) if depth else ''}]"

    shapes = {triple: " ".join(shape(node, 4) for node in triple) for triple in triples}
    # The stem keeps these labels apart from those in the file's other passages.
    stem, numbers = crc32("".join(sorted(shapes.values())).encode()), count()
    labels: dict[Node, Node] = {}
    for triple in sorted(triples, key=shapes.__getitem__):
        labels |= {n: BNode(f"n{stem}x{next(numbers):04}") for n in triple if isinstance(n, BNode) and n not in labels}
    graph = Graph(bind_namespaces="none")
    for subject, predicate, value in triples:
        graph.add((labels.get(subject, subject), predicate, labels.get(value, value)))
    return graph


class _Turtle(TurtleSerializer):
    """rdflib's Turtle, with no prefix but the file's own, and numbers spelt as they were."""

    prefixes: Mapping[str, str]

    def label(self, node: Node, position: int) -> str:
        if isinstance(node, Literal):
            quoted = Literal(str(node), lang=node.language).n3()
            return f"{quoted}^^{self.label(node.datatype, 2)}" if node.datatype else quoted
        if not isinstance(node, URIRef) or node == RDF.nil or (node == RDF.type and position == 1):
            return super().label(node, position)
        for prefix, namespace in self.prefixes.items():
            if str(node).startswith(namespace) and re.fullmatch(r"[^\W\d][\w-]*", name := node[len(namespace) :]):
                return f"{prefix}:{name}"
        return node.n3()


def _turtle(graph: Graph, prefixes: Mapping[str, str]) -> list[str]:
    writer, out = _Turtle(graph), BytesIO()
    writer.prefixes = prefixes
    writer.serialize(out)
    text = out.getvalue().decode()
    return [text[passage.start : passage.end] for passage in cut(text, Syntax.TURTLE)[0]]


def _rdf_xml(graph: Graph, prefixes: Mapping[str, str]) -> list[str]:
    """rdflib's own RDF/XML is in no fixed order."""
    root = etree.Element("root", nsmap={prefix or None: iri for prefix, iri in prefixes.items()})

    def tag(iri: Node) -> str:
        return "{{{}}}{}".format(*split_uri(str(iri)))

    def is_nested(node: Node) -> bool:
        return isinstance(node, BNode) and len(list(graph.subject_predicates(node))) == 1

    def describe(parent: etree._Element, subject: Node) -> None:
        kind = next((kind for kind in _DECLARATIONS if (subject, RDF.type, kind) in graph), None)
        element = etree.SubElement(parent, tag(kind) if kind else f"{{{RDF}}}Description")
        if not is_nested(subject):
            element.set(f"{{{RDF}}}{'nodeID' if isinstance(subject, BNode) else 'about'}", str(subject))
        for predicate, value in sorted(graph.predicate_objects(subject), key=lambda pair: [n.n3() for n in pair]):
            if (predicate, value) != (RDF.type, kind):
                state(etree.SubElement(element, tag(predicate)), value)

    def state(element: etree._Element, value: Node) -> None:
        items = list(graph.items(value)) if is_nested(value) else []
        if isinstance(value, Literal):
            element.text = str(value)
            if value.language or value.datatype:
                element.set(
                    _XML_LANG if value.language else f"{{{RDF}}}datatype", value.language or str(value.datatype)
                )
        elif items and (value, RDF.type, None) not in graph and not any(isinstance(item, Literal) for item in items):
            element.set(f"{{{RDF}}}parseType", "Collection")
            for item in items:
                if is_nested(item):
                    describe(element, item)
                else:
                    mark = "nodeID" if isinstance(item, BNode) else "about"
                    etree.SubElement(element, f"{{{RDF}}}Description", {f"{{{RDF}}}{mark}": str(item)})
        elif is_nested(value):
            describe(element, value)
        else:
            element.set(f"{{{RDF}}}{'nodeID' if isinstance(value, BNode) else 'resource'}", str(value))

    for subject in sorted(set(graph.subjects()), key=lambda node: node.n3()):
        if not is_nested(subject):
            describe(root, subject)
    etree.indent(root, "    ")
    text = etree.tostring(root, encoding="unicode")
    return [text[passage.start : passage.end] for passage in cut(text, Syntax.RDF_XML)[0]]


def _axioms(graph: Graph, syntax: Syntax, prefixes: Mapping[str, str], known: Graph) -> list[str]:
    import pyhornedowl

    def axioms(of: Graph) -> list[str]:
        ontology = pyhornedowl.open_ontology_from_string(of.serialize(format="xml"), "rdf")
        # Its OWL/XML puts prefixed names where whole IRIs belong, so that syntax is given no prefixes.
        for prefix, iri in prefixes.items() if syntax is Syntax.FUNCTIONAL else ():
            ontology.add_prefix_mapping(prefix, iri)
        text = ontology.save_to_string("ofn" if syntax is Syntax.FUNCTIONAL else "owx")
        return [text[passage.start : passage.end] for passage in cut(text, syntax)[0]]

    context = Graph()
    context.add((URIRef("urn:kb:context"), RDF.type, OWL.Ontology))
    for node in {node for triple in graph for node in triple if isinstance(node, URIRef)}:
        kinds = [kind for kind in _DECLARATIONS if (node, RDF.type, kind) in known]
        if not kinds and (None, node, None) in graph and not str(node).startswith(BUILT_IN):
            kinds = [OWL.AnnotationProperty]
        for kind in kinds:
            if (node, RDF.type, kind) not in graph:
                context.add((node, RDF.type, kind))
    given = set(axioms(context))
    return [axiom for axiom in axioms(context + graph) if axiom not in given]
