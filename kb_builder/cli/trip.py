from enum import StrEnum
from typing import Annotated, Any

import typer

from kb_builder.cli.place import open_workspace
from kb_builder.trips.services import DAY, Changing

commands = typer.Typer()


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def _minutes(meaning: str) -> Any:
    return typer.Option(min=0, max=DAY, metavar="MINUTES", help=meaning)


@commands.command()
def trip(
    context: typer.Context,
    origin: Annotated[str, typer.Argument(metavar="FROM", help="A city, station or airport, in Chinese or pinyin.")],
    destination: Annotated[str, typer.Argument(metavar="TO")],
    depart: Annotated[
        str | None, typer.Option(metavar="WHEN", help='The earliest start, such as "2027-03-05 08:00". Default: now.')
    ] = None,
    max_changes: Annotated[int | None, typer.Option(min=0, metavar="N", help="Change at most N times.")] = None,
    change_time: Annotated[int, _minutes("The least time to change within a station.")] = Changing.within_terminal,
    cross_city_time: Annotated[int, _minutes("The least time to change across a city.")] = Changing.across_city,
    check_in_time: Annotated[int, _minutes("Added when changing to a flight.")] = Changing.check_in,
    output: Annotated[Format, typer.Option("--format", help="jsonl gives one plan a line.")] = Format.TEXT,
) -> None:
    """Plan a trip by train, flight and coach.

    Gives every plan that no other beats on arrival, changes and price together.
    """
    from kb_builder.trips.showing import plan_json, plan_lines

    changing = Changing(change_time, cross_city_time, check_in_time)
    found = open_workspace(context).trip(origin, destination, depart, max_changes=max_changes, changing=changing)
    count = {0: "No plan", 1: "1 plan"}.get(len(found.plans), f"{len(found.plans)} plans")
    summary = f"{count} from {found.origin} to {found.destination}, leaving from {found.depart:%a %Y-%m-%d %H:%M}."
    typer.echo("\n".join([*found.notes, summary]), err=True)
    for plan in found.plans:
        print(plan_json(plan) if output is Format.JSONL else "\n" + "\n".join(plan_lines(plan)))
