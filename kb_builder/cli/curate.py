import sys
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.base import Assignments, ClassName, assigned, report, summed, when
from kb_builder.cli.place import open_workspace
from kb_builder.errors import KbError

if TYPE_CHECKING:
    from kb_builder.store.explaining import Shown, Source

commands = typer.Typer()

_SHOWN_SOURCES, _SHOWN_PROBLEMS = 5, 20

Key = Annotated[str, typer.Argument(metavar="KEY", help="The key's text (commas between its parts), or the id.")]
OnlyClass = Annotated[str | None, typer.Option("--class", metavar="CLASS", show_default=False)]


def _texts(values: Sequence["Shown"]) -> str:
    return "; ".join(value.text for value in values) or "(none)"


def _source_line(source: "Source") -> str:
    raw = " ".join(f'"{text}"' for text in source.raw) or ("(linked to)" if source.position is None else "(implied)")
    verdict = (
        "agrees" if source.agrees else f"disagrees ({_texts(source.values)})" if source.values else "gave no value"
    )
    dates = f"first seen {when(source.first_seen)}, last {when(source.last_seen)}"
    return f"  {verdict}: {raw}  {source.site}  {source.url}  {dates}"


@commands.command()
def why(
    context: typer.Context,
    class_name: ClassName,
    key: Key,
    property_name: Annotated[str | None, typer.Argument(metavar="[PROPERTY]", show_default=False)] = None,
) -> None:
    """Show where an entity's values came from: pages, raw text, dates, and what disagreed."""
    workspace = open_workspace(context)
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
def changes(
    context: typer.Context,
    run: Annotated[
        int | None, typer.Argument(metavar="[RUN]", help="Its number in `status`. Default: the latest.")
    ] = None,
    class_name: OnlyClass = None,
    set_aside: Annotated[bool, typer.Option("--set-aside", help="List what the run could not take instead.")] = False,
) -> None:
    """List the entities that a run added, changed and removed."""
    workspace = open_workspace(context)
    summary = workspace.runs(limit=1)[0] if run is None else workspace.run(run)
    run = summary.run.id
    typer.echo(f"Run {run} ({summary.run.kind}, {when(summary.run.started_at)}): {summed(summary.totals)}.", err=True)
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
def correct(context: typer.Context, class_name: ClassName, key: Key, values: Assignments) -> None:
    """Set values that no crawl will overwrite. PROPERTY= means that there is no value."""
    report(open_workspace(context).correct(class_name, key, assigned(values)))


@commands.command()
def merge(
    context: typer.Context,
    class_name: ClassName,
    key: Key,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The entity whose key is kept.")],
) -> None:
    """Take two entities as one."""
    report(open_workspace(context).merge(class_name, key, into))


@commands.command()
def duplicates(
    context: typer.Context, class_name: Annotated[str | None, typer.Argument(metavar="[CLASS]")] = None
) -> None:
    """Suggest entities to merge, likeliest first."""
    pairs = open_workspace(context).likely_pairs(class_name)
    for pair in pairs:
        print(f"{pair.class_name}\t{pair.label}\t{pair.into_label}\t{pair.score:.2f}\t{pair.reason}")
    if not pairs:
        typer.echo("No two entities look like one.", err=True)


@commands.command()
def edits(context: typer.Context) -> None:
    """List the seeds, imports, corrections and merges."""
    for edit in open_workspace(context).edits():
        print(f"{edit.id}  {when(edit.made_at)}  {edit.summary}{'  (undone)' if edit.undone_at else ''}")


@commands.command()
def undo(context: typer.Context, edit: Annotated[int, typer.Argument(help="Its number in `edits`.")]) -> None:
    """Take back a seed, import, correction or merge."""
    typer.echo(f"Edit {edit} is undone: {summed(open_workspace(context).undo(edit).totals)}.", err=True)


@commands.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV, TSV, .xlsx, Turtle, N-Triples, RDF/XML or JSON-LD.")],
    class_name: OnlyClass = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="TITLE=PROPERTY", help="Say what a column holds. TITLE= leaves it out.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The worksheet to read.")] = None,
    locale: Annotated[
        str | None,
        typer.Option(metavar="TAG", help="Such as en-GB: settles 05/03/2019 and 1,234 if the column does not."),
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="A text file's encoding, such as gbk.")] = None,
) -> None:
    """Add seeds and facts from a file. Exits with 1 if a row or a value had to be left out."""
    columns = {title: names[-1] for title, names in assigned(column or ()).items()}
    imported = open_workspace(context).import_file(file, class_name, columns, sheet, locale, encoding)
    if imported.ignored:
        typer.echo(f"{file}: These name no property, and were not read: {', '.join(imported.ignored)}", err=True)
    sys.stderr.writelines(f"{message}\n" for message in imported.left_out[:_SHOWN_PROBLEMS])
    report(imported.outcome)
    if imported.left_out:
        listing = f'"kb-builder changes {imported.outcome.run} --set-aside" lists them'
        raise KbError(f"Rows or values left out: {len(imported.left_out):,}; {listing}. The rest is stored.")


@commands.command()
def backup(
    context: typer.Context,
    target: Annotated[Path, typer.Argument(help="A new folder, or NAME.sqlite for the database alone.")],
) -> None:
    """Copy the workspace as it is now. Safe during a run."""
    open_workspace(context).backup(target)
    typer.echo(f"The backup is {target}", err=True)


@commands.command()
def restore(context: typer.Context, backup: Path) -> None:
    """Load a backup's database into this workspace's, which must hold nothing yet."""
    open_workspace(context).restore(backup)
    typer.echo("Restored.", err=True)


@commands.command()
def prune(
    context: typer.Context,
    older_than: Annotated[float, typer.Option(metavar="DAYS", min=0, max=36500, help="Keep what is younger.")] = 30,
) -> None:
    """Delete old archived pages. The source of every current fact is kept."""
    typer.echo(f"Pages deleted: {open_workspace(context).prune(timedelta(days=older_than)):,}.", err=True)
