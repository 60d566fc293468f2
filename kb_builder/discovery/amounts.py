"""Which of the sums of money in a record is its price, and which the price that it had before."""

import re
from functools import lru_cache

from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import MONEY
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use
from kb_builder.values import Kind, ValueType, read_column

BOX = 160
"""The characters of text around a sum, on a whole page, among which its rivals stand."""
GREATEST_DISCOUNT = 0.8

_NOT_PAID = r"(?i:\b(?:was|sav(?:e|ings?)|rrp|msrp|list price|reg(?:ular)?(?: price)?)|原价|市场价|[省减])\W{0,3}"
_PASSED_OVER = rf"{_NOT_PAID}(?:{MONEY})|(?:{MONEY}) (?i:off)\b"
OWN_SUM = rf"{_PASSED_OVER}|({MONEY})"
"""The sum in a text that also gives a former price or a saving."""

_SUM = on_use(MONEY)
_OTHER_SUM = on_use(r"(?:sav(?:e|ings?)|\+|of|over|above|spend|shipping|postage|省|减|满)\W{0,3}$", re.I)
_OTHER_SUM_AFTER = on_use(r" ?(?:off|ship|post|deliv|/|per\b|[-–] ?\D?\d|to \D?\d)", re.I)
_DECIMAL = ValueType(Kind.DECIMAL)


def sum_patterns(slot: Slot, sense: Sense) -> tuple[str, ...]:
    """Return the pattern for a price, if some text has another sum beside it that is marked as not the price."""
    is_price = MONEY in sense.patterns and sense.shape == "money" and not sense.is_former
    doubled = (text for text in slot.texts if is_price and len(_SUM.findall(text)) > 1)
    return (OWN_SUM,) if any(re.search(_PASSED_OVER, text) for text in doubled) else ()


def standing(slot: Slot, sense: Sense, survey: Survey) -> float:
    """From -1 to 1: a former price has a lower sum beside it, and the price has not."""
    verdicts = []
    for number, values in enumerate(slot.values[:12]):
        holder = slot.holders[number]
        if values and holder is not None and (own := amount_in(values[0])):
            sheet, spot = survey.sample[number]
            box = _box_around(holder, sheet.outline.size) if survey.whole_page else spot.element
            others = _amounts(tuple(sheet.outline.lines(box)))
            if any((1 - GREATEST_DISCOUNT) * own < other < own for other in others):
                verdicts.append(1.0 if sense.is_former else -0.7)
            else:
                verdicts.append(-1.0 if sense.is_former else 0.5)
    return sum(verdicts) / len(verdicts) if verdicts else 0


def _box_around(holder: Element, sizes: dict[Element, int]) -> Element:
    while (parent := holder.getparent()) is not None and sizes.get(parent, BOX) < BOX:
        holder = parent
    return holder


@lru_cache(maxsize=1 << 10)
def _amounts(lines: tuple[str, ...]) -> list[float]:
    return [
        amount_in(found[0])
        for line in lines
        for found in _SUM.finditer(line)
        if not _OTHER_SUM.search(line, 0, found.start()) and not _OTHER_SUM_AFTER.match(line, found.end())
    ]


def amount_in(text: str) -> float:
    found = _SUM.search(text)
    return float(read_column([found[0] if found else text], _DECIMAL)[0].lexical or 0)
