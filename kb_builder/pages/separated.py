"""A page that is comma- or tab-separated values, as a table."""

import csv
from collections.abc import Iterator
from html import escape
from io import StringIO
from itertools import islice

LOOKED_AT = 20


def as_table(text: str) -> str | None:
    """Return its HTML, if its first lines all have as many values. Prose has a space after its commas."""
    for delimiter in "\t,":
        try:
            first = [row for row in islice(_rows(text, delimiter), LOOKED_AT) if row]
            is_regular = len(first) > 2 and len({len(row) for row in first}) == 1 and len(first[0]) > 1
            if is_regular and all(title[:1].strip() and len(title) < 60 for title in first[0][1:]):
                rows = ("<td>".join(escape(one).replace("\n", "<br>") for one in row) for row in _rows(text, delimiter))
                return f"<table>{''.join(f'<tr><td>{row}' for row in rows if row)}</table>"
        except csv.Error:
            continue
    return None


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=delimiter, strict=True)
