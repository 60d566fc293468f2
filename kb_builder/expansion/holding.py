"""Keeping a lease for as long as some long work takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from uuid import uuid4

from kb_builder.errors import StoreError
from kb_builder.store.base import Store

LEASE_SECONDS = 30


@contextmanager
def holding(store: Store, name: str) -> Iterator[bool]:
    """Give False, and hold nothing, if another has the lease."""
    owner = uuid4().hex
    if store.leases.take(name, LEASE_SECONDS, owner) is None:
        yield False
        return
    try:
        with repeating(lambda: store.leases.take(name, LEASE_SECONDS, owner), LEASE_SECONDS / 6):
            yield True
    finally:
        store.leases.release(name, owner=owner)


@contextmanager
def repeating(write: Callable[[], object], seconds: float) -> Iterator[None]:
    """Write to the store again and again, from a thread, until the block is left."""
    done = Event()

    def repeat() -> None:
        while not done.wait(seconds):
            with suppress(StoreError):  # The work itself meets the same trouble, and reports it.
                write()

    thread = Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
