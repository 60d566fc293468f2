"""Numbers and money: separators, scales such as 万, and units."""

import re
from decimal import Decimal, localcontext
from itertools import pairwise
from unicodedata import numeric

from kb_builder.values import signs, words
from kb_builder.values.quantities import NO_UNIT, RATE, own_unit, unit_meant
from kb_builder.values.reading import (
    LETTER,
    MAX_WORDS_AROUND,
    Span,
    TextColumn,
    UnreadableError,
    compiled,
    numeral,
    plain,
    spans,
    without_asides,
)
from kb_builder.values.types import Kind
from kb_builder.values.units import CURRENCY, SCALE, SCALED_UNIT, UNIT, Unit, convert, unit_named

MAX_DIGITS = 100

PROPER = r"(?:1/2|[12]/3|[13]/4|[1357]/8|(?:[13579]|1[135])/16|[12]?[13579]/32)(?![/.]?\d)"
"""The fractions that measures are given in."""
FRACTION = rf"(?:\d{{1,9}} ?)?[¼½¾⅓⅔⅛⅜⅝⅞]|\d{{1,9}}(?: \d/[1-9]\d?(?!\d)|[ -]{PROPER})"
_DIGITS = r"(?:\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![^\s$£€¥+-])\.\d+)"
_SIGN = r"(?<![\w%])[-–+负負]"
_SUFFIX = rf"(?:{UNIT}(?: ?/ ?(?:{UNIT}|[{words.COUNTERS}]))?)"
_AMOUNT = (
    rf"(?P<sign>{_SIGN})?(?:(?<![{LETTER}])(?P<currency>{CURRENCY}) ?(?P<inner_sign>-)?|(?<![{LETTER}\d]))"
    rf"(?:(?P<fraction>{FRACTION})|(?P<digits>{_DIGITS})(?:e(?P<exponent>[-+]?\d{{1,3}})(?![\d{LETTER}]))?)"
    rf"[{words.APPROXIMATELY}]?"
    rf"(?: ?(?!{SCALED_UNIT})(?P<scale>{SCALE}|(?(currency)(?:mm?|b|(?<! )(?-i:T)(?!-))|(?-i:[MB]))(?![{LETTER}²2]))"
    rf"[{words.APPROXIMATELY}]?)?"
    rf"(?: ?(?!in [{LETTER}\d])(?(currency)(?![$£€¥] ?\d))(?P<unit>{_SUFFIX}))?"
)
_LEAD = rf"(?:(?<!\S)[-−]|{signs.BEFORE} ?)?(?:(?<![{LETTER}\d])(?!\w+ ?$){CURRENCY} ?)?$"
_TAIL = rf"{signs.AFTER}|{RATE}|[{words.COUNTERS}]?半"
LAST_WORD = rf" ?[{LETTER}一-鿿]{{1,12}}(?=[.。]?$|[,;，；|])"
"""After a bare number, it may be a unit that is not known."""
_GLYPH = "[\ue000-\uf8ff]"
"""It means only what a site's own font draws for it."""
_POWER = r"(?<![\d.,])10⁻?[⁰¹²³⁴-⁹]|(?<![\d.,])[\d,]+[⁰¹²³⁴-⁹]{2}(?![⁰¹²³⁴-⁹˒])"
_MASKED = rf"\d(?:xx|\?\?|\*+[\d元万])|{CURRENCY} ?(?:\d+\*\*|\d*{_GLYPH})|\d{_GLYPH}+[\d元万]"
_UNITS_LEFT_OUT = ((r"^(\d)(?:['′’]| ?ft\.?) ?(1[01]|\d)$", r"\1 ft \2 in"), (r"^(\d+)([米块])(\d\d?)$", r"\1.\3\2"))
"""The second number of 5'10 and 1米75."""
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
    return spans(_AMOUNT, text) if compiled(r"[\d¼½¾]").search(text) else []


def completed(before: str, number: str, after: str) -> str:
    """Return the number with the sign, currency, cents, scale and unit that it has in the text around it."""
    if compiled(_MASKED).search(near := before[-6:] + number + after[:3]):
        return near
    if raised := compiled(r"(?: ?[x×] ?10)?⁻?[⁰¹²³⁴-⁹]+").match(after):
        return number + raised[0]
    if number[-1:].isdecimal() and (cents := compiled(r"\.\d\d(?![\d.])").match(after)) and "." not in number:
        number, after = number + cents[0], after[3:]
    match = compiled(_AMOUNT).match(number + after)
    if match and (match["scale"] or match["unit"]) and match.end("digits") <= len(number) < match.end():
        number, after = match[0], match.string[match.end() :]
    if match and match["unit"] and (more := compiled(_AMOUNT).match(after, after.startswith(" "))) and more["unit"]:
        larger, smaller = unit_named(match["unit"]), unit_named(more["unit"])
        # Feet have inches, pounds ounces and hours minutes. "5 kg 11 lb" says one thing twice.
        if _is_subdivision(larger, smaller) and larger.size / smaller.size in (12, 16, 60):
            number += after[: more.end()]
            after = after[more.end() :]
    if match and match["unit"] and any(compiled(pattern).match(number + after) for pattern, _ in _UNITS_LEFT_OUT):
        number += after
    elif match and (tail := compiled(_TAIL).match(after)):
        number += tail[0]
    elif match and not (match["scale"] or match["unit"]):
        number += _shared_suffix(number, after)
    lead = compiled(_LEAD if number[:1].isdecimal() else rf"{signs.BEFORE} ?$").search(before)
    return (lead[0] if lead else "") + number


def _shared_suffix(low: str, after: str) -> str:
    """The K of "15-20K" holds for both ends, but the 万 of 8000-1.2万 does not."""
    high = compiled(rf" ?(?:{words.UNTIL}) ?(?={CURRENCY}? ?\d){_AMOUNT}").match(plain(after))
    own = compiled(r"\d[\d,]*(?:\.\d+)?$").search(low)
    if not (high and own and high["digits"] and compiled(r"[\d,]+(?:\.\d+)?").fullmatch(high["digits"])):
        return ""
    is_lower = Decimal(own[0].replace(",", "")) < Decimal(high["digits"].replace(",", ""))
    rate = compiled(RATE).match(high.string, high.end())
    return high.string[high.end("scale" if high["scale"] and not is_lower else "digits") : (rate or high).end()]


def spell(amount: Decimal) -> str:
    digits = f"{amount:f}"
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) if amount else "0"


def fraction(text: str) -> Decimal:
    """Read 1½ or "1 1/2"."""
    if "/" not in text:
        return Decimal(text[:-1].strip() or 0) + Decimal(f"{numeric(text[-1]):.12g}")
    whole, above, below = map(Decimal, re.split("[ /-]", text))
    return whole + round(above / below, 12)


def _amount(text: str, column: TextColumn) -> Decimal:
    wanted = unit_named(column.type.unit) if column.type.unit else None
    if compiled(_MASKED).search(text):
        raise UnreadableError("hides some of its digits")
    if not text.isascii() and compiled(_POWER).search(text):
        raise UnreadableError("has raised digits, which may be a power, cents or a footnote")
    for pattern, spelt in _UNITS_LEFT_OUT:
        text = compiled(pattern).sub(spelt, text)
    parts = _in_words(text) or [
        (_stated(match, column), own_unit(match, column)) for match in _matches(_with_whole_part(text, column))
    ]
    if len(parts) > 1 and not (wanted and all(_is_subdivision(a[1], b[1]) for a, b in pairwise(parts))):
        raise UnreadableError("holds more than one number")
    first, *rest = (convert(amount, unit_meant(unit, text, column), wanted) for amount, unit in parts)
    total = first + sum(part.copy_sign(first) for part in rest)
    return -total if signs.is_loss(text, column) else total


def _with_whole_part(text: str, column: TextColumn) -> str:
    """Write the fraction of "3/4 cup" as "0 3/4", which tells it from the score of "3/4 stars"."""
    found = compiled(rf"(?<![\d/.,])(?<!\d[ -]){PROPER}").search(text) if "/" in text else None
    if not found:
        return text
    after = text[found.end() :].lstrip(" -")
    if not (
        compiled(rf"{UNIT}|{words.SPOONS}").match(after) or unit_named(column.type.unit or column.unit or "").dimension
    ):
        if after or column.type.kind is Kind.INTEGER or column.habit(_has_scores):
            return text
        if column.habit(_is_one_text):
            raise UnreadableError("may be a fraction or a score")
    return f"{text[: found.start()]}0 {text[found.start() :]}"


def _has_scores(texts: list[str]) -> bool:
    return any("/" in text and not compiled(rf"(?<![\d.]){PROPER}").search(text) for text in texts)


def _is_one_text(texts: list[str]) -> bool:
    return len(set(texts)) == 1


def _matches(text: str) -> list[re.Match[str]]:
    """The numbers that a text states, leaving out asides and the 10 of "8.1/10"."""
    pattern = compiled(_AMOUNT)
    if whole := pattern.fullmatch(text):
        return [whole]
    # The 30 of 1h30 would pass for a part of a code.
    text = compiled(rf"(?<![{LETTER}\d])(\d+(?!(?:[ck]?m|ft)[23](?!\d))(?:{UNIT}|k))(?=\d)").sub(r"\1 ", text)
    found = list(pattern.finditer(without_asides(text))) or list(pattern.finditer(text))
    if len(found) == 2 and compiled(words.OUT_OF).fullmatch(found[0].string[found[0].end() : found[1].start()].strip()):
        found.pop()
    if not found or len(found[0].string) - len(found[0][0]) > MAX_WORDS_AROUND:
        raise UnreadableError("is not a number")
    if compiled(rf"(?:[{LETTER}][-/]|\d[.,]|(?<!百)分之)$").search(found[0].string[: found[0].start()]):
        raise UnreadableError("is a code, not a number")
    if compiled(rf"(?:{words.PLUS_HALF}) {SCALE}| ?dozen").match(found[0].string, found[0].end()):
        raise UnreadableError("holds more than one number")
    return found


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
    if match["fraction"]:
        amount = fraction(match["fraction"])
    else:
        amount = Decimal(f"{_without_separators(match, column)}e{match['exponent'] or 0}")
    before, after = match.string[: match.start()], match.string[match.end() :]
    if after and compiled(rf"[{words.COUNTERS}]?(?:{words.PLUS_HALF})(?![一-鿿]{{2}})").match(after):
        amount += Decimal("0.5")
    is_negative = (match["sign"] or "+") != "+" or match["inner_sign"] or signs.is_negative(before, after, column)
    return amount.copy_negate() if is_negative else amount


def _is_subdivision(larger: Unit, smaller: Unit) -> bool:
    return larger.dimension is not None and larger.dimension == smaller.dimension and larger.size > smaller.size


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
