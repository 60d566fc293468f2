"""A request as the store keeps it and as it is sent.

The store knows it by its placeholders' values, not by its address, so that it outlasts a change of the site's URLs.
"""

from collections.abc import Mapping, Sequence

from kb_builder.expansion.memos import relative, whole
from kb_builder.sites.config import Query, Site
from kb_builder.sites.requests import PageRequest, make_request
from kb_builder.sites.templates import Placeholder
from kb_builder.store.model import Entity, Request
from kb_builder.store.rules import Rules

LINK = "link"
"""The one entry in the form of a request for a detail page."""

Bindings = Mapping[str, str]
Asking = tuple[Bindings, Sequence[Entity]]
"""Values for a query's placeholders, and the entities that they come from."""


class Asker:
    """Converts the requests of one query."""

    def __init__(self, site: Site, query: Query, rules: Rules) -> None:
        self.site, self.query = site, query
        self._names = {one.text: _lasting_name(one, rules) for one in query.placeholders}

    def to_store(self, asking: Asking, depth: int) -> Request:
        (bindings, subjects), site, query = asking, self.site, self.query
        request = make_request(site, query, bindings)
        form = {self._names[text]: value for text, value in bindings.items()}
        fills = {f"{of}.{held}": text for of in query.extract for held, text in query.set_values(of, bindings).items()}
        return Request(site.name, query.name, request.host, request.url, form, subjects, fills, depth)

    def link_to_store(self, link: PageRequest, depth: int) -> Request:
        form = {LINK: relative(link.url, self.site)}
        return Request(link.site, link.query, link.host, link.url, form, (), self.query.set, depth)

    def to_send(self, request: Request) -> PageRequest:
        if self.query.linked_from:
            return PageRequest(request.site, request.query, whole(request.form[LINK], self.site))
        return make_request(self.site, self.query, {text: request.form[name] for text, name in self._names.items()})

    def is_outdated(self, request: Request) -> bool:
        """Say whether the query has other placeholders than when the request was made."""
        return request.form.keys() != ({LINK} if self.query.linked_from else set(self._names.values()))


def _lasting_name(placeholder: Placeholder, rules: Rules) -> str:
    """The placeholder in the ontology's first names, so that a rename makes no new requests."""

    def first(name: str) -> str:
        return next((old for old, _ in rules.renames if rules.name_among(old, [name])), name)

    if placeholder.class_name is None:
        return placeholder.text
    role = "" if placeholder.entity == placeholder.class_name else f"{placeholder.entity}:"
    return f"{role}{first(placeholder.class_name)}.{first(placeholder.name)}"
