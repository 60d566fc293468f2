"""The parts of a page that are not its content: menus, filters, sidebars, related items and messages."""

from __future__ import annotations

import re
import weakref
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, takewhile
from statistics import fmean
from typing import TYPE_CHECKING

from propcache.api import cached_property

from kb_builder.discovery.shapes import length
from kb_builder.discovery.vocabulary import (
    ANY_OPTION,
    ASIDE_HEADING,
    ASIDE_MARKUP,
    ASIDE_TAGS,
    COPYRIGHT,
    COUNTED_OPTION,
    HEADING_TAGS,
    NONE_FOUND,
    PAGE_COUNT,
    PAGER,
    REMARKS_HEADING,
    SOME_FOUND,
    TRAIL,
)
from kb_builder.pages.text import INLINE, Element
from kb_builder.regexes import on_use

if TYPE_CHECKING:
    from kb_builder.discovery.outline import Outline

MENU_LINKS, MENU_ENTRY = 15, 32
"""The least links that make a menu by their number alone, and the most characters that they have on average."""
SERIES_LINKS, MAX_LINKS = 6, 400
MAX_MESSAGE, FOOTER = 250, 600
_DENIAL = on_use(r"\b[Nn]o(?:t|thing)?\b|n.t find|0 results|[没沒未无無]")
_UNSHOWN = on_use("hid(?:e|den)|d-none|template|suggest|auto-?complete", re.I)
_BESIDE_ASIDE = on_use(r"(?<![a-z])(?:has|with|no|without|js|ajax|results?|grid)(?![a-z])")


class Zones:
    def __init__(self, outline: Outline) -> None:
        self.root, self.elements = outline.root, outline.elements
        self.parent, self.size = outline.parent, outline.size
        # The outline holds its zones. In a cycle, both would outlive their page until the collector came by.
        self._outline: Outline = weakref.proxy(outline)

    def text(self, element: Element) -> str:
        return self._outline.text(element)

    @cached_property
    def asides(self) -> set[Element]:
        """The elements in menus, filters, footers, sidebars and lists of related things."""
        found = set(self.filters)
        for element in self.elements[1:]:
            if self.parent[element] in found or self._is_aside(element):
                found.add(element)
        return found

    @cached_property
    def filters(self) -> set[Element]:
        """The elements in the boxes that hold little but options for narrowing a list."""
        held: Counter[Element] = Counter()
        for one in self.elements:
            if len(one) > 2 and self.size[one] < MENU_ENTRY * len(one) and self._is_filter(one):
                held.update(dict.fromkeys((one, *one.iterancestors()), self.size[one]))
        boxes = {box for box, size in held.items() if size > 0.8 * self.size[box] and box.find(".//h1") is None}
        boxes = {box for box in boxes if self.size[box] < 0.7 * self.size[self.root]}
        return {inner for box in boxes if box.getparent() not in boxes for inner in box.iter() if inner in self.size}

    def _is_filter(self, element: Element) -> bool:
        """Say whether it is short links, which start with "any" or each have their count."""
        options = [one for one in element[:6] if self.size.get(one) and next(one.iter("a"), None) is not None]
        if len(options) < 3 or self._mean_length(options) > MENU_ENTRY:
            return False
        if any(ANY_OPTION.fullmatch(self.text(one)) for one in element[:2]):
            return True
        counts = [found[0] for one in options if (found := COUNTED_OPTION.search(self.text(one) + (one.tail or "")))]
        # Long numbers of one length are codes.
        return len(counts) == len(options) and (len(set(map(len, counts))) > 1 or len(counts[0]) < len("(1234)"))

    def _is_aside(self, element: Element) -> bool:
        size = self.size[element]
        if element.tag not in ASIDE_TAGS and not _names_an_aside(element.get("class", ""), element.get("id", "")):
            return element.tag == "ul" and size > 200 and element.find("li//ul") is not None and self._is_menu(element)
        # What is named as an aside and holds most of the page may be the frame around its content.
        is_footer = size < FOOTER and COPYRIGHT.search(self.text(element)) is not None
        is_minor = size < 0.5 * self.size[self.root] or is_footer or self._is_menu(element)
        return is_minor and (size < 300 or element.find(".//h1") is None)

    def _is_menu(self, element: Element) -> bool:
        """Say whether it is many short links that are words, and little else."""
        links = [link for link in element.iter("a") if self.size.get(link)]
        linked = sum(map(self.size.__getitem__, links))
        if len(links) < MENU_LINKS or linked < 0.8 * self.size[element] or self._mean_length(links) > MENU_ENTRY:
            return False
        return 3 * sum(any(map(str.isdigit, self.text(link))) for link in links[:30]) < len(links[:30])

    def is_series_of_links(self, element: Element) -> bool:
        """Say whether it is a part of a menu: several short links, and little else."""
        links = [link for link in islice(element.iter("a"), MAX_LINKS) if self.size.get(link)]
        if len(links) < SERIES_LINKS or sum(map(self.size.__getitem__, links)) <= 0.75 * self.size.get(element, 0):
            return False
        longest = max(links, key=self.size.__getitem__)
        return self._mean_length(links) <= MENU_ENTRY and self._mean_length([longest]) <= 1.5 * MENU_ENTRY

    def _mean_length(self, elements: list[Element]) -> float:
        """A Chinese headline has no more characters than the entry of an English menu."""
        return fmean(length(self.text(element)) for element in elements[:12])

    @cached_property
    def frame(self) -> set[Element]:
        """The asides, and the menus that nothing marks as such."""
        found = set(self.asides)
        for element in self.elements[1:]:
            if element not in found and (self.parent[element] in found or self._is_bare_menu(element)):
                found.add(element)
        return found

    def _is_bare_menu(self, element: Element) -> bool:
        return len(element) >= SERIES_LINKS and self.is_series_of_links(element)

    @cached_property
    def content_size(self) -> int:
        """The characters of text outside the frame."""
        outermost = [aside for aside in self.frame if self.parent[aside] not in self.frame]
        return self.size[self.root] - sum(self.size[aside] for aside in outermost)

    @cached_property
    def pagers(self) -> list[int]:
        """The places of the links to further pages, and of the counts of pages."""
        return [place for place, element in enumerate(self.elements) if self._is_pager(element)]

    def _is_pager(self, element: Element) -> bool:
        if element.tag == "a":
            return self.size[element] < 12 and PAGER.fullmatch("".join(map(str, element.itertext()))) is not None
        return self.size[element] < 80 and PAGE_COUNT.search(element.text or "") is not None

    @cached_property
    def _worded(self) -> list[tuple[Element, str]]:
        """The elements that start with a text. Most start with spaces at most."""
        return [(one, text) for one in self.elements[1:] if (text := one.text) and not text.isspace()]

    @cached_property
    def trails(self) -> list[int]:
        """The places of what says where in its site the page is."""
        return [self._outline.place[one] for one, text in self._worded if TRAIL.match(text)]

    @cached_property
    def denials(self) -> list[Element]:
        """The messages that nothing was found, but for those that their markup says are not shown."""
        if SOME_FOUND.search(self.root.findtext("head/title") or ""):
            return []
        short = (one for one, text in self._worded if self.size[one] < MAX_MESSAGE and _DENIAL.search(text))
        return [
            one
            for one in short
            if one not in self.asides and re.match(NONE_FOUND, (one.text or "").strip())
            if not any(_UNSHOWN.search(up.get("class", "")) for up in (one, *islice(one.iterancestors(), 3)))
        ]

    @cached_property
    def related(self) -> set[Element]:
        """The elements that follow a heading such as "Related items"."""
        return self._following(ASIDE_HEADING)

    @cached_property
    def remarks(self) -> set[Element]:
        """The elements that follow a heading such as "Reviews"."""
        return self._following(REMARKS_HEADING)

    def _following(self, heading: re.Pattern[str]) -> set[Element]:
        return {
            inner
            for element, text in self._worded
            if self.size[element] < 60 and element.tag not in ("a", "h1", "label") and heading.search(text.lower())
            for part in self._headed_by(element)
            if self.size.get(part, 0) < 0.6 * self.content_size
            for inner in part.iter()
        }

    def _headed_by(self, element: Element) -> Iterable[Element]:
        head = element
        while head is not self.root and self.size[self.parent[head]] < self.size[head] + 15:
            head = self.parent[head]
        if head.tag in HEADING_TAGS:
            return takewhile(lambda one: one.tag != head.tag, islice(head.itersiblings(), 30))
        is_block = head.tag not in INLINE and head.tag != "li" and head.find(".//a") is None
        return islice(head.itersiblings(), 1) if is_block or element.tag in HEADING_TAGS else ()


@lru_cache(maxsize=1 << 12)
def _names_an_aside(classes: str, identifier: str) -> bool:
    """A name such as "has-sidebar" is for what stands beside one."""
    names = re.sub("(?<=[a-z])(?=[A-Z])", "-", f"{classes} {identifier}").lower().split()
    return any(ASIDE_MARKUP.search(name) and not _BESIDE_ASIDE.search(name) for name in names)
