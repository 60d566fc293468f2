"""The geometry of the pictures of classes and of an entity's links: boxes in columns, and arrows between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from kb_builder.ontology.schema import Class, Schema
from kb_builder.store.browsing import Incoming, Row
from kb_builder.web.figures import class_tree
from kb_builder.web.showing import link
from kb_builder.web.words import Words

WIDTH, HEIGHT, ROW, GAP, MARGIN, INDENT = 160, 30, 40, 150, 10, 12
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


class Arrow(NamedTuple):
    path: str
    text: str
    x: float
    y: float
    anchor: str = "start"


@dataclass
class Diagram:
    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    floor: float = 0
    """The lowest point of the arrows that go round boxes."""

    @property
    def size(self) -> tuple[float, float]:
        right = max([0, *(box.x + box.width for box in self.boxes), *(one.x + GAP - 20 for one in self.arrows)])
        return right + MARGIN, max([self.floor, *(box.y + box.height for box in self.boxes)]) + MARGIN

    def join(self, source: Box, target: Box, text: str, label_at_target: bool = False) -> None:
        start, end = source.x + source.width, target.x
        if end < start:
            end = target.x + target.width
            path = f"M{start},{source.middle} C{start + 70},{source.middle} {end + 70},{target.middle + 8} "
            path += f"{end},{target.middle + 8}"
        elif end - start > GAP + WIDTH:
            # Under the columns that stand between the two.
            between = (box.y + box.height for box in self.boxes if start < box.x < end - WIDTH)
            low = self.floor = max([self.floor, *between]) + 14
            path = f"M{start},{source.middle} {_curve(start, source.middle, start + GAP, low)} H{end - GAP} "
            self.arrows.append(Arrow(path + _curve(end - GAP, low, end, target.middle), text, start + GAP, low - 4))
            return
        else:
            path = f"M{start},{source.middle} {_curve(start, source.middle, end, target.middle)}"
        if label_at_target:
            self.arrows.append(Arrow(path, _short(text), end - 10, target.middle - 5, "end"))
        else:
            self.arrows.append(Arrow(path, _short(text), start + 12, source.middle - 5))


def link_diagram(entity: Row, incoming: Sequence[Incoming], schema: Schema, _: Words) -> Diagram:
    """What links to the entity is on its left, and what it links to is on its right."""
    left, right = [], []
    for class_name, name, listing in incoming:
        of = schema.classes[class_name]
        text = f"{of.label(_.language)} · {of.properties[name].label(_.language)}"
        shown = listing.rows if listing.total <= MOST_NEIGHBOURS else listing.rows[: MOST_NEIGHBOURS - 1]
        left += [(text, row.label, link("entities", row.id), "") for row in shown]
        if rest := listing.total - len(shown):
            every = link("classes", class_name, **{"where": name, "is": "=", "value": entity.label})
            left.append((text, _("and {n} more", n=rest), every, "more"))
    for name, held in schema.classes[entity.class_name].properties.items():
        linked = [value for value in entity.values.get(name, ()) if value.entity][: 2 * MOST_NEIGHBOURS]
        right += [(held.label(_.language), value.text, link("entities", value.entity), "") for value in linked]
    rows, first = max(len(left), len(right), 1), MARGIN + (WIDTH + GAP) * bool(left)
    centre = Box(first, MARGIN + (rows - 1) * ROW / 2, entity.label, link("entities", entity.id), "centre")
    diagram = Diagram([centre])
    for side, x in ((left, MARGIN), (right, first + WIDTH + GAP)):
        for n, (text, title, href, kind) in enumerate(side):
            diagram.boxes.append(box := Box(x, MARGIN + (n + (rows - len(side)) / 2) * ROW, title, href, kind))
            said = "" if n and side[n - 1][0] == text else text
            diagram.join(*((box, centre) if side is left else (centre, box)), said, label_at_target=side is right)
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
        diagram.join(boxes[source], boxes[target], ", ".join(names), is_shared and boxes[target].x > boxes[source].x)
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
