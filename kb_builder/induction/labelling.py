"""Examples that nobody has to write: what the base already knows, found again on a new site's pages."""

from collections.abc import Iterable, Mapping, Sequence

from kb_builder.induction.checking import Contents
from kb_builder.induction.examples import Example, spans_of, squashed
from kb_builder.ontology.schema import Schema
from kb_builder.pages.tree import Document

PER_PAGE = 8


def labelled(
    documents: Iterable[Document], entities: Sequence[Mapping[str, Sequence[str]]], class_name: str, schema: Schema
) -> list[Example]:
    """Make an example of each entity whose name a page shows, with those of its values that the page has too."""
    of, naming = schema.class_named(class_name), schema.naming_property(class_name)
    examples = []
    for document in documents:
        page = Contents(document)
        text = page.text
        letters = squashed(text)
        found = []
        for entity in entities:
            names = entity.get(naming.name, ()) if naming else next(iter(entity.values()), ())
            if not any(squashed(name) in letters and spans_of(name, text) for name in names):
                continue
            values = {}
            for name, texts in entity.items():
                spelt = (page.spelling(one, schema.type_of(of.properties[name]), near=False) for one in texts)
                if shown := tuple(one for one in spelt if one and spans_of(one, text)):
                    values[name] = shown
            found.append(values)
        # An entity that a page only mentions, as in a list of related things, shows few of its values.
        found = sorted(filter(None, found), key=len, reverse=True)[:PER_PAGE]
        examples += [Example(document, of.name, values) for values in found if 2 * len(values) > len(found[0])]
    return examples
