"""A number that was cut from a text, with the parts of that text that it cannot be read without."""

import re
from decimal import Decimal

from kb_builder.values import signs, words
from kb_builder.values.figures import AMOUNT, RAISED, UNITS_LEFT_OUT, is_masked
from kb_builder.values.quantities import RATE
from kb_builder.values.reading import LETTER, compiled, plain
from kb_builder.values.units import CURRENCY, is_subdivision, unit_named

_LEAD = rf"(?:(?<!\S)[-−]|{signs.BEFORE} ?)?(?:(?<![{LETTER}\d])(?!\w+ ?$){CURRENCY} ?)?$"
_TAIL = rf"{signs.AFTER}|{RATE}|[{words.COUNTERS}]?半"
_PLAIN_NUMBER = r"\d[\d,]*(?:\.\d+)?"


def completed(before: str, number: str, after: str) -> str:
    """Return the number with the sign, currency, cents, scale and unit that it has in the text around it."""
    if is_masked(near := before[-6:] + number + after[:3]):
        return near
    whole = _with_following(number, after) if after else number
    lead = compiled(_LEAD if whole[:1].isdecimal() else rf"{signs.BEFORE} ?$").search(before) if before else None
    return (lead[0] if lead else "") + whole


def last_word(after: str) -> str:
    """Return the word after a bare number, if it ends a phrase. It may be a unit that is not known."""
    found = compiled(r" ?[^\W\d]{1,12}(?=[.。]?$|[,;，；|])").match(after)
    return found[0] if found else ""


def _with_following(number: str, after: str) -> str:
    if raised := compiled(rf"(?: ?[x×] ?10)?⁻?{RAISED}+").match(after):
        return number + raised[0]
    if number[-1:].isdecimal() and (cents := compiled(r"\.\d\d(?![\d.])").match(after)) and "." not in number:
        number, after = number + cents[0], after[3:]
    if not (match := compiled(AMOUNT).match(number + after)):
        return number
    if (match["scale"] or match["unit"]) and match.end("digits") <= len(number) < match.end():
        number, after = match[0], match.string[match.end() :]
    if match["unit"] and (smaller := _smaller_part(number, match["unit"], after)):
        return number + smaller
    if after and (tail := compiled(_TAIL).match(after)):
        return number + tail[0]
    return number if match["scale"] or match["unit"] else number + _shared_suffix(number, plain(after))


def _smaller_part(number: str, unit: str, after: str) -> str:
    """Feet have inches, pounds ounces and hours minutes. "5 kg 11 lb" says one thing twice."""
    if (more := compiled(AMOUNT).match(after, after.startswith(" "))) and more["unit"]:
        larger, smaller = unit_named(unit), unit_named(more["unit"])
        return after[: more.end()] * (is_subdivision(larger, smaller) and larger.size / smaller.size in (12, 16, 60))
    return after * any(compiled(pattern).match(number + after) for pattern, _ in UNITS_LEFT_OUT)


def _shared_suffix(low: str, after: str) -> str:
    """The K of "15-20K" holds for both ends, but the 万 of 8000-1.2万 does not."""
    joint, own = compiled(rf" ?(?:{words.UNTIL}) ?").match(after), re.search(rf"{_PLAIN_NUMBER}$", low)
    high = joint and compiled(AMOUNT).match(after[joint.end() :])
    if not (high and own and re.fullmatch(_PLAIN_NUMBER, high["digits"] or "")):
        return ""
    is_lower = Decimal(own[0].replace(",", "")) < Decimal(high["digits"].replace(",", ""))
    rate = compiled(RATE).match(high.string, high.end())
    return high.string[high.end("scale" if high["scale"] and not is_lower else "digits") : (rate or high).end()]
