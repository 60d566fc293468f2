"""One page through one wrapper. This is the hot path, and does no I/O, so any process can run it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple
from zlib import crc32

from kb_builder.expansion.frames import NO_FRAME, Frame
from kb_builder.expansion.memos import Counts, PageMemo
from kb_builder.expansion.stand_ins import are_stand_ins
from kb_builder.expansion.verification import SEVERAL
from kb_builder.model import Page
from kb_builder.pages.tree import Document
from kb_builder.sites.config import Query, Site
from kb_builder.sites.links import linked_requests
from kb_builder.sites.paging import says_nothing_found, way_on
from kb_builder.sites.requests import PageRequest
from kb_builder.store.model import Observation, PreparedPage, Request, Tally
from kb_builder.store.prepare import prepare
from kb_builder.store.rules import Rules
from kb_builder.wrappers.apply import Extraction, apply_wrapper
from kb_builder.wrappers.language import Wrapper
from kb_builder.wrappers.regions import NeedsLiftedRows
from kb_builder.wrappers.unmapped import UnreadTitle

NOTHING = Extraction([], ())
_NONE: Mapping[str, str] = {}
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that it takes to read the pages of one query."""

    rules: Rules
    site: Site
    query: Query
    wrapper: Wrapper
    version: int | None
    frame: Frame = NO_FRAME

    @cached_property
    def covers(self) -> Mapping[str, frozenset[str]]:
        """By class, the properties that an answer can speak for."""
        given = [key.partition(".") for key in self.query.set]
        return {
            name: self.wrapper.properties(name) | {held for of, _, held in given if of == name}
            for name in self.query.extract
        }


class Job(NamedTuple):
    request: Request
    page: Page
    position: int
    sent: PageRequest
    memo: PageMemo
    """What is known of the page before it is read."""
    earlier: Sequence[int]
    """The stored pages of the request's last answer."""
    replaces: int | None = None
    """The archived page, if it is being read again."""
    rejected: Mapping[str, str] = _NONE
    earlier_wrapper: int | None = None
    """The version that read this page last time."""


class Look(NamedTuple):
    """What a wrapper made of a page."""

    prepared: PreparedPage
    memo: PageMemo
    links: Sequence[PageRequest]
    titles: tuple[UnreadTitle, ...]
    """Those that the wrapper does not read."""
    shape: int
    """Of a page that lacks a class."""
    texts: frozenset[str]
    """Of a page without records."""
    says_nothing_found: bool


def read_page(recipe: Recipe, job: Job) -> Look:
    return read_pages(recipe, [job])[0]


def read_pages(recipe: Recipe, jobs: Sequence[Job]) -> list[Look]:
    """Each stage takes all the pages in turn, which keeps its code in the processor's cache and saves a quarter."""
    documents = [recipe.frame.parse(job.page) for job in jobs]
    extractions = [extracted(recipe, document) for document in documents]
    prepared_pages = list(map(partial(_prepare, recipe), jobs, documents, extractions))
    looks = list(map(partial(_look, recipe), jobs, documents, extractions, prepared_pages))
    # A page without records is read whole, as its frame may be what says why.
    return [
        read_page(replace(recipe, frame=NO_FRAME), job) if _is_empty(look) and any(recipe.frame) else look
        for job, look in zip(jobs, looks, strict=True)
    ]


def _is_empty(look: Look) -> bool:
    return not (look.memo.counts or look.links)


def extracted(recipe: Recipe, document: Document) -> Extraction:
    try:
        return answer_in(recipe.query, recipe.wrapper, document)
    except NeedsLiftedRows:
        return Extraction([], ())


def answer_in(query: Query, wrapper: Wrapper, document: Document) -> Extraction:
    """Return NOTHING if the page says that the site has no answer, whatever else it shows."""
    if says_nothing_found(query, document):
        return NOTHING
    extraction = apply_wrapper(wrapper, document)
    return NOTHING if (query.placeholders or query.linked_from) and are_stand_ins(document, extraction) else extraction


def _prepare(recipe: Recipe, job: Job, document: Document, extraction: Extraction) -> PreparedPage:
    return prepare(
        recipe.rules,
        job.request,
        job.page,
        extraction.records,
        document.context(recipe.site.locale),
        position=job.position,
        wrapper=recipe.version,
        titles=[(title.text, title.class_name, title.samples) for title in extraction.unmapped],
        rejected=job.rejected,
        replaces=job.replaces,
    )


def _look(recipe: Recipe, job: Job, document: Document, extraction: Extraction, prepared: PreparedPage) -> Look:
    site, query = recipe.site, recipe.query
    nothing = extraction is NOTHING
    links = linked_requests(site, job.sent, document)
    memo = job.memo
    # Of an archived answer, only the first page's request is known.
    if not (nothing or memo.next) and (job.replaces is None or not job.position):
        following, is_unsure = way_on(site, job.sent, document)
        is_list = len(extraction.records) + len(links) >= SEVERAL
        memo = memo.leading_to(following, site)._replace(is_unsure=is_unsure and is_list and not job.position)
    memo = memo._replace(
        counts=_counts(prepared.tallies),
        items=_items(prepared.observations, links) if memo.next or job.position else [],
        has_unknown_titles=bool(extraction.unmapped),
        is_refused=bool(job.rejected),
        lacks_class=any(name not in prepared.tallies for name in query.extract),
    )
    texts = frozenset() if extraction.records else texts_of(document)
    shape = shape_of(document) if memo.lacks_class else 0
    titles = tuple(title._replace(samples=()) for title in extraction.unmapped)
    return Look(prepared._replace(memo=memo.dump()), memo, links, titles, shape, texts, nothing)


def _counts(tallies: Mapping[str, Tally]) -> Counts:
    counts = {name: tally.records - tally.set_aside for name, tally in tallies.items()}
    return counts | {f"{name}.{held}": n for name, tally in tallies.items() for held, n in tally.filled.items()}


def _items(observations: Iterable[Observation], links: Iterable[PageRequest]) -> list[str]:
    shown = [(one.entity or "", one.facts or one.raw or "") for one in observations if one.position >= 0]
    return [f"{entity}:{crc32(text.encode()):x}" for entity, text in (*shown, *(("", link.url) for link in links))]


def texts_of(document: Document) -> frozenset[str]:
    return frozenset(filter(None, map(str.strip, document.root.itertext())))


def shape_of(document: Document) -> int:
    """Pages of one template have one shape, however many records they hold."""
    kinds = {(element.tag, element.get("class", "")) for element in document.root.iter()}
    return crc32(repr(sorted({_DIGITS.sub("", f"{tag!r}.{classes}") for tag, classes in kinds})).encode())
