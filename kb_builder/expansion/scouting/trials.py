"""A config's first few requests and their records, with nothing stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, product

from kb_builder.discovery.senses import Known
from kb_builder.errors import PageError
from kb_builder.expansion.reading import answer_in
from kb_builder.expansion.requests import Bindings
from kb_builder.expansion.scouting.leads import keys_in
from kb_builder.expansion.wording import discover_for
from kb_builder.ontology.schema import Schema
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.config import Query, Site
from kb_builder.sites.fetching import Fetcher
from kb_builder.sites.links import linked_requests
from kb_builder.sites.paging import says_nothing_found, way_on
from kb_builder.sites.requests import PageRequest, make_request
from kb_builder.wrappers.apply import Extraction
from kb_builder.wrappers.language import Wrapper


@dataclass(frozen=True)
class Probe:
    query: Query
    request: PageRequest | None
    """None if the query has nothing to ask about, or `error` says why no request could be made."""
    bindings: Bindings = field(default_factory=dict)
    document: Document | None = None
    """None if there is no such page, or `error` says why it could not be had."""
    error: str | None = None
    extraction: Extraction | None = None
    following: PageRequest | None = None


@dataclass
class Tester:
    site: Site
    schema: Schema
    known: Known
    files: Mapping[str, Wrapper]
    """By query, the wrapper that it names."""
    stored: Mapping[str, Sequence[Bindings]]
    """By query, what it would ask about the stored entities."""
    most: int
    _keys: dict[tuple[str | None, str], list[str]] = field(default_factory=dict)
    _links: list[PageRequest] = field(default_factory=list)

    async def probes(self, queries: Sequence[Query]) -> list[Probe]:
        """Try each query once it has something to ask, from the base or from the pages of the others."""
        done: list[Probe] = []
        waiting = list(queries)
        async with Fetcher([self.site]) as fetcher:
            while ready := next((planned for query in waiting if (planned := self._plan(query))), None):
                waiting.remove(ready[0].query)
                done += self._read([await self._fetch(fetcher, probe) for probe in ready])
        return done + [Probe(query, None) for query in waiting]

    def _plan(self, query: Query) -> list[Probe]:
        if query.linked_from:
            links = dict.fromkeys(link for link in self._links if link.query == query.name)
            return [Probe(query, link) for link in islice(links, self.most)]
        probes: dict[frozenset[tuple[str, str]], Probe] = {}
        for bindings in chain(self.stored[query.name], self._met(query)):
            try:
                probe = Probe(query, make_request(self.site, query, bindings), bindings)
            except PageError as error:
                probe = Probe(query, None, error=str(error))
            probes[frozenset(bindings.items())] = probe
            if len(probes) == self.most:
                break
        return list(probes.values())

    def _met(self, query: Query) -> Iterator[Bindings]:
        columns = [self._keys.get((one.class_name, one.name), ()) for one in query.placeholders]
        for row in product(*columns):
            if len(set(row)) == len(row):
                yield {one.text: value for one, value in zip(query.placeholders, row, strict=True)}

    async def _fetch(self, fetcher: Fetcher, probe: Probe) -> Probe:
        try:
            page = probe.request and (await fetcher.fetch(probe.request)).page
            return replace(probe, document=parse(page)) if page else probe
        except PageError as error:
            return replace(probe, error=str(error))

    def _read(self, probes: list[Probe]) -> Iterator[Probe]:
        query = probes[0].query
        pages = [one.document for one in probes if one.document and not says_nothing_found(query, one.document)]
        wrapper = self.files.get(query.name, Wrapper())
        if pages and query.extract and not query.wrapper:
            wrapper = discover_for(query, pages, self.schema, self.known)
        for probe in probes:
            if not probe.request or not probe.document or probe.document not in pages:
                yield probe
                continue
            extraction = answer_in(query, wrapper, probe.document)
            records = [
                replace(record, raw={**_as_raw(query.set_values(record.class_name, probe.bindings)), **record.raw})
                for record in extraction.records
            ]
            for held, keys in keys_in(records, self.schema).items():
                self._keys.setdefault(held, keys)
            self._links += linked_requests(self.site, probe.request, probe.document)
            following = way_on(self.site, probe.request, probe.document).request
            yield replace(probe, extraction=replace(extraction, records=records), following=following)


def _as_raw(values: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    return {name: (text,) for name, text in values.items()}
