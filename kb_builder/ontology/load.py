"""Ontology files, with the local copies of those that they import, to a schema. Nothing is downloaded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from kb_builder.errors import KbError, OntologyError
from kb_builder.files.text import line_of, read_text
from kb_builder.ontology.compiler import compile_schema
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.syntax import OntologyFile, parse_source
from kb_builder.ontology.vocabulary import BUILT_IN, OWL, RDF, SCHEMAS, SKOS, SUFFIXES, local_name

_CATALOG = "catalog-v001.xml"
_UNDERSTOOD = {namespace.rstrip("#/") for namespace in (*BUILT_IN, *SCHEMAS, SKOS)}


def load_schema(paths: Sequence[Path]) -> Schema:
    return compile_schema(load_sources(paths))


def load_sources(paths: Sequence[Path], texts: Mapping[Path, str] | None = None) -> list[OntologyFile]:
    """The files, then those that they import. `texts` stand in for what some of the files hold."""
    by_file = {path.resolve(): text for path, text in (texts or {}).items()}
    parsed: dict[Path, OntologyFile] = {}

    def read(path: Path) -> OntologyFile:
        if (file := path.resolve()) not in parsed:
            parsed[file] = parse_source(by_file[file] if file in by_file else read_text(path), path)
        return parsed[file]

    sources = list({path.resolve(): read(path) for path in paths if path.name != _CATALOG}.values())
    for source in sources:
        if not source.triples and not source.prefixes:
            raise OntologyError("The file is empty.", source.path, 1)
    for position, source in enumerate(sources):
        for iri in _objects(source, OWL + "imports"):
            if iri in _UNDERSTOOD or any(iri in _own_iris(other) for other in sources):
                continue
            path = next(_named_copies(iri, source.path.parent), None) or _declared_copy(iri, source.path.parent)
            if path is None:
                message = f"<{iri}> is imported but has no copy in this folder, so it is left out."
                warning = OntologyError(message, source.path, line_of(source.text, max(source.text.find(iri), 0)))
                sources[position] = sources[position]._replace(warnings=(*sources[position].warnings, str(warning)))
            elif path.resolve() not in parsed:
                sources.append(read(path))
    return sources


def _objects(source: OntologyFile, predicate: str) -> list[str]:
    return [str(quad.object).strip("<>").rstrip("#/") for quad in source.triples if quad.predicate.value == predicate]


def _own_iris(source: OntologyFile) -> list[str]:
    declared = [
        str(quad.subject).strip("<>").rstrip("#/")
        for quad in source.triples
        if quad.predicate.value == RDF + "type" and str(quad.object) == f"<{OWL}Ontology>"
    ]
    return declared + _objects(source, OWL + "versionIRI")


def _named_copies(iri: str, folder: Path) -> Iterator[Path]:
    """The files that Protégé's catalog, a file: IRI or the IRI's last part name."""
    catalog = read_text(folder / _CATALOG) if (folder / _CATALOG).is_file() else ""
    entries = [dict(re.findall(r'(\w+)="([^"]*)"', entry)) for entry in re.findall(r"<uri\s[^<>]*>", catalog)]
    places = [unescape(entry.get("uri", "")) for entry in entries if entry.get("name", "").rstrip("#/") == iri]
    places += [iri] if iri.startswith("file:") else []
    names = [unquote(re.sub(r"^file:(?://)?(?:/(?=\w:))?", "", place)) for place in places]
    for name in names + [Path(local_name(iri)).name + suffix for suffix in ("", *SUFFIXES)]:
        with suppress(OSError):
            path = folder / name
            # Another ontology often has the same file name as the one that imports it.
            if path.is_file() and (name in names or _may_be(path, iri)):
                yield path


def _may_be(path: Path, iri: str) -> bool:
    source = parse_source(read_text(path), path)
    return iri not in _objects(source, OWL + "imports")


def _declared_copy(iri: str, folder: Path) -> Path | None:
    for path in sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()):
        with suppress(KbError):
            text = read_text(path)
            if iri in text and iri in _own_iris(parse_source(text, path)):
                return path
    return None
