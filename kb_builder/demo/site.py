"""A sample site, and the serving of several on loopback."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from html import escape
from urllib.parse import parse_qsl

from aiohttp import web

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
Query = Mapping[str, str]
HOST = "127.0.0.1"


@dataclass(frozen=True)
class SampleSite:
    title: str
    language: str
    above: str
    """The menus and adverts before each page's content."""
    below: str
    content: Callable[[str, Query], str | None]
    """The HTML for a path and its query, or None if there is no such page."""
    encoding: str = "utf-8"

    async def __call__(self, request: web.BaseRequest) -> web.Response:
        if request.path == "/robots.txt":
            return web.Response(text="User-agent: *\nDisallow: /account/\n")
        content = self.content(request.path, self.fields(request.rel_url.raw_query_string))
        return self.page("<h2>404</h2>", status=404) if content is None else self.page(content)

    def fields(self, encoded: str) -> Query:
        return dict(parse_qsl(encoded, encoding=self.encoding))

    def page(self, content: str, status: int = 200) -> web.Response:
        top, bottom = self._frame
        body = top + content.encode(self.encoding, "xmlcharrefreplace") + bottom
        return web.Response(body=body, status=status, content_type="text/html", charset=self.encoding)

    @cached_property
    def _frame(self) -> tuple[bytes, bytes]:
        top = (
            f'<!DOCTYPE html>\n<html lang="{self.language}"><head><meta charset="{self.encoding}">'
            f"<title>{escape(self.title)}</title><style>{STYLE}</style></head>\n"
            f'<body><div id="top"><div class="logo">{escape(self.title)}</div>\n{self.above}</div>\n<div id="main">\n'
        )
        bottom = f'</div>\n<div id="bottom">{self.below}</div></body></html>\n'
        return top.encode(self.encoding), bottom.encode(self.encoding)


STYLE = """
body { font: 14px sans-serif; max-width: 60em; margin: auto } .logo { font-size: 2em; color: #a33 }
.menu li { display: inline; margin-right: 1em } #main { margin: 2em 0 } #bottom { color: #777; font-size: 12px }
table { border-collapse: collapse; margin: 1em 0 } td, th { border: 1px solid #ccc; padding: 2px 8px }
.card { display: inline-block; border: 1px solid #ccc; margin: 4px; padding: 0 1em } dt, .k { color: #777 }
"""


@contextmanager
def serving(sites: Mapping[str, Handler], ports: Mapping[str, int] | None = None) -> Iterator[dict[str, str]]:
    """Serve the sites from a thread, and give each one's base URL. A port that is taken gives way to a free one."""
    loop = asyncio.new_event_loop()
    sockets = {name: _listen((ports or {}).get(name, 0)) for name in sites}
    runners = [loop.run_until_complete(_start(sites[name], sockets[name])) for name in sites]
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield {name: f"http://{HOST}:{listener.getsockname()[1]}" for name, listener in sockets.items()}
    finally:
        for runner in runners:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))


async def _start(site: Handler, listener: socket.socket) -> web.ServerRunner:
    runner = web.ServerRunner(web.Server(site, access_log=None, handler_cancellation=True), shutdown_timeout=0.1)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    return runner
