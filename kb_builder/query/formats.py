"""The formats of answers and exports, by the names that users give them."""

from collections.abc import Collection

from kb_builder.errors import QueryError, did_you_mean

ROW_FORMATS = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
"""For the answers of SELECT and ASK."""

RDF_FORMATS = {
    "ttl": "text/turtle",
    "nt": "application/n-triples",
    "jsonld": "application/ld+json",
    "rdfxml": "application/rdf+xml",
}
"""For the answers of CONSTRUCT and DESCRIBE, and for exports."""

CLASS_FORMATS = {
    "jsonl": "application/jsonl",
    "xml": "application/xml",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
"""For exports with one record for each entity."""

EXPORT_FORMATS = RDF_FORMATS | CLASS_FORMATS


def check_format(name: str, known: Collection[str]) -> None:
    if name not in known:
        raise QueryError(f'There is no format "{name}".{did_you_mean(name, known)} Choose from {", ".join(known)}.')
