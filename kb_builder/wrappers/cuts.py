"""Cutting values out of lines of text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from string import ascii_letters
from typing import TypeVar

from kb_builder.pages.text import GAP, tidy
from kb_builder.regexes import on_use
from kb_builder.values import find
from kb_builder.wrappers.enumerations import names_in, without_more
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.patterns import matches
from kb_builder.wrappers.phrases import parse_phrase
from kb_builder.wrappers.tokens import tokens_of

Item = TypeVar("Item")

WIDE_SPACE = "  "
"""As a separator: any run of spaces that the page shows wider than one."""

_WIDE_SPACE = on_use(rf"\s{{2,}}|[{GAP}\u3000\t]")
_LETTERS = frozenset(ascii_letters)
_LOOSE_TAILS = " :：,，;；|｜·•"
_LOOSE_ENDS = f"{_LOOSE_TAILS}/"


def values_in(lines: list[str], field: Field) -> list[str]:
    """Return what the field reads from the lines of one place."""
    if field.line and field.lines:
        lines = [" ".join(lines[field.line - 1 :][: field.lines])]
    elif field.line:
        lines = nth(lines, field.line)
    if field.match:
        found = parse_phrase(field.match).matches(tokens_of(tuple(lines)))
        lines = [value for _, _, values in found for value in values.values()]
    if not lines:
        return []
    if field.cuts:
        values = [value for line in lines for text in _cut(line, field) if (value := _bare(text))]
    elif field.many:
        values = [value for line in lines if (value := tidy(line).strip(", ，、"))]
    else:
        values = [tidy(" ".join(lines))]
    if field.each:
        values = [value for text in values for part in split(text, field.each) if (value := _bare(part))]
    if field.many:
        values = without_more(values)
    return [name for text in values for name in names_in(text)] if field.names else values


def split(text: str, separator: str) -> list[str]:
    return _WIDE_SPACE.split(text) if separator == WIDE_SPACE else landmark(separator).split(text)


def _cut(text: str, field: Field) -> list[str]:
    if field.split:
        text = "".join(nth(split(text, field.split), field.part or 1))
    if field.after:
        mark = landmark(field.after).search(text)
        text = text[mark.end() :] if mark else ""
    if field.before:
        mark = landmark(field.before).search(text)
        text = text[: mark.start()] if mark else ""
    texts = matches(field.pattern, text) if field.pattern and text else [text]
    if field.find:
        texts = [text[start:end] for text in texts for start, end in find(text, field.find)]
        # Next to a landmark, the value is the one that touches it.
        if field.after or field.before:
            return texts[:1] if field.after else texts[-1:]
    return texts


def nth(items: list[Item], place: int) -> list[Item]:
    """Return the one item at a place counted from 1, or from the end if negative; or none."""
    return items[place - 1 : place] if place > 0 else items[place:][:1] if -place <= len(items) else []


def _bare(text: str) -> str:
    text = tidy(text).lstrip(_LOOSE_ENDS).rstrip(_LOOSE_TAILS)
    return text.removesuffix("--").removesuffix(" -").removeprefix("- ")


@lru_cache(maxsize=4096)
def landmark(text: str) -> re.Pattern[str]:
    return re.compile(landmark_pattern([text]), re.I)


def landmark_pattern(texts: Iterable[str]) -> str:
    """Match the first of the texts that fits, in any spacing, and a word only as a whole word."""
    groups = []
    for (opens, closes), group in groupby(texts, lambda text: (text[:1] in _LETTERS, text[-1:] in _LETTERS)):
        body = "|".join(r"\s{1,20}".join(map(re.escape, re.split(r"\s+", text))) for text in group)
        groups.append(f"{'(?<![a-z])' * opens}(?:{body}){'(?![a-z])' * closes}")
    return "|".join(groups)
