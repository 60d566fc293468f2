"""How much a text is like a property's examples, and the patterns that find such texts."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from statistics import median

from kb_builder.discovery.proper_names import kind_of_name
from kb_builder.discovery.shapes import is_figure, length
from kb_builder.discovery.vocabulary import CONTROL, STOP_WORDS
from kb_builder.ontology.words import HAN, simplified, stem_of
from kb_builder.regexes import on_use
from kb_builder.values import Kind, find

MOST = 0.45
"""A pattern that covers this much of a text speaks for all of it."""

_COUNTS = dict(zip("一二两三四五六七八九", (1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_COUNTED = on_use(f"[{''.join(_COUNTS)}](?=\\w(?:$|[{''.join(_COUNTS)}\\d]))")
_CAPITALS = r"(?:[A-Z]{2,} (?:[A-Z][a-z]* )?)?[A-Z][A-Za-z]*\.?"
"""Where an example has an abbreviation, other values may have a word or two after it."""
_INITIALS = on_use(r"(?<=\d )(?:[A-Z]\.){2,}")
_FEET = on_use(r"(\d)' ?(\d\d?)(?:\"|'')?")
_DIGIT = on_use(r"\d")
_WORD = on_use(r"[a-z]{2,}|(?<= )[a-z](?=[. ])|^[a-z](?=\.)")
_UNIT = on_use(r"(?<![\w.-])\d[\d.]*([A-Z]\b|[^\x00-\xff年月日元万])")
_TOKEN = r"\d+(?:[.,]\d+)*|[^\W\d_\u3400-\u9fff]+|\S"

Form = tuple[str, ...]


class Examples:
    def __init__(self, examples: Iterable[str], keywords: Iterable[str] = ()) -> None:
        texts = [_plain(example) for example in examples]
        self.texts = {text.casefold() for text in texts}
        self._numbered = [_forms(text) for text in texts if re.search(r"\d", text)]
        self._markers = {marker for text in texts for marker in _markers(text)}
        if texts:
            self._markers |= {keyword for keyword in keywords if HAN.match(keyword)}
        self._kinds = set(filter(None, map(kind_of_name, texts)))
        self._longest = max(map(length, texts), default=0)
        self.patterns = tuple(dict.fromkeys(filter(None, map(_pattern, examples))))
        self.all_numbered = bool(texts) and len(self._numbered) == len(texts)
        self._has_dates = any(map(_is_date, texts))
        self._seen: dict[str, float] = {}

    def likeness(self, text: str) -> float:
        """From -1 to 1; 0 where there are no examples."""
        if text not in self._seen:
            self._seen[text] = self._likeness(_plain(text)) if self.texts else 0
        return self._seen[text]

    def are_among(self, texts: set[str]) -> bool:
        """Say whether one of the texts, in lower case, is an example, and most of the others are as short."""
        return not texts.isdisjoint(self.texts) and median(map(length, texts)) <= 2 * self._longest + 8

    def _likeness(self, text: str) -> float:
        if text.casefold() in self.texts:
            return 1
        if CONTROL.fullmatch(text):
            return -0.5
        if (size := length(text)) > 6 * self._longest + 40:
            return -0.5
        has_digit = _DIGIT.search(text) is not None
        if self.all_numbered and not has_digit:
            is_code = text.isupper() and len(text) < 4 and any(one[0].isalpha() for one in self.texts)
            return 0.4 if is_code and any(text.casefold() in one for one in self.texts) else 0 if is_code else -0.6
        if self._kinds and kind_of_name(text) in self._kinds:
            return 0.75
        if has_digit and _is_date(text) and not self._has_dates:
            return -0.3
        shared = sum(len(marker) > 1 or marker.isascii() or 0.6 for marker in _markers(text) & self._markers)
        by_words = min(0.85, 0.7 * shared) * min(1, (3 * self._longest + 10) / (size + 1))
        if has_digit and not self._numbered and (text[0].isdigit() or is_figure(text)):
            return by_words * (text.count(" ") > 1 or "," in text) or -0.5
        if not (has_digit and self._numbered):
            return by_words
        for found in filter(None, (re.search(pattern, text) for pattern in self.patterns)):
            if len(found[0]) >= MOST * len(text) or (not found.start() and text[found.end() :].startswith(" (")):
                by_words = 0.6 if _CAPITALS in found.re.pattern else 0.85
        forms = _forms(text)
        alike = max(_alike(forms, other) for other in self._numbered)
        return max(by_words, (alike - 55) / 45, -0.3 if self.all_numbered else 0)


@lru_cache(maxsize=1 << 13)
def _is_date(text: str) -> bool:
    return (
        len(text) < 30
        and not re.fullmatch(r"\d{4}|\d+-\d{4}|\d{4}-\d+|\d-\d\d?|[\d.]+", text)
        and (0, len(text)) in find(text, Kind.DATE)
    )


@lru_cache(maxsize=1 << 13)
def _plain(text: str) -> str:
    """Write a measure as its examples may: 三室 as 3室, and each way to say square metres as one."""
    if text.isascii():
        text = _INITIALS.sub(lambda found: found[0].replace(".", ""), text)
        return _FEET.sub(r"\1 ft \2 in", text).replace("pounds", "lbs").replace(" lb ", " lbs ")
    text = re.sub("m2|平方米|(?<=\\d)平方?(?![方米])", "平米", simplified(text))
    return _COUNTED.sub(lambda found: str(_COUNTS[found[0]]), text) if len(text) < 9 else text


def _forms(text: str) -> tuple[Form, ...]:
    """Return the tokens three ways: numbers by their length; all numbers alike; capitals and other words alike too."""
    tokens = re.findall(_TOKEN, text)
    sized = tuple(str(len(token)) if token[0].isdigit() else token.casefold() for token in tokens)
    if len(tokens) == 1 and tokens[0].isdigit():
        return sized, sized, sized
    fine = tuple("0" if token[0].isdigit() else token.casefold() for token in tokens)
    coarse = tuple(
        ("A" if token.isupper() else "a") if token.isascii() and token.isalpha() else form
        for token, form in zip(tokens, fine, strict=True)
    )
    return sized, fine, coarse


def _alike(one: tuple[Form, ...], other: tuple[Form, ...]) -> float:
    sized, fine, coarse = map(_shared, one, other)
    # A word in lower case is a unit, which another word does not stand for as one code's letters do for another's.
    if "a" in other[2]:
        coarse *= 0.72
    elif _starts_alike(one, other):
        coarse = max(0.92 * coarse, 80 * ("A" in other[2] and len(_parts(one)) > 2 and _parts(one) == _parts(other)))
    else:
        coarse *= 0.82
    return max(0.8 * fine + 0.2 * sized, coarse)


@lru_cache(maxsize=1 << 13)
def _shared(one: Form, other: Form) -> float:
    """In per cent. The forms are short and recur, so rapidfuzz would save less time than it takes to import."""
    return 100 * SequenceMatcher(None, one, other, autojunk=False).ratio()


def _starts_alike(*texts: tuple[Form, ...]) -> bool:
    """Say whether their first numbers have as many digits, as two years do."""
    return len({next((token for token in forms[0] if token.isdigit()), None) for forms in texts}) == 1


def _parts(forms: tuple[Form, ...]) -> list[bool]:
    """Tell its numbers from its runs of words, whatever stands between them."""
    return [is_number for is_number, _ in groupby(part == "0" for part in forms[2] if part.isalnum())]


@lru_cache(maxsize=1 << 13)
def _markers(text: str) -> set[str]:
    """Return the words that other values of the kind may share: a number's unit and, in Chinese, how it ends."""
    found = _WORD.findall(text.casefold())
    words = {"v" if word in ("vs", "versus") else stem_of(word) for word in found if word not in STOP_WORDS}
    ending = {text[-size:] for size in (1, 2, 3)} if HAN.match(text[-1:]) else set()
    units = {f"0{unit.casefold()}" for unit in _UNIT.findall(text)}
    return words | ending | units


def _pattern(example: str) -> str | None:
    tokens = re.findall(_TOKEN, example)
    if not 1 < len(tokens) < 9 or not re.search(r"\d", example):
        return None
    parts = [
        r"\d[\d,.]*" if token[0].isdigit() else _CAPITALS if token.isupper() else re.escape(token) for token in tokens
    ]
    return r"(?<![\w.-]\d)(?<![A-Za-z\d-])" + " ?".join(parts) + r"(?<![,.])(?![\d-]|/[A-Z\d])"
