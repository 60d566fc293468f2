"""Whether the elements that hold a value hold other things too: a button, a code, an edition."""

import re
from collections import Counter
from collections.abc import Container
from statistics import median

from kb_builder.discovery.placement import OWNERS
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.shapes import SHAPES, is_figure, length
from kb_builder.discovery.slots import Slot, innermost
from kb_builder.discovery.vocabulary import BADGE, OWN_LABEL
from kb_builder.pages.tables import PARAGRAPH
from kb_builder.pages.text import INLINE, Element, own_texts, text_of
from kb_builder.regexes import on_use
from kb_builder.values import find
from kb_builder.values.types import Kind
from kb_builder.wrappers.fields import Place
from kb_builder.wrappers.paths import names_a_day

Mark = tuple[object, str | None]
"""A tag and a class."""

_HIGHLIGHT = on_use(r"high|match|keyword|\bhl\b|term|search|red\b|colou?r", re.I)
_FOR_SCREEN_READERS = on_use(r"sr-only|visually-?hidden|screen-?reader|element-invisible", re.I)
_RANK = on_use(r"\d\d?[.、]?")
_BRACKETED_LINE = on_use(r"\[[^][]{10,}\]")
_BRACKETED = on_use(r"[\[【(（].{1,12}[\]】)）]")
_FIGURES_AFTER = on_use(r"(?: [-–—|] |, | \().{0,20}\d\d.{0,15}$")
_REMARK_AFTER = on_use(r" \([^()]+\)(?:\.|$)| \[[^][]+\]| \d\d?/\d\d?/\d\d")


def is_cluttered(cell: Slot, sense: Sense) -> bool:
    """Say whether a cell holds more than the value that its column's title names, such as a date under a name."""
    if _has_other_line(cell, sense) or (sense.shape != "prose" and has_notes(cell)):
        return True
    if sense.type.kind is not Kind.TEXT:
        return False
    if _repeats_a_label(cell) or keeps_badge(cell, sense):
        return True
    elements = [own[0] for own in cell.places if own and isinstance(own[0], Element)]
    if sense.shape in ("person", "code", "organisation") and len(elements) > 1:
        parted = sum(_parted(one) > 0.5 for one in elements) >= 0.8 * len(elements)
        if parted and median(map(SHAPES[sense.shape], cell.texts)) < 0.3:
            return True
    if sense.shape in OWNERS and not sense.is_many and 2 * sum(map(_is_annotated, cell.texts)) > cell.filled:
        return True
    return (not sense.examples.all_numbered and _has_fixed_part(cell)) or (
        sense.shape == "name"
        and (_has_coded_line(cell, sense) or _ends_in_figures(cell, sense) or _outgrows_links(elements))
    )


def _outgrows_links(cells: list[Element]) -> bool:
    """Say whether nearly every cell starts with a link, and goes on with small print or a figure in another element."""

    def goes_on(cell: Element) -> bool:
        link, *others = [child for child in cell if text_of(child)] or [cell]
        is_link = link.tag == "a" and length(text_of(link)) > 3 and not own_texts(cell)
        rest = "".join(text_of(one) for one in others if one.tag != "sup")
        return is_link and (any(map(str.isdigit, rest)) or any(one.tag == "small" for one in others))

    return len(cells) > 2 and sum(map(goes_on, map(innermost, cells[:12]))) > 0.8 * len(cells[:12])


def has_notes(cell: Slot) -> bool:
    """Say whether a few cells have a further line, and each such line is a remark in square brackets or with a date."""
    further = [places[0][1] for places in cell.lines if places and places[0][1:]]
    return 0 < len(further) < 0.7 * cell.filled and all(map(_is_note, further))


def _is_note(line: str) -> bool:
    return bool(_BRACKETED_LINE.fullmatch(line)) or (line[0].isalpha() and not is_figure(line) and names_a_day(line))


def _repeats_a_label(cell: Slot) -> bool:
    """Say whether every cell starts with the same title, as in a table that is stacked on small screens."""
    starts = {found and found[0] for found in map(OWN_LABEL.match, cell.texts)}
    return len(starts) == 1 and None not in starts and len(set(cell.texts)) > 1


def keeps_badge(slot: Slot, sense: Sense) -> bool:
    """Say whether some of the names are one text each, with a rank or a word such as "New" in an element beside it."""
    if sense.shape != "name" or slot.field.line or slot.field.split:
        return False
    elements = (innermost(own[0]) for own in slot.places if own and isinstance(own[0], Element))
    marked = [one for one in elements if len(one) and any(map(text_of, one))]
    return bool(marked) and all(map(_is_badged, marked))


def _is_badged(element: Element) -> bool:
    parts = [child for child in element if text_of(child)]
    badges = [
        part
        for part in parts
        if BADGE.fullmatch(text := text_of(part))
        or _FOR_SCREEN_READERS.search(part.get("class", ""))
        or (_RANK.fullmatch(text) and part is element[0] and not (element.text or "").strip())
    ]
    words = (badge for badge in badges if badge.tag != "font" and " " not in text_of(badge))
    is_marked = any(_HIGHLIGHT.search(badge.get("class", "")) for badge in words)
    return bool(badges) and not is_marked and len(parts) - len(badges) + len(own_texts(element)) == 1


def _has_other_line(cell: Slot, sense: Sense) -> bool:
    """Say whether most cells have a line that is plainly of the property, and another that is plainly not."""

    def is_mixed(lines: list[str]) -> bool:
        own = [
            max(SHAPES[sense.shape](line), sense.examples.likeness(line) * (length(line) <= PARAGRAPH)) > 0.4
            for line in lines
        ]
        is_number = sense.type.kind is not Kind.TEXT
        others = (line for line, good in zip(lines, own, strict=True) if not good)
        return any(own) and any(is_number or names_a_day(line) or length(line) > PARAGRAPH for line in others)

    several = [places[0][:4] for places in cell.lines if places and places[0][1:]]
    return sense.shape not in ("prose", "address", "place") and sum(map(is_mixed, several)) > 0.7 * cell.filled


def _is_annotated(name: str) -> bool:
    """Say whether a date follows the name of a person or a firm."""
    return any(start for start, _ in find(name[:120], Kind.DATE))


def _has_coded_line(cell: Slot, sense: Sense) -> bool:
    """Say whether most of the cells have one line that is like the examples, and another that ends in a number."""

    def is_mixed(lines: list[str]) -> bool:
        alike = [sense.examples.likeness(line) > 0.5 for line in lines[:4]]
        return any(alike) and any(line[-1].isdigit() and not good for line, good in zip(lines, alike, strict=False))

    return sum(is_mixed(places[0]) for places in cell.lines if places) > 0.7 * cell.filled


def _ends_in_figures(cell: Slot, sense: Sense) -> bool:
    """Say whether a code, a date, a file's size or a remark is set off after most names, and after no example."""
    return _unlike_examples(_FIGURES_AFTER, cell.texts, sense) or ends_in_a_remark(cell.texts, sense)


def ends_in_a_remark(names: list[str], sense: Sense) -> bool:
    """Say whether words in brackets, or a date, follow most of several names."""
    return len(names) > 2 and _unlike_examples(_REMARK_AFTER, names, sense)


def _unlike_examples(addition: re.Pattern[str], texts: list[str], sense: Sense) -> bool:
    examples = sense.examples.texts
    if not examples or any(map(addition.search, examples)):
        return False
    return sum(bool(addition.search(text)) for text in texts) > 0.8 * len(texts)


def _has_fixed_part(slot: Slot) -> bool:
    """Say whether, in every record, the value starts or ends with the same text in an element of its own."""
    if slot.field.cuts or len(set(slot.texts)) < 3:
        return False
    nodes = [own for places in slot.places[:8] if places and (own := _text_nodes(places[0]))]
    if len(nodes) < 3 or any(len(own) < 2 for own in nodes):
        return False
    edges = ({own[end] for own in nodes} for end in (0, -1))
    return any(len(texts) == 1 and length("".join(filter(str.isalpha, texts.pop()))) > 3 for texts in edges)


def _text_nodes(place: Place) -> list[str]:
    if isinstance(place, str):
        return []
    texts = map(str, place.itertext()) if isinstance(place, Element) else (piece.text for piece in place)
    return [text for text in map(str.strip, texts) if text]


def in_parts(slot: Slot, sense: Sense) -> float:
    """A name with a marked-up addition, such as an edition or a year, is two things. A highlighted word is not."""
    elements = [own[0] for own in slot.places if own and isinstance(own[0], Element)]
    if keeps_badge(slot, sense):
        return 1
    if slot.field.cuts or sense.examples.all_numbered:
        return 0
    if not elements:
        return 0.25 * (sense.shape in OWNERS and not slot.field.many and _goes_on(slot))
    if _has_fixed_part(slot) and sense.shape != "name":
        return 0.7
    if slot.field.many and not slot.field.column:
        return 0.5 * (sense.shape in OWNERS and not slot.title and _is_motley(elements[0]))
    within = _marks_within(elements[:12])
    return sum(_parted(one, within) for one in elements[:12]) / len(elements[:12]) * (1 + _has_fixed_part(slot))


def _marks_within(elements: list[Element]) -> set[Mark]:
    """Return the marks of words that a search has found: several have plain words before them, and several after."""
    parts = [part for one in elements for part in innermost(one) if part.tag in INLINE and part.tag != "a"]
    worded = [part for part in parts if _has_letters(part.text)]
    led = Counter(_mark_of(part) for part in worded if _has_letters(_text_before(part)))
    followed = Counter(_mark_of(part) for part in worded if _has_letters(part.tail))
    return {mark for mark, count in (led & followed).items() if count > 1 or len(elements) < 5}


def _text_before(part: Element) -> str | None:
    previous, parent = part.getprevious(), part.getparent()
    return previous.tail if previous is not None else None if parent is None else parent.text


def _has_letters(text: str | None) -> bool:
    return any(map(str.isalpha, text or ""))


def _mark_of(part: Element) -> Mark:
    return part.tag, part.get("class")


def _is_motley(element: Element) -> bool:
    """The items of a list are marked alike. A name, a genre and a state, side by side, are not."""
    items = [child for child in element if len(text_of(child)) > 1]
    return len(items) > 2 and len({(item.tag, item.get("class")) for item in items}) > 2


def _goes_on(slot: Slot) -> bool:
    """Say whether, after each label, more text follows a first element."""
    values = [own[0] for own in slot.places if own and isinstance(own[0], list)]
    holders = [{piece.element for piece in pieces if len(piece.text.strip()) > 2} for pieces in values]
    return bool(holders) and all(len(own) > 1 for own in holders)


def _parted(element: Element, within: Container[Mark] = ()) -> float:
    own = (element.text or "").strip() or any((child.tail or "").strip() for child in element)
    parts = [child for child in element if any(str(text).strip() for text in child.itertext())]
    if not own and len(parts) == 1:
        return _parted(parts[0], within)
    parts = [part for part in parts if not (_mark_of(part) in within or _HIGHLIGHT.search(part.get("class", "")))]
    if own:
        return 0.3 * any(map(_is_set_apart, parts))
    return 0.6 * (len(parts) > 1)


def _is_set_apart(part: Element) -> bool:
    return part.tag in ("span", "a", "small") or bool(part.get("class") or _BRACKETED.fullmatch(text_of(part)))
