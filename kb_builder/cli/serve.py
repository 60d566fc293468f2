"""`serve`: the web app."""

from __future__ import annotations

import signal
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    Commands,
    say,
)

if TYPE_CHECKING:
    from kb_builder.web.access import Access
    from kb_builder.workspace import Workspace

commands = Commands()

LOOPBACK = "127.0.0.1"


@commands.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8000, or else a free one.")
@click.option("--host", default=LOOPBACK, metavar="ADDRESS", help="Where to listen. All but loopback need a token.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A name that it goes by. Needs a token. Repeatable.")
@click.option("--read-token", envvar="KB_BUILDER_READ_TOKEN", show_envvar=True, metavar="SECRET", help="To read.")
@click.option("--edit-token", envvar="KB_BUILDER_EDIT_TOKEN", show_envvar=True, metavar="SECRET", help="To edit too.")
@click.pass_obj
def serve(
    workspace: Workspace,
    port: int | None,
    host: str,
    allow_host: Sequence[str],
    read_token: str | None,
    edit_token: str | None,
) -> None:
    """Open the web app, with the SPARQL endpoint at /sparql."""
    from kb_builder.web.access import Access

    access = Access(read_token, edit_token, (host, *allow_host))
    serve_workspace(workspace, port, host, access)


def serve_workspace(
    workspace: Workspace, port: int | None = None, host: str = LOOPBACK, access: Access | None = None
) -> None:
    """Serve until SIGINT or SIGTERM."""
    from kb_builder.web.app import create_app, warm_up
    from kb_builder.web.server import Server

    if workspace.ontology_files:
        workspace.apply_ontology(announce=True)  # A wrong ontology or database is told here, not on every page.
    server = Server(create_app(workspace, access), host, port)
    # The server passes the signal on once it has stopped. This way the workspace is still closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    say(f"The web app is at {server.url}/", f"Its SPARQL endpoint is {server.url}/sparql", "Ctrl-C stops it.")
    warming = threading.Thread(target=warm_up, args=(workspace,), daemon=True)
    warming.start()
    server.run()
    warming.join()
