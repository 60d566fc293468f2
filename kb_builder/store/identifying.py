"""Which entities the typed records of one page are, and which they link to."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb_builder.model import Record, Value
from kb_builder.ontology.schema import Class, Property
from kb_builder.store.model import Entity, Problem
from kb_builder.store.naming import entity_id, key_text
from kb_builder.store.rules import Rules

Values = dict[str, list[str]]

MAX_KEY_DEPTH = 50


class Identity(NamedTuple):
    id: str
    alias: str | None
    of: Class
    key: Values
    place: int
    """Where the page first names it: a negative number that does not depend on the ontology."""


class Identifier:
    """Fills `facts`, `identities` and `problems`. A record that cannot be identified has None."""

    def __init__(
        self,
        rules: Rules,
        records: Mapping[int, Record],
        typed: Mapping[int, Mapping[str, Sequence[Value]]],
        names: Mapping[str, int],
        subjects: Sequence[Entity],
    ) -> None:
        self.rules, self.records, self.typed, self.names, self.subjects = rules, records, typed, names, subjects
        self.classes = rules.schema.classes
        self.sizes = Counter(record.class_name for record in records.values())
        self.facts: dict[int, Values] = {}
        self.identities: dict[int, Identity | None] = {}
        self.named: dict[str, dict[str, Identity]] = {}
        """For each entity, how the page names it: after a merge, perhaps in several ways."""
        self.problems: list[Problem] = []
        self._shown = {(record.class_name, name) for record in records.values() for name in record.raw}
        self._depth = 0
        for position in records:
            self._identify(position)
        for position, record in records.items():
            of = self.classes[record.class_name]
            if of.key:
                self._link(position, of, in_key=False)
            if record.parent is not None and record.parent in records:
                self._join_to_parent(position, record.parent)

    def _identify(self, position: int) -> Identity | None:
        if position in self.identities or position not in self.records or self._depth > MAX_KEY_DEPTH:
            return self.identities.get(position)
        self.identities[position] = None  # Keys that link in a circle identify nothing.
        self._depth += 1
        of = self.classes[self.records[position].class_name]
        facts = self.facts[position] = self._literals(position, of)
        self._link(position, of, in_key=True)
        key = {name: facts[name] for name in of.key if name in facts} if of.key else dict(facts)
        if not key and (subject := self._subject_described(position, of)):
            identity: Identity | None = Identity(subject.id, None, of, {}, 0)
        elif missing := self._complete(key, of, position):
            self.problems.append(Problem(position, of.name, None, missing))
            identity = None
        else:
            identity = self._name(of, key, -1 - (position << 32))
            facts.update(key)
        self._depth -= 1
        self.identities[position] = identity
        return identity

    def _literals(self, position: int, of: Class) -> Values:
        facts = {}
        for name, values in self.typed[position].items():
            held = of.properties[name]
            if held.target:
                continue
            found = []
            for value in values:
                if value.lexical is not None:
                    found.append(value.lexical)
                elif value.problem:
                    self.problems.append(Problem(position, of.name, name, value.problem))
            if found:
                facts[name] = _kept(found, held)
        return facts

    def _link(self, position: int, of: Class, in_key: bool) -> None:
        for column, (name, values) in enumerate(self.typed[position].items()):
            held = of.properties[name]
            if held.target and (not of.key or name in of.key) == in_key:
                place = -2 - (position << 32 | column << 20)
                found = [self._target(position, held, value, place - index) for index, value in enumerate(values)]
                if ids := [identity.id for identity in found if identity]:
                    self.facts[position][name] = _kept(ids, held)

    def _target(self, position: int, held: Property, value: Value, place: int) -> Identity | None:
        if value.raw in self.names:
            return self._identify(self.names[value.raw])
        reason = value.problem
        if self.names and value.raw.startswith(" <"):
            reason = f"The file does not say what{value.raw} is."
        elif value.lexical is not None and held.target:
            found = self._named_by(value.lexical, self.classes[held.target], position, place)
            if found:
                return found
            reason = f'"{value.raw}" is not enough to tell which {held.target} is meant.'
        if reason:
            self.problems.append(Problem(position, self.records[position].class_name, held.name, reason))
        return None

    def _named_by(self, text: str, of: Class, position: int, place: int, depth: int = 0) -> Identity | None:
        naming = self.rules.schema.naming_property(of.name)
        if naming is None or depth > MAX_KEY_DEPTH:
            return None
        if naming.target:
            inner = self._named_by(text, self.classes[naming.target], position, place - (1 << 56), depth + 1)
            if inner is None:
                return None
            text = inner.id
        key = {naming.name: [text]}
        if len(of.key) > 1:
            record = self.records[position]
            sources = [self.facts[position], self.facts.get(-1 if record.parent is None else record.parent, {})]
            for source in [*sources, *(subject.facts for subject in self.subjects)]:
                key.update({name: list(source[name]) for name in of.key if name not in key and source.get(name)})
            if self._complete(key, of, position, self.identities.get(position)):
                return None
        return self._name(of, key, place)

    def _complete(self, key: Values, of: Class, position: int, holder: Identity | None = None) -> str | None:
        """Fill missing links of a key from the record's surroundings. Return what is still wrong with it."""
        for name in of.key:
            if name in key:
                continue
            target = of.properties[name].target
            taken = {values[0] for values in key.values()}
            around = self._surroundings(position, holder) if target else []
            fitting = [id for id, classes in around if id not in taken and any(c.is_a(target or "") for c in classes)]
            if not fitting:
                return f"It has no {name}, which is part of its key."
            key[name] = fitting[:1]
        return None if key else "It has no values."

    def _surroundings(self, position: int, holder: Identity | None) -> list[tuple[str, list[Class]]]:
        near = [holder] if holder else []
        parent = self.records[position].parent
        while parent is not None and parent in self.records:
            identity = self._identify(parent)
            if identity is None:
                return []  # The query's entity must not stand in for a parent that is some other entity.
            near.append(identity)
            parent = self.records[parent].parent
        asked = [(subject.id, [self.classes[name] for name in subject.classes]) for subject in self.subjects]
        return [(identity.id, [identity.of]) for identity in near] + asked

    def _subject_described(self, position: int, of: Class) -> Entity | None:
        """A page's only record of the class that was asked about needs no key."""
        if self.sizes[of.name] > 1 or any(
            value.problem for name in of.key for value in self.typed[position].get(name, ())
        ):
            return None
        fitting = [s for s in self.subjects if any(self.classes[name].key_owner == of.key_owner for name in s.classes)]
        return fitting[0] if len(fitting) == 1 else None

    def _name(self, of: Class, key: Values, place: int) -> Identity:
        if len(key) == 1 and (synonyms := self.rules.synonyms.get(of.key_owner)):
            key.update({name: [synonyms.get(key_text(text), text) for text in key[name]] for name in key})
        own = entity_id(of, key)
        merged = self.rules.merges.get(own)
        identity = Identity(merged, own, of, key, place) if merged else Identity(own, None, of, key, place)
        ways = self.named.setdefault(identity.id, {})
        first = ways.setdefault(own, identity)
        if first.of is not of and of.is_a(first.of.name):
            ways[own] = identity
        return identity

    def _join_to_parent(self, position: int, parent_position: int) -> None:
        """Nesting stands for the one property that links the two classes, unless the page spells that out."""
        child, parent = self.identities[position], self.identities[parent_position]
        if child is None or parent is None:
            return
        upward, downward = _links(child.of, parent.of), _links(parent.of, child.of)
        if len(upward) == 1 and (child.of.name, upward[0].name) not in self._shown:
            self.facts[position].setdefault(upward[0].name, [parent.id])
        elif not upward and len(downward) == 1 and (parent.of.name, downward[0].name) not in self._shown:
            linked = self.facts[parent_position].setdefault(downward[0].name, [])
            if not (linked and downward[0].functional):
                index = bisect_left(linked, child.id)
                if linked[index : index + 1] != [child.id]:
                    linked.insert(index, child.id)


def _kept(values: list[str], held: Property) -> list[str]:
    if len(values) == 1:
        return values
    return values[:1] if held.functional else sorted(set(values))


def _links(source: Class, target: Class) -> list[Property]:
    return [held for held in source.properties.values() if held.target and target.is_a(held.target)]
