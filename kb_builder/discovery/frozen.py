"""The region of a table whose columns stand in several tables side by side."""

from collections.abc import Callable, Sequence

from kb_builder.discovery.outline import Outline
from kb_builder.discovery.regions import Region, Sheet, region_for
from kb_builder.pages.tables import Header
from kb_builder.pages.text import Element
from kb_builder.wrappers.language import Rule

MAX_PIECES = 6
"""Three, each with its header in a table of its own."""


def frozen_region(paths: Sequence[str], sheets: Sequence[Sheet], named: Callable[[str], str | None]) -> Region | None:
    """Join the rows at these paths, if every table is such a piece. `named` gives the property that a title names."""
    region = region_for(Rule("", (), " | ".join(paths), joined=True), "table", sheets, lambda text: bool(named(text)))
    headers = {spot.header: sheet.outline for sheet, spot in region.spots if spot.header}
    return region if headers and all(_is_in_pieces(*entry, named) for entry in headers.items()) else None


def _is_in_pieces(header: Header, outline: Outline, named: Callable[[str], str | None]) -> bool:
    """No property has a column in two of them, and no text parts them."""
    tables = {
        (name, table)
        for column in header.columns
        if (name := named(column.title)) and (cell := header.cells[column.index]) is not None
        for table in list(cell.iterancestors("table"))[:1]
    }
    pieces = sorted({table for _, table in tables if table in outline.place}, key=outline.place.__getitem__)
    is_apart = any(_has_heading(table, outline) for table in pieces[1:])
    return len(pieces) > 1 and len(dict(tables)) == len(tables) and not is_apart


def _has_heading(table: Element, outline: Outline) -> bool:
    around = set(table.iterancestors())
    last = next((one for one in reversed(outline.elements[: outline.place[table]]) if one not in around), table)
    return table.find("caption") is not None or all(one in around for one in last.iterancestors("table"))
