"""Slots cut from other slots: a line, a part between separators, what follows a word, what fits a type."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from statistics import median

from kb_builder.discovery.examples import MOST
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.shapes import URL
from kb_builder.discovery.slots import BESIDE, INHERITED, Slot, Title, innermost
from kb_builder.discovery.vocabulary import CODE, FORMER, LIST_SEPARATORS, SEPARATORS, STOP_WORDS
from kb_builder.ontology.words import HAN, kin_of
from kb_builder.pages.text import INLINE
from kb_builder.values.types import Kind
from kb_builder.wrappers.cuts import landmark, split
from kb_builder.wrappers.patterns import compiled_pattern

MAX_CUT_CHARACTERS = 400
"""Longer texts are prose, whose commas and numbers mean nothing."""
MAX_PARTS = 6

_NUMBERS = (Kind.INTEGER, Kind.DECIMAL)
_BESIDE_FIGURE = (
    r"^\d{1,3}[.、)]\s*([^\d\s].*)",
    r"^(?:\W?\d\d[\w/.:-]{2,18}\d[\w.]{0,6}\W?\s+){1,2}([^\W\d].*)",
    r"^(.*?[^\W\d]\.?)\W{1,3}\d[\d/.:-]{4,}\d\W?$",
)
"""The words of a text that starts with its number in a list, or starts or ends with a date or a code."""
_QUOTED_TITLE = "《([^《》]+)》"


def general_cuts(slot: Slot) -> Iterator[Slot]:
    """Yield the cuts that the text itself suggests."""
    firsts = [places[0] for places in slot.lines if places and places[0]]
    if not firsts or not is_tight(slot):
        return
    if 2 * sum(len(lines) > 1 for lines in firsts) >= len(firsts):
        most = max(map(len, firsts))
        for line in (*range(1, min(most, MAX_PARTS) + 1), *([-1] if most > min(map(len, firsts)) else [])):
            cut = slot.cut(_weaker(slot.title, line), line=line)
            yield cut
            yield from _parts(cut, [lines[line - (line > 0)] for lines in firsts if len(lines) >= line])
    else:
        yield from _parts(slot, [lines[0] for lines in firsts])


def is_tight(slot: Slot) -> bool:
    """Say whether the slot is a run of text, rather than a box of blocks that are slots themselves."""
    holder = slot.holder
    if holder is None or slot.field.label or slot.field.cuts or "text()" in (slot.field.path or ""):
        return True
    holder = innermost(holder)
    return all(child.tag in INLINE or child.tag == "br" for child in holder) or bool((holder.text or "").strip())


def _weaker(title: Title | None, place: int = 1) -> Title | None:
    trust = INHERITED if place == 1 else INHERITED / 2
    return title and Title(title.text, min(title.trust, trust), title.neighbour)


def _parts(slot: Slot, texts: list[str]) -> Iterator[Slot]:
    texts = [text for text in texts if len(text) < MAX_CUT_CHARACTERS and not URL.fullmatch(text)]
    if not texts:
        return
    chinese = HAN.search(texts[0]) and len(texts[0]) < 40
    used = 0
    for separator in (*SEPARATORS, *((" ", "-") if chinese else ())):
        if separator.strip() and not any(separator.strip() in text for text in texts):
            continue
        counts = [len(split(text, separator)) for text in texts]
        if sum(count > 1 for count in counts) >= 0.7 * len(texts):
            for part in (*range(1, min(max(counts), MAX_PARTS) + 1), *((-1, -2) if len(set(counts)) > 1 else ())):
                yield slot.cut(_weaker(slot.title, part), split=separator, part=part)
            if (used := used + 1) == 2:
                break
    for pattern in _BESIDE_FIGURE:
        if sum(bool(re.search(pattern, text)) for text in texts) >= 0.8 * len(texts) > 1:
            yield slot.cut(_weaker(slot.title), pattern=pattern)
    if sum("《" in text for text in texts) >= 0.8 * len(texts):
        yield slot.cut(pattern=_QUOTED_TITLE)


def keyword_cuts(slot: Slot, subject: Subject) -> Iterator[tuple[Slot, Sense]]:
    """Yield the values that stand in one text with a keyword, as in "by Ann Lee" and "57 views"."""
    if slot.field.pattern or slot.field.label or not is_tight(slot):
        return
    finder, owners = _keyword_finder(subject)
    sides: Counter[tuple[str, bool]] = Counter()
    for places, values in zip(slot.lines, slot.values, strict=True):
        lines = values if slot.field.cuts else [line for lines in places[:3] for line in lines[:6]]
        lines = [line for line in lines if len(line) < MAX_CUT_CHARACTERS]
        sides.update({side for line in lines for found in finder.finditer(line) for side in _sides(found)})
    for (word, follows), count in sides.items():
        if count < max(0.3 * slot.filled, 2 if len(slot.lines) > 3 else 1):
            continue
        for sense in owners.get(word, ()):
            # A noun beside a text is as likely a part of it ("Team Report"), so text needs a word that points.
            figure = sense.type.kind is not Kind.TEXT or sense.examples.all_numbered
            if follows and (figure or word.split()[-1].rstrip(".") in STOP_WORDS):
                yield slot.cut(Title(word, BESIDE), after=word), sense
                if not figure and subject.name_sense and count >= 0.8 * slot.filled:
                    yield slot.cut(before=word), subject.name_sense
            elif not follows and (sense.type.kind in _NUMBERS or (sense.shape == "person" and HAN.match(word))):
                yield slot.cut(Title(word, BESIDE), before=word), sense


def _sides(keyword: re.Match[str]) -> Iterator[tuple[str, bool]]:
    """Yield the keyword with True if a value may follow it, and with False if one may precede it."""
    word = " ".join(keyword[0].casefold().split())
    before, after = keyword.string[: keyword.start()].rstrip(), keyword.string[keyword.end() :].lstrip(" :：(（")
    if before.rpartition(" ")[2].casefold() in FORMER.split():
        return
    if after[:1] not in "-)）|/,.·•;" and (
        not before[-1:].isalpha() or not after[0].isalpha() or (word == "by" and after[0].isupper())
    ):
        yield word, True
    if re.search(r"\d[万千亿kKM+]? ?.?$", before[-4:]) or (
        before and not after and len(before) < 40 and not word.isascii()
    ):
        yield word, False


@lru_cache(maxsize=32)
def _keyword_finder(subject: Subject) -> tuple[re.Pattern[str], dict[str, list[Sense]]]:
    owners: dict[str, list[Sense]] = {}
    for sense in subject.senses:
        keywords = [*sense.property.keywords, *(["by"] if "author" in sense.roles else [])]
        keywords += [_plural(kin) for keyword in keywords for kin in kin_of(keyword) if sense.type.kind in _NUMBERS]
        for keyword in {" ".join(keyword.casefold().split()) for keyword in keywords} - {""}:
            owners.setdefault(keyword, []).append(sense)
    options = [landmark(keyword).pattern for keyword in sorted(owners, key=len, reverse=True)]
    return re.compile("|".join(options) or "(?!)", re.I), owners


def _plural(word: str) -> str:
    return re.sub("y$", "ie", word) + "s" if word.isascii() else word


def value_cuts(slot: Slot, sense: Sense) -> Iterator[Slot]:
    """Yield the cuts that the property suggests: its type, its role's pattern, its examples' patterns."""
    kind = sense.type.kind
    if kind is Kind.URL and not slot.field.cuts and slot.holder is not None and "@" not in (slot.field.path or "")[-9:]:
        linked = slot.cut(link=True)
        if (slot.title or sense.is_own_link) and linked.texts:
            yield linked
    if slot.field.pattern or not slot.texts or not (is_tight(slot) or slot.title):
        return
    text = "\n".join(text[:MAX_CUT_CHARACTERS] for text in slot.texts[:10])
    if (slot.field.split and kind is Kind.TEXT) or not (kind is Kind.URL or re.search(r"\d|天|day|@", text)):
        return
    patterns = sense.patterns + ((CODE,) if slot.field.after and sense.examples.all_numbered else ())
    cuts = [slot.cut(pattern=pattern) for pattern in dict.fromkeys(patterns) if compiled_pattern(pattern).search(text)]
    if kind is Kind.TEXT and sense.shape not in ("phone", "isbn", "email"):
        # What little is left around an example's pattern belongs to the value, as "/month" does.
        cuts = [cut for cut in cuts if _kept_share(cut, slot) < MOST]
    elif kind not in (Kind.TEXT, Kind.BOOLEAN):
        cuts.append(slot.cut(find=kind))
    yield from (cut for cut in cuts if cut.texts and cut.texts != slot.texts and not _is_in_child(cut, slot))


def _kept_share(cut: Slot, slot: Slot) -> float:
    shares = [
        len(part[0]) / len(whole[0]) for part, whole in zip(cut.values, slot.values, strict=True) if part and whole
    ]
    return median(shares) if shares else 0


def _is_in_child(cut: Slot, slot: Slot) -> bool:
    """Say whether an element within the slot holds the value, and so is the better place to look."""
    way = cut.field
    if way.label or way.after or way.before or way.column or "text()" in (way.path or ""):
        return False
    return all(
        inner is not outer for inner, outer, values in zip(cut.holders, slot.holders, cut.values, strict=True) if values
    )


def as_many(slot: Slot, sense: Sense) -> Slot:
    """Read the slot for a many-valued property, splitting each text where it lists several values."""
    many = slot.itemised
    if many.field.pattern or many.field.find or many.field.link:
        return many
    # The pages studied may each show one value. Where later ones show several, Chinese parts them with 、.
    usual = "、" if any(map(HAN.search, many.texts)) else None
    separator = next(
        (one for one in _list_separators(many.texts, sense) if _lists_values(many.texts, one, sense)), usual
    )
    return replace(many, field=replace(many.field, each=separator)) if separator else many


def _list_separators(texts: list[str], sense: Sense) -> tuple[str, ...]:
    """A comma or a slash also stands inside single values, so it counts only where a list is to be expected."""
    parts = [part for text in texts for part in re.split("[,/， ]", text)] if sense.examples.texts else []
    lists = [re.split(" *[,/，] *", text) for text in map(str.casefold, texts) if text not in sense.known]
    known = any(len(items) > 1 and all(item in sense.known for item in items) for items in lists)
    if sense.shape != "person" and not known and not any(part.casefold() in sense.examples.texts for part in parts):
        return LIST_SEPARATORS[:2]
    chinese = all(HAN.match(word) for text in texts for word in text.split())
    return (*LIST_SEPARATORS, " ") if chinese else LIST_SEPARATORS


def _lists_values(texts: list[str], separator: str, sense: Sense) -> bool:
    lists = [split(text, separator) for text in texts if separator in text]
    surname_first = separator == ", " and sense.shape == "person" and any(" " not in parts[0] for parts in lists)
    return bool(lists) and not surname_first and all(len(part) < 50 for parts in lists for part in parts)
