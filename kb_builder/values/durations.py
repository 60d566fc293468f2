"""Lengths of time."""

from decimal import Decimal

from kb_builder.values import words
from kb_builder.values.figures import FRACTION, PROPER, fraction
from kb_builder.values.numbers import spell
from kb_builder.values.reading import LETTER, Span, TextColumn, UnreadableError, compiled, numeral, one_of, sole, spans

_NUMBER = r"\d{1,9}(?:[.,]\d{1,9})?"
_AMOUNT = rf"{FRACTION}|{PROPER}|{_NUMBER}\+?|[{words.NUMERALS}]{{1,6}}|{one_of(words.AMOUNT_WORDS)}"
_UNIT = one_of([*words.SECONDS, *words.MONTH_SPANS])
_PART = (
    rf"({_AMOUNT}) ?({words.AND_A_HALF})?{words.PIECES}??({_UNIT})((?:{words.PLUS_HALF})(?!{words.PIECES}?{_UNIT}))?"
)
WORDED = rf"(?<![\d.{LETTER}]){_PART}(?:\.?,? ?(?:(?:{words.AND}) ?)?(?!an? ){_PART}){{0,5}}"
_ISO = (
    rf"\bP(?=T?\d)(?:({_NUMBER})Y)?(?:({_NUMBER})M)?(?:({_NUMBER})W)?(?:({_NUMBER})D)?"
    rf"(?:T(?:({_NUMBER})H)?(?:({_NUMBER})M)?(?:({_NUMBER})S)?)?(?<=[A-Z])\b"
)
_ISO_UNITS = ("y", "mo", "w", "d", "h", "m", "s")
_CLOCK = r"(?<![\d:])\d{1,6}:[0-5]\d(?::[0-5]\d)?(?:\.\d{1,6})?(?![\d:])"
_REST = r"(?<=[hm时時分])[0-5]\d(?!\d)|(?:(?<=[h时時])|(?<=hr)|(?<=hour)|(?<=hours)) [0-5]\d(?!\S| [^\W\d])"
"""The 30 of "1h30" and 3分30, which is in the next smaller unit."""
_DURATION = rf"{_ISO}|(?:{WORDED}(?: ?{_CLOCK}|{_REST})?)|{_CLOCK}"
_WHOLE = (
    rf"(?:(?<![\d.:/-])\d{{1,3}}(?: ?[-–~至到或] ?| to | or ))?(?:{_DURATION})(?:(?<=:\d\d) ?(?:{words.CLOCK_UNITS}))?"
)
_GOES_ON_BEFORE = (
    rf"(?:(?:\d|{one_of(words.NUMBER_WORDS)}) ?(?:[-–~至到或/、,x×*]|to|or|and)|{words.PARTIAL_AMOUNT}) ?$"
)
_GOES_ON_AFTER = r" ?(?:[x×*] ?\d|[一三]刻|\d\d?$)"


def read(text: str, column: TextColumn) -> str:
    """A duration is spelt in hours, as timetables do, unless it is whole days."""
    unit = (column.unit or column.type.unit or "").lower()
    if compiled(_NUMBER).fullmatch(text):
        if unit not in words.SECONDS and unit not in words.MONTH_SPANS:
            raise UnreadableError("has no unit of time. Give the property a schema:unitText")
        text += unit
    found = sole(_DURATION, text, "duration")
    before, after = found.string[: found.start()], found.string[found.end() :]
    if compiled(_GOES_ON_BEFORE).search(before) or compiled(_GOES_ON_AFTER).match(after):
        raise UnreadableError("holds more than one number")
    months, seconds = _length_of(found[0])
    if clock := compiled(_CLOCK).search(found[0]):
        named = compiled(rf" ?({words.CLOCK_UNITS})").match(after)
        seconds += _clock_seconds(clock[0], named[1].lower() if named else unit, column)
    return _spell(months, seconds)


def as_measure(text: str) -> str:
    """Write a text that is just a length of time in words, such as 1个半小时, as one number with its unit."""
    if ":" in text or compiled(r"[-\d.,]+ ?[a-z]*").fullmatch(text) or not compiled(_DURATION).fullmatch(text):
        return text
    months, seconds = _length_of(text)
    return text if months and seconds else f"{spell(months)} months" if months else f"{spell(seconds)} s"


def find(text: str) -> list[Span]:
    """Each comes with the start of a range that it ends, and a clock's figures with their unit."""
    return [(start, end) for start, end in spans(_WHOLE, text) if not _is_date(text[start:end])]


def length(text: str) -> tuple[Decimal, Decimal]:
    """The months and the seconds that the worded parts of a text add up to."""
    if _is_date(text):
        raise UnreadableError("is a date, not a duration")
    months = seconds = Decimal(0)
    for amount, half, unit, later_half in compiled(_PART).findall(text.lower()):
        count = _count(amount) + (Decimal("0.5") if half or later_half else 0)
        months += count * words.MONTH_SPANS.get(unit, 0)
        seconds += count * words.SECONDS.get(unit, 0)
    return months, seconds


def _length_of(duration: str) -> tuple[Decimal, Decimal]:
    """Leave out a part that is written as on a clock."""
    if iso := compiled(_ISO).fullmatch(duration):
        return length("".join(f"{n}{u} " for n, u in zip(iso.groups(), _ISO_UNITS, strict=True) if n))
    months, seconds = length(duration)
    if ":" not in duration and (rest := compiled(r"\d\d$").search(duration)):
        if (unit := words.SECONDS.get(units_of(duration)[-1])) not in (60, 3600):
            raise UnreadableError("holds more than one number")
        seconds += int(rest[0]) * (60 if unit == 3600 else 1)
    return months, seconds


def _is_date(text: str) -> bool:
    return compiled(rf"\d{{4}}(?:{words.YEAR_MARK}|s$)").match(text) is not None


def _count(amount: str) -> Decimal:
    if amount in words.AMOUNT_WORDS:
        return Decimal(str(words.AMOUNT_WORDS[amount]))
    if compiled(PROPER).fullmatch(amount):
        return fraction(f"0 {amount}")
    if compiled(FRACTION).fullmatch(amount):
        return fraction(amount)
    if amount[0].isdecimal():
        return Decimal(compiled(r",(?=\d{3}$)").sub("", amount.rstrip("+")).replace(",", "."))
    return Decimal(numeral(amount))


def _clock_seconds(clock: str, unit: str, column: TextColumn) -> Decimal:
    """Two parts are hours and minutes, unless a fraction, the unit or longer neighbours show minutes and seconds."""
    parts = [Decimal(part) for part in clock.split(":")]
    if len(parts) == 2:
        short = "." in clock or unit in ("mm:ss", "m:ss") or words.SECONDS.get(unit, 3600) < 3600
        parts.insert(0 if short or column.habit(_shows_seconds) else 2, Decimal(0))
    return parts[0] * 3600 + parts[1] * 60 + parts[2]


def _shows_seconds(texts: list[str]) -> bool:
    return any(text.count(":") == 2 for text in texts)


def _spell(months: Decimal, seconds: Decimal) -> str:
    if months % 1:
        raise UnreadableError("has part of a month, which has no fixed length")
    days, seconds = (0, seconds) if seconds % 86400 else (seconds // 86400, Decimal(0))
    calendar = zip((months // 12, months % 12, Decimal(days)), "YMD", strict=True)
    clock = zip((seconds // 3600, seconds % 3600 // 60, seconds % 60), "HMS", strict=True)
    date, time = ("".join(spell(count) + mark for count, mark in parts if count) for parts in (calendar, clock))
    return f"P{date}T{time}" if time else f"P{date}" if date else "PT0S"


def units_of(text: str) -> list[str]:
    return [unit for *_, unit, _ in compiled(_PART).findall(text.lower())]
