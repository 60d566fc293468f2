"""Whether two slots read the same text."""

from collections.abc import Iterable

from kb_builder.discovery.slots import Slot
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use

_NUMBER = on_use(r"\d+")


def overlap(one: Slot, other: Slot, records: Iterable[int] | None = None) -> bool:
    """Say whether they read the same text in the given records of the sample, or in all."""
    if one.field.link != other.field.link or _are_distinct_parts(one, other):
        return False
    both = [number for number in records or range(len(one.values)) if one.values[number] and other.values[number]]
    if not both:
        return one.field.column is not None and one.holders == other.holders
    needed, left = 0.4 * len(both), len(both)
    for number in both:
        needed, left = needed - _overlap_in(one, other, number), left - 1
        if needed < 0 or needed >= left:
            break
    return needed < 0


def same_text(one: Slot, other: Slot) -> bool:
    """Say whether they overlap, and the other reads all or nearly all that the one does."""
    sizes = [(len("".join(a)), len("".join(b))) for a, b in zip(one.values, other.values, strict=True) if a and b]
    return 2 * sum(b >= 0.7 * a for a, b in sizes) > len(sizes) and overlap(one, other)


def _are_distinct_parts(one: Slot, other: Slot) -> bool:
    """Equal texts between other separators, or after other labels in one text, are still different values."""
    a, b = one.field, other.field
    if a.split and a.split == b.split and (a.part or 0) * (b.part or 0) > 0:
        return a.part != b.part
    return bool(a.label and b.label) and (a.label, a.nth) != (b.label, b.nth) and one.holders == other.holders


def _overlap_in(one: Slot, other: Slot, number: int) -> bool:
    pairs = [(a, b) for a in one.values[number][:4] for b in other.values[number][:4]]
    if not any(_is_within(a, b) or _is_within(b, a) for a, b in pairs) and not (
        _crosses(one, other, number) or _crosses(other, one, number)
    ):
        return False
    return any(_is_related(a, b) for a in _holders(one, number) for b in _holders(other, number))


def _is_within(part: str, text: str) -> bool:
    """A count of 7 is no part of the year 2017."""
    return part in text and (not part.isdecimal() or part in _NUMBER.findall(text))


def _crosses(cut: Slot, other: Slot, number: int) -> bool:
    """Say whether a cut ends in the middle of the other's value."""
    if not (cut.field.split and cut.lines[number]):
        return False
    line, own, its = " ".join(cut.lines[number][0]), cut.values[number][0], other.values[number][0]
    return 0 <= line.find(own) < line.find(its) < line.find(own) + len(own)


def _holders(slot: Slot, number: int) -> list[Element | None]:
    return slot.elements[number][:6] if slot.field.many and slot.elements[number] else [slot.holders[number]]


def _is_related(one: Element | None, other: Element | None) -> bool:
    if one is None or other is None:
        return one is other
    return one is other or one in other.iterancestors() or other in one.iterancestors()
