import signal
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.place import open_workspace

if TYPE_CHECKING:
    from kb_builder.web.access import Access
    from kb_builder.workspace import Workspace

LOOPBACK = "127.0.0.1"

commands = typer.Typer()


@commands.command()
def serve(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Default: 8000, or a free one if that is taken.")
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any address but loopback needs a token.")
    ] = LOOPBACK,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name that it goes by. Needs a token. Repeatable.")
    ] = None,
    read_token: Annotated[
        str | None, typer.Option(envvar="KB_BUILDER_READ_TOKEN", metavar="SECRET", help="Gives the right to read.")
    ] = None,
    edit_token: Annotated[
        str | None, typer.Option(envvar="KB_BUILDER_EDIT_TOKEN", metavar="SECRET", help="Gives the right to edit too.")
    ] = None,
) -> None:
    """Open the web app, with the SPARQL endpoint at /sparql."""
    from kb_builder.web.access import Access

    access = Access(read_token, edit_token, (host, *(allow_host or ())))
    serve_workspace(open_workspace(context), port, host, access)


def serve_workspace(
    workspace: "Workspace", port: int | None = None, host: str = LOOPBACK, access: "Access | None" = None
) -> None:
    """Serve until SIGINT or SIGTERM."""
    from kb_builder.web.app import create_app, warm_up
    from kb_builder.web.server import Server

    if workspace.ontology_files:
        workspace.schema  # noqa: B018 - a wrong ontology or database is told here, and not on every page
    server = Server(create_app(workspace, access), host, port)
    # The server passes the signal on once it has stopped. This way the workspace is still closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"The web app is at {server.url}/", file=sys.stderr)
    print(f"Its SPARQL endpoint is {server.url}/sparql\nCtrl-C stops it.", file=sys.stderr, flush=True)
    warming = threading.Thread(target=warm_up, args=(workspace,), daemon=True)
    warming.start()
    server.run()
    warming.join()
