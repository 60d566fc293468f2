"""The words that stand just before and after a slot's values, and act as a title that nothing marks as one."""

from functools import lru_cache
from itertools import islice

from kb_builder.discovery.slots import Slot
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.ontology.words import words_of
from kb_builder.pages.text import Element, text_of, tidy
from kb_builder.regexes import on_use

LEVELS = 3
"""Elements around a value within which its words are looked for."""

_LEADING = on_use(r"[^\d|·•,;，/]{1,24}$")
_TRAILING = on_use(r"[^\d|·•,;，:：$£€¥￥]{1,16}(?=$|[|·•,;，])")


@lru_cache(maxsize=64)
def words_beside(slot: Slot) -> str:
    """Return the words, folded, that the first and the last record have beside the value."""
    filled = [number for number, values in enumerate(slot.values) if values]
    before, after = first = _beside(slot, filled[0]) if filled else ((), ())
    last = _beside(slot, filled[-1]) if any(first) and filled[1:] else first
    # Words that end differently are another value.
    words = (*before, *after) if before[-1:] == last[0][-1:] else after
    return " ".join(word for word in words if word in last[0] + last[1])


def _beside(slot: Slot, number: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    value, holder = slot.values[number][0], slot.holders[number]
    line = next((line for lines in slot.lines[number][:3] for line in lines if value in line), value)
    before, _, after = line.partition(value)
    counted = any(map(str.isdigit, value))
    if holder is not None and not slot.field.label and "text()" not in (slot.field.path or ""):
        before = before.strip() or ("" if holder.tag in HEADING_TAGS and not counted else _text_before(holder))
        after = after.strip() or (_text_after(holder) if counted else "")
    elif holder is not None and not slot.field.label and not before.strip():
        label = next((child for child in holder if value in tidy(child.tail or "")), None)
        before = text if label is not None and (text := text_of(label)).endswith((":", "：")) else ""
    leading, trailing = _LEADING.search(before[-24:]), _TRAILING.match(after) if counted else None
    return words_of(leading[0])[-3:] if leading else (), words_of(trailing[0])[:2] if trailing else ()


@lru_cache(maxsize=1 << 10)
def _text_before(element: Element) -> str:
    for _ in range(LEVELS):
        for sibling in element.itersiblings(preceding=True):
            if text := (sibling.tail or "").strip():
                return text
            if text := "".join(map(str, islice(sibling.itertext(), 20))).strip():
                # A link, a long text, or one with a number in it is a value of its own.
                is_link = sibling.tag == "a" and not text.endswith((":", "："))
                return "" if is_link or len(text) > 30 or any(map(str.isdigit, text)) else text
        if (parent := element.getparent()) is None:
            break
        if text := (parent.text or "").strip():
            return text
        element = parent
    return ""


@lru_cache(maxsize=1 << 10)
def _text_after(element: Element) -> str:
    """Return what follows the element, if it is all that is left in the box around them."""
    for _ in range(LEVELS - 1):
        siblings = islice(element.itersiblings(), 3)
        texts = (element.tail, *(text for one in siblings for text in (*islice(one.itertext(), 8), one.tail)))
        if rest := " ".join(str(text) for text in texts if text).strip():
            return rest
        if (parent := element.getparent()) is None:
            break
        element = parent
    return ""
