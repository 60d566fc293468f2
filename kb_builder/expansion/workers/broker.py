"""Celery, with Redis as its broker."""

import socket
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from kb_builder.errors import KbError
from kb_builder.expansion.events import log_event

QUEUE = "kb-builder"
TASK = "kb_builder.work_batch"


@contextmanager
def connected(url: str) -> Iterator[Any]:
    """Give the Celery app, once its broker has answered."""
    if not (find_spec("celery") and find_spec("redis")):
        raise KbError('Workers need an extra: pip install ".[workers]" in the checkout.')
    from celery import Celery
    from kombu.exceptions import OperationalError

    try:
        address = urlsplit(url)
        place = f"{address.hostname}:{address.port or 6379}" if address.scheme in ("redis", "rediss") else None
    except ValueError:
        place = None
    if place is None or not address.hostname:
        raise KbError("The broker should be a Redis URL, such as redis://host:6379/0.")
    with Celery("kb_builder", broker=url, set_as_current=False) as app:
        app.conf.update(
            task_default_queue=QUEUE,
            task_ignore_result=True,
            task_publish_retry=False,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            broker_transport_options={"socket_timeout": 10, "socket_connect_timeout": 10},
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_hijack_root_logger=False,
            worker_redirect_stdouts=False,
        )
        try:
            with app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        except OperationalError as error:
            raise KbError(f"Cannot use Redis at {place}: {error}") from None
        yield app


def send_batch(app: Any, run: int, site: str, ticket: str) -> None:
    """A message that does not arrive is sent again by the caller, whatever the cause."""
    from kombu.exceptions import OperationalError
    from redis import RedisError

    with suppress(OperationalError, RedisError), app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        app.send_task(TASK, (run, site, ticket), connection=connection, ignore_result=True)


def serve(app: Any, work: Callable[[Event, int, str, str], None], places: int) -> None:
    """Work on up to `places` batches at once, until SIGTERM or SIGINT."""
    from celery.signals import worker_ready, worker_shutting_down

    stop = Event()

    def task(run: int, site: str, ticket: str) -> None:
        work(stop, run, site, ticket)

    app.task(task, name=TASK, shared=False)
    worker_ready.connect(lambda **_: log_event("started", machine=socket.gethostname()), weak=False)
    worker_shutting_down.connect(lambda **_: stop.set(), weak=False)
    warnings.filterwarnings("ignore", ".*superuser")  # It advises an option that only Celery's own command has.
    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    app.Worker(pool="threads", concurrency=places, quiet=True, loglevel="ERROR", **alone).start()
    log_event("stopped")
