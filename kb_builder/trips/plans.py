"""The trip planner, and the plans that it gives."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal

from kb_builder.errors import QueryError
from kb_builder.trips.columns import UNKNOWN, Timetables
from kb_builder.trips.network import Network
from kb_builder.trips.places import Place, Places
from kb_builder.trips.raptor import Ride, search
from kb_builder.trips.services import Changing, Mode

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Leg:
    mode: Mode
    number: str
    origin: str
    destination: str
    departure: datetime
    arrival: datetime
    fare: Decimal | None
    """None if it is unknown."""
    estimated: bool
    """The leg starts partway along a train's route, so its fare is the difference of two published ones."""


@dataclass(frozen=True)
class Plan:
    legs: tuple[Leg, ...]
    arrival: datetime
    """Later than the last leg's if the goal is a station across the city from where that leg ends."""

    @property
    def departure(self) -> datetime:
        return self.legs[0].departure

    @property
    def changes(self) -> int:
        return len(self.legs) - 1

    @property
    def price(self) -> Decimal | None:
        """None if any leg's fare is unknown."""
        fares = [leg.fare for leg in self.legs if leg.fare is not None]
        return sum(fares, Decimal()) if len(fares) == len(self.legs) else None

    @property
    def estimated(self) -> bool:
        return self.price is not None and any(leg.estimated for leg in self.legs)


@dataclass(frozen=True)
class Trip:
    origin: str
    destination: str
    depart: datetime
    plans: list[Plan]
    """Every plan that no other beats on arrival, changes and price together, earliest first."""
    notes: list[str]
    """What the base holds that the plans could not take into account."""


class TripPlanner:
    def __init__(self, columns: Timetables) -> None:
        self.network = Network(columns)
        self.notes = columns.notes
        self.places = Places(self.network)

    def plan(
        self, origin: Place, destination: Place, depart: datetime, changing: Changing, max_changes: int | None = None
    ) -> Trip:
        if set(origin.terminals) & set(destination.terminals):
            raise QueryError(f"A trip from {origin.name} to {destination.name} would start where it ends.")
        monday = datetime.combine(depart.date() - timedelta(depart.weekday()), time(), depart.tzinfo)
        minute = -((monday - depart) // MINUTE)
        may_cross = origin.city != destination.city
        starts = {
            terminal: minute + (way + changing.check_in * int(self.network.is_airport[terminal]) if way else 0)
            for terminal, way in self._access(origin, changing, may_cross).items()
        }
        ends = self._access(destination, changing, may_cross)
        plans = []
        for rides in search(self.network, starts, ends, changing, None if max_changes is None else max_changes + 1):
            legs = tuple(self._leg(ride, monday) for ride in rides)
            plans.append(Plan(legs, legs[-1].arrival + ends[int(self.network.terminal[rides[-1].alight])] * MINUTE))
        plans.sort(key=lambda plan: (plan.arrival, plan.changes))
        return Trip(origin.name, destination.name, depart, plans, self.notes)

    def _access(self, place: Place, changing: Changing, may_cross: bool) -> dict[int, int]:
        """Return the minutes between the place and each terminal that serves it."""
        nearby = self.places.find(place.city).terminals if place.city and may_cross else ()
        return dict.fromkeys(nearby, changing.across_city) | dict.fromkeys(place.terminals, 0)

    def _leg(self, ride: Ride, monday: datetime) -> Leg:
        network = self.network
        mode, number = network.services[network.service[ride.board]]
        paid, due = int(network.fare[ride.board]), int(network.fare[ride.alight])
        known = UNKNOWN not in (paid, due)
        return Leg(
            mode,
            number,
            network.terminals[network.terminal[ride.board]].name,
            network.terminals[network.terminal[ride.alight]].name,
            monday + (ride.run + int(network.departure[ride.board])) * MINUTE,
            monday + (ride.run + int(network.arrival[ride.alight])) * MINUTE,
            Decimal(due - paid) / 100 if known else None,
            known and paid > 0,
        )
