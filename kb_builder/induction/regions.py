"""The regions that may hold the examples: discovery's, and those that paths to the examples themselves give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import Layout, Region, Sheet, page_region, spread
from kb_builder.discovery.repeats import repeated_regions
from kb_builder.discovery.survey import Survey
from kb_builder.induction.examples import Example, squashed
from kb_builder.induction.task import STUDIED_PAGES, Task, best_pairs
from kb_builder.pages.grids import cells_of
from kb_builder.pages.line_titles import MAX_LABEL
from kb_builder.pages.tables import MAX_HEADER_ROWS
from kb_builder.pages.text import Element, text_of
from kb_builder.wrappers.apply import rule_spots
from kb_builder.wrappers.language import BLANK_LINE, DATA, LINE, PAGE, Field, Rule
from kb_builder.wrappers.regions import Spot

SEEDS = 3
"""Examples whose places suggest regions."""
LEVELS = 6
UNLABELLED = 20
_LINKS = ("href", "title", "content", "datetime", "alt")


@dataclass(eq=False)
class Placing:
    """A region, and the record in it that each example is."""

    region: Region
    places: dict[Example, int]
    held: float
    """The share of the examples' values that their records hold."""
    nests: float
    known: Rule | None = None

    @cached_property
    def anchors(self) -> tuple[object, ...]:
        """What is the same in two regions whose fields can be the same."""
        return (
            self.region.layout,
            self.region.rule.starts,
            *(self.region.spots[n][1].anchor for n in self.places.values()),
        )

    @cached_property
    def survey(self) -> Survey:
        """The examples' records, then some of the others."""
        taken = set(self.places.values())
        others = [spot for number, spot in enumerate(self.region.spots) if number not in taken]
        return Survey(self.region, [*(self.region.spots[n] for n in self.places.values()), *spread(others, UNLABELLED)])


def placings(task: Task) -> Iterator[list[Placing]]:
    """Yield the distinct regions that hold the examples, in rounds of rising cost; in each, the likeliest first."""
    texts: dict[Element, str] = {}
    seen = set()
    for regions in _rounds(task):
        found = []
        for region, known in regions:
            if (key := (region.layout, *(spot.anchor for _, spot in region.spots))) not in seen:
                seen.add(key)
                found.append(replace(_placed(region, task, texts), known=known))
        yield sorted((placing for placing in found if placing.places), key=_promise)


def _promise(placing: Placing) -> tuple[object, ...]:
    layout = placing.region.layout
    return (
        -round(placing.held + placing.nests, 1),
        not placing.known,
        layout != "table",
        layout == "run",
        -len(placing.region.spots),
    )


def _rounds(task: Task) -> Iterator[Iterable[tuple[Region, Rule | None]]]:
    known = [(_region_of(rule, task), rule) for rule in task.known_rules]
    may_be_pages = task.one_a_page and not any(_lists_just_the_examples(region, task) for region, _ in known)
    yield [*known, (page_region(task.sheets), None)] if may_be_pages else known
    rules = dict.fromkeys(rule for sheet in task.sheets[:2] for rule in _around_examples(sheet, task.pages[sheet]))
    yield ((_region_of(rule, task), None) for rule in rules)
    yield ((_region_of(one.rule, task), None) for one in repeated_regions(spread(task.sheets, STUDIED_PAGES)))


def _lists_just_the_examples(region: Region, task: Task) -> bool:
    """A wrapper's list stays a list, although the examples' pages have one record each."""
    is_as_long = task.extends and region.layout != "page" and len(region.spots) == len(task.examples)
    return is_as_long and _placed(region, task, {}).held == 1


def _region_of(rule: Rule, task: Task) -> Region:
    if rule.records == PAGE and not rule.starts and not rule.match:
        return page_region(task.sheets)
    spots = [
        (sheet, spot)
        for sheet in task.sheets
        for spot in task.studied(rule_spots(rule, None, sheet.reader), sheet)
        if any(str(text).strip() for text in spot.element.itertext())
    ]
    layout: Layout = "table" if any(way.column for way in rule.fields) else "run" if rule.starts else "list"
    return Region(replace(rule, fields=(), required=(), least=1, ignore=(), rules=()), layout, spots, task.sheets)


def _placed(region: Region, task: Task, texts: dict[Element, str]) -> Placing:
    scores: dict[tuple[Example, int], float] = {}
    keys = {one: [[squashed(value) for value in values] for values in one.values.values()] for one in task.examples}
    for number, (sheet, spot) in enumerate(region.spots):
        text = "" if region.layout == "page" else _text_at(spot, texts)
        for example in task.pages[sheet]:
            # A short value is in many records by chance.
            worths = [(min(1, 0.2 + len(own[0]) / 10), own) for own in keys[example]]
            held = sum(worth * max(_share_in(key, text) for key in own) for worth, own in worths)
            scores[example, number] = 1 if region.layout == "page" else held / sum(worth for worth, _ in worths)
    places = best_pairs(scores)
    places = {example: places[example] for example in task.examples if example in places}
    inside = [
        squashed(next(iter(child.values.values()))[0]) in _text_at(region.spots[places[child.parent]][1], texts)
        for child in task.children
        if child.parent and child.parent in places
    ]
    held = sum(scores[pair] for pair in places.items()) / len(task.examples)
    return Placing(region, places, held, sum(inside) / max(1, len(inside)))


def _share_in(key: str, text: str) -> float:
    if key in text:
        return 1
    return 0.45 * ((key[:15] in text) + (key[-15:] in text)) if len(key) > 20 else 0


def _text_at(spot: Spot, texts: dict[Element, str]) -> str:
    parts = [cell for cell in spot.cells if cell is not None] or [spot.element]
    for part in parts:
        if part not in texts:
            hidden = (element.get(name, "") for element in islice(part.iter(), 200) for name in _LINKS)
            texts[part] = squashed(" ".join((*map(str, part.itertext()), *hidden)))
    return "".join(texts[part] for part in parts)


def _around_examples(sheet: Sheet, examples: list[Example]) -> Iterator[Rule]:
    """Generalise the paths to the elements around each example."""
    outline = sheet.outline
    for example in examples[:SEEDS]:
        keys = sorted((squashed(values[0])[:40] for values in example.values.values()), key=len, reverse=True)
        holders = [found for key in keys[:2] for found in _holders(key, outline)]
        for holder in holders or _holders(keys[0], outline := sheet.data):
            prefix = DATA * (outline is not sheet.outline)
            for element in (holder, *holder.iterancestors())[: LEVELS + 1]:
                for rule in _rules_at(element, outline):
                    yield replace(rule, records=prefix + rule.records.removeprefix("/*" * bool(prefix)))
        outline = sheet.outline


def _holders(key: str, outline: Outline) -> list[Element]:
    """Return the first few smallest elements whose text holds the key."""
    found: list[Element] = []
    pending = [outline.root] if key in squashed("".join(map(str, outline.root.itertext()))) else []
    while pending and len(found) < SEEDS:
        element = pending.pop()
        inner = [
            child
            for child in element
            if outline.size.get(child, 0) >= len(key) and key in squashed("".join(map(str, child.itertext())))
        ]
        pending += reversed(inner)
        found += [] if inner else [element]
    return found


def _may_be_titles(row: Element) -> bool:
    texts = [text_of(cell) for cell in cells_of(row)]
    return max(map(len, texts), default=0) <= MAX_LABEL and 4 * sum(
        any(map(str.isdigit, text)) for text in texts
    ) < len(texts)


def _rules_at(element: Element, outline: Outline) -> Iterator[Rule]:
    if element.find("br") is not None:
        yield from (Rule("", (), outline.paths_to(element)[0], start) for start in (LINE, BLANK_LINE))
    if element is outline.root:
        return
    parent = outline.parent[element]
    if element.tag == "tr" and (table := next(element.iterancestors("table"), None)) is not None:
        rows = table.findall("*/tr")
        above = rows[: min(MAX_HEADER_ROWS, rows.index(element))] if element in rows else []
        stressed = [row for row in above if row.find("th") is not None and len(row) > 1]
        headers = stressed or [row for row in above if len(row) == len(element) and _may_be_titles(row)][:1]
        if titles := frozenset(text_of(cell) for row in headers for cell in cells_of(row)) - {""}:
            yield Rule(
                "", tuple(Field(title, column=title) for title in sorted(titles)), f"{outline.paths_to(table)[0]}/*/tr"
            )
    within = outline.paths_to(parent)[0]
    for step in (*marks_of(element), step_of(element)):
        yield from (Rule("", (), f"{path}/{step}") for path in (within, *outline.sole_paths_to(parent)))
        if step.endswith("]"):
            yield Rule("", (), f"//{step}")
    # The record may go on in the siblings that follow, or have begun in the one before.
    for first in (element, element.getprevious()):
        if first is not None and first.tag not in ("br", "td") and len(parent) > 3:
            yield Rule("", (), within, (*marks_of(first), step_of(first))[0])
