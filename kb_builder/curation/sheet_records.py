"""The rows of a spreadsheet as records, its titles read by the lexicon as a page's are."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kb_builder.curation.naming import class_called, property_called
from kb_builder.curation.sheet_headers import check_one_table, continues_header, units_of
from kb_builder.errors import KbError, did_you_mean
from kb_builder.files.sheets import HEADER_WITHIN, Spreadsheet, read_sheet
from kb_builder.model import Record
from kb_builder.ontology.lexicon import Lexicon, Match
from kb_builder.ontology.schema import Class, Schema
from kb_builder.ontology.words import fold
from kb_builder.store.observing import NAME
from kb_builder.values.words import DITTO
from kb_builder.wrappers.enumerations import names_in, without_more

SURE_TITLE = 0.6
_EXPORTED_ID = "entity IRI"


class FileRecords(NamedTuple):
    records: list[Record]
    lines: Sequence[int | None]
    locale: str | None
    ignored: Sequence[str]
    """The titles or predicates that name no property."""


def sheet_records(
    path: Path,
    schema: Schema,
    class_name: str | None,
    columns: Mapping[str, str],
    worksheet: str | None,
    encoding: str | None,
) -> FileRecords:
    """`columns` gives the property of a title where the lexicon does not know it; "" leaves the column out."""
    candidates = [class_called(schema, class_name)] if class_name else list(schema.classes.values())
    readers = [_TitleReader(schema, of, columns) for of in candidates]
    sheet = read_sheet(path, lambda title: any(reader.matches(title) for reader in readers), worksheet, encoding)
    for title in columns.keys() - set(sheet.titles):
        raise KbError(f'No column has the title "{title}".{did_you_mean(title, sheet.titles)}', path, sheet.header_line)
    if class_name:
        for word in filter(None, columns.values()):
            property_called(candidates[0], word)
    of, mapped = _best(path, sheet, [(reader.of, reader.assign(sheet.titles)) for reader in readers])
    ignored = [
        title
        for index, title in enumerate(sheet.titles)
        if index not in mapped and title not in ("", _EXPORTED_ID, *columns)
    ]
    if missing := _missing_key(of, mapped):
        unknown = f" These titles were not understood: {', '.join(ignored)}." if ignored else ""
        advice = f"Name its column with --column TITLE={missing[0]}."
        raise KbError(
            f"No column gives {missing[0]}, which identifies a {of.name}.{unknown} {advice}", path, sheet.header_line
        )
    parting = re.compile("\n" if _EXPORTED_ID in sheet.titles else r"\n|[;；、|]")
    rows = [row for row in sheet.rows if any(map(str.isalnum, "".join(row.cells)))]  # The others are rules and fences.
    matches = next(reader.matches for reader in readers if reader.of is of)
    under = rows.pop(0) if rows and continues_header(rows[0], sheet, mapped, matches) else None
    if not rows:
        raise KbError("There are no rows under this header.", path, sheet.header_line)
    check_one_table(rows, mapped, matches, path)
    units = units_of(sheet, mapped, under)
    people = set() if _EXPORTED_ID in sheet.titles else _lists_of_people(schema, of, mapped)
    records: list[Record] = []
    for line, cells, _ in rows:
        raw: dict[str, tuple[str, ...]] = {NAME: (f" line {line}",)}
        for index, match in mapped.items():
            held = match.property
            if cells[index] in DITTO and records and _EXPORTED_ID not in sheet.titles:
                raw |= {held.name: above} if (above := records[-1].raw.get(held.name)) else {}
            elif cells[index]:
                texts = [cells[index]] if held.functional else filter(None, map(str.strip, parting.split(cells[index])))
                if held.name in people:
                    texts = [name for text in without_more([*texts]) for name in names_in(text)]
                raw[held.name] = (*raw.get(held.name, ()), *texts)
        records.append(Record(of.name, raw, units=units))
    return FileRecords(records, [row.line for row in rows], "de" if sheet.decimal_comma else None, ignored)


def _lists_of_people(schema: Schema, of: Class, mapped: Mapping[int, Match]) -> set[str]:
    many = {match.property.name for match in mapped.values() if not match.property.functional}
    if not many:
        return set()
    from kb_builder.discovery.senses import subject_for  # Slow to import.

    return many & {sense.property.name for sense in subject_for(of.name, schema, {}).senses if sense.is_people}


class _TitleReader:
    def __init__(self, schema: Schema, of: Class, columns: Mapping[str, str]) -> None:
        self.of, self.columns = of, columns
        self.lexicon = Lexicon(of.properties.values())
        self.naming = schema.naming_property(of.name)
        self.own_words = set(map(fold, of.keywords))

    def matches(self, title: str) -> list[Match]:
        if title in self.columns:
            word = self.columns[title]
            return [
                Match(match.property, 2.0, "named")
                for match in self.lexicon.match(word)[:1]
                if word and match.score >= 1
            ]
        found = [match for match in self.lexicon.match(title) if match.score >= SURE_TITLE and title != _EXPORTED_ID]
        if self.naming and not self.naming.target and fold(title) in self.own_words:
            found.append(Match(self.naming, 0.95, "the name of the class"))
        return found

    def assign(self, titles: Sequence[str]) -> dict[int, Match]:
        """The surest pairs first. Only a many-valued property takes several columns."""
        pairs = [(index, match) for index, title in enumerate(titles) for match in self.matches(title)]
        mapped: dict[int, Match] = {}
        for index, match in sorted(pairs, key=lambda pair: (-pair[1].score, pair[0])):
            taken = any(other.property == match.property for other in mapped.values())
            if index not in mapped and not (taken and match.property.functional):
                mapped[index] = match
        return dict(sorted(mapped.items()))


def _missing_key(of: Class, mapped: Mapping[int, Match]) -> list[str]:
    return [name for name in of.key if all(match.property.name != name for match in mapped.values())]


def _best(
    path: Path, sheet: Spreadsheet, readings: list[tuple[Class, dict[int, Match]]]
) -> tuple[Class, dict[int, Match]]:
    def fitness(reading: tuple[Class, dict[int, Match]]) -> tuple[bool, int, bool, bool, bool]:
        of, mapped = reading
        in_file_name = any(fold(word) in fold(path.stem) for word in of.keywords if fold(word))
        return bool(mapped), len(mapped), bool(of.key) and not _missing_key(of, mapped), in_file_name, not of.is_bare

    best = max(map(fitness, readings), default=(False,))
    if not best[0]:
        titles = ", ".join(filter(None, sheet.titles[:8]))[:200]
        advice = f"Name properties in a header, under at most {HEADER_WITHIN} rows, or use --column TITLE=PROPERTY."
        raise KbError(f"None of these titles names a property: {titles}. {advice}", path, sheet.header_line)
    fitting = [reading for reading in readings if fitness(reading) == best]
    general = [
        (of, mapped)
        for of, mapped in fitting
        if all(o.is_a(of.name) and o.key_owner == of.key_owner for o, _ in fitting)
    ]
    if not general:
        names = " or ".join(of.name for of, _ in fitting)
        raise KbError(f"The rows could be of class {names}. Say which with --class.", path, sheet.header_line)
    return general[0]
