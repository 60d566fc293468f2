"""`expand` and `reextract`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.place import open_workspace

if TYPE_CHECKING:
    from kb_builder.expansion.report import Report

SHOWN = 10
"""Failures that the closing report spells out."""
LOG_EVERY = 10
"""Seconds between progress lines, where there is no terminal to redraw one in."""

commands = typer.Typer()


@commands.command()
def expand(
    context: typer.Context,
    refresh: Annotated[bool, typer.Option("--refresh", help="Ask every known request again.")] = False,
    max_pages: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after N pages. The next run goes on from there.")
    ] = None,
    site: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this site. May be repeated.")] = None,
    broker: Annotated[
        str | None, typer.Option(metavar="URL", help="Have the workers at this Redis URL do the fetching.")
    ] = None,
) -> None:
    """Fetch what the stored entities lead to, until nothing is due."""
    workspace = open_workspace(context)
    work = partial(workspace.expand_on_workers, broker) if broker else workspace.expand
    _exit_by(watch(partial(work, refresh, max_pages, sites=site or None)))


@commands.command()
def reextract(context: typer.Context) -> None:
    """Read the archived pages again with today's ontology and wrappers, fetching nothing."""
    _exit_by(watch(open_workspace(context).reextract, "Read"))


def _exit_by(report: "Report") -> None:
    raise typer.Exit(0 if report.ok and not report.stopped else 1)


def watch(work: Callable[..., "Report"], verb: str = "Fetched") -> "Report":
    """Call `work(stop=, progress=)`, showing its progress and then its closing report."""
    with stop_on_signal() as stop, _showing_progress() as show:
        report = work(stop=stop, progress=show)
    for line in _closing_lines(report, verb):
        # Messages quote pages, whose control characters could drive a terminal.
        print("".join(letter if letter.isprintable() else " " for letter in line), file=sys.stderr)
    return report


@contextmanager
def stop_on_signal() -> Iterator[threading.Event]:
    """Give an event that SIGINT or SIGTERM sets. A second signal has its usual effect."""
    stop = threading.Event()
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def on_signal(*_: object) -> None:
        stop.set()
        restore()

    for number in usual:
        signal.signal(number, on_signal)
    try:
        yield stop
    finally:
        restore()


@contextmanager
def _showing_progress() -> Iterator[Callable[["Report"], None]]:
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Starting") as status:
            yield lambda report: status.update(_progress_line(report))
        return
    logged = 0.0

    def log(report: "Report") -> None:
        nonlocal logged
        if report.seconds >= logged + LOG_EVERY:
            logged = report.seconds
            print(_progress_line(report), file=sys.stderr)

    yield log


def _progress_line(report: "Report") -> str:
    failed = f", {report.failed:,} failed" if report.failed else ""
    pace = report.pages / max(report.seconds, 1)
    return f"{_many(report.pages, 'page')} ({pace:,.1f} a second), {report.due:,} due, {report.added:,} added{failed}"


def _closing_lines(report: "Report", verb: str) -> Iterator[str]:
    unchanged = f" ({report.unchanged:,} unchanged)" if report.unchanged else ""
    yield f"Run {report.run}: {verb.lower()} {_many(report.pages, 'page')}{unchanged} in {report.seconds:.1f} s."
    yield f"Entities: {_changes(report.added, report.changed, report.removed)}."
    width = max(map(len, report.classes), default=0)
    yield from (f"  {name:<{width}}  {_changes(*counts)}" for name, counts in report.classes.items())
    if report.empty:
        yield f"{_many(report.empty, 'request')} found nothing."
    if report.set_aside or report.unreadable:
        left_out = f"{_many(report.set_aside, 'record')} and {_many(report.unreadable, 'unreadable value')}"
        yield f'Set aside: {left_out}. "kb-builder changes {report.run} --set-aside" says why.'
    yield from (f"Note: {note}" for note in report.notes)
    if report.failed:
        yield f"{_many(report.failed, 'request')} failed, and will be tried again by the next run:"
        yield from (f"  {failure}" for failure in report.failures[:SHOWN])
        if report.failed > SHOWN:
            yield f"  and {report.failed - SHOWN:,} more."
    if report.stopped or report.due:
        stopped = "Stopped. " if report.stopped else ""
        yield f'{stopped}Still due: {_many(report.due, "request")}. "kb-builder expand" goes on from here.'


def _changes(added: int, changed: int, removed: int) -> str:
    return f"{added:,} added, {changed:,} changed, {removed:,} removed"


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
