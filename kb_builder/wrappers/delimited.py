"""Records between delimiters in a page's source, for text that has no useful tree."""

from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from kb_builder.regexes import on_use
from kb_builder.wrappers.language import Field, Rule

_TAG = on_use(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*+)?/?>")
_BREAKS = ("br", "p", "div", "li", "tr", "td")


class Stretch(NamedTuple):
    """One record's part of a text."""

    start: int
    end: int
    values: dict[str, tuple[int, int]]
    rest: int
    """Where its own values end, and so where nested records may start."""


def as_source(text: str) -> str:
    """A delimiter can ask for a line break at either end of the text, and need not know which kind a page has."""
    return "\n" + text.replace("\r\n", "\n").replace("\r", "\n") + "\n"


def shown(source: str) -> str:
    return unescape(_TAG.sub(lambda tag: "\n" * (tag[1].lower() in _BREAKS), source))


def stretches(rule: Rule, text: str) -> Iterator[Stretch]:
    start = text.find(rule.head) if rule.head else 0
    if start < 0:
        return
    start += len(rule.head or "")
    end = text.find(rule.tail, start) if rule.tail else -1
    # A record's last delimiter may be the start of the tail.
    end, reach = (len(text), len(text)) if end < 0 else (end, end + len(rule.tail or ""))
    fields = [field for field in rule.fields if field.is_delimited]
    if rule.open:
        yield from _opened(rule.open, rule.close, fields, text, start, end)
    elif fields:
        yield from _cycled(fields, text, start, end, reach)


def _opened(opening: str, close: str | None, fields: list[Field], text: str, at: int, end: int) -> Iterator[Stretch]:
    """Here a field may be missing, or out of its turn, since the record's bounds are known."""
    at = text.find(opening, at, end)
    while at >= 0:
        start = at + len(opening)
        following = text.find(opening, start, end)
        last, reach = (end, end + 1) if following < 0 else (following, following + len(opening))
        if close and (closing := text.find(close, start, reach)) >= 0:
            last, reach = closing, closing + len(close)
        values: dict[str, tuple[int, int]] = {}
        cursor = at
        for field in fields:
            if field.name in values:
                continue
            span = _between(field, text, cursor if field.left else max(cursor, start), last, reach)
            span = span or _between(field, text, at, min(cursor, last), reach)
            if span and span not in values.values():
                values[field.name], cursor = span, span[1]
        yield Stretch(start, last, values, max((end for _, end in values.values()), default=start))
        at = following


def _cycled(fields: list[Field], text: str, at: int, end: int, reach: int) -> Iterator[Stretch]:
    """Read the fields in turn, again and again. A record lasts until the next one starts."""
    first = _between(fields[0], text, at, end, reach)
    while first:
        values = {fields[0].name: first}
        at = first[1]
        for field in fields[1:]:
            if not (span := _between(field, text, at, end, reach)):
                return
            values[field.name], at = span, span[1]
        following = _between(fields[0], text, max(at, first[0] + (not fields[0].left)), end, reach)
        yield Stretch(first[0], following[0] if following else end, values, at)
        first = following


def _between(field: Field, text: str, start: int, end: int, reach: int) -> tuple[int, int] | None:
    """A right delimiter is not used up: it may also be the next left one."""
    left = text.find(field.left or "", start, end)
    if left < 0:
        return None
    left += len(field.left or "")
    right = text.find(field.right, left, reach) if field.right else end
    return (left, right) if right >= 0 else None
