"""What the server keeps between requests, and forgets when it stops."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from kb_builder.errors import KbError
from kb_builder.web.words import later

T = TypeVar("T")

log = logging.getLogger(__name__)


class Recent(Generic[T]):
    """The latest few things, each under a key that cannot be guessed."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._things: dict[str, T] = {}

    def keep(self, thing: T) -> str:
        key = secrets.token_hex(8)
        with self._lock:
            self._things[key] = thing
            if len(self._things) > self._size:
                del self._things[next(iter(self._things))]
        return key

    def get(self, key: str) -> T | None:
        return self._things.get(key)


@dataclass
class Errand(Generic[T]):
    """Work that outlasts the request that asked for it."""

    stop: threading.Event = field(default_factory=threading.Event)
    started: threading.Event = field(default_factory=threading.Event)
    """Set by the work once it is under way, and at the latest when it ends."""
    ended: threading.Event = field(default_factory=threading.Event)
    lines: list[str] = field(default_factory=list)
    result: T | None = None
    error: str | None = None


class Background(Generic[T]):
    """Runs one errand at a time."""

    def __init__(self) -> None:
        self.errand: Errand[T] | None = None
        self._busy = threading.Lock()

    def start(self, work: Callable[[Errand[T]], T]) -> Errand[T]:
        if not self._busy.acquire(blocking=False):
            raise KbError(later("That is already under way. Wait until it has finished."))
        errand = self.errand = Errand[T]()
        threading.Thread(target=self._do, args=(work, errand), daemon=True).start()
        return errand

    def finish(self, seconds: float) -> None:
        if self.errand:
            self.errand.stop.set()
            self.errand.ended.wait(seconds)

    def _do(self, work: Callable[[Errand[T]], T], errand: Errand[T]) -> None:
        try:
            errand.result = work(errand)
        except (KbError, OSError) as error:
            errand.error = str(error)
        except Exception:
            log.exception("An errand failed")
            errand.error = later("Something went wrong in kb-builder itself. The server's log has the details.")
        finally:
            self._busy.release()
            errand.ended.set()
            errand.started.set()
