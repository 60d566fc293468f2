"""The geometry of the pictures of classes and of an entity's links: boxes in columns, and arrows between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from kb_builder.ontology.schema import Class, Schema
from kb_builder.store.browsing import Incoming, Row
from kb_builder.web.showing import class_tree, link
from kb_builder.web.words import Words

WIDTH, HEIGHT, ROW, GAP, MARGIN, INDENT = 160, 30, 38, 150, 10, 12
CAPTION, LETTER = 20, 7
LONGEST_TEXT = 20
MOST_NEIGHBOURS = 4


class Box(NamedTuple):
    x: float
    y: float
    title: str
    href: str
    kind: str = ""
    width: float = WIDTH
    height: float = HEIGHT

    @property
    def text(self) -> str:
        return _short(self.title)

    @property
    def middle(self) -> float:
        return self.y + HEIGHT / 2


class Caption(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str = "start"


@dataclass
class Diagram:
    boxes: list[Box] = field(default_factory=list)
    arrows: list[str] = field(default_factory=list)
    """SVG paths."""
    captions: list[Caption] = field(default_factory=list)
    floor: float = 0
    """The lowest point of the arrows that go round boxes."""

    @property
    def size(self) -> tuple[float, float]:
        ends = (one.x + LETTER * cell_len(one.text) for one in self.captions if one.anchor == "start")
        right = max([0, *(box.x + box.width for box in self.boxes), *ends])
        return right + MARGIN, max([self.floor, *(box.y + box.height for box in self.boxes)]) + 2 * MARGIN

    def join(self, source: Box, target: Box, names: Sequence[str] = (), at_target: bool = False) -> None:
        """The first name stands above the arrow, and the others below it."""
        start, end, high = source.x + source.width, target.x, source.middle
        place = (end - MARGIN, target.middle, "end") if at_target else (start + INDENT + 4, high, "start")
        if end < start:
            end, low = target.x + target.width, target.middle + 8
            path, place = f"C{start + 40},{high} {end + 40},{low} {end},{low}", (start + 34, high, "start")
        elif end - start > GAP + WIDTH:
            # Under the columns that stand between the two.
            between = (box.y + box.height for box in self.boxes if start < box.x < end - WIDTH)
            low = self.floor = max([self.floor, *between]) + 2 * MARGIN
            path = f"{_curve(start, high, start + GAP, low)} H{end - GAP} {_curve(end - GAP, low, end, target.middle)}"
            place = start + GAP, low, "start"
        else:
            path = _curve(start, high, end, target.middle)
        self.arrows.append(f"M{start},{high} {path}")
        x, y, anchor = place
        for text, drop in ((", ".join(names[:1]), -5), (", ".join(names[1:]), 13)):
            self.captions += [Caption(_short(text), x, y + drop, anchor)] if text else []


_Group = tuple[str, list[tuple[str, str, str]]]
"""A caption, and the title, address and kind of each box under it."""


def link_diagram(entity: Row, incoming: Sequence[Incoming], schema: Schema, _: Words) -> Diagram:
    """What links to the entity is on its left, and what it links to is on its right."""
    left: list[_Group] = []
    for class_name, name, listing in incoming:
        of = schema.classes[class_name]
        shown = listing.rows if listing.total <= MOST_NEIGHBOURS else listing.rows[: MOST_NEIGHBOURS - 1]
        boxes = [(row.label, link("entities", row.id), "") for row in shown]
        if rest := listing.total - len(shown):
            every = link("classes", class_name, **{"where": name, "is": "=", "value": entity.label})
            boxes.append((_("and {n} more", n=rest), every, "more"))
        left.append((f"{of.label(_.language)} · {of.properties[name].label(_.language)}", boxes))
    right: list[_Group] = []
    for name, held in schema.classes[entity.class_name].properties.items():
        if linked := [value for value in entity.values.get(name, ()) if value.entity][: 3 * MOST_NEIGHBOURS]:
            right.append((held.label(_.language), [(one.text, link("entities", one.entity), "") for one in linked]))
    heights = [sum(CAPTION + ROW * len(boxes) for _, boxes in side) for side in (left, right)]
    middle = MARGIN + (WIDTH + GAP) * bool(left)
    centre = Box(middle, (max(heights) + CAPTION - ROW) / 2, entity.label, link("entities", entity.id), "centre")
    diagram = Diagram([centre])
    for side, x, height in zip((left, right), (MARGIN, middle + WIDTH + GAP), heights, strict=True):
        y = (max(heights) - height) / 2
        for caption, boxes in side:
            y += CAPTION
            diagram.captions.append(Caption(caption, x + 2, y - 6))
            for title, href, kind in boxes:
                diagram.boxes.append(box := Box(x, y, title, href, kind))
                diagram.join(*((box, centre) if side is left else (centre, box)))
                y += ROW
    return diagram


def class_diagram(schema: Schema, language: str) -> Diagram:
    """A class stands inside its topmost superclass, and links run from left to right where they can."""
    families: dict[str, list[tuple[int, Class]]] = {}
    root_of = {}
    for depth, of in class_tree(schema):
        root = root_of[of.name] = next(reversed(families)) if depth else of.name
        families.setdefault(root, []).append((depth, of))
    links = _links(schema, language)
    columns = _columns(list(families), [(root_of[source], root_of[target]) for source, target in links])
    heights = [sum(len(families[root]) * ROW + MARGIN for root in column) for column in columns]
    boxes = {}
    for n, column in enumerate(columns):
        x, y = MARGIN + n * (WIDTH + GAP), MARGIN + (max(heights) - heights[n]) / 2
        for members in map(families.__getitem__, column):
            for depth, of in members:
                inset, title = min(depth, 4) * INDENT, of.label(language)
                box = Box(x + inset, y, title, link("ontology", "classes", of.name))
                if depth:
                    box = box._replace(width=WIDTH - inset - INDENT)
                elif len(members) > 1:
                    box = box._replace(kind="family", height=len(members) * ROW)
                boxes[of.name], y = box, y + ROW
            y += MARGIN
    diagram = Diagram(list(boxes.values()))
    for (source, target), names in links.items():
        is_shared = sum(other == source for other, _ in links) > 1
        diagram.join(boxes[source], boxes[target], names, is_shared)
    return diagram


def _links(schema: Schema, language: str) -> dict[tuple[str, str], list[str]]:
    """The labels of the properties from one class to another, apart from those that it inherits."""
    links: dict[tuple[str, str], list[str]] = {}
    for of in schema.classes.values():
        inherited = {name for above in of.ancestors if above != of.name for name in schema.classes[above].properties}
        for name, held in of.properties.items():
            if held.target in schema.classes and name not in inherited:
                links.setdefault((of.name, held.target or ""), []).append(held.label(language))
    return links


def _columns(names: Sequence[str], links: Sequence[tuple[str, str]]) -> list[list[str]]:
    """Each name stands one column after the last that links to it. A link that closes a circle is passed over."""
    places: dict[str, int] = {}
    sources = {name: [source for source, target in links if target == name] for name in names}
    for name in names:
        _place(name, sources, places, set())
    return [[name for name in names if places[name] == n] for n in range(max(places.values(), default=-1) + 1)]


def _place(name: str, sources: Mapping[str, list[str]], places: dict[str, int], begun: set[str]) -> int:
    if name not in places:
        begun.add(name)
        before = (one for one in sources[name] if one in places or one not in begun)
        places[name] = max((_place(one, sources, places, begun) + 1 for one in before), default=0)
    return places[name]


def _curve(x: float, y: float, to_x: float, to_y: float) -> str:
    return f"C{(x + to_x) / 2},{y} {(x + to_x) / 2},{to_y} {to_x},{to_y}"


def _short(text: str) -> str:
    return text if cell_len(text) <= LONGEST_TEXT else set_cell_size(text, LONGEST_TEXT - 1).rstrip() + "…"
