"""Where on a page a wrapper found each record, value and title."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from lxml import etree

from kb_builder.ontology.words import fold
from kb_builder.pages.line_titles import Pair
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import Extraction
from kb_builder.wrappers.fields import Place, Reader
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.regions import Spot

Span = tuple[int, int]
"""Counted in the letters of the page's text, spaces left out, as a wrapper's values have theirs tidied."""


class Mark(NamedTuple):
    role: Literal["value", "title", "unknown", "text"] = "text"
    """An unknown one is a title that no property takes."""
    record: int | None = None
    property: str | None = None
    span: Span = (0, 0)


@dataclass(frozen=True, slots=True)
class Snippet:
    """A stretch of the page's text that has one role."""

    number: int
    text: str
    mark: Mark
    at: int


@dataclass(frozen=True, slots=True)
class Edge:
    """Where an element opens or closes."""

    element: Element
    opens: bool
    record: int | None


class MarkedPage:
    def __init__(self, document: Document, extraction: Extraction) -> None:
        self._root, self._reader = document.root, Reader(document)
        self._letters, self._spans = _lay_out(document.root)
        self._marks = [Mark()] * len(self._letters)
        self._records = {spot.element: number for number, (_, spot) in reversed(list(enumerate(extraction.origins)))}
        self._extents = [self._extent(spot) for _, spot in extraction.origins]
        self._pairs: dict[int, Pair] = {}
        for number, (record, (rule, spot)) in enumerate(zip(extraction.records, extraction.origins, strict=True)):
            for name, values in record.raw.items():
                ways = (way for way in rule.fields if way.name == name and self._reader.read(way, spot) == values)
                if way := next(ways, None):
                    self._mark_field(way, values, spot, number)
        self._mark_unknown({title.text for title in extraction.unmapped}, extraction)
        self.parts = list(self._walk())
        """The page's body, in reading order."""
        self.snippets = [part for part in self.parts if isinstance(part, Snippet)]

    def records_around(self, snippet: Snippet) -> list[int]:
        """The records that it stands in, the one that it most belongs to first."""
        around = [
            (number != snippet.mark.record, end - start, number)
            for number, spans in enumerate(self._extents)
            for start, end in spans
            if start <= snippet.at < end or number == snippet.mark.record
        ]
        return list(dict.fromkeys(number for *_, number in sorted(around)))

    def _extent(self, spot: Spot) -> list[Span]:
        if spot.cells:
            return [self._spans[cell] for cell in spot.cells if cell in self._spans]
        if spot.element in self._spans:
            return [self._spans[spot.element]]
        start = self._spans.get(spot.anchor, (0, 0))[0]
        return [(start, start + len(_squeezed("".join(spot.element.itertext()))))] if spot.anchor in self._spans else []

    def _mark_field(self, way: Field, values: tuple[str, ...], spot: Spot, record: int) -> None:
        wanted = list(values)
        for place in self._reader.places(way, spot):
            start, end = self._bounds(place, record)
            if way.label and (pair := self._pair_of(place)):
                span = self._mark(pair.title, self._bounds(pair.element, record), Mark("title", None, way.name))
                start = max(start, span[1]) if span else start
            while wanted and (span := self._mark(wanted[0], (start, end), Mark("value", record, way.name))):
                start, wanted = span[1], wanted[1:]
            if not wanted:
                break
        for column in spot.header.columns if spot.header and way.column else ():
            if spot.header and fold(column.title) == fold(way.column or ""):
                self._mark_whole(spot.header.cells[column.index], Mark("title", None, way.name))

    def _mark_unknown(self, titles: set[str], extraction: Extraction) -> None:
        for header in {spot.header for _, spot in extraction.origins if spot.header}:
            for column in header.columns:
                if column.title in titles:
                    self._mark_whole(header.cells[column.index], Mark("unknown"))
        for pairs in self._reader.pairs.values():
            for pair in pairs:
                if pair.title in titles and pair.element in self._spans:
                    self._mark(pair.title, self._spans[pair.element], Mark("unknown"))

    def _pair_of(self, place: Place) -> Pair | None:
        if id(place) not in self._pairs:
            # Only the newest scopes can hold it, so a long page is not gone through again for each record.
            for pairs in reversed(self._reader.pairs.values()):
                if pairs and id(pairs[0].value) in self._pairs:
                    break
                self._pairs.update((id(pair.value), pair) for pair in pairs)
        return self._pairs.get(id(place))

    def _bounds(self, place: Place, record: int) -> Span:
        """A place that is only a text, or is a copy, is looked for in its record."""
        holders = [piece.element for piece in place] if isinstance(place, list) else [place]
        spans = [self._spans[one] for one in holders if isinstance(one, Element) and one in self._spans]
        spans = spans or self._extents[record] or [(0, 0)]
        return min(start for start, _ in spans), max(end for _, end in spans)

    def _mark(self, text: str, within: Span, mark: Mark) -> Span | None:
        """Mark the text's first free place. Records that share a value, as under one heading, share its mark."""
        letters = _squeezed(text)
        first = at = self._letters.find(letters, *within) if letters else -1
        while at >= 0 and self._marks[at].role != "text":
            at = self._letters.find(letters, at + 1, within[1])
        if at < 0:
            return None if first < 0 else (first, first + len(letters))
        span = at, at + len(letters)
        self._marks[at : span[1]] = [mark._replace(span=span)] * len(letters)
        return span

    def _mark_whole(self, cell: Element | None, mark: Mark) -> None:
        start, end = self._spans.get(cell, (0, 0)) if cell is not None else (0, 0)
        if start < end and self._marks[start].role == "text":
            self._marks[start:end] = [mark._replace(span=(start, end))] * (end - start)

    def _walk(self) -> Iterator[Snippet | Edge | str]:
        """Spaces between snippets are plain strings."""
        body = self._root.find("body") if self._root.tag == "html" else None
        body = self._root if body is None else body
        number, at = 0, self._spans[body][0]
        for opens, element, text in _texts(body):
            yield Edge(element, opens, self._records.get(element))
            places = [place for place, letter in enumerate(text) if not letter.isspace()]
            done = 0
            for mark, group in groupby(zip(self._marks[at : at + len(places)], places, strict=True), itemgetter(0)):
                run = [place for _, place in group]
                yield from (text[done : run[0]], Snippet(number, text[run[0] : run[-1] + 1], mark, at))
                number, done, at = number + 1, run[-1] + 1, at + len(run)
            yield text[done:]


def _texts(root: Element) -> Iterator[tuple[bool, Element, str]]:
    """Each opening and closing of an element, with the text that follows it."""
    for event, element in etree.iterwalk(root, events=("start", "end")):
        text = element.text if event == "start" else element.tail if element is not root else None
        yield event == "start", element, text or ""


def _lay_out(root: Element) -> tuple[str, dict[Element, Span]]:
    letters, length = [], 0
    spans: dict[Element, Span] = {}
    for opens, element, text in _texts(root):
        spans[element] = (length if opens else spans[element][0], length)
        letters.append(_squeezed(text))
        length += len(letters[-1])
    return "".join(letters), spans


def _squeezed(text: str) -> str:
    return "".join(text.split())
