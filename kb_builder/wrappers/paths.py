"""Paths: XPath 1.0, with `has-class('x')`, `has-date()`, and `$data` for the page's embedded JSON.

XPath cannot be interrupted, so what could take very long is refused before it starts.
"""

import re
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from lxml import etree

from kb_builder.errors import WrapperError
from kb_builder.pages.text import Element, tidy
from kb_builder.pages.tree import Document
from kb_builder.regexes import on_use
from kb_builder.values import Kind, find
from kb_builder.wrappers.language import DATA

MAX_PATH = 2000
MAX_NESTING = 3
MAX_VISITS = 10**9
MAX_DATED = 200

_HAS_CLASS = on_use(r"""has-class\(\s*(['"])([^'"\s]+)\1\s*\)""")
_SEARCH = on_use(r"""^(\.?)//(?=[\w*-]+(?:\[(?:@[\w-]+(?:='[^']*')?|\(contains\(@class[^\[\]]*'\)\))\])+(?:/|$))""")
"""A `//` whose tests do not count places. As `descendant::`, libxml2 takes it without listing every node first."""
_STRING = on_use(r"""'[^']*'|"[^"]*\"""")
_NAME = r"(?:[\w*-]+(?:\(\))?)"
_FROM_THE_TOP = on_use(r"(?<![\w.*\])/-])/|\b(?:and|or|div|mod) /")
_UP = rf"(?:\.\.|(?:parent|ancestor|ancestor-or-self)::{_NAME})"
_UP_AND_FAR_DOWN = on_use(rf"{_UP}[^|]*(?://|descendant)")
_ALONG = on_use(rf"(?:following|preceding)(-sibling)?::{_NAME}(\[\d+\](?!\[))?|{_UP}(?:\[[^\[\]]*\])*/(?![.@])")


class _Plan(NamedTuple):
    legs: tuple[etree.XPath, ...]
    """The path, cut at each inner `//`, where libxml2 would take time in the square of what it finds."""
    among_siblings: int
    through_page: int
    """How many steps go over all of a node's siblings, or over all of the page, for each node."""


def select(path: str, start: Element, document: Document) -> list[Element | str]:
    plan = compiled(path)
    if path.startswith(DATA):
        start = document.data
    if plan.among_siblings or plan.through_page:
        _refuse_on_large_page(path, plan, start.getroottree().getroot())
    try:
        found = plan.legs[0](start)
        for leg in plan.legs[1:]:
            found = [inner for outer in _outermost(found) for inner in leg(outer)]
    except etree.XPathError as error:
        raise WrapperError(f'The path "{path}" is wrong: {error}.') from error
    if isinstance(found, list):
        return [one for one in found if not isinstance(one, tuple)] if "namespace" in path else found
    return [found] if isinstance(found, str) else []


def select_elements(path: str, start: Element, document: Document) -> list[Element]:
    return [found for found in select(path, start, document) if isinstance(found, Element)]


@lru_cache(maxsize=4096)
def is_absolute(path: str) -> bool:
    return path.lstrip("( ").startswith(("/", DATA))


def _outermost(found: object) -> list[Element]:
    elements = [one for one in found if isinstance(one, Element)] if isinstance(found, list) else []
    among = set(elements)
    return [element for element in elements if len(among) == 1 or among.isdisjoint(element.iterancestors())]


@lru_cache(maxsize=4096)
def compiled(path: str) -> _Plan:
    if len(path) > MAX_PATH:
        raise WrapperError(f"A path is longer than the limit of {MAX_PATH} characters.")
    spelt_out = _HAS_CLASS.sub(
        r"(contains(@class, '\2') and contains(concat(' ', normalize-space(@class), ' '), ' \2 '))",
        "." + path.removeprefix(DATA) if path.startswith(DATA) else path,
    )
    bare = _STRING.sub(lambda string: "s" * len(string[0]), spelt_out)
    outer, tests = _taken_apart(bare)
    cuts = [] if "|" in outer or "(" in outer.replace("()", "") else [at.start() for at in re.finditer("//", outer)]
    cuts = [cut for cut in cuts if outer[:cut].strip(" .")]
    legs = ["." * bool(a) + spelt_out[a:b] for a, b in zip([0, *cuts], [*cuts, len(outer)], strict=True)]
    functions = {(None, "has-date"): _has_date} if "has-date" in bare else None
    try:
        xpaths = tuple(
            etree.XPath(_SEARCH.sub(r"\1/descendant::", leg), extensions=functions, regexp=False, smart_strings=False)
            for leg in legs
        )
    except (etree.XPathError, ValueError) as error:
        raise WrapperError(f'The path "{path}" is not valid XPath: {error}.') from error
    if any(_FROM_THE_TOP.search(test) or _UP_AND_FAR_DOWN.search(test) for test in map(_close, tests)):
        raise WrapperError(f'The path "{path}" could take very long. Inside [ ], look only at nearby nodes.')
    steps = [(step[0], bool(step[1]), bool(step[2])) for step in _ALONG.finditer(_close(bare))]
    far = [placed for text, sibling, placed in steps if text.startswith(("fol", "pre")) and not sibling]
    near = sum(not placed for text, sibling, placed in steps if sibling or not text.startswith(("fol", "pre")))
    if not all(far):
        raise WrapperError(f'The path "{path}" could take very long. Put [1] after following:: and preceding::.')
    searches = max(len(re.findall("//|descendant", part)) for part in outer.split("|")) - len(cuts)
    again = bool(_UP_AND_FAR_DOWN.search(_close(outer))) + max(0, searches - 1)
    return _Plan(xpaths, near, len(far) + again)


def _has_date(context: Any, nodes: object = None) -> bool:
    node = context.context_node if nodes is None else next(iter(nodes), "") if isinstance(nodes, list) else nodes
    text = "".join(map(str, islice(node.itertext(), 50))) if isinstance(node, Element) else str(node)
    return names_a_day(tidy(text))


def names_a_day(text: str) -> bool:
    """Say whether a short text holds a date that is more than a year, and more than a word such as "today"."""
    spans = find(text, Kind.DATE) if len(text) <= MAX_DATED else []
    return any(end - start > 4 and not text[start:end].isalpha() for start, end in spans)


def _close(text: str) -> str:
    """Drop the spaces that XPath ignores."""
    return re.sub(r"(?<![a-z]) | (?![\w/])", "", " ".join(text.split()))


def _taken_apart(path: str) -> tuple[str, list[str]]:
    """Return the path with its tests blanked out, and the tests."""
    outer, tests = [], []
    depth = start = 0
    for at, character in enumerate(path):
        depth += character == "["
        if depth > MAX_NESTING:
            raise WrapperError(f"A path has [ ] inside [ ] more than the limit of {MAX_NESTING} deep.")
        outer.append("_" if depth else character)
        if depth == 1 and character == "[":
            start = at
        elif depth == 1 and character == "]":
            tests.append(path[start : at + 1])
        depth -= character == "]"
    return "".join(outer), tests


def _refuse_on_large_page(path: str, plan: _Plan, root: Element) -> None:
    size, width = _measures(root)
    # Merging what the steps found costs as much again as finding it.
    merging = width ** (plan.among_siblings + 2) // 4 if plan.among_siblings else 0
    if size ** (1 + plan.through_page) * width**plan.among_siblings + merging > MAX_VISITS:
        raise WrapperError(
            f'The path "{path}" could take very long on a page of {size:,} elements. '
            'Step only downward, or to a sibling by its place, as in following-sibling::td[1]; or use "above".'
        )


@lru_cache(maxsize=1)
def _measures(root: Element) -> tuple[int, int]:
    widths = [len(element) for element in root.iter()]
    return len(widths), max(widths)


def quoted(text: str) -> str:
    """Write any text as an XPath string."""
    if "'" not in text:
        return f"'{text}'"
    return "concat(" + ', "\'", '.join(f"'{part}'" for part in text.split("'")) + ")"
