"""The name and the type that a title and its values suggest for a new property."""

import re
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import count

from kb_builder.ontology.vocabulary import XSD_OF
from kb_builder.values import Context, Kind, ValueType, find, is_blank, read_column
from kb_builder.values.units import unit_named

AGREEING = 0.9
"""The share of a column that must be of a type."""

# The order settles what fits several: 08:05 is a time before it is a duration, 1 a number before it is "yes".
_KINDS = (Kind.URL, Kind.TIME, Kind.INTEGER, Kind.DECIMAL, Kind.DURATION, Kind.DATE, Kind.BOOLEAN)
_ASIDE = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]")


def any_setting() -> Context:
    """A context in which no value is refused for want of one."""
    return Context(None, datetime.now(UTC), "en-US")


def guess_type(samples: Sequence[str]) -> Kind:
    shown = [sample.strip() for sample in samples if not is_blank(sample)]
    if not shown or any(re.fullmatch(r"0\d+|\d{10,}", sample) for sample in shown):
        return Kind.TEXT  # a code, which as a number would lose its zeros
    kind = next((kind for kind in _KINDS if _share_of(kind, shown) >= AGREEING), Kind.TEXT)
    if kind is Kind.DATE and any(find(sample, Kind.TIME) for sample in shown):
        return Kind.DATETIME
    if kind in (Kind.INTEGER, Kind.DECIMAL) and _share_of(Kind.DURATION, shown) >= AGREEING:
        return Kind.DURATION if not any(sample.endswith("m") for sample in shown) else kind
    # The next price or measure may well have a fraction.
    return Kind.DECIMAL if kind is Kind.INTEGER and not all(re.fullmatch(r"-?[\d,]+", one) for one in shown) else kind


def _share_of(kind: Kind, shown: list[str]) -> float:
    values = read_column(shown, ValueType(kind, XSD_OF[kind]), any_setting())
    whole = [value for value in values if value.lexical and find(value.raw, kind) == [(0, len(value.raw))]]
    return len(whole) / len(shown)


def split_title(title: str) -> tuple[str, str | None]:
    """A title's words, and the unit that it gives in brackets."""
    for aside in _ASIDE.finditer(title):
        unit, words = unit_named(aside[1]), title.replace(aside[0], " ").strip(" :：")
        if words and (unit.dimension or unit.scale):
            return " ".join(words.split()), aside[1].strip()
    return title.strip(" :：") or title, None


def guess_name(title: str, taken: Collection[str]) -> str:
    first, *rest = re.findall(r"[^\W_]+", split_title(title)[0])[:6] or ["value"]
    stem: str = ("n" if first[0].isdigit() else "") + first.lower() + "".join(word.capitalize() for word in rest)
    return next(name for name in (stem + (str(n) if n > 1 else "") for n in count(1)) if name not in taken)
