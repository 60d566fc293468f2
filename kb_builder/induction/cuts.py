"""The cuts that would give an example's value from the lines around it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from kb_builder.discovery.vocabulary import LIST_SEPARATORS
from kb_builder.induction.examples import RIGHT, agreement, spans_of, squashed
from kb_builder.pages.text import tidy
from kb_builder.values import Kind
from kb_builder.wrappers.cuts import WIDE_SPACE, split, values_in
from kb_builder.wrappers.language import Field

MAX_LINE = 3000

_WORD = r"[^\W\d_\u3400-\u9fff]+|[\u3400-\u9fff]{1,4}"
_LEFT = [
    re.compile(rf"(?:{form})\s*$")
    for form in (
        r"[^\w\s]",
        rf"(?:{_WORD})\s*[^\w\s]{{0,2}}",
        r"[\u3400-\u9fff]",
        rf"(?:{_WORD}) (?:{_WORD})\s*[^\w\s]{{0,2}}",
    )
]
_RIGHT = [re.compile(rf"^\s*(?:{form})") for form in (r"[^\w\s]", rf"[^\w\s]{{0,2}}\s*(?:{_WORD})", r"[\u3400-\u9fff]")]
_RUN = re.compile(r"(\d+(?:[.,]\d+)*)|([A-Za-z]+)|([\u3400-\u9fff]+)|(\s+)|.")


@lru_cache(maxsize=4096)
def cuts_for(lines: tuple[str, ...], value: str, kind: Kind, intricate: bool) -> list[Field]:
    """Return the simple cuts, or the intricate ones, that read the value from the lines. They say nothing of place."""
    found: dict[Field, None] = {}
    mentions = (
        (number, line, span)
        for number, line in enumerate(lines)
        if len(line) < MAX_LINE and squashed(value) in squashed(line)
        for span in spans_of(value, line)
    )
    for number, line, (start, end) in islice(mentions, 3):
        places = (None, number + 1, number - len(lines)) if len(lines) > 1 else (None, 1)
        for cut in (_intricate if intricate else _simple)(line[:start], line[start:end], line[end:], kind):
            if agreement(values_in([line], cut)[:1], [value], many=False) >= RIGHT:
                found |= dict.fromkeys(
                    cut._replace(line=place) if place else cut
                    for place in places[: 1 if cut.cuts and len(lines) == 1 else 3]
                )
    return list(found)


def list_cuts(cut: Field, text: str) -> Iterator[Field]:
    """Yield the ways to read several values from one place."""
    for each in (None, *(separator for separator in (*LIST_SEPARATORS, ",", " ") if separator in text)):
        yield cut._replace(many=True, each=each)


def _simple(before: str, value: str, after: str, kind: Kind) -> Iterator[Field]:
    yield Field()
    if before.strip() or after.strip():
        yield from _parts(before, after)
        yield from (Field(after=left, before=right) for left, right in product(_lefts(before), _rights(after)))
        yield from _by_shape(Field(), value, kind)


def _intricate(before: str, value: str, after: str, kind: Kind) -> Iterator[Field]:
    parts = list(_parts(before, after))
    sides = [
        *(Field(after=left) for left in _lefts(before)[1:]),
        *(Field(before=right) for right in _rights(after)[1:]),
    ]
    yield from (side._replace(split=part.split, part=part.part) for part, side in product(parts, sides))
    for part in (*parts, *sides):
        yield from _by_shape(part, value, kind)
    # What stands beside the value may differ in its words, but not in its shape.
    opening, closing = (_shape(side.strip(), False) if len(side) < 30 else None for side in (before, after))
    words = len(before.split())
    openings = [opening and rf"^{opening}\s*", rf"^(?:\S+\s+){{{words}}}" if words < 4 else None]
    closings = [closing and rf"\s*{closing}$", rf"\s*{_shape(after.strip()[:1], False)}"]
    for left, right in product(openings if words else ["^"], closings if after.strip() else ["$"]):
        if left and right:
            yield Field(pattern=f"{left}(.+?){right}")


def _lefts(before: str) -> list[str | None]:
    return [None, *dict.fromkeys(tidy(mark[0]) for form in _LEFT if (mark := form.search(before[-40:])))]


def _rights(after: str) -> list[str | None]:
    return [None, *dict.fromkeys(tidy(mark[0]) for form in _RIGHT if (mark := form.search(after[:40])))]


def _by_shape(cut: Field, value: str, kind: Kind) -> Iterator[Field]:
    figures = re.search(r"\d", value) and len(value) < 40
    kinds = [kind] if kind not in (Kind.TEXT, Kind.BOOLEAN) else [Kind.DATE, Kind.DECIMAL] if figures else []
    yield from (cut._replace(find=one) for one in kinds)
    yield from (cut._replace(pattern=_shape(value, literal)) for literal in (True, False) if figures)


def _parts(before: str, after: str) -> Iterator[Field]:
    gaps = [re.search(r"(?:\s*[^\w\s]\s*|\s+)$", before[-20:]), re.match(r"\s*[^\w\s]\s*|\s+", after)]
    separators = []
    for gap in (gap[0] for gap in gaps if gap):
        wide = len(split(gap, WIDE_SPACE)) > 1
        separators += [gap.strip(), re.sub(r"\s+", " ", gap), WIDE_SPACE * wide]
    for separator in dict.fromkeys(filter(None, separators)):
        for part in (len(split(before, separator)), -len(split(after, separator))):
            if abs(part) < 15:
                yield Field(split=separator, part=part)


def _shape(text: str, literal: bool) -> str:
    """Return a pattern for texts of this one's shape: any numbers, and the same or any words."""
    forms = {1: r"\d[\d.,]*" if re.search(r"\d[.,]\d", text) else r"\d+", 4: r"\s*"}
    forms |= {} if literal else {2: "[A-Za-z]+", 3: "[一-鿿]+"}
    return "".join(forms.get(run.lastindex or 0) or re.escape(run[0]) for run in _RUN.finditer(text))
