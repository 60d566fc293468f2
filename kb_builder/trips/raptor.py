"""McRAPTOR on a periodic timetable, each step done for all labels at once.

Round k finds the ways to be somewhere after k rides that no way with as few rides beats on both time and price.
Times are minutes from a Monday's midnight, and prices are cents.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from kb_builder.trips.bags import NEVER, Bags, Labels, falling
from kb_builder.trips.columns import UNKNOWN, Ints
from kb_builder.trips.network import Board, Network
from kb_builder.trips.services import DAY, Changing

_ANY_PRICE = 2**62


class Ride(NamedTuple):
    board: int
    """A call's position in the network."""
    alight: int
    run: int
    """The midnight before the service set out."""


class Rides(NamedTuple):
    label: Ints
    board: Ints
    alight: Ints
    run: Ints


class Boardings(NamedTuple):
    label: Ints
    call: Ints
    day: Ints
    """On which the service set out."""


class Goal:
    """The unbeaten arrivals so far, and what can still beat them."""

    def __init__(self, network: Network, ends: Mapping[int, int]) -> None:
        self._from_terminal, self.from_call = network.least_fares(list(ends))
        self._minutes = np.full(len(network.terminals), NEVER)
        self._minutes[list(ends)] = list(ends.values())
        self._bag = Bags(1)
        self._to_beat = np.array([_ANY_PRICE])
        """By the minute of arrival. The last holds from then on."""

    def add(self, arrivals: Labels) -> Labels:
        """Return the arrivals that reach the goal unbeaten."""
        there = arrivals.take(np.flatnonzero(self._minutes[arrivals.terminal] < NEVER))
        there = there._replace(terminal=np.zeros_like(there.terminal), time=there.time + self._minutes[there.terminal])
        unbeaten, times = self._bag.add(there)[0], self._bag.keys
        if len(unbeaten.time):
            lasting = np.diff(times, prepend=0, append=times[-1] + 1)
            self._to_beat = np.repeat(np.append(_ANY_PRICE, self._bag.prices), lasting)
        return unbeaten

    def budget(self, labels: Labels) -> Ints:
        """Return what the rest of each one's trip must cost less than."""
        to_beat: Ints = self._to_beat.take(labels.time, mode="clip")
        return to_beat - labels.price

    def promising(self, labels: Labels) -> Labels:
        """Drop what could at best be at the goal no earlier and no cheaper than some way that is already known."""
        return labels.take(np.flatnonzero(self._from_terminal[labels.terminal] < self.budget(labels)))


def search(
    network: Network, starts: Mapping[int, int], ends: Mapping[int, int], changing: Changing, most_rides: int | None
) -> Iterator[list[Ride]]:
    """Yield the unbeaten journeys, given when one can be at each start, and the minutes from each end to the goal."""
    terminals, times = np.array(list(starts.items()), np.int64).T
    arrived, ready, goal = Bags(len(network.terminals)), Bags(len(network.terminals)), Goal(network, ends)
    waiting, until = ready.add(Labels(terminals, times, np.zeros_like(times), np.zeros_like(times)))
    rounds: list[tuple[Labels, Rides]] = []
    while len(waiting.time) and len(rounds) != most_rides:
        rides, arrivals = _ride(network, waiting, _board(network, waiting, until, goal), arrived)
        rounds.append((waiting, rides))
        arrivals, _ = arrived.add(goal.promising(arrivals))
        for ride in goal.add(arrivals).source:
            yield _journey(rounds, ride)
        changed = _change(network, arrivals, changing)
        waiting, until = ready.add(goal.promising(changed.take(ready.may_keep(*changed[:3]))))


def _board(network: Network, waiting: Labels, until: Ints, goal: Goal) -> Boardings:
    """Board every departure that may lead to a better plan. The boardings are by day and then by call."""
    found = [_departures(board, waiting, until, goal) for board in network.boards]
    label, call, day = (np.concatenate(columns) for columns in zip(*found, strict=True))
    order = _order((day - day.min(initial=NEVER)) * len(network.service) + call)
    return Boardings(label[order], call[order], day[order])


def _departures(board: Board, waiting: Labels, until: Ints, goal: Goal) -> Boardings:
    """Each service's next run, unless a cheaper label can catch it too. So no run is boarded twice at one call."""
    periods, minute = np.divmod(waiting.time, board.period)
    first = waiting.terminal * 2 * board.period + minute
    last = first + np.minimum(until - waiting.time, board.period)
    label, entry = _ranges(np.searchsorted(board.keys, first), np.searchsorted(board.keys, last))
    call = board.calls[entry]
    useful = np.flatnonzero(goal.from_call[call] < goal.budget(waiting)[label])
    label = label[useful]
    return Boardings(label, call[useful], board.days[entry[useful]] + (periods * (board.period // DAY))[label])


def _ride(network: Network, waiting: Labels, boardings: Boardings, arrived: Bags) -> tuple[Rides, Labels]:
    """Get off at each later call, with the cheapest boarding before it."""
    label, call, day = boardings
    paid, fare = waiting.price[label], network.fare[call]
    credit = np.where((paid == UNKNOWN) | (fare == UNKNOWN), UNKNOWN, paid - fare)
    vehicle = day * len(network.services) + network.service[call]
    kept = falling(vehicle, credit)
    call, vehicle = call[kept], vehicle[kept]
    end = network.end[call]
    end[:-1] = np.where(vehicle[1:] == vehicle[:-1], call[1:] + 1, end[:-1])
    which, alight = _ranges(call + 1, end)
    boarding, fare = kept[which], network.fare[alight]
    run = (day * DAY)[boarding]
    price = np.where(fare == UNKNOWN, UNKNOWN, np.minimum(credit[boarding] + fare, UNKNOWN))
    terminal, time = network.terminal[alight], run + network.arrival[alight]
    new = arrived.may_keep(terminal, time, price)
    rides = Rides(label[boarding[new]], call[which[new]], alight[new], run[new])
    return rides, Labels(terminal[new], time[new], price[new], np.arange(len(new)))


def _change(network: Network, arrivals: Labels, changing: Changing) -> Labels:
    which, entry = _ranges(network.city_start[arrivals.terminal], network.city_end[arrivals.terminal])
    moved, terminal = arrivals.take(which), network.city_terminals[entry]
    minutes = np.where(terminal == moved.terminal, changing.within_terminal, changing.across_city)
    minutes += network.is_airport[terminal] * changing.check_in
    return moved._replace(terminal=terminal, time=moved.time + minutes)


def _journey(rounds: list[tuple[Labels, Rides]], ride: int) -> list[Ride]:
    journey = []
    for waiting, rides in reversed(rounds):
        journey.append(Ride(int(rides.board[ride]), int(rides.alight[ride]), int(rides.run[ride])))
        ride = waiting.source[rides.label[ride]]
    return journey[::-1]


def _order(keys: Ints) -> Ints:
    """An argsort for keys that are small and distinct, several times as quick as NumPy's."""
    size = keys.max(initial=0) + 1
    taken, position = np.zeros(size, bool), np.empty(size, np.int32)
    taken[keys], position[keys] = True, np.arange(len(keys), dtype=np.int32)
    return position[np.flatnonzero(taken)].astype(np.int64)


def _ranges(start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Return every number of every range, each with the position of its range."""
    lengths = end - start
    which = np.repeat(np.arange(len(start)), lengths)
    return which, np.arange(len(which)) + (end - np.cumsum(lengths))[which]
