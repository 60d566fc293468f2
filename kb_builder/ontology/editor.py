"""Edits, applied to an ontology's files in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kb_builder.ontology.compiler import compile_schema
from kb_builder.ontology.edits import OntologyEdit
from kb_builder.ontology.load import load_sources
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.workbench import Workbench


@dataclass(frozen=True, slots=True)
class Edited:
    summary: str
    texts: Mapping[Path, str]
    """The files that changed."""
    sources: Sequence[OntologyFile]
    schema: Schema
    renamed: Mapping[str, str]
    """New IRIs by old."""


def apply_edits(paths: Sequence[Path], edits: Sequence[OntologyEdit]) -> Edited:
    """Each edit sees what the earlier ones made. Nothing is written."""
    texts: dict[Path, str] = {}
    lines: list[str] = []
    renamed: dict[str, str] = {}
    for edit in edits:
        bench = Workbench(load_sources(paths, texts), paths)
        lines.append(edit.apply(bench))
        texts |= bench.texts()
        for old, new in bench.renamed.items():
            first = next((earlier for earlier, later in renamed.items() if later == str(old)), str(old))
            renamed[first] = str(new)
    sources = load_sources(paths, texts)
    return Edited("; ".join(lines), texts, sources, compile_schema(sources), renamed)
