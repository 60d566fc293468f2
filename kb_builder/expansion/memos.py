"""What the loop remembers between runs of a page, a request and a query. The store keeps each as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, Self

from kb_builder.sites.config import Site
from kb_builder.sites.requests import PageRequest
from kb_builder.sites.urls import origin_of
from kb_builder.store.model import Memo, Tally

Counts = Mapping[str, int]
"""Records by "Class", and values by "Class.property"."""
_NONE: Counts = {}


def relative(url: str, site: Site) -> str:
    """Stored addresses leave out the site's own origin, so that they follow a change of `base_url`."""
    origin = origin_of(site.base_url)
    return url[len(origin) :] if url.startswith(f"{origin}/") else url


def whole(url: str, site: Site) -> str:
    return origin_of(site.base_url) + url if url.startswith("/") else url


class PageMemo(NamedTuple):
    etag: str | None = None
    last_modified: str | None = None
    next: Sequence[Any] = ()
    counts: Counts = _NONE
    items: Sequence[str] = ()
    """On a page of a chain, "entity:checksum" for each record and detail link."""
    has_unknown_titles: bool = False
    is_refused: bool = False
    lacks_class: bool = False
    is_unsure: bool = False
    """Whether it is the first page of a list that seems to go on, by a way that was guessed, not found or not taken."""
    is_broken_off: bool = False

    @property
    def is_lacking(self) -> bool:
        """Whether a later wrapper may read more from it."""
        return self.lacks_class or self.has_unknown_titles

    def leading_to(self, request: PageRequest | None, site: Site) -> Self:
        return self._replace(next=(relative(request.url, site), request.body, request.page)) if request else self

    def next_request(self, first: PageRequest, site: Site) -> PageRequest | None:
        if not self.next:
            return None
        url, body, page = self.next
        return replace(first, url=whole(url, site), body=body, page=page)

    def dump(self) -> Memo:
        return _given(self._asdict())


class RequestMemo(NamedTuple):
    counts: Counts = _NONE
    """Of the last answer that was believed in full."""
    entities: Sequence[str] = ()
    """Those of a paged answer."""
    doubted_in: int = 0
    """The run that first saw it lose something that has not been retracted."""
    missed_in: int = 0
    """The run that first found it gone."""
    resume_at: int = 0
    """The pages of an unfinished chain that are stored."""

    def dump(self) -> Memo:
        return _given(self._asdict())


def _given(memo: Memo) -> Memo:
    return {name: value for name, value in memo.items() if value}


def total(pages: Sequence[PageMemo]) -> Counts:
    counts = dict(pages[0].counts) if pages else {}
    for page in pages[1:]:
        for key, n in page.counts.items():
            counts[key] = counts.get(key, 0) + n
    return {key: n for key, n in counts.items() if n}


@dataclass
class History:
    """How a query's verified pages have looked, and where its wrapper stands."""

    counts: dict[str, int] = field(default_factory=dict)
    faults: dict[str, int] = field(default_factory=dict)
    """Records set aside by "Class", and unreadable values by "Class.property"."""
    settings: str = ""
    """A digest of all in the site config that decides how a page is read."""
    keywords: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """Those of each class's properties, when the wrapper was last fitted to the ontology."""
    unwanted: list[str] = field(default_factory=list)
    """Each "Class.property" that a person has taken out of the wrapper."""
    studied: int = 0
    """The pages that the wrapper was discovered from."""
    superseded: int = 0
    """Pages that a wrapper older than this version read are to be read again."""
    redesigned: int = 0
    """Versions below this one are from before the last redesign."""
    fallback: int = 0
    """The version to return to, while a later one has met no known entity to be checked against."""
    rereads: str = ""
    """Which archived pages are waiting to be read again: "all", "some" or none."""

    @classmethod
    def load(cls, memo: Memo | None) -> Self:
        return cls(**{one.name: memo[one.name] for one in fields(cls) if memo and one.name in memo})

    def dump(self) -> Memo:
        """Safe while another thread is counting."""
        return {**vars(self), "counts": dict(self.counts), "faults": dict(self.faults)}

    def start_counting_again(self) -> None:
        """The keys stay, to tell that the query has had records."""
        self.counts, self.faults = dict.fromkeys(self.counts, 0), {}

    def add(self, tallies: Mapping[str, Tally], counts: Counts) -> None:
        for key, n in counts.items():
            self.counts[key] = self.counts.get(key, 0) + n
        for name, tally in tallies.items():
            self.faults[name] = self.faults.get(name, 0) + tally.set_aside
            for held, n in tally.unreadable.items():
                self.faults[f"{name}.{held}"] = self.faults.get(f"{name}.{held}", 0) + n
