"""How well texts fit a property's value type, from 0 to 1."""

import re
from functools import lru_cache

from kb_builder.discovery import shapes
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.vocabulary import DAYS, MOMENTS, RANGE
from kb_builder.regexes import on_use
from kb_builder.values import find, read_column
from kb_builder.values.ranges import is_range
from kb_builder.values.types import Kind
from kb_builder.wrappers.paths import names_a_day

_MONTH = on_use(r"1?\d月")


def fit_of(texts: list[str], slot: Slot, sense: Sense) -> float:
    """Return the share of the texts that are values of the property's type."""
    if (sense.type.kind is Kind.TEXT and not sense.type.pattern) or slot.field.link or takes_any_text(slot, sense):
        return 1
    return sum(fits(text, sense) for text in texts[:12]) / len(texts[:12])


def takes_any_text(slot: Slot, sense: Sense) -> bool:
    return sense.is_guessed and bool(slot.field.column or slot.field.label) and not slot.field.cuts


@lru_cache(maxsize=1 << 15)
def fits(text: str, sense: Sense) -> float:
    kind = sense.type.kind
    if len(text) > (2000 if kind in (Kind.URL, Kind.TEXT) else 70):
        return 0
    if kind is Kind.URL:
        return 0 if not shapes.URL.fullmatch(text) else 0.65 if text.startswith("/") else 1
    spans = [] if kind in (Kind.TEXT, Kind.BOOLEAN) else find(text, kind)
    if kind in DAYS and re.fullmatch(r"[01]?\d[-/.][0-3]?\d", text) and not spans:
        return 0.55
    if sense.type.end and is_range(text):
        return read_column([text], sense.type)[0].lexical is not None
    if sense.shape == "money" and RANGE.fullmatch(text):
        return 0.95
    if kind in (Kind.INTEGER, Kind.DECIMAL) and names_a_day(text):
        return 0
    if kind in (Kind.INTEGER, Kind.DECIMAL) and len(spans) == 1 and _MONTH.match(text, spans[0][0]):
        return 0.3 * (sense.dimension == "time")
    if kind is Kind.YEAR and re.fullmatch(r"2[1-9]\d\d", text):
        return 0.3
    if kind is Kind.INTEGER and not sense.type.unit and re.fullmatch(r"[\d.]+%|\d+\.\d\d?", text):
        return 0.3
    start, end = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
    if end - start >= 0.7 * len(text):
        whole = 0.9 if re.search(r"[^\W\d]|[(\[（【]", text[:start] + text[end:]) and kind in MOMENTS else 1
        return whole * (_completeness(text) if kind in DAYS else 1)
    valid = read_column([text], sense.type)[0].lexical
    if kind in (Kind.TEXT, Kind.BOOLEAN) or len(spans) > 1:
        return 0.5 if len(spans) > 1 else valid is not None
    # A name may start with a year.
    is_name = kind in MOMENTS and not spans and shapes.length(text) > 18
    return (0.5 if is_name else 0.8) if valid else 0


def _completeness(date: str) -> float:
    """Of two dates for one record, the one with a day and a year says more."""
    if re.fullmatch(r"\d{4}|\d\d-\d{4}", date):
        return 0.8
    return 0.93 if re.fullmatch(r"\d{4}[-/.]\d\d|\d\d[-/]\d\d|[A-Za-z.]+ ?\d\d?|\d\d? ?[A-Za-z]{3}|\D+", date) else 1
