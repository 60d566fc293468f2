"""The interpreter: a wrapper and a page give records. It is the only code that extracts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kb_builder.model import Record
from kb_builder.ontology.words import fold
from kb_builder.pages.tables import Header
from kb_builder.pages.text import Element, join_lines, text_of, tidy
from kb_builder.pages.tree import Document
from kb_builder.values import is_blank
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import Rule, Wrapper
from kb_builder.wrappers.paths import is_absolute
from kb_builder.wrappers.regions import Spot, spots_of

SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Title:
    """A title among a class's records that the wrapper does not read, with some of its values."""

    text: str
    class_name: str
    samples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Extraction:
    records: list[Record]
    unmapped: tuple[Title, ...]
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
    extraction = Extraction([], ())
    _flatten(_read_rules(wrapper.rules, None, reader), None, extraction)
    return replace(extraction, unmapped=_unmapped(extraction.origins, wrapper, reader))


def rule_spots(rule: Rule, start: Element, document: Document) -> Iterator[Spot]:
    titles = {fold(f.column) for f in rule.fields if f.column is not None}
    if not titles:
        return spots_of(rule, start, document)
    names = {f.name for f in rule.fields if f.column is not None}
    return spots_of(rule, start, document, lambda title: fold(title) in titles, 2 if len(names) > 2 else 1)


def read_spot(rule: Rule, spot: Spot, reader: Reader) -> Record | None:
    """Read one record, unless it lacks what the rule requires."""
    raw: dict[str, tuple[str, ...]] = {}
    units = {}
    for way in rule.fields:
        if way.name not in raw and (values := reader.read(way, spot)) and not all(map(is_blank, values)):
            raw[way.name] = values
            if way.unit:
                units[way.name] = way.unit
    if len(raw) < rule.least or not all(name in raw for name in rule.required):
        return None
    return Record(rule.class_name, raw, None, units)


def _read_rules(rules: tuple[Rule, ...], within: Spot | None, reader: Reader) -> list[_Found]:
    readings = [_read_rule(rule, within, reader) for rule in rules]
    if len(readings) == 1:
        return readings[0]
    # Each class is read by one rule: the one that reads most, with what is nested in it.
    taken: set[str] = set()
    kept = []
    for number in sorted(range(len(readings)), key=lambda number: -_size(readings[number])):
        classes = _classes(readings[number])
        if classes - taken:
            kept.append((number, _without(readings[number], taken)))
            taken |= classes
    return [found for _, reading in sorted(kept, key=lambda pair: pair[0]) for found in reading]


def _read_rule(rule: Rule, within: Spot | None, reader: Reader) -> list[_Found]:
    document = reader.document
    if within and rule.records == "." and not rule.starts:
        spots: Iterator[Spot] = iter([within])
    else:
        spots = rule_spots(rule, within.element if within else document.root, document)
    inside = tuple(nested for nested in rule.rules if not is_absolute(nested.records))
    found = [
        _Found(rule, spot, record, _read_rules(inside, spot, reader) if inside else [])
        for spot in spots
        if (record := read_spot(rule, spot, reader))
    ]
    # A nested rule with an absolute path reads the page once. Its records have a parent if there is just one.
    if beside := tuple(nested for nested in rule.rules if is_absolute(nested.records)):
        (found[0].children if len(found) == 1 else found).extend(_read_rules(beside, None, reader))
    return found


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


def _flatten(reading: list[_Found], parent: int | None, into: Extraction) -> None:
    for found in reading:
        record = found.record
        into.records.append(record if parent is None else Record(record.class_name, record.raw, parent, record.units))
        into.origins.append((found.rule, found.spot))
        if found.children:
            _flatten(found.children, len(into.records) - 1, into)


def _unmapped(origins: list[tuple[Rule, Spot]], wrapper: Wrapper, reader: Reader) -> tuple[Title, ...]:
    """Collect the titles of unread columns, and those beside the labels that were read."""
    read = {fold(title) for rule in wrapper.all_rules() for f in rule.fields for title in (f.column, f.label) if title}
    samples: dict[tuple[str, str], dict[str, None]] = {}
    spare: dict[Header, list[tuple[str, int]]] = {}
    for rule, spot in origins:
        if spot.header:
            if spot.header not in spare:
                spare[spot.header] = _spare_columns(spot.header, read)
            for title, index in spare[spot.header]:
                seen = samples.setdefault((title, rule.class_name), {})
                if len(seen) < SAMPLES and index < len(spot.cells) and (cell := spot.cells[index]) is not None:
                    seen.update(dict.fromkeys(filter(None, [text_of(cell)])))
    owners = {spot.element: rule.class_name for rule, spot in reversed(origins)}
    for scope, pairs in reader.pairs.items():
        owner = next((owners[up] for up in (scope, *scope.iterancestors()) if up in owners), None)
        for pair in pairs:
            if owner and pair.marked and pair.value and fold(pair.title) not in read:
                seen = samples.setdefault((pair.title, owner), {})
                if len(seen) < SAMPLES:
                    seen[tidy(" ".join(join_lines(pair.value)))[:200]] = None
    return tuple(Title(title, owner, tuple(seen)) for (title, owner), seen in samples.items() if seen)


def _spare_columns(header: Header, read: set[str]) -> list[tuple[str, int]]:
    used = {column.index for column in header.columns if fold(column.title) in read}
    fullest = {column.index: column.title for column in reversed(header.columns)}
    return [(title, index) for index, title in sorted(fullest.items()) if index not in used]
