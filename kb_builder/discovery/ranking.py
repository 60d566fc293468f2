"""Ranking the regions of some pages for a class, each judged beside the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

from kb_builder.discovery import weights
from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.headers import header_regions
from kb_builder.discovery.readings import Reading, read_region
from kb_builder.discovery.regions import Region, Sheet, page_region, repeated_regions, spread, wider_regions
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.slots import innermost
from kb_builder.discovery.survey import Survey
from kb_builder.pages.text import Element

GLANCE, STUDY = 6, 24
"""Records sampled from each region to rank it, and from the best one to settle its fields."""
SETTLED = 5.5
"""After a list with this score, regions that could not beat it are not tried."""


@dataclass
class Surveys:
    """The regions that any class might have. They are looked for when a class first needs them."""

    sheets: Sequence[Sheet]

    @cached_property
    def all(self) -> list[Survey]:
        return [_glance_at(region) for region in (*repeated_regions(self.sheets), page_region(self.sheets))]


def ranked(subject: Subject, surveys: Surveys, settled: float = SETTLED) -> list[Reading]:
    """Return the regions, and those under a header with the class's titles, read as the class; best first."""
    readings = [read_region(_glance_at(region), subject) for region in header_regions(surveys.sheets, subject)]
    for survey in [] if any(map(_is_plain_table, readings)) else surveys.all:
        if not any(_rules_out(reading, survey.region, settled) for reading in readings):
            readings.append(read_region(survey, subject))
    lists = [reading for reading in readings if _is_sound_list(reading)]
    headed = max(reading.subject_strength for reading in readings)
    readings = [one.beside(any(_tells_apart(other, one) for other in readings), headed) for one in readings]
    return sorted((_beside(reading, lists) for reading in readings), key=lambda reading: -reading.score)


def studied(reading: Reading) -> Reading:
    """Read the region again on more records, after widening it to any like records that its path leaves out."""
    region = reading.region
    for wider in wider_regions(region):
        if _continues(reading, region, wider):
            region = wider
    if region is reading.region and len(reading.survey.sample) >= min(STUDY, len(region.spots)):
        return reading
    return read_region(Survey(region, region.sample(STUDY)), reading.subject)


def _glance_at(region: Region) -> Survey:
    return Survey(region, region.sample(GLANCE))


def _continues(reading: Reading, region: Region, wider: Region) -> bool:
    """Say whether the wider region has these records and more, and the rest have most of the same properties."""
    rest = [(sheet, spot) for sheet, spot in wider.spots if spot.anchor not in region.elements]
    if not region.elements < wider.elements or len(reading.usual) < 2:
        return False
    for sheet, spot in spread(rest, 12):
        if spot.anchor in sheet.outline.asides or spot.anchor in sheet.outline.related:
            return False
        if not wider.elements.isdisjoint(spot.anchor.iterancestors()):
            return False
    others = read_region(Survey(wider, spread(rest, GLANCE)), reading.subject)
    return len({*others.usual} & {*reading.usual}) > max(1, len(reading.usual) / 2)


def _is_plain_table(reading: Reading) -> bool:
    """Say whether most of the class's properties have a column under a keyword, which nothing else could beat."""
    titled = sum(choice.evidence.get("title", 0) > 0.9 for choice in reading.best.values())
    return reading.region.share > 0.1 and titled >= max(3, 0.7 * len(reading.subject.senses))


def _rules_out(reading: Reading, other: Region, settled: float) -> bool:
    own = reading.region
    if reading.score < settled or own.share < 0.5 or not _is_sound_list(reading):
        return False
    if other.layout == "page":
        return len(own.spots) >= 5 * len(own.sheets) and "nothing particular" not in reading.evidence
    anchor = other.spots[len(other.spots) // 2][1].anchor
    return other.share < 0.5 * own.share or (len(other.spots) < len(own.spots) and anchor not in own.elements)


def _tells_apart(fine: Reading, coarse: Reading) -> bool:
    """Say whether the coarse reading's name is just one of the many that the fine one reads from the same part."""
    if not fine.name or not coarse.name or fine.name.score < min(2, coarse.name.score - 1) or not fine.usual[1:]:
        return False
    count = len(fine.region.spots) * fine.name.slot.filled / len(fine.survey.sample)
    if coarse.survey.whole_page or (coarse.region.layout == "list" and coarse.region.elements & fine.region.elements):
        return False
    if count < 1.5 * len(coarse.region.spots):
        return False
    return _kinds(fine.name) == _kinds(coarse.name) and fine.region.share > 0.6 * coarse.region.share


def _kinds(choice: Choice) -> str:
    """Return the commonest tag and class of the elements that hold the values."""
    holders = [
        innermost(holder)
        for holder, values in zip(choice.slot.holders, choice.slot.values, strict=True)
        if holder is not None and values
    ]
    return mode([f"{holder.tag!r} {holder.get('class')}" for holder in holders] or [""])


def _is_sound_list(reading: Reading) -> bool:
    """Say whether it is a list of such things, wherever on the page it stands."""
    placed = {name: strength for name, strength in reading.evidence.items() if name != "aside"}
    if reading.survey.whole_page or "one a page" in placed or weights.total(placed, weights.REGION) < 0:
        return False
    return len(reading.usual) > (1 if reading.evidence.get("key", 0) > 0.6 or reading.name else 2)


def _beside(reading: Reading, lists: list[Reading]) -> Reading:
    """A page, or a box around many records, is not one record: it loses the slots that lie in a finer list."""
    region, page = reading.region, reading.survey.whole_page
    finer = [
        other
        for other in lists
        if _complete(other) * len(other.region.spots) > 1.8 * len(region.spots)
        and (page or other.evidence["fields"] > 0.55 * reading.evidence.get("fields", 0))
    ]
    records = {element for other in finer for element in other.region.elements} - region.elements
    if not records:
        return reading
    outside = reading.keeping(lambda choice: not _lies_in(choice, records, region.elements))
    rivals = [
        other.evidence.get("share", 0)
        * min(1.0, max(0.0, other.score) / SETTLED)
        * (1 - 0.5 * other.evidence.get("plain names", 0))
        for other in finer
    ]
    return replace(outside, rival_list=max(rivals)) if page else outside


def _complete(reading: Reading) -> float:
    """Return the share of the records that have the second commonest property."""
    return sorted(reading.cover.values())[-2]


def _lies_in(choice: Choice, records: set[Element], own: set[Element]) -> bool:
    def inside(holder: Element) -> bool:
        around = (holder, *holder.iterancestors())
        return next((element in records for element in around if element in records or element in own), False)

    holders = [holder for holder in choice.slot.holders if holder is not None]
    return 2 * sum(map(inside, holders)) > len(holders)
