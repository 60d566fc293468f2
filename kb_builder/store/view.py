"""One consistent view of the entities, their sources and the change log."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, Select, func, select

from kb_builder.ontology.schema import Schema
from kb_builder.store import tables
from kb_builder.store.archive import SIGHTING, sighting_of
from kb_builder.store.database import among
from kb_builder.store.deriving import entity_of
from kb_builder.store.model import Entity, Facts, Sighting
from kb_builder.store.naming import ONTOLOGY
from kb_builder.store.rulebook import Edition, Rulebook

Position = tuple[str, int]
"""Stands for all that has been committed. No other state of this or another base has the same."""

_LABEL_DEPTH = 4

entities, seen, pages, log = tables.entities.c, tables.observations.c, tables.pages.c, tables.log.c
_ENTITY = select(entities.id, entities.classes, entities.facts)
_LAST_LOGGED = select(log.nonce, log.id).order_by(log.id.desc()).limit(1)


class Delta(NamedTuple):
    entities: set[str]
    """Those whose facts changed, or that came or went."""
    sourced: set[str]
    """Those whose sources changed."""
    pages: set[int]
    """Those that were added, seen again or retracted."""


class Support(NamedTuple):
    entity: str
    page: int
    facts: Facts
    """Those of the entity's facts that the page states."""


def position_of(connection: Connection) -> Position:
    row = connection.execute(_LAST_LOGGED).first()
    return (row.nonce, row.id) if row else ("", 0)


class View:
    def __init__(self, connection: Connection, rulebook: Rulebook) -> None:
        self.connection, self._rulebook = connection, rulebook
        self.position = position_of(connection)

    @cached_property
    def edition(self) -> Edition:
        return self._rulebook.read(self.connection)

    @property
    def schema(self) -> Schema:
        return self.edition.rules.schema

    def _stream(self, query: Select[Any]) -> Iterator[Sequence[Any]]:
        with self.connection.execute(query, execution_options={"yield_per": 2000}) as rows:
            for some in rows.partitions():
                yield from some

    def entities(self, class_name: str | None = None) -> Iterator[Entity]:
        """In the order of their ids. A class includes its subclasses."""
        found = _ENTITY.order_by(entities.id)
        if class_name:
            members = self.edition.typed.of[self.schema.class_named(class_name).name].main
            found = _ENTITY.join(members, members.c.id == entities.id).order_by(members.c.id)
        return (Entity(id, classes.split(" "), orjson.loads(facts)) for id, classes, facts in self._stream(found))

    def get(self, ids: Collection[str]) -> dict[str, Entity]:
        rows = self.connection.execute(_ENTITY.where(among(self.connection, entities.id, ids))).all()
        return {row[0]: entity_of(*row) for row in rows}

    def linking(self, class_name: str, property: str, target_ids: Collection[str]) -> Iterator[Entity]:
        """The entities of a class whose property links to any of these."""
        link = self.edition.typed.of[class_name].column_of(property)
        sources = select(link.table.c.id).where(among(self.connection, link, target_ids))
        return (entity_of(*row) for row in self._stream(_ENTITY.where(entities.id.in_(sources)).order_by(entities.id)))

    def size(self) -> int:
        return self.connection.scalar(select(func.count()).select_from(tables.entities)) or 0

    def counts(self) -> dict[str, int]:
        """By class, with its subclasses."""
        counted = {name: select(func.count()).select_from(of.main) for name, of in self.edition.typed.of.items()}
        return {name: self.connection.scalar(count) or 0 for name, count in counted.items()}

    def labels(self, ids: Collection[str], former: Mapping[str, Entity] | None = None) -> dict[str, str]:
        """Each entity's key as text. `former` gives entities that are no longer stored."""
        known = dict(former or {})
        wanted = set(ids)
        for _ in range(_LABEL_DEPTH):
            known.update(self.get(wanted - known.keys()))
            wanted = {part for id in wanted & known.keys() for part, is_link in self._key_parts(known[id]) if is_link}
            if not wanted:
                break

        def label(id: str, depth: int) -> str:
            if id not in known or depth == _LABEL_DEPTH:
                return id
            parts = self._key_parts(known[id])
            return " · ".join([label(part, depth + 1) if is_link else part for part, is_link in parts]) or id

        return {id: label(id, 0) for id in ids if id in known}

    def _key_parts(self, entity: Entity) -> list[tuple[str, bool]]:
        of = self.schema.classes.get(entity.class_name)
        names = [name for name in of.key or of.properties if name in entity.facts] if of else list(entity.facts)
        return [(value, bool(of and of.properties[name].target)) for name in names for value in entity.facts[name]]

    def known_values(self, class_names: Collection[str], limit: int = 5000) -> dict[tuple[str, str], set[str]]:
        """What the base knows of each property of these classes, as text. A link has the names of its range."""
        known: dict[tuple[str, str], set[str]] = {}
        samples: dict[str, list[Entity]] = {}

        def values(class_name: str, name: str) -> set[str]:
            if class_name not in samples:
                members = self.edition.typed.of[class_name].main.c.id
                samples[class_name] = list(
                    self.get(self.connection.scalars(select(members).limit(limit)).all()).values()
                )
            of = self.schema.classes[class_name]
            synonyms = self.edition.rules.synonyms.get(of.key_owner, {}) if of.key == (name,) else {}
            return {value for entity in samples[class_name] for value in entity.facts.get(name, ())} | {*synonyms}

        for class_name in class_names:
            for name, held in self.schema.classes[class_name].properties.items():
                if not held.target:
                    known[class_name, name] = values(class_name, name)
                elif (naming := self.schema.naming_property(held.target)) and not naming.target:
                    known[class_name, name] = values(held.target, naming.name)
        return {where: texts for where, texts in known.items() if texts}

    def observed(self, page_ids: Collection[int]) -> list[Entity]:
        """The entities on these pages, as the pages gave them."""
        found = select(seen.entity, seen.class_name, seen.facts).where(seen.position >= 0, seen.entity.is_not(None))
        found = found.where(among(self.connection, seen.page, page_ids)).order_by(seen.page, seen.position)
        return [entity_of(*row) for row in self.connection.execute(found)]

    def individuals(self) -> dict[str, str]:
        """The id of each named individual's entity, by the individual's IRI."""
        iris = sorted(one.iri for one in self.schema.individuals)  # The order in which they were stored.
        if not iris:
            return {}
        page = select(pages.id).where(pages.request.is_(None), pages.site == ONTOLOGY, pages.current)
        found = select(seen.position, seen.entity).where(seen.page.in_(page), seen.position >= 0)
        return {iris[position]: id for position, id in self.connection.execute(found) if id}

    def changed_since(self, position: Sequence[Any]) -> Delta | None:
        """None if the log cannot say: the position is too old or another base's, or the ontology has changed."""
        nonce, number = position
        if self.connection.scalar(select(log.nonce).where(log.id == number)) != nonce:
            return None
        delta, read = Delta(set(), set(), set()), set()
        for logged in map(orjson.loads, self.connection.scalars(select(log.delta).where(log.id > number))):
            delta.entities.update(logged["changed"])
            delta.sourced.update(logged["changed"], logged["lost"])
            delta.pages.update(logged["read"], logged["pages"])
            read.update(logged["read"])
        gained = select(seen.entity).where(among(self.connection, seen.page, read), seen.entity.is_not(None))
        delta.sourced.update(self.connection.scalars(gained))
        return delta

    def supports(self, ids: Collection[str] | None = None) -> Iterator[Support]:
        """In the order of the entities' ids."""
        found = select(entities.id, entities.facts, seen.page, seen.facts).order_by(entities.id)
        found = found.join(tables.observations, seen.entity == entities.id)
        if ids is not None:
            found = found.where(among(self.connection, entities.id, ids))
        for id, held, page, stated in self._stream(found):
            facts = orjson.loads(stated)
            if stated != held:
                true = orjson.loads(held)
                facts = {name: kept for name in facts if (kept := _common(facts[name], true.get(name, ())))}
            if facts:
                yield Support(id, page, facts)

    def sightings(self, page_ids: Collection[int] | None = None) -> Iterator[Sighting]:
        """The pages that are the source of some fact."""
        found = select(*SIGHTING).where(
            select(seen.page).where(seen.page == pages.id, seen.entity.is_not(None)).exists()
        )
        if page_ids is not None:
            found = found.where(among(self.connection, pages.id, page_ids))
        return map(sighting_of, self._stream(found))


def _common(some: Sequence[str], others: Sequence[str]) -> Sequence[str]:
    return some if some == others else sorted(set(some).intersection(others))
