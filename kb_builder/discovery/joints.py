"""What joins several values in one text, as in "Nurse at Mercy Hospital in Dayton": it recurs, and they vary."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kb_builder.discovery.proper_names import HONORIFIC
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.vocabulary import ADDRESS, JOINING_WORDS, SEPARATORS, STOP_WORDS, WITHIN_NAMES, WRITTEN_DATE
from kb_builder.ontology.words import HAN
from kb_builder.regexes import on_use

LEAST_TEXTS = 3
MAX_TEXT = 200
MAX_JOINTS = 7
RECURRING, STEADY = 0.85, 0.6
"""The shares of the texts that must have a token, and have it equally often."""

SPACE = r"\s+"
COLON, DASH, QUOTE = r"[:：](?!//|\d\d)", r"(?:\B[-–]|[-–]\B|—)", '["“”]'
COMMA = r",(?!\d{3}| (?:Inc|LL[CP]|Ltd|[JS]r|et al|[A-Z]{2})\b)"
STOP = r"(?<!\b[A-Za-z])(?<!\b(?:Co|[DJM]r|No|St|al|vs))(?<!Inc|Ltd|orp)\.(?![!-~])"
POSSESSIVE = "['’]s$"
_MARKS = (
    *(COLON, DASH, QUOTE, COMMA, STOP, POSSESSIVE, *"，。/@_《》"),
    *("[;；]", "[|｜]", "[(（]", "[)）]", r"[\[【［]", r"[\]】］]"),
)
FIGURES = (
    ADDRESS,
    WRITTEN_DATE,
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?/\d\d?/\d{2,4})",
    r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\b\.?)?",
    r"(?:[$£€¥￥] ?\d[\d,.]*|\d[\d,.]*万?元)",
    r"(?:\(\d{3}\) ?|\d{3,4}-)\d{3,4}-?\d{4}",
)
_NUMBERS = (r"(?<![A-Za-z\d])(?:19|20)\d\d(?:年|\b(?![-/.]\d))", r"(?<![A-Za-z\d])[A-Z]*\d+(?:[-:/][A-Za-z\d]+)+")
"""A year and a code, which may also be a part of a value."""
POINTING = frozenset({*STOP_WORDS, "from", "with", *JOINING_WORDS})

_FIGURE = on_use(r"(?=[\d$£€¥￥(A-Z])(?:" + "|".join(f"({pattern})" for pattern in (*FIGURES, *_NUMBERS)) + ")")
_MARK = on_use(r"(?=[^\w\s]|_)(?:" + "|".join(f"({pattern})" for pattern in _MARKS) + ")")
_WORD = on_use(r"(?<![\w'’-])[A-Za-z]+(?:\.|(?![\w'’-]))")
_DIGITS, _SPACES = on_use(r"\d\d|\d\W\d|[$£€¥￥]"), on_use(SPACE)


class Token(NamedTuple):
    pattern: str
    word: str = ""


Joint = tuple[Token, ...]
"""Tokens with no value between them."""
_Found = tuple[int, int, Token]


@lru_cache(maxsize=256)
def joints_in(texts: tuple[str, ...], subject: Subject) -> Sequence[Joint]:
    """Return the joint before each of the texts' values, and that after the last. The outer two may be empty."""
    texts = tuple(dict.fromkeys(texts))
    if len(texts) < LEAST_TEXTS or max(map(len, texts)) > MAX_TEXT:
        return ()
    counts: list[Counter[Token]] = []
    for text in texts:
        counts.append(Counter([token for _, _, token in _tokens(text, subject)]))
        # Most texts have none, which the first few show.
        if len(counts) == LEAST_TEXTS and not counts[0].keys() & counts[1].keys() & counts[2].keys():
            return ()
    kept = {token for token in counts[0] if _recurs(token, [own[token] for own in counts])}
    joints, count = Counter(_joints_of(text, kept, subject) for text in texts).most_common(1)[0]
    is_usual = any(joints) and len(joints) <= MAX_JOINTS and count >= STEADY * len(texts)
    return joints if is_usual and not _is_one_separator(joints) else ()


def _is_one_separator(joints: Sequence[Joint]) -> bool:
    """That cuts a text without any joints, and may as well stand within a value."""
    first, *others = {token.pattern for joint in joints for token in joint}
    is_inner = not (others or joints[0] or joints[-1])
    return is_inner and any(re.search(first, f"a{mark}b") for mark in (*SEPARATORS, " "))


def _recurs(token: Token, counts: list[int]) -> bool:
    least = RECURRING if token.pattern == SPACE else STEADY
    return sum(map(bool, counts)) >= RECURRING * len(counts) and max(Counter(counts).values()) >= least * len(counts)


def _joints_of(text: str, kept: set[Token], subject: Subject) -> tuple[Joint, ...]:
    joints: list[list[Token]] = [[]]
    reached = 0
    for start, end, token in _tokens(text, subject):
        if token in kept:
            if any(map(str.isalnum, text[reached:start])):
                joints.append([])
            joints[-1].append(token)
            reached = end
    return (*map(tuple, joints), *[()] * any(map(str.isalnum, text[reached:])))


@lru_cache(maxsize=1 << 12)
def _tokens(text: str, subject: Subject) -> list[_Found]:
    """Return all that may join values, in order. Of two that overlap, a figure comes before a word, and that a mark."""
    chinese, within, unfit = _words_of(subject)
    found = [one for one in _figures(text) if one[2].pattern not in unfit]
    if not text.isascii() and HAN.search(text):
        found += [(*one.span(), Token(re.escape(one[0]), one[0])) for one in chinese.finditer(text)]
        found += [(*one.span(), Token(SPACE)) for one in _SPACES.finditer(text)]
    found = [one for one in found if one[2].word not in within] + [*_joining_words(text, subject, within)]
    found += _of_kinds(_MARK.finditer(text), _MARKS)
    tokens: list[_Found] = []
    for one in sorted(found, key=lambda one: one[0]):
        if not tokens or one[0] >= tokens[-1][1]:
            tokens.append(one)
    return tokens


def _joining_words(text: str, subject: Subject, within: set[str]) -> Iterator[_Found]:
    """Yield the keywords, the words such as "at" or "issued" that call for a value, and those that lead up to one."""
    reached = None
    for found in reversed(list(_WORD.finditer(text))):
        word = found[0]
        leads = word in POINTING or word.endswith(("ed", "ing")) or found.end() + 1 == reached
        if word in within and found.end() + 1 != reached:
            continue
        is_keyword = word.casefold().rstrip(".") in subject.keywords and not HONORIFIC.match(word)
        if is_keyword or (leads and word.islower()):
            reached = found.start()
            yield *found.span(), Token(rf"\b{re.escape(word)}" + r"\b" * word[-1].isalpha(), word)


def _figures(text: str) -> list[_Found]:
    return _of_kinds(_FIGURE.finditer(text), (*FIGURES, *_NUMBERS)) if _DIGITS.search(text) else []


def _of_kinds(matches: Iterable[re.Match[str]], patterns: Sequence[str]) -> list[_Found]:
    return [(*one.span(), Token(patterns[(one.lastindex or 0) - 1])) for one in matches]


@lru_cache(maxsize=32)
def _words_of(subject: Subject) -> tuple[re.Pattern[str], set[str], set[str]]:
    """Return a pattern for the Chinese words that may join values, and the words and numbers that are within values."""
    examples = [example for sense in subject.senses for example in sense.property.examples]
    keywords = [*subject.of.keywords, *(keyword for sense in subject.senses for keyword in sense.property.keywords)]
    words = (*keywords, *JOINING_WORDS, *WITHIN_NAMES)
    chinese = {word for word in words if not word.isascii() and word not in " ".join(examples)}
    numbers = {
        pattern
        for pattern in _NUMBERS
        if any(re.search(pattern, one) and not re.fullmatch(pattern, one) for one in examples if " " in one)
    }
    pattern = "|".join(map(re.escape, sorted(chinese, key=lambda word: (-len(word), word))))
    return on_use(pattern), {*WITHIN_NAMES, *" ".join(examples).split()}, numbers
