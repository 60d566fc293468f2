"""The resources of an RDF file as records."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import orjson
import pyoxigraph
from pyoxigraph import Literal, Quad, RdfFormat

from kb_builder.curation.sheet_records import FileRecords
from kb_builder.errors import KbError
from kb_builder.files.text import read_text
from kb_builder.model import Record
from kb_builder.ontology.schema import Class, Property
from kb_builder.ontology.syntax import parse_source
from kb_builder.ontology.vocabulary import LABELS, RDF, local_name
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.store.observing import NAME
from kb_builder.store.reshaping import XSD_SPELLING
from kb_builder.store.rules import Rules

_TYPE = RDF + "type"
_STREAMED = {
    ".nt": RdfFormat.TURTLE,
    ".ttl": RdfFormat.TURTLE,
    ".jsonld": RdfFormat.JSON_LD,
    ".json": RdfFormat.JSON_LD,
}

Statements = dict[str, list[tuple[str, bool]]]
"""By predicate, each object's text and whether it is a literal."""


def rdf_records(path: Path, rules: Rules, encoding: str | None) -> FileRecords:
    """A class or property is known by its IRI or, failing that, by its local name."""
    described: dict[str, Statements] = {}
    for quad in _quads(path, encoding):
        node = quad.object
        if isinstance(quad.subject, pyoxigraph.Triple) or isinstance(node, pyoxigraph.Triple):
            continue
        statements = described.setdefault(quad.subject.value, {})
        statements.setdefault(quad.predicate.value, []).append((node.value, isinstance(node, Literal)))
    by_iri = {of.iri: of.name for of in rules.schema.classes.values()}
    classes = {}
    for subject, statements in described.items():
        names = [by_iri.get(iri) or local_name(iri) for iri, _ in statements.get(_TYPE, ())]
        if known := rules.most_specific(name for name in names if name in rules.schema.classes):
            classes[subject] = known
    if not classes:
        raise KbError("Nothing in this file has a class of the ontology as its rdf:type.", path)
    reader = _GraphReader(rules, described, classes)
    records = [reader.record(subject, rules.schema.classes[name]) for subject in classes for name in classes[subject]]
    return FileRecords(records, [None] * len(records), XSD_SPELLING.locale, sorted(reader.ignored))


class _GraphReader:
    def __init__(self, rules: Rules, described: dict[str, Statements], classes: dict[str, list[str]]) -> None:
        self.schema, self.described, self.classes = rules.schema, described, classes
        self.by_iri = {of.name: {p.iri: p for p in of.properties.values()} for of in rules.schema.classes.values()}
        self.ignored: set[str] = set()

    def record(self, subject: str, of: Class) -> Record:
        raw: dict[str, tuple[str, ...]] = {NAME: (_name(subject),)}
        for predicate, objects in self.described[subject].items():
            if held := self.by_iri[of.name].get(predicate) or of.properties.get(local_name(predicate)):
                if predicate != _TYPE:
                    raw[held.name] = tuple(text if literal else self._node(text, held) for text, literal in objects)
            elif predicate != _TYPE and predicate not in LABELS and len(self.classes[subject]) == 1:
                self.ignored.add(predicate)
        naming = self.schema.naming_property(of.name)
        if naming and naming.name not in raw and (label := self._label(subject)):
            raw[naming.name] = (label,)
        return Record(of.name, raw)

    def _node(self, iri: str, held: Property) -> str:
        if not held.target:
            return iri
        if iri in self.classes or iri.startswith(ENTITY_PREFIX):
            return _name(iri)
        return self._label(iri) or (unquote(local_name(iri)).replace("_", " ") if ":" in iri else _name(iri))

    def _label(self, subject: str) -> str | None:
        statements = self.described.get(subject, {})
        return next((text for predicate in LABELS for text, _ in statements.get(predicate, ())), None)


def _name(subject: str) -> str:
    return f" <{subject}>"


def _quads(path: Path, encoding: str | None) -> Iterator[Quad]:
    text, syntax = read_text(path, encoding), _STREAMED.get(path.suffix.lower())
    if syntax is None:
        yield from parse_source(text, path).triples
        return
    try:
        if syntax == RdfFormat.JSON_LD:
            orjson.loads(text)  # It bounds the nesting, which the JSON-LD parser does not.
        yield from pyoxigraph.parse(text, syntax, base_iri=path.absolute().as_uri())
    except (orjson.JSONDecodeError, SyntaxError) as error:
        raise KbError(f"This cannot be read as {syntax.name}: {error.msg}", path, error.lineno) from error
