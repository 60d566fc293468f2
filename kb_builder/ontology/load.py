"""Ontology files to a schema."""

from collections.abc import Sequence
from pathlib import Path

from kb_builder.files.text import read_text
from kb_builder.ontology.compiler import compile_schema
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.syntax import parse_source


def load_schema(paths: Sequence[Path]) -> Schema:
    return compile_schema([parse_source(read_text(path), path) for path in paths])
