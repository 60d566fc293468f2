"""What the markup around a slot says of it: class names, ids, tags and the folders of a link's address."""

import re
from functools import lru_cache

from kb_builder.discovery.regions import spread
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import TAG_HINTS
from kb_builder.ontology.words import words_of
from kb_builder.pages.text import Element, text_of

_NAMING_ATTRIBUTES = ("class", "id", "itemprop", "property", "rel", "data-testid", "data-label")
_TELLING = frozenset({*_NAMING_ATTRIBUTES, "style"})


def markup_of(element: Element, in_data: bool = False) -> str:
    """Return the words by which the markup describes an element."""
    return _words_for(str(element.tag), tuple([one for one in element.items() if one[0] in _TELLING]), in_data)


@lru_cache(maxsize=1 << 13)
def _words_for(tag: str, attributes: tuple[tuple[str, str], ...], in_data: bool) -> str:
    named = dict(attributes)
    names = filter(None, map(named.get, _NAMING_ATTRIBUTES))
    struck = "del" if "line-through" in named.get("style", "") else tag
    return " ".join(words_of(" ".join([*names, tag if in_data else TAG_HINTS.get(struck, "")])))


@lru_cache(maxsize=64)
def markup_strengths(slot: Slot, survey: Survey, subject: Subject, records: int = 1) -> dict[Sense, float]:
    """Return how far the markup names each property, on average over some records; below 0 for a near miss."""
    held = [number for number, own in enumerate(slot.elements) if own and own[0] is not None]
    numbers = [held[len(held) // 2]] if records == 1 and held else spread(held, records)
    found: dict[Sense, float] = {}
    for number in numbers:
        holder = slot.holder_in(number)
        around = _markup_around(holder, survey, number)
        if holder is not None and holder.tag == "li" and slot.places[number][1:]:
            around += _markup_around(holder.getparent(), survey, number)
        for sense, strength in _strengths(around, subject).items():
            found[sense] = found.get(sense, 0) + strength / len(numbers)
    return found


@lru_cache(maxsize=1 << 13)
def _strengths(around: tuple[tuple[str, float], ...], subject: Subject) -> dict[Sense, float]:
    found: dict[Sense, float] = {}
    for markup, nearness in around:
        for sense, strength in _named_in(markup, subject):
            old = found.get(sense, 0)
            if strength * nearness < -0.8 or old < -0.8:
                found[sense] = min(old, strength * nearness)
            elif strength > 0:
                found[sense] = max(old, min(1.1, strength * nearness))
            elif old > 0 and sense.shape == "name" and nearness >= 0.5:
                # What is marked "name", in a box that is marked "author", is likely the author's name.
                found[sense] = old / 2
    return found


@lru_cache(maxsize=1 << 13)
def _named_in(markup: str, subject: Subject) -> list[tuple[Sense, float]]:
    return [(sense, strength) for sense in subject.senses if (strength := sense.hinted(markup))]


@lru_cache(maxsize=1 << 12)
def _words_in_address(address: str) -> str:
    """Return the words of its folders, and of its last part too unless that spells out a name."""
    *folders, last = re.sub(r"^\w*:?//[^/]*|=[^&]*", "", address).split("/")
    is_script = "?" in last or (len(words_of(last)) < 5 and "." in last)
    return " ".join(words_of(" ".join([*folders, last * is_script])))


def _icons_before(element: Element, sizes: dict[Element, int]) -> list[Element]:
    """An icon does a label's work."""
    before = element.getprevious()
    near = (
        before if before is not None and not (before.tail or "").strip() else None,
        *(() if (element.text or "").strip() else element[:1]),
    )
    empty = [icon for icon in near if icon is not None and sizes.get(icon, 0) < 2]
    return [icon for icon in empty if icon.tag in ("i", "span", "em") or (icon.tag == "img" and _is_number(element))]


def _is_number(element: Element) -> bool:
    return len(element) < 3 and text_of(element).replace(",", "").isdecimal()


def _icon_words(icon: Element) -> str:
    picture = f"{icon.get('alt', '')} {icon.get('src', '').rpartition('/')[2]}"[:60] if icon.tag == "img" else ""
    return " ".join(filter(None, (markup_of(icon), *words_of(picture))))


def _markup_around(holder: Element | None, survey: Survey, number: int) -> tuple[tuple[str, float], ...]:
    """It is kept with the survey: a cache of its own would keep earlier pages' surveys alive."""
    if holder is None:
        return ()
    if (around := survey.markups.get((holder, number))) is None:
        around = survey.markups[holder, number] = _read_around(holder, survey, number)
    return around


def _read_around(holder: Element, survey: Survey, number: int) -> tuple[tuple[str, float], ...]:
    """Return the markup of the element, of those that hold just the same text, and more faintly of two around it."""
    sheet, spot = survey.sample[number]
    sizes, in_data = survey.region.outline(sheet).size, survey.region.in_data
    size = sizes.get(holder, 1)
    inner = holder
    while len(inner) == 1 and sizes.get(inner[0]) == size:
        inner = inner[0]
    around: list[tuple[str, float]] = []
    wider = 0
    leads = inner.tag in ("a", "span") and inner.getprevious() is None
    element: Element | None = inner
    while element is not None and wider < 2 and (element is not spot.element or element is holder):
        if sizes.get(element, 99) > size + 3 + min(0.15 * size, 20):
            wider, size = wider + 1, sizes.get(element, 99)
        around.append(
            (markup_of(element, in_data), (0.8 if leads else 0.5) / wider if wider else 1 - 0.02 * len(around))
        )
        if not wider:
            around += [(_icon_words(icon), 1.5) for icon in _icons_before(element, sizes)]
            if size < 8 and (tooltip := element.get("title")) and len(tooltip) < 20 and _is_number(element):
                around.append((" ".join(words_of(tooltip)), 1))
        element = element.getparent()
    if inner.tag == "a":
        around.append((_words_in_address(inner.get("href", "")), 0.7))
    return tuple(entry for entry in around if entry[0])
