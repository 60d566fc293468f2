"""A page that is values parted by tabs, commas or semicolons, as a table."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from io import StringIO
from itertools import islice

from kb_builder.pages.data_tables import header_of

LOOKED_AT = 20
"""How many rows may stand above the header, and how many are compared with it."""
MAX_TITLE = 60


def as_table(text: str) -> str | None:
    """Return its HTML, if it has a header and rows of as many values. What stands above them becomes paragraphs."""
    for delimiter in "\t,;":
        with suppress(csv.Error):
            first = list(islice(_rows(text, delimiter), 2 * LOOKED_AT))
            # Prose has a space after its commas.
            is_plain = f"{delimiter} " not in text.lstrip()[:2000].partition("\n")[0]
            if (start := _header_in(first, is_plain)) is not None:
                above = "".join(f"<p>{_joined(row, ' ')}</p>" for row in first[:start])
                rows = (f"<tr><td>{_joined(row, '<td>')}" for row in islice(_rows(text, delimiter), start, None))
                return f"{above}<table>{''.join(rows)}</table>"
    return None


def _header_in(rows: list[list[str]], is_plain: bool) -> int | None:
    """Below the first row, or in a text that is not plainly a table, only words over figures are a header."""
    for start, row in enumerate(rows[: LOOKED_AT + 1]):
        if any("<" in cell for cell in row):
            break
        below = rows[start : start + LOOKED_AT]
        table = [one for one in below if len(one) == len(row)]
        titles = row if row[-1] else row[:-1]
        # A note may follow, or a row lack its last values.
        if len(table) > max(2, 0.7 * len(below)) and len(titles) > 1 and max(map(len, below)) == len(row):
            is_short = all(0 < len(title) < MAX_TITLE for title in titles[1:])
            if is_short and ((is_plain and not start) or header_of([one[: len(titles)] for one in table])):
                return start
    return None


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    return (row for row in rows if "".join(row).strip() and not row[0].startswith("```"))


def _joined(cells: Iterable[str], between: str) -> str:
    return between.join(escape(cell).replace("\n", "<br>") for cell in cells)
