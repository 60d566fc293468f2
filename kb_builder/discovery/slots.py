"""Slots: the places that a region's records have in common, each with what the page says about it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.vocabulary import HEADING_TAGS, OTHER_THINGS, PAGE_TYPES, STRUCK_TAGS
from kb_builder.ontology.words import fold, words_of
from kb_builder.pages.labels import Pair
from kb_builder.pages.text import Element
from kb_builder.wrappers.cuts import values_in
from kb_builder.wrappers.fields import Place, lines_at, values_at
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.regions import Spot

MAX_CHARACTERS = 4000
_NOT_STRUCK = "descendant::text()[normalize-space()][not(parent::s or parent::del or parent::strike)]"
MAX_STEPS = 3
"""A path takes at most this many plain steps down from a marked element."""

MARKED, BESIDE, INHERITED, UNMARKED = 1.0, 0.85, 0.8, 0.75
"""How surely a text is a slot's title: marked as one, in its text, titling something around it, or merely first."""


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    trust: float
    neighbour: str = ""
    """The title before it."""


@dataclass(eq=False)
class Slot:
    field: Field
    places: list[list[Place]]
    """For each sampled record."""
    elements: list[list[Element | None]]
    """For each sampled record, the element that holds each place."""
    title: Title | None = None
    role: str | None = None
    """The schema.org property that the page declares for it."""
    fragility: float = 0
    """From 0 to 1: how easily its path breaks or strays."""
    source: "Slot | None" = None
    """What it was cut from."""
    lines: Sequence[list[list[str]]] = ()
    """For each sampled record, the lines of each place."""

    @cached_property
    def values(self) -> list[list[str]]:
        """For each sampled record, what the field reads."""
        if self.field.link:
            return [list(values_at(places, self.field)) for places in self.places]
        if self.field.many:
            return [[value for lines in places[:12] for value in values_in(lines, self.field)] for places in self.lines]
        firsts = [next(filter(None, (values_in(lines, self.field) for lines in places)), []) for places in self.lines]
        return [values[:1] for values in firsts]

    @cached_property
    def texts(self) -> list[str]:
        return [value for values in self.values for value in values[:8]]

    @cached_property
    def filled(self) -> int:
        return sum(map(bool, self.values))

    @cached_property
    def holders(self) -> list[Element | None]:
        """For each sampled record, the innermost element that holds the first value."""
        return [self._holder(number) for number in range(len(self.elements))]

    def _holder(self, number: int) -> Element | None:
        own = self.elements[number]
        if not own[1:] and not self.field.cuts:
            return next(iter(own), None)
        for element, lines in zip(own, self.lines[number], strict=False):
            if values := values_in(lines, self.field):
                return _around(values[0], element) if element is not None and self.field.cuts else element
        return next(iter(own), None)

    @cached_property
    def first(self) -> int | None:
        """The first sampled record that has a holder."""
        return next((number for number, holder in enumerate(self.holders) if holder is not None), None)

    @property
    def holder(self) -> Element | None:
        return None if self.first is None else self.holders[self.first]

    def cut(self, title: Title | None = None, **cuts: object) -> "Slot":
        way = replace(self.field, **cuts)  # type: ignore[arg-type]
        return Slot(way, self.places, self.elements, title or self.title, self.role, self.fragility, self, self.lines)

    @cached_property
    def itemised(self) -> "Slot":
        """Return the slot as a many-valued property reads it."""
        lines = self.lines
        if not self.field.cuts and not self.field.link:
            lines = [[lines_at(place, itemised=True) for place in places[:12]] for places in self.places]
        return replace(self, field=replace(self.field, many=True), lines=lines)


Sample = list[tuple[Sheet, Spot]]


def slots_in(region: Region, sample: Sample) -> list[Slot]:
    """Return the columns, the labelled values and the elements of the sampled records."""
    titles: dict[Element, Title] = {}
    slots = list(_columns(sample, titles)) if region.layout == "table" else []
    if not region.in_data and not region.rule.across:
        slots += _labelled(sample, titles)
    found: dict[tuple[str | None, str], list[list[Element]]] = {}
    cores: dict[Element, Element] = {}
    for number, (sheet, spot) in enumerate(sample):
        for column, start in _starts(spot):
            for path, element in _paths_in(start, region.outline(sheet), region.layout == "page"):
                if (column, path) not in found:
                    found[column, path] = [[] for _ in sample]
                found[column, path][number].append(element)
                if element not in cores:
                    cores[element] = element if region.in_data else innermost(element)
    distinct: dict[object, tuple[str | None, str]] = {}
    for key in sorted(found, key=lambda key: _fragility(key[1])):
        # A path with no mark to go by means nothing unless it works for most records.
        least = 0.5 if _fragility(key[1]) > 0.35 else 0.25 if region.layout == "page" else 0.06
        if sum(map(bool, found[key])) >= least * len(sample):
            distinct.setdefault(tuple(tuple(map(cores.__getitem__, own)) for own in found[key]), key)
    outlines = [region.outline(sheet) for sheet, _ in sample]
    labelled = {slot.field.label: slot for slot in slots if slot.field.label and not slot.field.nth}
    for column, path in distinct.values():
        slots += _element_slots(
            Field(column=column, path=path or None),
            found[column, path],
            outlines,
            titles,
            {spot.element for _, spot in sample} if region.in_data else None,
        )
    return [slot for slot in slots if not _shadows_label(slot, labelled)]


def _shadows_label(slot: Slot, labelled: dict[str, Slot]) -> bool:
    """A place that only counts its way to a labelled value would read other things where the label is absent."""
    if not slot.title or not re.search(r"\[\d+\](?!.*\])", slot.field.path or ""):
        return False
    label = labelled.get(slot.title.text)
    return label is not None and all(own == its for own, its in zip(slot.values, label.values, strict=True) if its)


def _around(text: str, element: Element) -> Element:
    inner = next((child for child in element[:20] if text in "".join(map(str, child.itertext()))), None)
    return element if inner is None else _around(text, inner)


def innermost(element: Element) -> Element:
    """An element that only wraps another is the same slot."""
    while len(element) == 1 and not (element.text or "").strip() and not (element[0].tail or "").strip():
        element = element[0]
    return element


def _columns(sample: Sample, titles: dict[Element, Title]) -> Iterator[Slot]:
    ways: dict[tuple[str, int], tuple[str, str]] = {}
    for header in dict.fromkeys(spot.header for _, spot in sample if spot.header):
        seen: Counter[str] = Counter()
        for before, column in zip((None, *header.columns), header.columns, strict=False):
            seen[fold(column.title)] += 1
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


def read_slot(way: Field, sample: Sample, title: Title | None = None) -> Slot:
    return slot_at(way, [sheet.reader.places(way, spot) for sheet, spot in sample], title)


def slot_at(way: Field, places: list[list[Place]], title: Title | None) -> Slot:
    holders = [[_holder(place) for place in own[:12]] for own in places]
    return Slot(way, places, holders, title, lines=[[lines_at(place) for place in own[:12]] for own in places])


def _holder(place: Place) -> Element | None:
    if isinstance(place, list):
        return next((piece.element for piece in place if piece.text.strip()), None)
    return None if isinstance(place, str) else place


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
    for by_record in found.values():
        kept = [[pair for pair in pairs if pair.marked] or pairs for pairs in by_record]
        first = next(pairs for pairs in kept if pairs)
        # A title recurs. A first text that differs from record to record is a value.
        if not first[0].marked and sum(map(bool, kept)) < min(len(sample) - 1, max(2, len(sample) / 4)):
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


def _is_stressed(element: Element) -> bool:
    """Say whether the element is one that titles stand in: a heading, bold text, or a cell before its value's."""
    if element.tag == "td":
        row = element.getparent()
        return row is not None and len(row) in (2, 4, 6) and row.index(element) % 2 == 0
    return element.tag in HEADING_TAGS or element.tag in ("b", "strong", "label") or "label" in element.get("class", "")


def _starts(spot: Spot) -> Iterator[tuple[str | None, Element]]:
    """In a table, paths start from a column, so that they follow it when it moves."""
    if spot.header is None:
        yield None, spot.element
        return
    names = {column.index: column.title for column in reversed(spot.header.columns)}
    counts = Counter(names.values())
    for index, cell in enumerate(spot.cells):
        if cell is not None and counts[names.get(index, "")] == 1:
            yield names[index], cell
        elif cell is not None and cell.getparent() is spot.element and index not in names:
            yield None, spot.element


def _paths_in(start: Element, outline: Outline, whole_page: bool) -> Iterator[tuple[str, Element]]:
    """Yield each element under every path that finds it from the start: by its marks, from a mark, by position."""
    if not whole_page:
        yield "", start
    pending: list[tuple[Element, list[tuple[str, int]], str]] = [(start, [], "")]
    budget = 20_000 if whole_page else 400
    while pending and (budget := budget - 1):
        element, anchored, exact = pending.pop()
        size = outline.size.get(element, 1)
        if element is not start and size <= MAX_CHARACTERS:
            yield exact, element
            for path, _ in anchored:
                yield path, element
        counts: dict[object, int] = {}
        children = []
        for child in element[:200]:
            counts[child.tag] = counts.get(child.tag, 0) + 1
            if outline.size.get(child, child.tag not in ("br", "head", "img")):
                step = step_of(child)
                numbered = f"{step}[{counts[child.tag]}]"
                own = [(f".//{mark}", 0) for mark in marks_of(child)]
                if step not in ("div", "span", "td", "tr", "tbody", "li") and not (
                    whole_page and step in ("a", "p", "b")
                ):
                    own.append((f".//{step}", MAX_STEPS - 1))
                for path, steps in anchored:
                    if steps < MAX_STEPS:
                        own.append((f"{path}/{step}", steps + 1))
                        if counts[child.tag] < 9:
                            own.append((f"{path}/{numbered}", steps + 2))
                children.append((child, own, f"{exact}/{numbered}" if exact else numbered))
        pending += reversed(children)


@lru_cache(maxsize=1 << 15)
def _fragility(path: str) -> float:
    steps = len(re.findall(r"'[^']*\d\d", path)) + path.count("/") - 2 * path.startswith(".//")
    marked = "@" in path or "has-class" in path
    numbered = len(re.findall(r"\[\d+\]", path))
    return min(1.0, 0.08 * steps + 0.15 * numbered + 0.1 * (not marked) - 0.02 * ("@" in path)) + len(path) / 10_000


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
        # A key deep in a record may belong to a part of it, as a channel's title does.
        depth = min(3, sum(1 for _ in takewhile(lambda up: up not in records, first.iterancestors())))
        title = None if len(first) else Title(" ".join(words_of(str(first.tag))), MARKED - 0.1 - 0.04 * depth)
    else:
        votes = Counter(_inherited(holder, titles) for holder in present[:8])
        title = next((title for title, count in votes.most_common(2) if title and 3 * count > votes.total()), None)
    lines = [[outline.lines(element) for element in own[:12]] for own, outline in zip(elements, outlines, strict=True)]
    slot = Slot(
        way,
        [list(own) for own in elements],
        holders,
        title,
        _role(first) or _role(innermost(first)),
        _fragility(way.path or ""),
        None,
        lines,
    )
    if way.path or way.column is None:
        yield slot
    yield from _own_texts(slot, present)
    if any(child.tag in STRUCK_TAGS for element in present for child in element[:5]):
        standing: list[list[Place]] = [
            [str(text) for element in own[:1] for text in element.xpath(_NOT_STRUCK)] for own in elements
        ]
        yield _part_of(slot, _NOT_STRUCK, standing, title)
    for attribute in first.keys() if in_data else ("title", "datetime", "content"):
        if first.get(attribute) and (in_data or attribute != "title" or not lines_at(first)):
            places: list[list[Place]] = [
                [text for element in own if (text := element.get(attribute))] for own in elements
            ]
            named = Title(str(attribute), MARKED - 0.1) if in_data else title
            yield _part_of(slot, f"@{attribute}", places, named)


def _own_texts(slot: Slot, present: list[Element]) -> Iterator[Slot]:
    """Yield the text nodes that stand beside child elements, as in `<h1>Name <small>(2010)</small></h1>`."""
    if not any(len(element) and _texts_of(element) for element in present[:4]):
        return
    texts = [[_texts_of(place) for place in own[:12] if isinstance(place, Element)] for own in slot.places]
    most = max(len(own[0]) for own in texts if own)
    for number in range(min(most, 3)):
        places: list[list[Place]] = [[nodes[number] for nodes in own if len(nodes) > number] for own in texts]
        part = _part_of(slot, f"text()[normalize-space()][{number + 1}]", places, slot.title)
        if part.texts != slot.texts:
            yield part


def _texts_of(element: Element) -> list[str]:
    return [text for text in (element.text, *(child.tail for child in element)) if text and text.strip(" \t\r\n")]


def _part_of(slot: Slot, step: str, places: list[list[Place]], title: Title | None) -> Slot:
    part = slot_at(replace(slot.field, path=f"{slot.field.path}/{step}" if slot.field.path else step), places, title)
    part.elements, part.role, part.fragility = slot.elements, slot.role, slot.fragility + 0.3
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
