"""Requests, made from a query's templates and the values of its placeholders."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from kb_builder.errors import PageError
from kb_builder.sites.config import Query, Site
from kb_builder.sites.templates import PAGE, Deferred, Placeholder, is_one_placeholder, parts_of
from kb_builder.sites.urls import absolute, escape, escape_value, host_of, origin_of


@dataclass(frozen=True)
class PageRequest:
    """Safe to store and to log: secrets and `{page}` stay as written until it is sent."""

    site: str
    query: str
    url: str
    body: str | None = None
    """An encoded form, which makes the request a POST."""
    page: int = 1
    """How many pages `{page}` has counted. It stays 1 where pages are reached by links."""

    @property
    def host(self) -> str:
        return host_of(self.url)

    @property
    def is_numbered(self) -> bool:
        return PAGE in self.url or PAGE in (self.body or "")

    def numbered(self, query: Query) -> tuple[str, str | None]:
        """Return the URL and the body, with `{page}` filled in."""
        number = str(query.first_page + (self.page - 1) * query.page_step)
        return self.url.replace(PAGE, number), self.body and self.body.replace(PAGE, number)

    def shown(self, query: Query) -> str:
        url, body = self.numbered(query)
        return f"GET {url}" if body is None else f"POST {url} {body[:200]}"


def make_request(site: Site, query: Query, bindings: Mapping[str, str]) -> PageRequest:
    """`bindings` has a value for the text of each placeholder. Raise PageError if they lead off the site."""
    url = make_url(site, query.url, bindings)
    if not site.allows(url):
        raise PageError(foreign(site, url))
    return PageRequest(
        site.name, query.name, url, None if query.form is None else make_body(site, query.form, bindings)
    )


def foreign(site: Site, url: str) -> str:
    if host := host_of(url):
        return f'The site config {site.name} does not name the host {host}. To allow it, add it to "hosts".'
    return f'"{url[:200]}" is not an http or https address.'


def make_url(site: Site, template: str, bindings: Mapping[str, str]) -> str:
    if is_one_placeholder(template):
        link = bindings[template.strip("{} ")]
        return absolute(link, f"{site.base_url}/", site.encoding) or link
    url = ""
    for part in parts_of(under(site.base_url, template)):
        if isinstance(part, Deferred):
            url += part.text
        elif isinstance(part, Placeholder):
            value = bindings[part.text]
            if value in (".", "..") and url.endswith("/"):
                raise PageError(f'"{value}" cannot stand in the path of a URL.')
            url += escape_value(value, site.encoding if "?" in url else "utf-8")
        else:
            url += _literal(part, "?" in url, site.encoding)
    return url


def glob_of(site: Site, query: Query) -> str:
    """Return the query's URL with a "*" for each placeholder."""
    if is_one_placeholder(query.url):
        return f"{origin_of(site.base_url)}/*"
    return make_url(site, query.url, {one.text: "*" for one in query.placeholders}).replace("%2A", "*")


@lru_cache(maxsize=4096)
def _literal(text: str, in_query: bool, encoding: str) -> str:
    if in_query:
        return escape(text, encoding)
    origin = origin_of(text)
    path, mark, query = text.removeprefix(origin).partition("?")
    return origin + escape(path, "utf-8") + mark + escape(query, encoding)


@lru_cache(maxsize=4096)
def under(base_url: str, path: str) -> str:
    """Append a path to the base, unless it is a whole URL or already starts with the base's own path."""
    if origin_of(path):
        return path
    origin = origin_of(base_url)
    if path.startswith(f"{base_url.removeprefix(origin)}/"):
        return origin + path
    return base_url + path if path.startswith("?") and base_url != origin else f"{base_url}/{path.removeprefix('/')}"


def make_body(site: Site, form: Mapping[str, str], bindings: Mapping[str, str]) -> str:
    def encoded(template: str) -> str:
        return "".join(
            part.text
            if isinstance(part, Deferred)
            else escape_value(part if isinstance(part, str) else bindings[part.text], site.encoding)
            for part in parts_of(template)
        )

    return "&".join(f"{escape_value(name, site.encoding)}={encoded(template)}" for name, template in form.items())
