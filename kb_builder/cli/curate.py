"""Provenance, corrections, merges, imports and backups."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    PATH,
    Commands,
    assigned,
    class_argument,
    encoding_option,
    say,
    say_outcome,
    summed,
    values_argument,
    when,
)
from kb_builder.errors import KbError

if TYPE_CHECKING:
    from kb_builder.store.explaining import Shown, Source
    from kb_builder.workspace import Workspace

commands = Commands()

_SHOWN_SOURCES, _SHOWN_PROBLEMS = 5, 20

key_argument = click.argument("key", help="The key's text (commas between its parts), or the id.")


def _texts(values: Sequence[Shown]) -> str:
    return "; ".join(value.text for value in values) or "(none)"


def _source_line(source: Source) -> str:
    raw = " ".join(f'"{text}"' for text in source.raw) or ("(linked to)" if source.position is None else "(implied)")
    verdict = (
        "agrees" if source.agrees else f"disagrees ({_texts(source.values)})" if source.values else "gave no value"
    )
    dates = f"first seen {when(source.first_seen)}, last {when(source.last_seen)}"
    return f"  {verdict}: {raw}  {source.site}  {source.url}  {dates}"


@commands.command()
@class_argument
@key_argument
@click.argument("property_name", metavar="[PROPERTY]", required=False)
@click.pass_obj
def why(workspace: Workspace, class_name: str, key: str, property_name: str | None) -> None:
    """Show where an entity's values came from. It gives pages, raw text, dates, and what disagreed."""
    entity = workspace.find(class_name, key)
    print(f"{entity.class_name} {entity.label} ({entity.id})")
    for found in workspace.why(class_name, entity.id, property_name):
        print(f"{found.property}: {_texts(found.values)}")
        agreeing = [source for source in found.sources if source.agrees]
        shown = agreeing[: None if property_name else _SHOWN_SOURCES] + [s for s in found.sources if not s.agrees]
        print(*map(_source_line, shown), sep="\n")
        if found.source_count > len(shown):
            print(f"  and {found.source_count - len(shown):,} more")


@commands.command()
@click.argument("run", type=int, required=False, help="Its number in `status`. Default: the latest.")
@click.option("--class", "class_name", metavar="CLASS", help="Only this class.")
@click.option("--set-aside", is_flag=True, help="List what the run could not take instead.")
@click.pass_obj
def changes(workspace: Workspace, run: int | None, class_name: str | None, set_aside: bool) -> None:
    """List the entities that a run added, changed and removed."""
    summary = workspace.runs(limit=1)[0] if run is None else workspace.run(run)
    run = summary.run.id
    say(f"Run {run} ({summary.run.kind}, {when(summary.run.started_at)}): {summed(summary.totals)}.")
    if set_aside:
        for left in workspace.set_aside(run):
            if class_name in (None, left.class_name):
                raw = " ".join(f"{name}={'; '.join(texts).strip()}" for name, texts in left.record.raw.items())
                print(f"{left.url}  {left.class_name} {raw}: {left.reason}")
        return
    for change in workspace.changes(run, class_name):
        told = [
            f"{name}: {_texts(old)} -> {_texts(new)}" if change.kind == "changed" else f"{name}: {_texts(old or new)}"
            for name, (old, new) in change.values.items()
        ]
        print(f"{change.kind} {change.class_name} {change.label}  ({', '.join(told)})")


@commands.command()
@class_argument
@key_argument
@values_argument
@click.pass_obj
def correct(workspace: Workspace, class_name: str, key: str, values: Sequence[str]) -> None:
    """Set values that no crawl will overwrite. PROPERTY= means that there is no value."""
    say_outcome(workspace.correct(class_name, key, assigned(values)))


@commands.command()
@class_argument
@key_argument
@click.argument("into", help="The entity whose key is kept.")
@click.pass_obj
def merge(workspace: Workspace, class_name: str, key: str, into: str) -> None:
    """Take two entities as one."""
    say_outcome(workspace.merge(class_name, key, into))


@commands.command()
@click.argument("class_name", metavar="[CLASS]", required=False)
@click.pass_obj
def duplicates(workspace: Workspace, class_name: str | None) -> None:
    """Suggest entities to merge, likeliest first."""
    pairs = workspace.likely_pairs(class_name)
    for pair in pairs:
        print(f"{pair.class_name}\t{pair.label}\t{pair.into_label}\t{pair.score:.2f}\t{pair.reason}")
    if not pairs:
        say("No two entities look like one.")


@commands.command()
@click.pass_obj
def edits(workspace: Workspace) -> None:
    """List the seeds, imports, corrections and merges."""
    for edit in workspace.edits():
        print(f"{edit.id}  {when(edit.made_at)}  {edit.summary}{'  (undone)' if edit.undone_at else ''}")


@commands.command()
@click.argument("edit", type=int, help="Its number in `edits`.")
@click.pass_obj
def undo(workspace: Workspace, edit: int) -> None:
    """Take back a seed, import, correction or merge."""
    say(f"Edit {edit} is undone: {summed(workspace.undo(edit).totals)}.")


@commands.command("import")
@click.argument("file", type=PATH, help="CSV, TSV, .xlsx, Turtle, N-Triples, RDF/XML or JSON-LD.")
@click.option("--class", "class_name", metavar="CLASS", help="What each row is.")
@click.option("--column", multiple=True, metavar="TITLE=PROPERTY", help="What a column holds. TITLE= leaves it out.")
@click.option("--sheet", metavar="NAME", help="The worksheet to read.")
@click.option("--locale", metavar="TAG", help="Such as en-GB: settles 05/03/2019 and 1,234 if the column does not.")
@encoding_option
@click.pass_obj
def import_file(
    workspace: Workspace,
    file: Path,
    class_name: str | None,
    column: Sequence[str],
    sheet: str | None,
    locale: str | None,
    encoding: str | None,
) -> None:
    """Add seeds and facts from a file. Exits with 1 if a row or a value had to be left out."""
    columns = {title: names[-1] for title, names in assigned(column).items()}
    imported = workspace.import_file(file, class_name, columns, sheet, locale, encoding)
    if imported.ignored:
        names = ", ".join(imported.ignored[:_SHOWN_PROBLEMS]) + (
            ", and more" if imported.ignored[_SHOWN_PROBLEMS:] else ""
        )
        say(f"{file}: These name no property, and were not read: {names}")
    say(*imported.left_out[:_SHOWN_PROBLEMS])
    say_outcome(imported.outcome)
    if imported.left_out:
        listing = f'"kb-builder changes {imported.outcome.run} --set-aside" lists them'
        raise KbError(f"Rows or values left out: {len(imported.left_out):,}; {listing}. The rest is stored.")


@commands.command()
@click.argument("target", type=PATH, help="A new folder, or NAME.sqlite for the database alone.")
@click.pass_obj
def backup(workspace: Workspace, target: Path) -> None:
    """Copy the workspace as it is now. Safe during a run."""
    workspace.backup(target)
    say(f"The backup is {target}")


@commands.command()
@click.argument("backup", type=PATH)
@click.pass_obj
def restore(workspace: Workspace, backup: Path) -> None:
    """Load a backup's database. This workspace's must hold nothing yet."""
    workspace.restore(backup)
    say("Restored.")


@commands.command()
@click.option("--older-than", type=click.FloatRange(0, 36500), default=30, metavar="DAYS", help="Keep what is younger.")
@click.pass_obj
def prune(workspace: Workspace, older_than: float) -> None:
    """Delete old archived pages. The source of every current fact is kept."""
    say(f"Pages deleted: {workspace.prune(timedelta(days=older_than)):,}.")
