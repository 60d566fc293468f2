"""Slots cut from other slots: a line, a part between separators, what follows a word, what fits a type."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from statistics import median, mode

from kb_builder.discovery.affixes import without_affixes
from kb_builder.discovery.amounts import OWN_SUM, sum_patterns
from kb_builder.discovery.clutter import has_notes
from kb_builder.discovery.examples import MOST
from kb_builder.discovery.fitting import fits
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.shapes import SHAPES, URL
from kb_builder.discovery.slots import INHERITED, Slot, Title, innermost
from kb_builder.discovery.vocabulary import (
    BULLET,
    CODE,
    DASHES,
    FIRST_SENTENCE,
    LEADING_CODE,
    NUMBERING,
    SENTENCE_END,
    SEPARATORS,
    SPACED_CODE,
    WRITTEN_DATE,
)
from kb_builder.ontology.words import HAN
from kb_builder.pages.text import INLINE
from kb_builder.regexes import on_use
from kb_builder.values import Kind
from kb_builder.values.ranges import is_range
from kb_builder.wrappers.cuts import split

MAX_CUT_CHARACTERS = 400
"""Longer texts are prose, whose commas and numbers mean nothing."""
MAX_PARTS = 6
SHORT_SENTENCES = 120
"""Up to this length, a few sentences may each be a value."""

_HEADS = (
    rf"{WRITTEN_DATE}\W{{1,3}}",
    NUMBERING,
    rf"{SPACED_CODE}\W{{1,3}}",
    LEADING_CODE,
    r"(?!(?:19|20)\d\d )\d[\d,]{2,6} ",
    r"[A-Z][\w., ]{2,25} : ",
    r"[\[【][^\]】\d]{1,12}[\]】]\s*",
    BULLET,
)
_TAILS = (
    rf"\W{{1,3}}{WRITTEN_DATE}\W?",
    r"(?:[,;]| [-–—|]) (?:Nos?\. ?)?\S*\d\d.*",
    r"\W{1,3}\d[\d/.:-]{4,}\d\W?",
    r" \d\d?/\d\d?/\d\d+ .{1,20}",
    r"\s(?:19|20)\d\d",
    r"\s*[(\[（【].*",
)
"""What may stand before and after the words of a value: a number, a code, a date, something in brackets."""
_JOINT = on_use(r"\b(?:and|of|for|vs?\.?)\n|\n(?:and|of|for|vs?\.?)(?: |$)|\n(?:[A-Z]\.){1,3}$")
_LETTER = on_use(r"[^\W\d]")
_NOT_WORDS = on_use(rf"[:\d(\[（【]|^{BULLET}")
_BRACKET = on_use(r"[(（\[【]\D")
_BRACKETED = r"[(（\[【]([^()（）\[\]【】]+)[)）\]】]"
_LAST_SENTENCE = rf"^.*{SENTENCE_END} (.+?)\.?$"
_LAST_BRACKETED = r"\(([^()]+)\)\W?$"
_AFTER_KEYWORD = (CODE, rf"^\W*({CODE})", r"^\W*(\d+ (?:[A-Z]\.?){2,4} \d+)")
_QUOTED_TITLE = "《([^《》]+)》"
_OPENINGS = {head: on_use(rf"(?:{head})[^\W\d]") for head in _HEADS}
_ENDINGS = {tail: on_use(f"{tail}$") for tail in _TAILS}
_BULLETED_FIGURE = on_use(rf"{BULLET}\d")
_SENTENCE_END = on_use(SENTENCE_END)


def general_cuts(slot: Slot) -> Iterator[Slot]:
    """Yield the cuts that the text itself suggests."""
    firsts = [places[0] for places in slot.lines if places and places[0]]
    if not firsts or not is_tight(slot):
        return
    if 2 * sum(len(lines) > 1 for lines in firsts) >= len(firsts):
        most = max(map(len, firsts))
        if (joined := mode(1 + len(list(takewhile(bool, joints(lines)))) for lines in firsts)) > 1:
            yield slot.cut(_weaker(slot.title), line=1, lines=joined)
        for line in (*range(1, min(most, MAX_PARTS) + 1), *([-1] if most > min(map(len, firsts)) else [])):
            cut = slot.cut(_weaker(slot.title, line), line=line)
            yield cut
            yield from _parts(cut, [lines[line - (line > 0)] for lines in firsts if len(lines) >= line])
    else:
        if slot.field.column and has_notes(slot):
            yield slot.cut(line=1)
        yield from _parts(slot, [lines[0] for lines in firsts])
        yield from without_affixes(slot)


def joints(lines: list[str]) -> list[bool]:
    """Say of each break between the first lines whether only a joining word or initials make it."""
    return [_JOINT.search(f"{one}\n{other}") is not None for one, other in pairwise(lines[:9])]


@lru_cache(maxsize=16)
def is_tight(slot: Slot) -> bool:
    """Say whether the slot is a run of text, rather than a box of blocks that are slots themselves."""
    holder = slot.holder
    if holder is None or slot.field.label or slot.field.cuts or "text()" in (slot.field.path or ""):
        return True
    holder = innermost(holder)
    if all(child.tag in INLINE or child.tag == "br" for child in holder) or (holder.text or "").strip():
        return True
    return any((child.tail or "").strip() for child in holder.iterchildren("br"))


def _weaker(title: Title | None, place: int = 1) -> Title | None:
    trust = INHERITED if place == 1 else INHERITED / 2
    return title and Title(title.text, min(title.trust, trust), title.neighbour)


def _parts(slot: Slot, texts: list[str]) -> Iterator[Slot]:
    texts = [text for text in texts if len(text) < MAX_CUT_CHARACTERS and not URL.fullmatch(text)]
    if not texts:
        return
    chinese = HAN.search(texts[0]) and len(texts[0]) < 40
    used, joined = 0, "\n".join(texts)
    is_packed = len({text.count(",") for text in texts}) == 1 and texts[0].count(",") > 2 and ", " not in texts[0]
    for separator in (*("," * is_packed), *SEPARATORS, *((" ", "-") if chinese else ())):
        if separator.strip() not in joined:
            continue
        counts = [len(split(text, separator)) for text in texts]
        if sum(count > 1 for count in counts) >= 0.7 * len(texts):
            from_end = range(-1, -max(3, min(4, *counts)), -1) if len(set(counts)) > 1 else ()
            for part in (*range(1, min(max(counts), MAX_PARTS) + 1), *from_end):
                yield (cut := slot.cut(_weaker(slot.title, part), split=separator, part=part))
                if separator in DASHES and part in (2, -1):
                    yield from (cut.cut(pattern=pattern) for pattern in _trimmings(cut.texts))
            if (used := used + 1) == 2:
                break
    yield from (slot.cut(_weaker(slot.title), pattern=pattern) for pattern in _trimmings(texts))
    if sum(bool(_BRACKET.search(text, 1)) for text in texts) >= 0.7 * len(texts):
        yield slot.cut(_weaker(slot.title, 2), pattern=_BRACKETED)
        if all(text.count("(") > 1 for text in texts):
            yield slot.cut(pattern=_LAST_BRACKETED)
    if sum("《" in text for text in texts) >= 0.8 * len(texts):
        yield slot.cut(pattern=_QUOTED_TITLE)
    if sum(len(text) < SHORT_SENTENCES and bool(_SENTENCE_END.search(text)) for text in texts) >= 0.7 * len(texts):
        yield slot.cut(_weaker(slot.title), pattern=FIRST_SENTENCE)
        yield slot.cut(pattern=_LAST_SENTENCE)


def _trimmings(texts: list[str]) -> Iterator[str]:
    """Yield the patterns that leave out what most of the texts have before or after their words."""
    counts = Counter(part for text in texts for part in _additions(text))
    heads, tails = ([f"(?:{one})?" for one in parts if counts[one] >= 0.7 * len(texts)] for parts in (_HEADS, _TAILS))
    for head in ("", *heads[:1]):
        yield from (f"^{head}(.+?){tail}$" for tail in ("", *tails) if head or tail)


@lru_cache(maxsize=1 << 13)
def _additions(text: str) -> list[str]:
    word = _LETTER.search(text)
    if _BULLETED_FIGURE.match(text):
        return [BULLET]
    if not word or not _NOT_WORDS.search(text):
        return []
    rest = text[word.end() :]
    heads = [head for head, opening in _OPENINGS.items() if opening.match(text)]
    return heads + [tail for tail, ending in _ENDINGS.items() if ending.search(rest)]


def value_cuts(slot: Slot, sense: Sense) -> Iterator[Slot]:
    """Yield the cuts that the property suggests: its type, its role's pattern, its examples' patterns."""
    kind = sense.type.kind
    if sense.type.end and any(map(is_range, slot.texts)):
        return
    is_element = slot.holder is not None and not any(isinstance(own[0], str) for own in slot.places if own)
    if kind is Kind.URL and not slot.field.cuts and is_element:
        linked = slot.cut(link=True)
        if (slot.title or sense.is_own_link) and linked.texts:
            yield linked
    if sense.shape in ("address", "place") and slot.field.line and slot.field.line > 0 and not slot.field.split:
        yield from _continued(slot)
    patterns = sum_patterns(slot, sense) or sense.patterns
    patterns += _AFTER_KEYWORD if slot.field.after and sense.examples.all_numbered else ()
    if kind is Kind.TEXT and (slot.field.split or not patterns):
        return
    if slot.field.pattern or not slot.texts or not (is_tight(slot) or slot.title):
        return
    if kind is not Kind.URL and sense.shape != "code" and all(map(URL.fullmatch, slot.texts[:3])):
        return
    text = "\n".join(text[:MAX_CUT_CHARACTERS] for text in slot.texts[:10])
    if kind is not Kind.URL and not re.search(r"\d|天|day|@", text):
        return
    cuts = [slot.cut(pattern=pattern) for pattern in dict.fromkeys(patterns) if re.search(pattern, text)]
    if kind is Kind.TEXT and sense.shape not in ("phone", "isbn", "email", "code", "address"):
        # What little is left around an example's pattern belongs to the value, as "/month" does.
        cuts = [cut for cut in cuts if _kept_share(cut, slot) < MOST]
    elif kind not in (Kind.TEXT, Kind.BOOLEAN):
        # Where every text is a value as it stands, a pattern can only lose those that lack their unit.
        if any(cut.filled < slot.filled for cut in cuts) and all(fits(text, sense) > 0.7 for text in slot.texts):
            cuts = [cut for cut in cuts if cut.filled == slot.filled]
        cuts += [] if patterns == (OWN_SUM,) else [slot.cut(find=kind)]
    yield from (cut for cut in cuts if cut.texts and cut.texts != slot.texts and not _is_in_child(cut, slot))


def _continued(line: Slot) -> Iterator[Slot]:
    """Yield an address together with the next line, where that has its street or its town."""
    following = line.cut(line=(line.field.line or 0) + 1).texts
    if following and median(map(SHAPES["place"], following)) > 0.4 and not line.field.pattern:
        yield line.cut(lines=2)


def _kept_share(cut: Slot, slot: Slot) -> float:
    shares = [
        len(part[0]) / len(whole[0]) for part, whole in zip(cut.values, slot.values, strict=True) if part and whole
    ]
    return median(shares) if shares else 0


def _is_in_child(cut: Slot, slot: Slot) -> bool:
    """Say whether an element within the slot holds the value, and so is the better place to look."""
    way = cut.field
    if way.label or way.after or way.before or way.column or way.above or "text()" in (way.path or ""):
        return False
    return all(
        inner is not None and outer is not None and innermost(inner) is not innermost(outer)
        for inner, outer, values in zip(cut.holders, slot.holders, cut.values, strict=True)
        if values
    )
