"""Giving each property its slot, jointly, so that no text is read as two properties."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from kb_builder.discovery import weights
from kb_builder.discovery.cutting import as_many, general_cuts, keyword_cuts, value_cuts
from kb_builder.discovery.declared import declared_slots
from kb_builder.discovery.evidence import markup_strength, title_match, title_strength, weigh
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.shapes import SHAPES
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.survey import Survey
from kb_builder.pages.text import Element
from kb_builder.values.types import Kind
from kb_builder.wrappers.language import Field

KEPT = 12
"""Candidates for each property that enter the joint choice."""
BEAM = 12
AROUND_HEADING = range(-12, 70)
"""On a whole page, the elements around the main heading that are weighed even if nothing points to them."""


@dataclass(frozen=True, eq=False)
class Choice:
    slot: Slot
    sense: Sense
    evidence: dict[str, float]
    score: float
    unit: str | None

    @property
    def confidence(self) -> float:
        return round(1 / (1 + math.exp(-0.5 - 0.6 * self.score)), 2)

    @property
    def field(self) -> Field:
        return replace(self.slot.field, name=self.sense.property.name, unit=self.unit, confidence=self.confidence)


def candidates(survey: Survey, subject: Subject) -> dict[Sense, list[Choice]]:
    return choices_for(_proposals(survey, subject), subject, survey)


def choices_for(pairs: Iterable[tuple[Slot, Sense]], subject: Subject, survey: Survey) -> dict[Sense, list[Choice]]:
    """Return the slots that each property may have, best first."""
    found: dict[Sense, list[Choice]] = {sense: [] for sense in subject.senses}
    for slot, sense in pairs:
        read = slot if sense.property.functional else as_many(slot, sense)
        if evidence := weigh(read, sense, subject, survey):
            score = weights.FIELD_BIAS + sum(weights.FIELD[name] * strength for name, strength in evidence.items())
            if score > 0:
                match = title_match(read, sense, subject)
                numeric = sense.type.kind in (Kind.INTEGER, Kind.DECIMAL, Kind.DURATION)
                found[sense].append(Choice(read, sense, evidence, score, match.unit if match and numeric else None))
    return {sense: sorted(choices, key=lambda choice: -choice.score) for sense, choices in found.items() if choices}


def _proposals(survey: Survey, subject: Subject) -> Iterator[tuple[Slot, Sense]]:
    declared = declared_slots(survey.sample, subject) if survey.whole_page and not survey.region.in_data else []
    for whole in (*survey.slots, *declared):
        near = not survey.whole_page or _near_heading(whole, survey)
        senses = [sense for sense in subject.senses if near or _is_pointed_at(whole, sense, subject, survey)]
        if not senses:
            continue
        slots = [whole, *general_cuts(whole)]
        pairs = [(slot, sense) for slot in slots for sense in senses if _may_hold(slot, sense, subject, survey)]
        for slot, sense in (*pairs, *keyword_cuts(whole, subject)):
            yield slot, sense
            for cut in value_cuts(slot, sense):
                yield cut, sense


def _near_heading(slot: Slot, survey: Survey) -> bool:
    for holder, (sheet, _), centre in zip(slot.holders, survey.sample, survey.centres, strict=True):
        if holder is not None:
            return sheet.outline.place.get(holder, 0) - centre in AROUND_HEADING
    return True


def _is_pointed_at(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> bool:
    if slot.role or title_strength(slot, sense, subject) or markup_strength(slot, sense, subject, survey)[0] > 0.4:
        return True
    return any(
        text.casefold() in sense.known
        or sense.examples.likeness(text) > 0.6
        or (sense.shape in ("phone", "address", "isbn") and SHAPES[sense.shape](text) > 0)
        for text in slot.texts[:3]
        if len(text) < 120
    )


def _may_hold(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> bool:
    """Pass over a pair for which no evidence could speak."""
    if sense.shape != "any" or sense.examples.texts or sense.known or slot.role:
        return True
    if sense.type.kind not in (Kind.TEXT, Kind.INTEGER, Kind.DECIMAL, Kind.BOOLEAN):
        return True
    return bool(title_strength(slot, sense, subject)) or markup_strength(slot, sense, subject, survey)[0] > 0


def assign(options: dict[Sense, list[Choice]]) -> list[Choice]:
    """Return the choices with the greatest sum that share no text, then alternatives for the records that they miss."""
    beam: list[tuple[float, tuple[Choice, ...]]] = [(0, ())]
    known: dict[tuple[Choice, Choice], bool] = {}

    def fits(choice: Choice, taken: tuple[Choice, ...]) -> bool:
        for other in taken:
            if (choice, other) not in known:
                known[choice, other] = overlap(choice.slot, other.slot)
            if known[choice, other]:
                return False
        return True

    for choices in sorted(options.values(), key=lambda choices: -choices[0].score):
        grown = [
            (total + choice.score, (*taken, choice))
            for total, taken in beam
            for choice in choices[:KEPT]
            if fits(choice, taken)
        ]
        beam = sorted(beam + grown, key=lambda entry: -entry[0])[:BEAM]
    chosen = beam[0][1]
    for first in beam[0][1]:
        covered = [bool(values) for values in first.slot.values]
        for choice in options[first.sense][: 3 * KEPT]:
            others = tuple(other for other in chosen if other.sense is not first.sense)
            if _completes(choice, first, covered) and fits(choice, others):
                covered = [old or bool(new) for old, new in zip(covered, choice.slot.values, strict=True)]
                chosen += (choice,)
    return list(chosen)


def _completes(choice: Choice, first: Choice, covered: list[bool]) -> bool:
    """Say whether the choice reads records that are still missed, and elsewhere agrees or finds nothing."""
    rows = list(zip(covered, first.slot.values, choice.slot.values, strict=True))
    adds = any(new and not done for done, _, new in rows)
    clashes = sum(bool(old and new and old != new) for _, old, new in rows)
    return adds and choice.score > max(1.0, 0.4 * first.score) and clashes <= 0.1 * len(rows)


def overlap(one: Slot, other: Slot) -> bool:
    """Say whether two slots mostly read the same text."""
    if one.field.link != other.field.link:
        return False
    shared = both = 0
    for number, (these, those) in enumerate(zip(one.values, other.values, strict=True)):
        if these and those:
            both += 1
            related = _related(one.holders[number], other.holders[number]) or one.field.many or other.field.many
            shared += (
                related
                and any(a in b or b in a for a in these[:4] for b in those[:4])
                and _same_place(one, other, number)
            )
    if not both:
        return one.field.column is not None and one.holders == other.holders
    return shared > 0.4 * both


def _same_place(one: Slot, other: Slot, number: int) -> bool:
    """Equal texts in different cells, parts or labelled values are still different values."""
    a, b = one.field, other.field
    if (a.split and a.split == b.split and a.part and b.part and a.part * b.part > 0 and a.part != b.part) or (
        a.label and b.label and (a.label, a.nth) != (b.label, b.nth) and one.holders[number] is other.holders[number]
    ):
        return False
    if a.column and b.column and not a.path and not b.path and not one.source and not other.source:
        return (
            one.holders == other.holders
            and one.values == other.values
            or one.holders == other.holders
            and one.lines != other.lines
            and (isinstance(one.places[number][0], list) != isinstance(other.places[number][0], list))
        )
    return any(_related(x, y) for x in _holders(one, number) for y in _holders(other, number))


def _holders(slot: Slot, number: int) -> list[Element | None]:
    if slot.field.many and len(slot.places[number]) > 1:
        return [place if isinstance(place, Element) else slot.holders[number] for place in slot.places[number][:6]]
    return [slot.holders[number]]


def _related(one: Element | None, other: Element | None) -> bool:
    if one is None or other is None:
        return one is other
    return one is other or one in other.iterancestors() or other in one.iterancestors()
