"""Ranges such as "15-20K", for the properties that are one end of one."""

from decimal import Decimal

from kb_builder.values import numbers, words
from kb_builder.values.completing import completed
from kb_builder.values.reading import TextColumn, compiled, plain, without_asides
from kb_builder.values.types import End

_RANGE = rf"(\D*?)(-?\d[\d,.]*[^\d/-]{{0,8}}?)( ?(?:{words.UNTIL}|(?<=[℃℉°cf])/) ?)([^\w]{{0,4}}\d.*)"


def read(text: str, column: TextColumn) -> str:
    """A single number is both ends."""
    found = compiled(_RANGE).fullmatch(without_asides(text).strip())
    if not found:
        return numbers.read(text, column)
    lead, first, joint, second = found.groups()
    ends = lead + completed("", first, joint + second), lead * second[0].isdecimal() + second
    return (min if column.type.end == "low" else max)((numbers.read(end, column) for end in ends), key=Decimal)


def is_range(text: str) -> bool:
    return compiled(_RANGE).fullmatch(without_asides(plain(text)).strip()) is not None


def end_named(keywords: tuple[str, ...]) -> End | None:
    """Return the end of a range that a property with these keywords is."""
    low, high = (any(map(compiled(pattern).search, keywords)) for pattern in (words.LOW_END, words.HIGH_END))
    return None if low == high else "low" if low else "high"
