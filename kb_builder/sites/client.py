"""HTTP for one site: its hosts, cookies, headers and proxy, within robots.txt and the limits."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from kb_builder.errors import ConfigError, PageError
from kb_builder.model import Page
from kb_builder.pages.load import from_response
from kb_builder.sites.config import Site
from kb_builder.sites.pace import FINE, Pace, TooLongToWait, retry_after
from kb_builder.sites.redirects import may_send_on, sent_on_to
from kb_builder.sites.requests import foreign
from kb_builder.sites.robots import AGENT, Robots
from kb_builder.sites.secrets import Secrets
from kb_builder.sites.templates import SECRET
from kb_builder.sites.urls import absolute, host_of, origin_of

MAX_BODY_BYTES = 50 * 2**20
MAX_REDIRECTS = 10
ROBOTS_AGE = 24 * 3600

_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; {AGENT})", "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_REDIRECTS = (301, 302, 303, 307, 308)
_ENDLESS = f"The page redirects more than {MAX_REDIRECTS} times."

Result = TypeVar("Result")


class FetchError(PageError):
    def __init__(self, message: str, retry: bool = False, status: int | None = None, disallowed: bool = False) -> None:
        super().__init__(message)
        self.retry = retry
        """Whether trying again soon may help."""
        self.status = status
        self.disallowed = disallowed
        """Whether robots.txt forbids the page."""


class Response(NamedTuple):
    url: str
    status: int
    reason: str
    headers: Mapping[str, str]
    body: bytes
    is_forwarded: bool = False
    """Whether another page, rather than a status, led here."""

    def page(self, encoding: str | None) -> Page:
        """Raise FetchError unless the answer is one."""
        if not 200 <= self.status < 300 or self.status in (202, 206):
            raise self.failure()
        return from_response(self.url, self.body, self.headers.get("Content-Type"), datetime.now(UTC), encoding)

    def failure(self, context: str = "") -> FetchError:
        retry = self.status >= 500 or self.status in (202, 408, 425, 429)
        return FetchError(
            f"{context} The server answered {self.status} {self.reason}".strip() + ".", retry, self.status
        )


class Client:
    """URLs and bodies come with their secrets revealed, and so may the messages of its errors."""

    def __init__(self, site: Site, pace: Callable[[str], Pace], allows: Callable[[str], bool]) -> None:
        self.site, self._pace, self.allows = site, pace, allows
        self.secrets = Secrets(site)
        self._plain_headers = {name: text for name, text in site.headers.items() if not SECRET.search(text)}
        cookies = {"Cookie": "; ".join(map("=".join, site.cookies.items()))} if site.cookies else {}
        self._all_headers = {name: self.secrets.reveal(text) for name, text in (cookies | site.headers).items()}
        self._proxy = site.proxy and _proxy_of(site, self.secrets)
        self._shared: dict[object, asyncio.Future[Any]] = {}
        self._session: aiohttp.ClientSession | None = None

    @property
    def session(self) -> aiohttp.ClientSession:
        if self._session is None:
            tracing = aiohttp.TraceConfig()
            tracing.on_request_headers_sent.append(self._count_from_now)
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0),
                cookie_jar=aiohttp.CookieJar(unsafe=True, quote_cookie=False),
                headers=_HEADERS,
                timeout=aiohttp.ClientTimeout(),
                trace_configs=[tracing] if self.site.rate <= 1 / FINE else None,
                max_field_size=65536,
            )
            # aiohttp would repeat a dropped request at once, outside the host's pace.
            self._session._retry_connection = False
        return self._session

    async def _count_from_now(self, _: object, __: object, sent: aiohttp.TraceRequestHeadersSentParams) -> None:
        """Connecting takes time, and the interval that the server sees must not be shorter for it."""
        pace = self._pace(host_of(str(sent.url)))
        pace.pause(pace.interval)

    async def close(self) -> None:
        for future in self._shared.values():
            future.cancel()
        await asyncio.gather(*self._shared.values(), return_exceptions=True)
        if self._session:
            await self._session.close()

    async def once(self, key: object, make: Callable[[], Awaitable[Result]]) -> Result:
        """Share one result among all callers. After a failure that may pass, the next caller tries again."""
        future = self._shared.get(key)
        if future is None or (future.done() and getattr(future.exception(), "retry", False)):
            future = self._shared[key] = asyncio.ensure_future(make())
        result: Result = future.result() if future.done() else await asyncio.shield(future)
        return result

    async def send(
        self, url: str, body: bytes | None = None, headers: Mapping[str, str] = {}, obey_robots: bool = True
    ) -> Response:
        """Follow redirects, and return whatever comes last."""
        for _ in range(MAX_REDIRECTS + 1):
            if not self.allows(url):
                raise FetchError(foreign(self.site, url))
            if obey_robots and not (await self._robots(origin_of(url))).allows(url):
                raise FetchError("The site's robots.txt does not allow this page.", disallowed=True)
            if self.secrets and url.startswith(f"http://{self.site.host}/") and self.site.base_url.startswith("https"):
                raise FetchError("The site leads from https to http, where its secrets would travel unencrypted.")
            response = await self._exchange(url, body, headers)
            if response.status not in _REDIRECTS or "Location" not in response.headers:
                return response
            location = quote(response.headers["Location"], bytes(range(33, 127)), errors="surrogateescape")
            url = absolute(location, url, "utf-8") or location
            body = body if response.status > 303 else None
        raise FetchError(_ENDLESS)

    async def visit(self, url: str, body: bytes | None = None, headers: Mapping[str, str] = {}) -> Response:
        """Like `send`, and go on from pages that only send the visitor elsewhere."""
        response = await self.send(url, body, headers)
        for _ in range(MAX_REDIRECTS):
            refresh = response.headers.get("Refresh")
            if response.status != 200 or not may_send_on(response.body, refresh):
                return response
            if not (onward := sent_on_to(response.page(self.site.page_encoding), refresh)):
                return response
            response = (await self.send(onward))._replace(is_forwarded=True)
        raise FetchError(_ENDLESS)

    async def _robots(self, origin: str) -> Robots:
        return await self.once((origin, time.time() // ROBOTS_AGE), partial(self._read_robots, origin))

    async def _read_robots(self, origin: str) -> Robots:
        try:
            response = await self.send(f"{origin}/robots.txt", obey_robots=False)
        except FetchError as error:
            if error.retry or error.status:
                raise
            return Robots()
        if response.status != 200 and (failure := response.failure("Its robots.txt cannot be read.")).retry:
            raise failure
        robots = Robots(response.body if response.status == 200 else b"")
        self._pace(host_of(origin)).slow_to(robots.delay)
        return robots

    async def _exchange(self, url: str, body: bytes | None, extra: Mapping[str, str]) -> Response:
        host = host_of(url)
        pace, seconds = self._pace(host), self.site.timeout.total_seconds()
        own = self._all_headers if host in self.site.own_hosts else self._plain_headers
        try:
            async with (
                pace,
                asyncio.timeout(seconds),
                self.session.request(
                    "GET" if body is None else "POST",
                    URL(url, encoded=True) if url.isascii() else URL(url),
                    data=body,
                    headers={**extra, **own} if body is None else {**_FORM, **extra, **own},
                    proxy=self._proxy or _system_proxy(origin_of(url)),
                    allow_redirects=False,
                ) as reply,
            ):
                if reply.status == 429 or (reply.status == 503 and "Retry-After" in reply.headers):
                    pace.pause(retry_after(reply.headers.get("Retry-After", "1"), reply.headers.get("Date")))
                return Response(url, reply.status, reply.reason or "", reply.headers, await _read(reply))
        except TooLongToWait:
            until = datetime.fromtimestamp(pace.next_at)
            raise FetchError(f"{host} has asked not to be called before {until:%Y-%m-%d %H:%M}.", status=429) from None
        except TimeoutError:
            raise FetchError(f"No whole answer came within the time limit of {seconds:g} s.", retry=True) from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise FetchError(_in_words(error), retry=True) from None


async def _read(reply: aiohttp.ClientResponse) -> bytes:
    chunks, size = [], 0
    while chunk := await reply.content.readany():
        chunks.append(chunk)
        size += len(chunk)
        check_size(size)
    return b"".join(chunks)


def check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise FetchError(f"The page is larger than the limit of {MAX_BODY_BYTES // 2**20} MB, once decompressed.")


def _in_words(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return f"The certificate of {error.host} is not trusted: {error.certificate_error}."
    if isinstance(error, aiohttp.ClientConnectorError):
        is_system = (error.errno or 0) > 0 and not isinstance(error, aiohttp.ClientSSLError)
        reason = os.strerror(error.errno or 0) if is_system else error.strerror
        return f"Cannot connect to {error.host}:{error.port}: {reason}."
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"The proxy answered {error.status} {error.message}."
    if isinstance(error, aiohttp.ClientResponseError):
        return "The answer is not valid HTTP."
    if isinstance(error, aiohttp.ClientPayloadError | aiohttp.ClientConnectionError | ConnectionError):
        return "The answer was cut short or damaged."
    return f"The request failed: {error}."


def _proxy_of(site: Site, secrets: Secrets) -> URL:
    written = site.proxy or ""
    try:
        proxy = URL(secrets.reveal(written) if SECRET.match(written) else secrets.reveal_escaped(written))
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.host:
        raise ConfigError(f"The proxy of the site config {site.name} is not an http or https address.")
    return proxy


@cache
def _system_proxy(origin: str) -> str | None:
    url = URL(origin)
    if url.host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(url.host or ""):
        return None
    return getproxies().get(url.scheme)
