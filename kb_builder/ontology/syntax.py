"""One ontology file's text as triples, whichever syntax it is in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pyoxigraph

from kb_builder.errors import OntologyError


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    text: str
    triples: tuple[pyoxigraph.Quad, ...]
    prefixes: Mapping[str, str]


def parse_source(text: str, path: Path) -> Source:
    parser = pyoxigraph.parse(
        text, pyoxigraph.RdfFormat.TURTLE, base_iri=path.resolve().as_uri(), rename_blank_nodes=True
    )
    try:
        return Source(path, text, tuple(parser), parser.prefixes)
    except SyntaxError as error:
        raise OntologyError(re.sub(r"^Parser error [^:]*: ", "", error.msg), path, error.lineno) from error
