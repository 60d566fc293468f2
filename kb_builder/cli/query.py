"""`sparql`, `queries`, `export` and `reindex`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    PATH,
    Commands,
    say,
)
from kb_builder.query.formats import EXPORT_FORMATS, RDF_FORMATS, ROW_FORMATS
from kb_builder.query.jobs import Limits, SparqlQuery

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


commands = Commands()

_ANSWER_FORMAT = click.Choice(["table", *ROW_FORMATS, *RDF_FORMATS], case_sensitive=False)
_EXPORT_FORMAT = click.Choice(list(EXPORT_FORMATS), case_sensitive=False)
_AS_RDF = {"json": "jsonld", "xml": "rdfxml"}
_SUFFIXES = {"rdf": "rdfxml"}
_DEFAULT = Limits()


@commands.command()
@click.argument(
    "query_words",
    metavar="[QUERY] [NAME=VALUE]...",
    nargs=-1,
    help="Its text, a .rq file, or - for standard input; then the values of its parameters.",
)
@click.option("--saved", metavar="NAME", help="Run queries/NAME.rq in place of QUERY.")
@click.option("--file", type=PATH, help="Run the query in this file in place of QUERY.")
@click.option("--format", "format_name", type=_ANSWER_FORMAT, default="table")
@click.option(
    "--timeout",
    type=click.FloatRange(0.001, 10**8),
    default=_DEFAULT.seconds,
    metavar="SECONDS",
    help="Stop the query after this time.",
)
@click.option(
    "--memory",
    type=click.IntRange(128, 2**24),
    default=_DEFAULT.megabytes,
    metavar="MB",
    help="Stop the query at this much memory.",
)
@click.pass_obj
def sparql(
    workspace: Workspace,
    query_words: Sequence[str],
    saved: str | None,
    file: Path | None,
    format_name: str,
    timeout: float,
    memory: int,
) -> None:
    """Answer a SPARQL query. The ontology's prefixes are predeclared."""
    words = list(query_words)
    if (saved and file) or not (saved or file or words):
        raise click.UsageError("Give one of QUERY, --file and --saved.")
    text = "" if saved or file else words.pop(0)
    if strays := [word for word in words if "=" not in word]:
        raise click.UsageError(f'"{strays[0]}" is not NAME=VALUE. Put the whole query in quotes.')
    values = {name: value for name, _, value in (word.partition("=") for word in words)}
    query = workspace.saved_query(saved).bind(values) if saved else _read_query(text, file, values)
    limits = Limits(timeout, memory)
    if format_name == "table":
        answer = workspace.sparql(query, limits=limits)
        sys.stdout.writelines(f"{line}\n" for line in answer.table())
        notes = answer.notes
    else:
        formats = (format_name, _AS_RDF.get(format_name, format_name))
        notes = workspace.write_answer(query, sys.stdout.buffer, formats, limits).notes
    sys.stdout.flush()
    say(*notes)


def _read_query(text: str, file: Path | None, values: dict[str, str]) -> SparqlQuery:
    from kb_builder.files.text import unicode_text
    from kb_builder.query.saved import load_query, parse_query

    if file or (text.lower().endswith(".rq") and "{" not in text):
        return load_query(file or Path(text)).bind(values)
    if text == "-":
        text = unicode_text(sys.stdin.buffer.read(), "standard input")
    return parse_query(text).bind(values)


@commands.command()
@click.pass_obj
def queries(workspace: Workspace) -> None:
    """List the saved queries and their parameters."""
    for query in workspace.saved_queries().values():
        wanted = (
            f"{parameter.name}={parameter.type.upper()}"
            if parameter.default is None
            else f"[{parameter.name}={parameter.default}]"
            for parameter in query.parameters
        )
        print(query.name, *wanted)
        if query.description:
            print(f"    {query.description}")


@commands.command()
@click.option("--format", "format_name", type=_EXPORT_FORMAT, help="By default the output's suffix, or ttl.")
@click.option("--class", "class_name", metavar="CLASS", help="Only this class and its subclasses.")
@click.option("--output", "-o", type=PATH, help="Write to this file.")
@click.option("--entailed", is_flag=True, help="Add the triples that the ontology entails.")
@click.pass_obj
def export(
    workspace: Workspace, format_name: str | None, class_name: str | None, output: Path | None, entailed: bool
) -> None:
    """Write out the base's facts, as RDF or as records."""
    suffix = output.suffix[1:].lower() if output else ""
    format_name = format_name or _SUFFIXES.get(suffix, suffix) or "ttl"
    if format_name not in EXPORT_FORMATS:
        raise click.UsageError(f'The suffix "{suffix}" is not one of {", ".join(EXPORT_FORMATS)}. Give --format.')
    if format_name == "xlsx" and not output and sys.stdout.isatty():
        raise click.UsageError("An Excel workbook is not text. Name a file with --output.")
    workspace.export(output or sys.stdout.buffer, format_name, class_name, entailed=entailed)
    sys.stdout.flush()


@commands.command()
@click.pass_obj
def reindex(workspace: Workspace) -> None:
    """Build the SPARQL index again from the database. Queries keep it up to date without this."""
    workspace.reindex()
    say("The index is rebuilt.")
