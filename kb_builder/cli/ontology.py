"""`ontology …`: check, edit and draft ontologies, and work through the inbox of unknown titles."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    PATH,
    Commands,
    class_argument,
    encoding_option,
    say,
    when,
)

if TYPE_CHECKING:
    from kb_builder.ontology.edits import OntologyEdit
    from kb_builder.store.runs import Totals
    from kb_builder.workspace import Workspace

commands = Commands()
ontology = Commands("ontology", help="Check, edit or draft an ontology, and see its suggestions.")
commands.add_command(ontology)

_TYPE = "text, integer, decimal, boolean, date, dateTime, year, time, duration, url, or the class that it links to."

term_argument = click.argument("term", help="A class, a property, or CLASS.PROPERTY.")
words_argument = click.argument("words", nargs=-1, required=True)
suggestion_argument = click.argument("suggestion", help="Its id or its title.")
label_option = click.option("--label", help="What pages and people call it.")
language_option = click.option("--language", help="A tag such as en or zh. By default, the script decides.")
unit_option = click.option("--unit", help="The unit that numbers are converted to.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the change and its effect, and save nothing.")


@ontology.command()
@click.argument("files", nargs=-1, type=PATH, help="By default, the workspace's.")
@click.option("--reasoner/--no-reasoner", default=True, help="Look for inconsistency too. It needs Java.")
@click.pass_obj
def check(workspace: Workspace, files: Sequence[Path], reasoner: bool) -> None:
    """Report clashes, missing keys and inconsistency. Exit with 1 if there is an error."""
    findings = workspace.check_ontology(reasoner, files)
    for finding in findings:
        print(finding)
    errors, warnings = (sum(finding.level == level for finding in findings) for level in ("error", "warning"))
    say(f"Errors: {errors}. Warnings: {warnings}.")
    sys.exit(1 if errors else 0)


@ontology.command()
@click.argument("class_name", metavar="[CLASS]", required=False)
@click.pass_obj
def show(workspace: Workspace, class_name: str | None) -> None:
    """List classes, keys, properties and synonyms."""
    schema = workspace.schema
    for found in [schema.class_named(class_name)] if class_name else schema.classes.values():
        above = f" < {', '.join(found.ancestors)}" if found.ancestors else ""
        print(f"{found.name}{above} (key: {', '.join(found.key) or 'all its values'})")
        for held in found.properties.values():
            parts = (held.target or held.type.kind, held.type.unit, None if held.functional else "many")
            print(f"  {held.name} ({', '.join(filter(None, parts))}): {', '.join(held.keywords)}")


@ontology.command()
@click.argument("name")
@click.option("--parent", metavar="CLASS", help="The class that it specialises.")
@label_option
@dry_run_option
@click.pass_obj
def add_class(workspace: Workspace, name: str, parent: str | None, label: str | None, dry_run: bool) -> None:
    """Add a class."""
    from kb_builder.ontology.edits import AddClass

    _make(workspace, [AddClass(name, parent, label)], dry_run)


@ontology.command()
@class_argument
@click.argument("name")
@click.option("--type", default="text", help=_TYPE)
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

    _make(workspace, [AddProperty(class_name, name, type, many, unit, label)], dry_run)
    _offer_synonyms(workspace, label or name)


@ontology.command()
@term_argument
@click.argument("name")
@dry_run_option
@click.pass_obj
def rename(workspace: Workspace, term: str, name: str, dry_run: bool) -> None:
    """Rename a class or a property. Site configs, wrappers, saved queries and stored values follow."""
    from kb_builder.ontology.edits import Rename

    _make(workspace, [Rename(term, name)], dry_run)


@ontology.command()
@term_argument
@dry_run_option
@click.pass_obj
def remove(workspace: Workspace, term: str, dry_run: bool) -> None:
    """Remove a class or a property. What pages said is kept, so undo brings the values back."""
    from kb_builder.ontology.edits import Remove

    _make(workspace, [Remove(term)], dry_run)


@ontology.command()
@click.argument("property")
@click.argument("type", required=False, help=_TYPE)
@click.option("--many/--one", default=None, help="How many values an entity may have.")
@unit_option
@dry_run_option
@click.pass_obj
def set_type(
    workspace: Workspace, property: str, type: str | None, many: bool | None, unit: str | None, dry_run: bool
) -> None:
    """Change a property's type, unit or number of values."""
    from kb_builder.ontology.edits import SetType

    _make(workspace, [SetType(property, type, many, unit)], dry_run)


@ontology.command()
@class_argument
@click.argument("properties", nargs=-1, help="With none, the key is removed.")
@dry_run_option
@click.pass_obj
def set_key(workspace: Workspace, class_name: str, properties: tuple[str, ...], dry_run: bool) -> None:
    """Choose the properties that identify a class's entities."""
    from kb_builder.ontology.edits import SetKey

    _make(workspace, [SetKey(class_name, properties)], dry_run)


@ontology.command()
@term_argument
@click.argument("text")
@language_option
@dry_run_option
@click.pass_obj
def set_label(workspace: Workspace, term: str, text: str, language: str | None, dry_run: bool) -> None:
    """Set what a class or a property is shown as. The old label stays as a synonym."""
    from kb_builder.ontology.edits import SetLabel

    _make(workspace, [SetLabel(term, text, language)], dry_run)


@ontology.command()
@term_argument
@words_argument
@language_option
@dry_run_option
@click.pass_obj
def add_synonym(workspace: Workspace, term: str, words: Sequence[str], language: str | None, dry_run: bool) -> None:
    """Add words that pages use for a class or a property."""
    from kb_builder.ontology.edits import AddSynonym

    _make(workspace, [AddSynonym(term, word, language) for word in words], dry_run)


@ontology.command()
@term_argument
@words_argument
@dry_run_option
@click.pass_obj
def remove_synonym(workspace: Workspace, term: str, words: Sequence[str], dry_run: bool) -> None:
    """Remove synonyms or labels."""
    from kb_builder.ontology.edits import RemoveSynonym

    _make(workspace, [RemoveSynonym(term, word) for word in words], dry_run)


@ontology.command()
@click.option("--diff", is_flag=True, help="Show each change.")
@click.pass_obj
def history(workspace: Workspace, diff: bool) -> None:
    """List the saved edits, newest first."""
    for revision in workspace.ontology_history():
        undone = " (undone)" if revision.undone else ""
        print(f"{revision.id}  {when(revision.at)}  {revision.summary}{undone}")
        if diff:
            print(revision.diff)


@ontology.command()
@click.argument("edit", type=int, required=False, help="By default, the last.")
@click.pass_obj
def undo(workspace: Workspace, edit: int | None) -> None:
    """Take back an edit, in the files and the base."""
    revision = workspace.undo_edit(edit)
    say(f"Undid edit {revision.id}: {revision.summary}.")


@ontology.command()
@click.option("--ignored", is_flag=True, help="List the ignored ones.")
@click.pass_obj
def suggestions(workspace: Workspace, ignored: bool) -> None:
    """List pages' titles that the ontology does not know."""
    found = workspace.suggestions(ignored)
    for one in found:
        print(f'{one.id}  "{one.title}" of {one.class_name}; pages: {one.pages} ({", ".join(one.sites)})')
        print(f"  samples: {' | '.join(sample[:40] for sample in one.samples)}")
        print(f"  likely {one.property}: {'; '.join(one.why)}" if one.property else f"  new? {one.name} ({one.type})")
    if not found:
        say("There are no suggestions.")


@ontology.command()
@suggestion_argument
@click.argument("property", required=False, help="What it is a synonym of, or the new name. Default: as suggested.")
@click.option("--new", is_flag=True, help="Make it a new property.")
@click.option("--type", help=f"With --new: {_TYPE}")
@dry_run_option
@click.pass_obj
def accept(
    workspace: Workspace, suggestion: str, property: str | None, new: bool, type: str | None, dry_run: bool
) -> None:
    """Make an unknown title a synonym or a new property. The archived pages are read again."""
    if type and not new:
        raise click.UsageError("--type needs --new.")
    found = workspace.suggestion(suggestion)
    _make(workspace, [found.as_property(property, type) if new else found.as_synonym(property)], dry_run)
    if new:
        _offer_synonyms(workspace, found.title)


@ontology.command()
@suggestion_argument
@click.option("--restore", is_flag=True, help="Put it back in the inbox.")
@click.pass_obj
def ignore(workspace: Workspace, suggestion: str, restore: bool) -> None:
    """Take a title out of the inbox."""
    workspace.ignore_suggestion(suggestion, not restore)


@ontology.command()
@click.argument("page", help="A file or a URL.")
@click.option("--class", "class_name", default="Item", metavar="NAME", help="What each record is.")
@encoding_option
@click.pass_obj
def draft(workspace: Workspace, page: str, class_name: str, encoding: str | None) -> None:
    """Print a first ontology, made from a page's titles. It is Turtle, and needs no workspace."""
    print(workspace.draft_ontology(page, class_name, encoding), end="")


def _make(workspace: Workspace, edits: Sequence[OntologyEdit], dry_run: bool) -> None:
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


def _offer_synonyms(workspace: Workspace, word: str) -> None:
    if synonyms := workspace.synonyms_for(word):
        say(f"WordNet offers these for add-synonym: {', '.join(synonyms)}.")
