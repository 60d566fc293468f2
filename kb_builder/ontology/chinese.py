"""Chinese words, from jieba and its dictionary."""

import sys
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.util import find_spec
from io import BytesIO
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

COMMON = 100
"""How often an everyday word was counted, at the least."""
_COUNTED = 60_000_000
"""The sum of the dictionary's counts."""


class Entry(NamedTuple):
    frequency: int
    part_of_speech: str


@lru_cache(maxsize=1 << 14)
def entry_for(word: str) -> Entry:
    """Look a word up without loading the dictionary. One that is not there has a frequency of 0."""
    text, opening = _dictionary(), f"\n{word} ".encode(errors="replace")
    start = text.find(opening, *_section(opening[1:4]))
    if start < 0 or " " in word:
        return Entry(0, "")
    frequency, part_of_speech = text[start + len(opening) : text.index(b"\n", start + 1)].split()
    return Entry(int(frequency), part_of_speech.decode())


@lru_cache(maxsize=1 << 12)
def segments_of(title: str) -> tuple[str, ...]:
    """Cut a short text into everyday words."""
    parts = (title[start:end] for start, end in combinations(range(len(title) + 1), 2))
    frequencies = {part: n if (n := entry_for(part).frequency) >= COMMON else 0 for part in parts}
    return tuple(_tokenizer(frequencies, _COUNTED).cut(title, HMM=False))


@cache
def segmenter() -> Any:
    """Return jieba's tokenizer with all of its words."""
    return _tokenizer(*_jieba().Tokenizer.gen_pfdict(BytesIO(_dictionary())))


def _tokenizer(frequencies: dict[str, int], total: int) -> Any:
    """Left to itself, jieba would keep its dictionary in a shared folder."""
    tokenizer = _jieba().Tokenizer()
    tokenizer.FREQ, tokenizer.total, tokenizer.initialized = frequencies, total, True
    return tokenizer


@cache
def _dictionary() -> bytes:
    """Lines of word, frequency and part of speech. From 一 on, they are in the order of their first characters."""
    spec = find_spec("jieba")
    assert spec and spec.origin
    return Path(spec.origin).with_name("dict.txt").read_bytes()


@lru_cache(maxsize=1 << 13)
def _section(character: bytes) -> tuple[int, int]:
    """Return where the lines that start with a Chinese character start and end."""
    text = _dictionary()

    def initial(place: int) -> bytes:
        start = text.rindex(b"\n", 0, place + 1) + 1
        return text[start : start + 3]

    places, first = range(len(text) - 1), text.index("\n一 ".encode())
    return bisect_left(places, character, first, key=initial), bisect_right(places, character, first, key=initial)


@cache
def _jieba() -> Any:
    with warnings.catch_warnings(action="ignore"), _withheld("pkg_resources"):
        import jieba

    return jieba


@contextmanager
def _withheld(module: str) -> Iterator[None]:
    """jieba does as well without pkg_resources, which is three quarters of the time that importing it takes."""
    modules: dict[str, Any] = sys.modules
    is_loaded = modules.setdefault(module, None) is not None
    try:
        yield
    finally:
        if not is_loaded:
            modules.pop(module, None)
