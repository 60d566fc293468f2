"""Keeping chains of pages apart on a site that remembers which form it showed last."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    """A query's chains run one at a time, until an answer has shown that its pages carry no form state."""

    def __init__(self) -> None:
        self._has_state: dict[str, bool] = {}
        self._holder: str | None = None
        self._ticket = 0
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def chain(self, query: str) -> AsyncIterator[None]:
        ticket = None
        if self._has_state.get(query, True):
            await self._lock.acquire()
            self._holder, ticket = query, self._ticket
            if not self._has_state.get(query, True):
                self._release()
        try:
            yield
        finally:
            if ticket == self._ticket:
                self._release()

    def note(self, query: str, has_state: bool) -> None:
        self._has_state[query] = has_state or self._has_state.get(query, False)
        if self._holder == query and not self._has_state[query]:
            self._release()

    def note_failure(self, query: str) -> None:
        """One bad page must not hold up the rest, so the next chain finds out in its place."""
        if self._holder == query and query not in self._has_state:
            self._release()

    def _release(self) -> None:
        self._holder = None
        self._ticket += 1
        self._lock.release()
