"""Running a page's scripts in the system's Chromium.

The browser has no network of its own. Whatever a page asks for goes through the site's client, so the same hosts,
robots.txt, pace and limits hold as for any other request.
"""

import asyncio
import os
import re
import shutil
from contextlib import AsyncExitStack, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from yarl import URL

from kb_builder.errors import ConfigError
from kb_builder.sites.client import Client, FetchError, Response, check_size

if TYPE_CHECKING:
    from playwright import async_api as playwright

MAX_TABS = 4
MAX_PARTS = 200
MAX_HEAP_MB = 512
QUIET = 0.5
"""A page is finished when it has asked for nothing, and has not changed, for this many seconds."""

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_NO_NETWORK = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
_SMALL_HEAP = f"--js-flags=--max-old-space-size={MAX_HEAP_MB}"
_STATIC = ("script", "stylesheet")
_NEEDED = (*_STATIC, "document", "xhr", "fetch")
_NOT_PASSED_ON = ("user-agent", "host", "content-length", "accept-encoding", "cookie")


def find_chromium() -> str:
    """Return the browser's path, or say what must be installed."""
    if find_spec("playwright") is None:
        raise ConfigError('"render" needs Playwright. Install it with: pip install ".[render]" in the checkout')
    path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if path is None:
        raise ConfigError('"render" needs Chromium or Chrome on the PATH. On Debian: apt install chromium')
    return path


class Browser:
    """Started by the first page that needs it."""

    def __init__(self) -> None:
        self._browser: playwright.Browser | None = None
        self._open = AsyncExitStack()
        self._starting = asyncio.Lock()
        self._tabs = asyncio.Semaphore(MAX_TABS)

    async def close(self) -> None:
        await self._open.aclose()

    async def _started(self) -> "playwright.Browser":
        from playwright.async_api import async_playwright

        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                driver = await self._open.enter_async_context(async_playwright())
                # Chromium cannot use its sandbox as root.
                sandbox = os.name != "posix" or os.geteuid() != 0
                self._browser = await driver.chromium.launch(
                    executable_path=find_chromium(), args=[*_NO_NETWORK, _SMALL_HEAP], chromium_sandbox=sandbox
                )
                self._open.push_async_callback(self._browser.close)
            return self._browser

    async def render(self, client: Client, response: Response) -> Response:
        from playwright.async_api import Error

        try:
            async with self._tabs, await (await self._started()).new_context(service_workers="block") as context:
                url, html = await _Tab(client, response).finish(context)
        except Error as error:
            hint = " It cannot use its sandbox. On Debian: apt install chromium-sandbox" * (
                "No usable sandbox" in str(error)
            )
            raise FetchError(f"Chromium failed: {error.message.splitlines()[0]}.{hint}", retry=not hint) from None
        check_size(len(html))
        return _with_html(response._replace(url=url), html)


def _with_html(response: Response, html: str) -> Response:
    return response._replace(body=html.encode(errors="replace"), headers={"Content-Type": "text/html; charset=utf-8"})


class _Tab:
    def __init__(self, client: Client, first: Response) -> None:
        self._client = client
        self._first: Response | None = first
        self._url = first.url
        self._asked = self._waiting = 0
        self._failure: FetchError | None = None

    async def finish(self, context: "playwright.BrowserContext") -> tuple[str, str]:
        """Return the page's last URL, and its HTML."""
        from playwright.async_api import Error

        await context.route("**/*", self._serve)
        jar = self._client.session.cookie_jar.filter_cookies(URL(self._url))
        await context.add_cookies([{"name": name, "value": one.value, "url": self._url} for name, one in jar.items()])
        page = await context.new_page()
        await page.goto(self._url, wait_until="commit")
        seconds = self._client.site.timeout.total_seconds()
        left, before = seconds, None
        while left > 0:
            await asyncio.sleep(QUIET)
            if self._failure:
                raise self._failure
            # Waiting for the host's turn is not the page's time; each part has a time limit of its own.
            if not self._waiting:
                left -= QUIET
                try:
                    html = await asyncio.wait_for(page.content(), left + QUIET)
                except TimeoutError:
                    break
                except Error:  # The page is on its way to another.
                    continue
                # A clock on the page changes its digits for ever.
                before, earlier = (self._asked, re.sub(r"\d+", "", html)), before
                if before == earlier and not self._waiting:
                    return self._left_at(page.url), html
        raise FetchError(f"The page's scripts did not finish within the time limit of {seconds:g} s.", retry=True)

    def _left_at(self, url: str) -> str:
        if not self._client.allows(url):
            raise FetchError("The page's scripts lead to a host that the site config does not name.")
        return url

    async def _serve(self, route: "playwright.Route") -> None:
        from playwright.async_api import Error

        self._waiting += 1
        try:
            with suppress(Error):  # The tab may have closed meanwhile.
                response = await self._part(route.request)
                if response is None:
                    await route.abort()
                else:
                    kind = response.headers.get("Content-Type", "")
                    await route.fulfill(status=response.status, content_type=kind, body=response.body)
        finally:
            self._waiting -= 1

    async def _part(self, request: "playwright.Request") -> Response | None:
        client = self._client
        if first := self._first:
            self._first = None
            return _with_html(first, first.page(client.site.page_encoding).text)
        if (
            request.resource_type not in _NEEDED
            or request.method not in ("GET", "POST")
            or not client.allows(request.url)
        ):
            return None
        self._asked += 1
        headers = {name.title(): value for name, value in request.headers.items() if name not in _NOT_PASSED_ON}

        async def send() -> Response:
            body = (request.post_data_buffer or b"") if request.method == "POST" else None
            response = await client.send(request.url, body, headers)
            if (failure := response.failure(f"The page's part {request.url} cannot be fetched.")).retry:
                raise failure
            return response

        try:
            if self._asked > MAX_PARTS:
                raise FetchError(f"The page makes more than the limit of {MAX_PARTS} requests.")
            return await (client.once(request.url, send) if request.resource_type in _STATIC else send())
        except FetchError as error:
            # Without one of its parts the page would look emptier than it is.
            self._failure = self._failure or (None if error.disallowed else error)
            return None
