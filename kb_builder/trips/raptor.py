"""McRAPTOR on a periodic timetable, each step done for all labels at once.

Round k finds the ways to be somewhere after k rides that no way with as few rides beats on both time and price.
Times are minutes from a Monday's midnight, and prices are cents.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from kb_builder.trips.columns import UNKNOWN, Ints
from kb_builder.trips.network import Board, Network
from kb_builder.trips.services import DAY, Changing

NEVER = 2**30


class Ride(NamedTuple):
    board: int
    """A call's position in the network."""
    alight: int
    run: int
    """The midnight before the service set out."""


class Labels(NamedTuple):
    """Ways to be at a terminal. `source` is each one's position in the output of the step before."""

    terminal: Ints
    time: Ints
    price: Ints
    source: Ints

    def take(self, chosen: Ints) -> "Labels":
        return Labels(*(column[chosen] for column in self))


class Rides(NamedTuple):
    label: Ints
    board: Ints
    alight: Ints
    run: Ints


class Bags:
    """Every terminal's unbeaten labels so far, by terminal and then by time, so that prices fall."""

    def __init__(self) -> None:
        self.labels = Labels(*np.zeros((4, 0), np.int64))

    def add(self, new: Labels) -> tuple[Labels, Ints]:
        """Return the new labels that are unbeaten, each with the time from which a cheaper one is at its terminal."""
        old = self.labels
        if len(old.time):
            before = np.searchsorted(old.terminal * NEVER + old.time, new.terminal * NEVER + new.time, "right") - 1
            beaten = (before >= 0) & (old.terminal[before] == new.terminal) & (old.price[before] <= new.price)
            new = new.take(np.flatnonzero(~beaten))
        both = Labels(*(np.concatenate(columns) for columns in zip(old, new, strict=True)))
        kept = _front(both.terminal, both.time, both.price)
        self.labels = bags = both.take(kept)
        until = np.where(bags.terminal[1:] == bags.terminal[:-1], bags.time[1:], NEVER)
        fresh = np.flatnonzero(kept >= len(old.time))
        return bags.take(fresh), np.append(until, NEVER)[fresh]


def search(
    network: Network, starts: Mapping[int, int], ends: Mapping[int, int], changing: Changing, most_rides: int | None
) -> Iterator[list[Ride]]:
    """Yield the unbeaten journeys, given when one can be at each start, and the minutes from each end to the goal."""
    to_goal = np.full(len(network.terminals), NEVER)
    to_goal[list(ends)] = list(ends.values())
    to_pay = network.least_fares(list(ends))
    terminals, times = np.array(list(starts.items()), np.int64).T
    arrived, ready, goal = Bags(), Bags(), Bags()
    waiting, until = ready.add(Labels(terminals, times, np.zeros_like(times), np.zeros_like(times)))
    rounds: list[tuple[Labels, Rides]] = []
    while len(waiting.time) and len(rounds) != most_rides:
        rides, arrivals = _ride(network, waiting, until)
        rounds.append((waiting, rides))
        arrivals, _ = arrived.add(_promising(arrivals, to_pay, goal))
        there = arrivals.take(np.flatnonzero(to_goal[arrivals.terminal] < NEVER))
        there = there._replace(terminal=np.zeros_like(there.terminal), time=there.time + to_goal[there.terminal])
        for ride in goal.add(there)[0].source:
            yield _journey(rounds, ride)
        waiting, until = ready.add(_promising(_change(network, arrivals, changing), to_pay, goal))


def _ride(network: Network, waiting: Labels, until: Ints) -> tuple[Rides, Labels]:
    """Board every departure, and get off at each later call with the cheapest boarding before it."""
    boardings = [_departures(board, waiting, until) for board in network.boards]
    label, call, leaves = (np.concatenate(columns) for columns in zip(*boardings, strict=True))
    run = leaves - network.departure[call]
    paid, fare = waiting.price[label], network.fare[call]
    credit = np.where((paid == UNKNOWN) | (fare == UNKNOWN), UNKNOWN, paid - fare)
    vehicle = (run - run.min(initial=0)) // DAY * len(network.services) + network.service[call]
    kept = _front(vehicle, call, credit)
    label, call, run, credit, vehicle = (column[kept] for column in (label, call, run, credit, vehicle))
    end = network.end[call]
    end[:-1] = np.where(vehicle[1:] == vehicle[:-1], call[1:] + 1, end[:-1])
    which, alight = _ranges(call + 1, end)
    credit, fare, run = credit[which], network.fare[alight], run[which]
    price = np.where(fare == UNKNOWN, UNKNOWN, np.minimum(credit + fare, UNKNOWN))
    arrivals = Labels(network.terminal[alight], run + network.arrival[alight], price, np.arange(len(alight)))
    return Rides(label[which], call[which], alight, run), arrivals


def _departures(board: Board, waiting: Labels, until: Ints) -> tuple[Ints, Ints, Ints]:
    """Return label, call and time for each service's next run, unless a cheaper label can catch it too."""
    first = waiting.terminal * 2 * board.period + waiting.time % board.period
    last = first + np.minimum(until - waiting.time, board.period)
    label, entry = _ranges(np.searchsorted(board.keys, first), np.searchsorted(board.keys, last))
    return label, board.calls[entry], board.keys[entry] + (waiting.time - first)[label]


def _change(network: Network, arrivals: Labels, changing: Changing) -> Labels:
    which, entry = _ranges(network.city_start[arrivals.terminal], network.city_end[arrivals.terminal])
    moved, terminal = arrivals.take(which), network.city_terminals[entry]
    minutes = np.where(terminal == moved.terminal, changing.within_terminal, changing.across_city)
    minutes += network.is_airport[terminal] * changing.check_in
    return moved._replace(terminal=terminal, time=moved.time + minutes)


def _promising(labels: Labels, to_pay: Ints, goal: Bags) -> Labels:
    """Drop what could at best be at the goal no earlier and no cheaper than some way that is already known."""
    to_beat = np.append(UNKNOWN + 1, goal.labels.price)[np.searchsorted(goal.labels.time, labels.time, "right")]
    return labels.take(np.flatnonzero(np.minimum(labels.price + to_pay[labels.terminal], UNKNOWN) < to_beat))


def _journey(rounds: list[tuple[Labels, Rides]], ride: int) -> list[Ride]:
    journey = []
    for waiting, rides in reversed(rounds):
        journey.append(Ride(int(rides.board[ride]), int(rides.alight[ride]), int(rides.run[ride])))
        ride = waiting.source[rides.label[ride]]
    return journey[::-1]


def _front(group: Ints, order: Ints, price: Ints) -> Ints:
    """Return the positions, by group and order, of what is cheaper than everything no later in its group."""
    key = group * NEVER + order
    ranked: Ints = np.argsort(key, kind="stable")
    # Each group is shifted below all before it, so one running minimum serves for all of them.
    lowest = np.minimum.accumulate(price[ranked] - group[ranked] * 4 * UNKNOWN)
    ranked = ranked[np.diff(lowest, prepend=4 * UNKNOWN) < 0]
    last: Ints = ranked[np.diff(key[ranked], append=-1) != 0]
    return last


def _ranges(start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Return every number of every range, each with the position of its range."""
    lengths = end - start
    which = np.repeat(np.arange(len(start)), lengths)
    return which, np.arange(len(which)) + (end - np.cumsum(lengths))[which]
