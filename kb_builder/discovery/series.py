"""Whether a slot gives all of a property's several values, and nothing among them that is another's."""

from itertools import chain, takewhile

from kb_builder.discovery.fitting import fits
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.shapes import SHAPES, length
from kb_builder.discovery.slots import Slot
from kb_builder.ontology.words import words_of
from kb_builder.pages.text import Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values.types import Kind
from kb_builder.wrappers.cuts import split

_PICKED = on_use(r"li\[\d+\](?:/\w+)?$|\[\d+\]$")


def is_wrong_series(slot: Slot, sense: Sense) -> bool:
    """Say whether it takes one part of a list, or gathers values that do not belong together."""
    if slot.field.split and _has_like_part(slot, sense):
        return True
    return not slot.title and not slot.role and _gathers_unlike(slot, sense)


def has_twin(slot: Slot, sense: Sense, in_data: bool) -> bool:
    """Say whether the slot picks one of several elements that are marked alike, an array's items or a row of links."""
    picked = _PICKED.search(slot.field.path or "")
    if not picked or len(slot.texts) > 1.4 * slot.filled:
        return False

    def shape(text: str) -> float:
        return SHAPES[sense.shape](text) if sense.type.kind is Kind.TEXT else fits(text, sense)

    def are_twins(one: Element | None, other: Element | None) -> bool:
        if one is None or other is None or one.tag != other.tag or not (one.keys() or in_data or one.tag == "a"):
            return False
        declared = one.get("itemprop") is not None and one.get("itemprop") == other.get("itemprop")
        listed = one.tag == "a" and (one.tail or "").strip() in (",", "，", "、", "and", "&")
        return declared or listed or one.items() == other.items()

    holders = [holder for holder in slot.holders[:8] if holder is not None]
    if picked[0].startswith("li") and any(_is_among_its_like(holder, sense) for holder in holders):
        return True
    if not picked[0].endswith("]"):
        return False
    pairs = [(one, one.getprevious()) for one in holders if are_twins(one.getprevious(), one)]
    pairs += [(one, one.getnext()) for one in holders if are_twins(one, one.getnext())]
    return any(twin is not None and shape(text_of(twin)) > shape(text_of(one)) - 0.3 for one, twin in pairs)


def _is_among_its_like(holder: Element, sense: Sense) -> bool:
    """Say whether it is in a plain list, most of whose items have the property's shape."""
    items = next(holder.iterancestors("ul", "ol"), holder)[:12]
    return 2 * sum(SHAPES[sense.shape](text_of(item)) > 0.5 for item in items) > max(3, len(items))


def takes_near_miss(slot: Slot, sense: Sense) -> bool:
    """Say whether one of a record's values has a title that speaks against the property, as "Fax" does."""
    rows = (
        (line, values) for places, values in zip(slot.lines[:3], slot.values, strict=False) for line in chain(*places)
    )
    titles = (line.partition(value)[0][-12:] for line, values in rows for value in values[1:] if value in line)
    return any(sense.hinted(" ".join(words_of(title))) < 0 for title in titles)


def _has_like_part(part: Slot, sense: Sense) -> bool:
    """Say whether it is one of a text's parts, which all look like values of the property."""
    wholes = part.source.texts[:3] if part.source else []
    parts = [one.strip() for text in wholes for one in split(text, part.field.split or "")]
    return len(parts) > len(wholes) and min(map(SHAPES[sense.shape], parts)) > 0.25


def _gathers_unlike(slot: Slot, sense: Sense) -> bool:
    """Say whether a record's values come from things that are marked differently, or are names with words between."""
    for own in ([one for one in elements if one is not None] for elements in slot.elements[:3]):
        if slot.field.cuts and len({one.get("class") for one in own}) > 1:
            return True
        if sense.shape == "person" and own[1:] and not _are_listed(own[0], own[1]):
            return True
    return False


def _are_listed(one: Element, other: Element) -> bool:
    while (box := one.getparent()) is not other.getparent():
        next_box = other.getparent()
        if box is None or next_box is None or box.get("class") != next_box.get("class"):
            return False
        one, other = box, next_box
    between = takewhile(lambda sibling: sibling is not other, (one, *one.itersiblings()))
    return all(length(tidy(sibling.tail or "")) < 14 for sibling in between)
