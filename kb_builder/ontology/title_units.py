"""The unit that a title gives its numbers: "Height (m)", "Height in feet", 总价/万元; or its times: "Departs (pm)"."""

import re
from collections.abc import Sequence

from kb_builder.ontology.schema import Property
from kb_builder.ontology.words import fold
from kb_builder.regexes import on_use
from kb_builder.values.times import is_period
from kb_builder.values.types import Kind, ValueType
from kb_builder.values.unit_names import SHORT_NAMES
from kb_builder.values.units import MAX_NAME, MONEY, is_unit, unit_named

MEASURED = (Kind.INTEGER, Kind.DECIMAL, Kind.DURATION)
HOUR = 3600

_ASIDE = on_use(r"\s*([(（\[【])([^()（）\[\]【】]*)[)）\]】]")
_FOOTNOTE = on_use(r"(?i)(?!000$)\d*|[a-z]|note.*")
_LEAD = on_use(r"(?i)^(?:in |units? ?[:：] ?|[单單]位 ?[:：]? ?)(?=\S)")
_RATE = on_use(r"(?i)(?:\b(?:per|an?|every|by|of)|每|率[/／]) ?$")
_SCALED = on_use(r"([kKwW]\b|[万萬亿億])\+? ?[次人个条]?(.+)")
_LETTERS = SHORT_NAMES | {MONEY: {"m": "million", "k": "thousand"}}
"""What a letter in round brackets stands for, by what the property measures."""

_NOTE = on_use(
    r"(?i)(?:[单單]位 ?[:：]|\bunits? ?:|(?:\(|\b(?:figures|amounts|values) (?:are )?)in )(?!.*except)\s*([^()（）。]+)"
)
_OF_ONE = on_use(
    r"(?i)[每均/]|(?:[单單股现現盘盤]|最新|[发發]行)[价價]|[率比%]|\b(?:per|unit|share|average|rate|margin)\b"
)
"""A price for each of something, or a ratio, is not in the unit of the table's totals."""
_OF_SUMS = on_use(
    r"(?i)(?:收入|支出|利[润潤]|[资資][产產]|[负負][债債]|成本|[费費]用|[市产產]值|[预預]算|[金总總售交款][额額]"
    r"|\b(?:revenues?|income|profits?|assets|liabilities|costs?|expenses|budget))$"
)


def unit_of(title: str, of: Property) -> str | None:
    """Of several things in brackets, one that fits the type is meant, or else the last."""
    if of.type.kind in (Kind.TIME, Kind.DATETIME):
        return next(filter(is_period, (text.strip() for _, text in _ASIDE.findall(title))), None)
    if of.type.kind not in MEASURED:
        return None
    wanted = measure_of(of.type)
    asides = (_in_brackets(mark, _LEAD.sub("", text.strip()), wanted) for mark, text in reversed(_ASIDE.findall(title)))
    named = list(filter(None, asides))
    # A property that is itself called "revenue in millions" holds its numbers as they are.
    is_own = fold(title) in map(fold, (of.name,) if wanted else (of.name, *of.keywords))
    at_end = None if is_own else _at_end(without_asides(title).strip(), wanted) or _at_start(title, of)
    return _together([unit for unit in named if fits(unit, wanted)]) or at_end or next(iter(named), None)


def units_noted(text: str) -> list[str]:
    """Return what a note above a table, such as 单位：万元、人, names."""
    note = _NOTE.search(text)
    return [name.strip(" .") for name in re.split(r"[、，;；]|, ", note[1])] if note else []


def noted_for(title: str, wanted: str | None, noted: Sequence[str]) -> str | None:
    """Return the one of a note's units that holds for a column, which measures `wanted` if that is known."""
    if not noted or _OF_ONE.search(title):
        return None
    wanted = wanted or (MONEY if _OF_SUMS.search(title) else None)
    names = [name for name in noted if is_unit(name) and fits(name, wanted)] if wanted else []
    return names[0] if len(names) == 1 else None


def without_asides(title: str) -> str:
    return _ASIDE.sub("", title)


def measure_of(type: ValueType) -> str | None:
    return "time" if type.kind is Kind.DURATION else unit_named(type.unit).dimension if type.unit else None


def fits(name: str, wanted: str | None) -> bool:
    unit = unit_named(name)
    return unit.dimension == wanted if unit.dimension and wanted else bool(unit.scale)


def _together(names: list[str]) -> str | None:
    """A scale and a unit may be given apart, as in "Revenue (millions) ($)"."""
    scaled = next((name for name in names if unit_named(name).scale > 0), None)
    plain = next((name for name in names if not unit_named(name).scale), None)
    if scaled and plain and not unit_named(scaled).dimension:
        return f"{scaled} {plain}"
    return scaled or next(iter(names), None)


def _in_brackets(mark: str, text: str, wanted: str | None) -> str | None:
    """A lone letter marks a footnote or a plural, unless it is a unit of what the property measures."""
    if not _FOOTNOTE.fullmatch(text):
        return text
    if wanted and unit_named(text).dimension == wanted:
        return text
    if mark not in "(（":
        return None
    return text if text in ("k", "000") else _LETTERS.get(wanted or "", {}).get(text.lower())


def _at_start(title: str, of: Property) -> str | None:
    """A title that follows its number may start with that number's scale, as "k views" does."""
    found = _SCALED.fullmatch(title.strip())
    return found[1] if found and fold(found[2]) in map(fold, of.keywords) else None


def _at_end(title: str, wanted: str | None) -> str | None:
    """Without brackets it must fit, and must not be what a rate is per, as in "Hours/week" and "Cases/million"."""
    for start in range(max(0, len(title) - MAX_NAME), len(title)):
        before, tail = title[:start], title[start:]
        is_apart = not before or before[-1] in " ,，:：/／_"
        if not (is_apart or (tail[1:] and not before[-1].isascii())) or not (
            is_unit(tail) or tail[:-1] in ("万", "亿")
        ):
            continue
        unit = unit_named(tail)
        if unit.per and not (is_apart or unit.currencies):
            continue
        is_period = unit.dimension == "calendar time" or (unit.dimension == "time" and unit.size > HOUR)
        is_rate = before.rstrip().endswith(("/", "／")) and (is_period or (not unit.dimension and tail.isascii()))
        is_stray = tail[0].isdigit() or (not unit.dimension and len(tail) == 1 and tail.isascii())
        is_stray |= tail.lower() == "min" and not before.rstrip().endswith((",", "/", " in"))
        return _LEAD.sub("", tail) if fits(tail, wanted) and not (is_rate or is_stray or _RATE.search(before)) else None
    return None
