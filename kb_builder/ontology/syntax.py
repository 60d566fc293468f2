"""One ontology file's text as triples. Its syntax is told from the text, as a .owl file may hold any."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pyoxigraph
from pyoxigraph import RdfFormat

from kb_builder.errors import OntologyError
from kb_builder.files.text import line_of
from kb_builder.ontology.vocabulary import OWL, RDF

MAX_NESTING = 100

# A comment, a string or an IRI: the parts of Turtle and functional syntax in which punctuation means nothing.
OPAQUE = "|".join(
    [r"#[^\r\n]*+", r"<[^<>\s]*+>", r"\\."]
    + [rf"{mark * 3}(?:[^\\{mark}]++|\\.|{mark}(?!{mark * 2}))*+{mark * 3}" for mark in "\"'"]
    + [rf"{mark}(?:[^\\{mark}]++|\\.)*+{mark}" for mark in "\"'"]
)


class Syntax(StrEnum):
    TURTLE = "ttl"
    RDF_XML = "rdf"
    OWL_XML = "owx"
    FUNCTIONAL = "ofn"


class OntologyFile(NamedTuple):
    path: Path
    text: str
    syntax: Syntax
    triples: tuple[pyoxigraph.Quad, ...]
    prefixes: Mapping[str, str]
    warnings: tuple[str, ...] = ()


def parse_source(text: str, path: Path, keep_labels: bool = False) -> OntologyFile:
    """With `keep_labels`, a blank node that the text gives a label is the same node in every text that uses it."""
    start = re.sub(r"\A(?:\s++|#[^\r\n]*+)*+", "", text)
    if re.match(r"<(?:[?!]|[\w:.-]++\s|(?i:html)>)", start):
        return _parse_xml(text, path, keep_labels)
    if re.match(r"(?:Prefix|Ontology)\s*\(", start):
        _check_nesting(text, path)
        return _parse_owl(text, text, path, Syntax.FUNCTIONAL)
    if re.match(r"(?:Prefix|Ontology):\s|\{|\[\s*\{", start):
        raise OntologyError("Save the ontology as Turtle, RDF/XML, OWL/XML or OWL functional syntax.", path, 1)
    return OntologyFile(path, text, Syntax.TURTLE, *_parse_rdf(text, text, path, RdfFormat.TURTLE, keep_labels))


@contextmanager
def owl_errors(text: str, path: Path) -> Iterator[None]:
    """Turn py-horned-owl's errors, which are Rust values printed for debugging, into messages."""
    try:
        yield
    except BaseException as error:
        if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
            raise
        reason = re.search(r'Error\("([^"]*)', str(error))
        offset = re.search(r"Byte(?:Position|Span)\((\d+)", str(error))
        line = text.encode().count(b"\n", 0, int(offset[1])) + 1 if offset else None
        raise OntologyError(f"This is not valid OWL{': ' + reason[1] if reason else ''}.", path, line) from error


def _parse_rdf(
    data: str, shown: str, path: Path, format: RdfFormat, keep_labels: bool = False
) -> tuple[tuple[pyoxigraph.Quad, ...], dict[str, str]]:
    try:
        parser = pyoxigraph.parse(data, format, base_iri=path.absolute().as_uri(), rename_blank_nodes=not keep_labels)
        return tuple(parser), parser.prefixes
    except SyntaxError as error:
        message = re.sub(r"^Parser error [^:]*: ", "", error.msg)
        if "dot is expected" in message:
            message = 'A ".", ";" or "," is missing before this point, or a quotation mark is'
        quoted = re.search(r"""['"](?:[^'"]*[#/])?([^'"]+)['"]""", message)
        guess = line_of(shown, shown.index(quoted[1])) if quoted and quoted[1] in shown else None
        raise OntologyError(f"{message[:200].rstrip('.')}.", path, error.lineno if data is shown else guess) from error


def _parse_xml(text: str, path: Path, keep_labels: bool) -> OntologyFile:
    from lxml import etree

    # lxml gives line numbers, and bounds nesting and entity expansion, none of which the RDF and OWL parsers do.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True)
    try:
        root = etree.fromstring(re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text).encode(), parser)
    except etree.XMLSyntaxError as error:
        reason = re.sub(r", line \d+, column \d+$", "", error.msg).strip().rstrip(".")
        raise OntologyError(f"This is not well-formed XML: {reason}.", path, error.lineno) from error
    expanded = "\n" * ((root.sourceline or 1) - 1) + etree.tostring(root, encoding="unicode")
    if root.tag == f"{{{OWL}}}Ontology" and f"{{{RDF}}}about" not in root.attrib:
        return _parse_owl(expanded, text, path, Syntax.OWL_XML)
    if RDF not in root.nsmap.values():
        raise OntologyError("This is XML, but neither RDF/XML nor OWL/XML.", path, root.sourceline)
    triples, _ = _parse_rdf(expanded, text, path, RdfFormat.RDF_XML, keep_labels)
    return OntologyFile(path, text, Syntax.RDF_XML, triples, {prefix or "": iri for prefix, iri in root.nsmap.items()})


def _parse_owl(data: str, text: str, path: Path, syntax: Syntax) -> OntologyFile:
    import pyhornedowl

    with owl_errors(data, path):
        ontology = pyhornedowl.open_ontology_from_string(data, "ofn" if syntax is Syntax.FUNCTIONAL else "owx")
        lines = ontology.save_to_string("nt")  # type: ignore[arg-type]
    triples, _ = _parse_rdf(lines, text, path, RdfFormat.N_TRIPLES)
    return OntologyFile(path, text, syntax, triples, dict(iter(ontology.prefix_mapping)))


def _check_nesting(text: str, path: Path) -> None:
    """py-horned-owl recurses, and would overflow the stack."""
    brackets = re.findall(r"[()]", re.sub(OPAQUE, "", text, flags=re.DOTALL))
    if max(accumulate(1 if bracket == "(" else -1 for bracket in brackets), default=0) > MAX_NESTING:
        raise OntologyError(f"Brackets are nested more than {MAX_NESTING} deep.", path)
