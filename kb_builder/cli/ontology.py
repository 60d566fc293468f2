"""`ontology …`: check, edit and draft ontologies, and work through the inbox of unknown titles."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option, echo

from kb_builder.cli.place import open_workspace

if TYPE_CHECKING:
    from kb_builder.ontology.edits import Edit
    from kb_builder.workspace import Workspace

commands = typer.Typer()
ontology = typer.Typer(no_args_is_help=True, help="Check, edit or draft an ontology, and see its suggestions.")
commands.add_typer(ontology, name="ontology")

ClassName = Annotated[str, Argument(metavar="CLASS")]
Term = Annotated[str, Argument(help="A class, a property, or CLASS.PROPERTY.")]
Title = Annotated[str, Argument(metavar="SUGGESTION", help="Its id or its title.")]
Label = Annotated[str | None, Option(help="What pages and people call it.")]
Language = Annotated[str | None, Option(help="A tag such as en or zh. By default, the script decides.")]
Unit = Annotated[str | None, Option(help="The unit that numbers are converted to.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show the change, its checks and its effect, and save nothing.")]
_TYPE = "text, integer, decimal, boolean, date, dateTime, year, time, duration, url, or the class that it links to."


@ontology.command()
def check(
    context: Context,
    files: Annotated[list[Path] | None, Argument(help="By default, the workspace's.")] = None,
    reasoner: Annotated[bool, Option(help="Look for inconsistency too. It needs Java.")] = True,
) -> None:
    """Report clashing synonyms, missing keys and inconsistency. Exit with 1 if there is an error."""
    findings = open_workspace(context).check_ontology(reasoner, files or ())
    for finding in findings:
        echo(finding)
    errors, warnings = (sum(finding.level == level for finding in findings) for level in ("error", "warning"))
    echo(f"Errors: {errors}. Warnings: {warnings}.", err=True)
    raise typer.Exit(1 if errors else 0)


@ontology.command()
def show(context: Context, class_name: Annotated[str | None, Argument(metavar="[CLASS]")] = None) -> None:
    """List the classes, with their keys, properties, types and synonyms."""
    schema = open_workspace(context).schema
    for found in [schema.class_named(class_name)] if class_name else schema.classes.values():
        above = f" < {', '.join(found.ancestors)}" if found.ancestors else ""
        echo(f"{found.name}{above} (key: {', '.join(found.key) or 'all its values'})")
        for held in found.properties.values():
            parts = (held.target or held.type.kind, held.type.unit, None if held.functional else "many")
            echo(f"  {held.name} ({', '.join(filter(None, parts))}): {', '.join(held.keywords)}")


@ontology.command()
def add_class(
    context: Context,
    name: str,
    parent: Annotated[str | None, Option(metavar="CLASS", help="The class that it specialises.")] = None,
    label: Label = None,
    dry_run: DryRun = False,
) -> None:
    """Add a class."""
    from kb_builder.ontology.edits import AddClass

    _make(open_workspace(context), [AddClass(name, parent, label)], dry_run)


@ontology.command()
def add_property(
    context: Context,
    class_name: ClassName,
    name: str,
    type: Annotated[str, Option(help=_TYPE)] = "text",
    many: Annotated[bool, Option("--many", help="An entity may have several values.")] = False,
    unit: Unit = None,
    label: Label = None,
    dry_run: DryRun = False,
) -> None:
    """Add a property to a class."""
    from kb_builder.ontology.edits import AddProperty

    workspace = open_workspace(context)
    _make(workspace, [AddProperty(class_name, name, type, many, unit, label)], dry_run)
    _offer_synonyms(workspace, label or name)


@ontology.command()
def rename(context: Context, term: Term, name: str, dry_run: DryRun = False) -> None:
    """Rename a class or a property, in site configs, wrappers and saved queries too. Stored values follow."""
    from kb_builder.ontology.edits import Rename

    _make(open_workspace(context), [Rename(term, name)], dry_run)


@ontology.command()
def remove(context: Context, term: Term, dry_run: DryRun = False) -> None:
    """Remove a class or a property. What pages said is kept, so undo brings the values back."""
    from kb_builder.ontology.edits import Remove

    _make(open_workspace(context), [Remove(term)], dry_run)


@ontology.command()
def set_type(
    context: Context,
    property: str,
    type: Annotated[str | None, Argument(help=_TYPE)] = None,
    many: Annotated[bool | None, Option("--many/--one", help="How many values an entity may have.")] = None,
    unit: Unit = None,
    dry_run: DryRun = False,
) -> None:
    """Change a property's type, unit or number of values."""
    from kb_builder.ontology.edits import SetType

    _make(open_workspace(context), [SetType(property, type, many, unit)], dry_run)


@ontology.command()
def set_key(
    context: Context,
    class_name: ClassName,
    properties: Annotated[list[str] | None, Argument(help="With none, the key is removed.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Choose the properties that identify a class's entities."""
    from kb_builder.ontology.edits import SetKey

    _make(open_workspace(context), [SetKey(class_name, tuple(properties or ()))], dry_run)


@ontology.command()
def set_label(context: Context, term: Term, text: str, language: Language = None, dry_run: DryRun = False) -> None:
    """Set what a class or a property is shown as. The old label stays as a synonym."""
    from kb_builder.ontology.edits import SetLabel

    _make(open_workspace(context), [SetLabel(term, text, language)], dry_run)


@ontology.command()
def add_synonym(
    context: Context, term: Term, words: list[str], language: Language = None, dry_run: DryRun = False
) -> None:
    """Add words that pages use for a class or a property."""
    from kb_builder.ontology.edits import AddSynonym

    _make(open_workspace(context), [AddSynonym(term, word, language) for word in words], dry_run)


@ontology.command()
def remove_synonym(context: Context, term: Term, words: list[str], dry_run: DryRun = False) -> None:
    """Remove synonyms or labels."""
    from kb_builder.ontology.edits import RemoveSynonym

    _make(open_workspace(context), [RemoveSynonym(term, word) for word in words], dry_run)


@ontology.command()
def history(context: Context, diff: Annotated[bool, Option("--diff", help="Show each change.")] = False) -> None:
    """List the saved edits, newest first."""
    for revision in open_workspace(context).ontology_history():
        undone = " (undone)" if revision.undone else ""
        echo(f"{revision.id}  {revision.at.astimezone():%Y-%m-%d %H:%M}  {revision.summary}{undone}")
        if diff:
            echo(revision.diff)


@ontology.command()
def undo(context: Context, edit: Annotated[int | None, Argument(help="By default, the last.")] = None) -> None:
    """Put the files and the base back as they were before an edit."""
    revision = open_workspace(context).undo_edit(edit)
    echo(f"Undid edit {revision.id}: {revision.summary}.", err=True)


@ontology.command()
def suggestions(
    context: Context, ignored: Annotated[bool, Option("--ignored", help="List the ignored ones.")] = False
) -> None:
    """List the titles met on pages that the ontology does not know."""
    found = open_workspace(context).suggestions(ignored)
    for one in found:
        echo(f'{one.id}  "{one.title}" of {one.class_name}; pages: {one.pages} ({", ".join(one.sites)})')
        echo(f"  samples: {' | '.join(sample[:40] for sample in one.samples)}")
        echo(f"  likely {one.property}: {'; '.join(one.why)}" if one.property else f"  new? {one.name} ({one.type})")
    if not found:
        echo("There are no suggestions.", err=True)


@ontology.command()
def accept(
    context: Context,
    suggestion: Title,
    property: Annotated[
        str | None, Argument(help="What it is a synonym of or, with --new, the name. By default, the suggested one.")
    ] = None,
    new: Annotated[bool, Option("--new", help="Make it a new property.")] = False,
    type: Annotated[str | None, Option(help=f"With --new: {_TYPE}")] = None,
    dry_run: DryRun = False,
) -> None:
    """Make an unknown title a synonym or a new property, and read the archived pages again."""
    if type and not new:
        raise typer.BadParameter("--type needs --new.")
    workspace = open_workspace(context)
    found = workspace.suggestion(suggestion)
    _make(workspace, [found.as_property(property, type) if new else found.as_synonym(property)], dry_run)
    if new:
        _offer_synonyms(workspace, found.title)


@ontology.command()
def ignore(
    context: Context,
    suggestion: Title,
    restore: Annotated[bool, Option("--restore", help="Put it back in the inbox.")] = False,
) -> None:
    """Take a title out of the inbox."""
    open_workspace(context).ignore_suggestion(suggestion, not restore)


@ontology.command()
def draft(
    context: Context,
    page: Annotated[str, Argument(help="A file or a URL.")],
    class_name: Annotated[str, Option("--class", metavar="NAME", help="What each record is.")] = "Item",
    encoding: Annotated[str | None, Option(help="The page's encoding, if it is misread.")] = None,
) -> None:
    """Print a first ontology, in Turtle, made from a page's titles. It needs no workspace."""
    echo(open_workspace(context).draft_ontology(page, class_name, encoding), nl=False)


def _make(workspace: "Workspace", edits: "Sequence[Edit]", dry_run: bool) -> None:
    preview = workspace.preview_edits(edits, reason=dry_run)
    if dry_run:
        echo(preview.diff, nl=False)
    for finding in preview.findings:
        echo(finding, err=True)
    for name, (added, changed, removed) in preview.entities.items():
        echo(f"{name}: {added} added, {changed} changed, {removed} removed.", err=True)
    if preview.pages:
        echo(f"Archived pages to be read differently: {preview.pages}.", err=True)
    if dry_run:
        echo("Nothing was saved.", err=True)
    else:
        revision = workspace.edit_ontology(edits, preview.version)
        echo(f'Saved edit {revision.id}: {revision.summary}. "kb-builder ontology undo" takes it back.', err=True)


def _offer_synonyms(workspace: "Workspace", word: str) -> None:
    if synonyms := workspace.synonyms_for(word):
        echo(f"WordNet offers these for add-synonym: {', '.join(synonyms)}.", err=True)
