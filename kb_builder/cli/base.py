"""`init`, `seed` and `status`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    PATH,
    Commands,
    assigned,
    class_argument,
    say,
    say_outcome,
    summed,
    values_argument,
    when,
)

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


commands = Commands()


@commands.command()
@click.argument("folder", metavar="[DIR]", type=PATH, default=Path())
@click.pass_obj
def init(workspace: Workspace, folder: Path) -> None:
    """Make a workspace's folders. Whatever is already there is kept."""
    with workspace.create(workspace.root / folder, workspace.db) as made:
        if made.ontology_files:
            first = f"Its ontology has the classes {', '.join(made.schema.classes)}."
        else:
            first = "Put an OWL file in ontologies/."
    steps = 'Describe each site in site_configs/NAME.yaml, then run "kb-builder seed" and "kb-builder expand".'
    say(f"The workspace is {made.root.resolve()}", f"{first} {steps}")


@commands.command()
@class_argument
@values_argument
@click.pass_obj
def seed(workspace: Workspace, class_name: str, values: Sequence[str]) -> None:
    """Add an entity for the base to grow from."""
    say_outcome(workspace.seed(class_name, assigned(values)))


@commands.command()
@click.pass_obj
def status(workspace: Workspace) -> None:
    """Show entities, requests and the latest runs."""
    counts = workspace.counts()
    print("Entities")
    for name, count in sorted(counts.items()):
        print(f"  {name:<24}{count:>10}")
    if queries := workspace.site_health():
        print("Requests")
    for query in queries:
        numbers = f"{query.requests} known, {query.due} due, {query.failed} failing"
        print(f"  {query.site}/{query.query}: {numbers}; last answered {when(query.last_answer)}")
        if query.last_error:
            print(f"    {query.last_error}")
    print("Runs")
    for run, totals, set_aside in workspace.runs(limit=5):
        aside = f"; {set_aside:,} set aside" if set_aside else ""
        print(f"  {run.id}  {when(run.started_at)}  {run.kind}, {run.status}: {summed(totals)}{aside}")
