"""Delimiter rules from examples: left and right alone if they do, else with a head and tail, or an open and close."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from kb_builder.induction.examples import Example, spans_of
from kb_builder.induction.fields import ALIKE
from kb_builder.induction.looks import record_likeness
from kb_builder.induction.task import Task
from kb_builder.induction.trials import Trial, best_of
from kb_builder.wrappers.delimited import stretches
from kb_builder.wrappers.language import SOURCE, Field, Rule

MAX_RECORD = 2000
CONTEXT = 60
CHOICES = 6

_TOKEN = re.compile(r"</?\w+[^<>]{0,40}>|[^\W\d]+|\d+|[ \t]+|.", re.S)


class _Shown:
    """An example in its page's source: its values in order, with the text before and after each."""

    def __init__(self, source: str, spans: list[tuple[int, int, str]]) -> None:
        self.source, self.start, self.end = source, spans[0][0], spans[-1][1]
        self.names = [name for _, _, name in spans]
        floors = [max(0, self.start - CONTEXT), *(end for _, end, _ in spans)]
        self.before = {name: source[floor:start] for floor, (start, _, name) in zip(floors, spans, strict=False)}
        self.value = {name: source[start:end] for start, end, name in spans}
        self.after = {name: source[end : end + CONTEXT] for _, end, name in spans}


def delimiter_rule(task: Task) -> Trial | None:
    """Return the simplest rule that no other beats."""
    shown = [
        _Shown(sheet.reader.source, spans)
        for sheet, examples in task.pages.items()
        for example in examples
        if (spans := _located(example, sheet.reader.source))
    ]
    if not shown:
        return None
    plain = [Trial(rule, task) for rule in _left_right(shown, task)]
    opened = [Trial(rule, task) for rule in _opened(shown, task)]
    trials = []
    for kind in (plain, opened):
        trials += kind
        for trial in sorted(kind, key=lambda trial: -trial.score)[:CHOICES]:
            trials.append(_bounded(trial, shown))
    return best_of(*trials)


def _located(example: Example, source: str) -> list[tuple[int, int, str]]:
    found = [[(*span, name) for span in spans_of(values[0], source)] for name, values in example.values.items()]
    if not all(found):
        return []
    groups = []
    for pivot in min(found, key=lambda own: (len(own), own[0][0] - own[0][1]))[:20]:
        group = [pivot]
        for own in (own for own in found if pivot not in own):
            free = [one for one in own if all(one[1] <= other[0] or other[1] <= one[0] for other in group)]
            group.append(min(free or own, key=lambda one: _distance(source, one, pivot)))
        groups.append(sorted(group))
    best = min(groups, key=lambda group: group[-1][1] - group[0][0])
    return best if best[-1][1] - best[0][0] < MAX_RECORD and all(a[1] <= b[0] for a, b in pairwise(best)) else []


def _distance(source: str, one: tuple[int, int, str], other: tuple[int, int, str]) -> int:
    start, end = min(one[1], other[1]), max(one[0], other[0])
    return end - start + (40 * source.count("\n", start, end) if end - start < MAX_RECORD else MAX_RECORD**2)


def _shared_start(texts: Sequence[str]) -> str:
    return "".join(own[0] for own in takewhile(lambda own: len(set(own)) == 1, zip(*texts, strict=False)))


def _suffixes(texts: Sequence[str]) -> list[str]:
    """Return the endings that the texts share, shortest first."""
    shared = _shared_start([text[::-1] for text in texts])[::-1]
    starts = [token.start() for token in _TOKEN.finditer(texts[0])] + [len(texts[0]) - len(shared)] * shared.isspace()
    return sorted({texts[0][start:] for start in starts if len(texts[0]) - start <= len(shared)} - {""}, key=len)


def _prefixes(texts: Sequence[str]) -> list[str]:
    shared = _shared_start(texts)
    ends = [token.end() for token in _TOKEN.finditer(texts[0]) if token.end() <= len(shared)]
    return [shared[:end] for end in ends] + [shared] * (shared.isspace() and len(shared) not in ends)


def _right(name: str, shown: list[_Shown]) -> str | None:
    """Return the shortest delimiter that ends each value. A single space may well stand in other values."""
    own = [one for one in shown if name in one.value]
    fitting = [
        mark
        for mark in _prefixes([one.after[name] for one in own])
        if all((one.value[name] + mark).find(mark) == len(one.value[name]) for one in own)
    ]
    fitting = [mark[:2] if not mark.strip(" ") else mark for mark in fitting]
    return next((mark for mark in fitting[:2] if mark != " "), fitting[0] if fitting else None)


def _lefts(name: str, shown: list[_Shown]) -> list[str]:
    """Return the delimiters whose first occurrence, after the value before, ends where this one starts."""
    gaps = [one.before[name] for one in shown if name in one.before]
    first = [one.names[0] == name for one in shown if name in one.before]
    marks = _suffixes(gaps)
    exact = [
        mark
        for mark in marks
        if all(own or gap.find(mark) + len(mark) == len(gap) for gap, own in zip(gaps, first, strict=True))
    ]
    padded = [mark for mark in marks[:1] if mark.isspace()]
    return exact or padded


def _field(name: str, left: str | None, shown: list[_Shown]) -> Field:
    return Field(name, left=left, right=_right(name, shown))


def _telling(marks: list[str]) -> str | None:
    """Where fields may be missing or reordered, a delimiter must name its field."""
    return next((mark for mark in marks if re.search(r"[^\W\d]", mark)), marks[-1] if marks else None)


def _left_right(shown: list[_Shown], task: Task) -> Iterator[Rule]:
    names = shown[0].names
    if all(one.names == names for one in shown):
        rest = [_field(name, next(iter(_lefts(name, shown)), None), shown) for name in names[1:]]
        for left in _lefts(names[0], shown)[: 2 * CHOICES]:
            fields = (_field(names[0], left, shown), *rest)
            if all(way.right for way in fields):
                yield Rule(task.class_name, fields, SOURCE)


def _opened(shown: list[_Shown], task: Task) -> Iterator[Rule]:
    names = list(dict.fromkeys(name for one in sorted(shown, key=lambda one: -len(one.names)) for name in one.names))
    regular = all(one.names == names for one in shown)
    openings = _shared_marks([one.before[one.names[0]] for one in shown])
    closings = [None, *_shared_marks([one.source[one.end : one.end + CONTEXT] for one in shown])[::-1][:2]]
    for opening in openings[: 2 * CHOICES]:
        inside = [one.before[one.names[0]].rpartition(opening)[2] for one in shown]
        first = [mark for mark in _suffixes(inside) if all(gap.find(mark) + len(mark) == len(gap) for gap in inside)]
        lefts = {
            name: next(iter(_lefts(name, shown)), None) if regular else _telling(_lefts(name, shown)) for name in names
        }
        if all(one.names[0] == names[0] for one in shown):
            lefts[names[0]] = first[0] if first else None
        fields = tuple(way for name in names if (way := _field(name, lefts[name], shown)).is_delimited)
        for close in closings if fields else ():
            yield Rule(
                task.class_name,
                fields,
                SOURCE,
                open=opening,
                close=close,
                least=min(2, *(len(one.names) for one in shown)),
            )


def _shared_marks(texts: list[str]) -> list[str]:
    """Return the runs of one to three tokens that all the texts have, the last in the first text first."""
    tokens = _TOKEN.findall(texts[0])
    runs = ("".join(tokens[end - size : end]) for end in range(len(tokens), 0, -1) for size in (1, 2, 3) if size <= end)
    return [run for run in dict.fromkeys(runs) if run.strip(" ") and all(run in text for text in texts)]


def _bounded(trial: Trial, shown: list[_Shown]) -> Trial:
    """Try a head that skips what precedes the first example, and a tail that ends with the last record like them."""
    source = shown[0].source
    start = min(one.start for one in shown if one.source is source)
    end = max(one.end for one in shown if one.source is source)
    before = source[max(0, start - 300) : start]
    heads = [mark for mark in _landmarks(before)[::-1] if source.find(mark) + len(mark) > start - 300][:CHOICES]
    for head in heads:
        trial = max(trial, trial.changed(head=head), key=lambda one: one.score)
    for stop in _stops(trial, source, end):
        tails = [mark for mark in _landmarks(source[stop : stop + 200]) if source.find(mark, start) >= stop]
        for tail in tails[:3]:
            trial = max(trial, trial.changed(tail=tail), key=lambda one: one.score)
    return trial


def _landmarks(text: str) -> list[str]:
    """Return the short lines without figures or quotes, which are likely to be on every page; else words and tags."""
    found = re.finditer(r"(?<=\n)[^\n\d'\"]{3,40}(?=\n)|</?\w+>|([-=*_#~])\1{3}|[^\W\d]{2,}", text)
    return list(dict.fromkeys(mark[0].strip() for mark in found if mark[0].strip()))


def _stops(trial: Trial, source: str, end: int) -> Iterator[int]:
    """Yield the ends of the last records, among which the real list may end."""
    found = [one for one in stretches(trial.rule, source) if one.rest >= end]
    for one, following in pairwise(found):
        raw = {name: [source[a:b].strip()] for name, (a, b) in following.values.items()}
        if not raw or record_likeness(raw, {name: trial.task.looks[name] for name in raw}) < ALIKE:
            yield one.rest
            return
