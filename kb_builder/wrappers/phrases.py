"""Phrases: patterns of tokens, such as `(speaker|who) : [ <capital>{2,3} ]`. Matching never goes back on a step."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kb_builder.errors import WrapperError, did_you_mean
from kb_builder.regexes import on_use
from kb_builder.wrappers.tokens import SHAPES, SPEECH, TYPES, Steps, Tokens

MAX_ITEMS = 60
MAX_REPEATS = 100
SKIP = "..."

_SPECIAL = r"\\()\[\]<>{}|"
_LITERAL = rf"(?:\\.|[^\s{_SPECIAL}])++"
_CLASS = r"<[\w:]+>"
_PART = on_use(
    rf"\s*(?:(?P<open>\[(?:(?P<slot>[\w.-]+):(?=\s))?)|(?P<close>\])|"
    rf"(?:\((?P<options>(?:\\.|[^\\()])++)\)|(?P<one>{_CLASS}|{_LITERAL}))"
    r"(?:\{(?P<least>\d{1,9})(?:,(?P<most>\d{1,9}))?\})?)"
)
_OPTION = on_use(r"(?:\\.|[^\\|])+")
_KNOWN_CLASS = on_use(rf"(?:{'|'.join(SHAPES)})(?::[0-9]{{1,3}})?|{SPEECH}:[a-z]+|{'|'.join(TYPES)}")


class Item(NamedTuple):
    literals: tuple[str, ...]
    classes: tuple[str, ...]
    least: int = 1
    most: int = 1

    def steps(self, tokens: Tokens) -> Steps:
        """Return where it matches, by length; the length to prefer comes first."""
        once = either(*map(tokens.spelling, self.literals), *map(tokens.of_class, self.classes))
        run: Steps = {0: tokens.everywhere}
        found = {} if self.least else run
        for count in range(1, self.most + 1):
            run = {size: starts for size, starts in chained(run, once).items() if size <= MAX_REPEATS}
            if not run:
                break
            if count >= self.least:
                found = either(found, run)
        # What matches anything takes as little as it can.
        return dict(sorted(found.items(), reverse="any" not in self.classes))


class Phrase(NamedTuple):
    items: tuple[Item, ...]
    slots: tuple[tuple[str, int, int], ...]
    """The name of each value, which may be empty, and the range of its items."""

    def matches(self, tokens: Tokens) -> Iterator[tuple[int, int, dict[str, str]]]:
        """Yield the first token, the end of the last value, and the values of each match, from left to right."""
        viable = tokens.everywhere
        plan: list[Steps] = []
        for item in reversed(self.items):
            plan.insert(0, {size: starts & viable >> size for size, starts in item.steps(tokens).items()})
            viable = anywhere(plan[0])
            if not viable:
                return
        size = len(tokens.words) // 8 + 1
        # One bit of a long integer costs as much to read as all of them.
        tables = [[(step, at.to_bytes(size, "little")) for step, at in steps.items() if at] for steps in plan]
        starts = bin(viable)[:1:-1]
        start = starts.find("1")
        while start >= 0:
            ends = [at := start]
            for table in tables:
                ends.append(at := at + next(step for step, bits in table if bits[at >> 3] >> (at & 7) & 1))
            end = ends[self.slots[-1][2]]
            yield start, end, {name: tokens.between(ends[first], ends[last]) for name, first, last in self.slots}
            start = starts.find("1", max(end, start + 1))


def either(*options: Steps) -> Steps:
    merged: Steps = {}
    for steps in options:
        for size, starts in steps.items():
            merged[size] = merged.get(size, 0) | starts
    return merged


def chained(first: Steps, second: Steps) -> Steps:
    """Return where the first is followed by the second, keeping their order of preference."""
    both: Steps = {}
    for size, starts in first.items():
        for more, following in second.items():
            if found := starts & following >> size:
                both[size + more] = both.get(size + more, 0) | found
    return both


def anywhere(steps: Steps) -> int:
    found = 0
    for starts in steps.values():
        found |= starts
    return found


def escaped(literal: str) -> str:
    return re.sub(rf"[{_SPECIAL}]|^\.(?=\.\.$)", r"\\\g<0>", literal)


@lru_cache(maxsize=1 << 14)
def parse_phrase(text: str) -> Phrase:
    items: list[Item] = []
    slots = []
    opened: tuple[str, int] | None = None
    position, end = 0, len(text.rstrip())
    while position < end:
        part = _PART.match(text, position)
        if not part or (part["open"] and opened) or (part["close"] and not opened):
            rest = text[position:].strip()[:20]
            raise WrapperError(f'The phrase "{text}" is wrong at "{rest}". To match a bracket, put \\ before it.')
        if part["open"]:
            opened = part["slot"] or "", len(items)
        elif part["close"] and opened:
            slots.append((*opened, len(items)))
            opened = None
        else:
            items.append(_item(part))
        position = part.end()
    if opened:
        raise WrapperError(f'The phrase "{text}" lacks a closing ].')
    if not 0 < len(items) <= MAX_ITEMS:
        raise WrapperError(f"A phrase has from 1 to {MAX_ITEMS} items; this one has {len(items)}.")
    return Phrase(tuple(items), tuple(slots) or (("", 0, len(items)),))


def _item(part: re.Match[str]) -> Item:
    if part["one"] == SKIP:
        return Item((), ("any", "line"), 0, MAX_REPEATS)
    options = [part["one"]] if part["one"] else [one.strip() for one in _OPTION.findall(part["options"])]
    classes = tuple(option[1:-1] for option in options if re.fullmatch(_CLASS, option))
    for name in classes:
        if not _KNOWN_CLASS.fullmatch(name):
            raise WrapperError(f'There is no class of tokens "<{name}>".{did_you_mean(name, [*SHAPES, *TYPES])}')
    literals = [re.sub(r"\\(.)", r"\1", option) for option in options if not re.fullmatch(_CLASS, option)]
    least = int(part["least"] or 1)
    most = int(part["most"] or least)
    if not least <= most <= MAX_REPEATS:
        raise WrapperError(f'"{part[0].strip()}" must count upward, to at most {MAX_REPEATS}.')
    return Item(tuple(filter(str.strip, literals)), classes, least, most)
