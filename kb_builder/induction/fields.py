"""Sequential covering for one property: take the best way, then another for the examples that it leaves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from statistics import fmean

from kb_builder.discovery import weights as discovery_weights
from kb_builder.discovery.evidence import weigh
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import BESIDE, MARKED, Slot
from kb_builder.discovery.titling import title_match
from kb_builder.discovery.value_context import in_context, noted_unit
from kb_builder.induction import weights
from kb_builder.induction.examples import RIGHT
from kb_builder.induction.ways import Ways, read
from kb_builder.pages.text import Element
from kb_builder.values import is_blank
from kb_builder.wrappers.language import Field

MAX_WAYS = 4
SHORTLIST = 16
STRANGE, ALIKE = 0.4, 0.65
"""Values that look less like the examples than the first are probably something else; more than the second, not."""


@dataclass(eq=False)
class Candidate:
    ways: Ways
    sense: Sense
    slot: Slot
    cut: Field

    @cached_property
    def way(self) -> Field:
        at = self.slot.field
        return self.cut._replace(column=at.column, above=at.above, path=at.path, label=at.label, nth=at.nth)

    def values(self, numbers: range) -> list[tuple[str, ...]]:
        found = (read(self.slot, self.cut, number) for number in numbers)
        return [() if all(map(is_blank, values)) else values for values in found]

    @cached_property
    def shown(self) -> list[tuple[str, ...]]:
        """What it reads in the examples' records."""
        return self.values(range(len(self.ways.examples)))

    @cached_property
    def others(self) -> list[tuple[str, ...]]:
        return self.values(range(len(self.ways.examples), len(self.ways.sample)))

    @cached_property
    def marks(self) -> list[float | None]:
        """For each example that has the property, the agreement; None if nothing is read."""
        name, task = self.sense.property.name, self.ways.task
        pairs = zip(self.shown, self.ways.examples, strict=True)
        return [task.agreement(found, one, name) if found else None for found, one in pairs if name in one.values]

    @cached_property
    def simple_evidence(self) -> dict[str, float]:
        name, way = self.sense.property.name, self.way
        unasked = [
            bool(found) for found, one in zip(self.shown, self.ways.examples, strict=True) if name not in one.values
        ]
        rivals = fmean(len(places) for places in self.slot.places if places) - 1 if any(self.slot.places) else 0
        return {
            "agreement": fmean(mark or 0 for mark in self.marks),
            "wrong": fmean(mark == 0 for mark in self.marks),
            "unasked": fmean(unasked) if unasked else 0,
            "discovered": way in self.ways.discovered(name),
            "fragility": self.slot.fragility * (1 if len(self.ways.sample) > len(self.ways.examples) else 1.6),
            "cuts": complexity(way) + (not self.sense.property.functional and not way.many),
            "anchored": self._anchoring(),
            "rivals": 0 if way.many else min(1.0, rivals / 3),
        }

    @cached_property
    def evidence(self) -> dict[str, float]:
        looks, survey = self.ways.task.looks[self.sense.property.name], self.ways.placing.survey
        alike = [looks.of(values) - STRANGE if values else 0 for values in self.others]
        cut = self.slot if self.way == self.slot.field else replace(self.slot, field=self.way, source=self.slot)
        found = weigh(cut, self.sense, self.ways.task.subject, survey)
        # What the page seems to call the value counts for nothing against what the user calls it.
        found = {name: strength for name, strength in found.items() if not name.startswith("other ")}
        said = discovery_weights.total(found, discovery_weights.FIELD) if found else 0
        return self.simple_evidence | {
            "others alike": fmean(alike) if alike else 0,
            "evidence": max(-10, min(12, said)),
        }

    @cached_property
    def score(self) -> float:
        return weights.total(self.evidence, weights.WAY)

    def _anchoring(self) -> float:
        """Say how surely the way rests on a title. A text that merely comes first may be a value, or a menu's."""
        way, title = self.way, self.slot.title
        if way.label is None:
            return bool(way.column) or 0.5 * bool(way.after and len(way.after) > 2)
        matches = self.ways.task.subject.lexicon.match(way.label)
        if any(one.property is self.sense.property for one in matches):
            return 1.5
        marked = title is None or title.trust == MARKED
        beside = title is not None and title.trust == BESIDE and self.ways.placing.survey.whole_page
        sure = 1 if marked else 0.5 if beside or matches or _is_beside_title(self.slot.holder) else -1.5
        doubtful = abs(way.line or 0) > 1 or way.after or any(map(str.isdigit, way.label)) or way.label.count(" ") > 3
        return sure - 1.5 * bool(doubtful) - 0.5 * way.cuts

    def fills(self) -> bool:
        """Say whether it reads most of the other records in which its place has any text."""
        held = [any(lines) for lines in self.slot.lines[len(self.ways.examples) :]]
        return sum(map(bool, self.others)) >= 0.9 * sum(held)

    def field(self) -> Field:
        match = title_match(self.slot, self.sense, self.ways.task.subject)
        title = self.way.column or self.way.label
        matches = self.ways.task.subject.lexicon.match(title) if title else ()
        match = match or next((one for one in matches if one.property is self.sense.property), None)
        fired = [mark for mark in self.marks if mark is not None]
        confidence = (sum(mark >= RIGHT for mark in fired) + 1) / (len(fired) + 2)
        region = self.ways.placing.survey.region
        unit = (match and match.unit) or noted_unit(self.slot, self.sense, region)
        way = in_context(replace(self.slot, field=self.way), self.sense)._replace(unit=unit)
        return way._replace(name=self.sense.property.name, confidence=round(confidence, 2))


def _is_beside_title(holder: Element | None) -> bool:
    """Say whether the element is in a definition, or in the second of a row's two cells."""
    cell = (
        next((one for one in (holder, *islice(holder.iterancestors(), 2)) if one.tag in ("td", "dd")), None)
        if holder is not None
        else None
    )
    return cell is not None and (
        cell.tag == "dd" or (len(list(cell.itersiblings(preceding=True))) == 1 and cell.getnext() is None)
    )


def complexity(way: Field) -> float:
    """Say how much a way assumes of the text that it cuts."""
    counted = sum(0.3 * (abs(place) - 1) + 0.1 * (place < 0) for place in (way.line, way.part) if place)
    spaced = 0.7 * (way.split == " ") + 0.5 * (way.each == " ")
    plain = sum(map(bool, (way.line, way.split, way.each))) + 0.8 * bool(way.find) + 2 * bool(way.above)
    marks = sum(1.1 + len(mark) / 100 for mark in (way.after, way.before) if mark)
    return plain + marks + counted + spaced + (2 + len(way.pattern) / 50 if way.pattern else 0)


def ranked(ways: Ways, sense: Sense) -> list[Candidate]:
    """Return the candidates worth weighing, best first."""
    tried: dict[tuple[Slot, Field], Candidate] = {}
    for pairs in ways.rounds(sense):
        tried |= {pair: Candidate(ways, sense, *pair) for pair in pairs if pair not in tried}
        if any(all(mark and mark >= RIGHT for mark in one.marks) and one.fills() for one in tried.values()):
            break
    found = list({one.way: one for one in tried.values() if any(one.marks)}.values())
    found.sort(key=lambda one: -weights.total(one.simple_evidence, weights.WAY))
    # The best of each behaviour stays too, since it may be the only one for some example.
    kinds = {tuple(one.marks): one for one in reversed(found)}
    kept = dict.fromkeys((*found[:SHORTLIST], *sorted(kinds.values(), key=found.index)[:SHORTLIST]))
    return sorted(kept, key=lambda one: -one.score)


def cover(candidates: list[Candidate], taken: Collection[Field]) -> list[Candidate]:
    """Return the ways in the order in which they are tried. `taken` are those of other properties."""
    usable = [one for one in candidates if any(one.marks)]
    if not usable:
        return []
    chosen = [max(usable, key=lambda one: one.score + weights.WAY["taken"] * (one.way in taken))]
    while len(chosen) < MAX_WAYS:
        lists = (
            [*chosen[:place], one, *chosen[place:]]
            for one in usable
            for place in (len(chosen), 0)
            if place or not _spoils(one, chosen[0])
        )
        best = max(lists, key=lambda ways: round(_agreed(ways), 1))
        if _agreed(best) < _agreed(chosen) + 0.5:
            break
        chosen = best
    return chosen


def backed_up(chosen: list[Candidate], candidates: list[Candidate], taken: Collection[Field]) -> list[Candidate]:
    """Add ways for the records, or the pages, in which the chosen ones may find nothing."""
    ways = list(chosen)
    for one in candidates if chosen else ():
        if len(ways) < MAX_WAYS and one not in ways and one.way not in taken and _backs_up(one, ways):
            ways.append(one)
    return ways


def agreed(chosen: Sequence[Candidate]) -> list[float]:
    columns = zip(*(one.marks for one in chosen), strict=True)
    return [next((mark for mark in marks if mark is not None), 0) for marks in columns]


def _agreed(chosen: Sequence[Candidate]) -> float:
    return sum(agreed(chosen))


def _spoils(one: Candidate, first: Candidate) -> bool:
    """Say whether the way, if it were tried first, would give the other records stranger values."""
    looks = one.ways.task.looks[one.sense.property.name]
    pairs = zip(first.others, one.others, strict=True)
    losses = [looks.of(old) - looks.of(new) for old, new in pairs if old and new and old != new]
    return sum(losses) > 0.5 or 2 * len(losses) > len(first.others)


def _backs_up(one: Candidate, chosen: list[Candidate]) -> bool:
    """Say whether the way hardly contradicts the examples, and seems right where the chosen ones find nothing."""
    fired = [(mark, best) for mark, best in zip(one.marks, agreed(chosen), strict=True) if mark is not None]
    if sum(mark < min(RIGHT, best) for mark, best in fired) > (len(fired) // 3 if one.others else 0):
        return False
    if one.simple_evidence["unasked"] > chosen[0].simple_evidence["unasked"]:
        return False
    if (one.way.above and not chosen[0].way.above) or one.simple_evidence["anchored"] < 0:
        return False
    if not one.others:
        return _is_independent(one, chosen)
    looks = one.ways.task.looks[one.sense.property.name]
    olds = [next(filter(None, values), ()) for values in zip(*(way.others for way in chosen), strict=True)]
    added = [looks.of(new) for old, new in zip(olds, one.others, strict=True) if new and not old]
    clashes = sum(bool(old and new and old != new) for old, new in zip(olds, one.others, strict=True))
    titled = chosen[0].way.column and one.way.column != chosen[0].way.column
    return bool(added) and not titled and fmean(added) > ALIKE and clashes <= 0.15 * len(olds)


def _is_independent(one: Candidate, chosen: list[Candidate]) -> bool:
    """With no other records to try it on, a second way must rest on something else, and on more than position."""
    place = one.way.path, one.way.label
    new = all(place != (other.way.path, other.way.label) for other in chosen)
    return (
        new
        and len(chosen) < 3
        and None not in one.marks
        and one.slot.fragility < 0.45
        and one.score > chosen[0].score - 6
    )
