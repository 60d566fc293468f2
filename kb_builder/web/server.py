"""Listening on a port."""

import errno
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from kb_builder.errors import KbError
from kb_builder.web.access import MAX_HEAD_BYTES

USUAL_PORT = 8000
_BUFFERED_BYTES = 4 * MAX_HEAD_BYTES
"""The app refuses a long URL with a message that names the limit. Past this, uvicorn does, with none."""


class Server:
    """The port is open once this is made, so a client that comes early waits and is not refused."""

    def __init__(self, app: ASGIApp, host: str, port: int | None) -> None:
        self._socket = _listen(host, port)
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            app,
            log_level="warning",
            http="h11",  # httptools, which is used if it is installed, has no limit on headers.
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=5,
            h11_max_incomplete_event_size=_BUFFERED_BYTES,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until `stop` or, in the main thread, until SIGINT or SIGTERM."""
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(host: str, port: int | None) -> socket.socket:
    """With no port, take the usual one or else any that is free."""
    address = host, USUAL_PORT if port is None else port
    try:
        listener = socket.create_server(address, family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise KbError(f"Cannot listen on {host}, port {address[1]}: {error.strerror}.") from error
        if port is not None:
            raise KbError(f"Port {port} is in use. Choose another with --port.") from error
        return _listen(host, 0)
    # Connections inherit this. Without it, each answer on a kept-alive connection waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
