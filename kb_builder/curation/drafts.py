"""A first ontology, drafted from the titles on a page."""

from collections.abc import Mapping, Sequence

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef
from rdflib.collection import Collection
from rdflib.term import BNode

from kb_builder.curation.guesses import guess_name, guess_type, split_title
from kb_builder.curation.titles import titled_columns
from kb_builder.errors import PageError
from kb_builder.ontology.syntax import Syntax
from kb_builder.ontology.vocabulary import PREFIXES, SCHEMA, XSD_OF, as_words
from kb_builder.ontology.workbench import checked_name, wording
from kb_builder.ontology.writing import write
from kb_builder.pages.tree import Document
from kb_builder.values import Kind, is_blank

MAX_EXAMPLE_LENGTH = 40
EXAMPLES = 2


def draft_ontology(document: Document, class_name: str) -> str:
    """Turtle for one class, with a property for each title of the page's main records."""
    titles: dict[str, str] = {}
    found = titled_columns(document)
    for title in found:
        titles[guess_name(as_words(title) if document.is_data else title, {*titles, class_name})] = title
    if not titles:
        message = (
            "No titles, such as column headers or labels, were found beside values on this page. "
            "Try a page about one item, or write the ontology by hand."
        )
        raise PageError(message, document.page.source)
    return _turtle(checked_name(class_name), titles, {name: found[title] for name, title in titles.items()})


def _turtle(class_name: str, titles: Mapping[str, str], columns: Mapping[str, Sequence[str]]) -> str:
    ontology = f"https://example.org/{class_name.lower()}"
    prefixes = {"": f"{ontology}#", **PREFIXES}
    owner, head = URIRef(f"{ontology}#{class_name}"), Graph()
    head.add((URIRef(ontology), RDF.type, OWL.Ontology)).add((owner, RDF.type, OWL.Class))
    if key := _key(columns):
        head.add((owner, OWL.hasKey, Collection(head, BNode(), [URIRef(f"{ontology}#{key}")]).uri))
    graphs = [head]
    for name, title in titles.items():
        iri, graph, values = URIRef(f"{ontology}#{name}"), Graph(), columns[name]
        kind, (words, unit) = guess_type(values), split_title(title)
        graph.add((iri, RDF.type, OWL.DatatypeProperty)).add((iri, RDF.type, OWL.FunctionalProperty))
        graph.add((iri, RDFS.domain, owner)).add((iri, RDFS.range, URIRef(XSD_OF[kind]))).add(
            (iri, RDFS.label, wording(words, None))
        )
        if unit and kind in (Kind.INTEGER, Kind.DECIMAL):
            graph.add((iri, URIRef(SCHEMA + "unitText"), Literal(unit)))
        short = [value for value in dict.fromkeys(values) if len(value) <= MAX_EXAMPLE_LENGTH and not is_blank(value)]
        for example in short[: EXAMPLES * (kind is Kind.TEXT)]:
            graph.add((iri, SKOS.example, Literal(example)))
        graphs.append(graph)
    passages = [passage for graph in graphs for passage in write(graph, Syntax.TURTLE, prefixes, graph)]
    return (
        "\n\n".join(["\n".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes.items()), *passages]) + "\n"
    )


def _key(columns: Mapping[str, Sequence[str]]) -> str | None:
    """A leading column of text in which every one of several records has a value of its own."""
    size = max(map(len, columns.values()), default=0)
    distinct = (
        name for name, values in [*columns.items()][:2] if len({v for v in values if not is_blank(v)}) == size > 1
    )
    return next((name for name in distinct if guess_type(columns[name]) is Kind.TEXT), None)
