"""What belongs to a number or a time but stands outside its text, as in `<b>358</b>万` or "2:30 - 4:00 PM"."""

from itertools import islice

from kb_builder.pages.text import INLINE, Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values import Kind, completing, dates, times
from kb_builder.values.unit_names import UNIT_CODES

COMPLETED = (Kind.INTEGER, Kind.DECIMAL, Kind.DURATION, Kind.TIME, Kind.DATE, Kind.DATETIME)
NEAR = 30
"""Characters on either side of a value that are looked at."""

_LIKE_A_DATE = on_use(r"\d[-/年月]\d+[-/月日]|[A-Za-z]{3},? \d+,|\d [A-Za-z]{3,}\.?,? \d{4}")
_OF_FALL = on_use(r"(?i)(?<![a-z])(?:down|decrease|neg|negative)(?![a-z])")
_OF_UNIT = on_use(r"(?i)unit|uom|scale|suffix|currency|单位")
_OF_CURRENCY = on_use(r"(?i)(?:price_?)?currency(?:_?code)?")


def completed(value: str, text: str, element: Element | None) -> str:
    """Add the sign, currency, cents, scale, unit, year or half of the day. The value is in the element's text."""
    before, found, after = text.partition(value)
    # Which of two like numbers is meant is not known.
    if not found or value in after or not any(map(str.isdecimal, value)):
        return value
    word = completing.last_word(after) if value[-1].isdecimal() else ""
    if element is not None:
        before, after = before or _text_before(element), after or _text_after(element)
    if (dated := dates.completed(value, after[:NEAR])) != value:
        return dated
    if ":" in value:
        return times.completed(before[-NEAR:], value, after[:NEAR])
    if _LIKE_A_DATE.search(value):
        return value
    if element is not None and value[0] != "+" and not before.strip() and _is_marked_down(element):
        before = "▼"
    whole = completing.completed(before[-NEAR:], value, after[:NEAR])
    if element is not None and whole.endswith(value) and value[-1].isdecimal() and (unit := _stated_unit(element)):
        return f"{whole} {UNIT_CODES.get(unit, unit)}"
    if word and whole.endswith(value):
        return whole + word
    return whole if whole != value or element is None else completing.completed("", value, _stated_currency(element))


def _is_marked_down(element: Element) -> bool:
    """Say whether a class or a picture shows a fall, which gives a change its sign."""
    icon = element.getprevious()
    near = (element, *islice(element.iterdescendants(), 3), *([] if icon is None or len(icon) or icon.text else [icon]))
    return any(_OF_FALL.search(f"{one.get('class')} {one.get('alt')}") for one in near)


def _text_before(element: Element) -> str:
    """Return what stands before it in its line. A dash between two things is no minus."""
    previous, parent = element.getprevious(), element.getparent()
    if parent is None or element.tag not in INLINE:
        return ""
    if previous is None:
        return parent.text or ""
    if (previous.tail or "").strip() or previous.tag not in INLINE:
        return f"|{previous.tail or ''}".replace("|-", "|")
    is_first = previous.getprevious() is None and not (parent.text or "").strip()
    return (text_of(previous) if is_first else text_of(previous).removesuffix("-")) + (previous.tail or "")


def _text_after(element: Element) -> str:
    for one in (element, *islice(element.iterancestors(), 2)):
        tail, following = one.tail or "", one.getnext()
        if tail.strip():
            if following is not None and following.tag in INLINE:
                tail += text_of(following) + (following.tail or "")
            return " " * tail[0].isspace() + tidy(tail)
        if following is not None:
            return _as_suffix(following, bool(tail))
    return ""


def _as_suffix(element: Element, is_spaced: bool) -> str:
    """In an element of its own, a unit is the whole word: 万科 is no 万. An M may be a size, and a link is a name."""
    text = text_of(element)[:NEAR]
    if _OF_UNIT.search(f"{element.tag!s} {element.get('class', '')}"):
        return " " * is_spaced + UNIT_CODES.get(text, text)
    if (len(text) == 1 and text.isupper()) or element.tag == "a" or element.find("a") is not None:
        return ""
    if text.startswith(".") or text[:1].isdecimal():
        return " " * text[0].isdecimal() + text if element.tag in INLINE else ""
    own = completing.completed("", "1", f" {text}")[2:] or times.completed("", "1:00", f" {text}")[5:]
    rest = text[len(own) :].removeprefix("起")
    return " " * is_spaced + own if not rest or (element.tag in INLINE and not rest[0].isalnum()) else ""


def _stated_unit(element: Element) -> str:
    """Return the unit that data gives for a quantity's value, in an attribute or under a key beside it."""
    near = (*islice(element.itersiblings(), 3), *islice(element.itersiblings(preceding=True), 3))
    keyed = (one for one in near if element.tag == "value" and one.tag in ("unit", "unitCode", "unitText"))
    return element.get("unit") or next(map(text_of, keyed), "")


def _stated_currency(element: Element) -> str:
    """Return the currency that data or microdata gives beside the element."""
    near = (*islice(element.itersiblings(), 8), *islice(element.itersiblings(preceding=True), 8))
    stated = (one for one in near if _OF_CURRENCY.fullmatch(one.get("itemprop") or str(one.tag)))
    return next((f" {one.get('content') or text_of(one)}" for one in stated), "")
