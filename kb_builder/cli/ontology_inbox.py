"""The `ontology` commands that work through the inbox of unknown titles."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from kb_builder.cli.ontology_edits import TYPE_HELP, dry_run_option, make_edits, offer_synonyms
from kb_builder.cli.terminal import Commands, say

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace

commands = Commands()

suggestion_argument = click.argument("suggestion", help="Its id or its title.")


@commands.command()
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


@commands.command()
@suggestion_argument
@click.argument("property", required=False, help="What it is a synonym of, or the new name. Default: as suggested.")
@click.option("--new", is_flag=True, help="Make it a new property.")
@click.option("--type", help=f"With --new: {TYPE_HELP}")
@dry_run_option
@click.pass_obj
def accept(
    workspace: Workspace, suggestion: str, property: str | None, new: bool, type: str | None, dry_run: bool
) -> None:
    """Make an unknown title a synonym or a new property. The archived pages are read again."""
    if type and not new:
        raise click.UsageError("--type needs --new.")
    found = workspace.suggestion(suggestion)
    make_edits(workspace, [found.as_property(property, type) if new else found.as_synonym(property)], dry_run)
    if new:
        offer_synonyms(workspace, found.title)


@commands.command()
@suggestion_argument
@click.option("--restore", is_flag=True, help="Put it back in the inbox.")
@click.pass_obj
def ignore(workspace: Workspace, suggestion: str, restore: bool) -> None:
    """Take a title out of the inbox."""
    workspace.ignore_suggestion(suggestion, not restore)
