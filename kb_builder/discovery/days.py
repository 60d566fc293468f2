"""A date given once, above the records of its day or in the first of them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.outline import marks_of, step_of
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.regions import Region, Sheet, is_date_line
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot, read_slot
from kb_builder.discovery.vocabulary import DAYS, HEADING_TAGS, NOT_OF_RECORDS
from kb_builder.pages.text import INLINE, Element, text_of, tidy
from kb_builder.values import Kind, find, read_column
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.paths import MAX_DATED, names_a_day, select_elements

MAX_HEADING = 120
LEADING_LINES = 4
DATE_LOOK_BACK = 40
"""Elements before the first record among which its date may stand."""

_TEXT_BEFORE = "preceding-sibling::node()[1]/self::text()"


def carried_date(reading: Reading, sense: Sense) -> Slot | None:
    """Return the slot of a date that only the first record of each day gives, at its very start."""
    region = reading.region
    sheet, spot = region.spots[0]
    # A run that a line break or a rule starts has its first part after that.
    parts = spot.anchor if len(spot.anchor) else spot.anchor.itersiblings()
    lead = next((part for part in parts if sheet.outline.size.get(part)), None)
    if lead is None or lead.tag in INLINE or (spot.anchor.text or "").strip() or not is_date_line(lead):
        return None
    path = f"{path_to_like(lead, sheet, region)}{'[1]' * (lead.tag in ('td', 'th'))}[has-date()]"
    leads = select_elements(path, sheet.document.root, sheet.document)
    if len(leads) > 0.8 * sum(own is sheet for own, _ in region.spots) or not _open_days(leads, sense):
        return None
    slot = read_slot(Field(above=path), reading.survey.sample).cut(find=sense.type.kind)
    own = reading.best[sense].slot.values if sense in reading.best else []
    agrees = all(carried[0] in given[0] for given, carried in zip(own, slot.values, strict=False) if given and carried)
    # Records of unknown date would all come last.
    is_shared = any(len(list(alike)) > 1 for day, alike in groupby(slot.values) if day != slot.values[-1])
    return slot if agrees and is_shared else None


def _open_days(leads: list[Element], sense: Sense) -> bool:
    """Say whether they span rows, or come in order with no day given twice."""
    days = [value.lexical or "" for value in read_column(list(map(text_of, leads[:50])), sense.type)]
    return any(lead.get("rowspan") for lead in leads) or sorted(set(days)) in (days, days[::-1])


def date_slots(reading: Reading) -> Iterator[Slot]:
    """Yield the nearest line with a date above the first record, and its like above the others."""
    region, sample = reading.region, reading.survey.sample
    sheet, spot = next(one for one in region.spots if one[1].anchor not in region.date_lines)
    outline, around = sheet.outline, set(spot.anchor.iterancestors())
    place, centre = outline.place.get(spot.anchor, 0), centre_of(sheet, region.sheets)
    start = max(place - DATE_LOOK_BACK, centre - 2 if centre < place else 0)
    for element in reversed(outline.elements[start:place]):
        if element in outline.zones.asides:
            continue
        if _follows_dated_text(element) and element not in region.elements - {spot.anchor}:
            path = f"{outline.paths_to(outline.parent[element])[0]}/*[has-date({_TEXT_BEFORE})]"
            yield read_slot(Field(above=path, path=_TEXT_BEFORE), sample)
            return
        if element is spot.anchor.getparent() and region.layout == "run":
            dated = [number for number, line in enumerate(outline.lines(element), 1) if _dates_records(line)]
            if len(dated) == 1 and dated[0] <= LEADING_LINES:
                yield read_slot(Field(above=outline.paths_to(element)[0], line=dated[0]), sample)
        elif element in around and element.tag == "li" and _dates_records(outline.lines(element)[0]):
            if region.elements.isdisjoint(one for one in element[:1] if not (element.text or "").strip()):
                yield read_slot(Field(above=outline.paths_to(element)[0], line=1), sample)
                return
        elif element not in around and outline.size[element] <= MAX_DATED and _dates_records(outline.text(element)):
            linkless = "[not(.//a)]" * (element.find(".//a") is None)
            slot = read_slot(Field(above=f"{path_to_like(element, sheet, region)}{linkless}[has-date()]"), sample)
            if all(_stands_alone(one, region) for one in slot.holders if one is not None):
                yield slot
            return


def under_every_day(choice: Choice, reading: Reading) -> Choice:
    """Where the days' headings are marked in several ways, take them all, or records get an earlier one's date."""
    way, kind, heading = choice.slot.field, choice.sense.type.kind, choice.slot.holder
    sheet = reading.survey.sample[choice.slot.first or 0][0]
    if kind not in DAYS or not way.above or way.path or way.line:
        return choice
    if heading is None or heading not in sheet.outline.parent:
        return choice
    block = next(up for up in (heading, *heading.iterancestors()) if up.tag not in INLINE)
    box = sheet.outline.paths_to(sheet.outline.parent[block])[0]
    path, count = way.above, len(select_elements(way.above, sheet.document.root, sheet.document))
    for wider in (f"{box}{step}[not(.//a)][has-date()]" for step in ("/*", f"//{step_of(block)}")):
        found = select_elements(wider, sheet.document.root, sheet.document)
        are_headings = (_dates_records(text_of(one)) and _stands_alone(one, reading.region) for one in found[:50])
        if len(found) > count and all(are_headings) and _open_days(found, choice.sense):
            path, count = wider, len(found)
    if path == way.above:
        return choice
    return replace(choice, slot=read_slot(way._replace(above=path, label=None, find=kind), reading.survey.sample))


def _stands_alone(heading: Element, region: Region) -> bool:
    """Say whether it is outside the records or, where they take in what stands between them, a whole part of one."""
    part = next((up for up in (heading, *heading.iterancestors()) if up in region.elements), None)
    return part is None or text_of(part) == text_of(heading)


def _follows_dated_text(element: Element) -> bool:
    """Say whether a line with a date stands just before it, in no element of its own."""
    before, parent = element.getprevious(), element.getparent()
    if parent is None or (element.tag in INLINE or (before is not None and before.tag in INLINE)):
        return False
    text = tidy((parent.text if before is None else before.tail) or "")
    return len(text) <= MAX_HEADING and _dates_records(text)


def _dates_records(text: str) -> bool:
    """Only the words up to the date say what it is the date of."""
    return names_a_day(text) and not NOT_OF_RECORDS.search(text, 0, find(text, Kind.DATE)[-1][1] + 6)


def path_to_like(heading: Element, sheet: Sheet, region: Region) -> str:
    """Return a path to the heading and to those of the other groups, even where each group has a name of its own."""
    outline = sheet.outline
    marked = next((up for up in (heading, *heading.iterancestors()) if marks_of(up)), None)
    if marked is not None and all(outline.mark_counts[mark] == 1 for mark in marks_of(marked)):
        anchors = [spot.anchor for own, spot in region.spots if own is sheet and spot.anchor in outline.parent]
        ends = anchors[:1] + anchors[-1:]
        around = [marked in anchor.iterancestors() for anchor in ends]
        if ends and not all(around) and (heading.tag in HEADING_TAGS or any(around)):
            return outline.path_to_all([heading, *ends])
    return outline.paths_to(heading)[0]
