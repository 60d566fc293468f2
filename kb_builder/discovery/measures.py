"""What a value measures, by its unit: an area is no weight, and "19 lectures" is neither."""

from collections.abc import Iterable
from functools import cache, lru_cache

from kb_builder.regexes import on_use
from kb_builder.values.reading import one_of
from kb_builder.values.unit_names import SIZES
from kb_builder.values.units import MONEY, unit_named

COUNT = "count"
"""Stands for the dimension of a number that is followed by a word which is no unit."""
_AMOUNT = r"\d(?:[\d,.]*\d)?"
_MEASURE = on_use(rf"\W{{0,2}}(?:[^\W\d]{{1,6}}\W{{0,2}})?{_AMOUNT}\+? ?([^\d\s(（,;|]{{1,12}}2?)")


@lru_cache(maxsize=1 << 13)
def dimension_in(text: str) -> str | None:
    """Return what the unit after the text's first number measures, if the text is about that number."""
    found = _MEASURE.match(text) if len(text) < 40 else None
    if not found:
        return None
    word = found[1].rstrip(".")
    return _dimension_named(word) or (COUNT if len(word) > 4 and word.isascii() and word.islower() else None)


def dimension_of(unit: str | None, examples: Iterable[str]) -> str | None:
    """Return what a property measures, by its unit or else by that of all its examples."""
    measures = (text if _MEASURE.fullmatch(text) else "" for text in examples)
    dimensions = {_dimension_named(unit)} if unit else set(map(dimension_in, measures))
    return dimensions.pop() if len(dimensions) == 1 and COUNT not in dimensions else None


def _dimension_named(name: str) -> str | None:
    unit = unit_named(name)
    return None if unit.per or unit.dimension == MONEY else unit.dimension


def agreement(text: str, dimension: str) -> float:
    """1 for a measure of the dimension, -1 for one of something else, and 0 for any other text."""
    found = dimension_in(text)
    return 0 if found is None else 1 if found == dimension else -1


@cache
def measure_pattern(dimension: str) -> str:
    """Find a measure of the dimension in a longer text, by the units that are not also words or letters."""
    units = [
        name for name in SIZES[dimension] if (len(name) > 1 or not name.isascii()) and name not in ("in", "’", "”")
    ]
    return rf"(?i)(?:(?:\d+ )?[1-3]/[248]|{_AMOUNT}) ?{one_of(units)}"
