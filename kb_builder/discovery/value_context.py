"""What a value's meaning depends on outside its slot and title: the text beside it, or a note above its table."""

import re
from itertools import starmap

from kb_builder.discovery.regions import Region
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.vocabulary import DAYS
from kb_builder.ontology.title_units import MEASURED, fits, measure_of
from kb_builder.regexes import on_use
from kb_builder.values import Kind
from kb_builder.values.units import MONEY, is_unit
from kb_builder.wrappers.adjoining import COMPLETED
from kb_builder.wrappers.fields import Place, completed_at, in_full_at
from kb_builder.wrappers.language import Field

LOOK_BACK = 8
"""Elements before a table's header among which the note stands."""
MAX_NOTE = 200

_NOTE = on_use(
    r"(?i)(?:[单單]位 ?[:：]|\bunits? ?:|(?:\(|\b(?:figures|amounts|values) (?:are )?)in )(?!.*except)\s*([^()（）。]+)"
)
_OF_ONE = on_use(
    r"(?i)[每均/]|(?:[单單股现現盘盤]|最新|[发發]行)[价價]|[率比%]|\b(?:per|unit|share|average|rate|margin)\b"
)
"""A price for each of something, or a ratio, is not in the unit of the table's totals."""
_OF_SUMS = on_use(
    r"(?i)(?:收入|支出|利[润潤]|[资資][产產]|[负負][债債]|成本|[费費]用|[市产產]值|[预預]算|[金总總售交款][额額]"
    r"|\b(?:revenues?|income|profits?|assets|liabilities|costs?|expenses|budget))$"
)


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
    if sense.type.kind not in MEASURED or not slot.field.column or _OF_ONE.search(slot.field.column):
        return None
    is_money = sense.shape in ("money", "wage") or _OF_SUMS.search(slot.field.column)
    wanted = measure_of(sense.type) or sense.dimension or (MONEY if is_money else None)
    names = [name for name in _noted(region) if is_unit(name) and fits(name, wanted)] if wanted else []
    return names[0] if len(names) == 1 else None


def _noted(region: Region) -> list[str]:
    sheet, spot = region.spots[0]
    outline = sheet.outline
    cells = spot.header.cells if spot.header else ()
    place = min((outline.place[cell] for cell in cells if cell in outline.place), default=0)
    for element in reversed(outline.elements[max(0, place - LOOK_BACK) : place]):
        if outline.size[element] < MAX_NOTE and (note := _NOTE.search("。".join(outline.lines(element)))):
            return [name.strip(" .") for name in re.split(r"[、，;；]|, ", note[1])]
    return []
