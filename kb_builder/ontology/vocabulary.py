"""The namespaces that an ontology is written in, and how an IRI gives a name."""

import re
from urllib.parse import unquote

from kb_builder.values.types import Kind

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SCHEMA = "https://schema.org/"
SCHEMAS = (SCHEMA, "http://schema.org/")
BUILT_IN = (RDF, RDFS, OWL, XSD)
PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS, "schema": SCHEMA}

XSD_OF = {kind.value: XSD + {"text": "string", "year": "gYear", "url": "anyURI"}.get(kind, kind) for kind in Kind}
"""The datatype that is written for each kind of value."""

LABELS = (SKOS + "prefLabel", RDFS + "label")
SYNONYMS = (SKOS + "altLabel", SKOS + "hiddenLabel")

SUFFIXES = (".ttl", ".owl", ".rdf", ".owx", ".ofn", ".nt", ".n3", ".xml")
"""Of ontology files."""


def schema_org(name: str) -> tuple[str, ...]:
    """Both spellings of a schema.org term."""
    return tuple(namespace + name for namespace in SCHEMAS)


def namespace_of(iri: str) -> str:
    return iri[: max(iri.rstrip("/#").rfind(mark) for mark in "#/:") + 1]


def local_name(iri: str) -> str:
    return unquote(iri.removeprefix(namespace_of(iri)).rstrip("/#"))


def as_words(name: str) -> str:
    """Spell `departureTime` or `departure_time` as "departure time"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[_-]+", " ", name)
    return " ".join(word if word.isupper() else word.lower() for word in spaced.split())
