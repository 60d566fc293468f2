"""The `kb-builder` command. Its modules import their heavy parts only when a command runs."""

import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from kb_builder.cli import base, curate, demo, expand, extract, learn, ontology, query, schedule, serve, site, trip
from kb_builder.cli.place import Place
from kb_builder.errors import KbError

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (demo, extract, learn, base, expand, schedule, site, query, trip, curate, ontology, serve):
    app.add_typer(module.commands)


@app.callback()
def choose_place(
    context: typer.Context,
    folder: Annotated[Path, typer.Option("-C", metavar="DIR", help="The workspace's folder.")] = Path(),
    db: Annotated[
        str | None, typer.Option(envvar="KB_BUILDER_DB", metavar="URL", help="Use this SQLAlchemy database URL.")
    ] = None,
) -> None:
    """Grow a knowledge base from websites, given an ontology and one seed."""
    context.obj = Place(folder, db)


def main() -> None:
    # Data is UTF-8 whatever the locale, as JSON and the RDF formats require.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    # Start-up makes many objects and no garbage, and nothing needs collecting at exit: a fifth of a short command.
    gc.set_threshold(50_000)
    try:
        app(prog_name="kb-builder")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (KbError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except MemoryError:
        print("There is not enough memory for this. What was stored is intact.", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()
