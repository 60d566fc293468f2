"""The facts that a base grown from a timetable must hold, as (class, key, property, value).

A key is a tuple of values. A value is a str, int, Decimal, time or timedelta, and a link is its target's key text.
"""

from dataclasses import replace
from datetime import time, timedelta

from kb_builder.model import Record
from kb_builder.values import to_python

KEYS = {"Flight": ("number", "fromAirport", "toAirport"), "Stop": ("train", "sequence")}


def expected_facts(timetable):
    return {
        (class_name, _key(class_name, values), name, value)
        for class_name, values in entities(timetable)
        for name, value in values.items()
        if value is not None
    }


def stored_facts(workspace):
    with workspace.store.snapshot() as view:
        stored = list(view.entities())
        names = view.labels([entity.id for entity in stored if entity.class_name != "Stop"])
        classes = view.schema.classes
    facts = set()
    for entity in stored:
        properties = classes[entity.class_name].properties
        pairs = [
            (name, names.get(text, text) if properties[name].target else to_python(text, properties[name].type))
            for name, texts in entity.facts.items()
            for text in texts
        ]
        key = _key(entity.class_name, dict(pairs))
        facts |= {(entity.class_name, key, name, value) for name, value in pairs}
    return facts


def add_timetable(workspace, timetable):
    """Put a timetable's facts in a base without a crawl."""
    records = [
        Record(class_name, {name: (_text(value),) for name, value in values.items() if value is not None})
        for class_name, values in entities(timetable)
    ]
    workspace.add_records(records, "timetable")


def reachable(timetable, station="北京"):
    """Keep only the trains that a crawl from this station finds."""
    stations, numbers = [station], set()
    seen = {station}
    for here in stations:
        for train in timetable.trains_at.get(here, ()):
            numbers.add(train.number)
            new = {stop.station for stop in train.stops} - seen
            seen |= new
            stations += new
    return replace(timetable, trains=tuple(train for train in timetable.trains if train.number in numbers))


def entities(timetable):
    """Yield each entity's class and values."""
    terminals = {("Station", station) for station in timetable.trains_at}
    for train in timetable.trains:
        first, last = train.stops[0], train.stops[-1]
        ends = {"origin": first.station, "destination": last.station, **_times(first.departure, last.arrival)}
        yield "Train", {"number": train.number, "trainType": train.type, "days": train.days, **ends}
        for sequence, stop in enumerate(train.stops, 1):
            call = {"train": train.number, "sequence": sequence, "station": stop.station}
            yield "Stop", call | _times(stop.departure, stop.arrival) | _fields(stop, "day", "distance", "fare")
    for flight in timetable.flights:
        terminals |= {("Airport", flight.origin), ("Airport", flight.destination)}
        ends = {"fromAirport": flight.origin, "toAirport": flight.destination}
        yield (
            "Flight",
            ends | _times(flight.departure, flight.arrival) | _fields(flight, "number", "airline", "days", "fare"),
        )
    for coach in timetable.coaches:
        terminals |= {("CoachStation", coach.origin), ("CoachStation", coach.destination)}
        ends = {"fromCoachStation": coach.origin, "toCoachStation": coach.destination}
        times = {"departure": time.fromisoformat(coach.departure), "duration": timedelta(minutes=coach.minutes)}
        yield "Coach", ends | times | _fields(coach, "number", "distance", "days", "fare")
    for class_name, name in sorted(terminals):
        yield class_name, {"name": name, "city": timetable.cities.get(name)}
    for city in sorted({timetable.cities[name] for _, name in terminals if name in timetable.cities}):
        yield "City", {"name": city}


def _text(value):
    return f"PT{value // timedelta(minutes=1)}M" if isinstance(value, timedelta) else str(value)


def _key(class_name, values):
    return tuple(values[name] for name in KEYS.get(class_name, ("number" if "number" in values else "name",)))


def _times(departure, arrival):
    return {
        "departure": departure and time.fromisoformat(departure),
        "arrival": arrival and time.fromisoformat(arrival),
    }


def _fields(service, *names):
    return {name: getattr(service, name) for name in names}
