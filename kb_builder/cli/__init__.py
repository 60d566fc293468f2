"""The `kb-builder` command. Its modules import their heavy parts only when a command runs."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from kb_builder.cli.terminal import PATH, Commands
from kb_builder.errors import KbError

_MODULES = "demo extract learn base expand schedule site query trip curate ontology serve"


class _AllCommands(Commands):
    """Imports its modules in turn, until it has the command that is asked for."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self._gather(until=cmd_name)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._gather(until=None)
        return super().list_commands(ctx)

    def _gather(self, until: str | None) -> None:
        for module in _MODULES.split():
            if until not in self.commands:
                self.commands.update(import_module(f"{__name__}.{module}").commands.commands)


@click.group(cls=_AllCommands, context_settings={"max_content_width": 120, "show_default": True})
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
