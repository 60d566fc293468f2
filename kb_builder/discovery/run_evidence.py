"""The evidence that runs of siblings start in the wrong place, which gives each record another's values."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING

from lxml import etree

from kb_builder.discovery.placement import lateness
from kb_builder.discovery.regions import Region
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.vocabulary import CONTROL
from kb_builder.pages.text import INLINE, Element

if TYPE_CHECKING:
    from kb_builder.discovery.readings import Reading

LOOK_BACK = 4

_PARTED = etree.XPath(
    "(hr | br[following-sibling::node()[self::* or normalize-space()][1][self::br]])"
    "[preceding-sibling::node()[normalize-space()] and following-sibling::node()[normalize-space()]]"
)


def run_evidence(reading: Reading) -> Iterator[tuple[str, float]]:
    region, name = reading.region, reading.name
    yield "run", 1
    yield "straddling", min(1.0, 2 * fmean(_straddles(spot.element) for _, spot in reading.survey.sample))
    yield (
        "out of step",
        not (region.is_parted or region.rule.across)
        and (
            _starts_in_lines(region) or _is_out_of_step(region) or _ends_in_a_part(reading) or _leaves_a_value(reading)
        ),
    )
    yield "late name", name is not None and _may_start_elsewhere(region) and lateness(name.slot, reading.survey)


def _straddles(run: Element) -> bool:
    """Say whether a blank line or a rule stands within the run, and so more likely parts the records."""
    return bool(_PARTED(run))


def _may_start_elsewhere(region: Region) -> bool:
    """They do not if each starts with a separator or a term, or if they part a table's rows evenly."""
    if region.is_parted or (first := region.anchors[0]).tag == "dt":
        return False
    return (
        first.tag != "tr" or first.getprevious() is not None or len({len(one.element) for _, one in region.spots}) > 1
    )


def _starts_in_lines(region: Region) -> bool:
    """Say whether most runs start after the first words of a line, which so fall to the run before."""
    befores = [spot.anchor.getprevious() for _, spot in region.sample(10) if spot.anchor.tag in INLINE]
    starts = sum(one is not None and one.tag == "br" and any(map(str.isalnum, one.tail or "")) for one in befores)
    return 2 * starts > len(region.sample(10))


def _is_out_of_step(region: Region) -> bool:
    """Say whether a box's last run lacks just what stands before its first, so that each has the next one's start."""
    first = region.anchors[0]
    runs = [spot.element for _, spot in region.spots if spot.anchor.getparent() is first.getparent()]
    tags = [[child.tag for child in run if child.tag != "br"] for run in runs]
    if len(runs) < 3 or len(set(map(tuple, tags[:-1]))) > 1 or not (missing := tags[0][len(tags[-1]) :]):
        return False
    before = [one.tag for one in first.itersiblings(preceding=True) if one.tag != "br"]
    return before[: len(missing)] == missing[::-1] and missing != ["hr"]


def _ends_in_a_part(reading: Reading) -> bool:
    """Say whether the last run has a usual value and no name, so that each starts with the end of the one before."""
    sheet, spot = reading.region.spots[-1]
    shapes_read = {sense.shape for sense in reading.usual if sheet.reader.read(reading.best[sense].field, spot)}
    return reading.name is not None and bool(shapes_read) and "name" not in shapes_read


def _leaves_a_value(reading: Reading) -> bool:
    """Say whether the last named run lacks a usual value, and its like stands just before the first."""
    sheet, first = reading.region.spots[0]
    spots = (spot for own, spot in reversed(reading.region.spots) if own is sheet)
    names = ((spot, sheet.reader.read(reading.name.field, spot)) for spot in spots if reading.name)
    last = next((spot for spot, own in names if own and not CONTROL.fullmatch(own[0])), None)
    if not last:
        return False
    usual = (reading.best[sense] for sense in reading.usual)
    lacking = [choice.slot for choice in usual if not sheet.reader.read(choice.field, last)]
    before = list(map(sheet.outline.text, islice(first.anchor.itersiblings(preceding=True), LOOK_BACK)))
    return any(_is_like(text, slot) for slot in lacking for text in before if text)


def _is_like(text: str, slot: Slot) -> bool:
    if slot.field.label:
        return text.startswith(slot.field.label)
    return _form_of(text) in {_form_of(" ".join(places[0])) for places in slot.lines if places}


def _form_of(text: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", text))
