"""What discovery asks again and again about a tree's elements, worked out once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from propcache.api import cached_property

from kb_builder.discovery.zones import Zones
from kb_builder.pages.data import KEY
from kb_builder.pages.data_tables import TITLE
from kb_builder.pages.text import Element, lines_of, tidy
from kb_builder.regexes import on_use
from kb_builder.wrappers.paths import quoted

MAX_CHILDREN = 400
"""Later children of one parent add nothing to what the first ones show, so a huge table costs no more."""
MAX_STEPS = 400
"""Characters of a path's steps. Unclosed tags nest a page so deep that all of them would pass the limit of a path."""

_USABLE = on_use(r"(?!js-|ng-|is-|has-)[\w-]{1,70}")
_STABLE = on_use(r"[^\W\d][^\W\d_-]*(?:[-_]+[^\W\d]+)*(?:[-_]?\d)?")
_PASSING = frozenset("odd even first last active current selected clearfix clear cf alt on cur hover".split())  # noqa: SIM905
_BY_TURNS = on_use(r"[-_](?:odd|even)$")
_NUMBERED = on_use(r"'.*\d\d")
_PLAIN_TAG = on_use(r"[^\W\d][\w.-]*")


class Outline:
    def __init__(self, root: Element, is_data: bool = False) -> None:
        self.root, self.is_data = root, is_data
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
        self._texts: dict[Element, str] = {}
        self._lasting: dict[Element, list[str]] = {}

    def lines(self, element: Element) -> list[str]:
        if element not in self._lines:
            self._lines[element] = lines_of(element)
        return self._lines[element]

    def text(self, element: Element) -> str:
        if element not in self._texts:
            self._texts[element] = tidy(" ".join(self.lines(element)))
        return self._texts[element]

    def box_around(self, element: Element, size: int) -> Element:
        """Return the smallest element around it that has this much text, or else the root."""
        while self.size[element] < size and element is not self.root:
            element = self.parent[element]
        return element

    @cached_property
    def place(self) -> dict[Element, int]:
        return {element: number for number, element in enumerate(self.elements)}

    @cached_property
    def zones(self) -> Zones:
        return Zones(self)

    @cached_property
    def mark_counts(self) -> Counter[str]:
        return Counter({mark: len(depths) for mark, depths in self._depths.items()})

    def _lasting_marks(self, element: Element) -> list[str]:
        """A class with a number in it, seen once, may well be another on the next page."""
        if element not in self._lasting:
            counts = self.mark_counts
            self._lasting[element] = [one for one in marks_of(element) if counts[one] > 1 or not _NUMBERED.search(one)]
        return self._lasting[element]

    def paths_to(self, element: Element) -> list[str]:
        """Return paths that find the element and its like, from its nearest marked ancestor; the narrowest first."""
        steps = ""
        while element is not self.root:
            if marks := sorted(self._lasting_marks(element), key=self.mark_counts.__getitem__):
                return [f"//{mark}{steps}" for mark in marks[:3]]
            steps = f"/{step_of(element)}{steps}"
            if len(steps) > MAX_STEPS:
                return [f"/{steps}"]
            element = self.parent[element]
        return [f"/*{steps}"]

    def sole_paths_to(self, element: Element) -> list[str]:
        """Where the nearest mark is a layout's, found at many depths, return a path from one that is not."""
        line = [element, *takewhile(lambda up: up is not self.root, element.iterancestors())]
        marked = {up: min(marks, key=self.mark_counts.__getitem__) for up in line if (marks := self._lasting_marks(up))}
        if not marked or next(iter(marked.values())) not in self._layout_marks:
            return []
        top, mark = next((pair for pair in marked.items() if pair[1] not in self._layout_marks), (self.root, ""))
        steps = [marked.get(up) or step_of(up) for up in takewhile(lambda up: up is not top, line)]
        path = "/".join([f"//{mark}" if mark else "/*", *reversed(steps)])
        return [path] if len(path) <= 2 * MAX_STEPS else []

    @cached_property
    def _layout_marks(self) -> set[str]:
        return {mark for mark, depths in self._depths.items() if min(depths) < max(depths)}

    @cached_property
    def _depths(self) -> dict[str, list[int]]:
        """Those of the elements that have each mark."""
        depths: dict[str, list[int]] = defaultdict(list)
        for element in self.elements:
            for mark in marks_of(element):
                depths[mark].append(self.depth[element])
        return depths

    def path_to_all(self, elements: Sequence[Element], of_any_tag: bool = False) -> str:
        """Return a path to elements that are marked each in its own way: by their tags, from the box around them."""
        lines = [[*reversed(list(element.iterancestors())), element] for element in elements]
        shared = sum(
            1 for _ in takewhile(lambda level: len(set(level)) == 1, zip(*(line[:-1] for line in lines), strict=False))
        )
        ways = {"/".join(map(step_of, line[shared:])) for line in lines}
        tags = sorted({step_of(element) for element in elements})
        step = f"*[{' or '.join(f'self::{tag}' for tag in tags)}]" if tags[1:] and of_any_tag else step_of(elements[0])
        way = ways.pop() if len(ways) == 1 else f"/{step}"
        return f"{self.paths_to(lines[0][shared - 1])[0]}/{way}"

    def numbered_paths_to(self, element: Element) -> list[str]:
        """Return paths that tell the element from its unmarked like by position: with and without its own."""
        steps: list[str] = []
        own = step_of(element)
        while element is not self.root and not self._lasting_marks(element):
            alike = self.parent[element].findall(str(element.tag)) if step_of(element) == element.tag else [element]
            steps.insert(0, step_of(element) + (f"[{alike.index(element) + 1}]" if alike[1:] else ""))
            element = self.parent[element]
        lasts = (own, steps[-1]) if 0 < len("/".join(steps)) <= MAX_STEPS else ()
        return ["/".join([self.paths_to(element)[0], *steps[:-1], last]) for last in lasts]


def step_of(element: Element) -> str:
    return _step(str(element.tag)) if element.get(KEY) is None else f"*[@{KEY}]"


def marks_of(element: Element) -> tuple[str, ...]:
    """Return path steps that name the element by what is likely to be the same in other records and pages."""
    if not (attributes := element.items()) or (tag := str(element.tag)) == "body":
        return ()
    get = dict(attributes).get
    if title := get(TITLE):
        return (f"{step_of(element)}[@{TITLE}={quoted(title)}]",)
    return _marks(tag, get("itemprop", ""), get("property", ""), get("id", ""), get("class", ""))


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
