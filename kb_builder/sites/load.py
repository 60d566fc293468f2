"""Site configs from their files, checked against the ontology."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb_builder.errors import ConfigError, OntologyError, did_you_mean
from kb_builder.files.text import read_bytes, unicode_text
from kb_builder.files.yaml_files import parse_yaml
from kb_builder.ontology.schema import Class, Schema
from kb_builder.sites.config import Query, Site, WrittenQuery, WrittenSite
from kb_builder.sites.templates import Deferred, Placeholder, parts_of, placeholders_of
from kb_builder.sites.urls import UNFETCHABLE, host_of, origin_of


class _Wrong(Exception):
    """A mistake, and the keys that lead to it."""

    def __init__(self, message: str, *path: str | int) -> None:
        self.message, self.path = message, path


def config_paths(folder: Path) -> dict[str, Path]:
    """Return the folder's site configs, by the name of the site."""
    paths: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() in (".yaml", ".yml") and paths.setdefault(path.stem, path) != path:
            raise ConfigError(f"{paths[path.stem].name} has the same name. Rename one of them.", path)
    return paths


def new_config_path(folder: Path, url: str, name: str | None) -> Path:
    if not host_of(url):
        raise ConfigError(UNFETCHABLE, url)
    name = name or host_of(url).removeprefix("www.").replace(":", "-").strip("[-]").replace("]", "")
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ConfigError(f'"{name}" cannot name a site. Use letters, digits, "-" and "_".')
    if taken := config_paths(folder).get(name):
        raise ConfigError("This site config exists already. Choose another name, or remove it.", taken)
    return folder / f"{name}.yaml"


def config_path(folder: Path, name: str) -> Path:
    """`name` may also be the file's name or path."""
    paths = config_paths(folder)
    path = paths.get(name) or next((path for path in paths.values() if path.name == Path(name).name), None)
    if path is None:
        raise ConfigError(f'There is no site "{name}".{did_you_mean(name, paths)}', folder)
    return path


def load_sites(folder: Path, schema: Schema) -> dict[str, Site]:
    sites = [load_site(path, schema) for path in config_paths(folder).values()]
    return {site.name: _among(site, sites) for site in sites}


def _among(site: Site, sites: list[Site]) -> Site:
    neighbours = tuple(other for other in sites if other is not site and site.shares_host_with(other))
    return site.model_copy(update={"neighbours": neighbours})


def load_site(path: Path, schema: Schema) -> Site:
    return parse_site(unicode_text(read_bytes(path), path, ConfigError), path, schema)


def parse_site(text: str, path: Path, schema: Schema) -> Site:
    parsed = parse_yaml(text, path, WrittenSite, ConfigError)
    written = parsed.value
    queries = {}
    for name in written.queries:
        try:
            queries[name] = _query(name, written, schema)
        except _Wrong as wrong:
            raise ConfigError(wrong.message, path, parsed.line("queries", name, *wrong.path)) from None
    if (login := written.login) and any(map(placeholders_of, [login.url, *(login.form or {}).values()])):
        raise ConfigError('"login" can hold secrets, but no other placeholder.', path, parsed.line("login"))
    return Site.model_construct(**{**dict(written), "name": path.stem, "queries": queries})


def _query(name: str, site: WrittenSite, schema: Schema) -> Query:
    query = site.queries[name]
    leads_to = tuple(other for other, one in site.queries.items() if one.linked_from == name)
    if not query.extract and not leads_to:
        raise _Wrong(f'"{name}" needs "extract": the classes to read from its pages.')
    classes = []
    for index, class_name in enumerate(query.extract):
        with _at("extract", index):
            classes.append(schema.class_named(class_name))
    _check_url(query, site)
    _check_placeholders(query, schema)
    for title, meaning in query.labels.items():
        if meaning is not None:
            _owners(meaning, classes, "labels", title)
    filled_in = {
        "name": name,
        "leads_to": leads_to,
        "extract": tuple(dict.fromkeys(query.extract)),
        "set": {key: text for one, text in query.set.items() for key in _owners(one, classes, "set", one)},
        "labels": {title: meaning and meaning.rpartition(".")[2] for title, meaning in query.labels.items()},
        "refresh": site.refresh if query.refresh is None else query.refresh,
        "render": site.render if query.render is None else query.render,
    }
    return Query.model_construct(**{**dict(query), **filled_in})


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    try:
        yield
    except OntologyError as error:
        raise _Wrong(str(error), *path) from None


def _owners(written: str, classes: list[Class], *path: str) -> list[str]:
    """Return "Class.property" for each extracted class that a "property" or "Class.property" can mean."""
    known = [f"{one.name}.{name}" for one in classes for name in one.properties]
    meant = [key for key in known if written in (key, key.partition(".")[2])]
    if not meant:
        hint = did_you_mean(written, known if "." in written else (key.partition(".")[2] for key in known))
        raise _Wrong(f'No class in "extract" has the property "{written}".{hint}', *path)
    return meant


def _check_url(query: WrittenQuery, site: WrittenSite) -> None:
    origin = origin_of(query.url)
    if re.match(r"[\w+.-]+://", query.url) and not host_of(re.sub(r"(?<!\$)\{[^}]*\}", "1", origin)):
        raise _Wrong('"url" should be a path, or an http or https address with no password in its host.', "url")
    if "{" in origin and not site.hosts:
        raise _Wrong('A placeholder in the host needs "hosts" to name the hosts allowed, as in *.example.org.', "url")
    if query.form_page and placeholders_of(query.form_page):
        raise _Wrong('"form_page" is one page, so it can hold no placeholder.', "form_page")
    if query.linked_from is not None:
        if query.linked_from not in site.queries:
            hint = did_you_mean(query.linked_from, site.queries)
            raise _Wrong(f'This site has no query "{query.linked_from}".{hint}', "linked_from")
        if query.form or query.sparql or any(map(placeholders_of, [query.url, *query.set.values()])):
            raise _Wrong('With "linked_from", "url" is a pattern such as /item/*, and nothing is filled in.', "url")


def _check_placeholders(query: WrittenQuery, schema: Schema) -> None:
    templates: dict[tuple[str, ...], str] = {("url",): query.url}
    templates |= {("form", key): text for key, text in (query.form or {}).items()}
    templates |= {("set", key): text for key, text in query.set.items()}
    variables = _variables(query.sparql) if query.sparql else None
    classes: dict[str | None, str | None] = {}
    for path, template in templates.items():
        for part in parts_of(template):
            if isinstance(part, Deferred) and path[0] == "set":
                raise _Wrong(f'"set" stores its values, so it cannot hold {part.text}.', *path)
            if isinstance(part, Placeholder):
                if classes.setdefault(part.entity, part.class_name) != part.class_name:
                    raise _Wrong(f'"{part.entity}" already stands for a {classes[part.entity]} in this query.', *path)
                _check_placeholder(part, variables, schema, path)


def _check_placeholder(one: Placeholder, variables: list[str] | None, schema: Schema, path: tuple[str, ...]) -> None:
    if one.class_name is None:
        if variables is None:
            raise _Wrong(f'{{{one.text}}} needs "sparql": a SELECT that gives its values.', *path)
        if one.name not in variables:
            raise _Wrong(f'"sparql" does not select {one.text}.{did_you_mean(one.name, variables)}', *path)
    elif variables is not None:
        raise _Wrong(f'With "sparql", the placeholders are its variables, as in {{?{one.name}}}.', *path)
    else:
        with _at(*path):
            schema.class_named(one.class_name).property_named(one.name)


def _variables(select: str) -> list[str]:
    head = re.search(r"\bselect\b([^{]*)", select, re.I)
    if head is None:
        raise _Wrong('"sparql" should be a SELECT query.', "sparql")
    return re.findall(r"[?$](\w+)", select if "*" in head[1] else head[1])
