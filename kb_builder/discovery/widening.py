"""The records that a region's path leaves out: those that stand deeper, in another box, or under other marks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.readings import Reading, read_region
from kb_builder.discovery.regions import GLANCE, Region, region_for, spread
from kb_builder.discovery.repeats import paths_under
from kb_builder.discovery.survey import Survey
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use
from kb_builder.wrappers.language import Rule
from kb_builder.wrappers.regions import WRAPPING

MAX_WRAPPERS = 3
_LINES = ("p", "div", "li")
_COLUMN = on_use(r"left|right|side|main|cent(?:er|re)|content|\b[lr]\b", re.I)


def widest(reading: Reading) -> Region:
    """Return the reading's region, or one with further records that have most of the same properties."""
    region = reading.region
    sheet, spot = region.spots[len(region.spots) // 2]
    if region.layout == "page" or region.in_data or region.rule.across or len(reading.usual) < 2:
        return region
    if spot.anchor not in sheet.outline.parent or (spot.header and spot.anchor.tag != "tr"):
        return region
    ways = (_under_other_marks, _at_any_depth, _in_like_boxes)
    rules = dict.fromkeys(rule for way in ways for rule in way(reading, spot.anchor, sheet.outline))
    titles = {column.title for column in spot.header.columns} if spot.header else set()
    is_title, least = titles.__contains__ if titles else None, min(2, len(titles))
    regions = (region_for(rule, region.layout, region.sheets, is_title, least) for rule in rules if rule != region.rule)
    for wider in sorted(regions, key=lambda one: len(one.spots)):
        if _continues(reading, region, wider):
            region = wider
    return region


def _under_other_marks(reading: Reading, anchor: Element, outline: Outline) -> Iterator[Rule]:
    region = reading.region
    for step in (*marks_of(anchor), step_of(anchor)) if region.layout == "list" else ():
        yield from (Rule("", (), path) for path in paths_under(outline, outline.parent[anchor], step))
    if region.rule.starts in marks_of(anchor):
        yield replace(region.rule, starts=step_of(anchor))


def _at_any_depth(reading: Reading, anchor: Element, outline: Outline) -> Iterator[Rule]:
    """On a page that is written by hand, some records stand in a wrapper that the others lack, or have another tag."""
    region, boxes = reading.region, _boxes_around(anchor)
    around = outline.paths_to(boxes[-1])[0]
    if region.layout != "run":
        step = "table/*/tr" if region.layout == "table" else _like(anchor, region)
        yield Rule("", (), f"{around}//{step}")
        if step.startswith(tuple(f"{tag}[" for tag in _LINES)) and not marks_of(anchor) and _is_telling(reading):
            any_line = " or ".join(f"self::{tag}" for tag in _LINES)
            yield Rule("", (), f"{around}//*[{any_line}]{step.removeprefix(str(anchor.tag))}")
        return
    if boxes[0].tag not in WRAPPING:
        yield replace(region.rule, records=f"{around}//{step_of(boxes[0])}")
    yield from (replace(region.rule, records=outline.paths_to(box)[0], deep=True) for box in boxes)


def _in_like_boxes(reading: Reading, anchor: Element, outline: Outline) -> Iterator[Rule]:
    """A list may come in sections, each with a name of its own. A page's columns are no such sections."""
    region, boxes = reading.region, _boxes_around(anchor)
    is_telling = _is_telling(reading)
    for above in islice(boxes[-1].iterancestors(), 2):
        is_column = boxes[-1].tag == "td" or _COLUMN.search(f"{boxes[-1].get('id')} {boxes[-1].get('class')}")
        if (is_column and not is_telling) or above.tag == "html":
            return
        steps = [step_of(box) if is_telling else _with_classes(box) for box in reversed(boxes)]
        path = "/".join([outline.paths_to(above)[0], *steps])
        if region.layout == "table":
            yield Rule("", (), f"{path.rpartition('/')[0]}/*/tr")
        else:
            yield replace(region.rule, records=path if region.rule.starts else f"{path}/{_like(anchor, region)}")
        boxes.append(above)


def _is_telling(reading: Reading) -> bool:
    """Say whether its records have more than names, dates and prices, which a sidebar has too."""
    return any(not sense.common and sense.shape != "money" for sense in reading.usual)


def _boxes_around(anchor: Element) -> list[Element]:
    """Return the few elements around a record, up to the first that is marked."""
    above = list(islice(anchor.iterancestors(), MAX_WRAPPERS + 1 + (anchor.tag == "tr")))
    plain = len(list(takewhile(lambda up: not marks_of(up) and up.tag != "body", above)))
    return above[: plain + 1]


def _with_classes(box: Element) -> str:
    classes = [mark for mark in marks_of(box) if "has-class" in mark]
    return classes[0] if classes else step_of(box) + "[not(@class)]" * (box.get("class") is None and box.tag != "tbody")


def _like(anchor: Element, region: Region) -> str:
    """Return a step to the elements with the mark and the children that all the records have."""
    marks = set.intersection(*(set(marks_of(spot.anchor)) for _, spot in region.typical(8)))
    kinds = [{next(iter(marks_of(child)), step_of(child)) for child in spot.anchor} for _, spot in region.typical(8)]
    tests = "".join(f"[{kind}]" for kind in sorted(set.intersection(*kinds))[:3])
    return f"{min(marks, default=step_of(anchor))}{tests}"


def _continues(reading: Reading, region: Region, wider: Region) -> bool:
    """Say whether the wider region has these records and more, and the rest have most of the same properties."""
    own = set(region.anchors)
    rest = [(sheet, spot) for sheet, spot in wider.spots if spot.anchor not in own]
    # A first run that no starter leads stands for its whole container, which may be another one.
    lost = own.difference(wider.anchors, (one.getparent() for one in region.anchors if region.is_parted))
    if lost or len(wider.spots) <= len(region.spots) or wider.doubles(region):
        return False
    # What several pages share is their template.
    if rest[1:] and 2 * len({sheet.outline.text(spot.element) for sheet, spot in rest[:40]}) <= len(rest[:40]):
        return False
    around = {up for _, spot in region.sample(12) for up in spot.anchor.iterancestors()}
    for sheet, spot in spread(rest, 12):
        if spot.anchor in sheet.outline.zones.asides or spot.anchor in sheet.outline.zones.related:
            return False
        is_nested = not wider.elements.isdisjoint((*around, *spot.anchor.iterancestors()))
        if is_nested and not (wider.rule.deep or wider.is_parted):
            return False
    alike = [(sheet, spot) for sheet, spot in spread(rest, 12) if region.resembles(spot)]
    others = read_region(Survey(wider, spread(alike if 2 * len(alike) >= len(rest) else rest, GLANCE)), reading.subject)
    return len({*others.usual} & {*reading.usual}) > max(1, len(reading.usual) / 2)
