from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb_builder.store.chunks import chunks
from kb_builder.store.model import Entity
from kb_builder.store.view import View


class Selection(NamedTuple):
    """What is to be exported: the whole base, one class with its subclasses, or some entities in a given order."""

    view: View
    class_name: str | None = None
    ids: Sequence[str] | None = None

    def entities(self) -> Iterator[Entity]:
        return self.view.entities(self.class_name) if self.ids is None else self._chosen(self.ids)

    def _chosen(self, ids: Sequence[str]) -> Iterator[Entity]:
        for chunk in chunks(dict.fromkeys(ids)):
            found = self.view.get(chunk)
            yield from (found[entity_id] for entity_id in chunk if entity_id in found)
