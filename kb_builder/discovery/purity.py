"""Whether a slot holds one whole value and nothing else."""

import re

from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot, innermost
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import HEADING_TAGS, WEAK_SEPARATORS
from kb_builder.pages.text import INLINE, Element, tidy
from kb_builder.values import find
from kb_builder.values.types import Kind

_OWN_LABEL = re.compile(r"(?:[A-Za-z][^:：]{1,24}|[^\W\d][^:：]{1,6})[:：](?!//)")
_HIGHLIGHT = re.compile(r"high|match|keyword|\bhl\b|term|search|red\b", re.I)


def mixture(slot: Slot, sense: Sense, texts: list[str]) -> float:
    """A value is one whole thing: one line, without its own label, and not a piece of a date."""
    if slot.field.split in WEAK_SEPARATORS and _splits_a_date(slot):
        return 1
    if slot.field.link or slot.field.find:
        return 0
    labelled = sum(bool(_OWN_LABEL.match(text)) for text in texts) / len(texts)
    if len({text[:4] for text in texts}) > 1 or (len(texts) == 1 and sense.shape == "name"):
        labelled *= 0.2
    if sense.shape == "name" and not slot.field.pattern:
        figured = sum(bool(re.match(r"\d\d[\w/.:-]{2,}\d\S*\s|\d{1,3}[.、)]\s*[^\d\s]", text)) for text in texts) / len(
            texts
        )
        labelled = max(
            labelled,
            0.5 * figured * (figured > 0.7),
            0.6 * all("《" in text for text in texts) * (len(texts) > 3),
            _in_parts(slot),
        )
    if slot.field.cuts or (slot.field.many and slot.title):
        return labelled
    counts = [len(places[0]) for places in slot.lines if places and places[0]]
    lines = sum(min(1.0, 0.3 * count) for count in counts if count > 1) / max(1, len(counts))
    if sense.shape == "name" and slot.holder is not None and innermost(slot.holder).tag in ("a", *HEADING_TAGS):
        lines *= any(child.tag not in (*INLINE, "br") for child in innermost(slot.holder))
    if sense.shape in ("prose", "address", "place") or sense.type.kind in (Kind.DATE, Kind.DATETIME):
        lines *= 0.6 if sense.shape == "prose" and not slot.title else 0.1
    return max(labelled, lines)


def _splits_a_date(slot: Slot) -> bool:
    rows = [(tidy(" ".join(places[0])), own[0]) for places, own in zip(slot.lines, slot.values, strict=True) if own]
    whole, part = rows[len(rows) // 2]
    edges = (whole.find(part), whole.find(part) + len(part))
    return any(start < edge < end for start, end in find(whole, Kind.DATE) for edge in edges)


def _in_parts(slot: Slot) -> float:
    """A name with a marked-up addition, such as an edition or a year, is two things. A highlighted word is not."""
    elements = [innermost(own[0]) for own in slot.places if own and isinstance(own[0], Element)]
    if slot.field.cuts or not elements:
        return 0
    parts = [
        any(
            child.text and child.tag in ("span", "a", "small") and not _HIGHLIGHT.search(child.get("class", ""))
            for child in element
        )
        for element in elements
    ]
    return sum(
        part * (0.3 if (one.text or "").strip() else 0.5) for part, one in zip(parts, elements, strict=True)
    ) / len(parts)


def leftover(slot: Slot, sense: Sense) -> float:
    """A cut that leaves most of a long text behind has probably caught a mention, not the value."""
    source = slot.source
    if source is None or slot.field.link or not source.texts or (slot.field.after or slot.field.before):
        return 0
    lengths = [
        len(line)
        for places in slot.lines
        for lines in places[:1]
        for line in lines
        if any(text in line for text in slot.texts[:4])
    ]
    whole = sum(lengths) / len(lengths) if lengths else 0
    kept = sum(map(len, slot.texts)) / len(slot.texts)
    if slot.field.pattern and sense.type.kind is Kind.TEXT and any(mark in slot.texts[0] for mark in (" / ", "|")):
        return 1
    if slot.field.split in WEAK_SEPARATORS and sense.type.kind is Kind.TEXT and whole < 30:
        return 1.3
    if (
        (slot.field.line or slot.field.split)
        and slot.field.split not in WEAK_SEPARATORS
        and not (slot.field.find or slot.field.pattern)
    ):
        return 0.1
    return min(1.5, max(0.0, whole - kept - 30 * (sense.type.kind is not Kind.TEXT)) / 120) + (
        0.3 if sense.shape in ("name", "prose") and slot.field.split else 0
    )


def rivals(slot: Slot, survey: Survey) -> float:
    """Where a path finds several texts and the property takes one, the first may not be it."""
    counts = [len(places) for places in slot.places if places]
    if slot.field.many:
        return min(1.0, max(0, max(counts) - 12) / 20) * (not slot.role)
    extra = sum(counts) / len(counts) - 1
    return min(1.5, extra / 3) if survey.whole_page else min(0.5, extra / 4)


def has_twin(slot: Slot) -> bool:
    """Say whether the slot picks one of several marked elements that are all alike."""
    holder = slot.holder
    if holder is None or not holder.keys() or not re.search(r"\[\d+\]$", slot.field.path or ""):
        return False
    neighbours = (holder.getprevious(), holder.getnext())
    return any(one is not None and (one.tag, one.items()) == (holder.tag, holder.items()) for one in neighbours)
