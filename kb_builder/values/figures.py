"""How a number is written: digits and separators or a fraction, and the currency, scale and unit that touch it."""

import re
from decimal import Decimal
from unicodedata import numeric

from kb_builder.values import words
from kb_builder.values.reading import LETTER, TextColumn, UnreadableError, compiled
from kb_builder.values.types import Kind
from kb_builder.values.units import CURRENCY, SCALE, SCALED_UNIT, UNIT, unit_named

PROPER = r"(?:1/2|[12]/3|[13]/4|[1357]/8|(?:[13579]|1[135])/16|[12]?[13579]/32)(?![/.]?\d)"
"""The fractions that measures are given in."""
FRACTION = rf"(?:\d{{1,9}} ?)?[¼½¾⅓⅔⅛⅜⅝⅞]|\d{{1,9}}(?: \d/[1-9]\d?(?!\d)|[ -]{PROPER})"
_DIGITS = r"(?:\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![^\s$£€¥+-])\.\d+)"
_SIGN = r"(?<![\w%])[-–+负負]"
_SUFFIX = rf"(?:{UNIT}(?: ?/ ?(?:{UNIT}|[{words.COUNTERS}]))?)"
AMOUNT = (
    rf"(?P<sign>{_SIGN})?(?:(?<![{LETTER}])(?P<currency>{CURRENCY}) ?(?P<inner_sign>-)?|(?<![{LETTER}\d]))"
    rf"(?:(?P<fraction>{FRACTION})|(?P<digits>{_DIGITS})(?:e(?P<exponent>[-+]?\d{{1,3}})(?![\d{LETTER}]))?)"
    rf"[{words.APPROXIMATELY}]?"
    rf"(?: ?(?!{SCALED_UNIT})(?P<scale>{SCALE}|(?(currency)(?:mm?|b|(?<! )(?-i:T)(?!-))|(?-i:[MB]))(?![{LETTER}²2]))"
    rf"[{words.APPROXIMATELY}]?)?"
    rf"(?: ?(?!in [{LETTER}\d])(?(currency)(?![$£€¥] ?\d))(?P<unit>{_SUFFIX}))?"
)
RAISED = "[⁰¹²³⁴-⁹]"
UNITS_LEFT_OUT = ((r"^(\d)(?:['′’]| ?ft\.?) ?(1[01]|\d)$", r"\1 ft \2 in"), (r"^(\d+)([米块])(\d\d?)$", r"\1.\3\2"))
"""The second number of 5'10 and 1米75, and how each is written in full."""
_MASK = r"\d(?:xx|\?\?|\*\*+\d|\*+[元万])|[$£€¥] ?\d+\*\*"


def value_of(match: re.Match[str], column: TextColumn) -> Decimal:
    """Return what a match of `AMOUNT` is without its sign and its scale."""
    if match["fraction"]:
        return fraction(match["fraction"])
    return Decimal(f"{_without_separators(match, column)}e{match['exponent'] or 0}")


def fraction(text: str) -> Decimal:
    """Read 1½ or "1 1/2"."""
    if "/" not in text:
        return Decimal(text[:-1].strip() or 0) + Decimal(f"{numeric(text[-1]):.12g}")
    whole, above, below = map(Decimal, re.split("[ /-]", text))
    return whole + round(above / below, 12)


def is_masked(text: str) -> bool:
    """Say whether it hides digits, as "¥1**" does, or has them drawn by a font of the site's own."""
    if text.isprintable():
        return compiled(_MASK).search(text) is not None
    glyphs = "".join("\0" if "\ue000" <= character <= "\uf8ff" else character for character in text)
    return compiled(r"[$£€¥￥\d]\0+[\d元万]").search(glyphs) is not None


def with_whole_part(text: str, column: TextColumn) -> str:
    """Write the fraction of "3/4 cup" as "0 3/4", which tells it from the score of "3/4 stars"."""
    found = compiled(rf"(?<![\d/.,])(?<!\d[ -]){PROPER}").search(text) if "/" in text else None
    if not found:
        return text
    after = text[found.end() :].lstrip(" -")
    is_measure = unit_named(column.type.unit or column.unit or "").dimension
    if not (is_measure or compiled(rf"{UNIT}|{words.SPOONS}").match(after)):
        if after or column.type.kind is Kind.INTEGER or column.habit(_has_scores):
            return text
        if column.habit(_is_one_text):
            raise UnreadableError("may be a fraction or a score")
    return f"{text[: found.start()]}0 {text[found.start() :]}"


def _has_scores(texts: list[str]) -> bool:
    return any("/" in text and not compiled(rf"(?<![\d.]){PROPER}").search(text) for text in texts)


def _is_one_text(texts: list[str]) -> bool:
    return len(set(texts)) == 1


def _without_separators(match: re.Match[str], column: TextColumn) -> str:
    digits = match["digits"]
    if digits.isdecimal():
        return digits
    mark = _decimal_mark(digits) or column.habit(_column_mark) or _default_mark(match, column)
    whole, _, part = digits.partition(mark)
    if not compiled(r"\d*|\d{1,3}(?:\D\d{2,3})*\D\d{3}").fullmatch(whole) or (part and not part.isdecimal()):
        raise UnreadableError("has separators in the wrong places")
    return f"{compiled('[^0-9]').sub('', whole) if not whole.isdecimal() else whole}.{part}"


def _decimal_mark(digits: str) -> str | None:
    """The decimal mark that a number's own shape shows; 1,234 and 1.234 show none."""
    marks = [mark for mark in digits if mark in ".,"]
    if not marks:
        return "."
    if len(marks) > 1:
        return marks[-1] if marks[-1] != marks[0] else ".,".replace(marks[0], "")
    return None if compiled(r"[1-9]\d{0,2}[.,]\d{3}").fullmatch(digits) else marks[0]


def _column_mark(texts: list[str]) -> str | None:
    shown = [digits for text in texts for digits in compiled(r"\d+(?:[.,]\d+)+").findall(text)]
    marks = [_decimal_mark(digits) for digits in shown]
    points, commas = marks.count("."), marks.count(",")
    return None if points == commas else "." if points > commas else ","


def _default_mark(match: re.Match[str], column: TextColumn) -> str:
    if column.type.kind is Kind.INTEGER and not (match["scale"] or column.unit or column.type.unit):
        return "," if "." in match["digits"] else "."
    from kb_builder.values.locales import decimal_mark

    return decimal_mark(column.context.locale)
