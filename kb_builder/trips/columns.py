"""Terminals and services as flat arrays, and the file that saves reading them from the base for each command."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
import orjson
from numpy.typing import NDArray

from kb_builder.trips.services import Mode, Service, Terminal

Ints = NDArray[np.int64]
UNKNOWN = 2**31 - 1
"""The price, in cents, that stands for an unknown one. It is dearer than any other."""
VERSION = 1
"""Raise it when the same base gives other columns."""


class Timetables(NamedTuple):
    terminals: list[Terminal]
    services: list[tuple[Mode, str]]
    """Mode and number."""
    runs: Ints
    """Two rows, with a column for each service: its number of calls, and a bit for each weekday."""
    calls: Ints
    """Four rows, with a column for each call: terminal, arrival, departure and fare."""
    notes: list[str]


def tabulate(terminals: list[Terminal], services: Sequence[Service], notes: Sequence[str] = ()) -> Timetables:
    runs = [(len(service.calls), sum(1 << day for day in service.weekdays)) for service in services]
    calls = [call for service in services for call in _priced_calls(service)]
    named = [(service.mode, service.number) for service in services]
    return Timetables(terminals, named, _rows(runs, 2), _rows(calls, 4), list(notes))


def save_columns(columns: Timetables, path: Path, position: object) -> None:
    """The file is only a short cut, so a folder that cannot be written is no error."""
    texts = orjson.dumps([VERSION, position, columns.terminals, columns.services, columns.notes], default=list)
    draft = path.with_name(f".{os.getpid()}-{path.name}")
    with suppress(OSError):
        try:
            np.savez(draft, texts=np.frombuffer(texts, np.uint8), runs=columns.runs, calls=columns.calls)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def load_columns(path: Path, position: Sequence[object]) -> Timetables | None:
    """Return None unless the file was saved, whole, at this position of the base."""
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), path.open("rb") as file, np.load(file) as saved:
        version, saved_at, terminals, services, notes = orjson.loads(saved["texts"].tobytes())
        if (version, saved_at) == (VERSION, list(position)):
            return Timetables([Terminal(*row) for row in terminals], services, saved["runs"], saved["calls"], notes)
    return None


def _priced_calls(service: Service) -> Iterator[tuple[int, ...]]:
    """A fare that is no higher than an earlier one would make a ride free, so it counts as unknown."""
    highest = -1
    for terminal, arrival, departure, fare in service.calls:
        cents = UNKNOWN if fare is None else round(fare * 100)
        if highest < cents < UNKNOWN:
            highest = cents
        else:
            highest, cents = max(highest, 0), UNKNOWN
        yield terminal, arrival, departure, cents


def _rows(records: Sequence[tuple[int, ...]], width: int) -> Ints:
    return np.ascontiguousarray(np.array(records, np.int64).reshape(-1, width).T)
