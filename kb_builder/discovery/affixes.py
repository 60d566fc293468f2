"""Words that every value starts or ends with, as in "Jobs at Acme". What stays from record to record is template."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

from kb_builder.discovery.proper_names import HONORIFIC
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.survey import Survey
from kb_builder.ontology.words import fold

LEAST_TEXTS = 3
"""Fewer different texts may share their words by chance."""
MAX_TEXT = 150


def without_affixes(slot: Slot) -> Iterator[Slot]:
    """Yield the slot without the words that all its values start or end with. A later value may lack them."""
    # Small print is left out whole, by a path to what stands beside it.
    has_small_print = slot.holder is not None and slot.holder.find("small") is not None
    head, tail = ("", "") if slot.field.cuts or has_small_print else _affixes(frozenset(slot.texts))
    if head or tail:
        head, tail = (f"(?:{re.escape(words)})?" if words else "" for words in (head, tail))
        yield slot.cut(pattern=rf"^{head}\s*(.+?)\s*{tail}$")


def is_padded(slot: Slot, survey: Survey) -> bool:
    """Say whether the page also gives the value alone, without the words that all the slot's values have."""
    for cut in without_affixes(slot):
        alone = [
            values[0] in sheet.texts or fold(values[0]) in titles
            for values, (sheet, _), titles in zip(cut.values, survey.sample, survey.page_titles, strict=True)
            if values
        ]
        return 2 * sum(alone) > len(alone)
    return False


@lru_cache(maxsize=256)
def _affixes(texts: frozenset[str]) -> tuple[str, str]:
    if len(texts) < LEAST_TEXTS or max(map(len, texts)) > MAX_TEXT:
        return "", ""
    words = [text.split() for text in texts]
    head = commonprefix([own[:-1] for own in words])  # noqa: RUF071
    tail = commonprefix([own[: len(head) : -1] for own in words])[::-1]  # noqa: RUF071
    is_numbered = all(own[len(head)][0].isdigit() for own in words if own)
    return "" if is_numbered else _as_words(head), _as_words(tail)


def _as_words(part: Sequence[str]) -> str:
    """Capitals alone, or a letter or two, are more likely a part of a code. An honorific is a part of a name."""
    text = " ".join(part)
    return text if sum(map(str.isalpha, text)) > 3 and not (text.isupper() or HONORIFIC.match(text)) else ""
