"""The SPARQL index: derived from the database, and brought up to date by whoever is about to ask it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from kb_builder.query.copies import Copies, Copy
from kb_builder.query.names import prefixes_of
from kb_builder.store.model import digest_of

if TYPE_CHECKING:
    from kb_builder.store.base import Store
    from kb_builder.store.view import View

# Changing an entity costs about this many times as much as loading it.
_UPDATE_COST = 4
_ALWAYS_UPDATE = 2000


class Base(Protocol):
    """What the index follows."""

    @property
    def ontology_files(self) -> list[Path]: ...

    @property
    def store(self) -> "Store": ...


class Index:
    def __init__(self, base: Base, folder: Path, with_provenance: bool) -> None:
        self._base, self._copies, self._with_provenance = base, Copies(folder), with_provenance

    @contextmanager
    def fresh(self) -> Iterator[tuple[Path, Copy]]:
        """Hold a copy that has all that was committed before this call."""
        copy = self._catch_up()
        while True:
            with self._copies.hold(copy) as held:
                if held:
                    yield self._copies.folder / copy.name, copy
                    return
            copy = self._copies.current() or self._catch_up()

    def rebuild(self) -> None:
        store = self._base.store
        with self._copies.turn_to_write():
            self._publish(store, None)

    def discard(self) -> None:
        with self._copies.turn_to_write():
            self._copies.withdraw()

    def _catch_up(self) -> Copy:
        first, store = self._copies.current(), self._base.store
        ontology, position = store.schema_source, store.position()
        if first and first.ontology == ontology and first.position == position:
            return first
        with self._copies.turn_to_write():
            copy = self._copies.current()
            # Whoever had the turn before may have done the work.
            if copy and copy != first and copy.ontology == ontology and copy.position[1] >= position[1]:
                return copy
            return self._publish(store, copy)

    def _publish(self, store: "Store", old: Copy | None) -> Copy:
        from kb_builder.ontology.load import load_sources
        from kb_builder.query.indexer import Indexer

        ontology, folder = store.schema_source, self._copies.folder / os.urandom(8).hex()
        with store.snapshot() as view:
            indexer = Indexer(view, load_sources(self._base.ontology_files), self._with_provenance)
            entailment = digest_of(repr(indexer.entailment).encode())
            delta = view.changed_since(old.position) if old and old.entailment == entailment else None
            if old and delta and not _is_quicker_anew(view, len(delta.entities)):
                indexer.update(self._copies.folder / old.name, folder, delta, old.ontology != ontology)
            else:
                indexer.build(folder)
            prefixes, terms = prefixes_of(view.schema), indexer.entailment.terms
            individuals = {iri: id for iri, id in view.individuals().items() if iri not in terms}
            copy = Copy(folder.name, view.position, ontology, entailment, prefixes, terms, individuals)
        self._copies.publish(copy)
        return copy


def _is_quicker_anew(view: "View", changes: int) -> bool:
    return changes > _ALWAYS_UPDATE and changes * _UPDATE_COST > sum(view.counts().values())
