"""`schedule` and `worker`."""

import logging
from typing import Annotated

import typer

from kb_builder.cli.expand import stop_on_signal
from kb_builder.cli.place import open_workspace

commands = typer.Typer()


@commands.command()
def schedule(
    context: typer.Context,
    every: Annotated[
        str | None, typer.Option(metavar="WHEN", help="An interval or cron line for the sites that have no schedule.")
    ] = None,
    broker: Annotated[
        str | None, typer.Option(metavar="URL", help="Have the workers at this Redis URL do the fetching.")
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="Print when each site is next due, and run nothing.")] = False,
) -> None:
    """Expand each site on its schedule, until stopped."""
    workspace = open_workspace(context)
    if show:
        for run in workspace.next_runs():
            typer.echo(f"{run.site}\t{run.at.astimezone().isoformat(timespec='seconds')}\t{run.schedule}")
        return
    _show_events()
    with stop_on_signal() as stop:
        workspace.schedule(stop, every, broker)


@commands.command()
def worker(
    context: typer.Context,
    broker: Annotated[
        str, typer.Option(envvar="KB_BUILDER_BROKER", metavar="URL", help="Such as redis://host:6379/0.")
    ],
    concurrency: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Sites to work on at once.")] = 16,
) -> None:
    """Fetch and read pages for `expand --broker` and `schedule --broker`, until stopped."""
    _show_events()
    open_workspace(context).work(broker, concurrency)


def _show_events() -> None:
    events = logging.getLogger("kb_builder.events")
    events.addHandler(logging.StreamHandler())
    events.setLevel(logging.INFO)
    events.propagate = False
