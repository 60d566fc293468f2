"""What the commands share: their common parameters, and how they speak to a person."""

import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from kb_builder.curation.editing import Outcome
    from kb_builder.store.runs import Totals

PATH = click.Path(path_type=Path, readable=False)
"""Whoever opens the file says what is wrong with it."""

class_argument = click.argument("class_name", metavar="CLASS")
values_argument = click.argument("values", metavar="PROPERTY=VALUE...", nargs=-1, required=True)
encoding_option = click.option("--encoding", metavar="NAME", help="The encoding, such as gbk, if it is misread.")
broker_option = click.option("--broker", metavar="URL", help="Have the workers at this Redis URL do the fetching.")
classes_option = click.option("--class", "classes", metavar="CLASS", multiple=True, help="Default: every class.")


class Commands(click.Group):
    """Lists its commands in the order in which they were added."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def say(*lines: object) -> None:
    """Write messages. They quote pages, whose control characters could drive a terminal."""
    for line in lines:
        print("".join(letter if letter.isprintable() else " " for letter in str(line)), file=sys.stderr, flush=True)


def assigned(words: Sequence[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for word in words:
        name, sign, text = word.partition("=" if "=" in word else "＝")
        if not sign:
            raise click.UsageError(f'"{word}" has no "=". Put quotes round a value that holds a space.')
        values.setdefault(name.strip(), []).append(text)
    return values


def when(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else "never"


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def summed(totals: Mapping[str, "Totals"]) -> str:
    told = [f"{n:,} {name} {kind}" for name, total in totals.items() for kind, n in total._asdict().items() if n]
    return ", ".join(told) or "nothing changed"


def say_outcome(outcome: "Outcome") -> None:
    say(f"Edit {outcome.edit}: {summed(outcome.totals)}.")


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
