"""Where a page leads: to its next page, and to detail pages. Nothing here does any I/O."""

import re
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote, unquote_plus

from kb_builder.model import Page
from kb_builder.pages.text import Element, text_of
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.config import Query, Site
from kb_builder.sites.forms import forms_of
from kb_builder.sites.pagers import next_controls, next_links_in_data
from kb_builder.sites.requests import PageRequest, make_url
from kb_builder.sites.templates import is_one_placeholder
from kb_builder.sites.urls import absolute

_POSTBACK = re.compile(r"""(?:__doPostBack|WebForm_PostBackOptions)\(\s*['"]([^'"]*)['"]\s*,\s*['"]([^'"]*)['"]""")
_LOCATION = re.compile(r"""location(?:\.href)?\s*=\s*['"]([^'"]+)['"]\s*(?:;|$)""")
_PAGING_FIELD = re.compile(r"page|^(?:p|pn|start|offset|skip|cursor|__VIEWSTATE)$", re.I)
_ENDING = re.compile(r"(?:[_,-]\d{1,3}|[?&](?:p|pn|start|offset)=\d+)?(?:\.[a-z]+|/)?$")
_WITH_SECRET = re.compile(r"[^/?&]*[/=]\$\{\w+\}")

Target = tuple[str, str | None]
"""A URL, and the body to post to it."""


def next_request(site: Site, request: PageRequest, page: Page, document: Document | None = None) -> PageRequest | None:
    """Return None on the last page. A site may never say which that is: the caller stops when records run out."""
    query = site.queries[request.query]
    if not query.paging:
        return None
    if request.is_numbered:
        return replace(request, page=request.page + 1)
    document = document or parse(page)
    if document.is_data:
        targets = (_link(link, document) for link in next_links_in_data(document.root))
    else:
        targets = (_target(control, document) for control in next_controls(document))
    for url, body in filter(None, targets):
        following = replace(
            request, url=_with_secrets(url, request.url), body=body and _with_secrets(body, request.body)
        )
        if site.allows(url) and not _is_about_another(_pattern(site, query), request.url, url):
            return None if following == request or (following.url == page.source and body is None) else following
    return None


def _link(link: str, document: Document) -> Target | None:
    url = absolute(link, document.base_url or "", document.page.charset) if link.strip()[:1] not in "#" else None
    return (url, None) if url else None


def _target(control: Element, document: Document) -> Target | None:
    link = control.get("href", "")
    script = unquote(f"{link} {control.get('onclick', '')}")
    page = document.page
    if postback := _POSTBACK.search(script):
        form = max(forms_of(page), key=lambda one: len(one.names & {"__VIEWSTATE", "__EVENTTARGET"}), default=None)
        event = {"__EVENTTARGET": postback[1], "__EVENTARGUMENT": postback[2]}
        return form.submit(event, page.charset) if form else None
    if location := _LOCATION.search(script):
        return _link(location[1], document)
    if control.tag in ("input", "button"):
        return _pressing(control, page)
    return _link(link, document)


def _pressing(button: Element, page: Page) -> Target | None:
    for form in forms_of(page):
        # "Next" may also be a step of signing up or ordering, which must never be posted.
        is_pager = not form.is_post or any(map(_PAGING_FIELD.search, form.names))
        for one in form.controls if is_pager else ():
            same = dict(one.element.attrib) == dict(button.attrib) and text_of(one.element) == text_of(button)
            if same and one.kind in ("submit", "image") and "password" not in {one.kind for one in form.controls}:
                return form.submit(one.pressed, page.charset)
    return None


def _with_secrets(found: str, sent: str | None) -> str:
    """A link gets a secret only under the name that it was sent under, so that a page cannot ask for one."""
    for sent_as in _WITH_SECRET.findall(sent or ""):
        escaped = sent_as.replace("{", "%7B").replace("}", "%7D")
        for spelling in (escaped, escaped.replace("$", "%24")):
            found = re.sub(rf"(?<![^/?&]){re.escape(spelling)}", sent_as, found)
    return found


def linked_requests(site: Site, request: PageRequest, document: Document) -> list[PageRequest]:
    """Return a request for each link that fits the pattern of a query that is linked from this one."""
    names = site.queries[request.query].leads_to
    urls = [url for url in links_of(document) if site.allows(url)] if names else []
    patterns = {name: _pattern(site, site.queries[name]) for name in names}
    return [
        PageRequest(site.name, name, _with_secrets(url, request.url))
        for name, pattern in patterns.items()
        for url in urls
        if pattern.fullmatch(_after_scheme(url))
    ]


def links_of(document: Document) -> list[str]:
    if document.is_data:
        links = [text for text in document.root.itertext() if text.startswith(("http://", "https://", "/"))]
    else:
        links = [link.get("href", "") for link in document.root.iter("a")]
    return list(dict.fromkeys(target[0] for link in dict.fromkeys(links) if (target := _link(link, document))))


def _pattern(site: Site, query: Query) -> re.Pattern[str]:
    """Return what a query's URLs look like after their scheme, with a group for each placeholder or "*"."""
    if is_one_placeholder(query.url):
        return re.compile("(.*)")
    url = make_url(site, query.url, {one.text: "*" for one in query.placeholders})
    return _compiled(_after_scheme(url).replace("%2A", "*"), "." if query.linked_from else "[^/?&]")


@lru_cache(maxsize=1024)
def _compiled(glob: str, anything: str) -> re.Pattern[str]:
    first, *rest = map(re.escape, glob.split("*"))
    # Only the last "*" may backtrack, so that matching takes linear time.
    middle = "".join(f"(?>({anything}*?){piece})" for piece in rest[:-1])
    return re.compile(first + middle + "".join(f"({anything}*){piece}" for piece in rest[-1:]))


def _after_scheme(url: str) -> str:
    return url.partition("://")[2]


def _is_about_another(pattern: re.Pattern[str], url: str, following: str) -> bool:
    """Whether "Next" leads from /train/G1 to /train/G2, another entity, rather than to /train/G1_2."""
    here, there = pattern.fullmatch(_after_scheme(url)), pattern.fullmatch(_after_scheme(following))
    if not here or not there:
        return False
    values = [[unquote_plus(value) for value in match.groups()] for match in (here, there)]
    return any(
        new != old and not re.match(rf"{re.escape(_ENDING.sub('', old))}(?:[\W_]|$)", new) and "page" not in new.lower()
        for old, new in zip(*values, strict=True)
    )


def says_nothing_found(query: Query, document: Document) -> bool:
    if not query.nothing_found:
        return False
    return "".join(query.nothing_found.casefold().split()) in "".join(
        "".join(document.root.itertext()).casefold().split()
    )
