"""Reading pages on the other cores, once a run is large enough to pay for starting them."""

import asyncio
import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from math import inf
from typing import Any, TypeVar

from kb_builder.expansion.reading import Job, Look, Recipe, read_page, read_pages

WORTHWHILE = 0.2
"""Seconds of reading that must be known to lie ahead. A crawl mostly finds much more as it goes."""
BUSY = 0.15
"""The share of this process's time that reading must be able to take. Under a polite rate it never does."""
BATCH = 48
QUEUED = 3
"""Batches for each worker, so that it has the next at hand however long this process is busy."""
LATELY, SPARING = 0.2, 0.55
"""Seconds, and the share of them in which a process with time to spare is busy."""
MAX_PROCESSES = 8
LARGE = 1_000_000
"""Bytes of pages that would hold up the event loop."""
PIPE_BYTES = 2**20

T = TypeVar("T")
Looks = list[Look | Exception]
Waiting = tuple[Job, "asyncio.Future[Look]"]


class Pool:
    """While it fetches, this process keeps a core to itself, and reads what the workers on the others leave over."""

    def __init__(self, processes: int | None, rate: float) -> None:
        """`rate` is the most pages that may come in a second: infinite if they come from the archive."""
        spare = _cores() - (rate < inf or _cores() == 1)
        self._processes = min(spare, MAX_PROCESSES) if processes is None else processes
        self._rate = rate
        self._executor: Any = None
        self._learning = ThreadPoolExecutor(1)
        self._is_warm = False
        self._waiting: dict[Recipe, list[Waiting]] = {}
        self._sent: set[asyncio.Future[Looks]] = set()
        self._kept: set[asyncio.Future[Looks]] = set()
        self._pickled = lru_cache(maxsize=256)(pickle.dumps)
        self._spent, self._read = 0.0, 0
        self._checked = time.monotonic(), time.process_time()

    def expect(self, pages: int) -> None:
        """Start the workers if so many pages are worth it. Until they are up, pages are still read here."""
        if self._executor or not self._processes or self._read < 5:
            return
        each = self._spent / self._read
        if pages * each >= WORTHWHILE and self._rate * each >= BUSY:
            # Unlike multiprocessing, loky neither forks a process that has threads nor runs the caller's script again.
            from loky import ProcessPoolExecutor

            self._executor = ProcessPoolExecutor(self._processes, initializer=_set_up, initargs=(os.getpid(),))
            _widen_pipes(self._executor)
            self._executor.submit(int).add_done_callback(lambda done: setattr(self, "_is_warm", not done.exception()))

    def read(self, recipe: Recipe, job: Job) -> "asyncio.Future[Look]":
        loop = asyncio.get_running_loop()
        self._waiting.setdefault(recipe, []).append((job, look := loop.create_future()))
        loop.call_soon(self._share_out)
        return look

    async def learn(self, work: Callable[[], T]) -> T:
        """One thread does all the learning: more would only crowd out the fetching and the store."""
        return await asyncio.wrap_future(self._learning.submit(work))

    def close(self) -> None:
        self._is_warm = False
        self._waiting.clear()
        self._learning.shutdown(cancel_futures=True)
        if self._executor:
            self._executor.shutdown(wait=False)

    def _share_out(self) -> None:
        """Pages gather while the readers are busy, so batches grow with the load."""
        while self._is_warm and len(self._sent) < QUEUED * self._processes:
            if self._backlog() < (1 if len(self._sent) < self._processes else BATCH):
                break
            self._start(self._read_there, self._sent)
        if self._waiting and not self._kept and (not self._is_warm or (self._backlog() >= BATCH and self._has_time())):
            self._start(self._read_here, self._kept)

    def _backlog(self) -> int:
        return sum(map(len, self._waiting.values()))

    def _has_time(self) -> bool:
        """Whether this process has lately had time to spare. If not, reading here would leave the workers idle."""
        (since, used), now = self._checked, time.monotonic()
        if now - since < LATELY:
            return False
        self._checked = now, time.process_time()
        return self._checked[1] - used < SPARING * (now - since)

    def _start(
        self, read: Callable[[Recipe, list[Job]], Awaitable[Looks]], among: set["asyncio.Future[Looks]"]
    ) -> None:
        recipe = next(iter(self._waiting))
        waiting = self._waiting.pop(recipe)
        if waiting[BATCH:]:
            self._waiting[recipe] = waiting[BATCH:]
        among.add(batch := asyncio.ensure_future(read(recipe, [job for job, _ in waiting[:BATCH]])))
        batch.add_done_callback(among.discard)
        batch.add_done_callback(partial(self._deliver, waiting[:BATCH]))

    async def _read_here(self, recipe: Recipe, jobs: Sequence[Job]) -> Looks:
        def read() -> Looks:
            started = time.thread_time()
            looks = _read_all(recipe, jobs)
            self._spent, self._read = self._spent + time.thread_time() - started, self._read + len(jobs)
            return looks

        return await asyncio.to_thread(read) if _is_large(jobs) else read()

    async def _read_there(self, recipe: Recipe, jobs: Sequence[Job]) -> Looks:
        from loky import BrokenProcessPool

        try:
            # loky's own pickler calls back into Python for each object.
            sent: Future[bytes] = self._executor.submit(_work, self._pickled(recipe), pickle.dumps(jobs))
            looks: Looks = pickle.loads(await asyncio.wrap_future(sent))
        except BrokenProcessPool:
            self._is_warm = False
            return await self._read_here(recipe, jobs)
        return looks

    def _deliver(self, waiting: Sequence[Waiting], batch: "asyncio.Future[Looks]") -> None:
        self._share_out()
        if batch.cancelled():
            return
        error = batch.exception()
        for (_, look), result in zip(waiting, [error] * len(waiting) if error else batch.result(), strict=True):
            if look.done():
                continue
            if isinstance(result, BaseException):
                look.set_exception(result)
            else:
                look.set_result(result)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _widen_pipes(executor: Any) -> None:
    """A batch that does not fit holds up its worker at every piece, until this process has a turn to pass that on."""
    if sys.platform == "linux":
        from fcntl import F_SETPIPE_SZ, fcntl

        with suppress(PermissionError):
            for queue in (executor._call_queue, executor._result_queue):
                fcntl(queue._writer.fileno(), F_SETPIPE_SZ, PIPE_BYTES)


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
    return pickle.dumps(_read_all(_recipe(recipe), pickle.loads(jobs)))


def _is_large(jobs: Sequence[Job]) -> bool:
    return sum(len(job.page.body) for job in jobs) > LARGE


def _read_all(recipe: Recipe, jobs: Sequence[Job]) -> Looks:
    if jobs[1:] and not _is_large(jobs):
        with suppress(Exception):  # One by one, below, shows which page it was.
            return [*read_pages(recipe, jobs)]
    looks: Looks = []
    for job in jobs:
        try:
            looks.append(read_page(recipe, job))
        except Exception as error:
            looks.append(error)
    return looks
