"""Reading pages on the other cores, once a run is large enough to pay for starting them."""

import asyncio
import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from kb_builder.expansion.reading import Job, Look, Recipe, read_page, read_pages

WORTHWHILE = 1.5
"""Seconds of reading that must lie ahead."""
BUSY = 0.15
"""The share of this process's time that reading must take. Under a polite rate it never does."""
BATCH = 48
LARGE = 200_000
"""Bytes of a page that would hold up the event loop."""

T = TypeVar("T")
Waiting = tuple[Job, "asyncio.Future[Look]"]


class Pool:
    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._executor: Any = None
        self._learning = ThreadPoolExecutor(1)
        self._is_warm = False
        self._waiting: dict[Recipe, list[Waiting]] = {}
        self._batches: set[asyncio.Future[list[Look | Exception]]] = set()
        self._pickled = lru_cache(maxsize=256)(pickle.dumps)
        self._clock = asyncio.get_running_loop().time
        self._spent, self._read, self._since = 0.0, 0, self._clock()

    def expect(self, pages: int) -> None:
        """Start the workers if so many pages are worth it. Until they are up, pages are still read here."""
        spent, read, since = self._spent, self._read, self._since
        if self._executor or not self._processes or read < 20:
            return
        self._spent, self._read, self._since = 0.0, 0, self._clock()
        if pages * spent / read >= WORTHWHILE and spent >= BUSY * (self._clock() - since):
            # Unlike multiprocessing, loky neither forks a process that has threads nor runs the caller's script again.
            from loky import ProcessPoolExecutor

            self._executor = ProcessPoolExecutor(self._processes, initializer=_set_up, initargs=(os.getpid(),))
            self._executor.submit(int).add_done_callback(lambda done: setattr(self, "_is_warm", not done.exception()))

    async def read(self, recipe: Recipe, job: Job) -> Look:
        if self._is_warm:
            look: asyncio.Future[Look] = asyncio.get_running_loop().create_future()
            self._waiting.setdefault(recipe, []).append((job, look))
            asyncio.get_running_loop().call_soon(self._send)
            return await look
        started = self._clock()
        try:
            if len(job.page.body) > LARGE:
                return await asyncio.to_thread(read_page, recipe, job)
            return read_page(recipe, job)
        finally:
            self._spent += self._clock() - started
            self._read += 1

    async def learn(self, work: Callable[[], T]) -> T:
        """One thread does all the learning: more would only crowd out the fetching and the store."""
        return await asyncio.wrap_future(self._learning.submit(work))

    def close(self) -> None:
        self._is_warm = False
        self._learning.shutdown(cancel_futures=True)
        if self._executor:
            self._executor.shutdown(wait=False)

    def _send(self) -> None:
        """Pages gather while the workers are busy, so batches grow with the load."""
        while self._is_warm and self._waiting and len(self._batches) < 2 * self._processes:
            recipe = next(iter(self._waiting))
            waiting = self._waiting.pop(recipe)
            if waiting[BATCH:]:
                self._waiting[recipe] = waiting[BATCH:]
            self._batches.add(sent := asyncio.ensure_future(self._read_batch(recipe, [j for j, _ in waiting[:BATCH]])))
            sent.add_done_callback(partial(self._deliver, waiting[:BATCH]))

    async def _read_batch(self, recipe: Recipe, jobs: Sequence[Job]) -> list[Look | Exception]:
        from loky import BrokenProcessPool

        try:
            # loky's own pickler calls back into Python for each object.
            sent: Future[bytes] = self._executor.submit(_work, self._pickled(recipe), pickle.dumps(jobs))
            looks: list[Look | Exception] = pickle.loads(await asyncio.wrap_future(sent))
            return looks
        except BrokenProcessPool:
            return await asyncio.to_thread(_read_all, self._pickled(recipe), jobs)

    def _deliver(self, batch: Sequence[Waiting], sent: "asyncio.Future[list[Look | Exception]]") -> None:
        self._batches.discard(sent)
        self._send()
        if sent.cancelled():
            return
        error = sent.exception()
        for (_, look), result in zip(batch, [error] * len(batch) if error else sent.result(), strict=True):
            if look.done():
                continue
            if isinstance(result, BaseException):
                look.set_exception(result)
            else:
                look.set_result(result)


def _set_up(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent or os.name != "posix":
            time.sleep(0.2)
        os._exit(1)

    # A signal to the whole process group is the parent's to act on.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.disable()


_recipe = lru_cache(maxsize=256)(pickle.loads)


def _work(recipe: bytes, jobs: bytes) -> bytes:
    # loky collects garbage every second. What outlives a batch is caches, which it need not go through each time.
    gc.collect()
    gc.freeze()
    return pickle.dumps(_read_all(recipe, pickle.loads(jobs)))


def _read_all(recipe: bytes, jobs: Sequence[Job]) -> list[Look | Exception]:
    if sum(len(job.page.body) for job in jobs) < 5 * LARGE:
        with suppress(Exception):  # One by one, below, shows which page it was.
            return [*read_pages(_recipe(recipe), jobs)]
    looks: list[Look | Exception] = []
    for job in jobs:
        try:
            looks.append(read_page(_recipe(recipe), job))
        except Exception as error:
            looks.append(error)
    return looks
