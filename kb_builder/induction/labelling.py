"""Examples that nobody has to write: what the base already knows, found again on a new site's pages."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from kb_builder.induction.checking import Contents
from kb_builder.induction.examples import Example, spans_of, squashed
from kb_builder.ontology.schema import Class, Schema
from kb_builder.pages.tree import Document
from kb_builder.store.model import Entity

if TYPE_CHECKING:
    from kb_builder.store.view import View

PER_PAGE = 8
MAX_ENTITIES = 20_000
"""Of those whose name a page shows."""

Texts = Mapping[str, Sequence[str]]


def labelled(
    documents: Iterable[Document], entities: Iterable[Texts], class_name: str, schema: Schema
) -> list[Example]:
    """Make an example of each entity whose name a page shows, with those of its values that the page has too."""
    of = schema.class_named(class_name)
    pages = [_Page(document, of, schema) for document in documents]
    named = list(islice((entity for entity in entities if any(page.names(entity) for page in pages)), MAX_ENTITIES))
    examples = []
    for page in pages:
        # An entity that a page only mentions, as in a list of related things, shows few of its values.
        found = sorted(filter(None, map(page.values, filter(page.names, named))), key=len, reverse=True)[:PER_PAGE]
        examples += [Example(page.document, of.name, values) for values in found if 2 * len(values) > len(found[0])]
    return examples


def as_texts(view: "View", of: Class, entities: Sequence[Entity]) -> list[Texts]:
    """A link is the name of the entity that it links to."""
    links = {name for name, held in of.properties.items() if held.target}
    linked = view.get({id for entity in entities for name in links for id in entity.facts.get(name, ())})
    names = {
        id: entity.facts.get(naming.name, ())
        for id, entity in linked.items()
        if (naming := view.schema.naming_property(entity.class_name))
    }
    return [
        {
            name: [text for id in values for text in names.get(id, ())] if name in links else values
            for name, values in entity.facts.items()
            if name in of.properties
        }
        for entity in entities
    ]


class _Page:
    def __init__(self, document: Document, of: Class, schema: Schema) -> None:
        self.document, self._of, self._schema = document, of, schema
        self._contents, self._naming = Contents(document), schema.naming_property(of.name)
        self._letters = squashed(self._contents.text)
        self._stands, self._spelling = lru_cache(MAX_ENTITIES)(self._has), cache(self._spelt)

    def names(self, entity: Texts) -> bool:
        names = entity.get(self._naming.name, ()) if self._naming else next(iter(entity.values()), ())
        return any(map(self._stands, names))

    def values(self, entity: Texts) -> dict[str, tuple[str, ...]]:
        spelt = {name: [self._spelling(name, text) for text in texts] for name, texts in entity.items()}
        return {name: tuple(filter(None, texts)) for name, texts in spelt.items() if any(texts)}

    def _has(self, text: str) -> bool:
        return squashed(text) in self._letters and bool(spans_of(text, self._contents.text))

    def _spelt(self, name: str, text: str) -> str | None:
        spelt = self._contents.spelling(text, self._schema.type_of(self._of.properties[name]), near=False)
        return spelt if spelt and spans_of(spelt, self._contents.text) else None
