"""The base's trains, flights and coaches, read by the names that the transport ontology gives them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache

from kb_builder.ontology.schema import Schema
from kb_builder.store.model import Entity
from kb_builder.trips.columns import Timetables, tabulate
from kb_builder.trips.days import read_weekdays
from kb_builder.trips.services import DAY, Call, Mode, Service, Terminal
from kb_builder.values import to_python
from kb_builder.values.types import Kind, ValueType

MOST_DAYS = 60
TERMINALS: dict[str, Mode] = {"Station": "train", "Airport": "flight", "CoachStation": "coach"}
DIRECT: dict[str, tuple[Mode, str, str]] = {
    "Flight": ("flight", "fromAirport", "toAirport"),
    "Coach": ("coach", "fromCoachStation", "toCoachStation"),
}
REQUIRED = {
    "Stop": {"train", "sequence", "station", "departure"},
    **{class_name: {*ends, "departure"} for class_name, (_, *ends) in DIRECT.items()},
}
KINDS = {
    "sequence": {Kind.INTEGER},
    "day": {Kind.INTEGER},
    "arrival": {Kind.TIME},
    "departure": {Kind.TIME},
    "duration": {Kind.DURATION},
    "fare": {Kind.DECIMAL, Kind.INTEGER},
}


def timed_classes(schema: Schema) -> list[str]:
    """Return the classes that hold times in the form that the planner reads."""
    return [
        name
        for name, required in REQUIRED.items()
        if name in schema.classes
        and required <= (properties := schema.classes[name].properties).keys()
        and all(properties[typed].type.kind in kinds for typed, kinds in KINDS.items() if typed in properties)
    ]


def read_columns(schema: Schema, entities: Callable[[str], Iterable[Entity]]) -> Timetables:
    read = _TimetableReader(schema, entities)
    notes = [
        f"Left out, {len(numbers)} {reason}: {', '.join(sorted(numbers)[:5])}{' …' * (len(numbers) > 5)}"
        for reason, numbers in read.left_out.items()
    ]
    return tabulate(read.terminals, read.services, notes)


class _TimetableReader:
    def __init__(self, schema: Schema, entities: Callable[[str], Iterable[Entity]]) -> None:
        self.terminals: list[Terminal] = []
        self.services: list[Service] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)
        """The numbers of the services that cannot be planned with, by the reason."""
        self._position: dict[str, int] = {}
        readable = {*timed_classes(schema), *(schema.classes.keys() - REQUIRED.keys())}

        def rows(class_name: str) -> Iterator[dict[str, str]]:
            for entity in entities(class_name) if class_name in readable else ():
                yield {name: values[0] for name, values in entity.facts.items()} | {"@id": entity.id}

        cities = {city["@id"]: city.get("name") for city in rows("City")}
        for class_name, mode in TERMINALS.items():
            for row in rows(class_name):
                self._position[row["@id"]] = len(self.terminals)
                self.terminals.append(Terminal(row.get("name", "?"), mode, cities.get(row.get("city", ""))))
        stops = defaultdict(list)
        for stop in rows("Stop"):
            if stop.get("station") in self._position and "sequence" in stop:
                stops[stop.get("train")].append(stop)
        for train in rows("Train"):
            self._add("train", train, self._stopping(stops[train["@id"]]))
        for class_name, (mode, origin, goal) in DIRECT.items():
            for row in rows(class_name):
                self._add(mode, row, self._direct(row, origin, goal))
        # Among equal plans the first wins, which must not depend on the order of the crawl.
        self.services.sort(key=lambda service: (service.mode, service.number))

    def _add(self, mode: Mode, row: dict[str, str], calls: list[Call]) -> None:
        number, weekdays = row.get("number", "?"), read_weekdays(row.get("days"))
        if weekdays is None:
            self.left_out["whose days of operation are not days of the week"].append(number)
        elif len(calls) < 2:
            self.left_out["whose stops or times are not known"].append(number)
        elif calls[-1].arrival > MOST_DAYS * DAY:
            self.left_out[f"that would run for over {MOST_DAYS} days"].append(number)
        else:
            self.services.append(Service(mode, number, calls, weekdays))

    def _stopping(self, stops: list[dict[str, str]]) -> list[Call]:
        """A stop is on the day that it states, or else at the first time that its clock comes round."""
        calls: list[Call] = []
        for stop in sorted(stops, key=lambda stop: int(stop["sequence"])):
            is_origin = not calls and int(stop["sequence"]) <= 1
            departs = stop.get("departure") or stop.get("arrival")
            if departs is None:
                continue
            clock = _minute(departs if is_origin else stop.get("arrival", departs))
            stated = (int(stop.get("day", 1)) - 1) * DAY + clock
            arrival = max(stated, _next(clock, calls[-1].departure if calls else 0))
            departure = _next(_minute(departs), arrival)
            if departure - arrival > DAY // 2:  # a misprint, which must not put every later stop a day back
                departure = arrival
            fare = Decimal() if is_origin else _fare(stop)
            calls.append(Call(self._position[stop["station"]], arrival, departure, fare))
        return calls

    def _direct(self, row: dict[str, str], origin: str, goal: str) -> list[Call]:
        if row.get(origin) not in self._position or row.get(goal) not in self._position or "departure" not in row:
            return []
        departure = _minute(row["departure"])
        if "duration" in row:
            duration = to_python(row["duration"], ValueType(Kind.DURATION))
            if not isinstance(duration, timedelta) or duration <= timedelta():
                return []
            arrival = departure + duration // timedelta(minutes=1)
        elif "arrival" in row:
            arrival = _next(_minute(row["arrival"]), departure)
        else:
            return []
        return [
            Call(self._position[row[origin]], departure, departure, Decimal()),
            Call(self._position[row[goal]], arrival, arrival, _fare(row)),
        ]


def _next(clock: int, after: int) -> int:
    return after + (clock - after) % DAY


@lru_cache(maxsize=4096)
def _minute(lexical: str) -> int:
    return int(lexical[:2]) * 60 + int(lexical[3:5])


def _fare(row: dict[str, str]) -> Decimal | None:
    return Decimal(row["fare"]) if "fare" in row else None
