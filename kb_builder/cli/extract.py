"""`extract`: records from files and URLs."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    PATH,
    Commands,
    classes_option,
    encoding_option,
    say,
)
from kb_builder.errors import KbError

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace
    from kb_builder.workspace.reading import Extractor, Row

commands = Commands()


@commands.command()
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True, help="Files or URLs, taken as pages of one site.")
@click.option("--ontology", type=PATH, multiple=True, help="Default: the workspace's ontology, and its known values.")
@classes_option
@click.option("--wrapper", type=PATH, help="Use this wrapper, and discover none.")
@click.option("--save-wrapper", type=PATH, help="Write the wrapper here.")
@click.option("--raw", is_flag=True, help="Give each value as the page shows it.")
@click.option("--confidence", is_flag=True, help="Add each field's confidence.")
@click.option("--explain", is_flag=True, help="Say which patterns and titles were found.")
@encoding_option
@click.option("--locale", metavar="TAG", help="Settles dates and numbers, such as en-GB.")
@click.pass_obj
def extract(
    workspace: Workspace,
    pages: Sequence[str],
    ontology: Sequence[Path],
    classes: Sequence[str],
    wrapper: Path | None,
    save_wrapper: Path | None,
    raw: bool,
    confidence: bool,
    explain: bool,
    encoding: str | None,
    locale: str | None,
) -> None:
    """Print the records of pages as JSON Lines."""
    from kb_builder.ontology.load import load_schema
    from kb_builder.workspace.reading import Extractor

    if ontology:
        extractor = Extractor(load_schema(ontology), classes, wrapper)
    else:
        extractor = Extractor.within(workspace, classes, wrapper)
    failures: list[KbError] = []
    unknown: dict[str, str] = {}

    def rows() -> Iterator[Row]:
        for result in extractor.read(pages, encoding, locale, failures.append):
            unknown.update({one.text: one.samples[0] for one in result.extraction.unmapped if one.text not in unknown})
            yield from result.rows(raw, confidence)
            if hint := result.hint:
                say(f"{result.source}: {hint}")

    try:
        _print(rows())
    except BrokenPipeError:
        if save_wrapper:  # A look at the first records, through `head`, must not cost the wrapper.
            extractor.save_wrapper(save_wrapper)
        raise
    if explain:
        _explain(extractor, unknown)
    if save_wrapper:
        extractor.save_wrapper(save_wrapper)
    if failures:
        raise KbError("\n".join(map(str, failures)))


def _print(rows: Iterable[Row]) -> None:
    """Afterwards, say once for each property why values could not be read."""
    import json

    unread: dict[str, tuple[str, int]] = {}
    for row in rows:
        sys.stdout.write(json.dumps(row, ensure_ascii=False) + "\n")
        for name, why in row.get("@unread", {}).items():
            message, count = unread.get(name, (f"{row['@source']}: {name}: {why['problem']}", 0))
            unread[name] = message, count + 1
    for message, count in unread.values():
        say(message + (f" ({count - 1} more like it)" if count > 1 else ""))


def _explain(extractor: Extractor, unknown: dict[str, str]) -> None:
    say(*extractor.explanation())
    for title, sample in unknown.items():
        say(f'Title not understood: "{title}"; such as "{sample[:60]}"')
