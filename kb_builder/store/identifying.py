"""Which entities the typed records of one page are, and which they link to."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from kb_builder.model import Record, Value
from kb_builder.ontology.records import Columns
from kb_builder.ontology.schema import Class, Property
from kb_builder.store.model import Entity, Problem
from kb_builder.store.rules import Identity, Rules, Values

MAX_KEY_DEPTH = 50

CORRECTION = " by the expert"
"""The name of a record that is about its request's subject, whatever its values."""


class Identifier:
    """Fills `facts`, `identities`, `named` and `problems`. A record that cannot be identified has None."""

    def __init__(
        self,
        rules: Rules,
        records: Mapping[int, Record],
        columns: Columns,
        names: Mapping[str, int],
        subjects: Sequence[Entity],
    ) -> None:
        self.rules, self.records, self.columns, self.names, self.subjects = rules, records, columns, names, subjects
        self.classes = rules.schema.classes
        self.positions: dict[str, list[int]] = {}
        """Of each class's records."""
        for position, record in records.items():
            self.positions.setdefault(record.class_name, []).append(position)
        self.facts: dict[int, Values] = {}
        self.identities: dict[int, Identity | None] = {}
        self.named: dict[str, tuple[Identity, int]] = {}
        """Each entity that the page names, and where it first does. A merged one stands here under each of its ids.

        The place is a negative number that does not depend on the ontology.
        """
        self.problems: list[Problem] = []
        self._postponed: list[tuple[int, int, Property]] = []
        self._around: dict[int | None, list[tuple[str, set[str]]]] = {}
        self._nestings: dict[tuple[str, str], tuple[Property | None, Property | None]] = {}
        self._depth = 0
        for position in records:
            self._identify(position)
        for link in self._postponed:
            self._link(*link)
        for position, record in records.items():
            if record.parent is not None and record.parent in records:
                self._join_to_parent(position, record.parent)

    def _identify(self, position: int) -> Identity | None:
        if position in self.identities or position not in self.records or self._depth > MAX_KEY_DEPTH:
            return self.identities.get(position)
        self.identities[position] = None  # Keys that link in a circle identify nothing.
        self._depth += 1
        record = self.records[position]
        of = self.classes[record.class_name]
        facts = self._read(position, record, of)
        key = {}
        for name in of.key or facts:
            if name in facts:
                key[name] = facts[name]
        identity = None
        if CORRECTION in self.names:
            identity = Identity(self.subjects[0].id, None, of, {}, self.subjects[0].id)
        elif not key and (subject := self._subject_described(record, of)):
            identity = Identity(subject.id, None, of, {}, subject.id)
        elif (not key or len(key) < len(of.key)) and (missing := self._complete(key, of, record.parent)):
            self.problems.append(Problem(position, of.name, None, missing))
        else:
            identity = self._note(self.rules.identity(of, key), -1 - (position << 32))
            facts.update(identity.key)
        self._depth -= 1
        self.identities[position] = identity
        return identity

    def _read(self, position: int, record: Record, of: Class) -> Values:
        """A record's values, except for the links that must wait until every record has its identity."""
        facts = self.facts[position] = {}
        meanings = self.rules.meanings(of, record.units)
        key_links: list[tuple[int, int, Property]] = []
        for column, (name, texts) in enumerate(record.raw.items()):
            meaning = meanings[name][texts[0]] if len(texts) == 1 else None
            if type(meaning) is str:
                facts[name] = [meaning]
            elif type(meaning) is Identity and not self.names:
                facts[name] = [self._note(meaning, _place(position, column)).id]
            elif (held := of.properties[name]).target:
                (key_links if name in of.key or not of.key else self._postponed).append((position, column, held))
            elif values := self._literals(position, held):
                facts[name] = values
        for link in key_links:
            self._link(*link)
        return facts

    def _literals(self, position: int, held: Property) -> list[str]:
        class_name, values = self.records[position].class_name, self.columns.values(self.records[position], held.name)
        self.problems += [Problem(position, class_name, held.name, value.problem) for value in values if value.problem]
        return _kept([value.lexical for value in values if value.lexical is not None], held)

    def _link(self, position: int, column: int, held: Property) -> None:
        values = enumerate(self.columns.values(self.records[position], held.name))
        found = [self._target(position, held, value, _place(position, column) - index) for index, value in values]
        if ids := [identity.id for identity in found if identity]:
            self.facts[position][held.name] = _kept(ids, held)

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
            reason += "" if self.classes[held.target].key else f" Give {held.target} a key (owl:hasKey)."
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
            if self._complete(key, of, record.parent, self.identities.get(position)):
                return None
        return self._note(self.rules.identity(of, key), place)

    def _complete(self, key: Values, of: Class, parent: int | None, holder: Identity | None = None) -> str | None:
        """Fill missing links of a key from the record's surroundings. Return what is still wrong with it."""
        around = self._surroundings(parent)
        if holder:
            around = [(holder.id, {holder.of.name, *holder.of.ancestors}), *around]
        for name in of.key:
            if name not in key:
                for id, classes in around:
                    if of.properties[name].target in classes and [id] not in key.values():
                        key[name] = [id]
                        break
                else:
                    return f"It has no {name}, which is part of its key."
        return None if key else "It has no values."

    def _surroundings(self, parent: int | None) -> list[tuple[str, set[str]]]:
        """The entities that a record is nested in and then those of the query, each with all its classes."""
        if parent not in self._around:
            if parent is None or parent not in self.records:
                near, rest = [(one.id, self.classes[name]) for one in self.subjects for name in one.classes], []
            elif identity := self._identify(parent):
                near, rest = [(identity.id, identity.of)], self._surroundings(self.records[parent].parent)
            else:
                return []  # The query's entity must not stand in for a parent that is some other entity.
            self._around[parent] = [(id, {of.name, *of.ancestors}) for id, of in near] + rest
        return self._around[parent]

    def _subject_described(self, record: Record, of: Class) -> Entity | None:
        """A page's only record of the class that was asked about needs no key."""
        key_values = (value for name in of.key for value in self.columns.values(record, name))
        if len(self.positions[of.name]) > 1 or any(value.problem for value in key_values):
            return None
        fitting = [s for s in self.subjects if any(self.classes[name].key_owner == of.key_owner for name in s.classes)]
        return fitting[0] if len(fitting) == 1 else None

    def _note(self, identity: Identity, place: int) -> Identity:
        first = self.named.get(identity.own)
        if first is None or (first[0].of is not identity.of and identity.of.is_a(first[0].of.name)):
            self.named[identity.own] = identity, place
        return identity

    def _join_to_parent(self, position: int, parent_position: int) -> None:
        child, parent = self.identities[position], self.identities[parent_position]
        if child is None or parent is None:
            return
        pair = child.of.name, parent.of.name
        if pair not in self._nestings:
            self._nestings[pair] = self._nesting(child.of, parent.of)
        upward, downward = self._nestings[pair]
        if upward:
            self.facts[position].setdefault(upward.name, [parent.id])
        elif downward:
            linked = self.facts[parent_position].setdefault(downward.name, [])
            index = bisect_left(linked, child.id)
            if not (linked and downward.functional) and linked[index : index + 1] != [child.id]:
                linked.insert(index, child.id)

    def _nesting(self, child: Class, parent: Class) -> tuple[Property | None, Property | None]:
        """Nesting stands for the one property that links two classes, upward or else downward, unless it is shown."""

        def implied(source: Class, links: Sequence[Property]) -> Property | None:
            shown = (
                links[0].name in record.raw for record in self.records.values() if record.class_name == source.name
            )
            return links[0] if len(links) == 1 and not any(shown) else None

        upward = _links(child, parent)
        return (implied(child, upward), None) if upward else (None, implied(parent, _links(parent, child)))


def _place(position: int, column: int) -> int:
    return -2 - (position << 32 | column << 20)


def _kept(values: list[str], held: Property) -> list[str]:
    return values[:1] if held.functional else sorted(set(values))


def _links(source: Class, target: Class) -> list[Property]:
    return [held for held in source.properties.values() if held.target and target.is_a(held.target)]
