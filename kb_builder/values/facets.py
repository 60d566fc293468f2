"""The XSD facets that narrow a type: patterns, bounds and lengths."""

import operator
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from kb_builder.values.output import seconds_of
from kb_builder.values.reading import UnreadableError
from kb_builder.values.types import Kind, ValueType

if TYPE_CHECKING:
    import regex

PATTERN_SECONDS = 0.2

BOUNDS = {
    "minInclusive": (operator.ge, "is less than {}"),
    "minExclusive": (operator.gt, "is not more than {}"),
    "maxInclusive": (operator.le, "is more than {}"),
    "maxExclusive": (operator.lt, "is not less than {}"),
    "length": (operator.eq, "is not {} characters long"),
    "minLength": (operator.ge, "is shorter than {} characters"),
    "maxLength": (operator.le, "is longer than {} characters"),
}
_SIZED = {"byte": 8, "short": 16, "int": 32, "long": 64}
_BUILT_IN = {
    "nonNegativeInteger": (("minInclusive", "0"),),
    "positiveInteger": (("minInclusive", "1"),),
    "nonPositiveInteger": (("maxInclusive", "0"),),
    "negativeInteger": (("maxInclusive", "-1"),),
    **{n: (("minInclusive", str(-(2**bits) // 2)), ("maxExclusive", str(2**bits // 2))) for n, bits in _SIZED.items()},
    **{f"unsigned{n.title()}": (("minInclusive", "0"), ("maxExclusive", str(2**bits))) for n, bits in _SIZED.items()},
}


def check_facets(type: ValueType) -> None:
    """Raise ValueError if a facet itself is wrong."""
    if type.pattern is not None:
        _pattern(type.pattern)
    for facet, limit in type.bounds:
        try:
            int(limit) if facet.lower().endswith("length") else _ordered(limit, type)
        except (ValueError, ArithmeticError) as error:
            raise ValueError(f'the {facet} "{limit}" does not suit the type {type.kind}.') from error


def enforce(lexical: str, type: ValueType) -> None:
    try:
        if type.pattern is not None and not _pattern(type.pattern).fullmatch(lexical, timeout=PATTERN_SECONDS):
            raise UnreadableError(f"does not match the pattern {type.pattern}")
    except TimeoutError as error:
        raise UnreadableError(f"takes too long to match with the pattern {type.pattern}") from error
    for facet, limit in type.bounds + _BUILT_IN.get(type.datatype.rpartition("#")[2], ()):
        holds, complaint = BOUNDS[facet]
        if facet.lower().endswith("length"):
            value, bound = len(lexical), int(limit)
        else:
            value, bound = _ordered(lexical, type), _ordered(limit, type)
        if not holds(value, bound):
            raise UnreadableError(complaint.format(limit))


def _ordered(lexical: str, type: ValueType) -> Any:
    """ISO dates and times sort as text, which also orders those that lack a day."""
    if type.kind in (Kind.INTEGER, Kind.DECIMAL, Kind.YEAR):
        return Decimal(lexical).max(Decimal("-Infinity"))
    if type.kind is Kind.DURATION:
        return seconds_of(lexical)
    return lexical


@lru_cache(maxsize=256)
def _pattern(pattern: str) -> "regex.Pattern[str]":
    import regex

    # XSD writes the difference of two sets as [a-z-[aeiou]], and has its own classes for XML names.
    translated = regex.sub(r"(\[(?:\\.|[^\]\[\\])+)-\[", r"\1--[", pattern)
    translated = regex.sub(r"\\.", lambda m: {r"\i": r"[\p{L}_:]", r"\c": r"[\w.:\-]"}.get(m[0], m[0]), translated)
    try:
        return regex.compile(translated, regex.VERSION1)
    except regex.error as error:
        raise ValueError(f'the pattern "{pattern}" is wrong: {error}.') from error
