"""One mapped class for each class of the ontology."""

from typing import Any, NoReturn

from sqlalchemy import Engine, event
from sqlalchemy.ext.associationproxy import association_proxy
from sqlalchemy.orm import Session, registry, relationship

from kb_builder.errors import StoreError
from kb_builder.ontology.schema import Class
from kb_builder.store.typed import TypedTables


def map_classes(typed: TypedTables) -> dict[str, type[Any]]:
    """A value is an attribute, a link is the linked object (its id is `NAME_id`), and many values are a list."""
    mapped = registry(metadata=typed.metadata)
    classes = {name: type(name, (), {"__repr__": _show}) for name in typed.of}
    for name, of in typed.schema.classes.items():
        attributes = _attributes(typed, of, classes, mapped)
        mapped.map_imperatively(classes[name], typed.of[name].main, properties=attributes)
    return classes


def _show(self: Any) -> str:
    return f"<{type(self).__name__} {self.id}>"


def _attributes(typed: TypedTables, of: Class, classes: dict[str, type[Any]], mapped: registry) -> dict[str, Any]:
    found = typed.of[of.name]
    attributes: dict[str, Any] = {}
    for name, held in of.properties.items():
        attribute, column = ("id_" if name == "id" else name), found.column_of(name)
        if held.target:
            target = typed.of[held.target].main.c.id
            if held.functional:
                spare = f"{name}_id"
                attributes[spare + "_" * (spare in of.properties)] = column
                joins: dict[str, Any] = {"primaryjoin": column == target, "remote_side": target}
            else:
                side = found.sides[name]
                joins = {
                    "secondary": side,
                    "primaryjoin": found.main.c.id == side.c.id,
                    "secondaryjoin": column == target,
                }
            attributes[attribute] = relationship(classes[held.target], viewonly=True, **joins)
        elif held.functional:
            attributes[attribute] = column
        else:
            row = type(f"{of.name}_{name}", (), {})
            mapped.map_imperatively(row, found.sides[name], primary_key=list(found.sides[name].c))
            attributes[f"_{name}_rows"] = relationship(row, viewonly=True, order_by=column)
            setattr(classes[of.name], attribute, association_proxy(f"_{name}_rows", "value"))
    return attributes


def read_only_session(engine: Engine) -> Session:
    session = Session(engine)
    event.listen(session, "before_flush", _refuse)
    event.listen(session, "do_orm_execute", lambda state: state.statement.is_dml and _refuse())
    return session


def _refuse(*_: object) -> NoReturn:
    raise StoreError("These tables are derived, so the next run would undo the change. Use correct() or add_records().")
