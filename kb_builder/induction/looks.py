"""What a property's values look like, judged from its examples. It speaks for the records that have no example."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from rapidfuzz.distance import Indel

from kb_builder.discovery.regions import spread
from kb_builder.values import Kind, find

_RUNS = (
    (re.compile(r"\d+(?:[.,]\d+)*"), "9"),
    (re.compile(r"[\u3400-\u9fff]+"), "字"),
    (re.compile(r"[^\W\d字]+(?:[ '’][^\W\d字]+)*"), "a"),
)


class Looks:
    def __init__(self, texts: Iterable[str], kind: Kind) -> None:
        texts = spread(list(dict.fromkeys(texts)), 20)
        self._shapes = [_shape(text) for text in texts]
        typed = kind not in (Kind.TEXT, Kind.BOOLEAN, Kind.URL) and all(find(text, kind) for text in texts)
        self._counts = {len(find(text[:200], kind)) for text in texts} if typed else set()
        self._kind = kind if typed else None
        self._seen: dict[str, float] = {}

    def of(self, values: Sequence[str]) -> float:
        """Say, from 0 to 1, how much the values are like the examples."""
        return fmean(map(self._likeness, values[:5])) if values else 0

    def _likeness(self, text: str) -> float:
        if text not in self._seen:
            signs, length, digits = _shape(text)
            best = max(
                0.45 * Indel.normalized_similarity(signs, other_signs)
                + 0.35 * (min(length, other_length) / max(length, other_length)) ** 0.7
                + 0.2 * (1 - abs(digits - other_digits)) ** 2
                for other_signs, other_length, other_digits in self._shapes
            )
            count = len(find(text[:200], self._kind)) if self._kind else 1
            self._seen[text] = best * (1 if not self._kind or count in self._counts else 0.6 if count else 0.4)
        return self._seen[text]


def record_likeness(raw: Mapping[str, Sequence[str]], looks: Mapping[str, Looks]) -> float:
    """One value of a strange kind says more against a record than the others say for it."""
    marks = [own.of(raw.get(name, ())) for name, own in looks.items()]
    return fmean(marks) * min(1.0, 0.4 + 1.3 * min(filter(None, marks), default=0)) if marks else 1


@lru_cache(maxsize=1 << 14)
def _shape(text: str) -> tuple[str, int, float]:
    signs = text[:60]
    for run, sign in _RUNS:
        signs = run.sub(sign, signs)
    return signs.replace(" ", "")[:8], len(text) + 2, sum(map(str.isdigit, text[:200])) / max(1, len(text[:200]))
