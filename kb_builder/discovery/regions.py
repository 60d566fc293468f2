"""Candidate regions: the parts of the pages that may hold a class's records."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from statistics import fmean, median
from string import digits
from typing import Literal, TypeVar

from propcache.api import cached_property

from kb_builder.discovery.outline import Outline
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.pages.text import Element, own_texts, tidy
from kb_builder.pages.tree import Document
from kb_builder.regexes import on_use
from kb_builder.values import Kind, find
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import BLANK_LINE, DATA, LINE, Rule
from kb_builder.wrappers.paths import names_a_day
from kb_builder.wrappers.regions import Spot, spots_of

MAX_RECORDS = 2000
"""Of one page, as many as discovery looks at."""
GLANCE, STUDY = 6, 20
"""Records sampled from each region to rank it, and from the best one to settle its fields."""
LOOKED_AT = 40
UNUSUAL = 4
MAX_DATE_LINE = 45
TYPICAL = 0.3
"""The share of its kinds of element that a typical record has in common with the commonest record."""

FEW_KINDS = 3
_AS_PARTED = frozenset({("text", "figure"), ("text", "parts")})
_JOINT = r"(?: [|–—-] |\xa0\xa0)"
_PARTED_FIGURE = on_use(rf"{_JOINT}.{{0,40}}\d\d|\d\d.{{0,40}}{_JOINT}")

Item = TypeVar("Item")
Kinds = frozenset[tuple[object, str]]
Layout = Literal["page", "table", "list", "run"]


class Sheet:
    """A page under study."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.reader = Reader(document)
        self.outline = Outline(document.root, document.is_data)
        self.centre: int | None = None
        """Kept here by `headline`."""

    @cached_property
    def data(self) -> Outline:
        return Outline(self.document.data, is_data=True)

    @cached_property
    def texts(self) -> dict[str, set[object]]:
        """Its short texts, and the tags that each stands in."""
        found: dict[str, set[object]] = {}
        for element in self.outline.elements:
            if self.outline.size[element] < 250 and (element.tag in HEADING_TAGS or (element.text or "").strip()):
                found.setdefault(self.outline.text(element), set()).add(element.tag)
        return found


@dataclass(eq=False)
class Region:
    rule: Rule
    """It has no class and no fields yet."""
    layout: Layout
    spots: list[tuple[Sheet, Spot]]
    sheets: Sequence[Sheet]

    @cached_property
    def in_data(self) -> bool:
        return self.is_embedded or self.sheets[0].document.is_data

    @cached_property
    def is_embedded(self) -> bool:
        """Whether it lies in the data of an HTML page, and so takes up none of what that shows."""
        return self.rule.records.startswith(DATA)

    @property
    def is_parted(self) -> bool:
        """Whether its records are what lies between line breaks or rules, so that none starts in the wrong place."""
        return self.rule.starts in (LINE, BLANK_LINE, "hr")

    @cached_property
    def copies(self) -> float:
        """The share of its first records that say just what an earlier one on their page does."""
        texts = [(sheet, "".join(map(str, spot.element.itertext())).strip()) for sheet, spot in self.spots[:400]]
        return 1 - len(set(texts)) / len(texts)

    def doubles(self, other: "Region") -> bool:
        """Say whether it has about twice the other's records, only because it has each of them twice."""
        return 1.6 * other.count < self.count < 2.4 * other.count and self.copies > 0.4 > 2 * other.copies

    def outline(self, sheet: Sheet) -> Outline:
        return sheet.data if self.is_embedded else sheet.outline

    def sample(self, size: int) -> list[tuple[Sheet, Spot]]:
        return spread(self.spots, size)

    @cached_property
    def anchors(self) -> tuple[Element, ...]:
        return tuple(spot.anchor for _, spot in self.spots)

    @property
    def identity(self) -> object:
        """The same for all the rules that find the same records."""
        return self.layout == "run", self.anchors

    @cached_property
    def elements(self) -> set[Element]:
        """The elements of the pages that make up its records."""
        if self.layout != "run" or self.rule.across:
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
        likeness = likeness_of([spot.element for _, spot in self.sample(9)])
        if len(self.spots) > 9 and (share := self._typical[1]) > 0.6:
            # A few adverts in the sample would otherwise be in most of its pairs.
            likeness = max(likeness, share * likeness_of([spot.element for _, spot in self.typical(9)]))
        if likeness >= TYPICAL or len(self.spots) < 6 or len({one.getparent() for one in self.anchors[:6]}) > 1:
            return likeness
        # A line such as a heading or an advert may stand between most of them.
        fuller = [spot.element for _, spot in self.spots[:12] if len(_first_texts(spot.element)) > 1]
        return likeness_of(fuller) if len(fuller) > 0.58 * len(self.spots[:12]) else likeness

    @cached_property
    def date_lines(self) -> set[Element]:
        """Some of its places that hold just a date, if they are few enough to head the others."""
        looked_at = [] if self.in_data else [*self.spots[:2], *self.sample(LOOKED_AT)]
        marked_up = (spot for _, spot in looked_at if self.layout != "run" or not own_texts(spot.element))
        found = {spot.anchor for spot in marked_up if is_date_line(spot.element)}
        return found if 2 * len(found) <= len(looked_at) - 2 else set()

    @cached_property
    def _typical(self) -> tuple[list[tuple[Sheet, Spot]], float]:
        """Some of the records, without the headings and adverts among them; and the share of all that are such."""
        looked_at = self.sample(LOOKED_AT)
        if self.layout in ("page", "table"):
            return looked_at, 1
        undated = [one for one in looked_at if one[1].anchor not in self.date_lines]
        kinds = [_kinds_in(spot.element) for _, spot in undated]
        counts = Counter(kinds)
        usual = max(
            (kind for kind, _ in counts.most_common(6)),
            key=lambda kind: min(3, 1 + len(kind) / 3) * sum(n * _alike(kind, other) for other, n in counts.items()),
        )
        kept = [one for one, kind in zip(undated, kinds, strict=True) if _alike(kind, usual) >= TYPICAL or kind > usual]
        return (kept, len(kept) / len(looked_at)) if len(kept) > 1 else (looked_at, 1)

    def typical(self, size: int) -> list[tuple[Sheet, Spot]]:
        return spread(self._typical[0], size)

    def varied(self, size: int) -> list[tuple[Sheet, Spot]]:
        """Return typical records, and a few with parts that those lack, such as a reduced price."""
        if self.layout in ("page", "table") or len(self.spots) <= size:
            return self.typical(size)
        usual = {id(spot) for _, spot in self.typical(size - UNUSUAL)}
        kinds = {
            id(spot): _kinds_in(spot.element)
            for _, spot in (*self.typical(size - UNUSUAL), *self.sample(2 * LOOKED_AT))
        }
        seen = {kind for one in usual for kind in kinds[one]}
        least = min(len(kinds[one]) for one in usual)
        rare = Counter(kind for own in kinds.values() if len(own & seen) >= least for kind in own - seen)
        for kind, count in sorted(rare.items(), key=lambda entry: (-entry[1], str(entry[0]))):
            if count > 1 and kind not in seen and len(usual) < size:
                found = [one for one, own in kinds.items() if kind in own and len(own & seen) >= least][:2]
                usual.update(found)
                seen.update(kinds[found[0]])
        return [one for one in self.spots if id(one[1]) in usual] if len(usual) > size - UNUSUAL else self.typical(size)

    @property
    def count(self) -> float:
        """About how many of its places hold typical records."""
        return len(self.spots) * self._typical[1]

    @cached_property
    def share(self) -> float:
        """How much of its pages' text it holds, leaving menus and footers out."""
        held = self.count * fmean(_size(self.outline(sheet), spot) for sheet, spot in self.typical(20))
        whole = sum(sheet.outline.zones.content_size for sheet in {sheet for sheet, _ in self.spots})
        in_frame = fmean(spot.anchor in sheet.outline.zones.frame for sheet, spot in self.sample(10))
        return min(1.0, held / max(whole + in_frame * held, 1))

    @cached_property
    def aside(self) -> float:
        """How far it stands in a menu or a sidebar, or under a heading such as "Related"."""
        places = [(sheet.outline, spot.anchor) for sheet, spot in self.sample(10)]
        return fmean(
            1 if anchor in outline.zones.asides else 0.8 * (anchor in outline.zones.related)
            for outline, anchor in places
        )

    @cached_property
    def nested(self) -> float:
        """The share of its records that stand within others, as where one class is on elements of all kinds."""
        may_nest = self.layout in ("list", "run") and not self.rule.deep and not self.is_parted
        anchors = [spot.anchor for _, spot in self.sample(10)] if may_nest else []
        return fmean([self._is_nested(anchor) for anchor in anchors] or [0])

    def _is_nested(self, anchor: Element) -> bool:
        """One record that is left unclosed takes in those after it, which start as it does."""
        outer = [up for up in anchor.iterancestors() if up in self.elements]
        is_child = outer == [anchor.getparent()] and len(anchor) > 1
        return bool(outer) and not (is_child and outer[0][0].tag == anchor[0].tag != anchor.tag)

    def resembles(self, other: Spot) -> bool:
        return any(_alike(_kinds_in(spot.element), _kinds_in(other.element)) >= TYPICAL for _, spot in self.typical(2))

    def lies_in(self, other: "Region") -> bool:
        """Say whether most of its records are those of the other, or parts of them."""
        anchors = [spot.anchor for _, spot in self.sample(6)]
        return 2 * sum(not other.elements.isdisjoint((one, *one.iterancestors())) for one in anchors) > len(anchors)


def spread(items: Sequence[Item], size: int) -> list[Item]:
    """Sample from end to end: in pairs of neighbours, as rows often take turns, and unevenly, as pages are as long."""
    if len(items) <= size:
        return list(items)
    pairs = (size + 1) // 2
    room = (len(items) - size) / pairs
    firsts = [2 * pair + int((pair + pair * 0.618 % 1) * room) for pair in range(pairs)]
    return [items[firsts[number // 2] + number % 2] for number in range(size)]


def _first_texts(element: Element) -> list[str]:
    return list(islice(filter(str.strip, map(str, element.itertext())), 2))


def is_date_line(element: Element) -> bool:
    texts = _first_texts(element)
    if len(texts) != 1 or len(text := tidy(texts[0])) > MAX_DATE_LINE or not names_a_day(text):
        return False
    return any(end - start > 0.6 * len(text) for start, end in find(text, Kind.DATE))


@lru_cache(maxsize=1 << 10)
def _kinds_in(record: Element) -> Kinds:
    """Where a record has hardly any markup, the form of its text counts too: it may merely lack its link."""
    parts = islice(record.iter(), 1, 60)
    kinds = frozenset((one.tag, one.get("class", "").partition(" ")[0].rstrip(digits)) for one in parts)
    if len(kinds) > FEW_KINDS:
        return kinds
    text = "".join(map(str, islice(record.itertext(), 20)))[:300]
    return kinds | _AS_PARTED if _PARTED_FIGURE.search(text) else kinds


def likeness_of(records: list[Element]) -> float:
    return median([_alike(a, b) for a, b in pairwise(map(_kinds_in, records))] or [1])


def _alike(one: Kinds, other: Kinds) -> float:
    """The form of their texts can only make two records more alike."""
    either = (one | other) - (_AS_PARTED - (one & other))
    return len(one & other) / len(either) if either else 1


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
