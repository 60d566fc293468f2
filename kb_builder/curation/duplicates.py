"""Pairs of entities that are probably one thing under two names."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from kb_builder.ontology.schema import Class
from kb_builder.ontology.words import fold
from kb_builder.store.model import Entity
from kb_builder.store.naming import as_json
from kb_builder.store.view import View

_SAME_SPELLING, _CLASS_WORD, _ONE_SLIP, _SAME_VALUES = 0.95, 0.85, 0.6, 0.5
_AGREEING_VALUE = 0.05
_SLIP_LENGTHS = range(5, 60)
"""In a shorter name, one other character makes another name."""
_FIRST_IDEOGRAPH = "\u2e80"
"""Such a character is a word, not a letter."""
_MAX_GROUP = 10
_ENOUGH_VALUES = 3


class LikelyPair(NamedTuple):
    class_name: str
    entity: str
    label: str
    into: str
    into_label: str
    score: float
    reason: str


def likely_pairs(view: View, classes: Sequence[Class]) -> list[LikelyPair]:
    """Likeliest first. Names are compared only within small groups, so the time grows with the number of entities."""
    pairs: dict[tuple[str, str], LikelyPair] = {}
    for of in classes:
        if of.name not in view.edition.rules.plainly_named:
            continue
        members = {e.id: e for e in view.entities(of.name) if e.facts.get(of.key[0])}
        names = {id: entity.facts[of.key[0]][0] for id, entity in members.items()}
        for ids, score, reason in _candidates(of, members, names):
            first, second = sorted(ids, key=lambda id: (len(members[id].facts), -len(names[id]), id))
            agreed = _agreement(of, members[first], members[second])
            if agreed is not None or score == _SAME_SPELLING:
                score = min(1.0, score + _AGREEING_VALUE * (agreed or 0))
                pair = LikelyPair(members[second].class_name, first, names[first], second, names[second], score, reason)
                pairs.setdefault((first, second), pair)
    return sorted(pairs.values(), key=lambda pair: (-pair.score, pair.label, pair.into_label))


def _candidates(
    of: Class, members: Mapping[str, Entity], names: Mapping[str, str]
) -> Iterator[tuple[tuple[str, str], float, str]]:
    folded = {id: "".join(filter(str.isalnum, fold(name))) for id, name in names.items()}
    yield from _sharing({id: [name] for id, name in folded.items()}, _SAME_SPELLING, "only the spelling differs")
    words = {fold(word) for word in of.keywords}
    words |= {word[-1] for word in words if word and not word.isascii()}
    stems = {id: [name, *(name.removesuffix(word) for word in words)] for id, name in folded.items()}
    yield from _sharing(stems, _CLASS_WORD, "one name adds a word for the class")
    # Names that differ in a digit are neighbours in a series, not slips.
    slips = {
        id: [name, *(name[:at] + name[at + 1 :] for at in range(len(name)) if not name[at].isdigit())]
        for id, name in folded.items()
        if len(name) in _SLIP_LENGTHS and sum(map(str.isalpha, name)) * 2 > len(name) and max(name) < _FIRST_IDEOGRAPH
    }
    yield from _sharing(slips, _ONE_SLIP, "the names differ by one character")
    values = {
        id: [as_json({**entity.facts, of.key[0]: None})]
        for id, entity in members.items()
        if len(entity.facts) > _ENOUGH_VALUES
    }
    yield from _sharing(values, _SAME_VALUES, "all their other values are equal")


def _sharing(
    signs: Mapping[str, Sequence[str]], score: float, reason: str
) -> Iterator[tuple[tuple[str, str], float, str]]:
    groups: dict[str, list[str]] = {}
    for id, own in signs.items():
        for sign in filter(None, set(own)):
            groups.setdefault(sign, []).append(id)
    for ids in groups.values():
        if len(ids) <= _MAX_GROUP:
            yield from ((pair, score, reason) for pair in combinations(ids, 2))


def _agreement(of: Class, first: Entity, second: Entity) -> int | None:
    """How many other values they share, or None if one contradicts the other."""
    both = [name for name, held in of.properties.items() if held.functional and name not in of.key]
    same = [first.facts[name] == second.facts[name] for name in both if name in first.facts and name in second.facts]
    return len(same) if all(same) else None
