"""Reading one field of one record."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import groupby, islice

from kb_builder.ontology.words import fold
from kb_builder.pages.doubles import MAX_TEXT, without_double
from kb_builder.pages.labels import pairs_in
from kb_builder.pages.line_titles import Pair
from kb_builder.pages.tables import Column
from kb_builder.pages.text import Element, Piece, as_line, join_lines, lines_of, pieces_of, tidy
from kb_builder.pages.tree import Document
from kb_builder.regexes import on_use
from kb_builder.wrappers.adjoining import completed
from kb_builder.wrappers.cuts import nth, values_in
from kb_builder.wrappers.delimited import as_source
from kb_builder.wrappers.full import in_full
from kb_builder.wrappers.language import Field
from kb_builder.wrappers.paths import is_absolute, select, select_elements
from kb_builder.wrappers.regions import NeedsLiftedRows, Spot

Place = Element | str | list[Piece]
"""Where a field's text is: an element, a text node or attribute, or what follows a label."""

_SLASH = on_use("[/|]")
_CHIP = on_use(r"(?i)(?<![a-z])(?:tag|chip|pill|badge|genre|keyword)(?![a-z])")
_JOINING = frozenset(("", "and", "和"))
_BETWEEN_ITEMS = " \t\r\n\xa0\u3000/|｜,，、;；·•&"


class Reader:
    """Reads fields from one page, and remembers what several fields or records share."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.pairs: dict[Element, list[Pair]] = {}
        self.visited = 0
        """How many places of records have been looked at."""
        self._headings: dict[str, tuple[list[int], list[Element]]] = {}
        self._shared: dict[Field, dict[Element | None, tuple[str, ...]]] = {}
        self._labelled: dict[Element, dict[str, list[Pair]]] = {}
        self._scopes: dict[tuple[str, Element], list[Element]] = {}

    def read(self, field: Field, spot: Spot) -> tuple[str, ...]:
        if not field.above and not (field.path and is_absolute(field.path)):
            return values_at(self.places(field, spot), field)
        # What lies outside the record is read once for all the records that share it.
        shared = self._shared.setdefault(field, {})
        heading = self._heading_above(field.above, spot) if field.above else None
        if heading not in shared:
            shared[heading] = values_at(self.places(field, spot), field)
        return shared[heading]

    def places(self, field: Field, spot: Spot) -> list[Place]:
        if spot.given and field.name in spot.given and not (field.path or field.label or field.match):
            return [spot.given[field.name]]
        start: Element | None = spot.element
        if field.column is not None:
            column = column_of(field, spot.header.columns) if spot.header else None
            if column and spot.texts:
                raise NeedsLiftedRows
            start = spot.cells[column.index] if column and column.index < len(spot.cells) else None
            if start is not None and column and column.line is not None:
                return [cell_line(start, column.line, column.slashed)]
        elif field.above:
            start = self._heading_above(field.above, spot)
        elif spot.texts and not is_absolute(field.path or ""):
            raise NeedsLiftedRows
        if start is None:
            return []
        if field.path and is_absolute(field.path):
            start = self.document.root
        if field.label is None:
            return [*select(field.path, start, self.document)] if field.path else [start]
        label = fold(field.label)
        marked: list[Place] = []
        unmarked: list[Place] = []
        for scope in self._scopes_at(field.path, start):
            for pair in self._by_label(scope).get(label, ()):
                (marked if pair.marked else unmarked).append(pair.value)
        places = marked or unmarked
        return nth(places, field.nth) if field.nth and field.column is None else places

    def pairs_in(self, scope: Element) -> list[Pair]:
        if scope not in self.pairs:
            self.pairs[scope] = pairs_in(scope)
        return self.pairs[scope]

    def _scopes_at(self, path: str | None, start: Element) -> list[Element]:
        if path and (path, start) not in self._scopes:
            self._scopes[path, start] = select_elements(path, start, self.document)
        return self._scopes[path, start] if path else [start]

    def _by_label(self, scope: Element) -> dict[str, list[Pair]]:
        if scope not in self._labelled:
            self._labelled[scope] = {}
            for pair in self.pairs_in(scope):
                self._labelled[scope].setdefault(fold(pair.title), []).append(pair)
        return self._labelled[scope]

    @cached_property
    def source(self) -> str:
        return as_source(self.document.page.text)

    @cached_property
    def _order(self) -> dict[Element, int]:
        return {element: place for place, element in enumerate(self.document.root.iter())}

    def _heading_above(self, path: str, spot: Spot) -> Element | None:
        if path not in self._headings:
            headings = [
                found for found in select_elements(path, self.document.root, self.document) if found in self._order
            ]
            self._headings[path] = [self._order[heading] for heading in headings], headings
        places, headings = self._headings[path]
        before = bisect_left(places, self._order.get(spot.anchor, 0))
        if headings[before : before + 1] and _leads(headings[before], spot):
            return headings[before]
        return headings[before - 1] if before else None


def _leads(heading: Element, spot: Spot) -> bool:
    """Say whether the record itself starts with the heading, as the first of a group may."""
    own = [text for text in islice(map(str, heading.itertext()), 20) if text.strip()]
    if not own or own != list(islice(filter(str.strip, map(str, spot.element.itertext())), len(own))):
        return False
    around = spot.anchor if spot.element is spot.anchor else spot.anchor.getparent()
    return any(up is around for up in heading.iterancestors())


def column_of(field: Field, titled: tuple[Column, ...]) -> Column | None:
    columns = _columns_by_title(titled).get(fold(field.column or ""), [])
    columns = nth(columns, field.nth) if field.nth else columns
    return columns[0] if columns else None


@lru_cache(maxsize=64)
def _columns_by_title(titled: tuple[Column, ...]) -> dict[str, list[Column]]:
    columns: dict[str, list[Column]] = {}
    for column in titled:
        columns.setdefault(fold(column.title), []).append(column)
    return columns


def values_at(places: list[Place], field: Field) -> tuple[str, ...]:
    values: list[str] = []
    for place in places:
        if field.link:
            values += _links(place)
        elif field.match and isinstance(place, Element):
            values += values_in(_prose(place), field)
        else:
            values += values_in(lines_at(place, field.many and not field.cuts), field)
        if values and not field.many:
            value = _sole(place, field, values[0])
            if field.full and (full := in_full_at(place, value)):
                return (full,)
            return (completed_at(place, value) if field.adjoining else value,)
    return tuple(dict.fromkeys(values))


def _sole(place: Place, field: Field, value: str) -> str:
    if len(value) > MAX_TEXT or isinstance(place, str) or len(place) < 1 + isinstance(place, list):
        return value
    if field.cuts or field.link or field.match or field.line:
        return value
    return without_double(place if isinstance(place, list) else pieces_of(place)) or value


def in_full_at(place: Place, value: str) -> str | None:
    holder = next((piece.element for piece in place if piece.text.strip()), None) if isinstance(place, list) else place
    return in_full(value, holder) if isinstance(holder, Element) else None


def completed_at(place: Place, value: str) -> str:
    return completed(value, tidy(" ".join(lines_at(place))), place if isinstance(place, Element) else None)


_prose = lru_cache(maxsize=1)(lines_of)
"""A field in prose has many phrases, which all read the same lines."""


def lines_at(place: Place, itemised: bool = False) -> list[str]:
    """Return the place's lines. With `itemised`, a line that is only a series of links or tags gives one for each."""
    if isinstance(place, str):
        return [line] if (line := as_line(place)) else []
    if isinstance(place, Element):
        if not itemised or not len(place):
            return lines_of(place)
        place = pieces_of(place)
    if not itemised:
        return join_lines(place)
    lines = []
    for _, group in groupby(place, lambda piece: piece.line):
        pieces = list(group)
        links = [_item_around(piece.element) for piece in pieces]
        between = (piece.text.strip(_BETWEEN_ITEMS) for piece, link in zip(pieces, links, strict=True) if link is None)
        if _JOINING.issuperset(between):
            order = {link: number for number, link in enumerate(links)}
            pieces = [
                piece._replace(line=order[link]) for piece, link in zip(pieces, links, strict=True) if link is not None
            ]
        lines += join_lines(pieces)
    return lines


def cell_line(cell: Element, line: int, slashed: bool) -> list[Piece]:
    """Return one line of a cell, counting an empty line before a `<br>` too."""
    pieces = [piece for piece in pieces_of(cell) if piece.text.strip()]
    if slashed and len({piece.line for piece in pieces}) == 1:
        parts = [piece._replace(text=text) for piece in pieces for text in _SLASH.split(piece.text) if text.strip()]
        return parts[line : line + 1] if len(parts) == 2 else pieces * (not line)
    breaks = len(cell.findall("br"))
    if breaks and all(child.tag in ("br", "a", "b", "span", "font", "i", "strong", "em") for child in cell):
        return [piece for piece in pieces if piece.line == 1 + 2 * line]
    numbers = sorted({piece.line for piece in pieces})
    return [piece for piece in pieces if piece.line in numbers[line : line + 1]]


def _link_around(element: Element) -> Element | None:
    return element if element.tag == "a" else next(element.iterancestors("a"), None)


def _item_around(element: Element) -> Element | None:
    link = _link_around(element)
    return element if link is None and _CHIP.search(element.get("class", "")) else link


def _links(place: Place) -> list[str]:
    if isinstance(place, str):
        return [place.strip()]
    holders = [place, *place.iter("a")] if isinstance(place, Element) else [piece.element for piece in place]
    links = dict.fromkeys(link for holder in holders if (link := _link_around(holder)) is not None)
    targets = [link.get("href", "").strip() for link in links]
    return [target for target in targets if target and not target.startswith(("#", "javascript:"))]
