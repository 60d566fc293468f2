"""Candidate regions: the parts of the pages that may hold a class's records."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice, pairwise
from statistics import mean, median
from typing import Literal, TypeVar

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.patterns import repeating_siblings
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.pages.tables import cells_of
from kb_builder.pages.text import INLINE, Element
from kb_builder.pages.tree import Document
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import BLANK_LINE, DATA, LINE, Rule
from kb_builder.wrappers.regions import Spot, spots_of

MAX_REGIONS = 6
FAINT = 0.08
"""A repeat that ranks this far below the best one is not tried."""
LEAST_LIKENESS = 0.3
MAX_RECORDS = 2000
"""Of one page, as many as discovery looks at."""
RECORD_CHARACTERS = 500
"""More text than this does not make a record likelier."""

Item = TypeVar("Item")
Layout = Literal["page", "table", "list", "run"]


class Sheet:
    """A page under study."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.reader = Reader(document)
        self.outline = Outline(document.root, document.is_data)

    @cached_property
    def data(self) -> Outline:
        return Outline(self.document.data, is_data=True)

    @cached_property
    def texts(self) -> set[str]:
        return {
            self.outline.text(element)
            for element in self.outline.elements
            if self.outline.size[element] < 250 and (element.tag in HEADING_TAGS or (element.text or "").strip())
        }


@dataclass(eq=False)
class Region:
    rule: Rule
    """It has no class and no fields yet."""
    layout: Layout
    spots: list[tuple[Sheet, Spot]]
    sheets: Sequence[Sheet]

    @property
    def in_data(self) -> bool:
        return self.rule.records.startswith(DATA) or self.sheets[0].document.is_data

    def outline(self, sheet: Sheet) -> Outline:
        return sheet.data if self.rule.records.startswith(DATA) else sheet.outline

    def sample(self, size: int) -> list[tuple[Sheet, Spot]]:
        return spread(self.spots, size)

    @cached_property
    def elements(self) -> set[Element]:
        """The elements of the pages that make up its records."""
        if self.layout != "run":
            return {spot.anchor for _, spot in self.spots}
        return {
            one
            for _, spot in self.spots
            for one in (
                spot.anchor,
                *islice(spot.anchor.itersiblings(), len(spot.element) - 1 if len(spot.element) else 0),
            )
        }

    @cached_property
    def likeness(self) -> float:
        """How alike its records are in their kinds of element, from 0 to 1."""
        kinds = [
            {
                (element.tag, element.get("class", "").partition(" ")[0])
                for element in islice(spot.element.iter(), 1, 150)
            }
            for _, spot in self.sample(9)
        ]
        pairs = [len(a & b) / len(a | b) if a | b else 1 for a, b in pairwise(kinds)]
        return median(pairs) if pairs else 1

    @cached_property
    def share(self) -> float:
        """How much of its pages' text it holds, leaving menus and footers out."""
        held = len(self.spots) * mean(_size(self.outline(sheet), spot) for sheet, spot in self.sample(20))
        whole = 0
        for sheet in {sheet for sheet, _ in self.spots}:
            outline = sheet.outline
            asides = [aside for aside in outline.asides if outline.parent[aside] not in outline.asides]
            whole += outline.size[outline.root] - sum(outline.size[aside] for aside in asides)
        return min(1.0, held / max(whole, 1))

    @cached_property
    def aside(self) -> float:
        """How far it stands in a menu or a sidebar, or under a heading such as "Related"."""
        places = [(sheet.outline, spot.anchor) for sheet, spot in self.sample(10)]
        return mean(1 if anchor in outline.asides else 0.8 * (anchor in outline.related) for outline, anchor in places)


def spread(items: Sequence[Item], size: int) -> list[Item]:
    """Sample evenly, but at odd and even places both, since rows often alternate."""
    if len(items) <= size:
        return list(items)
    places = [number * len(items) // size for number in range(size)]
    return [items[place + (len(items) >= 2 * size and place % 2 != number % 2)] for number, place in enumerate(places)]


def _size(outline: Outline, spot: Spot) -> int:
    if spot.element in outline.size:
        return outline.size[spot.element]
    return sum(len(text.strip()) for text in spot.element.itertext())


def region_for(
    rule: Rule, layout: Layout, sheets: Sequence[Sheet], is_title: Callable[[str], bool] | None = None, least: int = 1
) -> Region:
    spots = [
        (sheet, spot)
        for sheet in sheets
        for spot in islice(spots_of(rule, sheet.document.root, sheet.document, is_title, least), MAX_RECORDS)
    ]
    region = Region(rule, layout, spots, sheets)
    region.spots = [(sheet, spot) for sheet, spot in spots if _size(region.outline(sheet), spot)]
    return region


def page_region(sheets: Sequence[Sheet]) -> Region:
    return Region(
        Rule("", ()), "page", [(sheet, Spot(sheet.document.root, sheet.document.root)) for sheet in sheets], sheets
    )


def repeated_regions(sheets: Sequence[Sheet]) -> list[Region]:
    """Return the regions that the best repeats of the pages' tags, and of their embedded data, snap to."""
    shown = _best_regions([sheet.outline for sheet in spread(sheets, 2)], sheets, "", MAX_REGIONS)
    return shown + _best_regions([sheet.data for sheet in spread(sheets, 2)], sheets, DATA, MAX_REGIONS // 3)


def _best_regions(outlines: list[Outline], sheets: Sequence[Sheet], prefix: str, most: int) -> list[Region]:
    # Repeats under like parents, as in the rows of a grid, add up.
    ranks: dict[Rule, float] = {}
    variants: dict[Rule, list[tuple[float, tuple[Rule, ...]]]] = {}
    for outline in outlines:
        for parent, children in repeating_siblings(outline).items():
            for rules, rank in (*_lists(outline, parent, children), *_runs(outline, parent, children)):
                ranks[rules[0]] = ranks.get(rules[0], 0) + rank
                variants.setdefault(rules[0], []).append((rank, rules))
    regions: dict[object, Region] = {}
    kept: list[float] = []
    for general in sorted(ranks, key=lambda rule: -ranks[rule])[: 2 * most]:
        if len(kept) == most or (kept[1:] and ranks[general] < FAINT * kept[0]):
            break
        before = len(regions)
        best = sorted(variants[general], key=lambda entry: -entry[0])[:2]
        for rule in dict.fromkeys(rule for _, rules in best for rule in rules):
            path = prefix + rule.records.removeprefix("/*") if prefix else rule.records
            region = region_for(replace(rule, records=path), "run" if rule.starts else "list", sheets)
            if len(region.spots) > 1 and region.likeness >= LEAST_LIKENESS:
                regions.setdefault((region.layout, *(spot.anchor for _, spot in region.spots)), region)
        kept += [ranks[general]] * (len(regions) > before)
    return list(regions.values())


def wider_regions(region: Region) -> list[Region]:
    """Return the regions that other paths to a list's records find, the smallest first."""
    if region.layout != "list" or region.in_data:
        return []
    sheet, spot = region.spots[len(region.spots) // 2]
    if spot.anchor not in sheet.outline.parent:
        return []
    steps = (*marks_of(spot.anchor), step_of(spot.anchor))
    paths = dict.fromkeys(
        path for step in steps for path in _paths(sheet.outline, sheet.outline.parent[spot.anchor], step)
    )
    regions = [region_for(Rule("", (), path), "list", region.sheets) for path in paths]
    return sorted(regions, key=lambda one: len(one.spots))


def _paths(outline: Outline, parent: Element, step: str) -> list[str]:
    parents = (*outline.paths_to(parent), *outline.numbered_paths_to(parent))
    return [f"{path}/{step}" for path in parents] + [f"//{step}"] * step.endswith("]")


def _rank(outline: Outline, members: list[Element], sizes: list[int]) -> float:
    """Rank a repeat by its coverage, its regularity, and how much a record holds."""
    sizes = [min(size, RECORD_CHARACTERS) for size in sizes]
    typical = median(sizes)
    coverage = sum(min(size, 2 * typical) for size in sizes)
    regularity = sum(typical / 4 <= size <= 4 * typical for size in sizes) / len(sizes) * min(1, len(sizes) / 4)
    kinds = {(element.tag, element.get("class")) for element in islice(members[len(members) // 2].iter(), 40)}
    richness = min(1, typical / 40) * min(1, 0.3 + len(kinds) / 10)
    return coverage * regularity * richness * (0.3 if members[0] in outline.asides else 1)


def _lists(outline: Outline, parent: Element, children: list[Element]) -> Iterator[tuple[tuple[Rule, ...], float]]:
    groups: dict[str, list[Element]] = {}
    for child in children:
        if outline.size[child] and (child.tag not in ("td", "th") or len(outline.lines(child)) > 2):
            for step in (*marks_of(child), step_of(child)):
                groups.setdefault(step, []).append(child)
    seen = set()
    for step, members in groups.items():
        if len(members) > 1 and (identity := tuple(members)) not in seen:
            seen.add(identity)
            rank = _rank(outline, members, [outline.size[member] for member in members])
            yield tuple(Rule("", (), path) for path in _paths(outline, parent, step)), rank


def _runs(outline: Outline, parent: Element, children: list[Element]) -> Iterator[tuple[tuple[Rule, ...], float]]:
    """Propose records that are several siblings each, by the kind of child that starts them."""
    if outline.size[parent] < 40 or parent.tag == "tr":
        return
    content = [child for child in parent if child in outline.place]
    kinds: dict[str, list[int]] = {}
    for place, child in enumerate(content):
        kinds.setdefault(_kind(child), []).append(place)
    loose = any((child.tail or "").strip() for child in content)
    starts = []
    counts = set()
    for kind, places in kinds.items():
        if len(places) < 2 or len(places) < 0.05 * len(content):
            continue
        apart = sum(b - a > 1 or bool((content[a].tail or "").strip()) for a, b in pairwise(places))
        tag = content[places[0]].tag
        in_prose = tag in INLINE and loose and "br" not in kinds
        if kind == "br":
            blanks = [a for a, b in pairwise(places) if b - a == 1 and not (content[a].tail or "").strip()]
            starts += [(LINE, places)] * (len(places) > 2) + [(BLANK_LINE, blanks)] * bool(blanks)
        # Of the kinds that come equally often, the first starts the record.
        elif apart >= 0.6 * (len(places) - 1) and (len(places) not in counts or tag in HEADING_TAGS) and not in_prose:
            starts.append((kind, places))
            counts.add(len(places))
    for start, places in starts:
        ends = list(accumulate(outline.size[child] + len((child.tail or "").strip()) for child in content))
        sizes = [
            size for a, b in pairwise([0, *(ends[place - 1] for place in places if place), ends[-1]]) if (size := b - a)
        ]
        if sizes:
            paths = (outline.paths_to(parent)[0], *outline.numbered_paths_to(parent))
            yield tuple(Rule("", (), path, start) for path in paths), 0.8 * _rank(outline, children, sizes)


def _kind(child: Element) -> str:
    marks = marks_of(child)
    if child.tag == "br":
        return "br"
    if marks:
        return marks[0]
    return f"tr[count(*)={len(cells_of(child))}]" if child.tag == "tr" else step_of(child)
