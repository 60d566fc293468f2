"""The time of departure, as people type it."""

from datetime import date, datetime, time, timedelta

from kb_builder.errors import QueryError
from kb_builder.values import Context, Kind, ValueType, find, read_column, to_python

YEARS = range(1900, 3000)


def read_moment(text: str, now: datetime) -> datetime:
    """Read a date and time, a date (from its midnight) or a time (its next occurrence)."""
    text = text.strip()
    type = ValueType(Kind.TIME if find(text, Kind.TIME) == [(0, len(text))] else Kind.DATETIME)
    (value,) = read_column([text], type, Context(fetched_at=now.astimezone()))
    match value.lexical and to_python(value.lexical, type):
        case time() as clock:
            today = datetime.combine(now, clock, None)
            return today if today >= now else today + timedelta(days=1)
        case datetime() as moment if moment.year in YEARS:
            return moment.replace(tzinfo=None)
        case date() as day if day.year in YEARS:
            return datetime.combine(day, time())
        case date():
            raise QueryError(f"A departure must be in the years {YEARS[0]} to {YEARS[-1]}.")
    raise QueryError(f'Cannot read "{text}" as a time of departure. Write it as "2027-03-05 08:00", or "08:00".')
