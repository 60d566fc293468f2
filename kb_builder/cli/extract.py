"""`extract`: records from files and URLs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.place import open_workspace
from kb_builder.errors import KbError

if TYPE_CHECKING:
    from kb_builder.workspace.reading import Extractor

commands = typer.Typer()


@commands.command()
def extract(
    context: typer.Context,
    pages: Annotated[list[str], typer.Argument(metavar="PAGE...", help="Files or URLs, taken as pages of one site.")],
    ontology: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Default: the workspace's ontology, and its known values.")
    ] = None,
    classes: Annotated[list[str] | None, typer.Option("--class", metavar="CLASS", help="Default: every class.")] = None,
    wrapper: Annotated[Path | None, typer.Option(metavar="FILE", help="Use this wrapper, and discover none.")] = None,
    save_wrapper: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the wrapper here.")] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Give each value as the page shows it.")] = False,
    confidence: Annotated[bool, typer.Option("--confidence", help="Add each field's confidence.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say which patterns and titles were found.")] = False,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The pages' encoding, such as gbk.")] = None,
    locale: Annotated[str | None, typer.Option(metavar="TAG", help="Settles dates and numbers, such as en-GB.")] = None,
) -> None:
    """Print the records of pages as JSON Lines."""
    import json

    from kb_builder.ontology.load import load_schema
    from kb_builder.workspace.reading import Extractor

    if ontology:
        extractor = Extractor(load_schema(ontology), classes, wrapper)
    else:
        extractor = Extractor.within(open_workspace(context), classes, wrapper)
    failures: list[KbError] = []
    unknown: dict[str, str] = {}
    unread: dict[str, tuple[str, int]] = {}
    for result in extractor.read(pages, encoding, locale, failures.append):
        unknown |= {title.text: title.samples[0] for title in result.extraction.unmapped if title.text not in unknown}
        for row in result.rows(raw, confidence):
            sys.stdout.write(json.dumps(row, ensure_ascii=False) + "\n")
            for name, why in row.get("@unread", {}).items():
                message, count = unread.get(name, (f"{result.source}: {name}: {why['problem']}", 0))
                unread[name] = message, count + 1
    for message, count in unread.values():
        typer.echo(message + (f" ({count - 1} more like it)" if count > 1 else ""), err=True)
    if explain:
        _explain(extractor, unknown)
    if save_wrapper:
        extractor.save_wrapper(save_wrapper)
    if failures:
        raise KbError("\n".join(map(str, failures)))


def _explain(extractor: "Extractor", unknown: dict[str, str]) -> None:
    for line in extractor.explanation():
        typer.echo(line, err=True)
    for title, sample in unknown.items():
        typer.echo(f'Title not understood: "{title}"; such as "{sample[:60]}"', err=True)
