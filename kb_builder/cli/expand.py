"""`expand` and `reextract`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from kb_builder.cli.terminal import (
    Commands,
    broker_option,
    many,
    say,
    stop_on_signal,
)

if TYPE_CHECKING:
    from kb_builder.expansion.report import Report
    from kb_builder.workspace import Workspace

commands = Commands()

SHOWN = 10
"""Failures that the closing report spells out."""
LOG_EVERY = 10
"""Seconds between progress lines, where there is no terminal to redraw one in."""


@commands.command()
@click.option("--refresh", is_flag=True, help="Ask every known request again.")
@click.option("--max-pages", type=click.IntRange(0), metavar="N", help="Stop after N pages. The next run goes on.")
@click.option("--site", multiple=True, metavar="NAME", help="Only this site. May be repeated.")
@broker_option
@click.pass_obj
def expand(workspace: Workspace, refresh: bool, max_pages: int | None, site: Sequence[str], broker: str | None) -> None:
    """Fetch what stored entities lead to, until nothing is due."""
    work = partial(workspace.expand_on_workers, broker) if broker else workspace.expand
    _exit_by(watch(partial(work, refresh, max_pages, sites=site or None)))


@commands.command()
@click.pass_obj
def reextract(workspace: Workspace) -> None:
    """Read the archived pages again. Today's ontology and wrappers are used, and nothing is fetched."""
    _exit_by(watch(workspace.reextract, "Read"))


def _exit_by(report: Report) -> None:
    sys.exit(0 if report.ok and not report.stopped else 1)


def watch(work: Callable[..., Report], verb: str = "Fetched") -> Report:
    """Call `work(stop=, progress=)`, showing its progress and then its closing report."""
    with stop_on_signal() as stop, _showing_progress() as show:
        report = work(stop=stop, progress=show)
    say(*_closing_lines(report, verb))
    return report


@contextmanager
def _showing_progress() -> Iterator[Callable[[Report], None]]:
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Starting") as status:
            yield lambda report: status.update(_progress_line(report))
        return
    logged = 0.0

    def log(report: Report) -> None:
        nonlocal logged
        if report.seconds >= logged + LOG_EVERY:
            logged = report.seconds
            say(_progress_line(report))

    yield log


def _progress_line(report: Report) -> str:
    failed = f", {report.failed:,} failed" if report.failed else ""
    pace = report.pages / max(report.seconds, 1)
    return f"{many(report.pages, 'page')} ({pace:,.1f} a second), {report.due:,} due, {report.added:,} added{failed}"


def _closing_lines(report: Report, verb: str) -> Iterator[str]:
    unchanged = f" ({report.unchanged:,} unchanged)" if report.unchanged else ""
    yield f"Run {report.run}: {verb.lower()} {many(report.pages, 'page')}{unchanged} in {report.seconds:.1f} s."
    yield f"Entities: {_changes(report.added, report.changed, report.removed)}."
    width = max(map(len, report.classes), default=0)
    yield from (f"  {name:<{width}}  {_changes(*counts)}" for name, counts in report.classes.items())
    if report.empty:
        yield f"{many(report.empty, 'request')} found nothing."
    if report.set_aside or report.unreadable:
        left_out = f"{many(report.set_aside, 'record')} and {many(report.unreadable, 'unreadable value')}"
        yield f'Set aside: {left_out}. "kb-builder changes {report.run} --set-aside" says why.'
    yield from (f"Note: {note}" for note in report.notes)
    if report.failed:
        yield f"{many(report.failed, 'request')} failed, and will be tried again by the next run:"
        yield from (f"  {failure}" for failure in report.failures[:SHOWN])
        if report.failed > SHOWN:
            yield f"  and {report.failed - SHOWN:,} more."
    if report.stopped or report.due:
        stopped = "Stopped. " if report.stopped else ""
        yield f'{stopped}Still due: {many(report.due, "request")}. "kb-builder expand" goes on from here.'


def _changes(added: int, changed: int, removed: int) -> str:
    return f"{added:,} added, {changed:,} changed, {removed:,} removed"
