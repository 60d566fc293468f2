"""Generalising tokens into the items of a phrase: the words themselves, their shapes, their types."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kb_builder.values import Kind
from kb_builder.wrappers.phrases import escaped
from kb_builder.wrappers.tokens import SPEECH, TYPES, is_of_class, part_of_speech

LONGEST = 16
HONORIFICS = ("dr", "prof", "professor", "mr", "mrs", "ms")
BREAK = "(<line>|<sign>)"


def literal(word: str) -> str:
    return "<line>" if word == "\n" else escaped(word.casefold())


def shape(word: str) -> str:
    """Return the word's class. A sign stands for itself."""
    if speech := part_of_speech(word):
        return f"<{SPEECH}:{speech[:2]}>"
    name = next((name for name in ("number", "capital", "lower", "word") if is_of_class(word, name)), None)
    return f"<{name}>" if name else literal(word)


def any_of(items: Sequence[str]) -> str:
    distinct = sorted(set(items))
    return distinct[0] if len(distinct) == 1 else f"({'|'.join(distinct)})"


def fillers(words: Sequence[str], kind: Kind) -> Iterator[str]:
    """Yield phrases that match the words of a value, the most general first."""
    if kind.value in TYPES:
        yield f"<{kind.value}>"
    if len(words) > LONGEST:
        yield "(<any>|<line>){1,100}" if "\n" in words else "<any>{1,100}"
        return
    shapes = [shape(word) for word in words]
    sized = [f"<number:{len(word)}>" if word.isdigit() else one for word, one in zip(words, shapes, strict=True)]
    yield f"<any>{{1,{LONGEST}}}"
    yield f"{any_of(shapes)}{{1,8}}"
    if len(words) > 1:
        yield _runs(shapes)
        yield f"{shapes[0]} {any_of([*shapes[1:], '.', '-'])}{{0,5}} {shapes[-1]}"
    if words[0].casefold() in HONORIFICS:
        yield f"{any_of(HONORIFICS)} .{{0,1}} (-|.|<capital>){{0,5}} <capital>"
    yield " ".join(shapes)
    yield " ".join(sized)
    for place, word in enumerate(words):
        if word.isalpha() and len(words) > 1:
            yield " ".join((*shapes[:place], literal(word), *shapes[place + 1 :]))
            # The word may also stand anywhere among others of these classes.
            around = any_of([one for one in shapes if one.startswith("<")] or shapes)
            yield f"{around}{{0,3}} {literal(word)} {around}{{0,3}}"
    yield " ".join(one if word.isdigit() else literal(word) for word, one in zip(words, shapes, strict=True))


def _runs(shapes: list[str]) -> str:
    runs = [(one, len(list(same))) for one, same in groupby(shapes)]
    return " ".join(
        f"{one}{{{min(count, 2)},{count + 2}}}" if one.startswith("<") else " ".join([one] * count)
        for one, count in runs
    )
