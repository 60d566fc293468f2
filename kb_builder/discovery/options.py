"""A site's menus and filters list the values that a property can have, beside one that the ontology knows."""

from functools import lru_cache
from typing import NamedTuple

from kb_builder.discovery.outline import Outline
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.survey import Survey
from kb_builder.ontology.lexicon import SURE
from kb_builder.pages.text import Element
from kb_builder.values import Kind

LEAST_OPTIONS = 6
"""Fewer links side by side may be the values of one record."""
MAX_OPTION = 30

_OPEN_ENDED = ("name", "prose", "person")


class Menu(NamedTuple):
    box: Element
    options: frozenset[str]


def offered_as(slot: Slot, subject: Subject, survey: Survey) -> set[Sense]:
    """Return the properties whose menus offer the slot's first value."""
    menus = _menus(survey.region.sheets[0], subject)
    first = slot.texts[0].casefold() if menus and slot.texts else None
    return {sense for sense, own in menus.items() if any(first in menu.options for menu in own)}


def among_options(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> dict[str, float]:
    """A slot whose values a menu offers holds the menu's property, unless it is the menu itself."""
    menus = _menus(survey.region.sheets[0], subject).get(sense)
    if not menus or slot.first is None or slot.holder is None:
        return {}
    around = {slot.holder, *slot.holder.iterancestors()}
    sheet = survey.sample[slot.first][0]
    if own := next((menu for menu in _menus(sheet, subject).get(sense, ()) if menu.box in around), None):
        # On one page, the many values of one record look just like a menu.
        is_sure = len(slot.values) > 1 or own.box in sheet.outline.zones.asides
        return {"offer": is_sure and len({tuple(values) for values in slot.values}) == 1}
    offered = [any(text.casefold() in menu.options for menu in menus) for text in slot.texts]
    return {"offered": sum(offered) / len(offered)}


@lru_cache(maxsize=8)
def _menus(sheet: Sheet, subject: Subject) -> dict[Sense, list[Menu]]:
    senses = [sense for sense in subject.senses if sense.type.kind is Kind.TEXT and sense.shape not in _OPEN_ENDED]
    found: dict[Sense, list[Menu]] = {}
    for box, links in series_of_links(sheet.outline, LEAST_OPTIONS).items() if senses else ():
        options = frozenset(sheet.outline.text(link).casefold() for link in links)
        titled = _named_above(links[0], sheet.outline, subject)
        if len(options) >= LEAST_OPTIONS:
            for sense in senses:
                if sense.property.name == titled or not options.isdisjoint(sense.examples.texts):
                    found.setdefault(sense, []).append(Menu(box, options))
    return found


def series_of_links(outline: Outline, least: int) -> dict[Element, list[Element]]:
    """Return the short links that stand side by side, by the box that holds little else."""
    series: dict[Element, list[Element]] = {}
    for link in outline.elements:
        if link.tag == "a" and outline.size[link] <= MAX_OPTION:
            series.setdefault(outline.box_around(link, outline.size[link] + 8), []).append(link)
    return {
        box: links
        for box, links in series.items()
        if len(links) >= least and sum(map(outline.size.__getitem__, links)) > 0.6 * outline.size[box]
    }


def _named_above(first: Element, outline: Outline, subject: Subject) -> str | None:
    """Return the property that the text before the first link names."""
    place = outline.place[first]
    before = next(
        (one for one in reversed(outline.elements[max(0, place - 5) : place]) if (one.text or "").strip()), None
    )
    title = (before.text or "").strip().rstrip(":：").removeprefix("按") if before is not None else ""
    matches = subject.lexicon.match(title) if title else ()
    return matches[0].property.name if matches and matches[0].score >= SURE else None
