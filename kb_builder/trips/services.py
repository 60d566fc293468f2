"""Trains, flights and coaches in one form: calls at terminals, timed from the day on which a run sets out."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from kb_builder.errors import QueryError

DAY = 24 * 60
EVERY_DAY = frozenset(range(7))
Mode = Literal["train", "flight", "coach"]


class Terminal(NamedTuple):
    name: str
    mode: Mode
    city: str | None = None


class Call(NamedTuple):
    terminal: int
    """Its position among the network's terminals."""
    arrival: int
    """Minutes from the midnight before the run sets out."""
    departure: int
    fare: Decimal | None
    """From the origin."""


class Service(NamedTuple):
    mode: Mode
    number: str
    calls: Sequence[Call]
    weekdays: frozenset[int] = EVERY_DAY
    """When it sets out; Monday is 0."""


@dataclass(frozen=True)
class Changing:
    """The least minutes between an arrival and the next departure."""

    within_terminal: int = 20
    across_city: int = 90
    check_in: int = 40
    """Added to either before a flight."""

    def __post_init__(self) -> None:
        if not all(0 <= minutes <= DAY for minutes in astuple(self)):
            raise QueryError(f"A time to change must be from 0 to {DAY:,} minutes.")
