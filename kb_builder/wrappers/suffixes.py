"""The unit or scale that a page sets beside a number's element, as in `<b>358</b>万`."""

from itertools import islice

from kb_builder.pages.text import INLINE, Element, text_of, tidy
from kb_builder.values.numbers import suffix_at

MAX_SUFFIX = 30


def suffix_of(element: Element, number: str) -> str:
    """Return it with any space before it. In an element of its own it must be the whole word: 万科 is no 万."""
    if not number[-1:].isdecimal() or not text_of(element).endswith(number):
        return ""
    for one in (element, *islice(element.iterancestors(), 2)):
        if (one.tail or "").strip():
            return suffix_at(number, (" " if (one.tail or "")[0].isspace() else "") + tidy(one.tail or "")[:MAX_SUFFIX])
        if (following := one.getnext()) is not None:
            text = (" " if one.tail else "") + text_of(following)[:MAX_SUFFIX]
            suffix = suffix_at(number, text)
            is_whole = not text[len(suffix) :].removeprefix("起")[:1].isalnum()
            return suffix if is_whole and (following.tag in INLINE or suffix == text) else ""
    return ""
