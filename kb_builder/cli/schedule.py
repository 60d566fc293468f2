"""`schedule` and `worker`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    Commands,
    broker_option,
    stop_on_signal,
)

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


commands = Commands()


@commands.command()
@click.option("--every", metavar="WHEN", help="An interval or cron line for the sites that have no schedule.")
@broker_option
@click.option("--list", "show", is_flag=True, help="Print when each site is next due, and run nothing.")
@click.pass_obj
def schedule(workspace: Workspace, every: str | None, broker: str | None, show: bool) -> None:
    """Expand each site on its schedule, until stopped."""
    if show:
        for run in workspace.next_runs():
            print(f"{run.site}\t{run.at.astimezone().isoformat(timespec='seconds')}\t{run.schedule}")
        return
    _show_events()
    with stop_on_signal() as stop:
        workspace.schedule(stop, every, broker)


@commands.command()
@click.option("--broker", envvar="KB_BUILDER_BROKER", show_envvar=True, required=True, help="Such as redis://host/0.")
@click.option("--concurrency", type=click.IntRange(1, 256), default=16, metavar="N", help="Sites to work on at once.")
@click.pass_obj
def worker(workspace: Workspace, broker: str, concurrency: int) -> None:
    """Fetch and read pages for a broker. It works for `expand --broker` and `schedule --broker`, until stopped."""
    _show_events()
    workspace.work(broker, concurrency)


def _show_events() -> None:
    import logging

    events = logging.getLogger("kb_builder.events")
    events.addHandler(logging.StreamHandler())
    events.setLevel(logging.INFO)
    events.propagate = False
