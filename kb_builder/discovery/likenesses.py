"""The regions around the names that are like a class's examples, or around codes, wherever on the page they stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.regions import Region, Sheet, region_for
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import innermost
from kb_builder.pages.text import INLINE, Element, tidy
from kb_builder.wrappers.language import BLANK_LINE, LINE, Rule

LEAST_ALIKE = 3
ALIKE = 0.7
MAX_TEXT = 200
MAX_ELEMENTS = 200
"""Of one record, as many as are looked at for further names."""


def has_spare_names(reading: Reading) -> bool:
    """Say whether some of its records hold several names in like markup, and so may be groups of records."""
    if reading.name is None or reading.survey.whole_page or reading.region.in_data:
        return False
    records = (islice(spot.element.iter(), MAX_ELEMENTS) for _, spot in reading.survey.sample)
    return any(len(alike) > 1 for record in records for alike in _alike(record, reading.name.sense))


def regions_like_examples(reading: Reading) -> Iterator[Region]:
    """Yield the lists and the runs that have one such name in each record."""
    sense, sheets = reading.subject.name_sense, reading.region.sheets
    alike = _alike(sheets[0].outline.elements[1:], sense) if sense else []
    return _regions_around(max(alike, key=len, default=[]), sheets)


def regions_of_spare_codes(reading: Reading) -> Iterator[Region]:
    """Yield the lists and the runs with one code in each record, where many of the reading's have several."""
    codes = next((one for sense, one in reading.best.items() if sense.shape == "code"), None)
    if codes is None or reading.survey.whole_page or reading.region.in_data or codes.slot.holder is None:
        return
    if 3 * sum(len(values) > 1 for values in codes.slot.values) > codes.slot.filled:
        sheet, tag = reading.region.sheets[0], innermost(codes.slot.holder).tag
        spots = (spot for own, spot in reading.region.spots[:MAX_ELEMENTS] if own is sheet)
        texts = {text for spot in spots for text in sheet.reader.read(codes.field, spot)}
        values = [one for one in sheet.outline.elements if one.tag == tag and (one.text or "").strip() in texts]
        yield from _regions_around(values, reading.region.sheets)


def _regions_around(values: list[Element], sheets: Sequence[Sheet]) -> Iterator[Region]:
    if len(values) >= LEAST_ALIKE:
        rules = _rules(values, sheets[0].outline)
        regions = (region_for(rule, "run" if rule.starts else "list", sheets) for rule in rules)
        yield from (region for region in regions if len(region.spots) >= LEAST_ALIKE)


def _alike(elements: Iterable[Element], sense: Sense) -> list[list[Element]]:
    """Return the elements with a line that is like the property's values, once for each, grouped by their markup."""
    found: dict[object, dict[str, Element]] = {}
    for element in elements if sense.examples.texts or sense.known else ():
        for line in (element.text, *(child.tail for child in islice(element.iterchildren("br"), MAX_ELEMENTS))):
            text = tidy(line) if line and len(line) <= MAX_TEXT else ""
            if text and (text.casefold() in sense.known or sense.examples.likeness(text) >= ALIKE):
                block = next((up.tag for up in (element, *element.iterancestors()) if up.tag not in INLINE), None)
                found.setdefault((element.tag, element.get("class"), block), {})[text] = element
    return [list(alike.values()) for alike in found.values()]


def _rules(values: list[Element], outline: Outline) -> Iterator[Rule]:
    if len(set(values)) < len(values):
        yield Rule("", (), _path_to(values, outline), BLANK_LINE)
        return
    parts = _parts_around(values)
    step = Counter(_step(part, parts) for part in parts).most_common(1)[0][0]
    parts = [part for part in parts if _step(part, parts) == step]
    yield Rule("", (), _path_to(parts, outline, step))
    is_plain = step == "p" and parts[0] is not values[0]
    yield from _runs(parts, f"p[.//{step_of(values[0])}]" if is_plain else step, outline)


def _runs(parts: list[Element], step: str, outline: Outline) -> Iterator[Rule]:
    """Yield the runs that separators part or the `step` starts, and those that start as each of their boxes does."""
    boxes = list(dict.fromkeys(outline.parent[part] for part in parts))
    parting = (starts for tag, starts in (("hr", "hr"), ("br", BLANK_LINE)) if any(box.findall(tag) for box in boxes))
    starts = next(parting, step)
    around = {up for box in boxes for up in box.iterancestors()}
    if outer := [box for box in boxes if box in around]:
        yield Rule("", (), _path_to(outer[:1], outline), starts, deep=True)
        return
    for one in (starts, LINE) if starts == BLANK_LINE else (starts,):
        yield Rule("", (), _path_to(boxes, outline), one)
    if len(firsts := {step_of(box[0]) for box in boxes}) == 1 and firsts != {step_of(parts[0])}:
        yield Rule("", (), _path_to(boxes, outline), firsts.pop())


def _path_to(elements: list[Element], outline: Outline, step: str | None = None) -> str:
    distinct = list(dict.fromkeys(elements))
    if not distinct[1:]:
        return outline.paths_to(distinct[0])[0]
    path = outline.path_to_all(distinct, of_any_tag=step is None)
    return f"{path.rpartition('/')[0]}/{step}" if step else path


def _parts_around(values: list[Element]) -> list[Element]:
    """Return the element around each value that holds no other: no larger than where values stand close."""
    held = Counter(up for value in values for up in value.iterancestors())
    lines = [[value, *(up for up in value.iterancestors() if held[up] == 1)] for value in values]
    heights = sorted(map(len, lines))
    return [line[: heights[len(heights) // 5]][-1] for line in lines]


def _step(part: Element, parts: list[Element]) -> str:
    return next((mark for mark in marks_of(part) if mark in marks_of(parts[len(parts) // 2])), step_of(part))
