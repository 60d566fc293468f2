"""One host: the lease that makes its requests this process's alone, and patience with its failures."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import uniform

from kb_builder.expansion.run import Run
from kb_builder.sites.fetching import Fetched, Fetcher, FetchError
from kb_builder.sites.pace import FINE, MAX_WAIT
from kb_builder.sites.requests import PageRequest

TRIES = 5
FIRST_BACK_OFF = 0.25
LEASE = 30
RENEWAL = 1
UNANSWERED = 5
"""So many requests in a row that get no answer in all their tries mean that the host is down."""
MAX_VISITS = 320


class Host:
    def __init__(self, name: str, run: Run, fetcher: Fetcher) -> None:
        self.name, self.run, self.fetcher = name, run, fetcher
        self._pace = fetcher.pace(name)
        self._lease = f"host:{name}"
        self._unanswered = 0

    @property
    def visits(self) -> int:
        """How many requests to have under way: enough to keep the pace while some are being read or backing off."""
        return max(2 * self._pace.concurrency, int(min(MAX_VISITS, 1 / max(self._pace.interval, 1e-6))))

    async def take(self) -> bool:
        not_before = await asyncio.to_thread(self.run.store.leases.take, self._lease, LEASE, self.run.owner)
        self._pace.next_at = max(self._pace.next_at, not_before or 0)
        return not_before is not None

    @asynccontextmanager
    async def leased(self) -> AsyncIterator[None]:
        """Hold the lease that `take` gave. With it, the next holder gets the time at which it may go on."""
        done = asyncio.Event()
        renewing = asyncio.create_task(self._renew(done))
        try:
            yield
        finally:
            done.set()
            await asyncio.gather(renewing, return_exceptions=True)
            await asyncio.to_thread(self.run.store.leases.release, self._lease, self._pace.next_at, self.run.owner)

    async def _renew(self, done: asyncio.Event) -> None:
        take = partial(self.run.store.leases.take, self._lease, LEASE, self.run.owner)
        while not done.is_set():
            # Should this process be killed, the next must not ask sooner than this one still might have.
            is_slow = self._pace.interval > FINE
            not_before = max(self._pace.next_at, time.time() + is_slow * (RENEWAL + self._pace.interval))
            if await asyncio.to_thread(take, not_before) is None:
                self.run.give_up(self.name, f"Another process has taken over {self.name}.")
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), RENEWAL)

    async def fetch(self, request: PageRequest, etag: str | None, last_modified: str | None) -> Fetched:
        for tried in range(TRIES):
            try:
                answer = await self.fetcher.fetch(request, etag, last_modified)
            except FetchError as error:
                if not error.retry or tried + 1 == TRIES:
                    self._note(error)
                    raise
                await asyncio.sleep(FIRST_BACK_OFF * 2**tried * uniform(1, 1.25))
            else:
                break
        self._unanswered = 0
        return answer

    def _note(self, error: FetchError) -> None:
        self._unanswered = self._unanswered + 1 if error.retry and error.status is None else 0
        if self._unanswered >= UNANSWERED:
            self.run.give_up(self.name, f"{self.name} does not answer.")
        elif self._pace.next_at - time.time() > MAX_WAIT + self._pace.interval:
            self.run.give_up(self.name, f"{self.name} has asked for a long pause.")
