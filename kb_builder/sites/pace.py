"""How fast one host may be asked."""

import asyncio
import time
from datetime import UTC
from email.utils import parsedate_to_datetime

MAX_WAIT = 120
"""Seconds. A host that asks for a longer pause is left for a later run."""
MAX_PAUSE = 24 * 3600

FINE = 0.01
"""Timers cannot keep intervals under this one by one, so those are kept on average."""


class TooLongToWait(Exception):
    pass


class Pace:
    """Use it as a context manager around each request."""

    def __init__(self, rate: float, concurrency: int) -> None:
        self.interval = 1 / rate
        self.concurrency = concurrency
        self.next_at = 0.0
        """The earliest time for the next request, in seconds since the epoch."""
        self._places = asyncio.Semaphore(concurrency)
        self._line = asyncio.Lock()

    async def __aenter__(self) -> None:
        await self._places.acquire()
        try:
            async with self._line:
                while (wait := self.next_at - time.time()) > 0:
                    if wait > MAX_WAIT + self.interval:
                        raise TooLongToWait
                    await asyncio.sleep(min(wait, 1))
                lateness = min(-wait, FINE / 2) if self.interval < FINE else 0
                self.pause(self.interval - lateness)
        except BaseException:
            self._places.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._places.release()

    def pause(self, seconds: float) -> None:
        self.next_at = max(self.next_at, time.time() + min(seconds, MAX_PAUSE))

    def slow_to(self, interval: float) -> None:
        if interval > self.interval:
            self.interval = min(interval, MAX_PAUSE)
            self.pause(self.interval)


def retry_after(header: str, server_date: str | None) -> float:
    """Return the seconds that a Retry-After header asks for. A date counts by the server's own clock."""
    try:
        return max(0.0, float(header))
    except ValueError:
        until = _moment(header)
        return until - (_moment(server_date or "") or time.time()) if until else 0


def _moment(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None
