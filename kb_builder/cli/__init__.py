"""The `kb-builder` command. Its modules import their heavy parts only when a command runs."""

import gc
import os
import sys
from pathlib import Path

import click

from kb_builder.cli import base, curate, demo, expand, extract, learn, ontology, query, schedule, serve, site, trip
from kb_builder.cli.terminal import PATH, Commands
from kb_builder.errors import KbError

_MODULES = (demo, extract, learn, base, expand, schedule, site, query, trip, curate, ontology, serve)


@click.group(
    cls=Commands,
    commands=[command for module in _MODULES for command in module.commands.commands.values()],
    context_settings={"max_content_width": 120, "show_default": True},
)
@click.option("-C", "folder", type=PATH, default=".", metavar="DIR", help="The workspace's folder.")
@click.option("--db", envvar="KB_BUILDER_DB", show_envvar=True, metavar="URL", help="Use this SQLAlchemy database URL.")
@click.pass_context
def app(context: click.Context, folder: Path, db: str | None) -> None:
    """Grow a knowledge base from websites, given an ontology and one seed."""
    from kb_builder.workspace import Workspace

    context.obj = context.with_resource(Workspace(folder, db))


def main() -> None:
    # Data is UTF-8 whatever the locale, as JSON and the RDF formats require.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    # Start-up makes many objects and no garbage, and nothing needs collecting at exit: a fifth of a short command.
    gc.set_threshold(300_000)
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
