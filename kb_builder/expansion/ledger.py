"""The loop's dealings with the queue: due requests come out, and answers go in, many to a transaction."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from kb_builder.expansion.planning import Planner
from kb_builder.expansion.run import Run
from kb_builder.garbage import without_collection
from kb_builder.sites.requests import PageRequest
from kb_builder.store.model import Answered, Asked, Change, Memo

BATCH = 500
"""Pages to a transaction, unless someone is waiting for it."""
MAX_DELAY = 1.0
MAX_BYTES = 32 * 2**20


class Ledger:
    def __init__(self, run: Run, planner: Planner, notes: Callable[[], Mapping[str, Memo]]) -> None:
        self.run, self.planner, self._notes = run, planner, notes
        self._taken: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        """By host, the requests that are under way, or answered and not yet written, and whether each is new."""
        self._answers: list[Answered] = []
        self._links: list[tuple[PageRequest, int]] = []
        self._load = 0.0
        self._waiting = 0
        self._wanted = asyncio.Event()
        self._written = asyncio.Event()
        self._is_closing = False

    async def due(self, host: str) -> AsyncIterator[Asked]:
        """Yield a host's requests, and those that their answers lead to, until none is due or under way."""
        run, taken = self.run, self._taken[host]
        while host not in run.given_up and (queries := run.open_queries()):
            written, skip, has_new = self._written, set(taken), any(taken.values())
            batch = await asyncio.to_thread(run.store.queue.due, host, run.id, BATCH, skip, queries)
            # What is new, and whatever that leads to, has the first claim on a budget.
            if run.has_budget and (has_new or any(asked.answered_at is None for asked in batch)):
                batch = [asked for asked in batch if asked.answered_at is None]
            for asked in batch:
                site = run.sites[asked.request.site]
                if host not in run.given_up and run.is_open(site, site.queries[asked.request.query]):
                    taken[asked.request.id] = asked.answered_at is None
                    yield asked
            if not batch and not skip:
                return
            if not batch:
                await self._await(written)

    def under_way(self, host: str) -> int:
        return len(self._taken[host])

    async def submit(self, answer: Answered, links: Iterable[PageRequest] = ()) -> None:
        self._answers.append(answer)
        self._links += [(link, answer.request.depth + 1) for link in links]
        size = sum(len(prepared.body or b"") + 300 * len(prepared.observations) for prepared in answer.pages)
        self._load += max(1, len(answer.pages)) / BATCH + size / MAX_BYTES
        if self._waiting or self._load >= 1:
            self._wanted.set()
        if self._load >= 1.5:
            await self._await(self._written)

    async def flush(self) -> None:
        self._wanted.set()
        # A write that is under way does not hold what was submitted after it began.
        await self._await(self._written)
        if self._answers:
            await self._await(self._written)

    async def _await(self, written: asyncio.Event) -> None:
        self._waiting += 1
        if self._answers:
            self._wanted.set()
        try:
            await written.wait()
        finally:
            self._waiting -= 1

    async def keep_writing(self) -> None:
        # Always the same thread: each that wrote would keep the memory of a batch, and of the database's cache.
        with ThreadPoolExecutor(1) as thread:
            await self._write_in(thread)

    async def _write_in(self, thread: ThreadPoolExecutor) -> None:
        while self._answers or not self._is_closing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), MAX_DELAY)
            self._wanted.clear()
            answers, links = self._answers, self._links
            self._answers, self._links, self._load = [], [], 0
            if answers:
                requests = [answer.request for answer in answers]
                await asyncio.wrap_future(thread.submit(self._write, answers, links, self._notes()))
                for request in requests:
                    self._taken[request.host].pop(request.id, None)
            self._written.set()
            self._written = asyncio.Event()

    def close(self) -> None:
        """Let `keep_writing` end, once all is written."""
        self._is_closing = True
        self._wanted.set()

    @without_collection()
    def _write(self, answers: list[Answered], links: list[tuple[PageRequest, int]], notes: Mapping[str, Memo]) -> None:
        plan = partial(self.planner.following, answers, links)
        self._count(answers, self.run.store.write(self.run.id, answers, plan, notes))
        answers.clear()  # Or the next collection would go through all their rows.

    def _count(self, answers: list[Answered], changes: list[Change]) -> None:
        report = self.run.report
        for answer in answers:
            for problem in (problem for prepared in answer.pages for problem in prepared.problems):
                report.set_aside += problem.property is None
                report.unreadable += problem.property is not None
        for before, after in changes:
            report.added += before is None
            report.removed += after is None
