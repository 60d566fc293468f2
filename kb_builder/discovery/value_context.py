"""What a value's meaning depends on outside its slot and title: the text beside it, or a note above its table."""

from itertools import starmap

from kb_builder.discovery.regions import Region
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.vocabulary import DAYS
from kb_builder.ontology.title_units import MEASURED, measure_of, noted_for, units_noted
from kb_builder.values import Kind
from kb_builder.values.units import MONEY
from kb_builder.wrappers.adjoining import COMPLETED
from kb_builder.wrappers.fields import Place, completed_at, in_full_at
from kb_builder.wrappers.language import Field

LOOK_BACK = 8
"""Elements before a table's header among which the note stands."""
MAX_NOTE = 200


def in_context(slot: Slot, sense: Sense) -> Field:
    """Return the slot's field, set to read what its values need from outside their text."""
    way = slot.field
    if sense.shape == "rank" or way.many or way.match or way.link:
        return way
    firsts = [(places[0], values[0]) for places, values in zip(slot.places, slot.values, strict=True) if values]
    is_full = sense.type.kind in (Kind.TEXT, Kind.URL, *DAYS) and any(starmap(in_full_at, firsts))
    # A later record's may be the first to be cut short.
    if not way.column and (sense.shape == "name" or sense.type.kind is Kind.URL):
        is_full |= any(in_full_at(place, f"{value}…") for place, value in firsts)
    return way._replace(full=is_full, adjoining=sense.type.kind in COMPLETED and _needs_adjoining(firsts, way, sense))


def _needs_adjoining(firsts: list[tuple[Place, str]], way: Field, sense: Sense) -> bool:
    """Say whether what stands beside a value may change its meaning, here or in a record that was not looked at."""
    is_open = bool(way.find or way.pattern) or (bool(way.path) and not way.cuts)
    is_shown = (completed_at(place, value) != value for place, value in firsts)
    return (sense.type.kind in MEASURED and is_open) or any(is_shown)


def noted_unit(slot: Slot, sense: Sense, region: Region) -> str | None:
    """Return it for a column that is known to measure what that unit does."""
    if sense.type.kind not in MEASURED or not slot.field.column:
        return None
    wanted = measure_of(sense.type) or sense.dimension or (MONEY if sense.shape in ("money", "wage") else None)
    return noted_for(slot.field.column, wanted, _noted(region))


def _noted(region: Region) -> list[str]:
    sheet, spot = region.spots[0]
    outline = sheet.outline
    cells = spot.header.cells if spot.header else ()
    place = min((outline.place[cell] for cell in cells if cell in outline.place), default=0)
    for element in reversed(outline.elements[max(0, place - LOOK_BACK) : place]):
        if outline.size[element] < MAX_NOTE and (names := units_noted("。".join(outline.lines(element)))):
            return names
    return []
