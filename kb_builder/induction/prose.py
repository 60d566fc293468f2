"""Phrases for a property in prose, over the words before, in and after its value.

The examples' texts are joined into one, so that trying a phrase on all of them is a few operations on integers.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice, pairwise

from kb_builder.discovery.senses import Sense
from kb_builder.induction.examples import Example, spans_of
from kb_builder.induction.fillers import BREAK, any_of, fillers, literal, shape
from kb_builder.induction.task import Task
from kb_builder.pages.text import lines_of
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.phrases import anywhere, chained, escaped, parse_phrase
from kb_builder.wrappers.tokens import BORDER, Steps, Tokens

MAX_CHARACTERS = 20_000
"""Of each text, as much as is studied."""
MAX_SEEDS = 200
MAX_PHRASES = 35
FOLDS = 3
LEAST_FOR_FOLDS = 12
LEAST_CONFIDENCE = 0.3
SURE = 0.4
COST = 0.004
PURITY = 0.2
"""What a phrase's merit loses for each unit of its cost, and for matching elsewhere than at values."""

_CHECKED_MISSES = 20
_AFTER_KEYWORD = "<sign>{0,2}"


class Corpus:
    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        joined = "".join("\n".join(("", *lines, ""))[:MAX_CHARACTERS].replace(BORDER, " ") + BORDER for lines in texts)
        self.tokens = Tokens(joined)
        self.ends = [place for place, word in enumerate(self.tokens.words) if word == BORDER]
        self.starts = [0, *(end + 1 for end in self.ends[:-1])]
        self._offsets = [start for start, _ in self.tokens.spans]
        self._first_bits, self._last_bits = map(self.tokens.positions, (self.starts, self.ends))
        self._steps: dict[str, Steps] = {"": {0: self.tokens.everywhere}}

    def steps(self, phrase: str) -> Steps:
        if phrase not in self._steps:
            self._steps[phrase] = reduce(chained, (item.steps(self.tokens) for item in parse_phrase(phrase).items))
        return self._steps[phrase]

    def mentions(self, number: int, value: str) -> list[tuple[int, int]]:
        """Return the tokens of each mention of the value in one text."""
        start, end = self._offsets[self.starts[number]], self._offsets[self.ends[number]]
        spans = spans_of(value, self.tokens.text[start:end])
        places = [(bisect_left(self._offsets, start + a), bisect_left(self._offsets, start + b)) for a, b in spans]
        return [(first, last) for first, last in places if first < last]

    def first_in_each(self, positions: int) -> int:
        """Subtracting 1 at the start of each text borrows as far as its first position, or its end."""
        ended = positions | self._last_bits
        return positions & ~(ended - self._first_bits)

    def within(self, numbers: Sequence[int]) -> int:
        return sum((1 << self.ends[number]) - (1 << self.starts[number]) for number in numbers)

    def texts_at(self, positions: int) -> int:
        """Return all the positions of the texts that have one of these."""
        return self.within([number for number in range(len(self.ends)) if positions & self.within([number])])


def beyond_reach(task: Task, missed: Iterable[tuple[Example, str]]) -> str | None:
    """The limit in words, if it may be why these values of the examples are not read."""
    for example, name in islice(missed, _CHECKED_MISSES) if task.is_plain or task.is_prose else ():
        spans = spans_of(example.values[name][0], "\n".join(lines_of(example.document.root)))
        if spans and spans[0][1] >= MAX_CHARACTERS:
            return f"Only the first {MAX_CHARACTERS:,} characters of running text are studied. Give earlier examples."
    return None


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    read: int
    """Where the value that it reads from each text starts."""
    right: int
    cost: float
    purity: float
    """The share of all its matches, not only the first of each text, that are right."""

    def counts(self, among: int) -> tuple[int, int]:
        return (self.right & among).bit_count(), (self.read & among).bit_count()

    def merit(self, among: int) -> float:
        right, read = self.counts(among)
        return (right + 0.2) / (read + 1.2) - COST * self.cost + PURITY * (self.purity - 1)


def learn_phrases(corpus: Corpus, wanted: Sequence[Sequence[str]], sense: Sense) -> list[Field]:
    """Return phrases for the property, the surest first. `wanted` has each text's spellings of it, or none."""
    mentions = [[span for value in values for span in corpus.mentions(n, value)] for n, values in enumerate(wanted)]
    phrases = _tried(corpus, mentions, sense)
    numbers = range(len(wanted))
    everything = corpus.within(numbers)
    confidence = {one: _share(*one.counts(everything)) for one in _cover(phrases, corpus, everything)}
    if sum(map(bool, wanted)) >= LEAST_FOR_FOLDS:
        # Each third of the examples in turn is kept from the learner, and then checks what it has learnt.
        checks: dict[_Phrase, list[tuple[int, int]]] = {}
        for fold in range(FOLDS):
            unseen = corpus.within(numbers[fold::FOLDS])
            for one in _cover(phrases, corpus, everything & ~unseen):
                checks.setdefault(one, []).append(one.counts(unseen))
        for one, counts in checks.items():
            right, read = map(sum, zip(*counts, strict=True))
            confidence[one] = (right + 2 * _share(*one.counts(everything))) / (read + 2)
    confidence = {one: share * (1 + PURITY * (one.purity - 1)) for one, share in confidence.items()}
    ranked = sorted(confidence, key=lambda one: (-confidence[one], one.cost))
    kept = [one for one in ranked if confidence[one] >= LEAST_CONFIDENCE]
    return [Field(sense.property.name, match=one.text, confidence=round(confidence[one], 2)) for one in kept]


def _share(right: int, read: int) -> float:
    """A phrase is right on the example that it was made from, which says little."""
    return right / (read + 1)


def _cover(phrases: list[_Phrase], corpus: Corpus, among: int) -> list[_Phrase]:
    """Cover the texts, and then the other mentions in them, which show how later texts may put it."""
    chosen: list[_Phrase] = []
    remaining, open_phrases = among, phrases
    while len(chosen) < MAX_PHRASES and (open_phrases := [one for one in open_phrases if one.right & remaining]):
        best = max(open_phrases, key=lambda one: one.merit(remaining) + 0.5 * one.merit(among))
        if best.merit(remaining) < LEAST_CONFIDENCE:
            break
        chosen.append(best)
        remaining &= ~corpus.texts_at(best.read)
    unread = among & ~anywhere({number: one.right for number, one in enumerate(chosen)})
    sure = [one for one in phrases if one.merit(among) > SURE]
    while len(chosen) < MAX_PHRASES and (sure := [one for one in sure if (one.right & unread).bit_count() > 1]):
        chosen.append(max(sure, key=lambda one: one.merit(among) + one.merit(unread)))
        unread &= ~chosen[-1].right
    return chosen


def _tried(corpus: Corpus, mentions: list[list[tuple[int, int]]], sense: Sense) -> list[_Phrase]:
    """Run every phrase that some mention suggests, and keep the simplest for each outcome."""
    tokens = corpus.tokens
    gold = tokens.steps_over(span for spans in mentions for span in spans)
    keywords = any_of([escaped(word.casefold()) for word in sense.property.keywords if word.strip()])
    seeds = sorted(((rank, span) for spans in mentions for rank, span in enumerate(dict.fromkeys(spans))))[:MAX_SEEDS]
    lefts: dict[tuple[str, str], set[str]] = {}
    for _, (start, end) in seeds:
        before = list(_lefts(tokens.words, start, keywords))
        for filler in dict.fromkeys(fillers(tokens.words[start:end], sense.type.kind)):
            for right in _rights(tokens.words, end):
                lefts.setdefault((filler, right), set()).update(before)
    ends = {left: _ends(corpus.steps(left)) for left in set().union(*lefts.values())}
    found: dict[tuple[int, int], _Phrase] = {}
    for (filler, right), own in lefts.items():
        starts, good = _reading(corpus.steps(filler), anywhere(corpus.steps(right)), gold)
        for left in sorted(own) if good else ():
            read = corpus.first_in_each(matched := starts & ends[left])
            correct = read & good
            if 5 * correct.bit_count() >= 2 * read.bit_count() > 0:
                text = f"{left} [ {filler} ] {right}".strip()
                phrase = _Phrase(
                    text, read, correct, _cost(left, filler, right), (matched & good).bit_count() / matched.bit_count()
                )
                if (read, correct) not in found or phrase.merit(0) > found[read, correct].merit(0):
                    found[read, correct] = phrase
    return list(found.values())


def _cost(left: str, filler: str, right: str) -> float:
    """Prefer short phrases and classes to words; but a phrase should rest on some word near the value."""
    words = [[item for item in part.split() if item[0].isalpha()] for part in (left, filler, right)]
    anchored = any(words) or "|" in left
    return (
        len(f"{left} {filler} {right}".split()) / 2
        + len(words[1])
        + 4 * (not anchored)
        - 3 * left.endswith(_AFTER_KEYWORD)
    )


def _ends(steps: Steps) -> int:
    return anywhere({size: starts << size for size, starts in steps.items()})


def _reading(filler: Steps, followed: int, gold: Steps) -> tuple[int, int]:
    """Return where the filler matches before its right context, and where the length that it takes is right."""
    starts = good = 0
    for size, at in filler.items():
        new = at & followed >> size & ~starts
        starts |= new
        good |= new & gold.get(size, 0)
    return starts, good


def _lefts(words: list[str], start: int, keywords: str) -> Iterator[str]:
    near = words[max(0, start - 24) : start]
    near = near[len(near) - near[::-1].index(BORDER) :] if BORDER in near else near
    yield ""
    for size in range(1, min(len(near), 3) + 1):
        yield " ".join(map(literal, near[-size:]))
        yield " ".join((*map(shape, near[-size:-1]), literal(near[-1])))
        yield " ".join((literal(near[-size]), *map(shape, near[len(near) - size + 1 :])))
    yield f"{keywords} {_AFTER_KEYWORD}"
    if near:
        last = literal(near[-1])
        yield f"(<time>|<date>) {last}"
        # A landmark further back: the word that heads the line, or the line before.
        heads = [after for before, after in pairwise(near) if before == "\n" and after.isalpha()]
        for head in heads[-1:]:
            yield f"<line> {literal(head)} <any>{{0,20}} {last}"


def _rights(words: list[str], end: int) -> Iterator[str]:
    near = words[end : end + 2]
    near = near[: near.index(BORDER)] if BORDER in near else near
    yield ""
    for size in range(1, len(near) + 1):
        yield " ".join(map(literal, near[:size]))
    if near and not near[0].isalnum():
        yield BREAK
        yield any_of(["<line>", ",", literal(near[0])])
    elif near:
        yield shape(near[0])
