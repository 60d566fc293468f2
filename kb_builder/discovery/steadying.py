"""Finding a value by its looks where only its position was known, since a missing or an added line shifts the rest."""

from collections.abc import Iterator
from dataclasses import replace

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Sample, Slot, read_slot
from kb_builder.discovery.vocabulary import MOMENTS
from kb_builder.regexes import on_use
from kb_builder.wrappers.language import Field

LEAST_RECORDS = 3
_LAST_POSITION = on_use(r"(?<!td)(?<!th)\[\d+\]$")
"""An empty cell keeps its place, so the others do not shift."""
_VOUCHING = ("title", "markup", "declared role", "words beside")


def steadied(reading: Reading) -> Reading:
    """Read a property from its usual place if that looks like it, and else from the one like place that does."""
    ways = {sense: _steady(choice, reading.survey.sample) for sense, choice in reading.best.items()}
    choices = [choice for choice in reading.choices if not ways[choice.sense]]
    return reading.choosing(choices + [choice for steady in ways.values() for choice in steady])


def _steady(choice: Choice, sample: Sample) -> list[Choice]:
    if choice.slot.filled >= LEAST_RECORDS and choice.evidence.keys().isdisjoint(_VOUCHING):
        for way in _by_looks(choice.slot.field, choice.sense):
            usual, anywhere = choice.slot.cut(pattern=way.pattern, find=way.find), read_slot(way, sample)
            if _loses_none(choice.slot, usual, anywhere):
                return [replace(choice, slot=usual), replace(choice, slot=anywhere)]
    return []


def _by_looks(way: Field, sense: Sense) -> Iterator[Field]:
    if way.label or way.above or way.link or way.split or way.lines or way.each:
        return
    if way.line:
        anywhere = way._replace(line=None)
    elif way.path and _LAST_POSITION.search(way.path):
        anywhere = way._replace(path=_LAST_POSITION.sub("", way.path))
    else:
        return
    if way.pattern or way.find:
        yield anywhere
    elif sense.type.kind in MOMENTS:
        yield anywhere._replace(find=sense.type.kind)
    else:
        patterns = dict.fromkeys((*sense.examples.patterns, *sense.patterns))
        yield from (anywhere._replace(pattern=f"^(.{{0,20}}(?:{pattern}).{{0,20}})$") for pattern in patterns)


def _loses_none(placed: Slot, usual: Slot, anywhere: Slot) -> bool:
    """Say whether the looks find one value in each record: the same, unless the position gave another kind of text."""
    if any(values[1:] for values in anywhere.cut(many=True).values):
        return False
    rows = [row for row in zip(placed.values, anywhere.values, usual.values, strict=True) if row[0]]
    is_usual = 2 * sum(old == new for old, new, _ in rows) > len(rows)
    return is_usual and all(old == new or (new and not fitting) for old, new, fitting in rows)
