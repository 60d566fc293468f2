"""The `ontology` commands that edit it, and its history."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import Commands, class_argument, say, when

if TYPE_CHECKING:
    from kb_builder.ontology.edits import OntologyEdit
    from kb_builder.store.runs import Totals
    from kb_builder.workspace import Workspace

commands = Commands()

TYPE_HELP = "text, integer, decimal, boolean, date, dateTime, year, time, duration, url, or the class that it links to."

term_argument = click.argument("term", help="A class, a property, or CLASS.PROPERTY.")
words_argument = click.argument("words", nargs=-1, required=True)
label_option = click.option("--label", help="What pages and people call it.")
language_option = click.option("--language", help="A tag such as en or zh. By default, the script decides.")
unit_option = click.option("--unit", help="The unit that numbers are converted to.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the change and its effect, and save nothing.")


@commands.command()
@click.argument("name")
@click.option("--parent", metavar="CLASS", help="The class that it specialises.")
@label_option
@dry_run_option
@click.pass_obj
def add_class(workspace: Workspace, name: str, parent: str | None, label: str | None, dry_run: bool) -> None:
    """Add a class."""
    from kb_builder.ontology.edits import AddClass

    make_edits(workspace, [AddClass(name, parent, label)], dry_run)


@commands.command()
@class_argument
@click.argument("name")
@click.option("--type", default="text", help=TYPE_HELP)
@click.option("--many", is_flag=True, help="An entity may have several values.")
@unit_option
@label_option
@dry_run_option
@click.pass_obj
def add_property(
    workspace: Workspace,
    class_name: str,
    name: str,
    type: str,
    many: bool,
    unit: str | None,
    label: str | None,
    dry_run: bool,
) -> None:
    """Add a property to a class."""
    from kb_builder.ontology.edits import AddProperty

    make_edits(workspace, [AddProperty(class_name, name, type, many, unit, label)], dry_run)
    offer_synonyms(workspace, label or name)


@commands.command()
@term_argument
@click.argument("name")
@dry_run_option
@click.pass_obj
def rename(workspace: Workspace, term: str, name: str, dry_run: bool) -> None:
    """Rename a class or a property. Site configs, wrappers, saved queries and stored values follow."""
    from kb_builder.ontology.edits import Rename

    make_edits(workspace, [Rename(term, name)], dry_run)


@commands.command()
@term_argument
@dry_run_option
@click.pass_obj
def remove(workspace: Workspace, term: str, dry_run: bool) -> None:
    """Remove a class or a property. What pages said is kept, so undo brings the values back."""
    from kb_builder.ontology.edits import Remove

    make_edits(workspace, [Remove(term)], dry_run)


@commands.command()
@click.argument("property")
@click.argument("type", required=False, help=TYPE_HELP)
@click.option("--many/--one", default=None, help="How many values an entity may have.")
@unit_option
@dry_run_option
@click.pass_obj
def set_type(
    workspace: Workspace, property: str, type: str | None, many: bool | None, unit: str | None, dry_run: bool
) -> None:
    """Change a property's type, unit or number of values."""
    from kb_builder.ontology.edits import SetType

    make_edits(workspace, [SetType(property, type, many, unit)], dry_run)


@commands.command()
@class_argument
@click.argument("properties", nargs=-1, help="With none, the key is removed.")
@dry_run_option
@click.pass_obj
def set_key(workspace: Workspace, class_name: str, properties: tuple[str, ...], dry_run: bool) -> None:
    """Choose the properties that identify a class's entities."""
    from kb_builder.ontology.edits import SetKey

    make_edits(workspace, [SetKey(class_name, properties)], dry_run)


@commands.command()
@term_argument
@click.argument("text")
@language_option
@dry_run_option
@click.pass_obj
def set_label(workspace: Workspace, term: str, text: str, language: str | None, dry_run: bool) -> None:
    """Set what a class or a property is shown as. The old label stays as a synonym."""
    from kb_builder.ontology.edits import SetLabel

    make_edits(workspace, [SetLabel(term, text, language)], dry_run)


@commands.command()
@term_argument
@words_argument
@language_option
@dry_run_option
@click.pass_obj
def add_synonym(workspace: Workspace, term: str, words: Sequence[str], language: str | None, dry_run: bool) -> None:
    """Add words that pages use for a class or a property."""
    from kb_builder.ontology.edits import AddSynonym

    make_edits(workspace, [AddSynonym(term, word, language) for word in words], dry_run)


@commands.command()
@term_argument
@words_argument
@dry_run_option
@click.pass_obj
def remove_synonym(workspace: Workspace, term: str, words: Sequence[str], dry_run: bool) -> None:
    """Remove synonyms or labels."""
    from kb_builder.ontology.edits import RemoveSynonym

    make_edits(workspace, [RemoveSynonym(term, word) for word in words], dry_run)


@commands.command()
@click.option("--diff", is_flag=True, help="Show each change.")
@click.pass_obj
def history(workspace: Workspace, diff: bool) -> None:
    """List the saved edits, newest first."""
    for revision in workspace.ontology_history():
        undone = " (undone)" if revision.undone else ""
        print(f"{revision.id}  {when(revision.at)}  {revision.summary}{undone}")
        if diff:
            print(revision.diff)


@commands.command()
@click.argument("edit", type=int, required=False, help="By default, the last.")
@click.pass_obj
def undo(workspace: Workspace, edit: int | None) -> None:
    """Take back an edit, in the files and the base."""
    revision = workspace.undo_edit(edit)
    say(f"Undid edit {revision.id}: {revision.summary}.")


def make_edits(workspace: Workspace, edits: Sequence[OntologyEdit], dry_run: bool) -> None:
    if dry_run:
        preview = workspace.preview_edits(edits, reason=True)
        print(preview.diff, end="")
        say(*preview.findings, *_effects(preview.entities))
        if preview.pages:
            say(f"Archived pages to be read differently: {preview.pages}.")
        say("Nothing was saved.")
        return
    say(*workspace.check_edits(edits))
    earlier = max((summary.run.id for summary in workspace.runs(limit=1)), default=0)
    revision = workspace.edit_ontology(edits)
    for run, totals, _ in reversed(workspace.runs()):
        if run.id > earlier:
            say(*_effects(totals))
    say(f'Saved edit {revision.id}: {revision.summary}. "kb-builder ontology undo" takes it back.')


def _effects(totals: Mapping[str, Totals]) -> Iterator[str]:
    for name, (added, changed, removed) in totals.items():
        yield f"{name}: {added} added, {changed} changed, {removed} removed."


def offer_synonyms(workspace: Workspace, word: str) -> None:
    if synonyms := workspace.synonyms_for(word):
        say(f"WordNet offers these for add-synonym: {', '.join(synonyms)}.")
