"""A page that is values parted by tabs, commas or semicolons, as a table."""

from collections.abc import Iterable, Iterator
from html import escape
from io import StringIO
from itertools import islice

from kb_builder.errors import PageError
from kb_builder.files.csv_rows import csv_rows
from kb_builder.pages.data_tables import header_of

LOOKED_AT = 20
"""How many rows may stand above the header, and how many are compared with it."""
MAX_TITLE = 60


def as_table(text: str, source: str) -> str | None:
    """Return its HTML, if it has a header and rows of as many values. What stands above them becomes paragraphs."""
    lines = list(StringIO(text, newline=""))
    for separator in "\t,;":
        first = list(islice(filter(_has_values, csv_rows(lines, separator, None)), 2 * LOOKED_AT))
        # Prose has a space after its commas.
        is_plain = f"{separator} " not in text.lstrip()[:2000].partition("\n")[0]
        if (start := _header_in([row for _, row in first], is_plain)) is not None:
            above = "".join(f"<p>{_joined(row, ' ')}</p>" for _, row in first[:start])
            rows = _rows_from(*first[start], lines, separator, source)
            return f"{above}<table>{''.join('<tr><td>' + _joined(row, '<td>') for row in rows)}</table>"
    return None


def _header_in(rows: list[list[str]], is_plain: bool) -> int | None:
    """Below the first row, or in a text that is not plainly a table, only words over figures are a header."""
    for start, row in enumerate(rows[: LOOKED_AT + 1]):
        if any("<" in cell for cell in row):
            break
        below = rows[start : start + LOOKED_AT]
        table = [one for one in below if len(one) == len(row)]
        titles = row if row[-1] else row[:-1]
        is_short = len(titles) > 1 and all(0 < len(title) < MAX_TITLE for title in titles[1:])
        # A note may follow, or a row lack its last values.
        if is_short and len(table) > max(2, 0.7 * len(below)):
            longer = sum(len(one) > len(row) for one in below)
            is_spaced = any(cell.startswith(" ") for one in table for cell in one[1:])
            is_regular = is_plain and not start and longer <= (not is_spaced)
            if is_regular or header_of([one[: len(titles)] for one in table]):
                return start
    return None


def _rows_from(start: int, header: list[str], lines: list[str], separator: str, source: str) -> Iterator[list[str]]:
    def fault(message: str, line: int) -> PageError:
        return PageError(message, source, line)

    for line, row in filter(_has_values, csv_rows(lines, separator, fault)):
        if line >= start:
            if any(row[len(header) :]):
                raise fault("This row has more cells than the header. Put quotes round a cell with a separator.", line)
            yield row


def _has_values(numbered: tuple[int, list[str]]) -> bool:
    _, row = numbered
    return bool("".join(row).strip()) and not row[0].startswith("```")


def _joined(cells: Iterable[str], between: str) -> str:
    return between.join(escape(cell).replace("\n", "<br>") for cell in cells)
