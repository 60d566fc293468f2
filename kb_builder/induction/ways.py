"""The candidate ways to read a property: discovery's slots and cuts, and those that the examples suggest."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from kb_builder.discovery.cutting import general_cuts, value_cuts
from kb_builder.discovery.declared import declared_slots
from kb_builder.discovery.outline import marks_of, step_of
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot, read_slot
from kb_builder.discovery.slotting import slots_in
from kb_builder.induction.cuts import cuts_for, list_cuts
from kb_builder.induction.examples import NEAR, RIGHT, squashed
from kb_builder.induction.regions import Placing
from kb_builder.induction.task import Task
from kb_builder.pages.text import Element
from kb_builder.wrappers.cuts import values_in
from kb_builder.wrappers.fields import values_at
from kb_builder.wrappers.language import Field

MAX_SLOTS = 12
"""Of the slots that hold a value, this many of the tightest are cut."""
SEEDS = 3

_LINK = re.compile(r"(?=\S*[/.?])(?=\S*[^\W\d])\S+|/\S*")

Shown = list[tuple[int, tuple[str, ...]]]
"""A property's values, by the number of their example."""


class Ways:
    def __init__(self, placing: Placing, task: Task) -> None:
        self.placing, self.task = placing, task
        self.examples = list(placing.places)
        self.sample = placing.survey.sample
        self._texts: dict[tuple[Slot, int], str] = {}

    @cached_property
    def _slots(self) -> list[Slot]:
        survey = self.placing.survey
        slots = list(survey.slots)
        if survey.whole_page and not survey.region.in_data:
            slots += declared_slots(self.sample, self.task.subject)
        # A path that few records have is still a candidate if the examples have it.
        if len(self.sample) > len(self.examples):
            known = {slot.field for slot in slots}
            for own in slots_in(survey.region, self.sample[: len(self.examples)]):
                if own.field not in known:
                    slots.append(replace(read_slot(own.field, self.sample, own.title), fragility=own.fragility))
        return slots

    def discovered(self, name: str) -> list[Field]:
        ways = self.placing.known.fields if self.placing.known else ()
        return [way.bare for way in ways if way.name == name]

    def kept(self, name: str) -> list[Field]:
        """Return the ways of the wrapper that is being extended, if they already give the examples' values."""
        known = self.placing.known if self.task.extends else None
        ways = [way for way in known.fields if way.name == name] if known else []
        for example, (sheet, spot) in zip(self.examples, self.sample, strict=False):
            found = next(filter(None, (sheet.reader.read(way, spot) for way in ways)), ())
            if name in example.values and self.task.agreement(found, example, name) < RIGHT:
                return []
        return ways

    def rounds(self, sense: Sense) -> Iterator[list[tuple[Slot, Field]]]:
        """Yield slots with their cuts, in rounds of rising cost. A caller stops when it is content."""
        name = sense.property.name
        shown = [(number, one.values[name]) for number, one in enumerate(self.examples) if name in one.values]
        slots = self._holding(self._slots, shown)
        first = [(read_slot(way, self.sample), way) for way in self.discovered(name)]
        for place, (slot, seeds) in enumerate(slots):
            likely = place < 4 or slot.field.label or slot.field.column
            cuts = _suggested(slot, seeds, sense, False) if likely else [Field()]
            first += [(slot, cut) for cut in cuts]
        if _LINK.fullmatch(shown[0][1][0]):
            first += [(slot, Field(link=True)) for slot in self._slots if slot.holders[shown[0][0]] is not None]
        yield first
        if not self.placing.survey.whole_page and len({n for _, seeds in slots for n, _ in seeds}) < len(shown):
            slots = [*slots, *self._holding(list(self._outside(shown)), shown)]
        yield [(slot, cut) for slot, seeds in slots for cut in _suggested(slot, seeds, sense, False)]
        yield [
            (slot, cut)
            for slot, seeds in slots[:6]
            for cut in (
                *_suggested(slot, seeds, sense, True),
                *(one.field for one in (*general_cuts(slot), *value_cuts(slot, sense))),
            )
        ]

    def _holding(self, slots: list[Slot], shown: Shown) -> list[tuple[Slot, Shown]]:
        """Return the tightest slots that hold a value, each with the examples whose value it holds."""
        found = []
        for slot in slots:
            seeds, spare = [], 0
            for number, values in shown:
                if (slot, number) not in self._texts:
                    self._texts[slot, number] = "".join(
                        squashed(line) for lines in slot.lines[number] for line in lines
                    )
                if (text := self._texts[slot, number]) and any(_is_in(squashed(value), text) for value in values[:3]):
                    seeds.append((number, values))
                    spare += abs(len(text) - len(squashed("".join(values))))
            if seeds:
                found.append((len(shown) - len(seeds), spare / len(seeds), slot, seeds))
        found.sort(key=lambda entry: (entry[0], entry[1] + 10 * entry[2].fragility))
        # A labelled value is worth trying however much stands beside it.
        kept = found[:MAX_SLOTS] + [entry for entry in found[MAX_SLOTS:] if entry[2].field.label][:4]
        return [(slot, seeds) for _, _, slot, seeds in kept]

    def _outside(self, shown: Shown) -> Iterator[Slot]:
        """Yield the slots of a value that stands in a heading above its record."""
        ways: dict[Field, None] = {}
        for number, values in shown[:SEEDS]:
            sheet, spot = self.sample[number]
            outline, key = sheet.outline, squashed(values[0])
            earlier = outline.elements[: outline.place.get(spot.anchor, 0)]
            around = set(spot.anchor.iterancestors())
            holders = [
                one
                for one in earlier
                if one not in around and outline.size[one] < len(key) + 150 and key in squashed(outline.text(one))
            ]
            for holder in holders[-4:]:
                ways |= {Field(above=path): None for path in (*outline.paths_to(holder), *_like(holder))}
        return (replace(read_slot(way, self.sample), fragility=0.3) for way in ways)


def _like(element: Element) -> list[str]:
    own = f"//{step_of(element)}"
    return [own, f"{own}[@colspan]", f"{own}[count(*)=1]"] if not marks_of(element) else []


def _is_in(key: str, text: str) -> bool:
    if key in text:
        return True
    return len(key) > 12 and len(text) > NEAR * len(key) and (key[:10] in text or key[-10:] in text)


def _suggested(slot: Slot, seeds: Shown, sense: Sense, intricate: bool) -> list[Field]:
    cuts = [Field()]
    for number, values in seeds[:SEEDS]:
        places = [tuple(lines) for lines in slot.lines[number][:4]]
        several = not sense.property.functional and len(set(map(squashed, values))) > 1
        for value in (values[0], " ".join(values)) if several else values[:2]:
            cuts += [cut for lines in places for cut in cuts_for(lines, value, sense.type.kind, intricate)]
        if not sense.property.functional:
            text = " ".join(line for lines in places for line in lines)
            cuts += [many for cut in list(dict.fromkeys(cuts))[: 12 if several else 1] for many in list_cuts(cut, text)]
    return list(dict.fromkeys(cuts))


def read(slot: Slot, way: Field, number: int) -> tuple[str, ...]:
    """Return what the way reads in one record of the sample."""
    if way.many or way.link:
        return values_at(slot.places[number], way)
    return tuple(next(filter(None, (values_in(lines, way) for lines in slot.lines[number])), [])[:1])
