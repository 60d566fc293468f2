"""Text, with its spacing made regular."""

from kb_builder.values.reading import Span, TextColumn, compiled

# XML and PostgreSQL cannot hold control characters or lone surrogates; the rest would make equal names differ.
_INVISIBLE = "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff]"


def tidy(text: str) -> str:
    return " ".join((text if text.isprintable() else compiled(_INVISIBLE).sub("", text)).split())


def is_cut_short(text: str) -> bool:
    return text.endswith(("…", "..."))


def read(text: str, column: TextColumn) -> str:
    """A listed value is spelt as the ontology has it, whatever its case."""
    if not column.type.choices:
        return text
    alike = [choice for choice in column.type.choices if choice.casefold() == text.casefold()]
    return alike[0] if len(alike) == 1 else text


def find(text: str) -> list[Span]:
    return [(len(text) - len(text.lstrip()), len(text.rstrip()))] if text.strip() else []
