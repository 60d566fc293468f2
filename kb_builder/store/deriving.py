"""Entities, typed rows and the run's changes, kept in step with the observations."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, func, select

from kb_builder.store import tables
from kb_builder.store.database import among, delete_among, insert_rows, last_id
from kb_builder.store.model import Change, Entity, Facts, Observation
from kb_builder.store.naming import as_json
from kb_builder.store.observing import BORROWED
from kb_builder.store.rules import Rules
from kb_builder.store.typed import TypedTables
from kb_builder.store.voting import Claim, Decision, absorb, decide

ADDED, CHANGED, REMOVED, UNCHANGED = "added", "changed", "removed", ""


class Stored(NamedTuple):
    """A row of the entities table."""

    id: str
    classes: str
    facts: str
    disputed: bool | None
    run: int
    change: int


_stored = partial(tuple.__new__, Stored)


def entity_of(id: str, classes: str, facts: str) -> Entity:
    return Entity(id, classes.split(" "), orjson.loads(facts))


def entity_in_change(id: str, state: str | None) -> Entity | None:
    return None if state is None else entity_of(id, *state.split("\n"))


class Deriver:
    def __init__(self, connection: Connection, rules: Rules, priorities: Mapping[str, int], run: int) -> None:
        self.connection, self.rules, self.priorities, self.run = connection, rules, priorities, run

    def derive(
        self, gained: Mapping[str, Sequence[Observation]], doubtful: Collection[str], typed: TypedTables | None
    ) -> list[Change]:
        """Add the `gained` observations to their entities, and work out the `doubtful` ones from all of theirs."""
        ids = sorted({*gained, *doubtful})
        found = self.connection.execute(
            select(tables.entities).where(among(self.connection, tables.entities.c.id, ids))
        )
        stored = {row.id: row for row in map(_stored, found.all())}
        voted = {*doubtful, *(self._corrected() & gained.keys())}
        decisions: dict[str, Decision | None] = {}
        for id in ids:
            if id not in voted and not self._add(id, stored.get(id), gained[id], decisions):
                voted.add(id)
        decisions.update(self._vote(voted))
        changes = self._store(stored, decisions)
        if typed:
            typed.remove(self.connection, [before for before, _ in changes if before])
            typed.add(self.connection, [after for _, after in changes if after])
        return changes

    def _add(self, id: str, old: Stored | None, added: Sequence[Observation], decisions: dict[str, Any]) -> bool:
        """Most observations agree with what is known, and need no look at the others. False if these do not."""
        first = added[0]
        if old is None and first.rank == BORROWED:
            return False
        classes, text = (old.classes, old.facts) if old else (first.class_name, first.facts or "")
        news = set()
        for _, class_name, _, _, _, _, said, _ in added:
            if class_name != classes and not self._implies(classes, class_name):
                return False
            # Both are written with sorted keys, so most observations that add nothing are a piece of the entity's text.
            if said != text and said and said[1:-1] not in text:
                news.add(said)
        if old and not news:
            return True
        facts: Facts | None = orjson.loads(text)
        for said in news:
            facts = facts and absorb(facts, orjson.loads(said), self.rules.singles[classes])
        if facts:
            decisions[id] = Decision([classes], facts, bool(old and old.disputed), None if news else text)
        return bool(facts)

    def _implies(self, classes: str, class_name: str) -> bool:
        of = self.rules.schema.classes.get(classes)
        return of is not None and of.is_a(class_name)

    def _corrected(self) -> set[str]:
        edits = tables.edits.c
        found = self.connection.scalars(select(edits.entity).where(edits.page.is_not(None), edits.undone.is_(None)))
        return {self.rules.resolve(id) for id in found}

    def _vote(self, ids: Collection[str]) -> dict[str, Decision | None]:
        if not ids:
            return {}
        seen, pages = tables.observations.c, tables.pages.c
        alike = (seen.entity, pages.site, seen.rank, seen.alias, seen.class_name, seen.facts)
        found = select(*alike, func.max(pages.round)).join(tables.pages, pages.id == seen.page).group_by(*alike)
        claims: dict[str, list[Claim]] = {id: [] for id in sorted(ids)}
        rows = self.connection.execute(found.where(among(self.connection, seen.entity, ids))).all()
        for id, site, rank, alias, class_name, facts, round in rows:
            claims[id].append(Claim(site, round, rank, alias is not None, class_name, orjson.loads(facts)))
        return {id: decide(made, self.rules, self.priorities) for id, made in claims.items()}

    def _store(self, stored: Mapping[str, Stored], decisions: Mapping[str, Decision | None]) -> list[Change]:
        earlier = self._earlier(stored[id] for id in decisions if id in stored)
        number = last_id(self.connection, tables.changes)
        changes: list[Change] = []
        stale: list[str] = []
        rows: list[tuple[Any, ...]] = []
        noted: list[tuple[Any, ...]] = []
        for id, decision in decisions.items():
            old = stored.get(id)
            before = old and f"{old.classes}\n{old.facts}"
            if decision:
                names, facts, disputed, text = decision
                classes, text = " ".join(names), text or as_json(facts)
                class_name, entity, after = names[0], Entity(id, names, facts), f"{classes}\n{text}"
            elif old:
                class_name, entity, after = old.classes.split(" ")[0], None, None
            else:
                continue
            if before == after:
                if old and disputed != bool(old.disputed):
                    stale.append(id)
                    rows.append(old._replace(disputed=disputed or None))
                continue
            changes.append(Change(old and entity_of(*old[:3]), entity))
            if old:
                stale.append(id)
            if old and old.change in earlier:
                change_id, before = old.change, earlier[old.change]
            else:
                change_id = number = number + 1
            if entity:
                rows.append((id, classes, text, disputed or None, self.run, change_id))
            noted.append((change_id, self.run, class_name, _kind(before, after), id, before, after))
        delete_among(self.connection, tables.entities.c.id, stale)
        insert_rows(self.connection, tables.entities, rows)
        delete_among(self.connection, tables.changes.c.id, [row[0] for row in noted if row[0] in earlier])
        insert_rows(self.connection, tables.changes, noted)
        return changes

    def _earlier(self, rows: Iterable[Stored]) -> dict[int, str | None]:
        """How entities stood before this run first changed them, so that a run reports each one's net change."""
        changes = tables.changes.c
        ids = [row.change for row in rows if row.run == self.run]
        found = select(changes.id, changes.before).where(among(self.connection, changes.id, ids))
        return dict(self.connection.execute(found).all()) if ids else {}


def _kind(before: str | None, after: str | None) -> str:
    if before == after:
        return UNCHANGED
    return ADDED if before is None else REMOVED if after is None else CHANGED
