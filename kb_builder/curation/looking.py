"""Looking up entities and changes by the names that an expert types."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb_builder.curation.naming import class_called, find_entity, property_called, typed_filter
from kb_builder.errors import KbError
from kb_builder.store.base import Store
from kb_builder.store.browsing import Filter, Incoming, Lister, Listing, Row, rows_of
from kb_builder.store.edits import Edit, list_edits
from kb_builder.store.explaining import Difference, Why, differences, explain


class EntityPage(NamedTuple):
    entity: Row
    why: Sequence[Why]
    incoming: Sequence[Incoming]
    edits: Sequence[Edit]
    """The standing corrections and merges that concern it."""


def changes(store: Store, run: int, class_name: str | None, offset: int, limit: int | None) -> Iterator[Difference]:
    store.runs.get(run)
    with store.snapshot() as view:
        if class_name and class_name not in store.runs.totals(run):
            class_name = class_called(view.schema, class_name).name
        yield from differences(view, run, class_name, offset, limit)


def browse(
    store: Store,
    class_name: str,
    search: str,
    filters: Sequence[tuple[str, str, str]],
    sort: str | None,
    descending: bool,
    offset: int,
    limit: int,
) -> Listing:
    with store.snapshot() as view:
        of = class_called(view.schema, class_name)
        typed = [typed_filter(view, of, Filter(*wanted)) for wanted in filters]
        order = property_called(of, sort).name if sort else None
        return Lister(view).listing(of, search.replace("\0", ""), typed, order, descending, max(offset, 0), limit)


def find(store: Store, class_name: str, key: str) -> Row:
    with store.snapshot() as view:
        return rows_of(view, [find_entity(view, class_name, key)])[0]


def entity_page(store: Store, id: str, links: int) -> EntityPage:
    with store.snapshot() as view:
        resolve = view.edition.rules.resolve
        entity = view.get([resolve(id)]).get(resolve(id)) if id.isalnum() else None
        if entity is None:
            raise KbError(f"There is no entity {id}.")
        edits = [
            edit for edit in list_edits(view.connection) if not edit.undone_at and resolve(edit.entity) == entity.id
        ]
        return EntityPage(
            rows_of(view, [entity])[0], explain(view, entity), Lister(view).incoming(entity, links), edits
        )


def why(store: Store, class_name: str, key: str, property: str | None) -> list[Why]:
    with store.snapshot() as view:
        entity = find_entity(view, class_name, key)
        name = property_called(view.schema.classes[entity.class_name], property).name if property else None
        return [found for found in explain(view, entity) if name in (None, found.property)]
