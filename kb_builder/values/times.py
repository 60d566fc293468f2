"""Times of day."""

import re

from kb_builder.values import words
from kb_builder.values.reading import (
    LETTER,
    Span,
    TextColumn,
    UnreadableError,
    compiled,
    numeral,
    one_of,
    plain,
    sole,
    spans,
)

_HALF_DAY = r"(?:[ap]\.? ?m\b\.?|(?<=:\d\d)[ap]\b|(?<=:\d\d )(?-i:[AP])$|noon\b|midnight\b)"
_PERIOD = rf"{words.MORNING}|{words.MIDDAY}|{words.AFTERNOON}|{words.NIGHT}"
_PERIOD_NAME = rf"(?<![{LETTER}]){one_of(words.PERIOD_NAMES)}"
_LATER_PERIOD = rf" ?(\(|in the |at |this )?({_PERIOD_NAME}|{_PERIOD})(?(1)(?!\w)|\W*$)"
"""Run on into other words, it may start a title: "10:30 Night at the Museum"."""
_UNTIL_TIME = rf"(?:[-–~至到]| to )\d\d?(?:(?::\d\d)? ?[ap]\.?m\b|{words.HOUR_MARK})"
_COUNT = rf"(?:\d{{1,2}}|[{words.NUMERALS}]{{1,3}})"
_OFFSET = r"[-+](?:0\d|1[0-4]):?(?:00|30|45)(?!\d)"
TIME = (
    rf"(?:(?P<period>{_PERIOD}) ?)?"
    r"(?:(?<![\d.])(?<!\d:)(?:"
    r"(?P<hour>\d{1,2})(?:(?::| : )(?P<minute>\d\d)(?::(?P<second>\d\d)(?P<part>\.\d{1,9})?)?(?!:?\d|-[a-z]{2,3}-\d)"
    rf"|(?:\.(?P<dotted>\d\d))?(?= ?{_HALF_DAY}))(?: ?(?P<half>{_HALF_DAY}))?"
    rf"|(?<![-/:{LETTER}])(?P<first_hour>[01]?\d|2[0-3])(?={_UNTIL_TIME})"
    rf"|(?P<marked_hour>{_COUNT}){words.HOUR_MARK}(?:(?P<hour_part>{one_of(words.HOUR_PARTS)})"
    rf"|(?P<marked_minute>{_COUNT}){words.MINUTE_MARK}?(?:(?P<marked_second>{_COUNT}){words.SECOND_MARK})?)?)"
    rf"|(?<![{LETTER}])(?P<named>{one_of(words.NAMED_HOURS)}))"
    # A minus after hours and minutes alone starts the end of a range, as in 09:00-11:00.
    rf"(?: ?(?:GMT|UTC) ?(?P<named_offset>[-+]\d{{1,2}}(?::?\d\d)?)"
    rf"|(?(second) ?| ?(?=\+))(?P<offset>{_OFFSET})(?!:)| ?(?P<zone>(?-i:{one_of(words.ZONES)})))?"
)
_UNTIL = rf" ?(?:{words.UNTIL}) ?"
_OTHER_HALF = str.maketrans("apAP", "paPA")
_HINT = rf":|\d ?[ap]|{words.HOUR_MARK}|{'|'.join(words.NAMED_HOURS)}"


def read(text: str, column: TextColumn) -> str:
    if bare := compiled(r"(\d\d?)[.h](\d\d)|(\d\d)(\d\d)").fullmatch(text):
        text = ":".join(filter(None, bare.groups()))
    if ":" in text and compiled(r"\d\d?(?::\d\d)? ?(?:[-–~]|to) ?\d\d?:\d\d(?!:)").fullmatch(text):
        raise UnreadableError("holds more than one time")
    return read_match(sole(TIME, text, "time"), text, column)[0]


def read_match(match: re.Match[str], text: str, column: TextColumn) -> tuple[str, int]:
    """Return the time that a match of `TIME` has in the text and under its title, and the days to add."""
    before, _, after = text.partition(match[0])
    if compiled(words.OFF_THE_HOUR).search(f"{before[-12:]}{match[0]}{after[:1]}") and ":" not in match[0]:
        raise UnreadableError("counts its minutes from another hour")
    if not (match["half"] or match["period"]):
        whole = completed(before, match[0], after)
        whole = completed("", whole, f" {column.unit}") if whole == match[0] and column.unit else whole
        match = compiled(TIME).match(whole) or match
        if compiled(r"[1-9]:\d\d").fullmatch(whole) and column.habit(_has_half_days):
            raise UnreadableError("has no am or pm, where others beside it have")
    return _spell(match)


def _has_half_days(texts: list[str]) -> bool:
    return any(map(compiled(rf"\d ?{_HALF_DAY}").search, texts))


def is_period(text: str) -> bool:
    """Say whether it names a part of the day, as "p.m." and 下午 do."""
    return compiled(rf"{_PERIOD}|{_PERIOD_NAME}").fullmatch(text) is not None


def find(text: str) -> list[Span]:
    return [(start, end) for start, end in spans(TIME, text) if _is_time(text[start:end])] if may_be_in(text) else []


def completed(before: str, time: str, after: str) -> str:
    """Add the half of the day that stands beside the time, or at the other end of a range that it is part of."""
    if not (bare := compiled(r"(?<![\d:])(0?[1-9]|1[0-2])(?::\d\d(?::\d\d)?)?$").search(time)):
        return time
    hour = int(bare[1]) % 12
    if half := compiled(rf"(?:{_UNTIL}(\d\d?)(?::\d\d)?)? ?(?<![a-z])([ap]\.? ?m\b\.?)").match(after):
        if half[1] and int(half[1]) > 12:
            return time
        crosses = half[1] and int(half[1]) % 12 < hour
        return f"{time} {half[2].translate(_OTHER_HALF) if crosses else half[2]}"
    if bare.start():
        return time
    if later := compiled(_LATER_PERIOD).match(after):
        return _in_period(later[2], time)
    period = compiled(rf"({_PERIOD}|(?:^|(?<=day )){_PERIOD_NAME}):? ?(?:(\d\d?):\d\d{_UNTIL})?$").search(
        before.lstrip()
    )
    return _in_period(period[1], time) if period and int(period[2] or 0) % 12 <= hour else time


def _in_period(period: str, time: str) -> str:
    return words.PERIOD_NAMES.get(period.lower(), period) + time + ":00" * time.isdecimal()


def may_be_in(text: str) -> bool:
    """A quick test, which spares most texts the pattern and most commands the compiling of it."""
    return compiled(_HINT).search(plain(text)) is not None


def _is_time(text: str) -> bool:
    """Leave out 一点, which mostly means "a little", and counts such as 29:11."""
    return not compiled(rf"[{words.NUMERALS}]+.$|(?:2[5-9]|[3-9]\d):|\d+:[6-9]").match(text)


def _spell(match: re.Match[str]) -> tuple[str, int]:
    """24:00 is the start of the next day."""
    named = words.NAMED_HOURS.get((match["named"] or "").lower(), 0)
    hour = _on_24_hour_clock(numeral(match["hour"] or match["first_hour"] or match["marked_hour"] or str(named)), match)
    minute = numeral(match["minute"] or match["dotted"] or match["marked_minute"] or "0")
    minute += words.HOUR_PARTS.get(match["hour_part"], 0)
    second = numeral(match["second"] or match["marked_second"] or "0")
    is_late = hour == 24 and match["period"]
    if minute > 59 or second > 59 or ((hour, minute, second) > (24, 0, 0) and not is_late):
        raise UnreadableError("is not a time of day")
    part = f"{float(match['part']):.9f}"[1:8].rstrip("0").rstrip(".") if match["part"] else ""
    return f"{hour % 24:02}:{minute:02}:{second:02}{part}{_zone(match)}", hour // 24


def _on_24_hour_clock(hour: int, match: re.Match[str]) -> int:
    half, period = (match["half"] or "")[:1].lower(), match["period"] or ""
    if hour > 12 or not (half or period):
        return hour
    if compiled(words.NIGHT).fullmatch(period):
        return hour if hour < 5 else hour + 12
    if compiled(words.MIDDAY).fullmatch(period):
        return hour if hour > 10 else hour + 12
    return hour % 12 + (12 if half in ("p", "n") or compiled(words.AFTERNOON).fullmatch(period) else 0)


def _zone(match: re.Match[str]) -> str:
    offset = match["named_offset"] or match["offset"]
    if not offset:
        return words.ZONES.get(match["zone"], "")
    digits = offset[1:].replace(":", "")
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    if hours > 14 or minutes > 59:
        raise UnreadableError("has no real time zone")
    return f"{offset[0]}{hours:02}:{minutes:02}" if hours or minutes else "Z"
