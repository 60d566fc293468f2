"""Examples, and how far what a rule reads agrees with them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from rapidfuzz.distance import Indel

from kb_builder.pages.tree import Document

EXACT, SPELT_OTHERWISE, PARTED_OTHERWISE, RIGHT = 1.0, 0.97, 0.93, 0.9
"""Degrees of agreement. From RIGHT upward, a value counts as reproduced."""
NEAR = 0.8
"""Texts that share this much are the same value, trimmed or mistyped."""
MAX_MENTIONS = 200

_NOT_SIGNIFICANT = re.compile(r"[\W_]+")
_LOOSE_ENDS = " :：,，;；|｜-"


@dataclass(frozen=True, eq=False)
class Example:
    """One record as a page shows it. It may leave out any property."""

    document: Document
    class_name: str
    values: Mapping[str, tuple[str, ...]]
    """Several texts for a property are its values, or spellings of its one value."""
    parent: "Example | None" = None
    origin: str | None = None
    """Where the user wrote it, such as a file and a line."""


@lru_cache(maxsize=1 << 14)
def squashed(text: str) -> str:
    """Keep what is the same however a value was copied: its letters and digits, or its signs if it has none."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return _NOT_SIGNIFICANT.sub("", plain) or "".join(plain.split())


def spans_of(value: str, text: str) -> list[tuple[int, int]]:
    """Return where the value stands in the text as whole words, with those of its outer signs that the text has."""
    return [match.span() for match in islice(_finder(value).finditer(text), MAX_MENTIONS)]


@lru_cache(maxsize=1024)
def _finder(value: str) -> re.Pattern[str]:
    value = value.strip(_LOOSE_ENDS) or value
    words = list(re.finditer(r"[A-Za-z]+|[0-9]+|[^\W_]", value))
    if not words:
        return re.compile(re.escape(value.strip()))
    body = r"(?:&#?\w{1,8};|[\W_]){0,40}?".join(re.escape(word[0]) for word in words)
    before, after = (
        "".join(rf"(?:{form.format(re.escape(sign))})?" for sign in signs[:6] if not sign.isspace())
        for form, signs in (("{}\\s?", value[: words[0].start()]), ("\\s?{}", value[words[-1].end() :]))
    )
    first, last = (
        "[0-9]" if end.isdigit() else "[a-z]" if end.isascii() else "[^\\s\\S]" for end in (words[0][0], words[-1][0])
    )
    return re.compile(f"{before}(?<!{first}){body}(?!{last}){after}", re.I)


def agreement(found: Sequence[str], wanted: Sequence[str], many: bool) -> float:
    """Say, from 0 to 1, how far the values read are those of an example."""
    if not found:
        return 0
    together = _same(" ".join(found), " ".join(wanted))
    if len(found) == 1 and (not many or len(set(map(squashed, wanted))) == 1):
        return max(together, *(_same(found[0], text) for text in wanted))
    if together >= RIGHT:
        return together if len(found) == len(wanted) else PARTED_OTHERWISE
    keys, own = set(map(squashed, wanted)), set(map(squashed, found))
    # The example may list only some of the values, or spellings that the rule need not all find.
    return max(together, PARTED_OTHERWISE * (len(keys & own) / len(keys | own)) ** 0.5)


def _same(one: str, other: str) -> float:
    a, b = squashed(one), squashed(other)
    if a == b:
        return EXACT if _bare(one) == _bare(other) else SPELT_OTHERWISE
    if min(len(a), len(b)) < 30 and re.findall(r"\d", a) != re.findall(r"\d", b):
        return 0
    shared = Indel.normalized_similarity(a, b, score_cutoff=NEAR)
    return 0.4 + 2.4 * (shared - NEAR) if shared else 0


def _bare(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).strip(_LOOSE_ENDS)
