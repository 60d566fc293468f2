"""A value given once, in a heading above the records that share it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from kb_builder.discovery.assignment import choices_for
from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.list_names import heads_a_list
from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.proposals import proposals_for
from kb_builder.discovery.readings import USUAL, Reading
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import MARKED, Slot, Title, read_slot
from kb_builder.discovery.vocabulary import HEADING_TAGS, NOT_OF_RECORDS
from kb_builder.pages.labels import pairs_in
from kb_builder.pages.text import Element
from kb_builder.values import Kind
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.paths import MAX_DATED, names_a_day

MAX_HEADING = 120
LOOK_BACK = 4
MAX_GROUP = 300
DATE_LOOK_BACK = 40
"""Elements before the first record among which its date may stand."""

_STRESSED = ("b", "strong", "u")


def with_headings(reading: Reading) -> Reading:
    """Let the properties that no slot in the records holds be read from above them."""
    survey, subject = reading.survey, reading.subject
    missing = [sense for sense in subject.senses if _is_lacking(sense, reading)]
    if survey.whole_page or survey.region.in_data or not missing:
        return reading
    pairs = [
        pair for slot in _heading_slots(reading) for pair in proposals_for(slot, survey, subject) if pair[1] in missing
    ]
    for sense in missing:
        for slot in _date_slots(reading) if sense.type.kind in (Kind.DATE, Kind.DATETIME) else ():
            pairs.append((replace(slot.cut(find=sense.type.kind), fragility=0.6), sense))
    found = choices_for(pairs, subject, survey)
    better = {
        sense: choices
        for sense, choices in found.items()
        if sense not in reading.best or choices[0].worth > reading.best[sense].worth
    }
    return replace(reading, options=reading.options | better) if better else reading


def _is_lacking(sense: Sense, reading: Reading) -> bool:
    if sense.shape in ("name", "prose"):
        return False
    return sense not in reading.best or (reading.cover[sense] < USUAL and "title" not in reading.best[sense].evidence)


def _heading_slots(reading: Reading) -> Iterator[Slot]:
    sample = reading.survey.sample
    records = {spot.anchor for _, spot in reading.survey.region.spots}
    headings: dict[str, Element] = {}
    for sheet, spot in sample:
        for heading in _before(spot.anchor, records, sheet.outline):
            headings.setdefault(_path_of(heading, sheet.outline), heading)
    for path, heading in list(headings.items())[:10]:
        slots = [read_slot(Field(above=path), sample)]
        slots += [
            read_slot(Field(above=path, label=pair.title), sample, Title(pair.title, MARKED))
            for pair in pairs_in(heading)
            if pair.marked
        ]
        for slot in slots:
            if not all(heads_a_list(text, reading.subject) and not names_a_day(text) for text in slot.texts):
                yield replace(slot, fragility=0.5)


def _date_slots(reading: Reading) -> Iterator[Slot]:
    """Yield the nearest line with a date above the first record, and its like above the others."""
    region, sample = reading.region, reading.survey.sample
    sheet, spot = region.spots[0]
    outline, around = sheet.outline, set(spot.anchor.iterancestors())
    place, centre = outline.place.get(spot.anchor, 0), centre_of(sheet, region.sheets)
    start = max(place - DATE_LOOK_BACK, centre - 2 if centre < place else 0)
    for element in reversed(outline.elements[start:place]):
        if element in outline.asides:
            continue
        if element is spot.anchor.getparent() and region.layout == "run":
            dated = [number for number, line in enumerate(outline.lines(element), 1) if _dates_records(line)]
            if len(dated) == 1 and dated[0] <= LOOK_BACK:
                yield read_slot(Field(above=outline.paths_to(element)[0], line=dated[0]), sample)
        elif element not in around and outline.size[element] <= MAX_DATED and _dates_records(outline.text(element)):
            linkless = "[not(.//a)]" * (element.find(".//a") is None)
            slot = read_slot(Field(above=f"{outline.paths_to(element)[0]}{linkless}[has-date()]"), sample)
            if all(region.elements.isdisjoint((one, *one.iterancestors())) for one in slot.holders if one is not None):
                yield slot
            return


def _dates_records(text: str) -> bool:
    return names_a_day(text) and not NOT_OF_RECORDS.search(text)


def _before(anchor: Element, records: set[Element], outline: Outline) -> Iterator[Element]:
    """Yield the short texts that come just before the record's group, at each level around it."""
    for level in (anchor, *list(anchor.iterancestors())[:LOOK_BACK]):
        before = [one for one in islice(level.itersiblings(preceding=True), MAX_GROUP) if outline.size.get(one)]
        others = [one for one in before if one not in records][: 4 if level is anchor else 2]
        yield from (one for one in others if outline.size[one] <= MAX_HEADING and _may_be_heading(one))
        # Among paragraphs or rows that are marked alike, a heading is one that starts in bold.
        if level is anchor and _leading_stress(anchor) is None:
            stressed = (stress for one in before if (stress := _leading_stress(one)) is not None)
            yield from (one for one in islice(stressed, 1) if 0 < outline.size.get(one, 0) <= MAX_HEADING)


def _leading_stress(element: Element) -> Element | None:
    while element.tag not in _STRESSED:
        if (element.text or "").strip() or not len(element):
            return None
        element = element[0]
    return element


def _may_be_heading(element: Element) -> bool:
    """A table's header, a form and a row of links to filter by are not."""
    if element.tag in ("thead", "form") or (element.tag == "tr" and len(element) > 1):
        return False
    return len(element.findall(".//a")) < 3 and element.find(".//input") is None


def _path_of(heading: Element, outline: Outline) -> str:
    if marks_of(heading):
        return outline.paths_to(heading)[0]
    if heading.tag == "tr":
        return f"{outline.paths_to(heading)[0]}[count(*)=1]"
    return f"//{step_of(heading)}" if heading.tag in HEADING_TAGS - {"h2", "h3"} else outline.paths_to(heading)[0]
