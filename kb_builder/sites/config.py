"""What a site config can say."""

import re
from collections.abc import Mapping
from datetime import timedelta
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator
from w3lib.encoding import resolve_encoding

from kb_builder.sites.templates import SECRET, Placeholder, fill, parts_of, placeholders_of
from kb_builder.sites.timing import checked_schedule, read_duration
from kb_builder.sites.urls import host_of, origin_of

VERSION = 1


def _template(text: str) -> str:
    parts_of(text)
    return text


def _setting(text: str) -> str:
    if "${" in SECRET.sub("", text):
        raise ValueError("Write a secret as ${NAME}, with only letters, digits and _ in the name.")
    if not text.isprintable():
        raise ValueError("This value must be one line of text.")
    return text


def _token(name: str) -> str:
    if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.A):
        raise ValueError(f'"{name}" cannot be the name of a header or cookie.')
    return name


def _version(number: int) -> int:
    if number > VERSION:
        raise ValueError(f"This site config is of version {number}. Upgrade kb-builder to read it.")
    return number


def _base_url(url: str) -> str:
    if "@" in origin_of(url):
        raise ValueError('Keep passwords out of the URL. Send them in "headers" or "login", as ${SECRET}.')
    if not host_of(url) or re.search(r"[?#{}\s]", url):
        raise ValueError('"base_url" should be an address such as https://example.org, with no query or placeholder.')
    return url.rstrip("/")


def _host(written: str) -> str:
    name = written.removeprefix("*.")
    host = host_of(name if origin_of(name) else f"http://{name}")
    if not host:
        raise ValueError(f'"{written}" is not a host. Write it like example.org, example.org:8080 or *.example.org.')
    return written.removesuffix(name) + host


def _proxy(url: str) -> str:
    if not origin_of(url) and not SECRET.match(url):
        raise ValueError('"proxy" should be an address such as http://proxy.example.org:3128.')
    return _setting(url)


def _encoding(name: str) -> str:
    try:
        codec = resolve_encoding(name) or ""
        "&".encode(codec, "xmlcharrefreplace")
    except (LookupError, ValueError):
        raise ValueError(f'There is no encoding "{name}". Try a name such as utf-8, gbk or big5.') from None
    return codec


def _locale(tag: str) -> str:
    from babel import Locale, UnknownLocaleError

    try:
        Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise ValueError(f'There is no locale "{tag}". Try a tag such as en-GB or zh-CN.') from None
    return tag.replace("_", "-")


def _names(written: object) -> object:
    return [name for name in re.split(r"[,，、\s]+", written) if name] if isinstance(written, str) else written


def _unquoted(written: object) -> object:
    """YAML reads a bare {Class.property} as a mapping."""
    return f"{{{next(iter(written))}}}" if isinstance(written, dict) and list(written.values()) == [None] else written


Template = Annotated[str, BeforeValidator(_unquoted), AfterValidator(_template)]
Fields = dict[str, Annotated[Template, BeforeValidator(lambda value: "" if value is None else value)]]
Settings = dict[Annotated[str, AfterValidator(_token)], Annotated[str, AfterValidator(_setting)]]
Encoding = Annotated[str, AfterValidator(_encoding)]
Duration = Annotated[timedelta, BeforeValidator(read_duration)]
Count = Annotated[int, Field(gt=0, le=10**9)]


class _Section(BaseModel, frozen=True, extra="forbid", defer_build=True):
    @model_validator(mode="before")
    @classmethod
    def _drop_empty_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        return {key: value for key, value in written.items() if value is not None}


class Login(_Section, frozen=True):
    url: Template
    form: Fields | None = None


class WrittenQuery(_Section, frozen=True):
    url: Template
    form: Fields | None = None
    form_page: Template | None = None
    sparql: str | None = None
    linked_from: str | None = None
    extract: Annotated[tuple[str, ...], BeforeValidator(_names)] = ()
    set: dict[str, Template] = {}
    """By "Class.property", once loaded."""
    labels: dict[str, str | None] = {}
    """The property that a title means here; None if its values are to be ignored."""
    wrapper: str | None = None
    nothing_found: str | None = None
    refresh: Duration | None = None
    render: bool | None = None
    paging: bool = True
    first_page: Annotated[int, Field(ge=0, le=10**9)] = 1
    page_step: Count = 1
    max_pages: Count = 2000
    max_depth: Count = 100
    max_requests: Count = 100_000


class Query(WrittenQuery, frozen=True):
    """A query that fits the ontology. `refresh` and `render` hold the site's, where it has none of its own."""

    name: str
    leads_to: tuple[str, ...] = ()
    """The queries that are linked from this one."""

    @cached_property
    def placeholders(self) -> tuple[Placeholder, ...]:
        templates = (self.url, *(self.form or {}).values(), *self.set.values())
        return tuple(dict.fromkeys(placeholder for text in templates for placeholder in placeholders_of(text)))

    @cached_property
    def entities(self) -> Mapping[str, str]:
        """The class of each entity that a request is made from."""
        return {one.entity: one.class_name for one in self.placeholders if one.entity and one.class_name}

    def set_values(self, class_name: str, bindings: Mapping[str, str]) -> dict[str, str]:
        prefix = f"{class_name}."
        return {key[len(prefix) :]: fill(text, bindings) for key, text in self.set.items() if key.startswith(prefix)}


class _SiteSettings(_Section, frozen=True):
    version: Annotated[int, Field(gt=0), AfterValidator(_version)] = VERSION
    base_url: Annotated[str, AfterValidator(_base_url)]
    hosts: Annotated[tuple[Annotated[str, AfterValidator(_host)], ...], BeforeValidator(_names)] = ()
    encoding: Encoding = "utf-8"
    page_encoding: Encoding | None = None
    locale: Annotated[str, AfterValidator(_locale)] | None = None
    priority: Annotated[int, Field(ge=-(10**9), le=10**9)] = 0
    rate: Annotated[float, Field(ge=0.00001)] = 1
    concurrency: Annotated[int, Field(gt=0, le=1000)] = 2
    timeout: Annotated[Duration, Field(gt=timedelta())] = timedelta(seconds=30)
    headers: Settings = {}
    cookies: Settings = {}
    proxy: Annotated[str, AfterValidator(_proxy)] | None = None
    login: Login | None = None
    render: bool = False
    schedule: Annotated[str, AfterValidator(checked_schedule)] | None = None
    budget: Count | None = None
    refresh: Duration | None = None


class WrittenSite(_SiteSettings, frozen=True):
    queries: dict[str, WrittenQuery]


class Site(_SiteSettings, frozen=True):
    name: str
    queries: dict[str, Query] = {}
    neighbours: tuple["Site", ...] = ()
    """The workspace's other sites that may ask one of its hosts. Their rates bind it even when it runs alone."""

    @cached_property
    def host(self) -> str:
        return host_of(self.base_url)

    @cached_property
    def own_hosts(self) -> frozenset[str]:
        """The hosts that stand in the config's own URLs. Only these get its secret headers."""
        urls = [self.base_url, *(query.url for query in self.queries.values()), self.login.url if self.login else ""]
        return frozenset(filter(None, map(host_of, urls)))

    def queries_for(self, name: str | None) -> list[Query]:
        """Return one query with those that lead to it, or with no name all of them."""
        needed: list[str] = []
        while name is not None and name not in needed:
            needed.append(name)
            name = self.queries[name].linked_from
        return [query for query in self.queries.values() if not needed or query.name in needed]

    def shares_host_with(self, other: "Site") -> bool:
        pairs = (self, other), (other, self)
        return any(one.allows_host(host) for one, another in pairs for host in (*another.own_hosts, *another.hosts))

    def allows(self, url: str) -> bool:
        return self.allows_host(host_of(url))

    def allows_host(self, host: str) -> bool:
        return host in self.own_hosts or any(host == one or fnmatchcase(host, one) for one in self.hosts)
