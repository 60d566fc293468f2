"""The value types that an ontology can ask for, and the surroundings that settle how a text is read."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal, NamedTuple

End = Literal["low", "high"]


class Kind(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    DECIMAL = "decimal"
    BOOLEAN = "boolean"
    DATE = "date"
    DATETIME = "dateTime"
    YEAR = "year"
    TIME = "time"
    DURATION = "duration"
    URL = "url"


DATATYPES = {
    name: kind
    for kind, names in {
        Kind.TEXT: "string normalizedString token language Name NCName NMTOKEN QName ID IDREF ENTITY NOTATION "
        "hexBinary base64Binary gMonth gDay gMonthDay anySimpleType anyAtomicType",
        Kind.INTEGER: "integer int long short byte nonNegativeInteger positiveInteger nonPositiveInteger "
        "negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte",
        Kind.DECIMAL: "decimal double float",
        Kind.BOOLEAN: "boolean",
        Kind.DATE: "date gYearMonth",
        Kind.DATETIME: "dateTime dateTimeStamp",
        Kind.YEAR: "gYear",
        Kind.TIME: "time",
        Kind.DURATION: "duration dayTimeDuration yearMonthDuration",
        Kind.URL: "anyURI",
    }.items()
    for name in names.split()
}
"""The kind of each XSD datatype, by local name."""


@dataclass(frozen=True, slots=True)
class ValueType:
    kind: Kind = Kind.TEXT
    datatype: str = "http://www.w3.org/2001/XMLSchema#string"
    unit: str | None = None
    """The unit that numbers are converted to."""
    pattern: str | None = None
    bounds: tuple[tuple[str, str], ...] = ()
    """XSD facets and their limits, such as ("minInclusive", "0")."""
    choices: tuple[str, ...] = ()
    """The values that it lists, which the pattern holds too."""
    is_signed: bool = False
    """Whether it is a change or a result, so that "down 2.5" and "▼2.5" are negative."""
    end: End | None = None
    """The end of a range that it is, as a lowest price is."""
    is_link: bool = False
    """Whether it names an entity, which "Unknown" does not."""


class Context(NamedTuple):
    """What is known of the page that a column stands on."""

    base_url: str | None = None
    fetched_at: datetime | None = None
    locale: str | None = None
    """A language tag such as "en-GB", from the site config or the page."""
