"""Ranking the regions of some pages for a class, and studying the best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from lxml import etree
from propcache.api import cached_property

from kb_builder.discovery.articles import is_article
from kb_builder.discovery.further import dated_regions, finer_regions, lists_around, lone_records_around, turned_regions
from kb_builder.discovery.headers import header_regions
from kb_builder.discovery.likenesses import has_spare_names, regions_like_examples, regions_of_spare_codes
from kb_builder.discovery.readings import Reading, read_region
from kb_builder.discovery.regions import GLANCE, STUDY, Region, Sheet, page_region
from kb_builder.discovery.repeats import repeated_regions
from kb_builder.discovery.rival_lists import is_sound_list
from kb_builder.discovery.rivalry import judged
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.shapes import length
from kb_builder.discovery.slots import Location, innermost
from kb_builder.discovery.standing import claim_to_page
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import MOMENTS
from kb_builder.discovery.widening import widest
from kb_builder.discovery.zones import MENU_ENTRY

SURE_SLOT, NEAR = 3, 4
"""The score of a sure slot, and how far below it one is still a rival."""
SETTLED = 5.5
"""After a list with this score, regions that could not beat it are not tried."""

_OUTSIDE_LINKS = etree.XPath(".//text()[not(ancestor::a)][normalize-space()]")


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
        if not _is_menu(survey.region) and not any(_rules_out(reading, survey.region, settled) for reading in readings):
            readings.append(read_region(survey, subject))
    for further in (_around_values, _around_examples, _finer_than):
        seen = {reading.region.identity for reading in readings}
        regions = {region.identity: region for region in further(readings)}
        readings += [read_region(_glance_at(one), subject) for identity, one in regions.items() if identity not in seen]
    return sorted(judged(readings), key=lambda reading: -reading.score)


def _around_values(readings: list[Reading]) -> Iterator[Region]:
    """Yield the lists that a whole page's values stand in. A short one ranks below the page's menus as a repeat."""
    page = next((reading for reading in readings if reading.survey.whole_page), None)
    if page is None or (page.subject_strength > 1 and "named as a list" not in page.evidence):
        return
    if any(is_sound_list(one) and one.score > page.score + 2 for one in readings):
        return
    for choice in sorted(page.best.values(), key=lambda choice: -choice.score)[:4]:
        slot = choice.slot
        if slot.first is not None and slot.holder is not None and not (slot.field.many and slot.title):
            value, sheet = innermost(slot.holder), page.survey.sample[slot.first][0]
            yield from lists_around(value, sheet, page.region.sheets)
            if "list heading" in page.evidence and choice is not page.name:
                yield from lone_records_around(value, sheet, page.region.sheets)


def _around_examples(readings: list[Reading]) -> Iterator[Region]:
    """The list may rank low as a repeat, stand in what is marked as an aside, or lie within the best one's records."""
    best = max(readings, key=lambda reading: reading.score)
    if best.score < SETTLED or has_spare_names(best) or (best.survey.whole_page and best.subject_strength <= 1):
        yield from regions_like_examples(best)
    for reading in sorted(readings, key=lambda reading: -reading.score)[:3]:
        yield from regions_of_spare_codes(reading)


def _finer_than(readings: list[Reading]) -> Iterator[Region]:
    """Yield the regions that part the records of the best lists, or leave out what only looks like one."""
    for reading in sorted(readings, key=lambda reading: -reading.score)[:2]:
        if (
            reading.name
            and not reading.usual[1:]
            and any(sense.type.kind in MOMENTS for sense in reading.subject.senses)
        ):
            yield from dated_regions(reading.region)
        if (lead := reading.name) and reading.score > -1:
            yield from turned_regions(reading.region)
            holders = zip(reading.survey.sample, lead.slot.holders, strict=True)
            names = [(sheet, innermost(holder)) for (sheet, _), holder in holders if holder is not None]
            yield from finer_regions(reading.region, names)


def studied(reading: Reading) -> Reading:
    """Read the region again on more records, after widening it to any like records that its path leaves out."""
    wider = _studied_in(widest(reading), reading)
    # A wider region whose records lack half of the usual properties has cut each record in two.
    is_worse = wider.region is not reading.region and 2 * len(wider.usual) <= len(reading.usual)
    return _studied_in(reading.region, reading) if is_worse else wider


def _studied_in(region: Region, reading: Reading) -> Reading:
    if region is reading.region and len(reading.survey.sample) >= len(region.typical(STUDY)):
        return reading
    survey = Survey(region, region.varied(STUDY), _prospects(reading), reading.survey.hopeless)
    return read_region(survey, reading.subject).among(reading.rivalry)


def _prospects(reading: Reading) -> dict[Location, list[Sense]]:
    """A property with a sure slot in every record keeps only that slot's near rivals. The others may be anywhere."""
    seen = reading.survey
    floors = {
        sense: one.score - NEAR
        for sense, one in reading.best.items()
        if one.score > SURE_SLOT and one.slot.filled == len(seen.sample)
    }
    prospects = {}
    for slot in seen.slots:
        if slot.filled > 2:
            scores = seen.hopeful.get(slot.location, {})
            senses = reading.subject.senses if scores else ()
            prospects[slot.location] = [
                one for one in senses if one not in floors or scores.get(one, -inf) > floors[one]
            ]
    return prospects


def _glance_at(region: Region) -> Survey:
    return Survey(region, region.typical(GLANCE))


def _is_menu(region: Region) -> bool:
    """Say whether it stands in an aside and holds nothing but links, without a figure in each."""
    if region.layout == "page" or region.aside < 1:
        return False
    texts = ("".join(map(str, _OUTSIDE_LINKS(spot.element))) for _, spot in region.typical(GLANCE))
    lines = [sheet.outline.text(spot.element) for sheet, spot in region.typical(GLANCE)]
    is_worded = any(length(line) <= MENU_ENTRY or not any(map(str.isdigit, line)) for line in lines)
    return is_worded and sum(len(text.strip()) > 4 for text in texts) < 2


def _is_plain_table(reading: Reading) -> bool:
    """Say whether most of the class's properties have a column under a keyword, which nothing else could beat."""
    titled = sum(choice.evidence.get("title", 0) > 0.9 for choice in reading.best.values())
    return reading.region.share > 0.1 and titled >= max(3, 0.7 * len(reading.subject.senses))


def _rules_out(reading: Reading, other: Region, settled: float) -> bool:
    own, signs = reading.region, reading.evidence.keys()
    if reading.score < settled or "key" not in signs or own.count < 3 or not is_sound_list(reading):
        return False
    if other.layout == "page":
        # A few items soon after each page's own heading may be related to what that names.
        is_headed = "headed" in signs and (len(own.sheets) == 1 or own.count > 8 * len(own.sheets))
        is_main = (is_headed or "paged" in signs) and reading.score > settled + 1
        fills_page = own.share >= 0.5 and len(own.sheets) == 1
        return (
            (is_main or fills_page)
            and own.count >= 5 * len(own.sheets)
            and not signs & {"nothing particular", "remarks"}
            and not is_article(reading.subject, own.sheets)
        )
    # The same rows without their header explain no more.
    is_sure_table = "header" in signs and reading.score > settled + 3
    has_same_rows = is_sure_table and len(other.spots) < 1.2 * len(own.spots) + 2 and other.lies_in(own)
    # Records that have several values each are not the parts of larger ones.
    is_coarser = len(reading.usual) > 2 and len(other.spots) < 0.7 * own.count and own.lies_in(other)
    return has_same_rows or is_coarser or _is_overshadowed(other, own)


def _is_overshadowed(other: Region, own: Region) -> bool:
    anchor = other.spots[len(other.spots) // 2][1].anchor
    is_less = other.share < 0.5 * own.share or (len(other.spots) < len(own.spots) and anchor not in own.elements)
    return own.share >= 0.5 and is_less and (4 * other.share < own.share or claim_to_page(other) <= claim_to_page(own))
