"""What an answer may take out of the base. A wrong retraction is worse than a late one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from operator import gt
from typing import NamedTuple

from kb_builder.expansion.chain import Chain
from kb_builder.expansion.memos import Counts, PageMemo, RequestMemo
from kb_builder.expansion.verification import SEVERAL
from kb_builder.store.model import Answered, Asked

EVERYTHING = "*"
SHRUNKEN = 0.5
"""An answer with less than this share of its former records has to be seen twice."""
SIZEABLE = 5


@dataclass
class Siblings:
    """For each class and property, how many of a query's answers in this run have it, and how many have lost it."""

    have: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)

    def count(self, counts: Counts, before: Counts) -> None:
        self.have.update(counts.keys())
        self.lost.update(before.keys() - counts.keys())
        if counts or before:
            (self.have if counts else self.lost)[EVERYTHING] += 1


class Verdict(NamedTuple):
    answer: Answered
    note: str | None = None
    needs_siblings: bool = False
    """Whether it may come out otherwise once the query's other requests have been answered."""


def judge(
    asked: Asked, chain: Chain, covers: Mapping[str, Collection[str]], run: int, siblings: Siblings | None
) -> Verdict:
    """`covers` has the properties that the wrapper reads, by class. Without `siblings`, nothing vouches for a loss."""
    before, counts = RequestMemo(**asked.memo), chain.counts
    answer = partial(Answered, asked.request, chain.pages, chain.kept)
    if chain.error or chain.is_cut or chain.is_partial:
        known = {**counts, **before.counts}
        memo = before._replace(counts=known, resume_at=len(chain.memos) if chain.is_cut else 0)
        return Verdict(answer(done=not (chain.error or chain.is_cut), error=chain.error, memo=memo.dump()))
    if before.counts and not counts:
        return _judge_gone(asked, before._replace(resume_at=0), run, siblings)
    is_settled = not (before.doubted_in or before.missed_in or asked.error or chain.is_resumed)
    if is_settled and not chain.pages and len(chain.kept) == len(asked.pages) and counts == before.counts:
        return Verdict(answer())

    entities = {item.partition(":")[0] for page in chain.memos for item in page.items} - {""}
    if not (before.counts or before.entities):  # It has nothing to lose.
        return Verdict(answer(covered=covers, memo=RequestMemo(counts, sorted(entities)).dump()))
    lost = [key for key in before.counts if key not in counts and _is_covered(key, covers, counts)]
    unbelieved = [key for key in lost if not _is_believed(key, before, chain.memos, run, siblings)]
    is_news = before.doubted_in in (0, run)
    # Across a redesign, any fall may be the new wrapper's fault. To ask again in the same run is no second sighting.
    is_wary = chain.spans_redesign or before.doubted_in == run
    has_shrunk = gt if is_wary else _has_shrunk
    watched = [key for key in before.counts if _is_covered(key, covers, counts)] if is_wary else covers
    shrunken = [key for key in watched if is_news and has_shrunk(before.counts.get(key, 0), counts.get(key, 0))]
    withheld = {*unbelieved, *shrunken}
    covered = {
        name: {held for held in properties if f"{name}.{held}" not in withheld}
        for name, properties in covers.items()
        if name not in withheld
    }
    # Rows move between pages while a list is being read, so one that is missed there is gone only if missed again.
    spared = set(before.entities) - (entities or chain.entities)
    memo = RequestMemo(
        counts={**counts, **{key: n for key, n in before.counts.items() if {key, key.partition(".")[0]} & withheld}},
        entities=sorted(entities | spared if _has_shifted(chain.memos) else entities),
        doubted_in=(before.doubted_in or run) if withheld or spared else 0,
    )
    answer = partial(answer, covered=covered, spared=spared, memo=memo.dump())
    if sudden := [key for key in sorted(withheld) if is_news and _has_shrunk(before.counts[key], counts.get(key, 0))]:
        falls = ", ".join(f"{key} from {before.counts[key]} to {counts.get(key, 0)}" for key in sudden)
        error = f"The answer has suddenly shrunk: {falls}. What it lacks is kept."
        return Verdict(answer(done=False, error=error), needs_siblings=bool(unbelieved))
    note = f"Some pages no longer give {', '.join(unbelieved)}. What they gave before is kept."
    return Verdict(answer(), note, needs_siblings=True) if unbelieved else Verdict(answer())


def _judge_gone(asked: Asked, before: RequestMemo, run: int, siblings: Siblings | None) -> Verdict:
    if siblings is None or SIZEABLE * siblings.have[EVERYTHING] < max(1, siblings.lost[EVERYTHING]):
        error = "The site no longer has this page, and too few others verify to believe it. Its records are kept."
        return Verdict(Answered(asked.request, done=False, error=error, memo=before.dump()), needs_siblings=True)
    if before.missed_in not in (0, run):
        return Verdict(Answered(asked.request, gone=True, memo={}))
    note = "Some pages have gone. Their records are kept unless the next refresh finds them gone too."
    return Verdict(Answered(asked.request, memo=before._replace(missed_in=run).dump()), note)


def _is_covered(key: str, covers: Mapping[str, Collection[str]], counts: Counts) -> bool:
    """The properties of a class that is lost as a whole are not lost one by one."""
    name, _, held = key.partition(".")
    return name in counts and held in covers.get(name, ()) if held else name in covers


def _is_believed(key: str, before: RequestMemo, pages: Sequence[PageMemo], run: int, siblings: Siblings | None) -> bool:
    """A value may be gone from one page. If it is gone from most, it has more likely moved."""
    if siblings is None or siblings.lost[key] > max(1, siblings.have[key] // 2):
        return False
    if before.counts[key] >= SEVERAL:
        return siblings.have[key] > 0 and before.doubted_in not in (0, run)
    return siblings.have[key] > 0 or ("." in key and not any(page.has_unknown_titles for page in pages))


def _has_shrunk(before: int, now: int) -> bool:
    return before >= SIZEABLE and now < SHRUNKEN * before


def _has_shifted(pages: Sequence[PageMemo]) -> bool:
    return any(
        one.items and one.items[-1] in following.items and one.items != following.items
        for one, following in pairwise(pages)
    )
