"""What the sample transport sites publish. Times are "HH:MM", and None is what a site does not know."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

TRAIN_TYPES = {"G": "高速", "D": "动车", "C": "城际", "Z": "直达", "T": "特快", "K": "快速"}


@dataclass(frozen=True, slots=True)
class Stop:
    station: str
    arrival: str | None
    departure: str | None
    day: int | None = 1
    distance: int | None = None
    fare: Decimal | None = None


@dataclass(frozen=True, slots=True)
class Train:
    number: str
    stops: tuple[Stop, ...]
    days: str | None = None

    @property
    def type(self) -> str:
        return TRAIN_TYPES.get(self.number[0], "普通")


@dataclass(frozen=True, slots=True)
class Flight:
    number: str
    airline: str
    origin: str
    destination: str
    departure: str
    arrival: str
    days: str | None = None
    fare: Decimal | None = None


@dataclass(frozen=True, slots=True)
class Coach:
    number: str
    origin: str
    destination: str
    departure: str
    minutes: int
    distance: int
    days: str
    fare: Decimal | None


@dataclass(frozen=True)
class Timetable:
    trains: tuple[Train, ...] = ()
    flights: tuple[Flight, ...] = ()
    coaches: tuple[Coach, ...] = ()
    cities: Mapping[str, str] = field(default_factory=dict)
    """The city of each station, airport and coach station."""

    @cached_property
    def train_numbered(self) -> Mapping[str, Train]:
        return {train.number: train for train in self.trains}

    @cached_property
    def trains_at(self) -> Mapping[str, list[Train]]:
        calling = defaultdict(list)
        for train in self.trains:
            for station in {stop.station for stop in train.stops}:
                calling[station].append(train)
        return dict(calling)
