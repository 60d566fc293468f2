"""The interpreter: a wrapper and a page give records. It is the only code that extracts."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from kb_builder.errors import WrapperError
from kb_builder.model import Record
from kb_builder.ontology.words import fold
from kb_builder.pages.tables import Column
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.values import is_blank
from kb_builder.values.remembering import Remembered
from kb_builder.values.words import DITTO
from kb_builder.wrappers.fields import Reader, column_of, values_at
from kb_builder.wrappers.language import PAGE, SOURCE, Field, Rule, Wrapper
from kb_builder.wrappers.paths import is_absolute, names_a_day
from kb_builder.wrappers.regions import NeedsLiftedRows, Spot, delimited_spots, spots_of
from kb_builder.wrappers.unmapped import UnreadTitle, repeated_titles, unmapped_titles

__all__ = ["Extraction", "apply_wrapper", "as_shown", "read_spots", "rule_spots"]

FITTING = 0.7
"""A rule fits a page if one of its records has this share of its properties."""
MAX_RECORDS = 1_000_000

_NO_COLUMN = sys.maxsize
_IS_BLANK = Remembered(is_blank)

_Step = tuple[str, int, Mapping[str, tuple[str, ...]], str | None, Field]
"""A field's name, the column that it reads as text, the values of such texts, its unit, and the field."""


@dataclass(frozen=True, slots=True)
class Extraction:
    records: list[Record]
    unmapped: tuple[UnreadTitle, ...]
    origins: list[tuple[Rule, Spot]] = field(default_factory=list, compare=False)
    """For each record, the rule that read it and where it stands."""

    def __reduce__(self) -> tuple[type["Extraction"], tuple[object, ...]]:
        return Extraction, (self.records, self.unmapped)


@dataclass(slots=True)
class _Found:
    rule: Rule
    spot: Spot
    record: Record
    children: list["_Found"]


def apply_wrapper(wrapper: Wrapper, document: Document) -> Extraction:
    reader = Reader(document)
    records: list[Record] = []
    origins: list[tuple[Rule, Spot]] = []
    _flatten(_read_rules(wrapper.rules, None, reader), None, records, origins)
    if document.lifted and len({spot.element for _, spot in origins if spot.texts}) < len(document.lifted):
        raise NeedsLiftedRows
    repeated = [
        title for rule, spot in origins if rule.records == PAGE for title in repeated_titles(rule, spot, reader)
    ]
    return Extraction(records, (*unmapped_titles(origins, wrapper, reader), *repeated), origins)


def as_shown(name: str, texts: tuple[str, ...], rule: Rule, spot: Spot, reader: Reader) -> tuple[str, ...]:
    """Return a record's texts without what `adjoining` and `full` have added from elsewhere in the page."""
    for way in rule.fields:
        if (way.adjoining or way.full) and way.name == name and reader.read(way, spot) == texts:
            return reader.read(way._replace(adjoining=False, full=False), spot)
    return texts


def rule_spots(rule: Rule, within: Spot | None, reader: Reader) -> Iterable[Spot]:
    """Return the places of the rule's records, in a page or in the record that it is nested in."""
    document = reader.document
    if rule.records == SOURCE:
        return delimited_spots(rule, within.source if within and within.source else reader.source, document.root)
    if within and rule.records == "." and not rule.starts and not rule.match:
        return [within]
    if within and within.texts:
        raise NeedsLiftedRows
    start = within.element if within else document.root
    if not rule.columns:
        return spots_of(rule, start, document)
    is_title = _test_for(frozenset().union(*rule.columns.values()))
    # Several properties may be cut from one column.
    columns = set(map(frozenset, rule.columns.values()))
    return spots_of(rule, start, document, is_title, 2 if len(rule.columns) > 2 and len(columns) > 1 else 1)


@lru_cache(maxsize=16)
def _test_for(titles: frozenset[str]) -> Callable[[str], bool]:
    return Remembered(lambda text: fold(text) in titles).__getitem__


def read_spots(rule: Rule, spots: Iterable[Spot], reader: Reader) -> Iterator[tuple[Spot, Record]]:
    """Read the records that have what the rule requires."""
    header, plan = None, None
    above: Mapping[str, tuple[str, ...]] = {}
    has_headings = any(way.above for way in rule.fields)
    for spot in spots:
        reader.visited += 1
        if reader.visited > MAX_RECORDS:
            problem = f"The wrapper finds more than the limit of {MAX_RECORDS:,} records in one page."
            raise WrapperError(problem, reader.document.page.source)
        if plan is None or spot.header is not header:
            header = spot.header
            plan = _plan(rule.fields, header.columns if header else ())
        raw: dict[str, tuple[str, ...]] = {}
        units = {}
        texts: Sequence[str | None] = spot.texts or [*map(_only_text, spot.cells)]
        width = len(texts)
        for name, index, values_of, unit, way in plan:
            if name in raw:
                continue
            if index < width and (text := texts[index]) is not None:
                values = values_of[text]
            else:
                values = _unless_blank(reader.read(way, spot))
                if values and way.match and _is_claimed(values[0], raw, rule):
                    continue
            if values and values[0] in DITTO and way.column is not None:
                values = above.get(name, ())
            if values:
                raw[name] = values
                if unit:
                    units[name] = unit
        above = raw
        # A day's heading that stands among the records gives its date for every property.
        if has_headings and len(raw) > 1 and len(alike := set(raw.values())) == 1 and names_a_day(alike.pop()[0]):
            continue
        is_full = len(raw) >= rule.least and (len(raw) > 1 or not spot.is_doubtful)
        if is_full and (not rule.required or all(map(raw.__contains__, rule.required))):
            yield spot, Record(rule.class_name, raw, None, units)


@lru_cache(maxsize=64)
def _plan(fields: tuple[Field, ...], columns: tuple[Column, ...]) -> list[_Step]:
    return [
        (way.name, _text_column(way, columns), _values_of_text(way), way.unit, way) for way in _surest_first(fields)
    ]


def _surest_first(fields: tuple[Field, ...]) -> Sequence[Field]:
    """Words go to the first phrase that reads them. Each property's own ways stay in their order."""
    if not any(way.match for way in fields):
        return fields
    least: dict[str, float] = {}
    ranks = {}
    for way in fields:
        ranks[way] = least[way.name] = min(least.get(way.name, 1), way.confidence or 1)
    return sorted(fields, key=lambda way: -ranks[way])


def _text_column(way: Field, columns: tuple[Column, ...]) -> int:
    """Return the column whose text is all that the field needs of a cell."""
    if way.column is None or way.match or way.path or way.label or way.link or way.adjoining or way.full:
        return _NO_COLUMN
    column = column_of(way, columns)
    return column.index if column and column.line is None else _NO_COLUMN


def _values_of_text(way: Field) -> Mapping[str, tuple[str, ...]]:
    """Fields that cut alike share what is remembered."""
    return _remembered(way._replace(name="", column=None, nth=None, unit=None, confidence=None))


@lru_cache(maxsize=32)
def _remembered(way: Field) -> Mapping[str, tuple[str, ...]]:
    return Remembered(lambda text: _unless_blank(values_at([text], way)))


def _unless_blank(values: tuple[str, ...]) -> tuple[str, ...]:
    return () if all(map(_IS_BLANK.__getitem__, values)) else values


def _only_text(cell: Element | None) -> str | None:
    """Most cells hold just one text, or one link."""
    if cell is None:
        return None
    if not len(cell):
        return cell.text or ""
    inner = cell[0]
    return None if cell.text or inner.tail or len(inner) or len(cell) > 1 else inner.text


def _is_claimed(value: str, raw: dict[str, tuple[str, ...]], rule: Rule) -> bool:
    """Say whether another property's phrase has read the same words, or some of them, or more."""
    phrased = {way.name for way in rule.fields if way.match}
    pairs = (sorted((value, other), key=len) for name in phrased & raw.keys() for other in raw[name])
    return any(re.search(rf"(?<![a-z\d]){re.escape(short)}(?![a-z\d])", long, re.I) for short, long in pairs)


def _read_rules(rules: tuple[Rule, ...], within: Spot | None, reader: Reader) -> list[_Found]:
    if len(rules) == 1:
        return _read_rule(rules[0], within, reader)
    readings: list[list[_Found]] = []
    fitting: list[bool] = []
    settled: set[str] = set()
    for rule in rules:
        if not settled.issuperset(inner.class_name for inner in Wrapper((rule,)).all_rules()):
            readings.append(_read_rule(rule, within, reader))
            fitting.append(rule.class_name not in settled and _fits(rule, readings[-1], reader))
            settled |= _classes(readings[-1]) if fitting[-1] else set()
    # Each class is read by one rule: the first that fits, or else the one that reads most, with what is nested in it.
    taken: set[str] = set()
    kept = []
    for number in sorted(range(len(readings)), key=lambda n: (0, n) if fitting[n] else (1, -_size(readings[n]))):
        classes = _classes(readings[number])
        if classes - taken:
            kept.append((number, _without(readings[number], taken)))
            taken |= classes
    return [found for _, reading in sorted(kept, key=lambda pair: pair[0]) for found in reading]


def _read_rule(rule: Rule, within: Spot | None, reader: Reader) -> list[_Found]:
    places = rule_spots(rule, within, reader)
    found = [_Found(rule, spot, record, []) for spot, record in read_spots(rule, places, reader)]
    if len(found) > 3 and not rule.rules:
        found = _without_copies(found)
    if inside := tuple(nested for nested in rule.rules if not is_absolute(nested.records)):
        for one in found:
            one.children = _read_rules(inside, one.spot, reader)
    # A nested rule with an absolute path reads the page once. Its records have a parent if there is just one.
    if beside := tuple(nested for nested in rule.rules if is_absolute(nested.records)):
        (found[0].children if len(found) == 1 else found).extend(_read_rules(beside, None, reader))
    return found


def _without_copies(found: list[_Found]) -> list[_Found]:
    """A page may show its whole list again, or its first columns: for print, for small screens, or frozen."""
    for times in (2, 3):
        size, rest = divmod(len(found), times)
        if rest or size < 2 or found[size].spot.anchor.getparent() is found[size - 1].spot.anchor.getparent():
            continue
        if all(one.record.raw.items() <= found[place % size].record.raw.items() for place, one in enumerate(found)):
            return found[:size] if found[0].record != found[1].record else found
    return found


def _fits(rule: Rule, reading: list[_Found], reader: Reader) -> bool:
    if reading and reading[0].rule is rule and repeated_titles(rule, reading[0].spot, reader):
        return False
    fullest = max((len(found.record.raw) for found in reading if found.rule is rule), default=0)
    return fullest >= FITTING * len({way.name for way in rule.fields}) > 0


def _size(reading: list[_Found]) -> int:
    return sum(len(found.record.raw) + _size(found.children) for found in reading)


def _classes(reading: list[_Found]) -> set[str]:
    return {name for found in reading for name in (found.rule.class_name, *_classes(found.children))}


def _without(reading: list[_Found], classes: set[str]) -> list[_Found]:
    kept = []
    for found in reading:
        children = _without(found.children, classes)
        kept += children if found.rule.class_name in classes else [replace(found, children=children)]
    return kept


def _flatten(
    reading: list[_Found], parent: int | None, records: list[Record], origins: list[tuple[Rule, Spot]]
) -> None:
    for found in reading:
        found.record.parent = parent
        records.append(found.record)
        origins.append((found.rule, found.spot))
        if found.children:
            _flatten(found.children, len(records) - 1, records, origins)
