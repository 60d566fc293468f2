"""URLs, written as browsers write them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote, quote_plus, urljoin

from yarl import URL

UNFETCHABLE = "This is not an http or https address, or it holds a password."

_ORIGIN = re.compile(r"https?://[^/?#]*", re.I)
_KEPT = "%/?:@!$&'()*+,;=[]#"
_DROPPED = str.maketrans("", "", "\t\r\n")


def origin_of(url: str) -> str:
    """Return the scheme and authority as written, or nothing if the URL is not an http or https one."""
    match = _ORIGIN.match(url)
    return match[0] if match else ""


def host_of(url: str) -> str:
    """Return the host, with its port unless that is the scheme's own; or nothing, if the URL cannot be fetched."""
    return _host(origin_of(url))


@lru_cache(maxsize=4096)
def _host(origin: str) -> str:
    try:
        host = "" if "@" in origin else URL(origin).host_port_subcomponent or ""
    except (ValueError, IndexError):
        return ""
    return host if re.fullmatch(r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*|\[[\da-f:.]+\])(?::\d+)?", host, re.A) else ""


def escape(text: str, encoding: str) -> str:
    """Escape what cannot stand in a URL, and leave its structure alone."""
    return quote(text, _KEPT, encoding, "xmlcharrefreplace")


def escape_value(text: str, encoding: str) -> str:
    """Escape everything, so that the text stays one value."""
    return quote(text, "", encoding, "xmlcharrefreplace")


def encode_fields(fields: Iterable[tuple[str, str]], encoding: str) -> str:
    return "&".join("=".join(quote_plus(text, "", encoding, "xmlcharrefreplace") for text in field) for field in fields)


def absolute(link: str, base: str, encoding: str) -> str | None:
    """Return where a link leads, without its fragment, or None if that is nowhere that can be fetched."""
    try:
        url = urljoin(base, link.strip().translate(_DROPPED)).partition("#")[0]
    except ValueError:
        return None
    origin, host = origin_of(url), host_of(url)
    if not host:
        return None
    path, mark, query = url.removeprefix(origin).partition("?")
    return f"{origin.partition(':')[0].lower()}://{host}{escape(path, 'utf-8') or '/'}{mark}{escape(query, encoding)}"
