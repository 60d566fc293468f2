"""What discovery asks again and again about a tree's elements, worked out once."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from statistics import mean

from kb_builder.discovery.shapes import length
from kb_builder.discovery.vocabulary import (
    ANY_OPTION,
    ASIDE_HEADING,
    ASIDE_MARKUP,
    ASIDE_TAGS,
    COUNTED_OPTION,
    HEADING_TAGS,
    NONE_FOUND,
    PAGER,
    REMARKS_HEADING,
)
from kb_builder.pages.text import INLINE, Element, lines_of, tidy
from kb_builder.wrappers.paths import quoted

MAX_CHILDREN = 400
"""Later children of one parent add nothing to what the first ones show, so a huge table costs no more."""

MENU_LINKS, MENU_ENTRY = 15, 32
"""The least links that make a menu by their number alone, and the most characters that they have on average."""
SERIES_LINKS = 6
MAX_MESSAGE = 250
_DENIAL = re.compile(r"\b[Nn]o(?:t|thing)?\b|n.t find|0 results|[没沒未无無]")
_UNSHOWN = re.compile("hid(?:e|den)|d-none|template|suggest|auto-?complete", re.I)
_USABLE = re.compile(r"(?!js-|ng-|is-|has-)[\w-]{1,70}")
_STABLE = re.compile(r"[^\W\d][^\W\d_-]*(?:[-_]+[^\W\d]+)*(?:[-_]?\d)?")
_PASSING = frozenset("odd even first last active current selected clearfix clear cf alt on cur hover".split())  # noqa: SIM905
_BY_TURNS = re.compile(r"[-_](?:odd|even)$")
_BESIDE_ASIDE = re.compile(r"(?<![a-z])(?:has|with|no|without|js|ajax|results?|grid)(?![a-z])")
_PLAIN_TAG = re.compile(r"[^\W\d][\w.-]*")


class Outline:
    def __init__(self, root: Element, is_data: bool = False) -> None:
        self.root = root
        self.parent: dict[Element, Element] = {root: root}
        self.depth = {root: 0}
        order = []
        pending = [root]
        while pending:
            order.append(element := pending.pop())
            for child in reversed(element[:MAX_CHILDREN]):
                if child.tag != "head":
                    self.parent[child], self.depth[child] = element, self.depth[element] + 1
                    pending.append(child)
        self.size = dict.fromkeys(order, 0)
        """The characters of text in each element."""
        for element in reversed(order):
            self.size[element] += len((element.text or "").strip())
            is_declared = element.tag == "meta" and element.get("http-equiv") is None
            if is_declared or (is_data and not len(element) and not self.size[element]):
                self.size[element] = sum(map(len, element.values())) // 2
            if element is not root:
                self.size[self.parent[element]] += self.size[element] + len((element.tail or "").strip())
        self.elements = [element for element in order if self.size[element] or element.tag in ("br", "hr")]
        self._lines: dict[Element, list[str]] = {}

    def lines(self, element: Element) -> list[str]:
        if element not in self._lines:
            self._lines[element] = lines_of(element)
        return self._lines[element]

    def text(self, element: Element) -> str:
        return tidy(" ".join(self.lines(element)))

    def box_around(self, element: Element, size: int) -> Element:
        """Return the smallest element around it that has this much text, or else the root."""
        while self.size[element] < size and element is not self.root:
            element = self.parent[element]
        return element

    @cached_property
    def place(self) -> dict[Element, int]:
        return {element: number for number, element in enumerate(self.elements)}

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
        return all(COUNTED_OPTION.search(self.text(one) + (one.tail or "")) for one in options)

    def _is_aside(self, element: Element) -> bool:
        size = self.size[element]
        if element.tag not in ASIDE_TAGS and not _names_an_aside(element.get("class", ""), element.get("id", "")):
            return element.tag == "ul" and size > 200 and element.find("li//ul") is not None and self._is_menu(element)
        # What is named as an aside and holds most of the page may be the frame around its content.
        is_minor = size < 0.5 * self.size[self.root] or self._is_menu(element)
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
        links = [link for link in islice(element.iter("a"), MAX_CHILDREN) if self.size.get(link)]
        if len(links) < SERIES_LINKS or sum(map(self.size.__getitem__, links)) <= 0.75 * self.size.get(element, 0):
            return False
        longest = max(links, key=self.size.__getitem__)
        return self._mean_length(links) <= MENU_ENTRY and self._mean_length([longest]) <= 1.5 * MENU_ENTRY

    def _mean_length(self, elements: list[Element]) -> float:
        """A Chinese headline has no more characters than the entry of an English menu."""
        return mean(length(self.text(element)) for element in elements[:12])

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
        """The places of the links to further pages."""
        return [
            place
            for place, element in enumerate(self.elements)
            if element.tag == "a" and self.size[element] < 12 and PAGER.fullmatch("".join(map(str, element.itertext())))
        ]

    @cached_property
    def denials(self) -> list[Element]:
        """The messages that nothing was found, but for those that their markup says are not shown."""
        short = (one for one in self.elements if self.size[one] < MAX_MESSAGE and _DENIAL.search(one.text or ""))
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
            for element in self.elements[1:]
            if element.text and element.tag not in ("a", "h1", "label") and self.size[element] < 60
            if heading.search(element.text.lower())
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

    @cached_property
    def mark_counts(self) -> Counter[str]:
        return Counter(mark for element in self.elements for mark in marks_of(element))

    def _lasting_marks(self, element: Element) -> list[str]:
        """A class with a number in it, seen once, may well be another on the next page."""
        return [mark for mark in marks_of(element) if self.mark_counts[mark] > 1 or not re.search(r"'.*\d\d", mark)]

    def paths_to(self, element: Element) -> list[str]:
        """Return paths that find the element and its like, from its nearest marked ancestor; the narrowest first."""
        steps = ""
        while element is not self.root:
            if marks := sorted(self._lasting_marks(element), key=self.mark_counts.__getitem__):
                return [f"//{mark}{steps}" for mark in marks[:3]]
            steps = f"/{step_of(element)}{steps}"
            element = self.parent[element]
        return [f"/*{steps}"]

    def path_to_all(self, elements: Sequence[Element]) -> str:
        """Return a path to elements that are marked each in its own way: by their tags, from the box around them."""
        lines = [[*reversed(list(element.iterancestors())), element] for element in elements]
        shared = sum(
            1 for _ in takewhile(lambda level: len(set(level)) == 1, zip(*(line[:-1] for line in lines), strict=False))
        )
        ways = {"/".join(map(step_of, line[shared:])) for line in lines}
        way = ways.pop() if len(ways) == 1 else f"/{step_of(elements[0])}"
        return f"{self.paths_to(lines[0][shared - 1])[0]}/{way}"

    def numbered_paths_to(self, element: Element) -> list[str]:
        """Return paths that tell the element from its unmarked like by position: with and without its own."""
        steps: list[str] = []
        own = step_of(element)
        while element is not self.root and not self._lasting_marks(element):
            alike = self.parent[element].findall(str(element.tag)) if step_of(element) == element.tag else [element]
            steps.insert(0, step_of(element) + (f"[{alike.index(element) + 1}]" if alike[1:] else ""))
            element = self.parent[element]
        return ["/".join([self.paths_to(element)[0], *steps[:-1], last]) for last in (own, *steps[-1:]) if steps]


@lru_cache(maxsize=1 << 12)
def _names_an_aside(classes: str, identifier: str) -> bool:
    """A name such as "has-sidebar" is for what stands beside one."""
    names = re.sub("(?<=[a-z])(?=[A-Z])", "-", f"{classes} {identifier}").lower().split()
    return any(ASIDE_MARKUP.search(name) and not _BESIDE_ASIDE.search(name) for name in names)


def step_of(element: Element) -> str:
    return _step(str(element.tag))


def marks_of(element: Element) -> tuple[str, ...]:
    """Return path steps that name the element by what is likely to be the same in other records and pages."""
    if not element.keys() or element.tag == "body":
        return ()
    get = element.get
    return _marks(str(element.tag), get("itemprop", ""), get("property", ""), get("id", ""), get("class", ""))


@lru_cache(maxsize=4096)
def _step(tag: str) -> str:
    return tag if _PLAIN_TAG.fullmatch(tag) else f"*[name()={quoted(tag)}]"


@lru_cache(maxsize=1 << 14)
def _marks(tag: str, itemprop: str, rdfa: str, identifier: str, classes: str) -> tuple[str, ...]:
    tests = [f"@{name}={quoted(value)}" for name, value in (("itemprop", itemprop), ("property", rdfa)) if value]
    if _is_stable(identifier):
        tests.append(f"@id='{identifier}'")
    tests += [f"has-class('{name}')" for name in dict.fromkeys(classes.split()) if _is_usable(name)][:5]
    return tuple(f"{_step(tag)}[{test}]" for test in tests)


def _is_usable(name: str) -> bool:
    return name not in _PASSING and not _BY_TURNS.search(name) and _USABLE.fullmatch(name) is not None


def _is_stable(name: str) -> bool:
    return _is_usable(name) and _STABLE.fullmatch(name) is not None
