"""`learn`: a wrapper from examples."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kb_builder.cli.place import open_workspace

commands = typer.Typer()


@commands.command()
def learn(
    context: typer.Context,
    pages: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PAGE]...", help="More pages of the site; the one most worth labelling is named."),
    ] = None,
    examples: Annotated[Path | None, typer.Option(metavar="FILE", help="JSON Lines, CSV or Excel.")] = None,
    from_base: Annotated[
        bool, typer.Option("--from-base", help="Take the base's entities on the pages as examples.")
    ] = False,
    ontology: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Default: the workspace's.")] = None,
    class_name: Annotated[str | None, typer.Option("--class", metavar="CLASS", help="The examples' class.")] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    extend: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep all that is not taught of this wrapper.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The pages' encoding, such as gbk.")] = None,
) -> None:
    """Learn a wrapper from a few example records."""
    if bool(examples) == from_base:
        raise typer.BadParameter("Give either --examples or --from-base.")
    if from_base and (ontology or not class_name or not pages):
        raise typer.BadParameter("--from-base needs --class and pages, and uses the workspace's ontology.")
    if examples and output and output.resolve() in {path.resolve() for path in (examples, *(ontology or ()))}:
        raise typer.BadParameter("--output would overwrite an input.")

    from kb_builder.ontology.load import load_schema
    from kb_builder.workspace import teaching
    from kb_builder.workspace.reading import read_document
    from kb_builder.wrappers.yaml_form import dump_wrapper, load_wrapper

    tell = partial(typer.echo, err=True)
    pages = pages or []
    schema = load_schema(ontology) if ontology else open_workspace(context).schema
    if examples:
        shown = teaching.read_examples(examples, schema, class_name, pages, encoding, tell)
    else:
        shown = teaching.examples_from_base(open_workspace(context), class_name or "", pages, encoding)
    lesson = teaching.teach(shown, schema, load_wrapper(extend, schema) if extend else None)
    if output:
        teaching.save_wrapper(lesson, output)
    else:
        sys.stdout.write(dump_wrapper(lesson.wrapper))
    for line in lesson.report():
        tell(line)
    labelled = {Path(example.document.page.source).resolve() for example in shown}
    if others := [page for page in pages if Path(page).resolve() not in labelled]:
        doubt = lesson.most_doubtful(read_document(page, encoding) for page in others)
        advice = (
            f"Label {doubt[0].page.source} next: {doubt[1]}." if doubt else "The other pages read like the examples."
        )
        tell(advice)
