"""What makes a number negative, other than a minus that touches it: a word, an arrow, a hemisphere, brackets."""

from kb_builder.values import words
from kb_builder.values.reading import LETTER, TextColumn, compiled
from kb_builder.values.units import CURRENCY

BEFORE = rf"(?<![{LETTER}])(?:{words.BELOW_ZERO}|{words.FALL})"
AFTER = rf" ?(?:{words.BELOW_ZERO_AFTER}|{words.FALL_AFTER})(?![{LETTER}])"
"""All that may stand on either side of a number to that effect."""


def is_negative(before: str, after: str, column: TextColumn) -> bool:
    """A fall is a sign only of a change: beside a price, ▼ shows which way it has moved."""
    if _is_between(words.BELOW_ZERO, words.BELOW_ZERO_AFTER, before, after):
        return True
    if column.type.is_signed and _is_between(words.FALL, words.FALL_AFTER, before, after):
        return True
    return before.strip() in ("-", "–") and not after and (column.type.is_signed or column.habit(_has_plain_numbers))


def is_loss(text: str, column: TextColumn) -> bool:
    """Accountants bracket a loss among plain gains; a site brackets every count of reviews."""
    if not (text.endswith(")") and compiled(r"\W{0,2}\(\W{0,2}[\d.,]+%?\)").fullmatch(text)):
        return False
    return column.type.is_signed or compiled(CURRENCY).search(text) is not None or column.habit(_has_plain_numbers)


def tell_of_change(keywords: tuple[str, ...]) -> bool:
    """Say whether a property with these keywords is a change or a result, which may go either way."""
    return any(map(compiled(words.CHANGE).search, keywords))


def _is_between(lead: str, tail: str, before: str, after: str) -> bool:
    found = compiled(rf"(?<![{LETTER}])(?:{lead}) ?$").search(before) if before else None
    return bool(found or (after and compiled(rf" ?(?:{tail})(?![{LETTER}])").match(after)))


def _has_plain_numbers(texts: list[str]) -> bool:
    return any(compiled(r"[^-–(\d]*\d").match(text) or compiled(r"[-–]\d").match(text) for text in texts)
