"""Dates, with or without a time, and years. A part that the text does not give is left out, never invented."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache

from kb_builder.values import durations, times, words
from kb_builder.values.locales import date_order
from kb_builder.values.reading import (
    LETTER,
    MAX_WORDS_AROUND,
    Span,
    TextColumn,
    UnreadableError,
    compiled,
    numeral,
    one_of,
    plain,
    sole,
    spans,
    without_asides,
)
from kb_builder.values.types import Kind

NEAR_FETCH = timedelta(days=120)
"""A date with no year is given one only if that puts it this near the fetch."""

_CHINA = timezone(timedelta(hours=words.CHINESE_OFFSET_HOURS))
_YEAR = r"(?:1\d|2[01])\d\d"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_NAME = one_of(words.MONTHS)
_COUNT = rf"(?:\d{{1,2}}|[{words.NUMERALS}]{{1,3}})"
# Each form has its own copy of the groups y, m and d; a and b are a day and a month in an order yet to be settled.
_FORMS = (
    r"(?P<y1>\d{4})(?P<mark1>[-/.]) ?(?P<m1>\d\d?)(?P=mark1) ?(?P<d1>\d\d?)",
    r"(?P<a2>\d\d?)(?P<mark2>[-/.]) ?(?P<b2>\d\d?)(?P=mark2) ?(?P<y2>\d{4}|\d\d)",
    rf"(?:(?P<y3>\d{{2,4}}|[{words.DIGITS}]{{4}}) ?{words.YEAR_MARK} ?)?(?P<m3>{_COUNT}) ?{words.MONTH_MARK}"
    rf"(?: ?(?P<d3>{_COUNT})(?: ?{words.DAY_MARK}|(?![\d:]))|(?(y3)|(?!)))",
    rf"(?P<y4>{_YEAR})[-/ ](?P<m4>{_NAME})\.?(?:[-/ ](?P<d4>{_DAY}))?",
    rf"(?P<d5>{_DAY}){words.DAY_SUFFIX}?(?: (?:day )?of |\. |[-/ ])?(?P<m5>{_NAME})(?![a-z]*\.? \d\d?, \d{{4}})"
    rf"(?:\.?(?:,? ?|[-/])(?P<y5>{_YEAR}|(?<=[-/])\d\d|(?<= )\d\d$))?",
    rf"(?P<m6>{_NAME})\.?[-/ ]?(?P<d6>{_DAY})(?!:?\d){words.DAY_SUFFIX}?"
    rf"(?:(?: ?, ?|[-/ ])(?:'(?=\d\d\b))?(?P<y6>{_YEAR}|(?<=')\d\d))?",
    rf"(?P<m7>{_NAME})\.?,?[-/ ]?(?P<y7>{_YEAR})",
    # A calendar leaf shows the day, or the year, on a line of its own.
    rf"(?P<d14>[0-3]\d) ?(?P<y14>(?<= ){_YEAR}|20[0-3]\d)[-/.](?P<m14>{_MONTH})(?![-/.]\d)",
    rf"(?P<y15>{_YEAR})(?:[-/.](?P<m15>\d\d) | (?P<m16>\d\d)[-/.])(?P<d15>\d\d)(?![-/.:]\d)",
    rf"(?P<a17>\d\d)[-/](?P<b17>\d\d) (?P<y17>{_YEAR})",
    rf"(?P<y8>{_YEAR})[-/.](?P<m8>{_MONTH})(?![-/.]\d)",
    rf"(?P<m9>{_MONTH})[-/](?P<y9>{_YEAR})",
    r"(?P<y10>(?:19|20)\d\d)(?P<m10>0[1-9]|1[0-2])(?P<d10>[0-2]\d|3[01])",
    r"(?P<a11>\d\d)[-/](?P<b11>\d\d)(?= \d\d?:\d\d|$|[]】)）]| ?(?:发|更新))",
    rf"(?P<a18>{_DAY})[-/](?P<b18>{_DAY})(?= \d\d?:\d\d)",
    r"(?P<y19>1[0-2]\d)/(?P<m19>[01]\d)/(?P<d19>[0-3]\d)",
    rf"(?P<near12>{one_of(words.NEAR_DAYS)})",
    rf"(?P<ago13>{durations.WORDED}) ?(?:{words.AGO})|(?P<now13>{words.NOW})",
)
_FIRST_WORDS = (*words.MONTHS, *words.NEAR_DAYS, *words.AMOUNT_WORDS, *words.NUMERALS, *words.NOW.split("|"))
_START = rf"(?=[\d¼-¾⅓-⅞{''.join(sorted({word[0] for word in _FIRST_WORDS}))}])"
"""At most places in a text, this spares the trying of each form."""
_DATE = (
    rf"{_START}(?<!\d)(?<!\d[-/.:])(?:(?<![{LETTER}])|(?![{LETTER}]))"
    rf"(?:{'|'.join(_FORMS)})(?:(?<={words.DAY_MARK})|(?!\d))"
)
_LONE_YEAR = (
    rf"(?<![\d{LETTER}$£€¥#])(?<!\d[.,])(?P<y>{_YEAR}|[{words.DIGITS}]{{4}}(?={words.YEAR_MARK}))"
    rf"(?![.,]?\d|[{LETTER}])"
)
_MONTH_OR_CODE = r"\d\d?[-/]\d{4}|\d{4}[-/]\d\d?|\d{8}"
_IN_A_SENTENCE = rf"{one_of(words.NEAR_DAYS)}(?=[一-鿿]{{2}})"
_FIRST_DAY = rf"(?<![\w#.:/-])(\d\d?)(?:{words.DAY_SUFFIX} ?[-–] ?|–|{words.DAY_SUFFIX}? (?:to|&|and) )$"
_DAYS_OF_MONTH = rf"\d\d? ?[-–] ?\d\d? [{LETTER}]{{3}}"
_LATER_YEAR = (
    rf"(?: ?(?:[-–—&]|to|and) ?(?:[a-z]{{3,9}}, )?(?:([a-z]{{3,9}})\.? )?"
    rf"{_DAY}{words.DAY_SUFFIX}?(?: ([a-z]{{3,9}})\.?)?)?"
    rf",? ({_YEAR})(?![\d:])"
)
_OF_OTHER_CALENDAR = (
    rf"^\D*(?:{words.OTHER_CALENDAR})[\d元正{words.NUMERALS}]|\d ?{words.OTHER_ERA}|{words.MONTH_MARK}[初廿]"
)
_ZERO = r"0001-01-01|1970-01-01[ T]0[08]:00:00"
"""What programs show for a date that is not set, in UTC and in China."""
_TIMESTAMP = r"(?:/Date\()?(1\d{9})(?:\d{3})?(?:(?:[-+]\d{4})?\)/)?"
"""Seconds or milliseconds since 1970, as data gives the years 2001 to 2033."""
_JOINT = rf"[\s,|·–-]{{0,3}}(?:(?:{words.AT}) ?|T)?"
_LEAD = r"[ ,]{1,2}(?:on )?"
_WEEKDAY_AFTER = rf",? ?(?:\({words.WEEKDAY}\)|{words.WEEKDAY})"
_HINT = rf"[\d前天日刚剛{words.MONTH_MARK}]|day|ago|now|morrow"


def read(text: str, column: TextColumn) -> str:
    kind = column.type.kind
    # A C library's "Tue Mar 5 10:00:00 2019" has its time inside its date.
    text = compiled(rf"( \d\d:\d\d:\d\d(?: [A-Z]{{3}}| [-+]\d{{4}})?)( {_YEAR})$").sub(r"\2\1", text)
    if compiled(_ZERO).match(text):
        raise UnreadableError("is not a real date")
    if stamp := compiled(_TIMESTAMP).fullmatch(text):
        text = _stamped(int(stamp[1]), column)
    if compiled(_OF_OTHER_CALENDAR).search(without_asides(text)):
        raise UnreadableError("is counted in another era or calendar")
    if kind is Kind.YEAR and compiled(r"\d{3,4}").fullmatch(text):
        return f"{int(text):04}"
    if not compiled(_DATE).search(text) or (kind is Kind.YEAR and compiled(_LONE_YEAR).search(text)):
        year = sole(_LONE_YEAR, text, "year" if kind is Kind.YEAR else "date")
        # Other digits beside it are a day in a language that is not known, or make it part of a code.
        if kind is not Kind.YEAR and compiled(r"\d").search(year.string.replace(year[0], "")):
            raise UnreadableError("is not a date")
        return f"{numeral(year['y']):04}"
    match = sole(_DATE, text, "date")
    if kind is not Kind.YEAR and (_first_day(match) or compiled(_DAYS_OF_MONTH).match(text)):
        raise UnreadableError("holds more than one date")
    try:
        lexical = _moment(match, column)
    except (OverflowError, ValueError) as error:
        raise error if isinstance(error, UnreadableError) else UnreadableError("is not a real date") from None
    if kind is Kind.YEAR:
        return lexical[:4]
    return lexical if kind is Kind.DATETIME else lexical[: 7 if column.type.datatype.endswith("Month") else 10]


@lru_cache(maxsize=1 << 13)
def find(text: str) -> list[Span]:
    """Whole dates, with the weekday and time beside them. A year counts only when it is all of the text."""
    text = plain(text)
    if not compiled(_HINT).search(text):
        return []
    found: list[Span] = []
    has_time = times.may_be_in(text)
    for match in compiled(_DATE).finditer(text):
        start, end = match.span()
        floor = max(start - MAX_WORDS_AROUND, found[-1][1] if found else 0)
        if start < floor:
            continue
        if (first := _first_day(match)) and first.start() >= floor:
            start = first.start()
        if weekday := compiled(rf"{words.WEEKDAY},? ?$").search(text, floor, start):
            start = weekday.start()
        if weekday := compiled(_WEEKDAY_AFTER).match(text, end):
            end = weekday.end()
        found.append(_with_time(text, floor, start, end) if has_time else (start, end))
    if found[1:]:
        found = [span for span in found if not _is_lesser(text, *span)] or found
    return found or (find_years(text) if compiled(_LONE_YEAR).fullmatch(text.strip().rstrip(words.YEAR_MARK)) else [])


def completed(day: str, after: str) -> str:
    """Add the year that follows a day, or the range that it starts: "March 2" and "-9, 2019"."""
    rest = compiled(_LATER_YEAR).match(after) if compiled(_YEAR).search(after) else None
    own = rest and compiled(_DATE).search(day)
    if not (rest and own) or _parts(own).keys() != {"m", "d"} or own.end() < len(day.rstrip(".")):
        return day
    first, last = (words.MONTHS.get((name or "").lower(), 0) for name in (_parts(own)["m"], rest[1] or rest[2]))
    return f"{day}, {int(rest[3]) - (0 < last < first)}" if first else day


def _stamped(seconds: int, column: TextColumn) -> str:
    is_chinese = (column.context.locale or "").lower().startswith("zh")
    return datetime.fromtimestamp(seconds, _CHINA if is_chinese else UTC).isoformat()


def _first_day(match: re.Match[str]) -> re.Match[str] | None:
    """Find the earlier day of a range that ends with this date, as in "2nd to 9th March"."""
    if not (match["d5"] and match.start()):
        return None
    first = compiled(_FIRST_DAY).search(match.string, max(0, match.start() - 12), match.start())
    return first if first and int(first[1]) < int(match["d5"]) else None


def _is_lesser(text: str, start: int, end: int) -> bool:
    """Beside a fuller date, "11-1994" is the number of something, and the 今日 of 地铁今日开通 a word of a title."""
    return bool(compiled(_MONTH_OR_CODE).fullmatch(text, start, end) or compiled(_IN_A_SENTENCE).match(text, start))


def _with_time(text: str, floor: int, start: int, end: int) -> Span:
    """Widen a date's span to the time that follows it, or else to the one before it."""
    after = compiled(times.TIME).search(text, end, end + MAX_WORDS_AROUND)
    if after and compiled(_JOINT).fullmatch(text, end, after.start()):
        return start, after.end()
    before = compiled(times.TIME).finditer(text, floor, start)
    return next((one.start() for one in before if compiled(_LEAD).fullmatch(text, one.end(), start)), start), end


def find_years(text: str) -> list[Span]:
    return spans(_LONE_YEAR, text)


def _moment(match: re.Match[str], column: TextColumn) -> str:
    parts = _parts(match)
    if parts.keys() == {"m", "d"} and (dated := completed(match[0], match.string[match.end() :])) != match[0]:
        parts["y"] = dated[-4:]
    if "ago" in parts or "now" in parts:
        return _counted_back(parts.get("ago", ""), _fetched_at(match[0], column))
    if "near" in parts:
        day = _fetched_at(match[0], column).date() + timedelta(words.NEAR_DAYS.get(parts["near"].lower(), 0))
    else:
        if "a" in parts:
            parts = _in_order(parts, column)
        elif len(parts.get("y", "")) in (2, 3):
            parts["y"] = _in_era(parts["y"], match, column)
        month = words.MONTHS.get(parts["m"].lower()) or numeral(parts["m"])
        if "d" not in parts:
            return date(_year(parts["y"]), month, 1).isoformat()[:7]
        if "y" in parts:
            day = date(_year(parts["y"]), month, numeral(parts["d"]))
        else:
            day = _without_year(month, numeral(parts["d"]), match.string, column)
    rest = f"{match.string[: match.start()]} {match.string[match.end() :]}"
    time = compiled(times.TIME).search(without_asides(rest)) if column.type.kind is Kind.DATETIME else None
    if time is None:
        return day.isoformat()
    clock, days = times.read_match(time, rest, column)
    return f"{day + timedelta(days)}T{clock}"


def _parts(match: re.Match[str]) -> dict[str, str]:
    return {name.rstrip("0123456789"): part for name, part in match.groupdict().items() if part}


def _year(text: str) -> int:
    """Two digits stand for 1950 to 2049."""
    year = numeral(text)
    return year if len(text) > 2 else year + (1900 if year >= 50 else 2000)


def _in_era(year: str, match: re.Match[str], column: TextColumn) -> str:
    """Taiwan counts its years from 1912."""
    is_said = match.string[: match.start()].rstrip().endswith(words.REPUBLIC)
    if is_said or (len(year) == 3 and (column.context.locale or "").lower().endswith("tw")):
        return str(int(year) + 1911)
    if len(year) == 3:
        raise UnreadableError("may count its year from 1912, as Taiwan does. If so, give the locale zh-TW")
    return year


def _in_order(parts: dict[str, str], column: TextColumn) -> dict[str, str]:
    first, second, year = parts["a"], parts["b"], parts.get("y", "")
    if len(year) == 2 and (int(first) > 31 or _has_year_first(column)):
        return {"y": first, "m": second, "d": year}
    order = _own_order(parts) or ("mdy" if int(first) == int(second) else column.habit(_column_order))
    order = order or ("dmy" if parts.get("mark") == "." else date_order(column.context.locale))
    if order is None:
        raise UnreadableError("may have its day or its month first. Give a locale with a country, such as en-GB")
    day, month = (first, second) if order == "dmy" else (second, first)
    return {"m": month, "d": day} | ({"y": year} if year else {})


def _has_year_first(column: TextColumn) -> bool:
    """A middle number over 12 is no month, whatever the locale."""
    return date_order(column.context.locale) == "ymd" and column.habit(_column_order) != "mdy"


def _own_order(parts: dict[str, str]) -> str | None:
    first, second = int(parts.get("a", 0)), int(parts.get("b", 0))
    return "dmy" if 31 >= first > 12 >= second else "mdy" if 31 >= second > 12 >= first else None


def _column_order(texts: list[str]) -> str | None:
    orders = {_own_order(_parts(match)) for text in texts for match in compiled(_DATE).finditer(text)} - {None}
    return orders.pop() if len(orders) == 1 else None


def _fetched_at(text: str, column: TextColumn) -> datetime:
    fetched_at = column.context.fetched_at
    if fetched_at is None:
        raise UnreadableError("is counted from the time of the fetch, which is not known")
    return fetched_at if text.isascii() else fetched_at.astimezone(_CHINA)


def _counted_back(worded: str, now: datetime) -> str:
    """As exact as the text is: "2 months ago" gives a month, "2 days ago" a day."""
    months, seconds = durations.length(worded)
    if months:
        year, month = divmod(now.year * 12 + now.month - 1 - int(months), 12)
        in_years = all(words.MONTH_SPANS.get(unit) != 1 for unit in durations.units_of(worded))
        return date(year, month + 1, 1).isoformat()[: 4 if in_years else 7]
    moment = (now - timedelta(seconds=float(seconds))).isoformat(timespec="seconds").replace("+00:00", "Z")
    in_days = worded and all(words.SECONDS.get(unit, 0) >= 86400 for unit in durations.units_of(worded))
    return moment[:10] if in_days else moment


def _without_year(month: int, day: int, text: str, column: TextColumn) -> date:
    if near := compiled(one_of(words.NEAR_YEARS)).search(text):
        return date(_fetched_at(text, column).year + words.NEAR_YEARS[near[0].lower()], month, day)
    if compiled(rf"[\d元{words.NUMERALS}]{words.YEAR_MARK} ?{_COUNT} ?{words.MONTH_MARK}").search(text):
        raise UnreadableError("has a year that cannot be read")
    if fetched_at := column.context.fetched_at:
        for year in range(fetched_at.year - 1, fetched_at.year + 2):
            with suppress(ValueError):
                if abs(date(year, month, day) - fetched_at.date()) <= NEAR_FETCH:
                    return date(year, month, day)
    raise UnreadableError("has no year")
