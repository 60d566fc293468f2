"""The unit that a number is in, by its own text, its title and its property."""

import re

from kb_builder.values import words
from kb_builder.values.reading import LETTER, TextColumn, UnreadableError, compiled, one_of, without_asides
from kb_builder.values.unit_names import SHORT_NAMES
from kb_builder.values.units import CURRENCY, MONEY, SCALE, UNIT, Unit, unit_named

NO_UNIT = Unit("", None)
RATE = rf" ?(?:(?:/|per\b|an?\b|每|一个?) ?({UNIT})|({one_of(words.PERIODS)}))"
"""What a sum is paid for, as it follows the number."""

_RATE_BEFORE = rf"每({UNIT})|(?<![{LETTER}])({one_of(words.PERIODS)})"
_WORD = rf" ?(?:(?:°|deg(?:rees?)?\b) ?)?([{LETTER}µμ]+|[^\W\d_a-z]+)"


def own_unit(match: re.Match[str], column: TextColumn) -> Unit:
    """Return the unit and the scale that stand with an amount. Refuse a word in a unit's place that is not known."""
    name, scale = match["unit"] or match["currency"], match["scale"] or ""
    word = "" if name else _next_word(match)
    if not match["currency"] and (short := _short_unit(scale + (name or "") or word, column)):
        return short
    if word and not column.unit and not compiled(words.REMARK).match(word):
        _check(word, bool(scale), column)
    # In "$5 CAD" the later name is the more exact.
    unit = unit_named(name) if name else NO_UNIT
    if match["currency"] and not unit.currencies:
        unit = unit_named(match["currency"])
    if not scale or (scale in "wW" and not name and _is_watts(match, column)):
        return unit
    return unit._replace(scale=(words.SCALES | words.SCALE_LETTERS)[scale.lower()])


def unit_meant(own: Unit, text: str, column: TextColumn) -> Unit:
    """Complete a text's own unit from its title and its property, and with what a rate is per."""
    wanted = unit_named(column.type.unit) if column.type.unit else None
    unit = _with_title(own, unit_named(column.unit) if column.unit else None, wanted)
    if wanted and wanted.per and not own.per:
        after = compiled(rf"(?:[\d{words.NUMERALS}k]|{CURRENCY})[ (]*{RATE}").search(text)
        if found := after or compiled(_RATE_BEFORE).search(text):
            return unit._replace(per=unit_named(found[1] or words.PERIODS[found[2].lower()]))
    return unit


def _check(word: str, is_scaled: bool, column: TextColumn) -> None:
    """Where it is not known what the property measures, the rest of the column shows what is meant."""
    unit = (column.type.unit or "").lower()
    measure = unit_named(unit).dimension
    if measure not in (None, MONEY):
        raise UnreadableError(f'is in "{word}", which is not known as a unit of {measure}')
    is_other = not measure and word.isascii() == unit.isascii() and word.lower()[:2] != unit[:2]
    if unit and is_other and unit in column.habit(_words_used):
        raise UnreadableError(f"is in {word}, which cannot be converted to {column.type.unit}")
    if not is_scaled and not compiled(RATE).match(word) and column.habit(_is_mostly_money):
        raise UnreadableError("is no sum of money, where others beside it are")


def _words_used(texts: list[str]) -> set[str]:
    return {word.lower() for text in texts for word in compiled(rf"\d{_WORD}").findall(text)}


def _is_mostly_money(texts: list[str]) -> bool:
    return 2 * sum(_is_money(without_asides(text)) for text in texts) >= len(texts)


def _is_money(text: str) -> bool:
    return compiled(rf"(?<![{LETTER}]){CURRENCY} ?\d|\d\W?{SCALE}?{CURRENCY}").search(text) is not None


def _next_word(match: re.Match[str]) -> str:
    found = compiled(_WORD).match(match.string, match.end())
    return found[1] if found else ""


def _short_unit(name: str, column: TextColumn) -> Unit | None:
    """A letter means what fits the property: 512M is megabytes of data, and 5M metres of a length."""
    name = name.lower()
    measure = unit_named(column.type.unit or column.unit or "").dimension
    if not measure and name in SHORT_NAMES[MONEY] and column.habit(_has_money):
        measure = MONEY
    unit = unit_named(SHORT_NAMES.get(measure or "", {}).get(name, name))
    return unit if measure and unit.dimension == measure else None


def _has_money(texts: list[str]) -> bool:
    return any(map(_is_money, texts))


def _is_watts(match: re.Match[str], column: TextColumn) -> bool:
    """Chinese also writes 万 as w."""
    is_count = not (match["digits"] or "").isdecimal() or match.string[match.end() :].startswith("+")
    if column.type.unit or column.unit:
        return False
    locale = (column.context.locale or "").lower()
    if match.string.isascii() and locale and not locale.startswith("zh"):
        return True
    if is_count or match["scale"] == "w":
        return False
    if locale or not match.string.isascii():
        raise UnreadableError("may be in watts or in 万. Give the property a schema:unitText")
    return True


def _with_title(own: Unit, titled: Unit | None, wanted: Unit | None) -> Unit:
    """A bare number is in the title's unit, else in the wanted one; a cell's own scale replaces the title's."""
    default = titled or wanted
    if default is None or (own.dimension and (own.scale or not titled or own.name[0].isalpha())):
        return own
    if own.dimension:
        return own._replace(scale=default.scale) if own.currencies else own
    return default._replace(scale=own.scale) if own.scale else default
