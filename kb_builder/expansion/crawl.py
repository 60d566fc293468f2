"""A run while it is under way: its readers, its writer, and the answers that wait to be judged again."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from math import inf
from typing import Any, TypeVar

from kb_builder.expansion.chain import Chain
from kb_builder.expansion.learning import Learner
from kb_builder.expansion.ledger import Ledger
from kb_builder.expansion.memos import RequestMemo
from kb_builder.expansion.planning import Planner
from kb_builder.expansion.pool import Pool
from kb_builder.expansion.reader import QueryReader
from kb_builder.expansion.retraction import EVERYTHING, Siblings, Verdict, judge
from kb_builder.expansion.run import QueryName, Run
from kb_builder.store.model import Answered, Asked, Memo

FAILURES_IN_A_ROW = 20
"""After so many, a query stops for this run. Requests that failed before do not count, or they would block the rest."""
MAX_DOUBTS = 10_000
HEARTBEAT = 2

T = TypeVar("T")


class Crawl:
    def __init__(self, run: Run, tasks: asyncio.TaskGroup, rate: float) -> None:
        self.run, self._tasks = run, tasks
        self.pool = Pool(run.options.processes, rate)
        self.planner = Planner(run)
        self.ledger = Ledger(run, self.planner, self._notes)
        self.started: set[asyncio.Task[None]] = set()
        self._readers: dict[QueryName, QueryReader] = {}
        self._opening = asyncio.Lock()
        self._doubts: list[tuple[Asked, Chain, QueryReader]] = []
        self._outdated: list[tuple[str, QueryReader]] = []
        self._beat = time.monotonic()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._tasks.create_task(work)
        self.started.add(task)
        task.add_done_callback(self.started.discard)
        return task

    async def goes_on(self) -> bool:
        """Through the store, other processes see the progress and can ask for a stop."""
        run = self.run
        if time.monotonic() - self._beat > HEARTBEAT:
            self._beat = time.monotonic()
            run.report.stopped |= (await asyncio.to_thread(run.store.runs.get, run.id)).stop_asked
            if not run.is_shared:
                self.start(asyncio.to_thread(run.store.runs.update, run.id, run.report.as_json()))
        return run.goes_on()

    async def due_hosts(self) -> set[str]:
        run = self.run
        due = await asyncio.to_thread(run.store.queue.due_hosts, run.id, run.open_queries())
        run.report.due = sum(due.values())
        self.pool.expect(run.report.due)
        return due.keys() - run.given_up

    async def reader(self, site: str, query: str) -> QueryReader:
        if (site, query) not in self._readers:
            async with self._opening:
                if (site, query) not in self._readers:
                    config = self.run.sites[site]
                    learner = await asyncio.to_thread(Learner, self.run, config, config.queries[query])
                    self._readers[site, query] = QueryReader(self.run, self.pool, learner)
        return self._readers[site, query]

    async def readers(self, every: bool) -> list[QueryReader]:
        """Return those that this run has used, or one for every query."""
        if every:
            return [await self.reader(site.name, query.name) for site, query in self.run.queries()]
        return list(self._readers.values())

    def _notes(self) -> dict[str, Memo]:
        return {name: note for reader in self._readers.values() for name, note in reader.learner.notes().items()}

    async def turns_away(self, asked: Asked, reader: QueryReader) -> bool:
        """Settle a request that must not be asked, and say whether it was one."""
        request, most = asked.request, reader.query.max_depth
        if reader.asker.is_outdated(request):
            self._outdated.append((request.id, reader))
            await self.ledger.submit(Answered(request))
        elif request.depth > most:
            reason = f'has gone "max_depth" ({most}) steps from its seeds, and grows no further.'
            self.run.report.note(f"{reader.name} {reason}")
            await self.ledger.submit(Answered(request, done=False, error=f"The query {reason}"))
        else:
            return False
        return True

    async def settle(self, asked: Asked, chain: Chain, reader: QueryReader) -> None:
        run = self.run
        if not (chain.error or chain.is_cut or chain.is_partial):
            reader.siblings.count(chain.counts, RequestMemo(**asked.memo).counts)
            run.report.empty += not (chain.counts or chain.links or chain.kept)
        if not chain.error:
            reader.failures_in_a_row = 0
        elif not asked.error:
            reader.failures_in_a_row += 1
            if reader.failures_in_a_row == FAILURES_IN_A_ROW:
                name = (reader.site.name, reader.query.name)
                run.give_up(name, f"{reader.name} has stopped after {FAILURES_IN_A_ROW} failures in a row.")
        verdict = judge(asked, chain, reader.learner.recipe.covers, run.id, None)
        if reader.sameness.doubts(asked.request, chain):
            verdict = _unanswered(asked)
        if (verdict.needs_siblings or chain.misread_by is not None) and len(self._doubts) < MAX_DOUBTS:
            self._doubts.append((asked, chain, reader))
        else:
            self._report(verdict, reader)
        await self.ledger.submit(verdict.answer, chain.links)

    async def reconsider(self) -> None:
        """Judge the doubtful answers again, now that it is known how their siblings fared."""
        doubts, self._doubts = self._doubts, []
        for asked, chain, reader in doubts:
            recipe = reader.learner.recipe
            is_superseded = any((page.wrapper or 0) < reader.learner.history.superseded for page in chain.pages)
            if chain.misread_by not in (None, recipe.version or 0) or (is_superseded and not chain.error):
                # Another page has led to a new wrapper since, so the request is due again.
                await self.ledger.submit(Answered(asked.request, done=False))
                continue
            verdict = judge(asked, chain, recipe.covers, self.run.id, self._siblings(reader))
            if reader.sameness.is_proven and not chain.error:
                verdict = _unanswered(asked)
            self._report(verdict, reader)
            if not (verdict.needs_siblings or chain.error):
                await self.ledger.submit(verdict.answer)
        await self.ledger.flush()

    async def drop_outdated(self) -> None:
        """Requests made with other placeholders go, with their facts, once their successors have been answered."""
        outdated, self._outdated = self._outdated, []
        ids = [id for id, reader in outdated if reader.siblings.have[EVERYTHING]]
        if ids and self.run.report.ok:
            await asyncio.to_thread(self.run.store.drop_requests, self.run.id, ids)

    def _siblings(self, reader: QueryReader) -> Siblings:
        """The site's other queries vouch for one that asked a single request."""
        own = reader.siblings
        if own.have[EVERYTHING] or own.lost[EVERYTHING] > 1:
            return own
        others = (other.siblings.have[EVERYTHING] for other in self._readers.values() if other.site is reader.site)
        return Siblings(Counter({EVERYTHING: sum(others)}), own.lost)

    def _report(self, verdict: Verdict, reader: QueryReader) -> None:
        request, error = verdict.answer.request, verdict.answer.error
        if error:
            place = "" if error.startswith("http") else f"{request.url}: "
            self.run.report.fail(f"{reader.name}: {place}{error}")
        if verdict.note:
            self.run.report.note(f"{reader.name}: {verdict.note} {reader.learner.objection or ''}".strip())


def _unanswered(asked: Asked) -> Verdict:
    error = 'The site gives the same records whatever it is asked. Check the names of the fields in "url" or "form".'
    return Verdict(Answered(asked.request, done=False, error=error), needs_siblings=True)


async def for_each(items: AsyncIterator[T], work: Callable[[T], Coroutine[Any, Any, None]], at_once: int) -> None:
    places = asyncio.Semaphore(at_once)
    async with asyncio.TaskGroup() as tasks:
        await places.acquire()
        async for item in items:
            tasks.create_task(work(item)).add_done_callback(lambda _: places.release())
            await places.acquire()


@asynccontextmanager
async def crawling(run: Run, rate: float = inf) -> AsyncIterator[Crawl]:
    """On leaving, work that is under way is dropped, and every answer that is complete is written.

    `rate` is the most pages that may come in a second.
    """
    try:
        async with asyncio.TaskGroup() as tasks:
            crawl = Crawl(run, tasks, rate)
            tasks.create_task(crawl.ledger.keep_writing())
            try:
                yield crawl
                for task in crawl.started:
                    task.cancel()
                await asyncio.gather(*crawl.started, return_exceptions=True)
                await crawl.reconsider()
                for reader in await crawl.readers(every=False):
                    reader.note_if_barren()
                crawl.ledger.close()
            finally:
                crawl.pool.close()
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise error from error.__cause__
