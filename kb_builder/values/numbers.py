"""Numbers and money: the one amount that a text states, in the unit that is wanted."""

import re
from decimal import Decimal, localcontext
from itertools import pairwise

from kb_builder.values import signs, words
from kb_builder.values.figures import AMOUNT, RAISED, UNITS_LEFT_OUT, is_masked, value_of, with_whole_part
from kb_builder.values.quantities import NO_UNIT, own_unit, unit_meant
from kb_builder.values.reading import (
    LETTER,
    MAX_WORDS_AROUND,
    Span,
    TextColumn,
    UnreadableError,
    compiled,
    is_blank,
    numeral,
    spans,
    without_asides,
)
from kb_builder.values.types import Kind
from kb_builder.values.units import SCALE, UNIT, Unit, convert, is_subdivision, unit_named

MAX_DIGITS = 100

_POWER = rf"(?<![\d.,])(?:10⁻?{RAISED}|[\d,]+{RAISED}{{2}}(?!{RAISED}|˒))"
_NUMERALS = rf"{words.ORDINAL}?([{words.NUMERALS}\d]{{1,30}}?) ?({UNIT})?[{words.COUNTERS}]?"


def read(text: str, column: TextColumn) -> str:
    if len(text) < 16 and text.isascii() and text.isdigit() and not column.unit:
        return str(int(text))
    with localcontext(prec=MAX_DIGITS):
        # A price whose cents are set in smaller type may have a space beside its point.
        amount = _amount(compiled(r"(?<=[$£€¥])( ?\d[\d,]*) ?\. ?(?=\d\d\b)").sub(r"\1.", text), column)
    if abs(amount.adjusted()) > MAX_DIGITS:
        raise UnreadableError(f"has more than {MAX_DIGITS} digits")
    if column.type.kind is Kind.INTEGER and amount != amount.to_integral_value():
        raise UnreadableError("is not a whole number")
    return spell(amount)


def find(text: str) -> list[Span]:
    return spans(AMOUNT, text) if compiled(r"[\d¼½¾]").search(text) else []


def spell(amount: Decimal) -> str:
    digits = f"{amount:f}"
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) if amount else "0"


def _amount(text: str, column: TextColumn) -> Decimal:
    wanted = unit_named(column.type.unit) if column.type.unit else None
    if is_masked(text):
        raise UnreadableError("hides some of its digits")
    if not text.isascii() and compiled(_POWER).search(text):
        raise UnreadableError("has raised digits, which may be a power, cents or a footnote")
    for pattern, spelt in UNITS_LEFT_OUT:
        text = compiled(pattern).sub(spelt, text)
    parts = _in_words(text) or [
        (_stated(match, column), own_unit(match, column)) for match in _matches(with_whole_part(text, column))
    ]
    if len(parts) > 1 and not (wanted and all(is_subdivision(a[1], b[1]) for a, b in pairwise(parts))):
        raise UnreadableError("holds more than one number")
    first, *rest = (
        convert(amount, unit_meant(unit, text, column), wanted or _titled(unit, column)) for amount, unit in parts
    )
    total = first + sum(part.copy_sign(first) for part in rest)
    return -total if signs.is_loss(text, column) else total


def _titled(own: Unit, column: TextColumn) -> Unit | None:
    """Where the property has no unit, "500 g" is given in its title's, as the bare numbers beside it are."""
    titled = unit_named(column.unit) if column.unit else None
    is_alike = titled and own.dimension == titled.dimension and not (own.currencies or own.per or titled.per)
    return titled._replace(scale=0) if titled and is_alike else None


def _matches(text: str) -> list[re.Match[str]]:
    """The numbers that a text states, leaving out asides and the 10 of "8.1/10"."""
    pattern = compiled(AMOUNT)
    if whole := pattern.fullmatch(text):
        return [whole]
    # The 30 of 1h30 would pass for a part of a code.
    text = compiled(r"(?<![a-z\d])(\d+(?![ck]?m[23]|ft2)(?:[hkm]|hr|kg|km|ft|lb))(?=\d)").sub(r"\1 ", text)
    found = list(pattern.finditer(without_asides(text))) or list(pattern.finditer(text))
    if len(found) == 2 and compiled(words.OUT_OF).fullmatch(found[0].string[found[0].end() : found[1].start()].strip()):
        found.pop()
    if not found or _is_noted_blank(text) or len(found[0].string) - len(found[0][0]) > MAX_WORDS_AROUND:
        raise UnreadableError("is not a number")
    if compiled(rf"(?:[{LETTER}][-/]|\d[.,]|(?<!百)分之)$").search(found[0].string[: found[0].start()]):
        raise UnreadableError("is a code, not a number")
    if compiled(rf"(?:{words.PLUS_HALF}) {SCALE}| ?dozen").match(found[0].string, found[0].end()):
        raise UnreadableError("holds more than one number")
    return found


def _is_noted_blank(text: str) -> bool:
    """The number of "N/A[2]" is its footnote's."""
    rest = without_asides(text).strip()
    return bool(rest) and (is_blank(rest) or rest.lower() in words.ABSENT)


def _in_words(text: str) -> list[tuple[Decimal, Unit]]:
    folded = text.lower()
    if folded in words.FREE or folded in words.NUMBER_WORDS:
        return [(Decimal(words.NUMBER_WORDS.get(folded, 0)), NO_UNIT)]
    # Digits with a scale at their end, as in 3万, need no numeral reader; 3万5千 does.
    if text.isascii() or compiled(rf"\D*\d[^{words.NUMERALS}]*[{words.NUMERALS}]?\D*$").match(text):
        return []
    match = compiled(_NUMERALS).fullmatch(text)
    return [(Decimal(numeral(match[1])), unit_named(match[2]) if match[2] else NO_UNIT)] if match else []


def _stated(match: re.Match[str], column: TextColumn) -> Decimal:
    amount = value_of(match, column)
    before, after = match.string[: match.start()], match.string[match.end() :]
    if compiled(rf"\w?(?:{words.PLUS_HALF})(?!\w\w)").match(after):
        amount += Decimal("0.5")
    is_negative = (match["sign"] or "+") != "+" or match["inner_sign"] or signs.is_negative(before, after, column)
    return amount.copy_negate() if is_negative else amount
