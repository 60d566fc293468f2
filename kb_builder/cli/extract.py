"""`extract`: records from files and URLs."""

from __future__ import annotations

import sys
from collections.abc import Sequence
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
    from kb_builder.workspace.reading import Extractor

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
    import json

    from kb_builder.ontology.load import load_schema
    from kb_builder.workspace.reading import Extractor

    if ontology:
        extractor = Extractor(load_schema(ontology), classes, wrapper)
    else:
        extractor = Extractor.within(workspace, classes, wrapper)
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
        say(message + (f" ({count - 1} more like it)" if count > 1 else ""))
    if explain:
        _explain(extractor, unknown)
    if save_wrapper:
        extractor.save_wrapper(save_wrapper)
    if failures:
        raise KbError("\n".join(map(str, failures)))


def _explain(extractor: Extractor, unknown: dict[str, str]) -> None:
    say(*extractor.explanation())
    for title, sample in unknown.items():
        say(f'Title not understood: "{title}"; such as "{sample[:60]}"')
