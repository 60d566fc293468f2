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
    days: Ints
    """On which each one's run set out, counted from the start of the first period."""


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

    def least_fares(self, ends: list[int]) -> tuple[Ints, Ints]:
        """Return the least cents to any of the ends from each terminal, and by boarding at each call.

        It is Bellman-Ford over cities and rides.
        """
        # The calls go backwards, each service shifted below all before it, so one running minimum serves for all.
        fare, shift = self.fare[::-1], self.service[::-1] * 4 * UNKNOWN
        boarding, alighting = (np.where(fare == UNKNOWN, dear, fare) + shift for dear in (-UNKNOWN, 2 * UNKNOWN))
        city = self.city_start[self.terminal[::-1]]
        least, on_board = np.full(len(self.terminals), UNKNOWN), np.full(len(city), UNKNOWN)
        least[self.city_start[ends]] = 0
        while True:
            before = least.copy()
            on_board[1:] = np.minimum.accumulate(alighting + least[city])[:-1] - boarding[1:]
            np.minimum.at(least, city, on_board)
            if np.array_equal(least, before):
                return least[self.city_start], on_board[::-1].copy()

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
        calls, minutes = np.tile(calls, 2), np.concatenate([minutes % period, minutes % period + period])
        keys = self.terminal[calls] * 2 * period + minutes
        order = np.argsort(keys, kind="stable")
        return Board(period, keys[order], calls[order], ((minutes - self.departure[calls]) // DAY)[order])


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
