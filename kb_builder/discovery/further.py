"""Further regions that a first reading points to: wider ones, finer ones, and those around a page's values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import Region, Sheet, region_for
from kb_builder.discovery.repeats import LEAST_LIKENESS, RECORD_CHARACTERS, paths_under, without_asides
from kb_builder.pages.text import Element
from kb_builder.wrappers.language import Rule
from kb_builder.wrappers.regions import WRAPPING

MAX_WRAPPERS = 3


def wider_regions(region: Region) -> list[Region]:
    """Return the regions that other paths to its records find, the smallest first."""
    sheet, spot = region.spots[len(region.spots) // 2]
    if region.layout == "page" or region.in_data or region.rule.across or spot.anchor not in sheet.outline.parent:
        return []
    rules = list(_at_any_depth(region, spot.anchor, sheet.outline))
    if region.layout == "list":
        parent, steps = sheet.outline.parent[spot.anchor], (*marks_of(spot.anchor), step_of(spot.anchor))
        rules += [Rule("", (), path) for step in steps for path in paths_under(sheet.outline, parent, step)]
    titles = {column.title for _, one in region.spots[:1] if one.header for column in one.header.columns}
    regions = [
        region_for(rule, region.layout, region.sheets, titles.__contains__ if titles else None, min(2, len(titles)))
        for rule in dict.fromkeys(rules)
    ]
    return sorted(regions, key=lambda one: len(one.spots))


def _at_any_depth(region: Region, anchor: Element, outline: Outline) -> Iterator[Rule]:
    """On a page that is written by hand, some records stand in a wrapper that the others lack."""
    container = anchor if anchor.tag == "body" else outline.parent[anchor]
    above = [container, *islice(container.iterancestors(), MAX_WRAPPERS + (container.tag == "tbody"))]
    box = next((up for up in above if marks_of(up) or up.tag == "body"), above[-1])
    if region.layout != "run":
        step = "table/*/tr" if region.layout == "table" and anchor.tag == "tr" else _like(anchor, region)
        yield Rule("", (), f"{outline.paths_to(box)[0]}//{step}")
    elif container.tag not in WRAPPING:
        yield replace(region.rule, records=f"{outline.paths_to(box)[0]}//{step_of(container)}")
    if region.layout == "run":
        for outer in takewhile(lambda up: up is container or up not in box.iterancestors(), above):
            yield replace(region.rule, records=outline.paths_to(outer)[0], deep=True)


def _like(anchor: Element, region: Region) -> str:
    """Return a step to the elements that have the children which all the records have."""
    kinds = [{step_of(child) for child in spot.anchor} for _, spot in region.typical(8)]
    tests = "".join(f"[{kind}]" for kind in sorted(set.intersection(*kinds))[:3])
    return f"{step_of(anchor)}{tests}"


def finer_regions(region: Region, names: list[tuple[Sheet, Element]]) -> list[Region]:
    """Return the regions with a record for each name, if the region's records hold several like the given ones."""
    if region.layout != "list" or region.in_data:
        return []
    found = [(sheet, name, part) for sheet, name in names if (part := _own_part(name, region.elements)) is not None]
    if 3 * len(found) <= len(names):
        return []
    sheet, name, part = found[0]
    outline = sheet.outline
    # Cells of one line each are the columns of a record, not a grid of records.
    if part not in outline.parent or (part.tag == "td" and len(outline.lines(part)) < 2):
        return []
    twins = [one for one in outline.parent[part] if one is part or _twin_in(one, part, name)]
    step = _step_to(part, twins)
    around = outline.paths_to(outline.parent[part])[0]
    inner = "/".join(map(step_of, reversed([up for up in (name, *name.iterancestors()) if part in up.iterancestors()])))
    if all(sibling in twins for sibling in part.itersiblings() if outline.size.get(sibling)):
        finer = region_for(Rule("", (), f"{around}/{step_of(part)}"), "list", region.sheets)
    else:
        finer = region_for(Rule("", (), around, f"{step}[{inner}]" if inner else step), "run", region.sheets)
    return [without_asides(finer)] if len(finer.spots) > 1.3 * len(region.spots) else []


def lists_around(value: Element, sheet: Sheet, sheets: Sequence[Sheet]) -> list[Region]:
    """Return the list whose records each hold the like of the value, and more."""
    outline = sheet.outline
    if value not in outline.parent or outline.size[value] > RECORD_CHARACTERS:
        return []
    box = outline.box_around(value, outline.size[value] + 12)
    for part in takewhile(lambda up: up.tag != "body", (box, *box.iterancestors())):
        twins = [
            one for one in outline.parent[part] if one is part or (one in outline.size and _twin_in(one, part, value))
        ]
        if len(twins) > 1:
            path = f"{outline.paths_to(outline.parent[part])[0]}/{_step_to(part, twins)}"
            region = without_asides(region_for(Rule("", (), path), "list", sheets))
            return [region] if len(region.spots) > 1 and region.likeness > 2 * LEAST_LIKENESS else []
    return []


def lone_records_around(value: Element, sheet: Sheet, sheets: Sequence[Sheet]) -> Iterator[Region]:
    """Yield the boxes that may be a list's only record: they hold the value and a few links, but not the heading."""
    outline = sheet.outline
    around_heading = set(outline.elements[centre_of(sheet, sheets)].iterancestors())
    boxes: dict[int, Element] = {}
    for box in takewhile(lambda up: up not in around_heading and up not in outline.asides, value.iterancestors()):
        size, links = outline.size.get(box, 0), sum(bool(outline.size.get(link)) for link in box.iter("a"))
        if size <= 2 * RECORD_CHARACTERS and 0 < links < 9:
            boxes.setdefault(size, box)
    for box in list(boxes.values())[:3]:
        region = region_for(Rule("", (), outline.paths_to(box)[0]), "list", sheets)
        if 0 < len(region.spots) <= len(sheets):
            yield region


def _step_to(part: Element, twins: list[Element]) -> str:
    """Return a mark of the part that all its twins have, or else its tag."""
    return next((mark for mark in marks_of(part) if all(mark in marks_of(one) for one in twins)), step_of(part))


def _own_part(name: Element, records: set[Element]) -> Element | None:
    """Return the part of a record that holds the name, if another part holds its like."""
    for part in (name, *name.iterancestors()):
        if part in records:
            break
        if any(_twin_in(other, part, name) for other in (*part.itersiblings(), *part.itersiblings(preceding=True))):
            return part
    return None


def _twin_in(other: Element, part: Element, name: Element) -> bool:
    if other.tag != part.tag or (part is name and part.tag in ("td", "div", "span", "p") and not marks_of(part)):
        return False
    depth = len(list(name.iterancestors()))
    twins = (one for one in other.iter(str(name.tag)) if one.get("class") == name.get("class"))
    return any(len(list(twin.iterancestors())) == depth for twin in twins)
