"""A request's answer: its first page and all the next pages."""

from dataclasses import dataclass, field
from functools import cached_property

from kb_builder.expansion.memos import Counts, PageMemo, total
from kb_builder.expansion.reading import Look
from kb_builder.sites.requests import PageRequest
from kb_builder.store.model import PreparedPage, Sighting


@dataclass
class Chain:
    memos: list[PageMemo] = field(default_factory=list)
    """One for each page, in order."""
    pages: list[PreparedPage] = field(default_factory=list)
    kept: list[int] = field(default_factory=list)
    """The pages that are stored as they are."""
    links: list[PageRequest] = field(default_factory=list)
    error: str | None = None
    misread_by: int | None = None
    """The wrapper's version, or 0 for none, if the error is that it could not read a page."""
    is_resumed: bool = False
    spans_redesign: bool = False
    """Whether the last answer was read before the wrapper was found again."""
    names_subject: bool = False
    """Whether a page repeats what was asked for. It is only looked for in a query's first answers."""
    is_cut: bool = False
    """Whether there are more pages, to be fetched later."""
    is_partial: bool = False
    """Whether there are more pages, which a later run would not get either."""
    _items: set[str] = field(default_factory=set)
    _has_news: bool = True

    def keep(self, page: Sighting) -> None:
        self.kept.append(page.id)
        self._extend(PageMemo(**page.memo))

    def add(self, look: Look) -> None:
        self.pages.append(look.prepared)
        self.links += look.links
        self._extend(look.memo)

    def _extend(self, memo: PageMemo) -> None:
        self.memos.append(memo)
        self._has_news = not self._items.issuperset(memo.items)
        self._items.update(memo.items)

    def leads_on(self, first: PageRequest) -> bool:
        """Many sites never say which page is the last, so a page with nothing new is. A cover page may be empty."""
        return self._has_news or (len(self.memos) == 1 and not first.is_numbered)

    @property
    def is_stuck(self) -> bool:
        """Whether the first page seems to have successors, and none has been read."""
        return bool(self.memos) and self.memos[0].is_unsure and self._items.issubset(self.memos[0].items)

    @cached_property
    def counts(self) -> Counts:
        """Of the whole chain, once it has ended."""
        return total(self.memos)

    @property
    def entities(self) -> set[str | None]:
        """Those on the pages that were read."""
        return {one.entity for prepared in self.pages for one in prepared.observations if one.position >= 0}
