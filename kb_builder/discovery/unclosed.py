"""Records that each stand within the one before, because their template forgets to close a tag."""

from collections.abc import Iterator
from itertools import islice

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.pages.text import INLINE, Element
from kb_builder.wrappers.language import BLANK_LINE, LINE, Rule
from kb_builder.wrappers.regions import WRAPPING

LEAST_LINKS = 3


def chains(outline: Outline) -> Iterator[list[Element]]:
    """Yield the series of like elements in which each holds some text and then, at its end, the next."""
    nexts = {one: last for one in outline.elements if (last := _next_link(one, outline)) is not None}
    inner = set(nexts.values())
    for first in (one for one in nexts if one not in inner):
        chain = [first]
        while chain[-1] in nexts:
            chain.append(nexts[chain[-1]])
        if len(chain) >= LEAST_LINKS:
            yield chain


def _next_link(element: Element, outline: Outline) -> Element | None:
    if element.tag not in WRAPPING or len(element) < 2:
        return None
    # What was meant to follow the list ends up in its last records.
    alike = (one for one in islice(element.iterchildren(str(element.tag), reversed=True), 3) if one in outline.size)
    last = next(
        (one for one in alike if one.attrib == element.attrib and len(one) and one[0].tag == element[0].tag), None
    )
    return last if last is not None and 0 < outline.size[last] < outline.size[element] else None


def rules_for(chain: list[Element], outline: Outline) -> tuple[Rule, ...]:
    """Return the runs that start as the chain's elements do, or at line breaks; or the one box that each holds."""
    first, lead = chain[0], chain[0][0]
    around, link, step = outline.paths_to(outline.parent[first])[0], _step(first), _step(lead)
    starts = [] if (first.text or "").strip() else [f"{step}[1]"]
    if starts and len(chain[len(chain) // 2 - 1]) == 2 and not (lead.tail or "").strip():
        return (Rule("", (), f"{around}//{link}/{step}[1]"),)
    if lead.tag in INLINE and first.find("br") is not None:
        starts += [LINE, BLANK_LINE]
    return tuple(Rule("", (), f"{around}/{link}", start, deep=True) for start in starts)


def _step(element: Element) -> str:
    return (*marks_of(element), step_of(element))[0]
