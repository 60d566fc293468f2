"""A text as tokens. A set of positions is an integer with a bit for each, so a test runs on all of them at once."""

import re
import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import Any

from kb_builder.errors import WrapperError
from kb_builder.ontology.chinese import segmenter
from kb_builder.ontology.words import HAN
from kb_builder.values import Kind, find

MAX_TEXT = 1_000_000
BORDER = "\0"
"""Parts texts that are studied as one. No class holds it, so nothing matches across it."""

Steps = dict[int, int]
"""For each length in tokens, the positions at which something of that length starts."""

SHAPES: dict[str, Callable[[str], bool]] = {
    "any": lambda word: word not in ("\n", BORDER),
    "word": str.isalpha,
    "capital": lambda word: word[0].isupper(),
    "upper": str.isupper,
    "lower": str.islower,
    "han": lambda word: HAN.match(word) is not None,
    "number": str.isdigit,
    "sign": lambda word: word.isprintable() and not word.isalnum(),
    "line": lambda word: word == "\n",
}
TYPES = {kind.value: kind for kind in Kind if kind not in (Kind.TEXT, Kind.BOOLEAN)}
SPEECH = "pos"

_TOKEN = r"([\u3400-\u9fff]{1,200})|[^\W\d_\u3400-\u9fff]+|\d+|\S|\n"


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [span for found in re.finditer(_TOKEN, text) for span in _words(found)]
        self.words = [text[start:end] for start, end in self.spans]
        self.everywhere = (2 << len(self.words)) - 1
        self._steps: dict[str, Steps] = {}

    def between(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if end > start else ""

    def positions(self, places: Iterable[int]) -> int:
        bits = bytearray(len(self.words) // 8 + 1)
        for place in places:
            bits[place >> 3] |= 1 << (place & 7)
        return int.from_bytes(bits, "little")

    def steps_over(self, spans: Iterable[tuple[int, int]]) -> Steps:
        starts: dict[int, list[int]] = {}
        for start, end in spans:
            starts.setdefault(end - start, []).append(start)
        return {length: self.positions(places) for length, places in starts.items()}

    def of_class(self, name: str) -> Steps:
        """Find a shape, with or without a length; a part of speech; or a type of value."""
        if (key := f"<{name}") not in self._steps:
            if name in TYPES:
                self._steps[key] = self.steps_over(self._typed(TYPES[name]))
            else:
                members = (places for word, places in self._places.items() if is_of_class(word, name))
                self._steps[key] = {1: self.positions(place for places in members for place in places)}
        return self._steps[key]

    def spelling(self, literal: str) -> Steps:
        """Find the runs of tokens that spell the literal, whatever their case and spacing."""
        if (key := f"={literal}") not in self._steps:
            joined, starts = self._joined
            spans = []
            wanted = "".join(literal.casefold().split())
            at = joined.find(wanted)
            while at >= 0:
                if at in starts and at + len(wanted) in starts:
                    spans.append((starts[at], starts[at + len(wanted)]))
                at = joined.find(wanted, at + 1)
            self._steps[key] = self.steps_over(spans)
        return self._steps[key]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, word in enumerate(self.words):
            places.setdefault(word, []).append(place)
        return places

    @cached_property
    def _joined(self) -> tuple[str, dict[int, int]]:
        folded = [word.casefold() for word in self.words]
        return "".join(folded), {at: place for place, at in enumerate(accumulate(map(len, folded), initial=0))}

    def _typed(self, kind: Kind) -> Iterable[tuple[int, int]]:
        starts = [start for start, _ in self.spans]
        for line in re.finditer(".+", self.text):
            for start, end in find(line[0], kind):
                first, last = bisect_left(starts, line.start() + start), bisect_left(starts, line.start() + end)
                if first < last:
                    yield first, last


@lru_cache(maxsize=2)
def tokens_of(lines: tuple[str, ...]) -> Tokens:
    """Every line, the first and the last too, has a line break on each side."""
    text = "\n".join(("", *lines, ""))
    if len(text) > MAX_TEXT:
        raise WrapperError(f'"match" reads at most {MAX_TEXT:,} characters at once. Narrow it with a path.')
    return Tokens(text)


def is_of_class(word: str, name: str) -> bool:
    shape, _, detail = name.partition(":")
    if shape == SPEECH:
        return part_of_speech(word).startswith(detail)
    return SHAPES[shape](word) and (not detail or len(word) == int(detail))


@lru_cache(maxsize=1 << 15)
def part_of_speech(word: str) -> str:
    """Return jieba's tag for a Chinese word, such as "nr" for a person's name."""
    if not HAN.match(word):
        return ""
    tagger = _tagger()
    return str(tagger.word_tag_tab.get(word) or next(tagger.cut(word[:4])).flag)


def _words(found: re.Match[str]) -> list[tuple[int, int]]:
    if not found[1]:
        return [found.span()]
    return [(found.start() + start, found.start() + end) for _, start, end in segmenter().tokenize(found[1])]


@cache
def _tagger() -> Any:
    with warnings.catch_warnings(action="ignore"):
        from jieba import posseg

    return posseg.POSTokenizer(segmenter())
