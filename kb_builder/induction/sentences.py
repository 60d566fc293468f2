"""Phrases that fill several properties at once, for prose in which each sentence may be a record."""

from collections.abc import Iterator
from itertools import pairwise, product

from kb_builder.induction.examples import RIGHT, Example
from kb_builder.induction.fillers import BREAK, fillers, literal, shape
from kb_builder.induction.prose import Corpus
from kb_builder.induction.task import Task
from kb_builder.induction.trials import Trial
from kb_builder.pages.text import lines_of
from kb_builder.wrappers.language import Field, Rule
from kb_builder.wrappers.phrases import MAX_ITEMS

MAX_GAP = 25
MAX_PHRASES = 8

Mention = tuple[int, int, str]


def sentence_rule(task: Task) -> Trial | None:
    """Cover the examples: make a phrase from one that is not yet read, and generalise it while that pays."""
    corpus = Corpus([lines_of(sheet.document.root) for sheet in task.sheets])
    best: Trial | None = None
    for number, sheet in enumerate(task.sheets):
        for example in task.pages[sheet]:
            known = best.rule.match if best else ()
            if len(known) < MAX_PHRASES and not (best and min(best.marks_of(example)) >= RIGHT):
                options = list(_options(_together(example, corpus, number), corpus.tokens.words, task))
                trial = _generalised(options, known, task) if options else None
                best = trial if trial and (not best or trial.score > best.score) else best
    return best


def _together(example: Example, corpus: Corpus, number: int) -> list[Mention]:
    """Return the mentions of the example's values that stand closest together, in order."""
    found = [[(*span, name) for span in corpus.mentions(number, values[0])] for name, values in example.values.items()]
    if not all(found):
        return []
    rarest = min(found, key=len)
    groups = [sorted(min(own, key=lambda one: abs(one[0] - pivot[0])) for own in found) for pivot in rarest]
    near = [group for group in groups if all(0 <= b[0] - a[1] <= MAX_GAP for a, b in pairwise(group))]
    return min(near, key=lambda group: group[-1][1] - group[0][0], default=[])


def _options(mentions: list[Mention], words: list[str], task: Task) -> Iterator[list[str]]:
    """Yield, for each part of the phrase, the forms that it may take; the last is the most exact."""
    for place, (start, end, name) in enumerate(mentions):
        if place:
            yield _gaps(words[mentions[place - 1][1] : start])
        else:
            yield ["", BREAK, shape(words[start - 1]), literal(words[start - 1])]
        forms = dict.fromkeys(fillers(words[start:end], task.senses[name].type.kind))
        yield [f"[{name}: {form} ]" for form in forms]
    if mentions:
        after = words[mentions[-1][1]]
        yield ["", BREAK, shape(after), literal(after)]


def _gaps(words: list[str]) -> list[str]:
    exact = list(map(literal, words))
    if not words:
        return [""]
    skip = "..." if "\n" in words else f"<any>{{0,{len(words) + 6}}}"
    ends = product(("", exact[0]), ("", exact[-1], " ".join(exact[-2:])))
    loose = [f"{first} {skip} {last}".strip() for first, last in ends if first or last]
    return [*loose, " ".join(map(shape, words)), " ".join(exact)][: None if len(words) < 9 else -2]


def _generalised(options: list[list[str]], known: tuple[str, ...], task: Task) -> Trial | None:
    fields = tuple(Field(name) for name in task.senses)

    def tried(parts: list[str]) -> Trial:
        phrase = " ".join(filter(None, parts))
        named = tuple(way for way in fields if any(f"[{way.name}: " in one for one in (*known, phrase)))
        return Trial(Rule(task.class_name, named, match=(*known, phrase)), task)

    parts = [forms[-1] for forms in options]
    if len(" ".join(parts).split()) > MAX_ITEMS:
        return None
    best = tried(parts)
    # A value and the words before it must often be loosened together; the other parts, one by one.
    groups = [(place - 1, place) for place in range(1, len(parts), 2)] + [(len(parts) - 1,)]
    for group in (*[(place,) for place in range(1, len(parts), 2)], *groups, *groups):
        for forms in product(*(reversed(options[place]) for place in group)):
            changed = [*parts[: group[0]], *forms, *parts[group[-1] + 1 :]]
            if len(" ".join(changed).split()) <= MAX_ITEMS:
                trial = tried(changed)
                # At first, values are loosened for free, since that pays only once all of them are.
                if trial.score > best.score + (-1e-6 if len(group) == 1 and group[0] % 2 else 1e-6):
                    best, parts = trial, changed
    return best
