"""A batch: some minutes of the loop, on one site."""

import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from threading import Event
from typing import Any

from kb_builder.errors import KbError
from kb_builder.expansion.events import log_event, log_report
from kb_builder.expansion.holding import holding, repeating
from kb_builder.expansion.loop import expand
from kb_builder.expansion.report import Report
from kb_builder.expansion.run import Options, QueryName, Run
from kb_builder.sites.fetching import run as run_async
from kb_builder.store.base import Store

SECONDS = 300
"""After this long a batch makes way, in case more sites are due than the workers have places."""

SENT, TAKEN, DONE = "sent", "taken", "done"


@dataclass(frozen=True)
class WorkOrder:
    run: int
    site: str
    ticket: str
    """Tells its messages from those of earlier batches."""
    max_pages: int | None
    given_up: list[Any]
    state: str = SENT
    report: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    def save(self, store: Store) -> None:
        store.notes.put(key_of(self.run, self.site), asdict(self))

    @property
    def left(self) -> set[str | QueryName]:
        """`given_up`, whose pairs JSON has turned into lists."""
        return {one if isinstance(one, str) else (one[0], one[1]) for one in self.given_up}


def key_of(run: int, site: str) -> str:
    """Name both the batch's note and the lease of the worker that has it."""
    return f"batch:{run}:{site}"


def stored_batch(store: Store, run: int, site: str) -> WorkOrder | None:
    note = store.notes.get(key_of(run, site))
    return WorkOrder(**note) if note else None


def work_batch(
    store: Store, open_run: Callable[[list[str], Options, int], Run], stop: Event, run_id: int, site: str, ticket: str
) -> None:
    """Do nothing if the message is a repeated or an old one."""

    def waiting() -> WorkOrder | None:
        batch = stored_batch(store, run_id, site)
        return batch if batch and (batch.ticket, batch.state) == (ticket, SENT) else None

    batch, report = waiting(), Report(run_id)
    if batch is None:
        return

    def note(state: str, **outcome: Any) -> None:
        replace(batch, state=state, report=report.as_json(), **outcome).save(store)

    with holding(store, key_of(run_id, site)) as is_mine:
        if not is_mine or not waiting():
            return
        note(TAKEN)
        log_event("batch_started", site=site, run=run_id)
        try:
            run = open_run([site], Options(batch.max_pages, SECONDS, stop, processes=0), run_id)
            run.given_up |= batch.left
            report = run.report
            with repeating(lambda: note(TAKEN), 1):
                run_async(expand(run))
        except Exception as error:
            log_event("error", logging.ERROR, site=site, run=run_id, message=error)
            note(DONE, error=str(error) or type(error).__name__)
            if not isinstance(error, KbError):
                raise
        else:
            note(DONE, given_up=list(run.given_up))
            log_report("batch_finished", report, site=site)
