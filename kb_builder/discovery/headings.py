"""A value given once, in a heading above the records that share it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from statistics import median

from kb_builder.discovery.assignment import Choice, choices_for
from kb_builder.discovery.days import MAX_HEADING, carried_date, date_slots, path_to_like, under_every_day
from kb_builder.discovery.list_names import heads_a_list
from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.proposals import proposals_for
from kb_builder.discovery.readings import USUAL, Reading
from kb_builder.discovery.regions import LOOKED_AT, Region, Sheet
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import MARKED, Slot, Title, read_slot
from kb_builder.discovery.vocabulary import DAYS, HEADING_TAGS
from kb_builder.pages.labels import pairs_in
from kb_builder.pages.text import Element
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.paths import names_a_day, quoted, select_elements

LOOK_BACK = 4
MAX_GROUP = 300

_STRESSED = ("b", "strong", "u")


def with_headings(reading: Reading) -> Reading:
    """Let the properties that no slot in the records holds be read from above them."""
    survey, subject = reading.survey, reading.subject
    if survey.whole_page or survey.region.in_data:
        return reading
    dates = [sense for sense in subject.senses if sense.type.kind in DAYS]
    for sense in [one for one in dates if one in reading.best] or dates[:1]:
        if slot := carried_date(reading, sense):
            reading = replace(reading, options=reading.options | choices_for([(slot, sense)], subject, survey))
    missing = [sense for sense in subject.senses if _is_lacking(sense, reading)]
    slots = _heading_slots(reading) if missing else ()
    pairs = [pair for slot in slots for pair in proposals_for(slot, survey, subject) if pair[1] in missing]
    for sense in (one for one in missing if one in dates):
        pairs += [(replace(slot.cut(find=sense.type.kind), fragility=0.6), sense) for slot in date_slots(reading)]
    better = {
        sense: choices
        for sense, choices in choices_for(pairs, subject, survey).items()
        if (own := reading.best.get(sense)) is None or _is_better(choices[0], own) or _is_apart(own, reading)
    }
    better = {sense: [under_every_day(one, reading) for one in choices] for sense, choices in better.items()}
    return replace(reading, options=reading.options | better) if better else reading


def _is_better(above: Choice, own: Choice) -> bool:
    """One value above all the records, such as today's date, does not replace the different ones that many have."""
    is_varied = len(set(own.slot.texts)) > 2 and 3 * own.slot.filled > len(own.slot.values) and not own.slot.source
    return above.worth > own.worth and not (is_varied and len(set(above.slot.texts)) == 1)


def _is_lacking(sense: Sense, reading: Reading) -> bool:
    if sense.shape in ("name", "prose"):
        return False
    if sense not in reading.best or _is_apart(reading.best[sense], reading):
        return True
    # A run takes in the heading that stands among the records, titled or not.
    return reading.cover[sense] < USUAL and (
        reading.region.layout == "run" or "title" not in reading.best[sense].evidence
    )


def _is_apart(choice: Choice, reading: Reading) -> bool:
    """Say whether its values stand only in rows that have nothing else, and so head the rows below them."""
    rows = zip(choice.slot.values, reading.survey.sample, strict=True)
    lone = [len(sheet.outline.lines(spot.element)) == 1 for values, (sheet, spot) in rows if values]
    return all(lone) and 0 < len(lone) <= len(choice.slot.values) / 2 and reading.name is not None


def _records_of(reading: Reading) -> set[Element]:
    """Return where the region's records stand. Among rows of several cells, one with a single text is none."""
    region = reading.region
    if median(_filled_cells(spot.anchor) for _, spot in reading.survey.sample) < 2:
        return {spot.anchor for _, spot in region.spots} - _nameless(reading)
    return {spot.anchor for _, spot in region.spots if _filled_cells(spot.anchor) > 1}


def _nameless(reading: Reading) -> set[Element]:
    """Return the first places of a list at which its names are not found."""
    if not (name := reading.name) or reading.region.layout == "table":
        return set()
    return {spot.anchor for sheet, spot in reading.region.spots[:LOOKED_AT] if not sheet.reader.read(name.field, spot)}


def _filled_cells(row: Element) -> int:
    return sum(bool(len(cell) or (cell.text or "").strip()) for cell in row) if row.tag == "tr" else 0


def _heading_slots(reading: Reading) -> Iterator[Slot]:
    sample = reading.survey.sample
    records = _records_of(reading)
    headings: dict[str, list[Element]] = {}
    for sheet, spot in sample:
        for heading in _before(spot.anchor, records, sheet.outline):
            headings.setdefault(_path_of(heading, sheet, reading.region), []).append(heading)
    for path, alike in list(headings.items())[:10]:
        ways = [Field(above=path)]
        titles = dict.fromkeys(pair.title for heading in alike[:4] for pair in pairs_in(heading) if pair.marked)
        ways += [Field(above=f"{path}[contains(., {quoted(title.split()[0])})]", label=title) for title in titles]
        ways = [way for way in ways if not _trails(way.above or "", reading.region)]
        for slot in (read_slot(way, sample, Title(way.label, MARKED) if way.label else None) for way in ways):
            if not all(heads_a_list(text, reading.subject) and not names_a_day(text) for text in slot.texts):
                yield replace(slot, fragility=0.5)


def _trails(path: str, region: Region) -> bool:
    """Say whether what the path finds comes after each record, so that the one above a record is another's."""
    sheet = region.spots[0][0]
    place = sheet.outline.place
    records = [place[spot.anchor] for own, spot in region.spots if own is sheet and spot.anchor in place]
    found = [place[one] for one in select_elements(path, sheet.document.root, sheet.document) if one in place]
    return bool(records and found) and min(found) > records[0] and 2 * len(found) > len(records)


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
    """A table's header, a form, a row of links to filter by and a column of values are not."""
    if (rows := element.findall(".//tr"))[2:] and all(len(row) == 1 for row in rows):
        return False
    if element.tag in ("thead", "form") or _filled_cells(element) > 1:
        return False
    return len(element.findall(".//a")) < 3 and element.find(".//input") is None


def _path_of(heading: Element, sheet: Sheet, region: Region) -> str:
    if not marks_of(heading) and heading.tag in HEADING_TAGS - {"h2", "h3"}:
        return f"//{step_of(heading)}"
    is_row = heading.tag == "tr" and not marks_of(heading)
    return path_to_like(heading, sheet, region) + "[count(*[normalize-space()])=1]" * is_row
