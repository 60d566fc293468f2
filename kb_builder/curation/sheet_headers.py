"""What a sheet's header says beyond its one row: a row of units or of other titles under it, and a note above."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from kb_builder.errors import KbError
from kb_builder.files.sheets import Spreadsheet
from kb_builder.files.workbooks import SheetRow
from kb_builder.ontology.lexicon import Match
from kb_builder.ontology.title_units import MEASURED, measure_of, noted_for, unit_of, units_noted
from kb_builder.values import Kind, is_blank, words
from kb_builder.values.units import MONEY, is_unit

_IN_FIGURES = (*MEASURED, Kind.DATE, Kind.DATETIME, Kind.YEAR, Kind.TIME)
_OF_MONEY = ("price", "baseSalary")

Mapped = Mapping[int, Match]
Matches = Callable[[str], Sequence[Match]]


def continues_header(row: SheetRow, sheet: Spreadsheet, mapped: Mapped, matches: Matches) -> bool:
    """Say whether the first row under the header is still a part of it."""
    shown = {index: match for index, match in mapped.items() if row.cells[index]}

    def is_title(cell: str, of: Match) -> bool:
        is_synonym = any(match.property == of.property and match.score >= 1 for match in matches(cell))
        return is_synonym or (of.property.type.kind in MEASURED and is_unit(cell.strip("()（）[]")))

    is_merged = row.cells[min(mapped)] == sheet.titles[min(mapped)]
    return is_merged or (bool(shown) and all(is_title(row.cells[index], match) for index, match in shown.items()))


def units_of(sheet: Spreadsheet, mapped: Mapped, below: SheetRow | None) -> dict[str, str]:
    """Return the unit of each property whose title, the cell under that, or a note gives one."""
    noted = units_noted("。".join(cell for row in sheet.above for cell in row.cells if cell))
    units = {}
    for index, match in mapped.items():
        held, title = match.property, sheet.titles[index]
        under = below.cells[index].strip("()（）[]") if below else ""
        wanted = measure_of(held.type) or (MONEY if not set(held.roles).isdisjoint(_OF_MONEY) else None)
        unit = match.unit or (unit_of(f"{title} ({under})", held) if is_unit(under) else None)
        if unit := unit or (noted_for(title, wanted, noted) if held.type.kind in MEASURED else None):
            units[held.name] = unit
    return units


def check_one_table(rows: Sequence[SheetRow], mapped: Mapped, matches: Matches, path: Path) -> None:
    """Raise KbError where reading on would make entities of titles."""
    first = [row.cells[min(mapped)] for row in rows[:20]]
    if len(first) > 1 and all(any(match.score >= 1 for match in matches(cell)) for cell in first):
        raise KbError("The titles run down a column. Transpose the sheet, so that each record is a row.", path)
    figures = [index for index, match in mapped.items() if match.property.type.kind in _IN_FIGURES]
    for before, row in pairwise(rows) if len(figures) > 1 else ():
        if row.line > before.line + 1 and _has_words_for_figures([row.cells[index] for index in figures]):
            raise KbError("Another table seems to start here. Move it to a sheet of its own.", path, row.line)


def _has_words_for_figures(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) and not any(
        is_blank(cell) or cell.lower() in words.ABSENT or any(map(str.isnumeric, cell)) for cell in cells
    )
