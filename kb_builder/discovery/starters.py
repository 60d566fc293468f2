"""Which of an element's children start the records, where each record is a run of them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, dropwhile, islice, pairwise, takewhile

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import MAX_DATE_LINE
from kb_builder.discovery.turns import LOOKED_AT, starts_by_turns
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.pages.grids import cells_of
from kb_builder.pages.text import INLINE, Element, text_of
from kb_builder.regexes import on_use
from kb_builder.wrappers.language import BLANK_LINE, LINE

_FIGURE = on_use(r"\d\d")
_TELLING_TAGS = ("a", "strong", "b", "em", "u")
"""Where all paragraphs or rows are marked alike, holding one of these sets some apart."""


def run_starts(content: list[Element], outline: Outline) -> Iterator[tuple[str, list[int]]]:
    """Yield the paths to what may start a record among these children, each with the places where it does."""
    found = [*_starters(content)]
    found += starts_by_turns(content, outline) if _may_take_turns(content) else []
    return (_in_phase(start, places, content, outline) for start, places in found)


def _starters(content: list[Element]) -> Iterator[tuple[str, list[int]]]:
    """Yield each kind of sibling that may start a record, with the places where it does."""
    kinds: dict[str, list[int]] = {}
    for place, child in enumerate(content):
        for kind in (_kind(child), *by_content(child), *_by_first_cell(child)):
            kinds.setdefault(kind, []).append(place)
    followed = [bool((child.tail or "").strip()) for child in content]
    breaks = kinds.pop("br", [])
    blanks = [a for a, b in pairwise(breaks) if b - a == 1 and not followed[a]]
    if len(breaks) > max(1, 0.05 * len(content)):
        yield from [(LINE, breaks)] * (len(breaks) > 2) + [(BLANK_LINE, blanks)] * bool(blanks)
    counts: list[int] = []
    for kind, places in kinds.items():
        apart = sum(b - a > 1 or followed[a] for a, b in pairwise(places))
        if len(places) < max(2, 0.05 * len(content)) or apart < 0.6 * (len(places) - 1):
            continue
        tag = content[places[0]].tag
        in_prose = tag in INLINE and any(followed) and not breaks and not _are_figured(places, content)
        # Where blank lines part the records, what stands in the middle of each does not start it.
        in_middle = (
            len(blanks) >= len(places) - 1 and 2 * sum(place - 2 in blanks for place in places) < len(places) - 1
        )
        # Of the kinds that come about equally often, the first starts the record.
        slack = 0.1 * ("[.//" in kind)
        is_later = tag not in (*HEADING_TAGS, "hr") and any(
            abs(count - len(places)) <= slack * count for count in counts
        )
        if not (in_prose or (in_middle and tag in INLINE) or is_later):
            counts.append(len(places))
            yield kind, places


def _are_figured(places: list[int], content: list[Element]) -> bool:
    """Say whether just a figure, such as a date, follows each of several."""
    tails = [(content[place].tail or "").strip() for place in places[:12]]
    return len(tails) > 3 and all(len(tail) < MAX_DATE_LINE and _FIGURE.search(tail) for tail in tails)


def _may_take_turns(content: list[Element]) -> bool:
    """Say whether they are marked alike, but for a few that lead them, and only some have a figure."""
    if len(content) < 6 or any((one.tail or "").strip() for one in content[:LOOKED_AT] if one.tag in INLINE):
        return False
    kind = _kind(content[len(content) // 2])
    some = list(islice(dropwhile(lambda one: _kind(one) != kind, content), LOOKED_AT))
    is_alike = len(some) > 5 and all(_kind(one) == kind for one in some[:-1])
    return is_alike and 1 < sum(map(has_figure, some)) < len(some)


def _in_phase(start: str, places: list[int], content: list[Element], outline: Outline) -> tuple[str, list[int]]:
    """Start the records earlier, if the last one lacks just what stands before the first."""
    lengths = {b - a for a, b in pairwise(places)}
    if start in (LINE, BLANK_LINE, "hr") or len(places) < 3 or len(lengths) > 1:
        return start, places
    early = lengths.pop() - (len(content) - places[-1])
    if not 0 < early <= places[0]:
        return start, places
    first, second = (content[place - early] for place in places[:2])
    looks = {(one.tag, one.get("class"), any(map(str.isdigit, outline.text(one)))) for one in (first, second)}
    if len(looks) > 1 or not outline.size[first]:
        return start, places
    steps = 1 + sum(1 for _ in takewhile(lambda one: one is not content[places[1]], second.itersiblings()))
    return f"*[following-sibling::*[{steps}]/self::{start}]", [place - early for place in places]


def _kind(child: Element) -> str:
    marks = marks_of(child)
    if child.tag == "br":
        return "br"
    if marks:
        return marks[0]
    return f"tr[count(*)={len(cells_of(child))}]" if child.tag == "tr" else step_of(child)


def by_content(child: Element) -> list[str]:
    if not len(child) or not (child.tag in ("p", "tr") or (child.tag in ("div", "li") and not child.keys())):
        return []
    held = {element.tag for element in child.iterdescendants(*_TELLING_TAGS)}
    return [f"{child.tag}[.//{tag}]" for tag in _TELLING_TAGS if tag in held]


def _by_first_cell(row: Element) -> list[str]:
    """The rows that go on about a record often leave its first column empty."""
    return ["tr[*[2]][normalize-space(*[1])]"] if row.tag == "tr" and len(row) > 1 and text_of(row[0]) else []


@lru_cache(maxsize=1 << 10)
def has_figure(element: Element) -> bool:
    return any(map(_FIGURE.search, islice(chain([element.tail or ""], map(str, element.itertext())), 30)))
