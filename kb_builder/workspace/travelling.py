"""Trips over the trains, flights and coaches that the base holds."""

from datetime import datetime
from threading import Lock
from typing import TYPE_CHECKING

from kb_builder.errors import QueryError
from kb_builder.workspace.folder import Folder

if TYPE_CHECKING:
    from kb_builder.trips.plans import Trip, TripPlanner
    from kb_builder.trips.services import Changing

_building = Lock()


class Travelling(Folder):
    _planning: "tuple[object, TripPlanner] | None" = None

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
        changing: "Changing | None" = None,
    ) -> "Trip":
        """Plan a trip between cities or stations. `depart` is by the timetables' clock, and now by default."""
        from kb_builder.trips.moments import read_moment
        from kb_builder.trips.services import Changing

        if not isinstance(depart, datetime):
            now = datetime.now().replace(second=0, microsecond=0)
            depart = read_moment(depart, now) if depart else now
        planner = self._planner()
        start, goal = planner.places.find(origin), planner.places.find(destination)
        return planner.plan(start, goal, depart, changing or Changing(), max_changes)

    def places(self, beginning: str, limit: int = 10) -> list[str]:
        """Complete the name of a city or station, typed in Chinese or pinyin. The busiest come first."""
        return self._planner().places.complete(beginning, limit)

    def _planner(self) -> "TripPlanner":
        from kb_builder.trips.columns import load_columns, save_columns
        from kb_builder.trips.plans import TripPlanner
        from kb_builder.trips.reading import read_columns

        with _building, self.store.snapshot() as view:
            if self._planning is None or self._planning[0] != view.position:
                path = self.root / "data" / "trips.npz"
                columns = load_columns(path, view.position)
                if columns is None:
                    if not self.has_timetables():
                        raise QueryError(
                            "The base holds no stops, flights or coaches in the terms of the transport ontology. "
                            '"kb-builder demo" grows one that does.'
                        )
                    columns = read_columns(view.schema, view.entities)
                    save_columns(columns, path, view.position)
                self._planning = view.position, TripPlanner(columns)
            return self._planning[1]
