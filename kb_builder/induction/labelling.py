"""Examples that nobody has to write: what the base already knows, found again on a new site's pages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from kb_builder.induction.checking import Contents
from kb_builder.induction.examples import Example, spans_of, squashed
from kb_builder.ontology.schema import Class, Schema
from kb_builder.pages.tree import Document

PER_PAGE = 8


def labelled(
    documents: Iterable[Document], entities: Sequence[Mapping[str, Sequence[str]]], class_name: str, schema: Schema
) -> list[Example]:
    """Make an example of each entity whose name a page shows, with those of its values that the page has too."""
    of = schema.class_named(class_name)
    examples = []
    for document in documents:
        # An entity that a page only mentions, as in a list of related things, shows few of its values.
        found = sorted(filter(None, _shown(Contents(document), entities, of, schema)), key=len, reverse=True)[:PER_PAGE]
        examples += [Example(document, of.name, values) for values in found if 2 * len(values) > len(found[0])]
    return examples


def _shown(
    page: Contents, entities: Iterable[Mapping[str, Sequence[str]]], of: Class, schema: Schema
) -> Iterator[dict[str, tuple[str, ...]]]:
    naming, letters = schema.naming_property(of.name), squashed(page.text)
    stands = cache(lambda text: squashed(text) in letters and bool(spans_of(text, page.text)))

    @cache
    def spelling(name: str, text: str) -> str | None:
        spelt = page.spelling(text, schema.type_of(of.properties[name]), near=False)
        return spelt if spelt and spans_of(spelt, page.text) else None

    for entity in entities:
        if any(map(stands, entity.get(naming.name, ()) if naming else next(iter(entity.values()), ()))):
            spelt = {name: [spelling(name, text) for text in texts] for name, texts in entity.items()}
            yield {name: tuple(filter(None, texts)) for name, texts in spelt.items() if any(texts)}
