"""Finding the slots of a region: its columns, its labelled values and its elements."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from kb_builder.discovery.element_paths import distinct_paths, fragility_of
from kb_builder.discovery.outline import Outline, step_of
from kb_builder.discovery.proper_names import HONORIFIC
from kb_builder.discovery.regions import Region
from kb_builder.discovery.roles import OTHER_THINGS, PAGE_TYPES
from kb_builder.discovery.slots import (
    BESIDE,
    INHERITED,
    MARKED,
    UNMARKED,
    Sample,
    Slot,
    Title,
    innermost,
    read_slot,
    slot_at,
)
from kb_builder.discovery.vocabulary import BUTTON, HEADING_TAGS, STRUCK_TAGS
from kb_builder.ontology.words import fold, words_of
from kb_builder.pages.data import ITEM, KEY
from kb_builder.pages.data_tables import TITLE
from kb_builder.pages.grids import Cells
from kb_builder.pages.labels import pairs_in
from kb_builder.pages.line_titles import Pair
from kb_builder.pages.tables import Column, Header
from kb_builder.pages.text import Element, own_texts, text_of
from kb_builder.regexes import on_use
from kb_builder.values.units import is_unit
from kb_builder.wrappers.fields import Place, cell_line, lines_at
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.paths import names_a_day, select_elements

MAX_ROWS_BELOW = 3
_NOT_STRUCK = "descendant::text()[normalize-space()][not(parent::s or parent::del or parent::strike)]"
_COUNTED = on_use(r"\[(?:\d+|last\(\)-?\d*)\](?!.*\])")
_SENTENCE = on_use(r"(?:\S+ ){5}.+|.{6,}[，。].*")


def slots_in(region: Region, sample: Sample) -> list[Slot]:
    """Return the columns, the labelled values and the elements of the sampled records."""
    titles: dict[Element, Title] = {}
    slots = list(_columns(sample, titles)) if region.layout == "table" else []
    if not region.in_data and not (region.layout == "table" and region.rule.across):
        slots += _labelled(sample, titles)
    if region.layout == "table" and not region.rule.across:
        slots += _rows_below(region, sample)
    outlines = [region.outline(sheet) for sheet, _ in sample]
    labelled = {slot.field.label: slot for slot in slots if slot.field.label and not slot.field.nth}
    records = {spot.element for _, spot in sample} if region.in_data else None
    for (column, path), elements in distinct_paths(region, sample):
        slots += _element_slots(
            Field(column=column, path=path or None),
            elements,
            outlines,
            titles,
            records,
        )
    if records and region.layout == "list":
        slots += _of_groups(sample, records)
    elif region.layout == "list" and all(map(_is_led_by_picture, (spot.element for _, spot in sample))):
        slots.append(read_slot(Field(path=".//a//img/@alt"), sample))
    pairs = (pair for sheet, spot in sample for pair in sheet.reader.pairs.get(spot.element, ()) if pair.marked)
    labels = {(pair.element, fold(pair.title)) for pair in pairs}
    holders = {element for element, _ in labels}
    for slot in slots:
        slot.is_shadow = _shadows_label(slot, labelled)
    return [slot for slot in slots if not _is_label(slot, labels, holders)]


def _is_led_by_picture(record: Element) -> bool:
    """Say whether its only links are pictures, whose stand-in text is then all that may name it."""
    return not any(map(text_of, record.iter("a"))) and record.find(".//a//img[@alt]") is not None


def _of_groups(sample: Sample, records: set[Element]) -> Iterator[Slot]:
    """Yield what JSON or XML gives once for each of several groups of records."""
    groups = list(dict.fromkeys(spot.element.getparent() for _, spot in sample))
    if len(groups) < 2 or groups[0] is None or len({sheet for sheet, _ in sample}) == len(groups):
        return
    for value in {one.tag: one for one in groups[0][:20] if not len(one) and one not in records}.values():
        way = Field(path=f"../{step_of(value)}")
        yield replace(read_slot(way, sample, _key_of(value, way, records)), fragility=0.5)


def _is_label(slot: Slot, labels: set[tuple[Element, str]], holders: set[Element]) -> bool:
    """A marked title is no value, unless it differs from record to record, as the terms of a definition list do."""
    if not labels or slot.holder is None or (holder := innermost(slot.holder)) not in holders:
        return False
    return (holder, fold("".join(slot.values[slot.first or 0]))) in labels and len(set(slot.texts)) == 1


def _shadows_label(slot: Slot, labelled: dict[str, Slot]) -> bool:
    label = labelled.get(slot.title.text) if slot.title and slot.field.path else None
    if label is None:
        return False
    # To take the first of several is to count too, which shows in a record that lacks the label.
    strays = any(places[1:] and not its for places, its in zip(slot.places, label.values, strict=True))
    is_counted = _COUNTED.search(slot.field.path or "") or (strays and "[" not in (slot.field.path or ""))
    return bool(is_counted) and all(own == its for own, its in zip(slot.values, label.values, strict=True) if its)


def _columns(sample: Sample, titles: dict[Element, Title]) -> Iterator[Slot]:
    ways: dict[tuple[str, int], tuple[str, str]] = {}
    for header in dict.fromkeys(spot.header for _, spot in sample if spot.header):
        seen: Counter[str] = Counter()
        rows = [spot.cells for _, spot in sample if spot.header is header]
        for before, column in zip((None, *header.columns), header.columns, strict=False):
            seen[fold(column.title)] += 1
            if column.line is not None and not (_has_parts(column, rows) or _is_explained(column, header)):
                continue
            if _lacks_its_unit(column, header):
                continue
            ways.setdefault(
                (fold(column.title), seen[fold(column.title)]), (column.title, before.title if before else "")
            )
    for (_, nth), (title, neighbour) in ways.items():
        way = Field(column=title, nth=nth if nth > 1 else None)
        slot = read_slot(way, sample, Title(title, MARKED, neighbour))
        for holder in slot.holders:
            if holder is not None:
                titles.setdefault(holder, Title(title, INHERITED, neighbour))
        yield slot


def _lacks_its_unit(column: Column, header: Header) -> bool:
    fuller = (one.title.rpartition(" (") for one in header.columns if one.index == column.index and one.line is None)
    return any(title == column.title and is_unit(unit) for title, _, unit in fuller)


def _is_explained(column: Column, header: Header) -> bool:
    """A sentence under a column's title, such as a tooltip's, is no title of a second line."""
    below = (one.title for one in header.columns if one.index == column.index and one.line == 1)
    return column.line == 0 and any(map(_SENTENCE.fullmatch, below))


def _rows_below(region: Region, sample: Sample) -> Iterator[Slot]:
    """Yield what stands in the rows of a wide cell or two that follow most records, and go on about each."""
    step = f"following-sibling::tr[1]/self::tr[count(*)<{min(3, max(len(spot.element) for _, spot in sample))}]"
    for depth in range(1, MAX_ROWS_BELOW + 1):
        path = "/".join([step] * depth)
        rows = [row for sheet, spot in sample for row in select_elements(path, spot.element, sheet.document)]
        if 2 * sum(row not in region.elements for row in rows) <= len(sample):
            return
        titles = dict.fromkeys(pair.title for row in rows[:3] for pair in pairs_in(row) if pair.marked)
        slots = [read_slot(Field(path=path, label=title), sample, Title(title, MARKED)) for title in titles]
        slots.append(read_slot(Field(path=f"{path}/td[last()]"), sample))
        yield from (replace(slot, fragility=0.2) for slot in slots if 3 * slot.filled > len(rows))


def _has_parts(column: Column, rows: list[Cells]) -> bool:
    """Say whether its cells are parted as its title is. If not, that is one title, wrapped or with an alternative."""
    own = (cell for cells in rows for cell in cells[column.index : column.index + 1] if cell is not None)
    return any(cell_line(cell, 1, column.slashed) for cell in own)


def _labelled(sample: Sample, titles: dict[Element, Title]) -> Iterator[Slot]:
    found: dict[str, list[list[Pair]]] = {}
    neighbours: dict[int, str] = {}
    for number, (sheet, spot) in enumerate(sample):
        before = ""
        for pair in sheet.reader.pairs_in(spot.element):
            if fold(pair.title) not in found:
                found[fold(pair.title)] = [[] for _ in sample]
            found[fold(pair.title)][number].append(pair)
            if pair.marked:
                neighbours[id(pair)], before = before, pair.title
    records = {spot.element for _, spot in sample}
    for by_record in found.values():
        kept = [[pair for pair in pairs if pair.marked] or pairs for pairs in by_record]
        first = next(pairs for pairs in kept if pairs)
        # A title recurs. A first text that differs from record to record is a value.
        if not first[0].marked and sum(map(bool, kept)) < min(len(sample) - 1, max(2, len(sample) / 4)):
            continue
        if names_a_day(first[0].title) or (not first[0].marked and _leads_elsewhere(first[0])):
            continue
        if not first[0].marked and "," in first[0].title and HONORIFIC.search(first[0].title):
            continue
        in_row = first[0].element.tag == "td" and first[0].element.getparent() in records
        if not first[0].marked and in_row and not all(kept):
            continue
        for nth, pair in enumerate(first[:3], 1):
            title = Title(
                pair.title,
                MARKED if pair.marked else BESIDE if _is_stressed(pair.element) else UNMARKED,
                neighbours.get(id(pair), ""),
            )
            places: list[list[Place]] = [
                [one.value for one in (pairs if nth == 1 else pairs[nth - 1 : nth])] for pairs in kept
            ]
            slot = slot_at(Field(label=pair.title, nth=nth if nth > 1 else None), places, title)
            slot.fragility = 0.4 * (nth > 1)
            yield slot
        if not first[0].marked:
            for pair in (pairs[0] for pairs in kept if pairs):
                piece = next((piece for piece in pair.value if piece.text.strip()), None)
                if piece and piece.element is not pair.element and pair.element not in piece.element.iterdescendants():
                    titles.setdefault(piece.element, Title(pair.title, UNMARKED - 0.05))
        elif len(sample) < 3 or sum(map(bool, kept)) > 1:
            for pair in (pair for pairs in kept for pair in pairs):
                for piece in pair.value[:10]:
                    if piece.element is not pair.element and pair.element not in piece.element.iterdescendants():
                        titles[piece.element] = Title(pair.title, INHERITED, neighbours.get(id(pair), ""))


def _leads_elsewhere(pair: Pair) -> bool:
    """Say whether its title is a button, or the end of a menu that the value merely follows."""
    link = innermost(pair.element)
    if link.tag != "a":
        return False
    menu = next(link.iterancestors("ul", "ol", "nav"), None)
    is_left = menu is not None and not any(
        menu in one.element.iterancestors() for one in pair.value if one.text.strip()
    )
    return is_left or bool(BUTTON.fullmatch(pair.title))


def _is_stressed(element: Element) -> bool:
    """Say whether the element is one that titles stand in: a heading, bold text, or a cell before its value's."""
    if element.tag == "td":
        row = element.getparent()
        return row is not None and len(row) in (2, 4, 6) and row.index(element) % 2 == 0
    return element.tag in HEADING_TAGS or element.tag in ("b", "strong", "label") or "label" in element.get("class", "")


def _element_slots(
    way: Field,
    elements: list[list[Element]],
    outlines: list[Outline],
    titles: dict[Element, Title],
    data_records: set[Element] | None,
) -> Iterator[Slot]:
    """`data_records` are the records' own elements, if they are JSON or XML."""
    in_data, records = data_records is not None, data_records or set()
    holders: list[list[Element | None]] = [list(own[:12]) for own in elements]
    present = [own[0] for own in elements if own]
    first = present[0]
    if in_data:
        title = _key_of(first, way, records) if len({one.get(TITLE) for one in present}) == 1 else None
    else:
        votes = [_inherited(holder, titles) for holder in present[:8]]
        title = next((title for title in votes if title and 3 * votes.count(title) > len(votes)), None)
    lines = [[outline.lines(element) for element in own[:12]] for own, outline in zip(elements, outlines, strict=True)]
    slot = Slot(
        way,
        [list(own) for own in elements],
        holders,
        title,
        _role(first) or _role(innermost(first)),
        fragility_of(way.path or ""),
        None,
        lines,
    )
    if way.path or way.column is None:
        yield slot
    yield from _text_slots(slot, present)
    if any(innermost(child).tag in STRUCK_TAGS for element in present for child in element[:5]):
        standing: list[list[Place]] = [
            [str(text) for element in own[:1] for text in element.xpath(_NOT_STRUCK)] for own in elements
        ]
        yield _part_of(slot, _NOT_STRUCK, standing, title)
    for attribute in first.keys() if in_data else ("title", "datetime", "content"):
        if attribute != TITLE and first.get(attribute) and (in_data or attribute != "title" or not lines_at(first)):
            places: list[list[Place]] = [
                [text for element in own if (text := element.get(attribute))] for own in elements
            ]
            named = None if attribute == KEY else Title(str(attribute), MARKED - 0.1) if in_data else title
            yield _part_of(slot, f"@{attribute}", places, named)


def _key_of(element: Element, way: Field, records: set[Element]) -> Title | None:
    """Return the title of a value in JSON or XML. A key such as "f12", or that of a whole array, is none."""
    if given := element.get(TITLE):
        return Title(given, MARKED)
    if len(element) or element.get(KEY) is not None:
        return None
    tag, parent = str(element.tag), element.getparent()
    if tag in ("value", "amount", "display") and parent is not None and parent not in records:
        tag = str(parent.tag)
    is_member = (way.path or "").endswith("]") and parent is not None and len(parent.findall(str(element.tag))) > 2
    if tag == ITEM or is_member or re.fullmatch(r"_*(?:.|[a-z]{0,3}\d+)_*", tag, re.I):
        return None
    # A key deep in a record may belong to a part of it, as a channel's title does.
    depth = min(3, sum(1 for _ in takewhile(lambda up: up not in records, element.iterancestors())))
    return Title(" ".join(words_of(tag)), MARKED - 0.1 - 0.04 * depth)


def _text_slots(slot: Slot, present: list[Element]) -> Iterator[Slot]:
    """Yield the text nodes that stand beside child elements, as in `<h1>Name <small>(2010)</small></h1>`."""
    if not any(len(element) and own_texts(element) for element in present):
        return
    texts = [[own_texts(place) for place in own[:12] if isinstance(place, Element)] for own in slot.places]
    most = max(len(own[0]) for own in texts if own)
    for number in range(min(most, 3)):
        places: list[list[Place]] = [[nodes[number] for nodes in own if len(nodes) > number] for own in texts]
        part = _part_of(slot, f"text()[normalize-space()][{number + 1}]", places, slot.title)
        if part.texts != slot.texts:
            yield part


def _part_of(slot: Slot, step: str, places: list[list[Place]], title: Title | None) -> Slot:
    part = slot_at(slot.field._replace(path=f"{slot.field.path}/{step}" if slot.field.path else step), places, title)
    part.elements, part.role, part.fragility = (
        slot.elements,
        slot.role,
        slot.fragility + (0.8 if "@" in step and slot.texts else 0.3),
    )
    return part


def _inherited(element: Element, titles: dict[Element, Title]) -> Title | None:
    if not titles:
        return None
    around = next((titles[up] for up in (element, *element.iterancestors()) if up in titles), None)
    return around or (titles.get(element[0]) if len(element) == 1 and not (element.text or "").strip() else None)


def _role(element: Element) -> str | None:
    """Return the microdata or RDFa property. The name of an item within an item plays the inner item's role."""
    role = element.get("itemprop") or element.get("property", "").rpartition(":")[2]
    scope = next((up for up in element.iterancestors() if up.get("itemscope") is not None), None) if role else None
    if scope is None:
        return role or None
    outer = scope.get("itemprop")
    if outer in OTHER_THINGS or scope.get("itemtype", "").rpartition("/")[2] in PAGE_TYPES - {"WebPage", "ListItem"}:
        return None
    return outer if role == "name" and outer not in (None, "itemListElement", "item", "mainEntity") else role
