"""The typed tables that an ontology generates: one for each class, and one for each many-valued property of it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Dialect,
    Double,
    ForeignKeyConstraint,
    Index,
    MetaData,
    Numeric,
    Table,
    Text,
    TypeDecorator,
)

from kb_builder.ontology.schema import Class, Property, Schema
from kb_builder.store import tables
from kb_builder.store.database import delete_among, insert_rows
from kb_builder.store.model import Entity, digest_of
from kb_builder.values.output import seconds_of, to_python
from kb_builder.values.types import Kind, ValueType

_NAME_BYTES = 63


class Lexical(TypeDecorator[Any]):
    """ISO 8601 text, since SQL's own types can hold neither a date without its day nor an optional zone."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return value.isoformat() if hasattr(value, "isoformat") else value

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return value and to_python(value, ValueType(self.kind))


class Whole(TypeDecorator[int]):
    impl = BigInteger().with_variant(Numeric(), "postgresql")
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> int | None:
        return None if value is None else int(value)


class Exact(TypeDecorator[Decimal]):
    impl = Numeric(asdecimal=False).with_variant(Numeric(), "postgresql")
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(str(value))


class Seconds(TypeDecorator[timedelta]):
    impl = Double
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return value.total_seconds() if isinstance(value, timedelta) else value

    def process_result_value(self, value: Any, dialect: Dialect) -> timedelta | None:
        return None if value is None else timedelta(seconds=value)


_CONVERSIONS: dict[Kind, Callable[[str], Any]] = {
    Kind.BOOLEAN: "true".__eq__,
    Kind.DURATION: lambda lexical: float(seconds_of(lexical)),
}


def cell_of(held: Property, lexical: str) -> Any:
    """A value as its column takes it. The database reads numbers from their text."""
    convert = _CONVERSIONS.get(held.type.kind)
    return convert(lexical) if convert else lexical


def _column_type(held: Property) -> Any:
    match held.type.kind:
        case Kind.INTEGER | Kind.YEAR:
            return Whole()
        case Kind.DECIMAL:
            return Exact()
        case Kind.BOOLEAN:
            return Boolean()
        case Kind.DURATION:
            return Seconds()
        case Kind.DATE | Kind.DATETIME | Kind.TIME:
            return Lexical(held.type.kind)
    return tables.Id if held.target else Text()


def _fresh_name(wanted: str, taken: set[str]) -> str:
    """SQLite ignores case and PostgreSQL cuts long names, so two terms could otherwise share a name."""
    name = wanted
    if len(name.encode()) > _NAME_BYTES - 3:
        name = name.encode()[:48].decode(errors="ignore") + "_" + digest_of(wanted.encode())[:8]
    if name.casefold().startswith("sqlite_"):
        name = "_" + name
    while name.casefold() in taken:
        name += "_"
    taken.add(name.casefold())
    return name


def _index(column: Column[Any]) -> Index:
    return Index("kb_" + digest_of(f"{column.table.name} {column.name}".encode())[:16], column)


class ClassTables(NamedTuple):
    main: Table
    columns: dict[str, Column[Any]]
    """By functional property."""
    sides: dict[str, Table]
    """By many-valued property; each has the columns `id` and `value`."""

    @property
    def tables(self) -> list[Table]:
        return [self.main, *self.sides.values()]

    def column_of(self, name: str) -> Column[Any]:
        return self.columns[name] if name in self.columns else self.sides[name].c.value


class TypedTables:
    """An entity has a row in the table of its class and in that of each ancestor."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.metadata = MetaData()
        self._taken = set(tables.metadata.tables)
        self._names = {name: _fresh_name(name, self._taken) for name in sorted(schema.classes)}
        self.of = {name: self._define(schema.classes[name]) for name in self._names}

    def _define(self, of: Class) -> ClassTables:
        name, taken = self._names[of.name], {"id"}
        main = Table(name, self.metadata, Column("id", tables.Id, primary_key=True), sqlite_with_rowid=False)
        columns, sides = {}, {}
        for held in sorted(of.properties.values(), key=lambda held: held.name):
            if held.functional:
                column = columns[held.name] = Column(_fresh_name(held.name, taken), _column_type(held))
                main.append_column(column)
            else:
                owner, column = Column("id", tables.Id, nullable=False), Column("value", _column_type(held))
                sides[held.name] = Table(_fresh_name(f"{name}.{held.name}", self._taken), self.metadata, owner, column)
                self._refer(owner, of.name)
            if held.target:
                self._refer(column, held.target)
            elif of.key == (held.name,):  # Not on PostgreSQL, which would refuse a long key.
                _index(column).ddl_if(dialect="sqlite")
        return ClassTables(main, columns, sides)

    def _refer(self, column: Column[Any], class_name: str) -> None:
        # Declared for tools and the ORM, but not enforced: a link that a query filled in may outlive its target.
        table = column.table
        key = ForeignKeyConstraint([column], [f"{self._names[class_name]}.id"])
        table.append_constraint(key.ddl_if(dialect="sqlite"))
        _index(column)

    def names_tables_as(self, other: "TypedTables") -> bool:
        """Whether each table that both have goes by the same name."""
        pairs = [(self.of[name], other.of[name]) for name in self.of.keys() & other.of.keys()]
        return all(
            own.main.name == theirs.main.name
            and all(side.name == theirs.sides.get(name, side).name for name, side in own.sides.items())
            for own, theirs in pairs
        )

    def remove(self, connection: Connection, entities: Iterable[Entity]) -> None:
        for class_name, members in self._by_table(entities).items():
            ids = [entity.id for entity in members]
            for table in self.of[class_name].tables:
                delete_among(connection, table.c.id, ids)

    def add(self, connection: Connection, entities: Iterable[Entity], skipped_classes: Collection[str] = ()) -> None:
        for class_name, members in self._by_table(entities).items():
            if class_name in skipped_classes:
                continue
            found, properties = self.of[class_name], self.schema.classes[class_name].properties
            cells = [_cells(members, properties[name]) for name in found.columns]
            insert_rows(connection, found.main, list(zip([entity.id for entity in members], *cells, strict=True)))
            for name, side in found.sides.items():
                held = properties[name]
                rows = [(id, cell_of(held, value)) for id, _, facts in members for value in facts.get(name, ())]
                insert_rows(connection, side, rows)

    def _by_table(self, entities: Iterable[Entity]) -> dict[str, list[Entity]]:
        by_classes: dict[Sequence[str], list[Entity]] = {}
        for entity in entities:
            by_classes.setdefault(tuple(entity.classes), []).append(entity)
        members: dict[str, list[Entity]] = {}
        for classes, alike in by_classes.items():
            for name in {name for of in classes for name in (of, *self.schema.classes[of].ancestors)}:
                members.setdefault(name, []).extend(alike)
        return members


def _cells(members: Collection[Entity], held: Property) -> list[Any]:
    name, absent = held.name, (None,)
    cells = [entity.facts.get(name, absent)[0] for entity in members]
    if held.type.kind in _CONVERSIONS:
        return [cell and cell_of(held, cell) for cell in cells]
    return cells
