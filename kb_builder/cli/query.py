import sys
from pathlib import Path
from typing import Annotated

import typer

from kb_builder.cli.place import open_workspace
from kb_builder.query.formats import EXPORT_FORMATS, RDF_FORMATS, ROW_FORMATS
from kb_builder.query.jobs import Limits, Query

commands = typer.Typer()

_ANSWER_FORMATS = ("table", *ROW_FORMATS, *RDF_FORMATS)
_AS_RDF = {"json": "jsonld", "xml": "rdfxml"}
_SUFFIXES = {"rdf": "rdfxml"}
_DEFAULT = Limits()


def _choice(name: str, known: tuple[str, ...]) -> str:
    if name.lower() not in known:
        raise typer.BadParameter(f'"{name}" is not one of {", ".join(known)}.', param_hint="--format")
    return name.lower()


@commands.command()
def sparql(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUERY] [NAME=VALUE]...",
            help="The query, a .rq file, or - for standard input; then the values of its parameters.",
            show_default=False,
        ),
    ] = None,
    saved: Annotated[str | None, typer.Option(metavar="NAME", help="Run queries/NAME.rq in place of QUERY.")] = None,
    file: Annotated[Path | None, typer.Option(help="Run the query in this file in place of QUERY.")] = None,
    format_name: Annotated[str, typer.Option("--format", metavar="|".join(_ANSWER_FORMATS))] = "table",
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.001, max=1e8, help="Stop the query after this time.")
    ] = _DEFAULT.seconds,
    memory: Annotated[
        int, typer.Option(metavar="MB", min=128, max=2**24, help="Stop the query at this much memory.")
    ] = _DEFAULT.megabytes,
) -> None:
    """Answer a SPARQL query. The ontology's prefixes are predeclared."""
    format_name = _choice(format_name, _ANSWER_FORMATS)
    words = list(words or ())
    if (saved and file) or not (saved or file or words):
        raise typer.BadParameter("Give one of QUERY, --file and --saved.")
    text = "" if saved or file else words.pop(0)
    if strays := [word for word in words if "=" not in word]:
        raise typer.BadParameter(f'"{strays[0]}" is not NAME=VALUE. Put the whole query in quotes.')
    values = {name: value for name, _, value in (word.partition("=") for word in words)}
    workspace = open_workspace(context)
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
    for note in notes:
        print(note, file=sys.stderr)


def _read_query(text: str, file: Path | None, values: dict[str, str]) -> Query:
    from kb_builder.query.saved import decode_query, load_query, parse_query

    if file or (text.lower().endswith(".rq") and "{" not in text):
        return load_query(file or Path(text)).bind(values)
    if text == "-":
        text = decode_query(sys.stdin.buffer.read(), "standard input")
    return parse_query(text).bind(values)


@commands.command()
def queries(context: typer.Context) -> None:
    """List the saved queries and their parameters."""
    for query in open_workspace(context).saved_queries().values():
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
def export(
    context: typer.Context,
    format_name: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(EXPORT_FORMATS), help="By default the output's suffix, or ttl."),
    ] = None,
    class_name: Annotated[
        str | None, typer.Option("--class", metavar="CLASS", help="Only this class and its subclasses.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
    entailed: Annotated[bool, typer.Option("--entailed", help="Add the triples that the ontology entails.")] = False,
) -> None:
    """Write out the base's facts, as RDF or with one record for each entity."""
    suffix = output.suffix[1:].lower() if output else ""
    format_name = _choice(format_name or _SUFFIXES.get(suffix, suffix) or "ttl", tuple(EXPORT_FORMATS))
    if format_name == "xlsx" and not output and sys.stdout.isatty():
        raise typer.BadParameter("An Excel workbook is not text. Name a file with --output.")
    open_workspace(context).export(output or sys.stdout.buffer, format_name, class_name, entailed=entailed)
    sys.stdout.flush()


@commands.command()
def reindex(context: typer.Context) -> None:
    """Build the SPARQL index again from the database. Queries keep it up to date without this."""
    open_workspace(context).reindex()
    print("The index is rebuilt.", file=sys.stderr)
