"""`trip`: the trip planner."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    Commands,
    many,
    say,
)
from kb_builder.trips.services import DAY, Changing

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


commands = Commands()

_MINUTES = click.IntRange(0, DAY)


@commands.command()
@click.argument("origin", metavar="FROM", help="A city, station or airport, in Chinese or pinyin.")
@click.argument("destination", metavar="TO")
@click.option("--depart", metavar="WHEN", help='The earliest start, such as "2027-03-05 08:00". Default: now.')
@click.option("--max-changes", type=click.IntRange(0), metavar="N", help="Change at most N times.")
@click.option("--change-time", type=_MINUTES, default=Changing.within_terminal, help="Minutes within a station.")
@click.option("--cross-city-time", type=_MINUTES, default=Changing.across_city, help="Minutes across a city.")
@click.option("--check-in-time", type=_MINUTES, default=Changing.check_in, help="Minutes more before a flight.")
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), default="text", help="jsonl: one plan a line.")
@click.pass_obj
def trip(
    workspace: Workspace,
    origin: str,
    destination: str,
    depart: str | None,
    max_changes: int | None,
    change_time: int,
    cross_city_time: int,
    check_in_time: int,
    form: str,
) -> None:
    """Plan a trip by train, flight and coach.

    Gives every plan that no other beats on arrival, changes and price together.
    """
    from kb_builder.trips.showing import plan_json, plan_lines

    changing = Changing(change_time, cross_city_time, check_in_time)
    found = workspace.trip(origin, destination, depart, max_changes=max_changes, changing=changing)
    count = many(len(found.plans), "plan") if found.plans else "No plan"
    summary = f"{count} from {found.origin} to {found.destination}, leaving from {found.depart:%a %Y-%m-%d %H:%M}."
    say(*found.notes, summary)
    for plan in found.plans:
        print(plan_json(plan) if form == "jsonl" else "\n" + "\n".join(plan_lines(plan)))
