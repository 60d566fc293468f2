"""Worker processes, started when needed and kept for the next query."""

import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, LifoQueue
from threading import BoundedSemaphore
from typing import Any

from kb_builder.errors import QueryError
from kb_builder.query.jobs import LimitError, QueryJob

MAX_WORKERS = 8


class Worker:
    def __init__(self) -> None:
        # Not multiprocessing, which would run the caller's main module again.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kb_builder.query.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._busy = False

    @property
    def ready(self) -> bool:
        return not self._busy and self._process.poll() is None

    def run(self, job: QueryJob) -> tuple[str, Iterator[bytes]]:
        """Return the format of the answer, and its bytes as they come."""
        assert self._process.stdin
        self._busy = True
        with suppress(BrokenPipeError):  # the next read says why
            self._process.stdin.write(pickle.dumps(job))
            self._process.stdin.flush()
        return self._receive(job), iter(lambda: self._receive(job), None)

    def _receive(self, job: QueryJob) -> Any:
        assert self._process.stdout
        try:
            message = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise _cause_of_end(self._process.wait(), job) from None
        self._busy = isinstance(message, str | bytes)
        if isinstance(message, QueryError):
            raise message
        return message

    def stop(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()


def _cause_of_end(code: int, job: QueryJob) -> QueryError:
    match -code:
        case signal.SIGALRM:
            return LimitError(f"The query was stopped at the time limit of {job.limits.seconds:g} s.")
        case signal.SIGABRT:
            return LimitError(f"The query was stopped at the memory limit of {job.limits.megabytes} MB.")
        case signal.SIGSEGV | signal.SIGBUS:
            return LimitError("The query is nested too deeply, or chains too many patterns or operators.")
    return QueryError(f"The process that ran the query ended with code {code}.")


class Workers:
    """Safe to use from many threads. Callers past MAX_WORKERS wait their turn."""

    def __init__(self) -> None:
        self._idle: LifoQueue[Worker] = LifoQueue()
        self._turns = BoundedSemaphore(MAX_WORKERS)

    @contextmanager
    def worker(self) -> Iterator[Worker]:
        with self._turns:
            worker = next(self._take_ready(), None) or Worker()
            try:
                yield worker
            finally:
                if worker.ready:
                    self._idle.put(worker)
                else:
                    worker.stop()

    def _take_ready(self) -> Iterator[Worker]:
        with suppress(Empty):
            while worker := self._idle.get_nowait():
                if worker.ready:
                    yield worker
                else:
                    worker.stop()

    def close(self) -> None:
        for worker in self._take_ready():
            worker.stop()
