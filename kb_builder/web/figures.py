"""The geometry of charts. Places are percentages, so that a chart fits any screen and its text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from kb_builder.trips.plans import Plan
from kb_builder.workspace.browsing import Growth

MOST_TICKS = 6


class Chart(NamedTuple):
    points: list[tuple[float, float, Growth]]
    levels: list[tuple[float, int]]


def growth_chart(growth: Sequence[Growth]) -> Chart:
    """Runs stand evenly apart, as most of a base arrives in a few minutes of its life."""
    half = max([2, *(point.entities for point in growth)]) / 2
    unit = 10 ** (len(str(int(half))) - 1)
    top, last = 2 * unit * ceil(half / unit), max(len(growth) - 1, 1)
    points = [(round(100 * n / last, 2), round(100 - 100 * one.entities / top, 2), one) for n, one in enumerate(growth)]
    return Chart(points, [(0, top), (50, top // 2), (100, 0)])


@dataclass(frozen=True)
class TimeLine:
    start: datetime
    end: datetime

    @classmethod
    def over(cls, plan: Plan) -> "TimeLine":
        """Each plan has its own: beside one that takes a week, one that takes a morning could not be seen."""
        return cls(plan.departure.replace(minute=0), plan.arrival.replace(minute=0) + timedelta(hours=1))

    def at(self, moment: datetime) -> float:
        return round(100 * (moment - self.start) / (self.end - self.start), 2)

    @property
    def ticks(self) -> list[datetime]:
        hours = (self.end - self.start) // timedelta(hours=1)
        step = next((n for n in (1, 2, 3, 6, 12) if hours <= n * MOST_TICKS), 24 * ceil(hours / 24 / MOST_TICKS))
        midnight = self.start.replace(hour=0)
        every = (midnight + timedelta(hours=n) for n in range(0, hours + 24, step))
        return [moment for moment in every if self.start <= moment < self.end]
