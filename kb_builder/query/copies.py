"""The published copies of an index.

pyoxigraph cannot read a store that another process is writing. So a copy never changes once it is published:
an update starts from hard links to its files, and a copy is deleted when no reader holds it.
"""

import fcntl
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_VERSION = 1


class Copy(NamedTuple):
    name: str
    position: tuple[str, int]
    """The database's, when the copy was made."""
    ontology: str | None
    entailment: str
    """Digests: of the ontology's files, and of what they entail."""
    prefixes: dict[str, str]
    terms: list[str]
    individuals: dict[str, str]
    """The id of each named individual's entity, by its IRI."""


class Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._pointer = self.folder / "current.json"

    def current(self) -> Copy | None:
        """None if there is none that this version can use."""
        with suppress(FileNotFoundError, ValueError, TypeError, KeyError):
            fields = json.loads(self._pointer.read_bytes())
            fields["position"] = tuple(fields["position"])
            if fields.pop("version") == _VERSION and self._exists(copy := Copy(**fields)):
                return copy
        return None

    @contextmanager
    def hold(self, copy: Copy) -> Iterator[bool]:
        """Keep a copy from being deleted. Yield False if it is too late."""
        with _locked(self.folder / copy.name, fcntl.LOCK_SH) as held:
            yield held and self._exists(copy)

    @contextmanager
    def turn_to_write(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with _locked(self.folder, fcntl.LOCK_EX):
            yield

    def publish(self, copy: Copy) -> None:
        draft = self._pointer.with_suffix(".new")
        draft.write_text(json.dumps({"version": _VERSION, **copy._asdict()}))
        draft.replace(self._pointer)
        self._sweep(keep=copy.name)

    def withdraw(self) -> None:
        self._pointer.unlink(missing_ok=True)
        self._sweep(keep=None)

    def _sweep(self, keep: str | None) -> None:
        """Delete the copies that are not held, half-built ones included."""
        for other in self.folder.iterdir():
            if other.is_dir() and other.name != keep:
                with _locked(other, fcntl.LOCK_EX | fcntl.LOCK_NB) as unused:
                    if unused:
                        shutil.rmtree(other, ignore_errors=True)

    def _exists(self, copy: Copy) -> bool:
        return (self.folder / copy.name / "CURRENT").exists()


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[bool]:
    """The lock is between threads as well as processes, and goes with a process that is killed."""
    descriptor, locked = None, False
    try:
        with suppress(FileNotFoundError, BlockingIOError):
            descriptor = os.open(folder, os.O_RDONLY)
            fcntl.flock(descriptor, how)
            locked = True
        yield locked
    finally:
        if descriptor is not None:
            if locked:
                fcntl.flock(descriptor, fcntl.LOCK_UN)  # closing is not enough if a forked child shares it
            os.close(descriptor)
