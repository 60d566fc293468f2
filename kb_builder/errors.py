"""The exceptions that a user's input can cause. Anything else that is raised is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class KbError(Exception):
    """A message for the user: what is wrong, where, and what to do."""

    def __init__(self, message: str, file: object = None, line: int | None = None) -> None:
        place = ":".join(str(part) for part in (file, line) if part is not None)
        super().__init__(f"{place}: {message}" if place else message)


class OntologyError(KbError):
    """An ontology cannot be read, or lacks what was asked of it."""


class ConfigError(KbError):
    """A site config is wrong."""


class PageError(KbError):
    """A page cannot be fetched or read."""


class WrapperError(KbError):
    """A wrapper is wrong, or cannot be learnt from the examples."""


class StoreError(KbError):
    """The database cannot be opened or written, or refuses a change."""


class QueryError(KbError):
    """A query is wrong, or went past a limit."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a sentence to append to a message, or nothing if no choice is near the word."""
    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.5)
    return f' Did you mean "{by_folded[near[0]]}"?' if near else ""
