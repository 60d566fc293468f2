"""Requests to pages, politely."""

import asyncio
import sys
from collections.abc import Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, NamedTuple, Self

from kb_builder.errors import PageError
from kb_builder.model import Page
from kb_builder.sites.client import Client, Response, Result
from kb_builder.sites.client import FetchError as FetchError
from kb_builder.sites.config import Site
from kb_builder.sites.filling import log_in, with_hidden_fields
from kb_builder.sites.pace import Pace
from kb_builder.sites.paging import next_by_header
from kb_builder.sites.redirects import asks_to_log_in, is_turned_away
from kb_builder.sites.rendering import Browser, find_chromium
from kb_builder.sites.requests import PageRequest, glob_of
from kb_builder.sites.turns import Turns
from kb_builder.sites.urls import UNFETCHABLE, absolute, host_of, origin_of


class Fetched(NamedTuple):
    status: int
    """200, 304, 404 or 410."""
    page: Page | None = None
    etag: str | None = None
    last_modified: str | None = None
    following: PageRequest | None = None
    """The next page, if the headers name one."""
    sent_to: str | None = None
    """Where the site redirected the request, if that stands for a 404."""


class Fetcher:
    """Use it in an `async with` block. Each fetch waits for its host's turn, so any number can be started at once."""

    def __init__(self, sites: Iterable[Site]) -> None:
        self._clients = {site.name: Client(site, self.pace, site.allows) for site in sites}
        self._turns = {name: Turns() for name in self._clients}
        self._paces: dict[str, Pace] = {}
        self._browser = Browser()
        if any(query.render for client in self._clients.values() for query in client.site.queries.values()):
            find_chromium()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._browser.close()
        for client in self._clients.values():
            await client.close()

    def pace(self, host: str) -> Pace:
        """Of the sites that share a host, the slowest sets its pace."""
        if host not in self._paces:
            known = (site for client in self._clients.values() for site in (client.site, *client.site.neighbours))
            sites = [site for site in known if site.allows_host(host)]
            rate = min((site.rate for site in sites), default=1)
            self._paces[host] = Pace(rate, min((site.concurrency for site in sites), default=1))
        return self._paces[host]

    def chain(self, first: PageRequest) -> AbstractAsyncContextManager[None]:
        """Wrap the fetching of a request and its next pages. Inside it, never wait for another chain of the site."""
        return self._turns[first.site].chain(first.query)

    async def fetch(self, request: PageRequest, etag: str | None = None, last_modified: str | None = None) -> Fetched:
        """Try once. Raise FetchError for anything but a page, "not modified" or "gone"."""
        client = self._clients[request.site]
        query = client.site.queries[request.query]
        shown, body = request.numbered(query)
        url = client.secrets.reveal_escaped(shown)
        body = body and client.secrets.reveal_escaped(body)
        # A rendered page can change while the file that holds its scripts does not.
        validators = (
            {} if body is not None or query.render else {"If-None-Match": etag, "If-Modified-Since": last_modified}
        )
        headers = {name: value for name, value in validators.items() if value}
        try:
            if login := client.site.login:
                await client.once("login", partial(log_in, client, login))
            if query.form_page:
                url, body = await with_hidden_fields(client, query, url, body)
            response = await client.visit(url, None if body is None else body.encode(), headers)
            if query.render and response.status == 200:
                response = await self._browser.render(client, response)
            # A site may keep a posted search in the session, and page through whichever came last.
            is_kept = query.form_page or (query.form and len(client.session.cookie_jar))
            self._turns[request.site].note(query.name, bool(is_kept) or b"__VIEWSTATE" in response.body)
            if response.status in (404, 410) or (response.status == 304 and headers):
                return Fetched(response.status, None, etag, last_modified)
            source = shown if response.url == url else client.secrets.hide_text(response.url)
            hidden = Response(
                source, response.status, response.reason, response.headers, client.secrets.hide(response.body)
            )
            page = hidden.page(None if query.render else client.site.page_encoding)
            return _answer(client, request, response, page, is_redirected=response.url != url)
        except FetchError as error:
            self._turns[request.site].note_failure(query.name)
            message = f"{shown}: {client.secrets.hide_text(str(error))}"
            raise FetchError(message, error.retry, error.status, error.disallowed) from None


def _answer(client: Client, request: PageRequest, response: Response, page: Page, is_redirected: bool) -> Fetched:
    site, query = client.site, client.site.queries[request.query]
    if is_redirected and asks_to_log_in(request.url, page):
        raise FetchError('The site asks to log in first. Give its config a "login" or "cookies".', status=401)
    is_for_entity = request.body is None and (query.placeholders or query.linked_from)
    if (
        is_redirected
        and is_for_entity
        and is_turned_away(glob_of(site, query).partition("*")[0], request.url, page.source)
    ):
        return Fetched(404, sent_to=page.source.partition("?")[0])
    following = None
    if "Link" in response.headers:
        links = ",".join(value for name, value in response.headers.items() if name.lower() == "link")
        following = next_by_header(site, request, client.secrets.hide_text(links), page)
    return Fetched(200, page, _validator(response, "ETag"), _validator(response, "Last-Modified"), following)


def _validator(response: Response, name: str) -> str | None:
    # The page that led here would be asked with it, and answer that it has not changed.
    header = None if response.is_forwarded else response.headers.get(name)
    return header if header and header.isascii() and header.isprintable() else None


def fetch_page(url: str, encoding: str | None = None) -> Page:
    """Fetch a page that the user named, wherever it redirects."""

    async def fetch(address: str) -> Page:
        site = Site.model_construct(name="", base_url=origin_of(address))
        client = Client(site, lambda _: Pace(float("inf"), 1), lambda target: bool(host_of(target)))
        try:
            response = await client.visit(address)
            return (response._replace(url=url) if response.url == address else response).page(encoding)
        except FetchError as error:
            raise PageError(str(error), url) from None
        finally:
            await client.close()

    address = absolute(url, "", "utf-8")
    if address is None:
        raise PageError(UNFETCHABLE, url)
    return run(fetch(address))


def run(work: Coroutine[Any, Any, Result]) -> Result:
    """Wait for a coroutine, even in a thread whose own event loop is running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(_run, work).result()
    return _run(work)


def _run(work: Coroutine[Any, Any, Result]) -> Result:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)
