from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from itertools import count, pairwise
from math import inf
from random import Random

import pytest

from kb_builder.errors import QueryError
from kb_builder.trips.columns import tabulate
from kb_builder.trips.plans import TripPlanner
from kb_builder.trips.services import DAY, EVERY_DAY, Call, Changing, Service, Terminal

MONDAY = datetime(2027, 1, 4)
MINUTE = timedelta(minutes=1)


def random_network(random):
    terminals = [
        Terminal(f"t{n}", random.choice(["train", "train", "flight"]), random.choice([None, "A", "B", "C", "D"]))
        for n in range(random.randint(4, 8))
    ]
    services = []
    for number in range(random.randint(3, 14)):
        minute, fare, calls = random.randrange(0, DAY, 20), Decimal(), []
        for terminal in random.choices(range(len(terminals)), k=random.randint(2, 5)):
            leaves = minute + random.choice([0, 0, 20, 200])
            calls.append(Call(terminal, minute, leaves, fare if random.random() < 0.85 else None))
            minute = leaves + random.choice([0, 20, 40, 60, 100, 300, 900, 1600])
            fare += random.choice([5, 10, Decimal("12.5"), 80])
        weekdays = EVERY_DAY if random.random() < 0.6 else frozenset(random.sample(range(7), random.randint(1, 3)))
        services.append(Service("train", f"s{number}", calls, weekdays))
    return terminals, services


def gap(terminals, changing, here, there):
    """The minutes needed to change between two terminals, or None if one cannot."""
    check_in = changing.check_in * (terminals[there].mode == "flight")
    if here == there:
        return changing.within_terminal + check_in
    return (
        changing.across_city + check_in
        if terminals[here].city and terminals[here].city == terminals[there].city
        else None
    )


def brute_force(terminals, services, origin, goal, start, changing, most_rides):
    """Try every sequence of rides, each on its service's next run, and keep the unbeaten outcomes."""
    crossing = origin.city != goal.city

    def access(place, terminal):
        if terminal in place.terminals:
            return 0
        return changing.across_city if crossing and place.city and terminals[terminal].city == place.city else None

    everywhere = range(len(terminals))
    states = {
        (t, start + (way and way + changing.check_in * (terminals[t].mode == "flight")), 0)
        for t in everywhere
        if (way := access(origin, t)) is not None
    }
    onward = [
        [(there, wait) for there in everywhere if (wait := gap(terminals, changing, here, there)) is not None]
        for here in everywhere
    ]

    @cache
    def rides_from(here, minute):
        rides = set()
        for service in services:
            for position, board in enumerate(service.calls):
                if board.terminal != here:
                    continue
                run = next(d for d in count(-7) if d % 7 in service.weekdays and d * DAY + board.departure >= minute)
                for alight in service.calls[position + 1 :]:
                    fare = inf if None in (board.fare, alight.fare) else float(alight.fare - board.fare)
                    rides.add((alight.terminal, run * DAY + alight.arrival, fare))
        return rides

    outcomes = set()
    for changes in range(most_rides):
        arrivals = {(t, m, paid + fare) for here, minute, paid in states for t, m, fare in rides_from(here, minute)}
        outcomes |= {(m + way, changes, paid) for t, m, paid in arrivals if (way := access(goal, t)) is not None}
        states = {(there, minute + wait, paid) for here, minute, paid in arrivals for there, wait in onward[here]}
    unbeaten = []
    for arrival, changes, paid in sorted(outcomes):
        if not any(other[1] <= changes and other[2] <= paid for other in unbeaten):
            unbeaten.append((arrival, changes, paid))
    return unbeaten


@pytest.mark.parametrize("seed", range(6))
def test_plans_are_those_that_brute_force_finds_and_can_be_travelled(seed):
    random, found = Random(seed), 0
    for _ in range(25):
        terminals, services = random_network(random)
        planner = TripPlanner(tabulate(terminals, services))
        names = sorted({terminal.name for terminal in terminals} | {terminal.city for terminal in terminals} - {None})
        origin, goal = map(planner.places.find, random.sample(names, 2))
        if set(origin.terminals) & set(goal.terminals):
            continue
        start = random.randrange(0, 7 * DAY, 20)
        changing = Changing(random.choice([0, 20]), random.choice([20, 100]), random.choice([0, 40]))
        plans = planner.plan(origin, goal, MONDAY + start * MINUTE, changing, max_changes=3).plans
        outcomes = [((p.arrival - MONDAY) // MINUTE, p.changes, inf if p.price is None else p.price) for p in plans]
        assert outcomes == brute_force(terminals, services, origin, goal, start, changing, 4)
        unlimited = planner.plan(origin, goal, MONDAY + start * MINUTE, changing).plans
        assert [plan for plan in unlimited if plan.changes <= 3] == plans
        for plan in unlimited:
            assert plan.departure >= MONDAY + start * MINUTE
            for leg, onward in pairwise(plan.legs):
                wait = gap(terminals, changing, int(leg.destination[1:]), int(onward.origin[1:]))
                assert onward.departure - leg.arrival >= wait * MINUTE
        found += len(plans)
    assert found > 15


def plan_on(services, depart=MONDAY, goal="C"):
    planner = TripPlanner(tabulate([Terminal(name, "train") for name in "ABC"], services))
    return planner.plan(planner.places.find("A"), planner.places.find(goal), depart, Changing()).plans


def service(number, leaves, arrives, fare, weekdays=EVERY_DAY):
    return Service("train", number, [Call(0, leaves, leaves, Decimal()), Call(2, arrives, arrives, fare)], weekdays)


def test_unknown_fare_is_never_free():
    plans = plan_on(
        [service("quick", 60, 120, None), service("slow", 60, 600, Decimal(50)), service("zero", 60, 700, Decimal())]
    )
    assert [(plan.legs[0].number, plan.price) for plan in plans] == [("quick", None), ("slow", 50)]


def test_days_of_operation_count_from_the_origin():
    calls = [Call(1, 1380, 1380, Decimal()), Call(0, 1500, 1510, Decimal(10)), Call(2, 3000, 3000, Decimal(35))]
    (plan,) = plan_on([Service("train", "Sundays", calls, frozenset({6}))])
    assert (plan.departure, plan.arrival) == (datetime(2027, 1, 4, 1, 10), datetime(2027, 1, 5, 2, 0))
    assert (plan.price, plan.estimated) == (25, True)


def test_service_that_left_seconds_ago_is_missed():
    (plan,) = plan_on([service("daily", 60, 120, None)], depart=datetime(2027, 1, 4, 1, 0, 30))
    assert plan.departure == datetime(2027, 1, 5, 1, 0)


def test_unconnected_places_have_no_plan():
    assert plan_on([service("daily", 60, 120, None)], goal="B") == []


def test_trip_to_where_it_starts_is_refused():
    with pytest.raises(QueryError, match="start where it ends"):
        plan_on([service("daily", 60, 120, None)], goal="A")


@pytest.mark.parametrize("minutes", [-1, DAY + 1, 10**20])
def test_a_time_to_change_past_the_limit_is_refused(minutes):
    with pytest.raises(QueryError, match="0 to 1,440 minutes"):
        Changing(across_city=minutes)
