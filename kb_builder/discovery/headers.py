"""Candidate regions under a header: a row of titles that the lexicon knows, in a table or made of other elements."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from kb_builder.discovery.frozen import MAX_PIECES, frozen_region
from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import Region, Sheet, region_for
from kb_builder.discovery.repeats import LEAST_LIKENESS
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.shapes import is_figure
from kb_builder.discovery.slots import innermost
from kb_builder.discovery.vocabulary import SORTING
from kb_builder.ontology.lexicon import HEAD, MAX_TITLE
from kb_builder.ontology.words import fold
from kb_builder.pages.grids import cells_of
from kb_builder.pages.tables import MAX_HEADER_ROWS, titles_in
from kb_builder.pages.text import Element, tidy
from kb_builder.wrappers.language import Rule
from kb_builder.wrappers.paths import select_elements

FEW_TABLES = 3
TITLE_SHARE = 0.6
"""Tables are read as one region if each has this share of the best one's titles."""


def header_regions(sheets: Sequence[Sheet], subject: Subject) -> list[Region]:
    def is_title(text: str) -> bool:
        return _named(text, subject) is not None

    regions = []
    for across in (False, True):
        found: dict[str, int] = {}
        pages = (sheet.outline for sheet in sheets if not sheet.document.is_data)
        tables = [list((_sideways if across else _headed)(outline, subject)) for outline in pages]
        for path, titles in chain.from_iterable(tables):
            found[path] = max(titles, found.get(path, 0))
        best = max(found.values(), default=0)
        if paths := [path for path, titles in found.items() if titles >= TITLE_SHARE * best]:
            rule = Rule("", (), _joined(paths, sheets), across=across)
            region = region_for(rule, "table", sheets, is_title, min(2, best))
            if _is_in_blocks(region, subject):
                region = region_for(replace(rule, abreast=True), "table", sheets, is_title, min(2, best))
            if not across and 1 < max(map(len, tables)) <= MAX_PIECES:
                region = frozen_region(list(found), sheets, lambda text: _named(text, subject)) or region
            regions.append(region)
    return list(filter(_has_rows, regions)) or list(filter(_has_rows, _plain_header(sheets)))


def _is_in_blocks(region: Region, subject: Subject) -> bool:
    """Say whether its header repeats for further records. Twice "Station" and "Time" may be one journey's two ends."""
    header = region.spots[0][1].header if region.spots else None
    if header is None or not header.blocks:
        return False
    matches = (subject.lexicon.match(column.title) for column in header.columns)
    return all(sum(match.score >= HEAD for match in found) < 2 for found in matches)


def _has_rows(region: Region) -> bool:
    """Without a table's tags, only their likeness makes rows of the boxes after a few titles."""
    is_table = bool(region.spots) and region.anchors[0].tag in ("tr", "td", "th")
    return is_table or (bool(region.spots) and region.likeness >= LEAST_LIKENESS)


def _joined(paths: list[str], sheets: Sequence[Sheet]) -> str:
    """Return a path to the rows of all. Where there are many tables, another page will have others."""
    if len(paths) > FEW_TABLES and all(path.endswith("/*/tr") and " | " not in path for path in paths):
        for sheet in sheets:
            root = sheet.document.root
            tables = [one for path in paths[:50] for one in select_elements(path[:-5], root, sheet.document)]
            if len(tables) > FEW_TABLES:
                return f"{sheet.outline.path_to_all(tables)}/*/tr"
    return " | ".join(paths[: 2 * FEW_TABLES])


def _named(text: str, subject: Subject) -> str | None:
    matches = subject.lexicon.match(text) if text.count(" ") < 8 or fold(text) in subject.keywords else ()
    return matches[0].property.name if matches and matches[0].score >= HEAD - 0.05 else None


def _titles(cells: list[Element], outline: Outline, subject: Subject) -> int:
    short = [cell for cell in cells if 0 < outline.size.get(cell, 0) <= MAX_TITLE]
    return sum(any(_named(tidy(text), subject) for text in titles_in(outline.lines(cell))) for cell in short)


def _plain_header(sheets: Sequence[Sheet]) -> list[Region]:
    """Return the rows of the largest table whose first row looks like a header, whatever its titles."""
    outline = sheets[0].outline
    tables = [table for table in outline.elements if table.tag == "table" and table.find(".//table") is None]
    for table in sorted(tables, key=lambda table: -outline.size[table])[:2]:
        rows = [cells for row in table.findall("*/tr")[:5] if len(cells := cells_of(row)) > 1]
        titles = {outline.text(cell) for cell in rows[0] if 0 < outline.size.get(cell, 0) < 30} if rows[2:] else set()
        stressed = titles and all(
            cell.tag == "th" or innermost(cell).tag in ("b", "strong") for cell in rows[0] if outline.size.get(cell)
        )
        # Words over columns of figures are titles, however plain.
        figures = [sum(is_figure(outline.text(cell)) for cell in cells if outline.size.get(cell)) for cells in rows]
        if len(titles) > 1 and (stressed or (not figures[0] and min(figures[1:]) > 1)):
            return [region_for(Rule("", (), _rows_path(table, outline)), "table", sheets, titles.__contains__, 2)]
    return []


def _headed(outline: Outline, subject: Subject) -> Iterator[tuple[str, int]]:
    """Yield the path of the rows under each header, and how many of its titles are known."""
    for element in outline.elements:
        if element.tag == "table":
            rows = element.findall("*/tr")
            counts = [_titles(cells_of(row), outline, subject) for row in rows[: 2 * MAX_HEADER_ROWS]]
            best = max(counts, default=0)
            if best > 1 or (best and _heads(rows, counts.index(best), outline)):
                yield _rows_path(element, outline), sum(sorted(counts)[-2:])
                later = outline.elements[outline.place[element] + 1 :] if len(rows) < 3 else []
                following = next((table for table in later if table.tag == "table"), None)
                if following is not None and counts.index(best) == len(rows) - 1:
                    yield _rows_path(following, outline), sum(sorted(counts)[-2:])
        elif (
            element.tag not in ("tr", "thead", "tbody")
            and 1 < len(element) < 30
            and outline.size[element] < 25 * len(element)
            and element not in outline.zones.asides
        ):
            cells = cells_of(element)
            path = _rows_after(element, len(cells), outline)
            if path and (titles := _titles(cells, outline, subject)) > 1 and 3 * titles >= len(cells):
                yield from [(path, titles)] * all(_may_be_title(cell, outline) for cell in cells)


def _may_be_title(cell: Element, outline: Outline) -> bool:
    """A menu, and a bar that sorts a list, name properties side by side too."""
    return len(cell.findall(".//a")) < 3 and not SORTING.match(outline.text(cell))


def _heads(rows: list[Element], index: int, outline: Outline) -> bool:
    """Say whether a row has heading cells, or a few plain words over each column of rows that all have links."""
    row, below = rows[index], rows[index + 1 : index + 4]
    if row.find("td") is None:
        return True
    cells = cells_of(row)
    is_plain = row.find(".//a") is None and not any(map(str.isdigit, outline.text(row)))
    linked = [one for one in below if one.find(".//a") is not None and len(cells_of(one)) == len(cells)]
    return is_plain and len(cells) > 2 and len(linked) == 3 and all(outline.size.get(cell, 0) < 20 for cell in cells)


def _rows_path(table: Element, outline: Outline) -> str:
    return f"{outline.paths_to(table)[0]}/*/tr"


def _rows_after(header: Element, width: int, outline: Outline) -> str | None:
    """Return a path to the header and to the elements that follow it with as many cells."""
    while len(outline.parent[header]) == 1 and header is not outline.root:
        header = outline.parent[header]
    following = list(islice((sibling for sibling in header.itersiblings() if sibling in outline.place), 3))
    inner = [sibling[0] for sibling in following if len(sibling) and len({len(child) for child in sibling}) == 1]
    for row in (*inner, *following):
        if row in outline.place and len(cells_of(row)) == width:
            step = next((mark for mark in marks_of(row) if mark in marks_of(header)), step_of(row))
            rows = f"{outline.paths_to(outline.parent[row])[0]}/{step}"
            same = row.tag == header.tag and row in following
            return rows if same else f"{outline.paths_to(header)[0]} | {rows}"
    return None


def _sideways(outline: Outline, subject: Subject) -> Iterator[tuple[str, int]]:
    """Yield the rows with titles down their first column only, and a record in each later column."""
    found: dict[Element, tuple[int, int]] = {}
    tables = [one for one in outline.elements if one.tag == "table"]
    for box in (*tables, *(one for one in outline.elements if _is_grid(one))):
        lines = box.findall("*/tr") if box.tag == "table" else list(box)
        rows = [cells for row in lines[:40] if len(cells := cells_of(row)) > 2]
        rows = [cells for cells in rows if outline.size.get(cells[1], 0) != 1 or outline.text(cells[1]) not in ":："]
        titles = _titles([cells[0] for cells in rows], outline, subject)
        values = [cell for cells in rows for cell in cells[1:3]]
        if titles and not _titles(values, outline, subject) and _differ(rows, outline):
            found[box] = titles, len(rows[0])
    most = {width: titles for titles, width in sorted(found.values()) if titles > 1}
    for box, before in zip(tables, [None, *tables], strict=False):
        if box in found and (width := found[box][1]) in most:
            # The names often stand in a table of their own, which stays in view above the others.
            heads = [] if before is None else before.findall("*/tr")
            if before is not None and 0 < len(heads) < 4 and len(cells_of(heads[0])) == width:
                yield _rows_path(before, outline), most[width]
            yield _rows_path(box, outline), most[width]
    for box, (titles, _) in found.items():
        if titles > 1 and box.tag != "table":
            yield f"{outline.paths_to(box)[0]}/{step_of(box[0])}", titles


def _differ(rows: list[list[Element]], outline: Outline) -> bool:
    """Say whether the third column has values too, and not one word such as "edit" in every row."""
    return len(rows) < 2 or len({outline.text(cells[2]) for cells in rows}) > 1


def _is_grid(box: Element) -> bool:
    """Say whether its first rows each have a cell and then several like ones, unlike a label, a value and a note."""
    if box.tag not in ("div", "ul") or len(box) < 3 or len(box[0]) < 4 or box[0].tag == "table":
        return False
    rows = {(row.tag, len(row), len({(cell.tag, cell.get("class")) for cell in row[1:]})) for row in box[:3]}
    return rows == {(box[0].tag, len(box[0]), 1)}
