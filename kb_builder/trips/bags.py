"""Labels, and the sets of those that no other beats on both time and price."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kb_builder.trips.columns import UNKNOWN, Ints

_TIME_BITS = 30
NEVER = 1 << _TIME_BITS

_APART = 4 * UNKNOWN
"""Shifting each group's prices this far below those before it lets one running minimum serve for all the groups."""
_SPANS = 64


class Labels(NamedTuple):
    """Ways to be at a terminal. `source` is each one's position in the output of the step before."""

    terminal: Ints
    time: Ints
    price: Ints
    source: Ints

    def take(self, chosen: Ints) -> "Labels":
        return Labels(*(column[chosen] for column in self))


class Bags:
    """Every terminal's unbeaten labels so far, by terminal and then by time, so that prices fall."""

    def __init__(self, terminals: int) -> None:
        self.keys = self.prices = np.zeros(0, np.int64)
        """A key is terminal * NEVER + time."""
        self._terminals = terminals

    def may_keep(self, terminal: Ints, time: Ints, price: Ints) -> Ints:
        """Return the positions of all the labels that are unbeaten, and of a few more. It is quicker than `add`."""
        if 4 * len(time) <= len(self.keys):
            return np.arange(len(time))
        first = time.min()
        bits = int((time.max() - first) // _SPANS).bit_length()
        # For each terminal, its least price by the start of each span of time.
        least = np.full((_SPANS + 1, self._terminals), UNKNOWN + 1)
        span = np.clip(-((first - (self.keys & NEVER - 1)) >> bits), 0, _SPANS)
        np.minimum.at(least.ravel(), span * self._terminals + (self.keys >> _TIME_BITS), self.prices)
        for earlier, later in pairwise(least):
            np.minimum(earlier, later, out=later)
        return np.flatnonzero(price < least.ravel()[((time - first) >> bits) * self._terminals + terminal])

    def add(self, new: Labels) -> tuple[Labels, Ints]:
        """Return the new labels that are unbeaten, each with the time from which a cheaper one is at its terminal."""
        known = len(self.keys)
        keys = np.concatenate([self.keys, new.terminal * NEVER + new.time])
        ranked = np.argsort(keys, kind="stable")
        keys, prices = keys[ranked], np.concatenate([self.prices, new.price])[ranked]
        kept = falling(keys >> _TIME_BITS, prices)
        kept = kept[np.flatnonzero(np.diff(keys[kept], append=-1) != 0)]
        self.keys, self.prices, ranked = keys[kept], prices[kept], ranked[kept]
        fresh = np.flatnonzero(ranked >= known)
        unbeaten = new.take(ranked[fresh] - known)
        until = np.append(self.keys, self._terminals * 2 * NEVER)[fresh + 1] - unbeaten.terminal * NEVER
        return unbeaten, np.minimum(until, NEVER)


def falling(group: Ints, price: Ints) -> Ints:
    """Return the positions of what is cheaper than everything before it in its group. The groups must rise."""
    lowest = np.minimum.accumulate(price - group * _APART)
    is_lower = np.ones(len(lowest), bool)
    np.less(lowest[1:], lowest[:-1], out=is_lower[1:])
    return np.flatnonzero(is_lower)
