"""The links of a page, and the requests for detail pages that they make."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import cast

from lxml import etree

from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.sites.config import Site
from kb_builder.sites.requests import PageRequest
from kb_builder.sites.scripted import address_by_call, address_in, call_in, function_in
from kb_builder.sites.targets import addresses_of, link_target, script_of
from kb_builder.sites.url_patterns import after_scheme, pattern_of, with_secrets

MAX_FUNCTIONS = 20
"""Of a page, whose definitions are looked for."""

_SCRIPTED = etree.XPath("//*[@onclick or @data-href or @data-url or @data-link or starts-with(@href, 'javascript:')]")
_LINK_KEY = re.compile(r".*(?:url|link|href)", re.I)
_ACTION = re.compile(r"confirm|del(?:ete)?(?![a-z])|remove|cancel|log_?out|cart|basket|buy|vote|like|follow", re.I)
_WRITTEN_OUT = re.compile(r"https?://[^\s<>\"]+")
_OF_THE_VISIT = re.compile(
    r"(?:utm_\w+|spm|scm|fbclid|gclid|msclkid|mc_[ce]id|_ga|phpsessid|jsessionid|aspsessionid\w*|oscsid|zenid)=.*",
    re.I,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^?/]*", re.I)


def linked_requests(site: Site, request: PageRequest, document: Document) -> list[PageRequest]:
    """Return a request for each link that fits the pattern of a query that is linked from this one."""
    names = site.queries[request.query].leads_to
    urls = [url for url in links_of(document) if site.allows(url)] if names else []
    found = []
    for name in names:
        query = site.queries[name]
        pattern = pattern_of(site, query)
        lasting = (_lasting(url, query.url) for url in urls)
        fitting = (
            bare if pattern.fullmatch(after_scheme(bare)) else url for bare, url in zip(lasting, urls, strict=True)
        )
        found += [
            PageRequest(site.name, name, with_secrets(url, request.url))
            for url in dict.fromkeys(fitting)
            if pattern.fullmatch(after_scheme(url))
        ]
    return found


def links_of(document: Document) -> list[str]:
    links = dict.fromkeys(_in_data(document.root) if document.is_data else _in_markup(document))
    return list(dict.fromkeys(target.url for link in links if (target := link_target(link, document))))


def _in_data(root: Element) -> Iterator[str]:
    for element in root.iter("{*}*"):
        text = (element.text or "").strip()
        if text.startswith(("http://", "https://", "/")) or (_LINK_KEY.fullmatch(str(element.tag)) and " " not in text):
            yield text
        yield element.get("href", "")


def _in_markup(document: Document) -> Iterator[str]:
    root = document.root
    links = [link.get("href", "") for link in root.iter("a", "area")]
    yield from links or _WRITTEN_OUT.findall(" ".join(map(str, root.itertext())))
    scripted = cast(list[Element], _SCRIPTED(root))
    defined = cache(partial(function_in, document.page.text if scripted else ""))
    names: set[str] = set()
    for control in scripted:
        script = script_of(control)
        # A script may do more than open a page, and the site may take its address for the order to.
        if _ACTION.search(script) or _ACTION.search(control.get("class", "")):
            continue
        name, arguments = call_in(script) or ("", [])
        names.update([name] if name and len(names) < MAX_FUNCTIONS else ())
        address = address_in(script) or (address_by_call(defined(name), arguments) if name in names else None)
        if address or control.tag not in ("button", "input"):
            yield from [address] if address else addresses_of(control)


def _lasting(url: str, template: str) -> str:
    """Leave out what only tells one visit from another, or each refresh would find every page anew."""
    address, _, fields = _SESSION_IN_PATH.sub("", url).partition("?")
    kept = [
        one for one in fields.split("&") if not _OF_THE_VISIT.fullmatch(one) or one[: one.index("=") + 1] in template
    ]
    return f"{address}?{'&'.join(kept)}" if any(kept) else address
