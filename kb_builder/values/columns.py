"""A column of texts, read as values of one type."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from kb_builder.files.cells import UNCALCULATED
from kb_builder.model import Value
from kb_builder.values import booleans, dates, durations, facets, numbers, ranges, text, times, urls, words
from kb_builder.values.reading import Span, TextColumn, UnreadableError, compiled, is_blank, plain
from kb_builder.values.types import Context, Kind, ValueType
from kb_builder.values.units import unit_named

MAX_TYPED_LENGTH = 300
"""No number, date or the like is longer."""
_REMEMBERED = 20_000
_NO_CONTEXT = Context()
_NUMBERS, _OF_TIME = (Kind.INTEGER, Kind.DECIMAL), ("time", "calendar time")

_READERS: dict[Kind, tuple[Callable[[str, TextColumn], str], Callable[[str], list[Span]]]] = {
    Kind.TEXT: (text.read, text.find),
    Kind.URL: (urls.read, urls.find),
    Kind.BOOLEAN: (booleans.read, booleans.find),
    Kind.INTEGER: (numbers.read, numbers.find),
    Kind.DECIMAL: (numbers.read, numbers.find),
    Kind.DATE: (dates.read, dates.find),
    Kind.DATETIME: (dates.read, dates.find),
    Kind.YEAR: (dates.read, dates.find_years),
    Kind.TIME: (times.read, times.find),
    Kind.DURATION: (durations.read, durations.find),
}


def read_column(
    texts: Sequence[str], type: ValueType, context: Context = _NO_CONTEXT, unit: str | None = None
) -> list[Value]:
    """One value for each text. What one text leaves open, such as day or month first, the others settle.

    `unit` is the one that the column's title gives.
    """
    known = _known(type, unit)
    try:
        return [known[raw] for raw in texts]
    except KeyError:
        pass
    if len(known) > _REMEMBERED:
        known.clear()
    column = TextColumn(type, unit, texts, context)
    values = {}
    for raw in dict.fromkeys(texts):
        if (value := known.get(raw)) is None:
            value = _read(raw, column)
            if not column.consulted and len(raw) <= MAX_TYPED_LENGTH:
                known[raw] = value
        values[raw] = value
    return [values[raw] for raw in texts]


def read_alone(raw: str, type: ValueType, unit: str | None = None) -> Value | None:
    """The value of a text that means the same in any column and on any page. None for any other text."""
    column = TextColumn(type, unit, (raw,), _NO_CONTEXT)
    value = _read(raw, column)
    return None if column.consulted else value


def find(text: str, kind: Kind) -> list[Span]:
    """Where values of a kind stand in a longer text, each with its currency, unit, weekday or time."""
    return _READERS[kind][1](text)


@lru_cache(maxsize=64)
def _known(type: ValueType, unit: str | None) -> dict[str, Value]:
    """The texts already read that mean the same in any column and on any page."""
    return {}


def _read(raw: str, column: TextColumn) -> Value:
    column.consulted = False
    shown = text.tidy(raw)
    try:
        return Value(raw, _lexical(shown, column))
    except UnreadableError as error:
        absent = column.type.kind is not Kind.TEXT and plain(shown).lower() in words.ABSENT
        return Value(raw, problem=None if absent else f'"{shown[:60]}{"…" if shown[60:] else ""}" {error}.')


def _lexical(shown: str, column: TextColumn) -> str | None:
    if is_blank(shown) or (column.type.is_link and not column.type.pattern and shown.lower() in words.NOBODY):
        return None
    if shown == UNCALCULATED:
        raise UnreadableError("stands for a formula with no result. Open the file in a spreadsheet and save it")
    if shown[:1] in "#123456789" and column.type.kind is Kind.TEXT and compiled(words.SHORTENED).fullmatch(shown):
        raise UnreadableError("is what a spreadsheet shows for a longer value")
    if shown in words.SPREADSHEET_ERRORS:
        raise UnreadableError("is a spreadsheet's error")
    kind = column.type.kind
    if kind is not Kind.TEXT and kind is not Kind.URL:
        if len(shown) > MAX_TYPED_LENGTH:
            raise UnreadableError(f"is too long to be read as {kind}")
        shown = plain(shown)
        if kind in _NUMBERS and column.type.unit and unit_named(column.type.unit).dimension in _OF_TIME:
            shown = durations.as_measure(shown)
    lexical = (ranges.read if column.type.end else _READERS[kind][0])(shown, column)
    facets.enforce(lexical, column.type)
    return lexical
