"""The paths by which a region's records have their elements in common."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from lxml import etree

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import Region
from kb_builder.discovery.slots import (
    Sample,
    innermost,
)
from kb_builder.pages.text import Element, own_texts, tidy
from kb_builder.regexes import on_use
from kb_builder.wrappers.paths import names_a_day, quoted
from kb_builder.wrappers.regions import Spot

MAX_CHARACTERS = 4000
_NUMBERED_MARK = on_use(r"'[\w-]*\d\d")
_POSITION = on_use(r"\[(?:last\(\)|(?:last\(\)-)?\d+)\]")
PROSE = 200
"""The links and stressed words within so long a text are not values."""
LEAD = 30
"""But what stands within this many characters of a record's start may be its name, and what ends it its date."""
MAX_ALIKE = 12
"""Later siblings of one kind, as in a menu, are not looked at."""
_LAYOUT_TAGS = ("div", "td", "tr", "tbody", "table")
MAX_PARTS = 80
_BOXES = (*_LAYOUT_TAGS, "p", "dd")
_WORDED = "[normalize-space()]"
_HAS_TEXT = etree.XPath("boolean(normalize-space())")
MAX_STEPS = 3
"""A path takes at most this many plain steps down from a marked element."""


def distinct_paths(region: Region, sample: Sample) -> Iterator[tuple[tuple[str | None, str], list[list[Element]]]]:
    """Yield the sturdiest column and path to each set of elements, with those elements by record."""
    found: dict[tuple[str | None, str], list[tuple[int, Element, Element]]] = {}
    widths = {len(spot.element) for _, spot in sample if spot.element.tag == "tr"}
    whole_page = region.layout == "page"
    led = not whole_page and any(is_category(link) for _, spot in sample for link in islice(spot.element.iter("a"), 4))
    shifting = not (whole_page or region.in_data) and _may_shift(region, sample)
    for number, (sheet, spot) in enumerate(sample):
        for column, start in _starts(spot):
            outline = region.outline(sheet)
            own = _paths_in(start, outline, whole_page, len(widths) > 1, led)
            for element, paths in chain(own, _counted_otherwise(start, outline)) if shifting else own:
                hit = number, element, element if region.in_data else innermost(element)
                for path in paths:
                    found.setdefault((column, path), []).append(hit)
    distinct: dict[object, tuple[float, tuple[str | None, str]]] = {}
    for key, hits in found.items():
        fragility = fragility_of(key[1])
        # A path with no mark to go by means nothing unless it works for most records.
        least = (0.5 if fragility > 0.35 else 0.25 if region.layout == "page" else 0.06) * len(sample)
        if len(hits) >= least and len({hit[0] for hit in hits}) >= least:
            cores = tuple([hit[2] for hit in hits])
            # The texts beside an element's children are found from it, and not from what only wraps it.
            fragility += hits[0][1] is not cores[0] and len(cores[0]) > 0 and bool(own_texts(cores[0]))
            if cores not in distinct or fragility < distinct[cores][0]:
                distinct[cores] = fragility, key
    for _, key in sorted(distinct.values(), key=lambda entry: entry[0]):
        elements: list[list[Element]] = [[] for _ in sample]
        for number, element, _ in found[key]:
            elements[number].append(element)
        yield key, elements


def _starts(spot: Spot) -> Iterator[tuple[str | None, Element]]:
    """In a table, paths start from a column, so that they follow it when it moves."""
    if spot.header is None:
        yield None, spot.element
        return
    names = {column.index: column.title for column in reversed(spot.header.columns)}
    counts = Counter(names.values())
    cells = [(names.get(index, ""), cell) for index, cell in enumerate(spot.cells) if cell is not None]
    yield from ((title, cell) for title, cell in cells if counts[title] == 1)
    # A cell with no title, or with one that it shares, is found from its row.
    if any(counts[title] != 1 and cell.getparent() is spot.element for title, cell in cells):
        yield None, spot.element


def _paths_in(
    start: Element, outline: Outline, whole_page: bool, ragged: bool, led: bool
) -> Iterator[tuple[Element, list[str]]]:
    """Yield each element with every path that finds it from the start: by its marks, from a mark, by position.

    In `ragged` rows, whose first cell may be one that spans from above, cells are counted from the end too. So are
    links, where some records are `led` by a link to their category.
    """
    if not whole_page:
        yield start, [""]
    pending: list[tuple[Element, list[tuple[str, int]], str]] = [(start, [], "")]
    budget = 5000 if whole_page else 150
    while pending and (budget := budget - 1):
        element, anchored, exact = pending.pop()
        if element is not start and _may_be_value(element, outline.size.get(element, 1)):
            yield element, [exact, *(path for path, _ in anchored)]
        if not len(element):
            continue
        in_prose = len(tidy(f"{element.text} {element[0].tail}")) > PROSE
        if in_prose and (whole_page or len((element.text or "").strip()) > LEAD):
            continue
        counts: dict[object, int] = {}
        children = []
        for child in element:
            count = counts[child.tag] = counts.get(child.tag, 0) + 1
            if in_prose and not _is_set_off(child):
                continue
            marks = marks_of(child)
            if (count > MAX_ALIKE and not marks[1:] and child.tag not in _LAYOUT_TAGS) or count > 5 * MAX_ALIKE:
                continue
            if whole_page and _is_menu(child, outline):
                continue
            if outline.size.get(child, child.tag not in ("br", "head", "img")):
                step = step_of(child)
                own = [(f".//{mark}", 0) for mark in marks or (_looks_of(child) if whole_page else ())]
                if (
                    step not in _LAYOUT_TAGS
                    and step not in ("span", "li")
                    and not (whole_page and step in ("a", "p", "b"))
                ):
                    own.append((f".//{step}", MAX_STEPS - 1))
                if whole_page and step == "li" and not len(child):
                    own.append((f"{exact}/li", MAX_STEPS))
                if ragged and element is start and start.tag == "tr":
                    own.append((f"*[last()-{len(start) - 1 - start.index(child)}]", 0))
                is_last_link = led and step == "a" and next(child.itersiblings("a"), None) is None
                own += [(".//a[last()]", MAX_STEPS)] * is_last_link
                for path, steps in anchored:
                    own += [(f"{path}/a[last()]", MAX_STEPS)] * (is_last_link and not steps)
                    if steps < MAX_STEPS:
                        own.append((f"{path}/{step}", steps + (step != "tbody")))
                        if count < 9:
                            own.append((f"{path}/{step}[{count}]", steps + 2))
                children.append((child, own, f"{exact}{'/' if exact else ''}{step}[{count}]"))
        pending += reversed(children)


def _may_shift(region: Region, sample: Sample) -> bool:
    """Say whether its records have few marks, and differ in their parts."""
    records = [spot.element for _, spot in sample]
    # In a table's row, an empty cell keeps its place. Two boxes that differ are rather two things than one that varies.
    if not records or records[0].tag == "tr" or region.count < 3 * len(region.sheets):
        return False
    parts = [list(islice(record.iterdescendants(), MAX_PARTS)) for record in records]
    return len(set(map(len, parts))) > 1 and 3 * sum(map(bool, map(marks_of, parts[0]))) < len(parts[0])


def _counted_otherwise(start: Element, outline: Outline) -> Iterator[tuple[Element, list[str]]]:
    """Yield positions that an optional part before them does not move: from the end, and among those with text."""
    pending = [(start, "", "")]
    for element, from_end, with_text in islice(pending, MAX_PARTS):
        alike: dict[str, list[Element]] = {}
        for child in filter(_HAS_TEXT, element[:MAX_ALIKE]) if len(element) <= MAX_ALIKE else ():
            alike.setdefault(step_of(child), []).append(child)
        for step, children in alike.items():
            for before, child in enumerate(children):
                # Of a series of items or links, the first is the main one.
                after = len(children) - 1 - before
                place = f"last()-{after}".removesuffix("-0") if step in _BOXES else before + 1
                paths = [f"{from_end}{step}{_WORDED}[{place}]", f"{with_text}{step}{_WORDED}[{before + 1}]"]
                if _may_be_value(child, outline.size.get(child, 1)):
                    yield child, paths
                if from_end.count("/") + 1 < MAX_STEPS:
                    pending.append((child, f"{paths[0]}/", f"{paths[1]}/"))


def is_category(link: Element) -> bool:
    """Say whether it is a short link in square brackets, as the section of a news item is."""
    text = (link.text or "").strip() + (link.tail or "").strip()[:1]
    return link.tag == "a" and len(text) < 12 and text.endswith(("]", "】"))


def _is_set_off(child: Element) -> bool:
    """Say whether it ends a paragraph, or starts it as a link, a date or before a mark, and is not just its words."""
    after = (child.tail or "").strip()
    if child.getprevious() is None:
        is_link = child.tag == "a" or child.find(".//a") is not None
        return is_link or after[:1] in ",;(-–—" or names_a_day(child.text or "")
    return child.getnext() is None and not after


def _is_menu(element: Element, outline: Outline) -> bool:
    """Say whether it is a long series of links, and little else."""
    if len(element) < 8 or element.tag not in ("ul", "ol", "nav", "dl", "dd") or element not in outline.zones.asides:
        return False
    return sum(outline.size.get(link, 0) for link in element.iter("a")) > 0.9 * outline.size[element]


def _looks_of(element: Element) -> list[str]:
    """Where a page has no classes, the size or colour of a text is what marks it."""
    if element.tag not in ("font", "span", "td"):
        return []
    looks = ((name, element.get(name, "")) for name in ("size", "color", "bgcolor", "style"))
    return [f"{element.tag}[@{name}={quoted(look)}]" for name, look in looks if 0 < len(look) < 60]


def _may_be_value(element: Element, size: int) -> bool:
    """A large box of different blocks is a part of the page, not a value."""
    if size < 150 or not len(element) or len((element.text or "").strip()) > LEAD:
        return size <= MAX_CHARACTERS
    return size <= MAX_CHARACTERS and {child.tag for child in element}.isdisjoint(
        ("div", "table", "tbody", "tr", "section", "form")
    )


@lru_cache(maxsize=1 << 15)
def fragility_of(path: str) -> float:
    steps = len(_NUMBERED_MARK.findall(path)) + path.count("/") - 2 * path.startswith(".//")
    marked = "@" in path or "has-class" in path
    numbered = len(_POSITION.findall(path))
    return min(1.0, 0.08 * steps + 0.15 * numbered + 0.1 * (not marked) - 0.02 * ("@" in path)) + len(path) / 10_000
