"""The titles of a page's main records, with their values, found with no ontology to go by."""

import re
from collections import Counter
from collections.abc import Iterator

from kb_builder.curation.guesses import guess_type
from kb_builder.curation.untitled import untitled_columns
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.repeats import repeated_regions
from kb_builder.pages.grids import cells_of
from kb_builder.pages.line_titles import Pair
from kb_builder.pages.tables import titled_rows
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.values import Kind, is_blank
from kb_builder.values.text import tidy

Columns = dict[str, list[str]]
"""Each title's values. A record that lacks one has a blank."""
_Candidate = tuple[float, Columns]
"""How many records' worth each title counts for, and the titles."""

RECORDS = 30
"""More records than this do not make a list likelier to be the main one."""
WEIGHTS = {"heading cells": 1.0, "plain cells": 0.6, "cards": 0.8, "single record": 4.0, "in a sidebar": 1.0}
STRAY_LABELS = 3
"""So few labels, beside a list that fills the page, are not what the page is about."""
NEAR = 15
"""Labels with fewer elements than this between them are of one record."""


def titled_columns(document: Document) -> Columns:
    """Those of the table, list of cards or block of labels that has the most values under titles."""
    sheet = Sheet(document)
    found = _in_data(document.root) if document.is_data else [*_tables(sheet), *_cards(sheet), *_blocks(sheet)]
    filled = [
        (weight, {title: values for title, values in columns.items() if not all(map(is_blank, values))})
        for weight, columns in found
    ]
    ranked = [(weight * len(columns), columns) for weight, columns in filled if len(columns) > 1]
    best = max(ranked, key=lambda entry: entry[0], default=(0, {}))[1]
    is_slight = not document.is_data and sum(map(len, best.values())) <= STRAY_LABELS
    return (is_slight and untitled_columns(sheet)) or best


def _is_wording(text: str) -> bool:
    is_short = len(text) <= (40 if text.isascii() else 14) and len(text.split()) <= 6
    return is_short and re.search(r"[^\W\d]", text) is not None and guess_type([text]) is Kind.TEXT


def _tables(sheet: Sheet) -> Iterator[_Candidate]:
    outline = sheet.outline

    def text_of(cell: Element | None) -> str:
        return outline.text(cell) if cell is not None and cell in outline.size else ""

    for table in (element for element in outline.elements if element.tag == "table"):
        rows = table.findall("*/tr")
        top = [cells_of(row) for row in rows[:4]]
        headings = [cells for cells in top if len(cells) > 1 and all(cell.tag == "th" for cell in cells)]
        # A plain first row is a header only if it is not a row of labels and their values.
        plain = [cells for cells in top if len(cells) > 2][:1]
        plain = [cells for cells in plain if all(c.tag == "td" and not text_of(c).endswith((":", "：")) for c in cells)]
        texts = [text_of(cell) for cells in headings or plain for cell in cells if text_of(cell)]
        titles = set(filter(_is_wording, texts))
        if len(titles) < 2 or (not headings and len(titles) < len(texts)) or table in outline.zones.asides:
            continue
        columns: Columns = {}
        for header, _, cells in titled_rows(rows[: 4 * RECORDS], titles.__contains__, 2):
            named = {column.index: column.title for column in reversed(header.columns) if column.title in titles}
            for title, index in {title: index for index, title in sorted(named.items())}.items():
                columns.setdefault(title, []).append(text_of(cells[index]) if index < len(cells) else "")
        count = min(RECORDS, max(map(len, columns.values()), default=0))
        yield count * WEIGHTS["heading cells" if headings else "plain cells"], columns


def _labels(sheet: Sheet, scope: Element) -> list[Pair]:
    return [
        pair
        for pair in sheet.reader.pairs_in(scope)
        if pair.marked and pair.value and pair.element.tag != "a" and _is_wording(pair.title)
    ]


def _value(pair: Pair) -> str:
    return tidy("".join(piece.text for piece in pair.value))


def _cards(sheet: Sheet) -> Iterator[_Candidate]:
    for region in repeated_regions([sheet]):
        cards = [
            {pair.title: _value(pair) for pair in _labels(sheet, spot.element)} for _, spot in region.sample(RECORDS)
        ]
        counts = Counter(title for card in cards for title in card)
        usual = [title for title, count in counts.items() if count >= max(2, len(cards) / 2)]
        yield (
            len(cards) * WEIGHTS["cards"] * (1 - region.aside),
            {t: [card.get(t, "") for card in cards] for t in usual},
        )


def _blocks(sheet: Sheet) -> Iterator[_Candidate]:
    block: Columns = {}
    last, weight = 0, 0.0
    for pair in _labels(sheet, sheet.document.root):
        place = sheet.outline.place.get(pair.element, last)
        if place - last > NEAR or pair.title in block:
            yield weight, block
            block = {}
        block[pair.title] = [_value(pair)]
        weight = WEIGHTS["in a sidebar" if pair.element in sheet.outline.zones.asides else "single record"]
        last = max(place, *(sheet.outline.place.get(piece.element, 0) for piece in pair.value))
    yield weight, block


def _in_data(root: Element) -> Iterator[_Candidate]:
    """In JSON and XML, the records are the elements of one name, and their keys or tags are the titles."""
    kinds: dict[object, list[dict[str, str]]] = {}
    for element in root.iter():
        leaves = {str(child.tag): tidy(child.text or "") for child in element if not len(child)}
        kinds.setdefault(element.tag, []).append({**element.attrib, **leaves})
    for records in (records[:RECORDS] for records in kinds.values()):
        titles = dict.fromkeys(title for record in records for title in record if "{" not in title)
        yield len(records), {title: [record.get(title, "") for record in records] for title in titles}
