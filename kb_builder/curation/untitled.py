"""Names for the values of a list whose page gives them no titles."""

import re

from kb_builder.curation.guesses import guess_name, guess_type
from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.repeats import repeated_regions
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.slotting import slots_in
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.ontology.vocabulary import as_words
from kb_builder.values import Kind

LEAST_RECORDS = 4
LEAST_SHARE = 0.5
"""Of the page's text."""
SAMPLE = 30

_STYLING = re.compile(r"content|text|item|value|wrap(per)?|inner|link|left|right|clearfix|.{1,2}")


def untitled_columns(sheet: Sheet) -> dict[str, list[str]]:
    """Return the values of the list that fills the page, if one does, under names taken from its markup."""
    for region in repeated_regions([sheet]):
        if len(region.spots) >= LEAST_RECORDS and not region.in_data and region.share >= LEAST_SHARE:
            columns: dict[str, list[str]] = {}
            for slot in _leaves(region):
                if title := _title(slot, is_first=not columns):
                    columns[as_words(guess_name(title, columns))] = [next(iter(own), "") for own in slot.values]
            if len(columns) > 1:
                return columns
    return {}


def _leaves(region: Region) -> list[Slot]:
    """The innermost elements that most records have and that differ among them, in the page's order."""
    sample = region.sample(SAMPLE)
    by_holder: dict[object, Slot] = {}
    for slot in slots_in(region, sample):
        if not slot.field.label and slot.holder is not None and slot.filled > len(sample) / 2:
            by_holder.setdefault(slot.holder, slot)
    held = {holder for slot in by_holder.values() for holder in slot.holders if holder is not None}
    outer = {above for holder in held for above in holder.iterancestors()}
    places = {element: place for _, spot in sample for place, element in enumerate(spot.element.iter())}
    leaves = [element for element in places if element in by_holder and element not in outer]
    return [by_holder[leaf] for leaf in sorted(leaves, key=places.__getitem__) if len(set(by_holder[leaf].texts)) > 1]


def _title(slot: Slot, is_first: bool) -> str | None:
    """What it is, or else the last word of the nearest class name that says more than how it looks."""
    assert slot.holder is not None
    around = [slot.holder, *slot.holder.iterancestors()][:3]
    kind = guess_type(slot.texts)
    if kind in (Kind.DATE, Kind.DATETIME):
        return "date"
    if is_first and kind is Kind.TEXT and any(one.tag == "a" or one.tag in HEADING_TAGS for one in around):
        return "title"
    words = (as_words(one.get("class", "")).lower().split() for one in around[:2])
    return next((own[-1] for own in words if own and own[-1].isalpha() and not _STYLING.fullmatch(own[-1])), None)
