"""Units that stand outside a slot and its title: after its element, or in a note such as 单位：万元 above its table."""

import re

from kb_builder.discovery.regions import Region
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot
from kb_builder.ontology.title_units import MEASURED, fits, measure_of
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use
from kb_builder.values.units import MONEY, is_unit
from kb_builder.wrappers.suffixes import suffix_of

LOOK_BACK = 8
"""Elements before a table's header among which the note stands."""
MAX_NOTE = 200

_NOTE = on_use(
    r"(?i)(?:[单單]位 ?[:：]|\bunits? ?:|(?:\(|\b(?:figures|amounts|values) (?:are )?)in )(?!.*except)\s*([^()（）。]+)"
)
_OF_ONE = on_use(r"(?i)[每均/]|[单單股][价價]|\b(?:per|unit|share|average)\b")
"""A price for each of something is not in the unit of the table's totals."""


def has_suffix(slot: Slot, sense: Sense) -> bool:
    """Say whether a scale, or a unit of what the property measures, follows the element of one of the numbers."""
    way = slot.field
    if sense.type.kind not in MEASURED or not way.path or way.label or way.many:
        return False
    firsts = ((places[0], values[0]) for places, values in zip(slot.places, slot.values, strict=True) if values)
    suffixes = {suffix_of(place, value) for place, value in firsts if isinstance(place, Element)}
    return any(fits(suffix, measure_of(sense.type)) for suffix in suffixes if suffix)


def noted_unit(slot: Slot, sense: Sense, region: Region) -> str | None:
    """Return it for a column whose property is known to measure what that unit does."""
    if sense.type.kind not in MEASURED or not slot.field.column or _OF_ONE.search(slot.field.column):
        return None
    wanted = measure_of(sense.type) or sense.dimension or (MONEY if sense.shape in ("money", "wage") else None)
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
