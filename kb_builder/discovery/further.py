"""Further regions that a first reading points to: finer ones, and those around a page's values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.outline import marks_of, step_of
from kb_builder.discovery.regions import Region, Sheet, region_for
from kb_builder.discovery.repeats import LEAST_LIKENESS, RECORD_CHARACTERS, without_asides
from kb_builder.discovery.shapes import is_figure, length
from kb_builder.discovery.starters import has_figure
from kb_builder.discovery.zones import MENU_ENTRY
from kb_builder.pages.grids import cells_of
from kb_builder.pages.text import INLINE, Element, text_of
from kb_builder.wrappers.language import LINE, Rule
from kb_builder.wrappers.paths import names_a_day, select_elements


def finer_regions(region: Region, names: list[tuple[Sheet, Element]]) -> list[Region]:
    """Return the regions with a record for each name, if the region's records hold several like the given ones."""
    if region.layout not in ("list", "table") or region.in_data:
        return []
    found = [(sheet, name, part) for sheet, name in names if (part := _own_part(name, region.elements)) is not None]
    if 6 * len(found) < len(names) or not found:
        return []
    sheet, name, part = found[0]
    outline = sheet.outline
    if part not in outline.parent:
        return []
    twins = [one for one in outline.parent[part] if one is part or _twin_in(one, part, name)]
    # Cells of one line each are the columns of a record, not a grid of records.
    if part.tag == "td" and len(outline.lines(part)) < 2:
        return _abreast(region, outline.parent[part], len(twins))
    step = _step_to(part, twins)
    around = outline.paths_to(outline.parent[part])[0]
    if len(select_elements(around, sheet.document.root, sheet.document)) == 1:
        # Each of the region's records is a box with a name of its own.
        boxes = takewhile(lambda up: up not in region.elements, part.iterancestors())
        around = "/".join([region.rule.records, *map(step_of, reversed(list(boxes)))])
    inner = "/".join(map(step_of, reversed([up for up in (name, *name.iterancestors()) if part in up.iterancestors()])))
    is_in_text = part.tag in INLINE and any((one.tail or "").strip() for one in outline.parent[part])
    if part.tag in INLINE and all(_ends_line(one, twins) for one in twins[:-1]):
        finer = region_for(Rule("", (), around, LINE), "run", region.sheets)
    elif region.layout == "table" and not is_in_text:
        return []
    elif not is_in_text and all(sibling in twins for sibling in part.itersiblings() if outline.size.get(sibling)):
        finer = region_for(Rule("", (), f"{around}/{step_of(part)}"), "list", region.sheets)
    else:
        finer = region_for(Rule("", (), around, f"{step}[{inner}]" if inner else step), "run", region.sheets)
    return [without_asides(finer)] if len(finer.spots) > 1.15 * len(region.spots) else []


def _abreast(region: Region, row: Element, count: int) -> list[Region]:
    """Return the records that stand side by side, if the row is that many like blocks, each with a figure."""
    if region.layout != "list" or row not in region.elements:
        return []
    figures, width = [is_figure(text_of(cell)) for cell in row], len(row) // count
    are_alike = (count > 2 and all(map(has_figure, row))) or all(map(_is_headline, row))
    if count == len(row) and are_alike and 2 * sum(figures) < count:
        return [region_for(Rule("", (), f"{region.rule.records}/td"), "list", region.sheets)]
    if not 0 < sum(figures[:width]) < width:
        return []
    rule = Rule("", (), region.rule.records, f"*[position() mod {width} = 1]")
    return [region_for(rule, "run", region.sheets)] if figures == figures[:width] * count else []


def turned_regions(region: Region) -> list[Region]:
    """Return a record for each column, where a grid has its names in one row and their prices in another."""
    rows = [cells_of(row) for row in region.spots[0][1].element] if region.layout == "run" else []
    rows = [cells for cells in rows if len(cells) > 1 and any(map(text_of, cells))]
    forms = [set(map(_form_of, cells)) for cells in rows]
    is_grid = len(rows) > 1 and region.anchors[0].tag == "tr" and all(len(own) == 1 for own in forms)
    if not is_grid or forms[0] == forms[-1]:
        return []
    return [region_for(replace(region.rule, across=True), "run", region.sheets)]


def _form_of(cell: Element) -> object:
    return is_figure(text := text_of(cell)), names_a_day(text), cell.find(".//a") is None, cell.get("class")


def _ends_line(part: Element, twins: list[Element]) -> bool:
    """Say whether a line break comes before the next of its twins."""
    return any(one.tag == "br" for one in takewhile(lambda one: one not in twins, part.itersiblings()))


def dated_regions(region: Region) -> list[Region]:
    """Return the records with a date, where paragraphs that only introduce them have the same markup."""
    if region.layout != "list" or region.in_data or "|" in region.rule.records:
        return []
    # A table's row may leave out the date of the row above.
    if all(anchor.tag == "tr" and len(anchor) > 1 for anchor in region.anchors[:10]):
        return []
    dated = region_for(Rule("", (), f"{region.rule.records}[has-date()]"), "list", region.sheets)
    if not max(2, 0.3 * len(region.spots)) < len(dated.spots) < len(region.spots):
        return []
    undated = [anchor for anchor in region.anchors[:100] if anchor not in dated.elements]
    return [] if 2 * sum(map(_is_headline, undated)) > len(undated) else [dated]


def _is_headline(element: Element) -> bool:
    """Say whether it is one long link and little else, as a record is that only lacks its date."""
    links = [text_of(link) for link in element.iter("a") if text_of(link)]
    return len(links) == 1 and length(links[0]) > max(MENU_ENTRY, 0.8 * length(text_of(element)))


def lists_around(value: Element, sheet: Sheet, sheets: Sequence[Sheet]) -> list[Region]:
    """Return the list whose records each hold the like of the value, and more."""
    outline = sheet.outline
    if value not in outline.parent or outline.size[value] > RECORD_CHARACTERS:
        return []
    box = outline.box_around(value, outline.size[value] + (12 if outline.text(value).isascii() else 2))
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
    if not outline.elements:
        return
    around_heading = set(outline.elements[centre_of(sheet, sheets)].iterancestors())
    boxes: dict[int, Element] = {}
    for box in takewhile(lambda up: up not in around_heading and up not in outline.zones.asides, value.iterancestors()):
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
