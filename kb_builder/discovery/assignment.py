"""Giving each property its slot, jointly, so that no text is read as two properties."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from propcache.api import cached_property

from kb_builder.discovery import weights
from kb_builder.discovery.amounts import amount_in
from kb_builder.discovery.evidence import weigh
from kb_builder.discovery.overlaps import overlap, same_text
from kb_builder.discovery.placement import is_prominent
from kb_builder.discovery.proposals import proposals
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import Slot, read_slot
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.titling import title_match
from kb_builder.discovery.value_context import in_context, noted_unit
from kb_builder.discovery.vocabulary import MOMENTS
from kb_builder.ontology.words import fold
from kb_builder.values import is_blank
from kb_builder.values.ranges import is_range
from kb_builder.values.types import Kind
from kb_builder.wrappers.language import Field

KEPT = 8
"""Candidates for each property that enter the joint choice."""
BEAM = 30
NAMED = 3.0
"""What it is worth, beyond the evidence, that records have a name at all."""
OUTSCORED = 3
HOPELESS = -2.5
"""A slot that scores no more than this on a few records will not be chosen on more."""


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

    @cached_property
    def worth(self) -> float:
        """Of two choices that are both sure, the one that reads more records is worth more."""
        filled = 1 if self.sense.is_former else self.slot.filled / len(self.slot.values)
        return (min(self.score, 4) + self.score / 3) * (0.4 + 0.6 * filled)

    @cached_property
    def field(self) -> Field:
        way, kind = self.slot.field, self.sense.type.kind
        # Where no title vouches for the place, a text that is no date is most likely something else.
        if kind in MOMENTS and "title" not in self.evidence and self._is_found(kind):
            way = way._replace(find=kind)
        if self._may_take_words:
            way = way._replace(pattern=r"^.*\d.*")
        way = in_context(replace(self.slot, field=way), self.sense)
        return way._replace(name=self.sense.property.name, unit=self.unit, confidence=self.confidence)

    @property
    def _may_take_words(self) -> bool:
        """Say whether it takes every like element for a code, which in some record may be a link to a file."""
        way, firsts = self.slot.field, [values[0] for values in self.slot.values if values]
        is_open = way.many and self.sense.shape == "code" and not (way.cuts or way.label or way.column)
        return is_open and all(any(map(str.isdigit, text)) for text in firsts)

    def _is_found(self, kind: Kind) -> bool:
        """Say whether looking for the kind loses none of the values that are of it."""
        rows = zip(self.slot.cut(find=kind).values, self.slot.values, strict=True)
        alike = [found == whole for found, whole in rows if found]
        return all(alike) and len(alike) >= (1 if self.slot.field.column else 0.8) * self.slot.filled


def candidates(survey: Survey, subject: Subject) -> dict[Sense, list[Choice]]:
    pairs = list(proposals(survey, subject))
    options = choices_for(pairs, subject, survey)
    name = subject.name_sense
    if name and name.identifies and name not in options and len(options) > 1 and not survey.whole_page:
        # Records that are known by their other values must have a name somewhere.
        wholes = [pair for pair in pairs if pair[1] is name and not pair[0].field.split]
        options |= choices_for(wholes, subject, survey, {"needed": 1})
    names = options.get(name, ()) if name and not survey.whole_page else ()
    for sense in subject.senses:
        if sense.is_own_link and names and (link := _link_on(names[0].slot, survey)):
            evidence = weigh(link, sense, subject, survey) | {"on the name": 1}
            named = Choice(link, sense, evidence, weights.total(evidence, weights.FIELD), None)
            options[sense] = list(filter(_is_stated, options.get(sense, ()))) or [named]
    return options


def _link_on(name: Slot, survey: Survey) -> Slot | None:
    """Return the slot of the link that the name stands in or holds, if most records have one."""
    way = name.field
    path = (way.path or "").partition("text()")[0].rstrip("/") or None
    link = read_slot(Field(column=way.column, path=path, label=way.label, nth=way.nth, link=True), survey.sample)
    return link if "/@" not in f"/{path}" and 2 * link.filled > name.filled else None


def _is_stated(address: Choice) -> bool:
    """Say whether the record shows the address, or gives its link under a title."""
    way = address.slot.field
    is_shown = not way.link and address.slot.filled > 0.7 * len(address.slot.values)
    return address.score > 1 and (is_shown or address.evidence.get("title", 0) > 0.7)


def choices_for(
    pairs: Iterable[tuple[Slot, Sense]],
    subject: Subject,
    survey: Survey,
    further: Mapping[str, float] = MappingProxyType({}),
) -> dict[Sense, list[Choice]]:
    """Return the slots that each property may have, best first."""
    found: dict[Sense, list[Choice]] = {sense: [] for sense in subject.senses}
    for read, sense in pairs:
        if evidence := weigh(read, sense, subject, survey, 0 if survey.prospects else HOPELESS):
            evidence |= further
            score = weights.total(evidence, weights.FIELD)
            if score > HOPELESS:
                scores = survey.hopeful.setdefault(read.location, {})
                scores[sense] = max(score, scores.get(sense, score))
            elif read.filled > 2:
                survey.hopeless.add((read.field, sense))
            if score > 0:
                match = title_match(read, sense, subject)
                unit = (match and match.unit) or noted_unit(read, sense, survey.region)
                found[sense].append(Choice(read, sense, evidence, score, unit))
    return {sense: _distinct(_below_their_wholes(choices)) for sense, choices in found.items() if choices}


def _below_their_wholes(choices: list[Choice]) -> list[Choice]:
    """A name is cut at a joint only to leave a part to another property, so the cut is never the better by itself."""
    wholes = {one.slot: one.score for one in choices}
    return [
        replace(one, score=min(one.score, 0.8 * wholes.get(one.slot.source, math.inf)))
        if one.slot.is_jointed and one.slot.source and one.sense.shape == "name" and not one.slot.title
        else one
        for one in choices
    ]


def _distinct(choices: list[Choice]) -> list[Choice]:
    """Of the ways to read the same values under the same title, keep the best."""
    kept: dict[object, Choice] = {}
    for choice in sorted(choices, key=lambda choice: -choice.worth):
        way = choice.slot.field
        # A value that a name also mentions may be needed from its own place, as the name takes that text.
        is_mention = choice.slot.source is not None and is_prominent(choice.slot.source)
        key = (way.column, way.label, way.nth, is_mention, *map(tuple, choice.slot.values))
        best = kept.setdefault(key, choice)
        if _is_sturdier(choice.slot, best.slot):
            kept[key] = replace(best, slot=choice.slot)
    return list(kept.values())


def _is_sturdier(slot: Slot, other: Slot) -> bool:
    """Joints tell best where a value is, but a keyword or its own form finds it in more kinds of text.

    And an element of its own holds it more surely than a pattern finds it in all of the record's text.
    """
    if other.is_jointed:
        return not (slot.is_jointed or slot.field.split)
    return bool(other.field.pattern) and not (other.field.path or slot.field.cuts) and slot.fragility < 0.2


def assign(options: dict[Sense, list[Choice]]) -> list[Choice]:
    """Return the choices with the greatest sum that share no text, then alternatives for the records that they miss."""
    options = _uncontested(_headlines_first(options))
    firsts = _jointly(options)
    if snippets := _snippets_of_name(firsts, options):
        firsts = _jointly(only_choices(options, lambda choice: choice not in snippets))
    chosen = firsts
    for first in firsts:
        covered = [not all(map(is_blank, values)) for values in first.slot.values]
        for choice in options[first.sense][: 3 * KEPT]:
            others = tuple(other for other in chosen if other.sense is not first.sense)
            missed = [number for number, done in enumerate(covered) if not done]
            if _completes(choice, first, covered) and not any(overlap(choice.slot, one.slot, missed) for one in others):
                covered = [old or bool(new) for old, new in zip(covered, choice.slot.values, strict=True)]
                chosen += (choice,) * (choice is not first)
    return list(chosen)


def _jointly(options: dict[Sense, list[Choice]]) -> tuple[Choice, ...]:
    beam: list[tuple[float, tuple[Choice, ...]]] = [(0, ())]
    known: dict[tuple[Choice, Choice], bool] = {}

    def fits(choice: Choice, taken: tuple[Choice, ...]) -> bool:
        for other in taken:
            if (choice, other) not in known:
                is_taken = overlap(choice.slot, other.slot) or _is_said_again(choice, other)
                known[choice, other] = is_taken and not _may_share(choice, other)
            if known[choice, other]:
                return False
        return True

    for choices in sorted(options.values(), key=lambda choices: -choices[0].worth):
        grown = [
            (total + choice.worth + NAMED * choice.sense.identifies, (*taken, choice))
            for total, taken in beam
            for choice in choices[:KEPT]
            if fits(choice, taken)
        ]
        beam = sorted(beam + grown, key=lambda entry: -entry[0])[:BEAM]
    return tuple(one for one in beam[0][1] if not _is_no_former_price(one, beam[0][1]))


def _snippets_of_name(chosen: tuple[Choice, ...], options: dict[Sense, list[Choice]]) -> set[Choice]:
    """If the likeliest name has been given up for another text, only to yield a word or two, return all such cuts."""
    name = next((one for one in chosen if one.sense.shape == "name"), None)
    best = name and max(options[name.sense], key=lambda choice: choice.score)
    if not name or not best or best.score < name.score + 1 or overlap(best.slot, name.slot):
        return set()
    taken = [one for one in chosen if overlap(one.slot, best.slot)]
    if 2 * sum(len("".join(one.slot.texts)) for one in taken) > len("".join(best.slot.texts)):
        return set()
    others = (one for sense, own in options.items() if sense is not name.sense for one in own)
    return {one for one in others if overlap(one.slot, best.slot)}


def only_choices(options: dict[Sense, list[Choice]], is_kept: Callable[[Choice], bool]) -> dict[Sense, list[Choice]]:
    kept = {sense: list(filter(is_kept, choices)) for sense, choices in options.items()}
    return {sense: choices for sense, choices in kept.items() if choices}


def _is_no_former_price(choice: Choice, chosen: tuple[Choice, ...]) -> bool:
    """A former price stands beside the present one, and is no lower."""
    present = [one.slot.values for one in chosen if one.sense.shape == "money" and not one.sense.is_former]
    if not choice.sense.is_former or not present:
        return False
    pairs = [(old[0], new[0]) for old, new in zip(choice.slot.values, present[0], strict=True) if old and new]
    lower = sum(0 < amount_in(old) < amount_in(new) for old, new in pairs)
    return 2 * lower > len(pairs) or not (pairs or "title" in choice.evidence)


def _is_said_again(one: Choice, other: Choice) -> bool:
    """Say whether every record repeats one value, as a price in its headline, and little speaks for a second."""
    weaker = min(one, other, key=lambda choice: choice.score)
    if weaker.score > 3 or "title" in weaker.evidence or one.slot.field.link or other.slot.field.link:
        return False
    pairs = {(a[0], b[0]) for a, b in zip(one.slot.values, other.slot.values, strict=True) if a and b}
    are_sums = one.sense.shape == other.sense.shape == "money"
    return len(pairs) > 2 and all(amount_in(a) == amount_in(b) if are_sums else a == b for a, b in pairs)


def _may_share(one: Choice, other: Choice) -> bool:
    """One text may give a moment and its time of day, or both ends of a range.

    A home with no headline goes by its estate's name.
    """
    if {one.sense.type.end, other.sense.type.end} == {"low", "high"}:
        return one.slot.values == other.slot.values and any(map(is_range, one.slot.texts))
    if {one.sense.shape, other.sense.shape} == {"name", "estate"}:
        estate = one if one.sense.shape == "estate" else other
        return estate.score > 1 and one.slot.values == other.slot.values and not estate.slot.source
    return {one.sense.type.kind, other.sense.type.kind} == {Kind.DATETIME, Kind.TIME}


def _headlines_first(options: dict[Sense, list[Choice]]) -> dict[Sense, list[Choice]]:
    """Where another link or heading may be the name, the text that two properties could share is not."""
    firsts = [choices[0] for choices in options.values() if choices[0].sense.shape == "estate"]
    for name in (sense for sense in options if sense.shape == "name" and firsts):
        own = [one for one in options[name] if not _may_share(one, firsts[0])]
        if any(is_prominent(one.slot) and not overlap(one.slot, firsts[0].slot) for one in own):
            return options | {name: own}
    return options


def _uncontested(options: dict[Sense, list[Choice]]) -> dict[Sense, list[Choice]]:
    """A text that is far likelier one property's is not given to another just so that both have a value."""
    firsts = [max(choices, key=lambda choice: choice.score) for choices in options.values()]

    def is_lost(choice: Choice) -> bool:
        return any(
            first.score > choice.score + OUTSCORED
            and first.sense is not choice.sense
            and not _may_share(first, choice)
            and (first.sense.shape != "name" or choice.sense.shape == "prose" or _is_surely_the_name(first, choice))
            and (overlap if _is_one_whole(first) and choice.score < 1 else same_text)(first.slot, choice.slot)
            for first in firsts
        )

    return only_choices({sense: own[: 3 * KEPT] for sense, own in options.items()}, lambda one: not is_lost(one))


def _is_surely_the_name(name: Choice, rival: Choice) -> bool:
    """Any link scores well as a name. One that heads the page, or is marked as the name, is not left to a guess."""
    is_guess = rival.score < 2 and rival.evidence.keys().isdisjoint(("shape", "examples", "title"))
    return name.evidence.get("centre") == 1 or (is_guess and "markup" in name.evidence)


def _is_one_whole(choice: Choice) -> bool:
    """A keyword's cell and an address give up none of their lines to a property that hardly fits it."""
    return "whole cell" in choice.evidence or choice.sense.shape in ("address", "place")


def _completes(choice: Choice, first: Choice, covered: list[bool]) -> bool:
    """Say whether the choice reads records that are still missed, and elsewhere agrees or finds nothing."""
    rows = list(zip(covered, first.slot.values, choice.slot.values, strict=True))
    titles = set(map(fold, first.sense.property.keywords))
    adds = any(new and not done and fold(new[0]) not in titles for done, _, new in rows)
    clashes = sum(bool(done and old and new and old != new) for done, old, new in rows)
    # Beside a titled slot, only another title will do: the same place in a record without the title is something else.
    titled = [
        bool(one.slot.field.label or one.slot.field.column) and "title" in one.evidence for one in (first, choice)
    ]
    said_again = any(old and old == new for _, old, new in rows) and not overlap(first.slot, choice.slot)
    if titled[0] and not titled[1] and first.evidence["title"] > 0.9 and not said_again:
        return False
    if not adds or (first.sense.is_former and choice.evidence.get("standing", 0) < 0):
        return False
    # Its gaps are no fault if they are just the records that have been read.
    is_rest = choice.slot.filled > 1 and all(done != bool(new) for done, _, new in rows)
    score = choice.score - is_rest * weights.FIELD["gaps"] * choice.evidence.get("gaps", 0)
    share = 0.6 if choice.slot.source and first.sense.type.kind is Kind.TEXT else 0.3
    if score <= max(1.0, share * min(first.score, 8)):
        return False
    # Where only a reduced price is marked as the present one, the others stand where its former price does.
    return clashes <= 0.1 * len(rows) or (first.evidence.get("standing", 0) > 0 and not first.sense.is_former)
