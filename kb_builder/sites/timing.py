"""Lengths of time and cron lines, as people write them."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

_SECONDS = {"ms": 0.001, "s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hr": 3600}
_SECONDS |= {"hour": 3600, "d": 86400, "day": 86400, "w": 604800, "week": 604800}
_SECONDS |= {"秒": 1, "分": 60, "分钟": 60, "小时": 3600, "天": 86400, "周": 604800}
_AMOUNT = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)\s*([^\W\d]+)\s*")
_LONGEST = timedelta(days=36500)

_NAMED_LINES = {"hourly": "0 * * * *", "daily": "0 0 * * *", "weekly": "0 0 * * 0", "monthly": "0 0 1 * *"}
_WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]


def read_duration(written: object) -> timedelta:
    """Read "90s", "1h 30m" or "7 days". A bare number counts seconds."""
    if isinstance(written, timedelta):
        return written
    text = re.sub(r"^[\d.]+$", r"\g<0>s", str(written).strip())
    text = text if text.endswith("M") else text.lower()  # "1M" may mean a month
    amounts = [
        (float(n), _SECONDS.get(unit) or _SECONDS.get(unit.removesuffix("s"))) for n, unit in _AMOUNT.findall(text)
    ]
    seconds = sum(number * (unit or 0) for number, unit in amounts)
    if not amounts or _AMOUNT.sub("", text) or not all(unit for _, unit in amounts):
        raise ValueError(f'"{written}" is not a length of time. Write it like 30s, 15m, 6h or 7d.')
    if seconds > _LONGEST.total_seconds():
        raise ValueError(f'"{written}" is longer than the limit of 100 years.')
    return timedelta(seconds=seconds)


def checked_schedule(text: str) -> str:
    if interval_of(text) is None and not cron_trigger(text).get_next_fire_time(None, datetime.now(UTC)):
        raise ValueError(f'The cron line "{text}" names a day that never comes.')
    return text


def interval_of(schedule: str) -> timedelta | None:
    """Return None for a cron line."""
    if len(schedule.split()) >= 5 or "*" in schedule or schedule.lstrip("@") in _NAMED_LINES:
        return None
    interval = read_duration(schedule.removeprefix("every "))
    if interval < timedelta(seconds=1):
        raise ValueError("A schedule's interval is 1s or more.")
    return interval


def cron_trigger(line: str) -> Any:
    """Return the APScheduler trigger that fires when cron would, in the machine's time zone."""
    from apscheduler.triggers.combining import OrTrigger
    from apscheduler.triggers.cron import CronTrigger

    fields = _NAMED_LINES.get(line.lstrip("@"), line).lower().split()
    if len(fields) != 5:
        raise ValueError(f'"{line}" is not a cron line. It needs five fields: minute, hour, day, month, weekday.')
    minute, hour, day, month, weekday = fields
    try:
        days = [{"day": day}, {"day_of_week": _weekdays(weekday)}]
        # When a line restricts both the day and the weekday, cron fires on either.
        if day.startswith("*") or weekday.startswith("*"):
            days = [days[0] | days[1]]
        return OrTrigger(
            [CronTrigger(minute=minute, hour=hour, month=month, timezone=_zone(), **either) for either in days]
        )
    except ValueError as error:
        raise ValueError(f'"{line}" is not a cron line: {error}.') from None


def _zone() -> tzinfo | None:
    from tzlocal import get_localzone

    try:
        return get_localzone()
    except KeyError:  # TZ may hold an offset with no name, such as CST-8.
        return datetime.now().astimezone().tzinfo


def _weekdays(field: str) -> str:
    """Spell the days out, since cron counts from Sunday and APScheduler from Monday."""
    for number, name in enumerate(_WEEKDAYS):
        field = field.replace(f"-{name}", f"-{number or 7}").replace(name, str(number))
    days: list[int] = []
    for item in field.replace("*", "0-6").split(","):
        match = re.fullmatch(r"([0-7])(?:-([0-7]))?(?:/([1-7]))?", item)
        if not match or match[1] > (match[2] or "7"):
            raise ValueError("weekdays run from 0 (Sunday) to 7")
        days += range(int(match[1]), int(match[2] or (7 if match[3] else match[1])) + 1, int(match[3] or 1))
    return ",".join(_WEEKDAYS[day % 7] for day in days)
