"""The rules as the database keeps them, so that opening a base does not read its ontology files."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass, replace
from enum import Enum
from functools import cache, cached_property
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from sqlalchemy import Connection

from kb_builder.ontology.schema import Schema
from kb_builder.store.notes import Notes, read_note
from kb_builder.store.rules import Rules
from kb_builder.store.typed import TypedTables

_VERSION, _RULES = "store/version", "store/rules"
NO_SCHEMA = Schema({}, {}, (), {})


class Edition:
    """One version of the rules, with what is generated from it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @cached_property
    def typed(self) -> TypedTables:
        return TypedTables(self.rules.schema)

    @cached_property
    def classes(self) -> Mapping[str, type[Any]]:
        from kb_builder.store.orm import map_classes

        return map_classes(self.typed)


class Rulebook:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._edition = Edition(Rules(NO_SCHEMA))

    def read(self, connection: Connection) -> Edition:
        edition = self._edition
        if read_note(connection, _VERSION, "") != edition.rules.version:
            stored = read_note(connection, _RULES)
            edition = self._edition = Edition(_revive(Rules, stored) if stored else Rules(NO_SCHEMA))
        return edition

    def write(self, rules: Rules) -> Edition:
        rules = replace(rules, version=secrets.token_hex(8))
        self._notes.put(_RULES, rules.__getstate__())
        self._notes.put(_VERSION, rules.version)
        edition = self._edition = Edition(rules)
        return edition


_hints = cache(get_type_hints)


def _revive(kind: Any, value: Any) -> Any:
    """Rebuild dataclasses from their JSON. A field that an earlier version did not store takes its default."""
    if kind is str or value is None:
        return value
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return _revive(parts[0], value)
    if origin in (tuple, Sequence):
        return tuple([_revive(parts[0], item) for item in value])
    if origin is Mapping:
        return {name: _revive(parts[1], item) for name, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _revive(hint, value[name]) for name, hint in _hints(kind).items() if name in value})
    return kind(value) if isinstance(kind, type) and issubclass(kind, Enum) else value
