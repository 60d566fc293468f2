"""`learn`: a wrapper from examples."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    PATH,
    Commands,
    encoding_option,
    say,
)

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


commands = Commands()


@commands.command()
@click.argument("pages", metavar="[PAGE]...", nargs=-1, help="More of the site; the one most worth labelling is named.")
@click.option("--examples", type=PATH, help="JSON Lines, CSV or Excel.")
@click.option("--from-base", is_flag=True, help="Take the base's entities on the pages as examples.")
@click.option("--ontology", type=PATH, multiple=True, help="Default: the workspace's.")
@click.option("--class", "class_name", metavar="CLASS", help="The examples' class.")
@click.option("--output", type=PATH, help="Default: standard output.")
@click.option("--extend", type=PATH, help="Keep all that is not taught of this wrapper.")
@encoding_option
@click.pass_obj
def learn(
    workspace: Workspace,
    pages: Sequence[str],
    examples: Path | None,
    from_base: bool,
    ontology: Sequence[Path],
    class_name: str | None,
    output: Path | None,
    extend: Path | None,
    encoding: str | None,
) -> None:
    """Learn a wrapper from a few example records."""
    if bool(examples) == from_base:
        raise click.UsageError("Give either --examples or --from-base.")
    if from_base and (ontology or not class_name or not pages):
        raise click.UsageError("--from-base needs --class and pages, and uses the workspace's ontology.")
    if examples and output and output.resolve() in {path.resolve() for path in (examples, *ontology)}:
        raise click.UsageError("--output would overwrite an input.")

    from kb_builder.ontology.load import load_schema
    from kb_builder.workspace import teaching
    from kb_builder.workspace.reading import read_document, save_wrapper
    from kb_builder.wrappers.yaml_form import dump_wrapper, load_wrapper

    schema = load_schema(ontology) if ontology else workspace.schema
    if examples:
        shown = teaching.read_examples(examples, schema, class_name, pages, encoding, say)
    else:
        shown = teaching.examples_from_base(workspace, class_name or "", pages, encoding)
    lesson = teaching.teach(shown, schema, load_wrapper(extend, schema) if extend else None)
    if output:
        save_wrapper(lesson.wrapper, output)
    else:
        sys.stdout.write(dump_wrapper(lesson.wrapper))
    say(*lesson.report())
    labelled = {Path(example.document.page.source).resolve() for example in shown}
    if others := [page for page in pages if Path(page).resolve() not in labelled]:
        doubt = lesson.most_doubtful(read_document(page, encoding) for page in others)
        say(f"Label {doubt[0].page.source} next: {doubt[1]}." if doubt else "The other pages read like the examples.")
