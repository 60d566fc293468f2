import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.place import open_workspace

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace

commands = typer.Typer()


@commands.command()
def serve(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Default: 8000, or a free one if that is taken.")
    ] = None,
) -> None:
    """Open the web app, with the SPARQL endpoint at /sparql."""
    serve_workspace(open_workspace(context), port)


def serve_workspace(workspace: "Workspace", port: int | None = None) -> None:
    """Serve until Ctrl-C."""
    from kb_builder.web.app import create_app
    from kb_builder.web.server import Server

    server = Server(create_app(workspace), "127.0.0.1", port)
    print(f"Serving {server.url}/ and {server.url}/sparql. Ctrl-C stops it.", file=sys.stderr, flush=True)
    server.run()
