"""A value's canonical spelling, as JSON, as a Python object and as an RDF literal."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal

from kb_builder.values.reading import compiled
from kb_builder.values.types import Kind, ValueType

_XSD = "http://www.w3.org/2001/XMLSchema#"
_DATES = (Kind.DATE, Kind.DATETIME)
_BY_LENGTH = {4: _XSD + "gYear", 7: _XSD + "gYearMonth", 10: _XSD + "date"}
_RECURRING = {_XSD + name for name in ("gMonth", "gDay", "gMonthDay")}
_DURATION = r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?"
_SECONDS_A_MONTH = 2_629_746

Python = str | int | bool | Decimal | date | datetime | time | timedelta


def to_json(lexical: str, type: ValueType) -> str | int | float | bool:
    """A number that JSON's readers would round, or overflow on, stays text."""
    if type.kind in (Kind.INTEGER, Kind.DECIMAL):
        if "." not in lexical:
            return int(lexical) if abs(int(lexical)) < 2**63 else lexical
        return float(lexical) if len(lexical) < 16 or Decimal(repr(float(lexical))) == Decimal(lexical) else lexical
    return lexical == "true" if type.kind is Kind.BOOLEAN else lexical


def to_python(lexical: str, type: ValueType) -> Python:
    """A date with no day, and a duration in months, have no Python type and stay text."""
    match type.kind:
        case Kind.INTEGER | Kind.YEAR:
            return int(lexical)
        case Kind.DECIMAL:
            return Decimal(lexical)
        case Kind.BOOLEAN:
            return lexical == "true"
        case Kind.TIME:
            return time.fromisoformat(lexical)
        case Kind.DATE | Kind.DATETIME if len(lexical) >= 10:
            return datetime.fromisoformat(lexical) if "T" in lexical else date.fromisoformat(lexical)
        case Kind.DURATION:
            months, seconds = duration_parts(lexical)
            return lexical if months or seconds >= timedelta.max.days * 86400 else timedelta(seconds=float(seconds))
    return lexical


def datatype_of(lexical: str, type: ValueType) -> str:
    """A date that lacks its time, day or month has the datatype of what it does give. "March 5" is only text."""
    if type.datatype in _RECURRING and not lexical.startswith("--"):
        return _XSD + "string"
    return _BY_LENGTH.get(len(lexical), type.datatype) if type.kind in _DATES else type.datatype


def seconds_of(lexical: str) -> Decimal:
    """The length of an XSD duration, with months of the mean length."""
    months, seconds = duration_parts(lexical)
    return months * _SECONDS_A_MONTH + seconds


def duration_parts(lexical: str) -> tuple[Decimal, Decimal]:
    """The months and the seconds of an XSD duration."""
    match = compiled(_DURATION).fullmatch(lexical)
    if match is None:
        raise ValueError(f"{lexical} is no duration")
    years, months, days, hours, minutes, seconds = (Decimal(part or 0) for part in match.groups())
    return years * 12 + months, days * 86400 + hours * 3600 + minutes * 60 + seconds
