"""Trips over the trains, flights and coaches that the base holds."""

from datetime import datetime
from threading import Lock
from typing import TYPE_CHECKING

from kb_builder.errors import QueryError
from kb_builder.trips.services import Changing
from kb_builder.workspace.folder import Folder

if TYPE_CHECKING:
    from kb_builder.trips.plans import Planner, Trip

_building = Lock()


class Travelling(Folder):
    _planning: "tuple[object, Planner, list[str]] | None" = None

    def has_timetables(self) -> bool:
        from kb_builder.trips.reading import timed_classes

        with self.store.snapshot() as view:
            names = timed_classes(view.schema)
            return bool(names) and any(map(view.counts().get, names))

    def trip(
        self,
        origin: str,
        destination: str,
        depart: datetime | str | None = None,
        *,
        max_changes: int | None = None,
        changing: Changing | None = None,
    ) -> "Trip":
        """Plan a trip between cities or stations. `depart` is by the timetables' clock, and now by default."""
        from kb_builder.trips.moments import read_moment
        from kb_builder.trips.plans import Trip

        if not isinstance(depart, datetime):
            now = datetime.now().replace(second=0, microsecond=0)
            depart = read_moment(depart, now) if depart else now
        planner, notes = self._planner()
        start, goal = planner.places.find(origin), planner.places.find(destination)
        plans = planner.plan(start, goal, depart, changing or Changing(), max_changes)
        return Trip(start.name, goal.name, depart, plans, notes)

    def places(self, beginning: str, limit: int = 10) -> list[str]:
        """Complete the name of a city or station, typed in Chinese or pinyin. The busiest come first."""
        return self._planner()[0].places.complete(beginning, limit)

    def _planner(self) -> "tuple[Planner, list[str]]":
        from kb_builder.trips.plans import Planner
        from kb_builder.trips.reading import Timetables

        with _building, self.store.snapshot() as view:
            if self._planning is None or self._planning[0] != view.position:
                if not self.has_timetables():
                    raise QueryError(
                        "The base holds no stops, flights or coaches in the terms of the transport ontology. "
                        "`kb-builder demo` grows one that does."
                    )
                timetables = Timetables(view.schema, view.entities)
                notes = [
                    f"Left out, {len(numbers)} {reason}: {', '.join(sorted(numbers)[:5])}{' …' * (len(numbers) > 5)}"
                    for reason, numbers in timetables.left_out.items()
                ]
                self._planning = view.position, Planner(timetables.terminals, timetables.services), notes
            return self._planning[1:]
