"""Named leases, by which processes on any number of machines take turns."""

import os
import secrets
import socket
import time
from pathlib import Path

from sqlalchemy import delete, insert, select, update

from kb_builder.store import tables
from kb_builder.store.database import Database

leases = tables.leases.c


def this_process() -> str:
    # Containers may share a host name while their process ids mean different things.
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0} {os.getpid()}"


def has_died(process: str) -> bool:
    """Only a process of this machine can be known to have."""
    machine, pid = process.split(" ")[:2]
    if machine != this_process().split(" ")[0] or os.name != "posix":
        return False
    try:
        os.kill(int(pid), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


class Leases:
    """A lease belongs to this object, unless an `owner` tells several holders in one process apart."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._token = secrets.token_hex(4)

    def take(self, name: str, seconds: float, owner: str | None = None, not_before: float = 0.0) -> float | None:
        """Take or renew a lease, and return the time before which it may not be used. None if another holds it."""
        holder = self._holder(owner)
        with self._database.writing() as connection:
            held = connection.execute(select(tables.leases).where(leases.name == name)).first()
            if held and held.owner not in (None, holder) and held.expires > time.time() and not has_died(held.owner):
                return None
            not_before = max(not_before, held.not_before if held else 0.0)
            connection.execute(delete(tables.leases).where(leases.name == name))
            connection.execute(insert(tables.leases).values((name, holder, time.time() + seconds, not_before)))
            return not_before

    def release(self, name: str, not_before: float = 0.0, owner: str | None = None) -> None:
        mine = update(tables.leases).where(leases.name == name, leases.owner == self._holder(owner))
        with self._database.writing() as connection:
            connection.execute(mine.values(owner=None, not_before=not_before or leases.not_before))

    def _holder(self, owner: str | None) -> str:
        return f"{this_process()} {owner or self._token}"
