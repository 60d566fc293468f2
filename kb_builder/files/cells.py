"""A workbook's typed cell as text that can be read one way only, with what its format adds to its meaning."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that a program wrote, and that no spreadsheet has worked out since."""

_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General|.)', re.S)
"""Of a format: a text, an escaped character, a currency, a colour or condition, padding, or a code."""
_CODES = frozenset(("General", *"0#?.,%Ee+/@"))


class _Format(NamedTuple):
    before: str
    digits: str
    """The codes, with any text between them."""
    after: str
    is_percent: bool


def as_text(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            return _number(Decimal(f"{value:.15g}" if isinstance(value, float) else value), _parsed(number_format))
        case datetime() if value.time() == time() and "h" not in _codes(number_format):
            return _day(value.date(), _codes(number_format))
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()


def _number(number: Decimal, shown: _Format) -> str:
    """Its format never rounds it."""
    if shown.is_percent:
        return f"{number.scaleb(2):f}%"
    text = f"{abs(number):f}"
    if text.isdigit() and re.fullmatch(r"0[0 -]*", shown.digits) and len(text) <= shown.digits.count("0"):
        digits = iter(text.zfill(shown.digits.count("0")))
        text = "".join(next(digits) if code == "0" else code for code in shown.digits)
    elif shown.digits == "0.00" and re.fullmatch(r"\d+\.\d", text):  # A code or a month, as in 2019.10.
        text += "0"
    return f"{'-' * (number < 0)}{shown.before}{text}{shown.after}"


def _day(day: date, codes: str) -> str:
    """A spreadsheet makes up the first of a month where only the month was typed."""
    if day.day == 1 and "y" in codes and "d" not in codes:
        return day.isoformat()[: 4 if day.month == 1 and "m" not in codes else 7]
    return day.isoformat()


@lru_cache(maxsize=256)
def _codes(number_format: str) -> str:
    return "".join(piece[4] or "" for piece in _PIECE.finditer(number_format)).lower()


@lru_cache(maxsize=256)
def _parsed(number_format: str) -> _Format:
    pieces: list[tuple[str, bool]] = []
    for piece in _PIECE.finditer(number_format):
        if piece[4] == ";":
            break
        pieces.append((next(filter(None, piece.groups()), ""), piece[4] in _CODES))
    places = [place for place, (_, is_code) in enumerate(pieces) if is_code] or [0]
    texts = [text for text, _ in pieces]
    before, digits, after = map(
        "".join, (texts[: places[0]], texts[places[0] : places[-1] + 1], texts[places[-1] + 1 :])
    )
    # A format that scales shows 12000 as 1.2万, and its words are not true of the number itself.
    is_scaled = digits.endswith(",") or (".", False) in pieces or ("!", False) in pieces
    # The built-in currency formats say "$" whatever the user saw.
    words = ("", "") if is_scaled or not digits else (before.strip("$(+ "), after.rstrip(") "))
    return _Format(words[0], digits, words[1], ("%", True) in pieces)
