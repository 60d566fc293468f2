"""Whether a slot holds one whole value and nothing else."""

import re
from functools import lru_cache, partial

from kb_builder.discovery.clutter import ends_in_a_remark, has_notes, in_parts
from kb_builder.discovery.cutting import joints
from kb_builder.discovery.placement import is_prominent
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.series import is_wrong_series
from kb_builder.discovery.shapes import SHAPES, length, organisation
from kb_builder.discovery.slots import Slot, innermost
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import (
    BULLET,
    CODE,
    DASHES,
    DAYS,
    HEADING_TAGS,
    LEADING_CODE,
    MOMENTS,
    NUMBERING,
    OWN_LABEL,
    PHONE,
    RANGE,
    SENTENCE_END,
    SPACED_CODE,
    WEAK_SEPARATORS,
    WRITTEN_DATE,
)
from kb_builder.pages.text import INLINE, Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values import find
from kb_builder.values.types import Kind
from kb_builder.wrappers.cuts import split
from kb_builder.wrappers.fields import lines_at

_FIGURED = on_use(f"^(?:{BULLET}|{NUMBERING}|{LEADING_CODE}|{WRITTEN_DATE}\\W)\\D")
_BULLETED = on_use(f"^{BULLET}")
_DATED = on_use(r"[(（](?:19|20)\d\d[)）]$|, \d\d?:\d\d|\d:\d\d ?[AaPp]\.?[Mm]\b")
_FILE_MARK = on_use(r".[(\[] ?(?:pdf|docx?|html|[\d.]+ ?[km]b?\b)[^()\[\]]{0,12}[)\]]$", re.I)
_GOES_ON = on_use(rf"{SENTENCE_END}|\w, (?:Hon|Judge|Dr|Prof)\.? [A-Z]")
_QUOTED = on_use(r"《[^《》]*》[^的等]")
"""A title with something added. In "关于《…》的通知", it is only what the name speaks of."""
_IN_QUOTES = on_use(r'^["“].*["”]$')
_PACKED = on_use(r"[^\d\s],\S+,\S*\d")
_PARTS = on_use(r" / |[|｜]")
_CATEGORY = on_use(r"[\[【][^\[\]【】]{1,10}[\]】]")
_TWO_PRICES = on_use(r"([$£€¥￥])\d[\d.,]* ?\1\d[\d.,]*")
"""Only the reduced ones among a list's prices may have their former price beside them."""
_WHOLE_CODE = f"{SPACED_CODE}|^{CODE}$"
_OF_MANY_PARTS = ("prose", "address", "place", "region")


def mixture(slot: Slot, sense: Sense, texts: list[str]) -> float:
    """A value is one whole thing: one line, without its own label, and not a piece of a date."""
    if slot.field.cuts and not slot.field.link and _splits_a_value(slot, sense):
        return 1
    if sense.shape in ("money", "wage") and slot.source and _splits_a_range(slot, slot.source):
        return 1
    if sense.shape == "money" and not slot.field.many and any(map(_TWO_PRICES.fullmatch, texts)):
        return 0.3
    if sense.shape == "name" and 0 < sum(bool(_CATEGORY.fullmatch(text)) for text in texts) < len(texts):
        return 0.3
    if (slot.field.cuts or slot.field.label) and 2 * sum(map(_is_unbalanced, texts)) > len(texts) / 3:
        return 0.6
    if sense.shape == "code" and slot.source and slot.field.pattern and _splits_a_code(slot, slot.source):
        return 0.6
    if slot.field.find:
        return 0.2 * (slot.field.find in MOMENTS and _follows_a_link(slot))
    if slot.field.link:
        return 0
    starts = [text[:4] for text in texts if OWN_LABEL.match(text)]
    labelled = len(starts) / len(texts)
    # A name may have a colon in it, but seldom after the same word as another has.
    if len(set(starts)) > 1 or (len(starts) == 1 and (len(texts) > 1 or sense.shape == "name")):
        labelled *= 0.2
    if sense.type.kind is Kind.TEXT and sense.shape not in _OF_MANY_PARTS:
        labelled = max(labelled, _with_additions(texts, sense), in_parts(slot, sense))
    elif sense.shape == "region":
        labelled = max(labelled, 0.3 * sum(map(_follows_another_name, texts)) / len(texts))
    elif sense.shape == "address" and slot.holder is not None and not slot.field.cuts:
        labelled = max(labelled, 0.1 * (len(slot.holder.findall(".//a")) > 1))
    if sense.shape == "prose" and not slot.field.cuts and slot.holder is not None and not slot.title:
        links = slot.holder.findall(".//a")
        labelled = max(labelled, 0.6 * (len(links) > 1 and 4 * sum(len(text_of(a)) for a in links) > len(texts[0])))
    if slot.field.many and is_wrong_series(slot, sense):
        labelled = max(labelled, 0.3)
    if slot.field.cuts or (slot.field.many and slot.title):
        return labelled
    if slot.field.column and sense.shape != "prose" and has_notes(slot):
        return max(labelled, 0.5)
    # A line of links is several values of a property that has many, and still one line.
    firsts = ((places[0], lines[0]) for places, lines in zip(slot.places, slot.lines, strict=True) if lines)
    shown = (lines_at(place) if slot.field.many and lines[1:] else lines for place, lines in firsts)
    counts = [len(lines) - sum(joints(lines)) for lines in shown if lines]
    lines = sum(min(1.0, 0.3 * count) for count in counts if count > 1) / max(1, len(counts))
    if slot.holder is not None and innermost(slot.holder).tag in ("a", *HEADING_TAGS):
        lines *= any(child.tag not in (*INLINE, "br") for child in innermost(slot.holder))
    if sense.shape in _OF_MANY_PARTS or sense.type.kind in DAYS:
        lines *= 0.6 if sense.shape == "prose" and not slot.title else 0.1
    return max(labelled, lines)


def _follows_another_name(place: str) -> bool:
    """Say whether a dash sets the place off from something else, as in "Acme - Dayton, OH"."""
    before, _, after = place.partition(" - ")
    return len(before) > 3 and SHAPES["region"](after) > max(0, SHAPES["region"](before))


def _follows_a_link(slot: Slot) -> bool:
    """Say whether the value is looked for in a link's words first, where some names will mention another."""
    if slot.field.line or slot.field.split or slot.field.after or slot.field.before:
        return False
    rows = [(own[0], values[0]) for own, values in zip(slot.places, slot.values, strict=True) if values]
    links = ((place.find(".//a"), text_of(place), value) for place, value in rows[:3] if isinstance(place, Element))
    return any(
        link is not None
        and length(words := text_of(link)) > 20
        and 0 <= text.find(words) <= text.find(value) - len(words)
        for link, text, value in links
    )


@lru_cache(maxsize=1 << 10)
def _is_unbalanced(text: str) -> bool:
    return sum(map(text.count, "(（[［【")) != sum(map(text.count, ")）]］】"))


def _with_additions(texts: list[str], sense: Sense) -> float:
    """A name may come with its number in a list, a code, a year, or the kind of file that it links to."""

    share = partial(_share, tuple(texts))

    if share(_PACKED) > 0.8:
        return 0.6
    if sense.shape != "name":
        goes_on = share(_GOES_ON) * (not any(map(_GOES_ON.search, sense.examples.texts)))
        parted = not sense.is_many and share(_PARTS) == 1 and not any(map(_PARTS.search, sense.examples.texts))
        return max(0.6 * share(_FILE_MARK), 0.5 * share(_BULLETED), 0.3 * max(goes_on, parted and len(texts) > 2))
    figured = share(_FIGURED)
    quoted = len(texts) > 2 and all(len(text) < 40 and _QUOTED.search(text) for text in texts)
    adorned = share(_DATED) > 0.8 or (len(texts) > 2 and share(_IN_QUOTES) == 1)
    remarked = 0.7 * ends_in_a_remark(texts, sense)
    suffixed = len(set(texts)) > 2 and len({text.rpartition(" - ")[2] for text in texts}) == 1
    return max(
        0.5 * figured * (figured > 0.7), 0.8 * quoted, 0.6 * share(_FILE_MARK), remarked, 0.4 * (adorned or suffixed)
    )


@lru_cache(maxsize=256)
def _share(texts: tuple[str, ...], pattern: re.Pattern[str]) -> float:
    return len(list(filter(pattern.search, texts))) / len(texts)


def _splits_a_code(slot: Slot, source: Slot) -> bool:
    rows = [(own[0], whole[0]) for own, whole in zip(slot.values[:4], source.values, strict=False) if own and whole]
    longer = (any(own in code != own for code in re.findall(_WHOLE_CODE, whole[:200])) for own, whole in rows)
    return 2 * sum(longer) > len(rows)


def _splits_a_range(slot: Slot, source: Slot) -> bool:
    return (
        2 * sum(bool(RANGE.fullmatch(text)) for text in source.texts) > len(source.texts) and slot.texts != source.texts
    )


def _splits_a_value(slot: Slot, sense: Sense) -> bool:
    """Say whether the cut takes a piece of a date, of a moment or of a telephone number."""
    rows = [(tidy(" ".join(places[0])), own[0]) for places, own in zip(slot.lines, slot.values, strict=True) if own]
    whole, part = rows[len(rows) // 2]
    start = whole.find(part)
    if start < 0 or whole.count(part) > 1 or not any(map(str.isdigit, whole)):
        return False
    near = whole[max(0, start - 40) : start + len(part) + 40]
    if sense.type.kind in (*MOMENTS, Kind.YEAR):
        spans = find(near, Kind.DATE) if slot.field.split in WEAK_SEPARATORS else []
    else:
        spans = [*find(near, Kind.DATETIME), *(found.span() for found in re.finditer(PHONE, near))]
        spans += find(near, Kind.TIME) if sense.type.kind is Kind.INTEGER else []
    edges = (min(start, 40), min(start, 40) + len(part))
    return any(first < edge < last for first, last in spans for edge in edges)


def leftover(slot: Slot, sense: Sense) -> float:
    """A cut that leaves most of a long text behind has probably caught a mention, not the value."""
    source = slot.source
    if source is None or slot.field.link or not source.texts or (slot.field.after or slot.field.before):
        return 0
    if slot.is_jointed:
        # A link or a heading is one thing, unless its parts are plainly several.
        is_plain = slot.title or _names_employers(slot, sense)
        return 0.45 if sense.shape == "prose" or (is_prominent(source) and not is_plain) else 0.05
    lengths = [
        len(line)
        for places in slot.lines
        for lines in places[:1]
        for line in lines
        if any(text in line for text in slot.texts[:4])
    ]
    whole = sum(lengths) / len(lengths) if lengths else 0
    kept = sum(map(len, slot.texts)) / len(slot.texts)
    if slot.field.pattern and sense.type.kind is Kind.TEXT and any(mark in slot.texts[0] for mark in (" / ", "|")):
        return 1
    if slot.field.split in WEAK_SEPARATORS and sense.type.kind is Kind.TEXT and whole < 30:
        parts = split(source.texts[0], slot.field.split)
        is_usual = all(slot.field.split in text for text in source.texts)
        if slot.field.split in DASHES and sense.shape != "name" and is_usual:
            return 0.2
        listed = len(parts) > 2 or (slot.field.split == ", " and all(part[:1].isdigit() for part in parts))
        if sense.shape == "region" and slot.field.part == 1 and not slot.texts[0].isascii():
            return 0.2
        is_worded = slot.field.split == " " and sense.shape == "name"
        return 0.4 if listed and slot.field.split != "-" and not is_worded else 1.3
    if (
        (slot.field.line or slot.field.split)
        and slot.field.split not in WEAK_SEPARATORS
        and not (slot.field.find or slot.field.pattern)
    ):
        return 0.7 if slot.field.split == "，" and sense.shape in ("name", "prose") else 0.1
    leads = source.texts[0].find(slot.texts[0]) in range(6)
    return min(1.5, max(0.0, whole - kept - 30 * (sense.type.kind is not Kind.TEXT)) / (400 if leads else 120)) + (
        0.3 if sense.shape in ("name", "prose") and slot.field.split else 0
    )


def _names_employers(slot: Slot, sense: Sense) -> bool:
    """A firm in a headline may be its topic. In that of a job, it is the employer."""
    return "hiringOrganization" in sense.roles and 3 * sum(organisation(text) > 0 for text in slot.texts) >= slot.filled


def rivals(slot: Slot, survey: Survey) -> float:
    """Where a path finds several texts and the property takes one, the first may not be it."""
    counts = [len(places) for places in slot.places if places]
    if slot.field.many:
        return min(1.0, max(0, max(counts) - 12) / 20) * (not slot.role)
    extra = sum(counts) / len(counts) - 1
    return min(1.5, extra / 3) if survey.whole_page else min(0.5, extra / 4)
