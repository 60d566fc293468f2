"""Why an entity has its values, and what a run changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import orjson
from sqlalchemy import select

from kb_builder.store import tables
from kb_builder.store.chunks import chunks
from kb_builder.store.database import among, moment
from kb_builder.store.deriving import REMOVED, UNCHANGED, entity_in_change
from kb_builder.store.model import Entity
from kb_builder.store.observing import NAME, current_record, load_record
from kb_builder.store.view import View

MAX_SOURCES = 50

seen, pages, changes = tables.observations.c, tables.pages.c, tables.changes.c


class Shown(NamedTuple):
    """A value to show. For a link, `text` is the key of the entity that `entity` identifies."""

    text: str
    entity: str | None = None


class Source(NamedTuple):
    site: str
    url: str
    page: int
    position: int | None
    """Of the record on its page, from 0. None if the page only links to the entity."""
    wrapper: int | None
    raw: Sequence[str]
    """Empty if the value came from the query, the nesting or a link."""
    values: Sequence[Shown]
    agrees: bool
    first_seen: datetime
    last_seen: datetime


class Why(NamedTuple):
    property: str
    values: Sequence[Shown]
    sources: Sequence[Source]
    """The weightiest of those that agree, then of those that do not."""
    source_count: int


class Difference(NamedTuple):
    kind: str
    """One of "added", "changed" and "removed"."""
    class_name: str
    entity: str
    label: str
    values: Mapping[str, tuple[Sequence[Shown], Sequence[Shown]]]
    """Before and after, for each property that differs."""


class Namer:
    """Shows the values of some entities, looking up all their links at once."""

    def __init__(self, view: View, entities: Iterable[Entity], former: Mapping[str, Entity] | None = None) -> None:
        self._links = view.edition.rules.links
        self.labels = view.labels(self.ids_in(entities), former)

    def ids_in(self, entities: Iterable[Entity]) -> set[str]:
        ids = set()
        for entity in entities:
            ids.add(entity.id)
            ids.update(id for name, values in entity.facts.items() if self._is_link(entity, name) for id in values)
        return ids

    def _is_link(self, entity: Entity, name: str) -> bool:
        return any(name in self._links.get(of, ()) for of in entity.classes)

    def values(self, entity: Entity | None, name: str) -> list[Shown]:
        if entity is None:
            return []
        is_link = self._is_link(entity, name)
        return [Shown(self.labels.get(v, v), v) if is_link else Shown(v) for v in entity.facts.get(name, ())]


def explain(view: View, entity: Entity) -> list[Why]:
    """For each property that any source speaks of, even with text that could not be read."""
    rules = view.edition.rules
    told = (seen.class_name, seen.facts, seen.raw, seen.retracted, seen.position, pages.first_seen, pages.last_seen)
    found = select(pages.site, pages.url, pages.id, pages.wrapper, *told).join(tables.pages, pages.id == seen.page)
    found = found.where(seen.entity == entity.id).order_by(seen.rank.desc(), pages.last_seen.desc(), pages.id.desc())
    rows = view.connection.execute(found).all()
    said = {pair: Entity(entity.id, [pair[0]], orjson.loads(pair[1])) for pair in {(row[4], row[5]) for row in rows}}
    namer = Namer(view, [entity, *said.values()])
    properties = rules.properties_of(entity.classes)
    sources: dict[str, tuple[list[Source], list[Source]]] = {name: ([], []) for name in properties}
    counts = dict.fromkeys(properties, 0)
    for site, url, page, wrapper, class_name, facts, raw, retracted, position, first, last in rows:
        claim = said[class_name, facts]
        stored = load_record(raw) if raw else None
        record = stored and current_record(rules, stored)
        texts = record.raw if record else {}
        url += stored.raw[NAME][0] if stored and NAME in stored.raw else ""
        for name in properties.keys() & {*claim.facts, *(() if retracted else texts)}:
            values, held = claim.facts.get(name, ()), entity.facts.get(name, ())
            agrees = set(values) <= set(held) and bool(values) == bool(held) and (name in claim.facts)
            counts[name] += 1
            if len(alike := sources[name][not agrees]) < MAX_SOURCES:
                place = (site, url, page, position if position >= 0 else None, wrapper)
                alike.append(
                    Source(*place, texts.get(name, ()), namer.values(claim, name), agrees, moment(first), moment(last))
                )
    return [
        Why(name, namer.values(entity, name), [*yes, *no], counts[name])
        for name, (yes, no) in sources.items()
        if counts[name]
    ]


def differences(view: View, run: int, class_name: str | None, offset: int, limit: int | None) -> Iterator[Difference]:
    found = select(changes.id).where(changes.run == run, changes.kind != UNCHANGED)
    found = found.where(changes.class_name == class_name) if class_name else found
    ordered = found.order_by(changes.class_name, changes.kind, changes.id).offset(offset).limit(limit)
    former: dict[str, Entity] | None = None
    for ids in chunks(view.connection.scalars(ordered).all(), 2000):
        some = select(*changes["kind", "class_name", "entity", "before", "after"]).where(
            among(view.connection, changes.id, ids)
        )
        rows = view.connection.execute(some.order_by(changes.class_name, changes.kind, changes.id)).all()
        pairs = [(entity_in_change(row.entity, row.before), entity_in_change(row.entity, row.after)) for row in rows]
        states = [entity for pair in pairs for entity in pair if entity]
        known = {entity.id: entity for entity in states}
        namer = Namer(view, states, known | (former or {}))
        if former is None and not namer.ids_in(states) <= namer.labels.keys():
            former = _removed(view, run)
            namer = Namer(view, states, former | known)
        for row, (before, after) in zip(rows, pairs, strict=True):
            old, new = (entity.facts if entity else {} for entity in (before, after))
            differing = sorted(name for name in {*old, *new} if old.get(name) != new.get(name))
            values = {name: (namer.values(before, name), namer.values(after, name)) for name in differing}
            yield Difference(row.kind, row.class_name, row.entity, namer.labels[row.entity], values)


def _removed(view: View, run: int) -> dict[str, Entity]:
    """Entities that can be linked to and have gone since a run began."""
    classes = view.schema.classes.values()
    ranges = {held.target for of in classes for held in of.properties.values()}
    linked = [of.name for of in classes if not ranges.isdisjoint((of.name, *of.ancestors))]
    found = select(changes.entity, changes.before).where(changes.run >= run, changes.kind == REMOVED)
    rows = view.connection.execute(found.where(among(view.connection, changes.class_name, linked)))
    return {id: entity for id, state in rows if (entity := entity_in_change(id, state))}
