"""Where a wrapper looks in a page. What lies outside its reach need not be parsed."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import PAGE, SOURCE, Rule, Wrapper
from kb_builder.wrappers.paths import is_absolute, select_elements

_EVERY_ROW = re.compile(r"(?:/+[\w*]+(?:\[(?:has-class\('[^']*'\)|@[\w-]+(?:='[^']*')?|\d+)\])*)*/+tr")
"""A path to rows that looks at no text and counts no rows."""


def readers_after(wrapper: Wrapper, documents: Iterable[Document]) -> list[Reader]:
    """Return a reader that has looked for every field in each document.

    Return none if a path has led nowhere in them all, as it may lead anywhere on another page.
    """
    readers = list(map(Reader, documents))
    unplaced = {(rule, way.path, way.above) for rule in wrapper.all_rules() for way in rule.fields}
    for reader in readers:
        for rule, spot in apply_wrapper(wrapper, reader.document).origins:
            unplaced -= {(rule, way.path, way.above) for way in rule.fields if reader.places(way, spot)}
    return [] if unplaced else readers


def searched(rules: Iterable[Rule], reader: Reader) -> Iterator[Element]:
    """Yield the elements in which their text decides what is found: labels, rows and headings."""
    yield from reader.pairs
    for rule in rules:
        paths = [way.above for way in rule.fields if way.above]
        paths += [way.path or PAGE for way in rule.fields if rule.records == PAGE and not way.label]
        paths += [rule.records] if rule.records not in (PAGE, SOURCE, ".") else []
        paths += [PAGE] if rule.match and rule.records == PAGE else []
        yield from _selected(paths, reader.document)


def touched(blocks: Iterable[Element], by: Iterable[Element]) -> list[Element]:
    """Return the blocks that hold, or stand in, one of these elements."""
    elements = set(by)
    holding = elements.union(*(element.iterancestors() for element in elements))
    return [block for block in blocks if block in holding or not elements.isdisjoint(block.iterancestors())]


def reads_rows_only_by_column(wrapper: Wrapper, documents: Iterable[Document]) -> bool:
    """Say whether no path or label looks in or around the rows that are read by column, or chooses among them."""
    tables = [rule for rule in wrapper.all_rules() if rule.columns]
    others = [rule for rule in wrapper.all_rules() if not rule.columns]
    rows = [path for rule in tables for path in rule.records.split(" | ")]
    outside = [path for rule in tables for way in rule.fields if is_absolute(path := way.above or way.path or "")]
    readers = readers_after(wrapper, documents) if rows and all(map(_EVERY_ROW.fullmatch, rows)) else []
    return bool(readers) and not any(
        touched(_selected(rows, reader.document), [*_selected(outside, reader.document), *searched(others, reader)])
        for reader in readers
    )


def _selected(paths: Sequence[str], document: Document) -> list[Element]:
    return [element for path in paths for element in select_elements(path, document.root, document)]
