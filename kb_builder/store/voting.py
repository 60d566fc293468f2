"""What an entity's observations come to. The result never depends on the order in which they arrived."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from kb_builder.store.model import Facts
from kb_builder.store.naming import EXPERT
from kb_builder.store.observing import BORROWED
from kb_builder.store.rules import Rules


class Claim(NamedTuple):
    site: str
    round: int
    """Greater is newer. All the pages of one crawl share a round, however the crawl was ordered or interrupted."""
    rank: int
    aliased: bool
    class_name: str
    facts: Facts


class Decision(NamedTuple):
    classes: Sequence[str]
    facts: Facts
    disputed: bool
    text: str | None = None
    """The facts as JSON, if that is at hand."""


def decide(claims: Collection[Claim], rules: Rules, priorities: Mapping[str, int]) -> Decision | None:
    """None if nothing keeps the entity alive."""
    classes = rules.most_specific(claim.class_name for claim in claims if claim.rank != BORROWED)
    if not classes:
        return None
    by_property: dict[str, list[Claim]] = {}
    for claim in claims:
        for name in claim.facts:
            by_property.setdefault(name, []).append(claim)
    facts, disputed = {}, False
    for name in by_property.keys() & rules.properties_of(classes).keys():
        stating = by_property[name]
        values = stating[0].facts[name]
        if any(claim.facts[name] != values for claim in stating):
            if corrections := [claim for claim in stating if claim.site == EXPERT and claim.rank == BORROWED]:
                values = max(corrections, key=lambda claim: claim.round).facts[name]
            elif any(name in rules.singles[of] for of in classes):
                if any(name in rules.schema.classes[of].key for of in classes):
                    stating = [claim for claim in stating if not claim.aliased] or stating
                values, disputed = _elect(stating, name, priorities), True
            else:
                values = sorted({value for claim in stating for value in claim.facts[name]})
        if values:
            facts[name] = values
    return Decision(classes, facts, disputed)


def _elect(claims: Iterable[Claim], name: str, priorities: Mapping[str, int]) -> Sequence[str]:
    ballots: dict[str, tuple[str, ...]] = {}
    for claim in sorted(claims, key=lambda claim: (-claim.rank, -claim.round, claim.facts[name])):
        ballots.setdefault(claim.site, tuple(claim.facts[name]))
    # Seeds and files are never fetched again, so any site that is gets the better of them.
    standing = {site: -inf if site.startswith("@") else priorities.get(site, 0) for site in ballots}
    highest = max(standing.values())
    votes = Counter(ballots[site] for site in sorted(ballots) if standing[site] == highest)
    return list(max(votes, key=votes.__getitem__))


def absorb(facts: Facts, added: Facts, singles: Collection[str]) -> Facts | None:
    """The facts after one more observation, or None if it takes a vote. Agreeing with a winner never unseats it."""
    grown = dict(facts)
    for name, values in added.items():
        known = grown.setdefault(name, values)
        if known != values:
            if name in singles:
                return None
            grown[name] = sorted({*known, *values})
    return grown
