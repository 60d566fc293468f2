"""Entities as people look through them: searched, filtered, sorted and a page at a time."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, false, func, literal, or_, select

from kb_builder.errors import QueryError
from kb_builder.ontology.schema import Class, Property
from kb_builder.store.explaining import Namer, Shown
from kb_builder.store.model import Entity
from kb_builder.store.typed import cell_of
from kb_builder.store.view import View
from kb_builder.values.types import Kind

OPERATORS = ("=", "!=", "<", "<=", ">", ">=", "contains", "present", "absent")

_WORDY = (Kind.TEXT, Kind.URL)
_LINK_DEPTH = 2
_MAX_WORDS = 10
_MAX_WORD_LENGTH = 5000
"""SQLite refuses a pattern of over 50,000 bytes."""


class Filter(NamedTuple):
    property: str
    operator: str
    """One of OPERATORS."""
    value: str = ""
    """As a person would type it. For a link, the key or the id of the linked entity."""


class Row(NamedTuple):
    id: str
    class_name: str
    label: str
    values: Mapping[str, Sequence[Shown]]


class Listing(NamedTuple):
    total: int
    rows: Sequence[Row]


class Incoming(NamedTuple):
    """The entities of a class whose property links to some entity."""

    class_name: str
    property: str
    listing: Listing


def rows_of(view: View, entities: Sequence[Entity]) -> list[Row]:
    namer = Namer(view, entities, {entity.id: entity for entity in entities})
    return [
        Row(one.id, one.class_name, namer.labels[one.id], {name: namer.values(one, name) for name in one.facts})
        for one in entities
    ]


class Lister:
    def __init__(self, view: View) -> None:
        self.view, self.typed, self.schema = view, view.edition.typed, view.schema

    def listing(
        self,
        of: Class,
        search: str,
        filters: Sequence[Filter],
        sort: str | None,
        descending: bool,
        offset: int,
        limit: int,
    ) -> Listing:
        """The filters' values are canonical spellings. With no `sort`, the order is that of the key."""
        main, connection = self.typed.of[of.name].main, self.view.connection
        conditions = [self._has_word(of, word, list(of.properties), 0) for word in search.split()[:_MAX_WORDS]]
        conditions += [self._passes(of, wanted) for wanted in filters]
        total = connection.scalar(select(func.count()).select_from(main).where(*conditions)) or 0
        found = select(main.c.id).where(*conditions)
        order: list[Any] = []
        for name in [sort] if sort else of.key:
            found, keys = self._sort_keys(found, of, of.property_named(name), leads=not (conditions or order))
            keys = [key.desc() if descending else key.asc() for key in keys]
            order += keys if name in of.key else [key.nulls_last() for key in keys]
        ids = (
            connection.scalars(found.order_by(*order, main.c.id).offset(offset).limit(limit)).all()
            if offset < total
            else []
        )
        entities = self.view.get(ids)
        return Listing(total, rows_of(self.view, [entities[id] for id in ids]))

    def incoming(self, entity: Entity, limit: int) -> list[Incoming]:
        found = []
        for of in self.schema.classes.values():
            inherited = {
                name for above in of.ancestors if above != of.name for name in self.schema.classes[above].properties
            }
            for name, held in of.properties.items():
                if name not in inherited and any(
                    self.schema.classes[c].is_a(held.target or "") for c in entity.classes
                ):
                    listing = self.listing(of, "", [Filter(name, "=", entity.id)], None, False, 0, limit)
                    found += [Incoming(of.name, name, listing)] if listing.total else []
        return found

    def _where(self, of: Class, name: str, test: Any) -> ColumnElement[bool]:
        """`test` makes a condition of a column. With many values, one must meet it."""
        found = self.typed.of[of.name]
        column = found.column_of(name)
        condition: ColumnElement[bool] = test(column)
        return (
            condition
            if name in found.columns
            else found.main.c.id.in_(select(column.table.c.id).where(condition).correlate(None))
        )

    def _key_names(self, of: Class) -> list[str]:
        return list(of.key) or [name for name, held in of.properties.items() if "name" in held.roles]

    def _linked(self, held: Property, condition: ColumnElement[bool]) -> Any:
        ids = select(self.typed.of[held.target or ""].main.c.id).where(condition).correlate(None)
        return lambda column: column.in_(ids)

    def _has_word(
        self, of: Class, word: str, names: Sequence[str], depth: int, any_kind: bool = False
    ) -> ColumnElement[bool]:
        """A value holds the word, or the key of a linked entity does."""
        tests = []
        for name in names:
            held = of.properties[name]
            if held.target and depth < _LINK_DEPTH:
                target = self.schema.classes[held.target]
                inner = self._has_word(target, word, self._key_names(target), depth + 1)
                tests.append(self._where(of, name, self._linked(held, inner)))
            elif not held.target and (held.type.kind in _WORDY or any_kind or (name in of.key and word.isascii())):
                tests.append(self._where(of, name, lambda column, held=held: self._contains(column, held, word)))
        return or_(false(), *tests)

    def _contains(self, column: Any, held: Property, word: str) -> ColumnElement[bool]:
        if len(word) > _MAX_WORD_LENGTH:
            raise QueryError(f"The text to look for is longer than the limit of {_MAX_WORD_LENGTH:,} characters.")
        text = column if held.type.kind in _WORDY else column.cast(Text)
        if self.view.connection.dialect.name != "sqlite":
            return or_(text.icontains(word, autoescape=True))
        # SQLite's LIKE ignores the case of ASCII letters only.
        spellings = {word} if word.isascii() else {word, word.lower(), word.upper(), word.capitalize()}
        return or_(*(text.contains(spelling, autoescape=True) for spelling in sorted(spellings)))

    def _passes(self, of: Class, wanted: Filter) -> ColumnElement[bool]:
        held = of.property_named(wanted.property)
        if wanted.operator in ("present", "absent"):
            present = self._where(of, held.name, lambda column: column.is_not(None))
            return present if wanted.operator == "present" else ~present
        if wanted.operator == "contains":
            return self._has_word(of, wanted.value, [held.name], 0, any_kind=True)
        if wanted.operator not in OPERATORS:
            raise QueryError(f'"{wanted.operator}" is not one of {", ".join(OPERATORS)}.')
        cell = _bound(held, wanted.value)
        return self._where(
            of, held.name, lambda column: column.op(wanted.operator, is_comparison=True)(literal(cell, column.type))
        )

    def _sort_keys(self, found: Any, of: Class, held: Property, leads: bool) -> tuple[Any, list[Any]]:
        tables = self.typed.of[of.name]
        key: Any = tables.column_of(held.name)
        if not held.functional:
            key = select(func.min(key)).where(key.table.c.id == tables.main.c.id).scalar_subquery()
        naming = self.schema.naming_property(held.target) if held.target else None
        if held.target and naming and naming.functional:
            target = self.typed.of[held.target]
            linked = target.main.alias()
            # Kept from looking each link up by its id, SQLite walks the linked table in order, and sorts nothing.
            id = linked.c.id.concat("") if leads and held.name in of.key else linked.c.id
            joined = found.join(linked, key == id, isouter=held.name not in of.key)
            return joined, [linked.c[target.columns[naming.name].name], linked.c.id]
        return found, [key]


def _bound(held: Property, lexical: str) -> Any:
    return (
        Decimal(lexical)
        if held.type.kind is Kind.DECIMAL
        else int(lexical)
        if held.type.kind in (Kind.INTEGER, Kind.YEAR)
        else cell_of(held, lexical)
    )
