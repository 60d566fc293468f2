"""Whether an answer goes on, and the request for its next page. Nothing here does any I/O."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from kb_builder.model import Page
from kb_builder.pages.tree import Document
from kb_builder.sites.config import Query, Site
from kb_builder.sites.data_pagers import further_in_data, next_links_in_data
from kb_builder.sites.page_numbers import PAGE_FIELD, field_among, with_field
from kb_builder.sites.pagers import next_controls, shows_further_pages
from kb_builder.sites.requests import PageRequest
from kb_builder.sites.targets import Target, link_target, number_sent, target_of
from kb_builder.sites.url_patterns import is_about_another, pattern_of, with_secrets
from kb_builder.sites.urls import absolute, encode_fields

_NEXT_IN_HEADER = re.compile(r'<([^<>]*+)>[^<]{0,200}?;\s*rel="?(?:\w+ )?next\b', re.I)


class Onward(NamedTuple):
    request: PageRequest | None = None
    is_unsure: bool = False
    """Whether the list seems to go on by a way that is guessed, not found or, without paging, not taken."""


def way_on(site: Site, request: PageRequest, document: Document) -> Onward:
    """A site may never say which page is the last: the caller stops when records run out."""
    if request.is_numbered:
        found = Onward(replace(request, page=request.page + 1))
    else:
        found = (_in_data if document.is_data else _by_pager)(site, request, document)
    return found if site.queries[request.query].paging else Onward(None, found.request is not None)


def next_by_header(site: Site, request: PageRequest, links: str, page: Page) -> PageRequest | None:
    """`links` is the value of a Link header."""
    link = _NEXT_IN_HEADER.search(links)
    url = link and absolute(link[1], page.source, "utf-8")
    if not url or request.is_numbered or not site.queries[request.query].paging:
        return None
    return (_first_of([Target(url)], site, request, page.source) or Onward()).request


def _request_for(site: Site, request: PageRequest, target: Target) -> PageRequest | None:
    """Return None unless the target may be a next page: one on the site, and not about another entity."""
    url, body, _ = target
    if not site.allows(url) or is_about_another(pattern_of(site, site.queries[request.query]), request.url, url):
        return None
    return replace(request, url=with_secrets(url, request.url), body=body and with_secrets(body, request.body))


def _first_of(targets: Iterable[Target | None], site: Site, request: PageRequest, source: str) -> Onward | None:
    for target in filter(None, targets):
        if following := _request_for(site, request, target):
            is_here = following == request or (following.url == source and following.body is None)
            return Onward() if is_here else Onward(following, target.is_guess)
    return None


def _by_pager(site: Site, request: PageRequest, document: Document) -> Onward:
    controls, again = tee(next_controls(document))
    if found := _first_of((target_of(one, document) for one in controls), site, request, document.page.source):
        return found
    if not (scripted := list(again)):
        return Onward()
    field, number = field_among(_fields(request), PAGE_FIELD), next(filter(None, map(number_sent, scripted)), 0)
    if field and field[1] == str(number - 1):
        return _guessed(site, request, field[0], str(number))
    return Onward(None, shows_further_pages(document))


def _in_data(site: Site, request: PageRequest, document: Document) -> Onward:
    targets = (link_target(link, document) for link in next_links_in_data(document.root))
    if found := _first_of(targets, site, request, document.page.source):
        return found
    further = further_in_data(document.root, _fields(request))
    if further and further.name:
        return _guessed(site, request, further.name, further.value)
    return Onward(None, further is not None)


def _fields(request: PageRequest) -> str:
    return "&".join(filter(None, (request.url.partition("?")[2], request.body)))


def _guessed(site: Site, request: PageRequest, name: str, value: str) -> Onward:
    """Send the same request with one field changed, unless the config fills that from a placeholder."""
    query, pair = site.queries[request.query], encode_fields([(name, value)], site.encoding)
    if "{" in (query.form or {}).get(name, "") or re.search(rf"[?&]{re.escape(name)}=[^&]*\{{", query.url):
        return Onward()
    address, _, fields = request.url.partition("?")
    if request.body is None or field_among(fields, re.compile(re.escape(name))):
        following = replace(request, url=f"{address}?{with_field(fields, name, pair)}")
    else:
        following = replace(request, body=with_field(request.body, name, pair))
    return Onward() if following == request else Onward(following, True)


def says_nothing_found(query: Query, document: Document) -> bool:
    if not query.nothing_found:
        return False
    return "".join(query.nothing_found.casefold().split()) in "".join(
        "".join(document.root.itertext()).casefold().split()
    )
