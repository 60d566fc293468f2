"""Pages that only send the visitor on, and what the end of a redirect says of the page that was asked for."""

import re
from html import escape
from urllib.parse import urlsplit

from kb_builder.model import Page
from kb_builder.pages.markup import simplified
from kb_builder.pages.notices import Notice, notice_in
from kb_builder.sites.scripted import address_in
from kb_builder.sites.urls import absolute

MAX_STUB_BYTES = 4096
MAX_STUB_TEXT = 300
MAX_DELAY = 5
"""Seconds. A page that stays longer is there to be read."""

_SENDS_ON = re.compile(rb"refresh|location", re.I)
_ONLY_LEAVES = re.compile(
    r"<script[^<>]*>\s*((?:(?:window|document|top|self)\.)*location\b[^;<>{}\n]{1,2000}+);?\s*</script", re.I
)
_INDEX = re.compile(r"(?<=/)(?:index|default|home)(?:\.\w{2,5})?$", re.I)
_MISSING = re.compile(
    r"(?:/(?:errors?|static|common|public|html))*/(?:error[_-]?|page[_-]?)?(?:404|not[_-]?found)(?:\.\w{2,5}|/)?", re.I
)
_LOGIN = re.compile(r"log[_-]?[io]n|sign[_-]?in", re.I)
_PASSWORD = re.compile(rb"""type=["']?password""", re.I)


def may_send_on(body: bytes, refresh: str | None) -> bool:
    return len(body) <= MAX_STUB_BYTES and bool(refresh or _SENDS_ON.search(body))


def sent_on_to(page: Page, refresh: str | None) -> str | None:
    """Return where a Refresh header, its `<meta>` or a lone script sends the visitor of a page that says no more."""
    from w3lib.html import get_meta_refresh

    header = f'<meta http-equiv="refresh" content="{escape(refresh)}">' if refresh else ""
    try:
        delay, link = get_meta_refresh(header + page.text, page.source, page.charset)
    except ValueError:
        return None
    if not link and (script := _ONLY_LEAVES.search(page.text)):
        delay, link = 0, address_in(script[1])
    url = absolute(link, page.source, page.charset) if link and (delay or 0) <= MAX_DELAY else None
    if url in (None, page.source):
        return None
    root = simplified(page.text, page.source)
    texts = [text for text in map(str, root.itertext()) if text.strip()]
    is_bare = notice_in(texts) is Notice.BLANK and len("".join(texts)) <= MAX_STUB_TEXT
    return url if is_bare else None


def is_turned_away(stem: str, asked: str, end: str) -> bool:
    """Say whether a request for an entity ended at a page for missing ones, or above those of all entities.

    `stem` is what the URLs of all the query's requests start with.
    """
    start, final = urlsplit(stem), urlsplit(end)
    if start.netloc.removeprefix("www.") != final.netloc.removeprefix("www."):
        return False
    is_above = start.path.startswith(_folder(end)) and ("?" in asked or _folder(asked) != _folder(end))
    return bool(_MISSING.fullmatch(final.path)) or (is_above and not final.query)


def _folder(url: str) -> str:
    return _INDEX.sub("", urlsplit(url).path).rstrip("/") + "/"


def asks_to_log_in(asked: str, page: Page) -> bool:
    is_new = _LOGIN.search(urlsplit(page.source).path) and not _LOGIN.search(urlsplit(asked).path)
    return bool(is_new and _PASSWORD.search(page.body))
