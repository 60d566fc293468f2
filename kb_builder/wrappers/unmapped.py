"""The titles that stand among a page's records and that the wrapper does not read."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from kb_builder.ontology.words import fold
from kb_builder.pages.line_titles import Pair
from kb_builder.pages.tables import Column
from kb_builder.pages.text import Element, join_lines, text_of, tidy
from kb_builder.wrappers.fields import Place, Reader, values_at
from kb_builder.wrappers.language import PAGE, Field, Rule, Wrapper
from kb_builder.wrappers.regions import Spot

SAMPLES = 3


class UnreadTitle(NamedTuple):
    """A title among a class's records that the wrapper does not read, with some of its values."""

    text: str
    class_name: str
    samples: tuple[str, ...]


def unmapped_titles(origins: list[tuple[Rule, Spot]], wrapper: Wrapper, reader: Reader) -> tuple[UnreadTitle, ...]:
    """Collect the titles of unread columns, and those beside the labels that were read."""
    read = wrapper.titles
    samples: dict[tuple[str, str], dict[str, None]] = {}
    header = None
    for rule, spot in origins:
        if spot.header:
            if spot.header is not header:
                header, spare = spot.header, _spare_columns(spot.header.columns, read)
            for title, index in spare:
                seen = samples.setdefault((title, rule.class_name), {})
                if len(seen) < SAMPLES and (text := _text_in_column(spot, index)):
                    seen[text] = None
    owners: dict[Element, str] = {}
    for scope, pairs in reader.pairs.items():
        unread = [pair for pair in pairs if fold(pair.title) not in read and pair.value]
        if not unread:
            continue
        owners = owners or {spot.element: rule.class_name for rule, spot in reversed(origins)}
        owner = next((owners[up] for up in (scope, *scope.iterancestors()) if up in owners), None)
        # A text in the same markup as a label that is read is a title too.
        usual = {_markup(pair.element) for pair in pairs if fold(pair.title) in read}
        for pair in unread:
            if owner and (pair.marked or (_markup(pair.element) in usual and _stands_apart(pair))):
                seen = samples.setdefault((pair.title, owner), {})
                if len(seen) < SAMPLES:
                    seen[tidy(" ".join(join_lines(pair.value)))[:200]] = None
    return tuple(UnreadTitle(title, owner, tuple(seen)) for (title, owner), seen in samples.items() if seen)


def _text_in_column(spot: Spot, index: int) -> str:
    if spot.texts:
        return tidy(spot.texts[index])
    return text_of(cell) if index < len(spot.cells) and (cell := spot.cells[index]) is not None else ""


def _markup(element: Element) -> tuple[object, ...]:
    return (
        element.tag,
        element.get("class"),
        element.getprevious() is None,
        next(islice(element.iterancestors(), 1, 2), None),
    )


def _stands_apart(pair: Pair) -> bool:
    return pair.value[0].element is not pair.element and text_of(pair.element) == pair.title


@lru_cache(maxsize=64)
def _spare_columns(columns: tuple[Column, ...], read: frozenset[str]) -> list[tuple[str, int]]:
    used = {column.index for column in columns if fold(column.title) in read}
    fullest = {column.index: column.title for column in reversed(columns)}
    return [(title, index) for index, title in sorted(fullest.items()) if index not in used]


def repeated_titles(rule: Rule, spot: Spot, reader: Reader) -> list[UnreadTitle]:
    """Return the fields of a rule for one record a page, if this page seems to hold several: their later values."""
    if rule.records != PAGE:
        return []
    ways = _name_first(rule)
    titles: list[UnreadTitle] = []
    for way in ways:
        places = reader.places(way, spot)[: SAMPLES + 1]
        values = [value for place in places for value in values_at([place], way)] if places[1:] else []
        if not titles and len(set(values)) < 2:
            return []
        if values[1:]:
            titles.append(UnreadTitle(way.label or way.name, rule.class_name, tuple(values[1:])))
    is_mostly_repeated = len(titles) > len({way.name for way in ways}) / 2 and titles[1:]
    return titles if is_mostly_repeated or (titles and record_blocks(rule, spot, reader)) else []


def record_blocks(rule: Rule, spot: Spot, reader: Reader) -> list[Element]:
    """Return the like siblings over which a page's rule finds its fields, if the first of them recurs in each."""
    places = [[_ancestry(place) for place in reader.places(way, spot)] for way in _name_first(rule)]
    names, *others = places or [[]]
    steps = zip(*names[:2], strict=False) if names[1:] else ()
    if (depth := next((n for n, (one, other) in enumerate(steps) if one is not other), None)) is None:
        return []
    kind = _kind(names[0][depth])
    blocks = list(dict.fromkeys(block for name in names for block in name[depth : depth + 1] if _kind(block) == kind))
    filled = {block for own in others for place in own for block in place[depth : depth + 1]}
    return blocks if filled.intersection(blocks[1:]) else []


def _name_first(rule: Rule) -> list[Field]:
    return sorted((way for way in rule.fields if not way.many), key=lambda way: way.name not in rule.required)


def _kind(element: Element) -> tuple[object, ...]:
    return element.getparent(), element.tag, element.get("class")


def _ancestry(place: Place) -> list[Element]:
    """Return the elements around a place, from the root down."""
    element = place if isinstance(place, Element) else place[0].element if place and isinstance(place, list) else None
    return [] if element is None else [*reversed(list(element.iterancestors())), element]
