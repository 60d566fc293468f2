"""Yes and no."""

from kb_builder.values import words
from kb_builder.values.reading import Span, TextColumn, UnreadableError, plain, without_asides
from kb_builder.values.text import find as whole


def read(text: str, column: TextColumn) -> str:
    if truth := _truth(text):
        return truth
    raise UnreadableError("is neither yes nor no")


def find(text: str) -> list[Span]:
    """Only a whole text counts: "no" and 是 are in every other sentence."""
    return whole(text) if _truth(plain(text)) else []


def _truth(text: str) -> str | None:
    return words.BOOLEANS.get(without_asides(text).strip(" .。!\ufe0f").lower())
