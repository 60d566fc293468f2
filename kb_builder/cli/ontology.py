"""`ontology …`: the group, and the commands that check, show and draft an ontology."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli import ontology_edits, ontology_inbox
from kb_builder.cli.terminal import PATH, Commands, encoding_option, say

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace

commands = Commands()
ontology = Commands("ontology", help="Check, edit or draft an ontology, and see its suggestions.")
commands.add_command(ontology)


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
@click.argument("page", help="A file or a URL.")
@click.option("--class", "class_name", default="Item", metavar="NAME", help="What each record is.")
@encoding_option
@click.pass_obj
def draft(workspace: Workspace, page: str, class_name: str, encoding: str | None) -> None:
    """Print a first ontology, made from a page's titles. It is Turtle, and needs no workspace."""
    print(workspace.draft_ontology(page, class_name, encoding), end="")


for module in (ontology_edits, ontology_inbox):
    ontology.commands.update(module.commands.commands)
