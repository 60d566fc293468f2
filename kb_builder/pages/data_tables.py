"""Tables in JSON that are not an array of objects under telling keys."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from kb_builder.pages.text import Element
from kb_builder.regexes import on_use

TITLE = "kb-title"
"""The attribute of a cell whose title the data gives elsewhere."""
LEAST_KEYS, LEAST_ROWS = 3, 5

_OF_TITLES = frozenset({"fields", "columns", "cols", "header", "headers", "head", "titles"})
_OF_KEY = ("field", "dataIndex", "prop", "key", "_data", "id", "name")
_OF_TITLE = ("title", "_label", "text", "caption", "headerName", "name")
_OF_PAIR = ("name", "key", "_label", "title")
_DIGIT = on_use(r"\d")


def is_keyed(value: Mapping[str, Any]) -> bool:
    """Say whether its keys are values, such as the ids of its members, and not the names of their properties."""
    name, member = next(iter(value.items()), ("", None))
    if len(value) < LEAST_KEYS or not (isinstance(member, dict) or name[-3:].isdigit()):
        return False
    first = list(islice(value.items(), 20))
    if all(isinstance(member, dict) for _, member in first):
        return len({tuple(member) for _, member in first}) == 1 and (len(first[0][1]) > 2 or len(value) >= LEAST_ROWS)
    return len(value) >= LEAST_ROWS and all(key[-3:].isdigit() and isinstance(member, str) for key, member in first)


def rows_of(columns: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the rows of an object that is nothing but columns of one length."""
    if not isinstance(next(iter(columns.values()), None), list):
        return []
    sizes = {len(column) if isinstance(column, list) else 0 for column in columns.values()}
    if len(columns) < 2 or len(sizes) > 1 or sizes.pop() < LEAST_ROWS:
        return []
    if any(isinstance(column[0], dict | list) for column in columns.values()):
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def give_titles(root: Element) -> None:
    """Title the cells of the rows that stand near a list of columns, and each value that is paired with a name."""
    for value in root.iter("value"):
        if (pair := value.getparent()) is not None and len(pair) == 2 and (name := _first_of(pair, _OF_PAIR)):
            value.set(TITLE, name)
    tried: set[Element] = set()
    for holder in dict.fromkeys(one.getparent() for one in root.iter(*_OF_TITLES)):
        if holder is None or _title_rows([*holder], columns := [one for one in holder if one.tag in _OF_TITLES]):
            continue
        # The columns may be described in a part of their own, beside the rows.
        if (above := holder.getparent()) is not None and above not in tried:
            tried.add(above)
            _title_rows([one for one in above if one.tag != holder.tag], columns)


def _title_rows(near: list[Element], columns: list[Element]) -> bool:
    by_place = [_first_of(column, _OF_TITLE) or column.text or "" for column in columns]
    by_key = {_first_of(column, _OF_KEY): title for column, title in zip(columns, by_place, strict=True)}
    if len(columns) == 1 and not str(columns[0].tag).startswith("head"):
        by_key = {str(column.tag).lstrip("_"): column.text or "" for column in columns[0]}
    rows = [row for row in near if len(row) > 1 and row.tag not in _OF_TITLES]
    for row in rows:
        is_array = len(row) == len(columns) and row[0].tag == row[-1].tag
        titles = by_place if is_array else [by_key.get(str(cell.tag).lstrip("_"), "") for cell in row]
        for cell, title in zip(row, titles, strict=True) if sum(map(bool, titles)) > 1 else ():
            if title:
                cell.set(TITLE, title)
    return bool(rows)


def _first_of(column: Element, tags: tuple[str, ...]) -> str:
    return next(filter(None, map(column.findtext, tags)), "")


def header_of(rows: list[Any]) -> list[str]:
    """Return the first of an array's arrays, if it has only words, and one of them has only figures under it."""
    if len(rows) < 3 or not all(isinstance(row, list) and len(row) == len(rows[0]) > 1 for row in rows[:3]):
        return []
    is_worded = all(isinstance(title, str) and title and not _DIGIT.search(title) for title in rows[0])
    columns = zip(*(row for row in rows[1:20] if isinstance(row, list)), strict=False)
    figured = (all(isinstance(one, str) and _DIGIT.search(one) for one in column) for column in columns)
    return rows[0] if is_worded and len(set(rows[0])) == len(rows[0]) and any(figured) else []
