"""The services as flat arrays, one element for each call, so that a search can treat all calls at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kb_builder.trips.services import DAY, EVERY_DAY, Service, Terminal

Ints = NDArray[np.int64]
UNKNOWN = 2**31 - 1
"""The price, in cents, that stands for an unknown one. It is dearer than any other."""


@dataclass(frozen=True)
class Board:
    """The departures that repeat with one period, by terminal and then by minute, over two periods."""

    period: int
    keys: Ints
    """terminal * 2 * period + minute"""
    calls: Ints


class Network:
    def __init__(self, terminals: Sequence[Terminal], services: Sequence[Service]) -> None:
        self.terminals, self.services = terminals, services
        calls = [call for service in services for call in service.calls]
        lengths = _ints([len(service.calls) for service in services])
        self.terminal = _ints([call.terminal for call in calls])
        self.arrival = _ints([call.arrival for call in calls])
        self.departure = _ints([call.departure for call in calls])
        self.fare = _ints([fare for service in services for fare in _rising_fares(service)])
        self.service = np.repeat(np.arange(len(services)), lengths)
        self.end = np.cumsum(lengths)[self.service]
        """One past the last call of each call's service."""
        self.boards = self._boards()
        self.is_airport = _ints([terminal.mode == "flight" for terminal in terminals])
        self.city_terminals, self.city_start, self.city_end = _cities(terminals)

    def _boards(self) -> tuple[Board, Board]:
        """Most services run daily, and a search need not look at seven copies of those."""
        leaving = np.flatnonzero(np.arange(len(self.end)) + 1 < self.end)
        masks = _ints([sum(1 << day for day in service.weekdays) for service in self.services])[self.service[leaving]]
        is_daily = masks == 2 ** len(EVERY_DAY) - 1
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


def _rising_fares(service: Service) -> Iterator[int]:
    """A fare that is no higher than an earlier one would make a ride free, so it counts as unknown."""
    highest = -1
    for position, call in enumerate(service.calls):
        cents = UNKNOWN if call.fare is None else round(call.fare * 100)
        if max(highest, 0 if position else -1) < cents < UNKNOWN:
            highest = cents
            yield cents
        else:
            yield UNKNOWN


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
    return _ints(grouped), start, end


def _ints(values: Sequence[int]) -> Ints:
    return np.array(values, np.int64)
