"""A page's raw records, as observations under the current rules. Nothing here touches the database."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

import orjson

from kb_builder.model import Record
from kb_builder.ontology.records import Columns
from kb_builder.store.identifying import Identifier
from kb_builder.store.model import Entity, Observation, Problem, Tally
from kb_builder.store.naming import as_json
from kb_builder.store.rules import Identity, Rules, Values
from kb_builder.values.types import Context

MENTIONED, LISTED, ALONE, ASKED_FOR, BORROWED = range(5)
"""Ranks. A borrowed observation has its identity from the query or the edit, and so keeps no entity alive."""

WHOLE = "*"
"""Among an observation's retracted properties, it stands for the record itself."""

NAME = "@id"
"""The entry of an imported record's raw text by which the other records of its file link to it.

The name starts with a space, which no cell's text does.
"""


class Setting(NamedTuple):
    """What a page's records are read with, besides the rules."""

    base_url: str | None
    locale: str | None
    subjects: Sequence[Entity]
    fills: Mapping[str, str]

    def dump(self) -> str:
        return as_json([self.base_url, self.locale, [tuple(subject) for subject in self.subjects], dict(self.fills)])

    @classmethod
    def load(cls, text: str) -> "Setting":
        base_url, locale, subjects, fills = orjson.loads(text)
        return cls(base_url, locale, [Entity(*subject) for subject in subjects], fills)


def load_record(text: str) -> Record:
    class_name, raw, parent, units = orjson.loads(text)
    return Record(class_name, {name: tuple(texts) for name, texts in raw.items()}, parent, units)


def observe_again(rules: Rules, stored: Iterable[Observation], setting: str, fetched_at: datetime) -> list[Observation]:
    own = sorted(row for row in stored if row.position >= 0)
    retracted = {row.position: orjson.loads(row.retracted) for row in own if row.retracted}
    records = [load_record(row.raw or "") for row in own]
    return Observer(rules, records, Setting.load(setting), fetched_at, retracted).observations()


class Observer:
    def __init__(
        self,
        rules: Rules,
        records: Sequence[Record],
        setting: Setting,
        fetched_at: datetime,
        retracted: Mapping[int, Collection[str]],
    ) -> None:
        self.rules, self.records, self.retracted = rules, records, retracted
        self.subjects = [_current_subject(rules, subject) for subject in setting.subjects]
        self.shown = {
            position: current for position, record in enumerate(records) if (current := current_record(rules, record))
        }
        filled = self.shown
        if setting.fills:
            filled = {position: _filled(rules, record, setting.fills) for position, record in self.shown.items()}
        context = Context(setting.base_url, fetched_at, setting.locale)
        names = {record.raw[NAME][0]: position for position, record in enumerate(records) if NAME in record.raw}
        self.found = Identifier(rules, filled, Columns(filled.values(), rules.schema, context), names, self.subjects)
        self.problems = self.found.problems
        self.kept = {
            position: identity
            for position, identity in self.found.identities.items()
            if identity and not (retracted and WHOLE in retracted.get(position, ()))
        }
        self._set_clashes_aside()

    def observations(self) -> list[Observation]:
        asked = {subject.id for subject in self.subjects}
        found, links, dumps = self.found, self.rules.links, orjson.dumps
        rows: list[tuple[Any, ...]] = []
        linked: list[str] = []
        for position, record in enumerate(self.records):
            raw = dumps((record.class_name, record.raw, record.parent, record.units), dict).decode()
            retracted = as_json(sorted(self.retracted[position])) if position in self.retracted else None
            if identity := self.kept.get(position):
                id, alias, of, key = identity.id, identity.alias, identity.of, identity.key
                facts = found.facts[position] if key and not retracted else self._remaining(position, identity)
                rank = LISTED if len(found.positions[of.name]) > 1 else ALONE
                if id in asked:
                    rank = BORROWED if self.shown[position].raw.keys().isdisjoint(key) else ASKED_FOR
                for name in links[of.name]:
                    linked += facts.get(name, ())
                rows.append((position, of.name, id, alias, rank, raw, as_json(facts), retracted))
            else:
                rows.append((position, record.class_name, None, None, LISTED, raw, None, retracted))
        for one, place in self._mentioned(set(linked), asked):
            rows.append((place, one.of.name, one.id, one.alias, MENTIONED, None, as_json(one.key), None))
        return Observation.many(rows)

    def tallies(self) -> dict[str, Tally]:
        unreadable: dict[str, dict[str, int]] = {name: {} for name in self.found.positions}
        for _, class_name, name in {problem[:3] for problem in self.problems}:
            if name:
                unreadable[class_name][name] = unreadable[class_name].get(name, 0) + 1
        tallies = {}
        for class_name, positions in self.found.positions.items():
            filled: list[str] = []
            for position in positions:
                filled += filter(self.found.facts[position].__contains__, self.shown[position].raw)
            lost = len(positions) - sum(map(self.kept.__contains__, positions))
            tallies[class_name] = Tally(len(positions), lost, dict(Counter(filled)), unreadable[class_name])
        return tallies

    def _remaining(self, position: int, identity: Identity) -> Values:
        facts = self.found.facts[position]
        if not identity.key:  # An edit says that a property has no value by giving it no text.
            facts = {name: [] for name, texts in self.shown[position].raw.items() if not texts} | facts
        gone = {self.rules.name_among(name, identity.of.properties) for name in self.retracted.get(position, ())}
        return {name: values for name, values in facts.items() if name not in gone or name in identity.key}

    def _mentioned(self, linked: set[str], asked: set[str]) -> list[tuple[Identity, int]]:
        """The entities that the page only links to. The query's own are left out, or they would feed themselves."""
        described = {identity.own for identity in self.kept.values()}
        others = [way for own, way in self.found.named.items() if own not in described]
        mentioned: list[tuple[Identity, int]] = []
        seen = set(asked)
        while linked := linked - seen:
            found = [way for way in others if way[0].id in linked]
            seen |= linked
            mentioned += found
            # An entity's key may link to others in turn.
            links = self.rules.links
            linked = {id for one, _ in found for name in links[one.of.name] for id in one.key.get(name, ())}
        return mentioned

    def _set_clashes_aside(self) -> None:
        if len({identity.id for identity in self.kept.values()}) == len(self.kept):
            return
        sharing: dict[str, list[int]] = {}
        for position, identity in self.kept.items():
            sharing.setdefault(identity.own, []).append(position)
        for positions in sharing.values():
            if len(positions) > 1 and (name := self._differing(positions)):
                for position in positions:
                    reason = f"Another record on the page has the same key and another {name}."
                    self.problems.append(Problem(position, self.kept.pop(position).of.name, None, reason))

    def _differing(self, positions: Sequence[int]) -> str | None:
        seen: Values = {}
        for position in positions:
            of = self.kept[position].of
            imported = NAME in self.records[position].raw  # A sheet may give many values on as many rows.
            for name, values in self.found.facts[position].items():
                may_differ = name in of.key or (imported and not of.properties[name].functional)
                if not may_differ and seen.setdefault(name, values) != values:
                    return name
        return None


def current_record(rules: Rules, record: Record) -> Record | None:
    """The record in today's names, without what the ontology no longer has."""
    of = rules.schema.classes.get(record.class_name)
    if of and record.raw.keys() <= of.properties.keys():
        return record
    class_name = rules.name_among(record.class_name, rules.schema.classes)
    if class_name is None:
        return None
    properties = rules.schema.classes[class_name].properties
    names = {old: new for old in record.raw if (new := rules.name_among(old, properties))}
    units = {names[old]: unit for old, unit in record.units.items() if old in names}
    return Record(class_name, {new: record.raw[old] for old, new in names.items()}, record.parent, units)


def _current_subject(rules: Rules, subject: Entity) -> Entity:
    classes = [new for old in subject.classes if (new := rules.name_among(old, rules.schema.classes))]
    return Entity(rules.resolve(subject.id), classes, subject.facts)


def _filled(rules: Rules, record: Record, fills: Mapping[str, str]) -> Record:
    of = rules.schema.classes[record.class_name]
    raw = dict(record.raw)
    for target, text in fills.items():
        class_name, _, held = target.rpartition(".")
        name = rules.name_among(held, of.properties)
        if name and (not class_name or rules.name_among(class_name, (of.name, *of.ancestors))):
            raw.setdefault(name, (text,))
    return replace(record, raw=raw)
