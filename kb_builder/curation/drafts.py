"""A first ontology, drafted from the titles on a page."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef
from rdflib.collection import Collection
from rdflib.term import BNode

from kb_builder.curation.guesses import guess_name, guess_type, split_title
from kb_builder.discovery import discover
from kb_builder.discovery.regions import Sheet
from kb_builder.errors import PageError
from kb_builder.ontology.compiler import compile_schema
from kb_builder.ontology.edits import TYPES
from kb_builder.ontology.lexicon import fold
from kb_builder.ontology.syntax import Syntax, parse_source
from kb_builder.ontology.vocabulary import PREFIXES, SCHEMA
from kb_builder.ontology.workbench import checked_name, wording
from kb_builder.ontology.writing import write
from kb_builder.pages.tables import cells_of
from kb_builder.pages.tree import Document
from kb_builder.values import Kind, is_blank
from kb_builder.values.text import tidy
from kb_builder.wrappers.apply import apply_wrapper

MAX_TITLES = 120
MAX_TITLE_LENGTH = 40
EXAMPLES = 2


def draft_ontology(document: Document, class_name: str) -> str:
    """Turtle for one class, with a property for each title of the page's main records.

    Everything that looks like a title is put to discovery as a property; what its wrapper reads by title is kept.
    """
    titles: dict[str, str] = {}
    for text in map(tidy, _possible_titles(document)):
        is_wording = 0 < len(text) <= MAX_TITLE_LENGTH and fold(text) and guess_type([text]) is Kind.TEXT
        if is_wording and len(titles) < MAX_TITLES and fold(text) not in map(fold, titles.values()):
            titles[guess_name(text, {*titles, checked_name(class_name)})] = text
    trial = _turtle(class_name, titles, {})
    wrapper = discover([document], compile_schema([parse_source(trial, Path("draft"))]), [class_name]).wrapper
    ways = [way for rule in wrapper.all_rules() for way in rule.fields if way.column or way.label or document.is_data]
    records = apply_wrapper(wrapper, document).records
    columns = {way.name: [text for record in records for text in record.raw.get(way.name, ())] for way in ways}
    kept = {name: title for name, title in titles.items() if not all(map(is_blank, columns.get(name, ())))}
    if not kept:
        message = "No titles, such as column headers or labels, were found beside values on this page."
        raise PageError(message, document.page.source)
    return _turtle(class_name, kept, {name: columns[name] for name in kept})


def _possible_titles(document: Document) -> Iterator[str]:
    root = document.root
    if document.is_data:
        yield from (str(element.tag) for element in root.iter() if not len(element))
        return
    for table in sorted(root.iter("table"), key=lambda table: -len(table.xpath("tr | */tr"))):
        rows = [cells for row in table.xpath("tr | */tr")[:6] if len(cells := cells_of(row)) > 1]
        headers = [cells for cells in rows if all(cell.tag == "th" for cell in cells)] or rows[:1]
        if len(rows) > 1 and not table.xpath(".//table") and (len(rows[0]) > 2 or rows[0][-1].tag == "th"):
            yield from (" ".join(cell.itertext()) for cells in headers for cell in cells)
        else:
            yield from (
                " ".join(cell.itertext())
                for cell in table.xpath("(tr | */tr)[count(*) = 2]/*[1][self::th or not(.//a)]")
            )
    yield from (pair.title for pair in Sheet(document).reader.pairs_in(root) if pair.marked)


def _turtle(class_name: str, titles: Mapping[str, str], columns: Mapping[str, Sequence[str]]) -> str:
    ontology = f"https://example.org/{class_name.lower()}"
    prefixes = {"": f"{ontology}#", **PREFIXES}
    owner, head = URIRef(f"{ontology}#{class_name}"), Graph()
    head.add((URIRef(ontology), RDF.type, OWL.Ontology)).add((owner, RDF.type, OWL.Class))
    if key := _key(columns):
        head.add((owner, OWL.hasKey, Collection(head, BNode(), [URIRef(f"{ontology}#{key}")]).uri))
    graphs = [head]
    for name, title in titles.items():
        iri, graph, values = URIRef(f"{ontology}#{name}"), Graph(), columns.get(name, ())
        kind, (words, unit) = guess_type(values), split_title(title)
        graph.add((iri, RDF.type, OWL.DatatypeProperty)).add((iri, RDF.type, OWL.FunctionalProperty))
        graph.add((iri, RDFS.domain, owner)).add((iri, RDFS.range, TYPES[kind])).add(
            (iri, RDFS.label, wording(words, None))
        )
        if unit and kind in (Kind.INTEGER, Kind.DECIMAL):
            graph.add((iri, URIRef(SCHEMA + "unitText"), Literal(unit)))
        short = [value for value in dict.fromkeys(values) if len(value) <= MAX_TITLE_LENGTH and not is_blank(value)]
        for example in short[: EXAMPLES * (kind is Kind.TEXT)]:
            graph.add((iri, SKOS.example, Literal(example)))
        graphs.append(graph)
    passages = [passage for graph in graphs for passage in write(graph, Syntax.TURTLE, prefixes, graph)]
    return (
        "\n\n".join(["\n".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes.items()), *passages]) + "\n"
    )


def _key(columns: Mapping[str, Sequence[str]]) -> str | None:
    """The first column of text in which every one of several records has a value of its own."""
    size = max(map(len, columns.values()), default=0)
    distinct = (name for name, values in columns.items() if len({v for v in values if not is_blank(v)}) == size > 1)
    return next((name for name in distinct if guess_type(columns[name]) is Kind.TEXT), None)
