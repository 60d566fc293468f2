"""A value given once, in a heading above the records that share it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from statistics import median

from kb_builder.discovery.assignment import Choice, choices_for
from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.list_names import heads_a_list
from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.proposals import proposals_for
from kb_builder.discovery.readings import USUAL, Reading
from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import MARKED, Slot, Title, read_slot
from kb_builder.discovery.vocabulary import HEADING_TAGS, NOT_OF_RECORDS
from kb_builder.pages.labels import pairs_in
from kb_builder.pages.text import INLINE, Element, text_of, tidy
from kb_builder.values import Kind, find
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.paths import MAX_DATED, names_a_day, select_elements

MAX_HEADING = 120
LOOK_BACK = 4
MAX_GROUP = 300
DATE_LOOK_BACK = 40
"""Elements before the first record among which its date may stand."""

_STRESSED = ("b", "strong", "u")
_TEXT_BEFORE = "preceding-sibling::node()[1]/self::text()"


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
        if (own := reading.best.get(sense)) is None or choices[0].worth > own.worth or _is_apart(own, reading)
    }
    return replace(reading, options=reading.options | better) if better else reading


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
        return {spot.anchor for _, spot in region.spots}
    return {spot.anchor for _, spot in region.spots if _filled_cells(spot.anchor) > 1}


def _filled_cells(row: Element) -> int:
    return sum(bool(len(cell) or (cell.text or "").strip()) for cell in row) if row.tag == "tr" else 0


def _heading_slots(reading: Reading) -> Iterator[Slot]:
    sample = reading.survey.sample
    records = _records_of(reading)
    headings: dict[str, Element] = {}
    for sheet, spot in sample:
        for heading in _before(spot.anchor, records, sheet.outline):
            headings.setdefault(_path_of(heading, sheet, reading.region), heading)
    for path, heading in list(headings.items())[:10]:
        if _trails(path, reading.region):
            continue
        slots = [read_slot(Field(above=path), sample)]
        slots += [
            read_slot(Field(above=path, label=pair.title), sample, Title(pair.title, MARKED))
            for pair in pairs_in(heading)
            if pair.marked
        ]
        for slot in slots:
            if not all(heads_a_list(text, reading.subject) and not names_a_day(text) for text in slot.texts):
                yield replace(slot, fragility=0.5)


def _trails(path: str, region: Region) -> bool:
    """Say whether what the path finds comes after each record, so that the one above a record is another's."""
    sheet = region.spots[0][0]
    place = sheet.outline.place
    records = [place[spot.anchor] for own, spot in region.spots if own is sheet and spot.anchor in place]
    found = [place[one] for one in select_elements(path, sheet.document.root, sheet.document) if one in place]
    return bool(records and found) and min(found) > records[0] and 2 * len(found) > len(records)


def _date_slots(reading: Reading) -> Iterator[Slot]:
    """Yield the nearest line with a date above the first record, and its like above the others."""
    region, sample = reading.region, reading.survey.sample
    sheet, spot = next(one for one in region.spots if one[1].anchor not in region.date_lines)
    outline, around = sheet.outline, set(spot.anchor.iterancestors())
    place, centre = outline.place.get(spot.anchor, 0), centre_of(sheet, region.sheets)
    start = max(place - DATE_LOOK_BACK, centre - 2 if centre < place else 0)
    for element in reversed(outline.elements[start:place]):
        if element in outline.asides:
            continue
        if _follows_dated_text(element) and element not in region.elements - {spot.anchor}:
            path = f"{outline.paths_to(outline.parent[element])[0]}/*[has-date({_TEXT_BEFORE})]"
            yield read_slot(Field(above=path, path=_TEXT_BEFORE), sample)
            return
        if element is spot.anchor.getparent() and region.layout == "run":
            dated = [number for number, line in enumerate(outline.lines(element), 1) if _dates_records(line)]
            if len(dated) == 1 and dated[0] <= LOOK_BACK:
                yield read_slot(Field(above=outline.paths_to(element)[0], line=dated[0]), sample)
        elif element in around and element.tag == "li" and _dates_records(outline.lines(element)[0]):
            if region.elements.isdisjoint(one for one in element[:1] if not (element.text or "").strip()):
                yield read_slot(Field(above=outline.paths_to(element)[0], line=1), sample)
                return
        elif element not in around and outline.size[element] <= MAX_DATED and _dates_records(outline.text(element)):
            linkless = "[not(.//a)]" * (element.find(".//a") is None)
            slot = read_slot(Field(above=f"{_path_to_like(element, sheet, region)}{linkless}[has-date()]"), sample)
            if all(_stands_alone(one, region) for one in slot.holders if one is not None):
                yield slot
            return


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
    if element.tag in ("thead", "form") or _filled_cells(element) > 1:
        return False
    return len(element.findall(".//a")) < 3 and element.find(".//input") is None


def _path_of(heading: Element, sheet: Sheet, region: Region) -> str:
    if not marks_of(heading) and heading.tag in HEADING_TAGS - {"h2", "h3"}:
        return f"//{step_of(heading)}"
    is_row = heading.tag == "tr" and not marks_of(heading)
    return _path_to_like(heading, sheet, region) + "[count(*[normalize-space()])=1]" * is_row


def _path_to_like(heading: Element, sheet: Sheet, region: Region) -> str:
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
