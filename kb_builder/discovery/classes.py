"""Several classes on one page: which gets which region, and which records are nested in which."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.narrowing import narrowed
from kb_builder.discovery.overlaps import overlap
from kb_builder.discovery.ranking import studied
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.slots import read_slot
from kb_builder.ontology.lexicon import SURE
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use
from kb_builder.wrappers.apply import read_spots
from kb_builder.wrappers.language import Rule
from kb_builder.wrappers.paths import select_elements

RUNNERS_UP = 3
DOUBT = 1.0
"""A reading that, on more records, falls this far below another waits until that one has been studied too."""
OUTBID = 6.0
"""By how much more evidence a class takes a text from one that explains its region better."""

_STEP = on_use(r"(?:[^/\[]|\[[^\]]*\])+")


def share_out(rankings: Sequence[list[Reading]], asked: bool) -> list[Reading]:
    """Give each class its best reading, of the text that better explained classes have left.

    Unless the classes were `asked` for, one that has little of its own beside another class is left out.
    """
    kept: list[Reading] = []
    subjects = [ranking[0].subject for ranking in rankings]
    pending = [_yielding(one, subjects) for ranking in rankings for one in ranking[:RUNNERS_UP] if one.score > 0]
    while pending:
        pending.remove(glanced := max(pending, key=lambda reading: reading.score))
        best: Reading | None = _yielding(studied(glanced), subjects)
        if best and best.survey is not glanced.survey and any(one.score > best.score + DOUBT for one in pending):
            pending.append(best)
            continue
        for earlier in kept:
            best = best and _left_by(earlier, best, asked)
        if best and best.score > 0:
            kept.append(best)
            others = [reading for reading in pending if reading.subject is not best.subject]
            pending = [left for reading in others if (left := _left_by(best, reading, asked))]
    return [_outbid(reading, kept) for reading in kept]


def _outbid(reading: Reading, kept: list[Reading]) -> Reading:
    """Give up the slots that a class chosen later has far better evidence for."""
    for other in kept[kept.index(reading) + 1 :]:
        reading = _without_taken(reading, other, OUTBID)
    return reading


def _without_taken(reading: Reading, other: Reading, margin: float) -> Reading:
    """Drop the choices whose text the other class reads with a score that is higher by the margin."""
    held = _held(other)
    return reading.keeping(
        lambda one: not any(rival.score > one.score + margin for rival in _rivals(one, reading, other, held))
    )


def _yielding(reading: Reading, subjects: list[Subject]) -> Reading:
    """Give up the titles that only resemble this class's keywords and are keywords of another."""

    def is_keyword(choice: Choice, subject: Subject) -> bool:
        matches = subject.lexicon.match(choice.slot.title.text) if choice.slot.title else ()
        return any(match.score >= SURE for match in matches)

    def is_own(choice: Choice) -> bool:
        return is_keyword(choice, reading.subject) or not any(is_keyword(choice, other) for other in subjects)

    return reading.keeping(is_own) if subjects[1:] else reading


def _left_by(taken: Reading, reading: Reading, asked: bool) -> Reading | None:
    """Return the reading without the slots that another class has taken."""
    held = _held(taken)
    left = _without_taken(reading, taken, -OUTBID)
    shared = {
        choice
        for choice in left.choices
        for holder in choice.slot.holders
        if holder in held and held[holder].score > choice.score - OUTBID
    }
    own = [choice for choice in left.choices if choice not in shared]
    # Rows that only name such entities, in another class's links, are no list of them.
    if not left.survey.whole_page and all(_is_held(choice, held) for choice in left.choices):
        return None
    keyed = any(choice.sense.is_key for choice in left.choices) or not left.subject.of.key
    if left.score <= 0 or not (asked or (keyed and sum("title" in one.evidence for one in own) > 1)):
        return None
    return left if keyed or len(left.choices) == len(reading.choices) else None


@lru_cache(maxsize=1)
def _held(reading: Reading) -> dict[Element, Choice]:
    """Return the elements that the reading's records are read from."""
    rule = reading.rule()
    spots = (*reading.region.spots[:300], *reading.survey.sample)
    records = [(sheet, spot) for sheet, spot in spots if any(read_spots(rule, [spot], sheet.reader))]
    return {
        holder: choice
        for choice in reading.choices
        for holder in read_slot(choice.slot.field, records).holders
        if holder is not None
    }


def _near(holder: Element) -> tuple[Element, ...]:
    return holder, *holder[:2], *list(holder.iterancestors())[:2]


def _is_held(choice: Choice, held: dict[Element, Choice]) -> bool:
    holders = [holder for holder in choice.slot.holders[:4] if holder is not None]
    return bool(holders) and all(not held.keys().isdisjoint(_near(holder)) for holder in holders)


def _rivals(choice: Choice, reading: Reading, taken: Reading, held: dict[Element, Choice]) -> list[Choice]:
    rivals = [
        held[near] for holder in choice.slot.holders[:4] if holder is not None for near in _near(holder) if near in held
    ]
    if reading.survey is taken.survey or reading.survey.sample == taken.survey.sample:
        rivals = [rival for rival in taken.choices if overlap(rival.slot, choice.slot)]
    return [rival for rival in rivals if not _may_share(choice, reading, rival, taken)]


def _may_share(choice: Choice, reading: Reading, rival: Choice, taken: Reading) -> bool:
    """One text may be both an entity's key and a link to that entity."""
    link, other = choice.sense.property.target, rival.sense.property.target
    return bool(
        (link and rival.sense.is_key and taken.subject.of.is_a(link))
        or (other and choice.sense.is_key and reading.subject.of.is_a(other))
    )


def nested_rules(readings: list[Reading]) -> tuple[Rule, ...]:
    """Return the rules, each nested in that of the class whose records hold its own or head their page."""
    parents: dict[Reading, tuple[Reading, str]] = {}
    for child in readings:
        for parent in readings:
            above = parent
            while above in parents and above is not child:
                above = parents[above][0]
            if above is not child and child not in parents and (path := _path_within(child, parent)):
                parents[child] = parent, path

    def rule_of(reading: Reading) -> Rule:
        inner = [
            replace(rule_of(child), records=path) for child, (parent, path) in parents.items() if parent is reading
        ]
        return replace(
            narrowed(_led_by(parents[reading][0], reading) if reading in parents else reading), rules=tuple(inner)
        )

    return tuple(rule_of(reading) for reading in readings if reading not in parents)


def _led_by(parent: Reading, child: Reading) -> Reading:
    """The parent fills the child's link to it, unless a title says where the page gives that link."""
    return child.keeping(
        lambda one: "title" in one.evidence or not parent.subject.of.is_a(one.sense.property.target or "")
    )


def _links(source: Reading, target: Reading) -> bool:
    return any(target.subject.of.is_a(prop.target or "") for prop in source.subject.of.properties.values())


def _path_within(child: Reading, parent: Reading) -> str | None:
    inner, outer = child.survey.region, parent.survey.region
    if inner.rule == outer.rule:
        return "." if _links(child, parent) else None
    if not (_links(child, parent) or _links(parent, child)) or inner.layout == "page":
        return None
    if len(outer.spots) == len({sheet for sheet, _ in outer.spots}):
        return inner.rule.records
    # Find the longest end of the child's path that gives the same records from inside the parents.
    wanted = len(
        {
            element
            for sheet in inner.sheets
            for element in select_elements(inner.rule.records, sheet.document.root, sheet.document)
        }
    )
    records = inner.rule.records
    for path in (f".//{records[step.start() :]}" for step in _STEP.finditer(records) if "|" not in records):
        if sum(len(select_elements(path, spot.element, sheet.document)) for sheet, spot in outer.spots) == wanted:
            return path
    return None
