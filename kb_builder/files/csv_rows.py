"""The rows of comma- or tab-separated lines."""

import csv
from collections.abc import Callable, Iterator, Sequence

from kb_builder.errors import KbError
from kb_builder.files.text import MAX_FILE_BYTES


def csv_rows(
    lines: Sequence[str], separator: str, fault: Callable[[str, int], KbError] | None
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line that it starts on. Without `fault` it is a trial, in which stray quotes pass."""
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if fault and reader.line_num > line and not _is_well_quoted(lines[line - 1 : reader.line_num], separator):
            raise fault("A quotation mark in this row is never closed.", line)
        yield line, cells
        line = reader.line_num + 1


def _is_well_quoted(lines: Sequence[str], separator: str) -> bool:
    """A stray quote would take the rows after it into one cell."""
    try:
        return bool(list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)))
    except csv.Error:
        return False
