"""Triples in any of the RDF formats."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import IO

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from kb_builder.query.formats import RDF_FORMATS
from kb_builder.query.jobs import FormatError


def write_triples(
    triples: Iterable[Triple] | Iterable[Quad], out: IO[bytes], format_name: str, prefixes: Mapping[str, str]
) -> None:
    serialize(
        _fit_for_xml(triples) if format_name == "rdfxml" else triples,
        out,
        RdfFormat.from_media_type(RDF_FORMATS[format_name]),
        prefixes=dict(prefixes) if format_name == "ttl" else None,
    )


def _fit_for_xml(triples: Iterable[Triple] | Iterable[Quad]) -> Iterator[Triple]:
    for triple in triples:
        _check_name(triple.predicate.value)
        yield triple if isinstance(triple, Triple) else triple.triple


@lru_cache(1024)
def _check_name(iri: str) -> None:
    """RDF/XML spells a property as a tag, and pyoxigraph would write a broken one."""
    if not re.match(r"[\w.-]*[^\W\d]", iri[::-1]):
        raise FormatError(f"RDF/XML cannot hold <{iri}>, which does not end in an XML name. Use ttl, nt or jsonld.")
