"""A site that ignores what it is asked, as after a misspelt field, gives one page to all. Its records are nobody's."""

from collections.abc import Hashable

from kb_builder.expansion.chain import Chain
from kb_builder.sites.config import Query
from kb_builder.sites.templates import placeholders_of
from kb_builder.store.model import Request

ENOUGH = 5
"""So many like answers, and no other, are no coincidence."""


class Sameness:
    """Watches a query's first answers ever, for as long as they show the same records and would give other facts."""

    def __init__(self, query: Query, is_new: bool) -> None:
        self.is_watching = is_new and bool(query.placeholders) and not placeholders_of(query.url.partition("?")[0])
        self._shown: set[Hashable] = set()
        self._facts: set[Hashable] = set()
        self._asked: set[str] = set()

    def doubts(self, request: Request, chain: Chain) -> bool:
        """Note an answer, and say whether it has to wait for the others."""
        if not self.is_watching or chain.error or chain.is_cut:
            return False
        rows = [one for prepared in chain.pages for one in prepared.observations if one.position >= 0]
        self._shown.add(hash(tuple(one.raw for one in rows)))
        self._facts.add(hash(tuple((one.entity, one.facts) for one in rows)))
        self._asked.add(request.id)
        is_borrowed = len(self._facts) >= min(2, len(self._asked))
        self.is_watching = len(self._shown) == 1 and bool(rows) and is_borrowed and not chain.names_subject
        return self.is_watching

    @property
    def is_proven(self) -> bool:
        """Whether the same records would be stored again and again, each time as those of another entity."""
        return self.is_watching and len(self._facts) >= ENOUGH
