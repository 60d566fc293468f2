"""Secrets, which come from the environment and appear nowhere but in the requests sent."""

import os
import re
from html import escape
from urllib.parse import quote_plus

from kb_builder.errors import ConfigError
from kb_builder.sites.config import Site
from kb_builder.sites.templates import SECRET
from kb_builder.sites.urls import escape_value

# A shorter secret could be any word of a page, so it is hidden only where it stands as the value in a URL.
_DISTINCTIVE = 6


class Secrets:
    def __init__(self, site: Site) -> None:
        self._encoding = site.encoding
        self._values = {name: _look_up(name, site) for name in names_of_secrets(site)}
        self._marks = {
            spelling.encode(): f"${{{name}}}".encode()
            for name, value in self._values.items()
            for spelling in (value, escape(value), escape_value(value, site.encoding), quote_plus(value))
        }
        self._spellings = re.compile(b"|".join(map(_pattern, sorted(self._marks, key=len, reverse=True))))

    def __bool__(self) -> bool:
        return bool(self._values)

    def reveal(self, text: str) -> str:
        return SECRET.sub(lambda match: self._values[match[1]], text)

    def reveal_escaped(self, text: str) -> str:
        """Reveal them in a URL or an encoded form."""
        return SECRET.sub(lambda match: escape_value(self._values[match[1]], self._encoding), text) if self else text

    def hide(self, data: bytes) -> bytes:
        """Put `${NAME}` wherever a server has repeated a secret."""
        return self._spellings.sub(lambda match: self._marks[match[0]], data) if self else data

    def hide_text(self, text: str) -> str:
        return self.hide(text.encode(errors="replace")).decode()


def names_of_secrets(site: Site) -> list[str]:
    texts = [*site.headers.values(), *site.cookies.values(), site.proxy or ""]
    for part in filter(None, [site.login, *site.queries.values()]):
        texts += [part.url, *(part.form or {}).values()]
    texts += [query.form_page or "" for query in site.queries.values()]
    return sorted(set(SECRET.findall(" ".join(texts))))


def _look_up(name: str, site: Site) -> str:
    value = os.environ.get(name, "").strip("\r\n")
    if not value or not value.isprintable():
        problem = "is not one line of text" if value else "is not set"
        raise ConfigError(f"The site config {site.name} needs the environment variable {name}, which {problem}.")
    return value


def _pattern(spelling: bytes) -> bytes:
    return re.escape(spelling) if len(spelling) >= _DISTINCTIVE else rb"(?<==)%s(?![\w.%%-])" % re.escape(spelling)
