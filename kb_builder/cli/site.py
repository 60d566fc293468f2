"""`site add` and `site test`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    Commands,
    classes_option,
    say,
)

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace
    from kb_builder.workspace.operating import TriedRequest

commands = Commands()
site = Commands("site", help="Write a site config from a URL, or try one.")
commands.add_command(site)


@site.command()
@click.argument("url", help="A page with the site's search form, or with a list.")
@click.option("--name", metavar="NAME", help="Default: the host's name.")
@classes_option
@click.option("--rate", default=1.0, metavar="N", help="Requests a second, now and in the config.")
@click.pass_obj
def add(workspace: Workspace, url: str, name: str | None, classes: Sequence[str], rate: float) -> None:
    """Find what a site can be asked, write its config, and print records that it gives."""
    path = workspace.add_site(url, name, classes=classes, rate=rate, tell=say)
    say(f"Wrote {path}:")
    for line in path.read_text(encoding="utf-8").splitlines():
        say(f"  {line}")
    _show(workspace.try_site(path.stem))


@site.command()
@click.argument("name", help="The site config's name.")
@click.argument("query", required=False, help="Default: every query.")
@click.option("--requests", type=click.IntRange(1, 1000), default=2, metavar="N", help="Requests for each query.")
@click.pass_obj
def test(workspace: Workspace, name: str, query: str | None, requests: int) -> None:
    """Show a config's first requests, and print their records as JSON Lines. Nothing is stored."""
    _show(workspace.try_site(name, query, requests))


def _show(trials: list[TriedRequest]) -> None:
    import json

    for trial in trials:
        if trial.request is None and trial.error is None:
            say(f"{trial.query}: nothing to ask about yet. Seed an entity for its placeholders, or check its pattern.")
            continue
        say(f"{trial.query}: {trial.request or 'no request'}")
        say(f"  Failed: {trial.error}" if trial.error else f"  Records: {len(trial.records)}")
        if trial.next_page:
            say(f"  Next page: {trial.next_page}")
        if titles := trial.unknown_titles:
            say(f"  Titles not understood: {', '.join(titles[:10])}{', and more' if titles[10:] else ''}")
        sys.stdout.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in trial.records)
        sys.stdout.flush()
    if any(trial.error for trial in trials):
        sys.exit(1)
