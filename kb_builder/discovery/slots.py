"""A slot: a place that a region's records have in common, with what the page says about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from lxml import etree
from propcache.api import cached_property

from kb_builder.discovery.regions import Sheet
from kb_builder.pages.text import Element
from kb_builder.wrappers.cuts import values_in
from kb_builder.wrappers.fields import Place, lines_at, values_at
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.regions import Spot

MARKED, BESIDE, INHERITED, UNMARKED = 1.0, 0.85, 0.8, 0.75
"""How surely a text is a slot's title: marked as one, in its text, titling something around it, or merely first."""

Location = tuple[str | None, str | None, str | None, int | None]


class Title(NamedTuple):
    text: str
    trust: float
    neighbour: str = ""
    """The title before it."""


@dataclass(eq=False)
class Slot:
    field: Field
    places: list[list[Place]]
    """For each sampled record."""
    elements: list[list[Element | None]]
    """For each sampled record, the element that holds each place."""
    title: Title | None = None
    role: str | None = None
    """The schema.org property that the page declares for it."""
    fragility: float = 0
    """From 0 to 1: how easily its path breaks or strays."""
    source: "Slot | None" = None
    """What it was cut from."""
    lines: Sequence[list[list[str]]] = ()
    """For each sampled record, the lines of each place."""
    is_shadow: bool = False
    """Whether it only counts its way to what follows its title."""
    is_jointed: bool = False
    """Whether it is cut from between what recurs in its source's texts."""

    @cached_property
    def values(self) -> list[list[str]]:
        """For each sampled record, what the field reads."""
        if self.field.link:
            return [list(values_at(places, self.field)) for places in self.places]
        if self.field.many:
            return [[value for lines in places[:12] for value in values_in(lines, self.field)] for places in self.lines]
        return [_first_value(places, self.field) for places in self.lines]

    @cached_property
    def texts(self) -> list[str]:
        return [value for values in self.values for value in values[:8]]

    @cached_property
    def filled(self) -> int:
        return sum(map(bool, self.values))

    @cached_property
    def holders(self) -> list[Element | None]:
        """For each sampled record, the innermost element that holds the first value."""
        if self.source is None and max(map(len, self.elements), default=0) < 2:
            return [own[0] if own else None for own in self.elements]
        return list(map(self.holder_in, range(len(self.elements))))

    def holder_in(self, number: int) -> Element | None:
        own = self.elements[number]
        is_whole = self.source is None or not own or own[0] is None or not (len(own[0]) or self.field.label)
        if len(own) < 2 and is_whole:
            return own[0] if own else None
        if number not in self._holders:
            self._holders[number] = self._holder_of_value(number)
        return self._holders[number]

    @cached_property
    def _holders(self) -> dict[int, Element | None]:
        return {}

    def _holder_of_value(self, number: int) -> Element | None:
        own = self.elements[number]
        for element, place, lines in zip(own, self.places[number], self.lines[number], strict=False):
            if values := values_in(lines, self.field):
                if element is None or not self.field.cuts:
                    return element
                # What follows a label may run through several elements.
                pieces = place if isinstance(place, list) else ()
                return _around(values[0], next((one.element for one in pieces if values[0] in one.text), element))
        return next(iter(own), None)

    @cached_property
    def first(self) -> int | None:
        """The first sampled record that has a holder."""
        return next((number for number, own in enumerate(self.elements) if own and own[0] is not None), None)

    @cached_property
    def holder(self) -> Element | None:
        return None if self.first is None else self.holder_in(self.first)

    @property
    def location(self) -> Location:
        """Where it stands, however it is cut."""
        return self.field.column, self.field.path, self.field.label, self.field.nth

    def cut(self, title: Title | None = None, **cuts: object) -> "Slot":
        return _cut(self, title, **cuts)

    @cached_property
    def itemised(self) -> "Slot":
        """Return the slot as a many-valued property reads it."""
        lines = self.lines
        if not self.field.cuts and not self.field.link:
            lines = [[lines_at(place, itemised=True) for place in places[:12]] for places in self.places]
        return replace(self, field=self.field._replace(many=True), lines=lines)


Sample = list[tuple[Sheet, Spot]]


@lru_cache(maxsize=256)
def _cut(slot: Slot, title: Title | None, **cuts: object) -> Slot:
    """Several properties ask for the same cut. Kept by its source, it would make a cycle, and outlive its page."""
    way = slot.field._replace(**cuts)  # type: ignore[arg-type]
    return Slot(way, slot.places, slot.elements, title or slot.title, slot.role, slot.fragility, slot, slot.lines)


def read_slot(way: Field, sample: Sample, title: Title | None = None) -> Slot:
    return slot_at(way, [sheet.reader.places(way, spot) for sheet, spot in sample], title)


def slot_at(way: Field, places: list[list[Place]], title: Title | None) -> Slot:
    holders = [[_holder(place) for place in own[:12]] for own in places]
    return Slot(way, places, holders, title, lines=[[lines_at(place) for place in own[:12]] for own in places])


def _first_value(places: list[list[str]], way: Field) -> list[str]:
    for lines in places:
        if values := values_in(lines, way):
            return values[:1]
    return []


def _holder(place: Place) -> Element | None:
    if isinstance(place, list):
        return next((piece.element for piece in place if piece.text.strip()), None)
    return None if isinstance(place, str) else place


def _around(text: str, element: Element) -> Element:
    inner = next((child for child in element[:20] if text in _all_text(child)), None)
    return element if inner is None else _around(text, inner)


def _all_text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding=str, with_tail=False) if len(element) else element.text or ""


def innermost(element: Element) -> Element:
    """An element that only wraps another is the same slot."""
    while len(element) == 1 and not (element.text or "").strip() and not (element[0].tail or "").strip():
        element = element[0]
    return element
