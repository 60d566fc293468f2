"""The look-ups that a search needs: departures by terminal and time, and terminals by city."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kb_builder.trips.columns import UNKNOWN, Ints, Timetables
from kb_builder.trips.services import DAY, Terminal


@dataclass(frozen=True)
class Board:
    """The departures that repeat with one period, by terminal and then by minute, over two periods."""

    period: int
    keys: Ints
    """terminal * 2 * period + minute"""
    calls: Ints


class Network:
    def __init__(self, columns: Timetables) -> None:
        self.terminals, self.services = columns.terminals, columns.services
        self.terminal, self.arrival, self.departure, self.fare = columns.calls
        lengths, weekdays = columns.runs
        self.service = np.repeat(np.arange(len(lengths)), lengths)
        self.end = np.cumsum(lengths)[self.service]
        """One past the last call of each call's service."""
        self.boards = self._boards(weekdays)
        self.is_airport = np.array([terminal.mode == "flight" for terminal in self.terminals], np.int64)
        self.city_terminals, self.city_start, self.city_end = _cities(self.terminals)

    def least_fares(self, ends: list[int]) -> Ints:
        """Return the least cents from each terminal to any of the ends, by Bellman-Ford over cities and rides."""
        calls = np.flatnonzero(self.fare < UNKNOWN)[::-1]
        city = self.city_start[self.terminal[calls]]
        # Each service is shifted below all before it, so one running minimum serves for all of them.
        fare = self.fare[calls] + self.service[calls] * 4 * UNKNOWN
        least = np.full(len(self.terminals), UNKNOWN)
        least[self.city_start[ends]] = 0
        while True:
            before = least.copy()
            np.minimum.at(least, city, np.minimum.accumulate(fare + least[city]) - fare)
            if np.array_equal(least, before):
                return least[self.city_start]

    def _boards(self, weekdays: Ints) -> tuple[Board, Board]:
        """Most services run daily, and a search need not look at seven copies of those."""
        leaving = np.flatnonzero(np.arange(len(self.end)) + 1 < self.end)
        masks = weekdays[self.service[leaving]]
        is_daily = masks == 0b1111111
        daily = leaving[is_daily]
        which, weekday = np.nonzero(masks[~is_daily, None] >> np.arange(7) & 1)
        weekly = leaving[~is_daily][which]
        return (
            self._board(DAY, daily, self.departure[daily]),
            self._board(7 * DAY, weekly, self.departure[weekly] + weekday * DAY),
        )

    def _board(self, period: int, calls: Ints, minutes: Ints) -> Board:
        keys = self.terminal[calls] * 2 * period + minutes % period
        keys = np.concatenate([keys, keys + period])
        order = np.argsort(keys, kind="stable")
        return Board(period, keys[order], np.tile(calls, 2)[order])


def _cities(terminals: Sequence[Terminal]) -> tuple[Ints, Ints, Ints]:
    """Return the terminals grouped by city, and where each terminal's group starts and ends."""
    groups = defaultdict(list)
    for number, terminal in enumerate(terminals):
        groups[terminal.city or number].append(number)
    grouped: list[int] = []
    start, end = np.zeros((2, len(terminals)), np.int64)
    for group in groups.values():
        start[group], end[group] = len(grouped), len(grouped) + len(group)
        grouped += group
    return np.array(grouped, np.int64), start, end
