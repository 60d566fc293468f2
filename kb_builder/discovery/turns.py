"""Like siblings that take turns to hold a record's values, so that only their texts show where a record starts."""

from collections.abc import Iterator
from itertools import pairwise

from kb_builder.discovery.outline import Outline, step_of
from kb_builder.discovery.shapes import is_figure
from kb_builder.pages.text import Element
from kb_builder.wrappers.paths import MAX_DATED, names_a_day

LOOKED_AT = 12
LEAST_TURNS = 3
MAX_PARTS = 7


def starts_by_turns(content: list[Element], outline: Outline) -> Iterator[tuple[str, list[int]]]:
    """Yield a path to those of a parent's children that come once in each record, with their places."""
    tag = content[len(content) // 2].tag

    def dated(elements: list[Element]) -> list[int]:
        texts = (outline.text(one) if one.tag == tag and outline.size[one] <= MAX_DATED else "" for one in elements)
        return [place for place, text in enumerate(texts) if names_a_day(text)]

    alike = list(outline.parent[content[0]].iterchildren(str(tag)))
    step = step_of(alike[0])
    steps = {b - a for a, b in pairwise(dated([one for one in content if one.tag == tag][:LOOKED_AT]))}
    if len(steps) == 1 and steps != {1}:
        yield f"{step}[has-date()]", dated(content)
        return
    figures = [0 < outline.size[one] < 40 and is_figure(outline.text(one)) for one in alike if one in outline.size]
    for first, size in _turns(figures, len(alike)):
        starters = set(alike[first::size])
        places = [place for place, one in enumerate(content) if one in starters]
        yield f"{step}[position() > {first}][position() mod {size} = 1]", places


def _turns(figures: list[bool], count: int) -> list[tuple[int, int]]:
    """Return the first place and the length of blocks with figures in like places, which start or end the series."""
    for size in range(2, min(MAX_PARTS, len(figures) // LEAST_TURNS) + 1):
        # One block's worth at the start may be titles or an introduction.
        firsts = (
            next((first for first in (phase, phase + size) if _are_blocks(figures[first:], size)), None)
            for phase in {0, count % size}
        )
        if found := [(first, size) for first in firsts if first is not None]:
            return found
    return []


def _are_blocks(figures: list[bool], size: int) -> bool:
    columns = [figures[place : len(figures) - len(figures) % size : size] for place in range(size)]
    worded = [10 * sum(column) <= len(column) for column in columns if not all(column)]
    return len(columns[0]) >= LEAST_TURNS and 0 < len(worded) < size and all(worded)
