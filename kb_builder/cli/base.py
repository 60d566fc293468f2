from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.place import open_workspace

if TYPE_CHECKING:
    from kb_builder.curation.editing import Outcome
    from kb_builder.store.runs import Totals

commands = typer.Typer()

ClassName = Annotated[str, typer.Argument(metavar="CLASS", show_default=False)]
Assignments = Annotated[list[str], typer.Argument(metavar="PROPERTY=VALUE...", show_default=False)]


def assigned(words: Sequence[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for word in words:
        name, sign, text = word.partition("=" if "=" in word else "＝")
        if not sign:
            raise typer.BadParameter(f'"{word}" has no "=". Put quotes round a value that holds a space.')
        values.setdefault(name.strip(), []).append(text)
    return values


def when(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else "never"


def summed(totals: Mapping[str, "Totals"]) -> str:
    told = [f"{n:,} {name} {kind}" for name, total in totals.items() for kind, n in total._asdict().items() if n]
    return ", ".join(told) or "nothing changed"


def report(outcome: "Outcome") -> None:
    typer.echo(f"Edit {outcome.edit}: {summed(outcome.totals)}.", err=True)


@commands.command()
def init(context: typer.Context, folder: Annotated[Path | None, typer.Argument(metavar="[DIR]")] = None) -> None:
    """Make a workspace's folders. Whatever is already there is kept."""
    from kb_builder.workspace import Workspace

    with Workspace.create(context.obj.folder / (folder or ""), context.obj.db) as workspace:
        if workspace.ontology_files:
            first = f"Its ontology has the classes {', '.join(workspace.schema.classes)}."
        else:
            first = "Put an OWL file in ontologies/."
    steps = 'Describe each site in site_configs/NAME.yaml, then run "kb-builder seed" and "kb-builder expand".'
    typer.echo(f"The workspace is {workspace.root.resolve()}\n{first} {steps}", err=True)


@commands.command()
def seed(context: typer.Context, class_name: ClassName, values: Assignments) -> None:
    """Add an entity for the base to grow from."""
    report(open_workspace(context).seed(class_name, assigned(values)))


@commands.command()
def status(context: typer.Context) -> None:
    """Show the entities of each class, the requests of each site, and the latest runs."""
    workspace = open_workspace(context)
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
