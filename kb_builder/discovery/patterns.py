"""Repeated patterns in a page's tags, found with a PAT (suffix) array and snapped to runs of siblings."""

from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from os.path import commonprefix

from kb_builder.discovery.outline import Outline, step_of
from kb_builder.pages.text import Element

LONGEST = 8
"""Repeats are told apart up to this many tags. Longer ones add occurrences of the same siblings."""


def repeating_siblings(outline: Outline) -> dict[Element, list[Element]]:
    """Return, for each parent, its children that hold a pattern which a sibling holds too."""
    elements = outline.elements
    if len(elements) < 3:
        return {}
    codes: dict[tuple[object, int], int] = {}
    kind_of = step_of if outline.is_data else attrgetter("tag")
    tokens = [codes.setdefault((kind_of(element), outline.depth[element]), len(codes)) for element in elements]
    neighbours = {pair for places in maximal_repeats(tokens) for pair in pairwise(places)}
    repeating: set[Element] = set()
    for first, second in neighbours:
        # Equal tokens stand at one depth, so their ancestors meet after the same number of steps.
        left, right = elements[first], elements[second]
        while (above := outline.parent[left]) is not (other := outline.parent[right]):
            left, right = above, other
        if kind_of(left) == kind_of(right):
            repeating.update((left, right))
    groups: dict[Element, list[Element]] = {}
    for element in elements:
        if element in repeating:
            groups.setdefault(outline.parent[element], []).append(element)
    return groups


def maximal_repeats(tokens: list[int]) -> Iterator[list[int]]:
    """Yield the places, in order, of each repeat that cannot be lengthened without losing one of them."""
    # Cut at LONGEST, the suffixes take little room, and sorting them is quicker than importing a library that would.
    text = "".join(map(chr, tokens))
    suffixes = [text[start : start + LONGEST] for start in range(len(text))]
    starts = sorted(range(len(text)), key=suffixes.__getitem__)
    common = [_shared_start(suffixes[a], suffixes[b]) for a, b in pairwise(starts)]
    stack = [(0, 0)]
    for rank, length in enumerate([*common, 0]):
        left = rank
        while stack[-1][0] > length:
            _, left = stack.pop()
            places = sorted(starts[left : rank + 1])
            if len({tokens[place - 1] if place else -1 for place in places}) > 1:
                yield places
        if stack[-1][0] < length:
            stack.append((length, left))


def _shared_start(one: str, other: str) -> int:
    return len(one if one == other else commonprefix((one, other)))  # noqa: RUF071
