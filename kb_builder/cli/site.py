"""`site add` and `site test`."""

import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.place import open_workspace

if TYPE_CHECKING:
    from kb_builder.workspace.operating import Trial

commands = typer.Typer()
site = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
commands.add_typer(site, name="site", help="Write a site config from a URL, or try one.")


@site.command()
def add(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help="A page with the site's search form, or with a list.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Default: the host's name.")] = None,
    classes: Annotated[list[str] | None, typer.Option("--class", metavar="CLASS", help="Default: every class.")] = None,
    rate: Annotated[float, typer.Option(metavar="N", help="Requests a second, now and in the config.")] = 1,
) -> None:
    """Find what a site can be asked, write its config, and print records that it gives."""
    workspace = open_workspace(context)
    path = workspace.add_site(url, name, classes=classes, rate=rate, tell=_say)
    _say(f"Wrote {path}:")
    for line in path.read_text(encoding="utf-8").splitlines():
        _say(f"  {line}")
    _show(workspace.try_site(path.stem))


@site.command()
def test(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The site config's name.")],
    query: Annotated[str | None, typer.Argument(metavar="[QUERY]", help="Default: every query.")] = None,
    requests: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Requests to make for each query.")] = 2,
) -> None:
    """Show a config's first requests, and print their records as JSON Lines. Nothing is stored."""
    _show(open_workspace(context).try_site(name, query, requests))


def _show(trials: list["Trial"]) -> None:
    import json

    for trial in trials:
        if trial.request is None and trial.error is None:
            _say(f"{trial.query}: nothing to ask about yet. Seed an entity for its placeholders, or check its pattern.")
            continue
        _say(f"{trial.query}: {trial.request or 'no request'}")
        _say(f"  Failed: {trial.error}" if trial.error else f"  Records: {len(trial.records)}")
        if trial.next_page:
            _say(f"  Next page: {trial.next_page}")
        if titles := trial.unknown_titles:
            _say(f"  Titles not understood: {', '.join(titles[:10])}{', and more' if titles[10:] else ''}")
        sys.stdout.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in trial.records)
        sys.stdout.flush()
    if any(trial.error for trial in trials):
        raise typer.Exit(1)


def _say(line: str) -> None:
    # Titles and messages quote pages, whose control characters could drive a terminal.
    typer.echo(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line), err=True)
