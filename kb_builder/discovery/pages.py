"""Reading a series of pages with a wrapper that is discovered on some of them and grows with the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from types import MappingProxyType

from kb_builder.discovery.senses import Known
from kb_builder.discovery.site import Discovery, discover, outgrown
from kb_builder.ontology.schema import Schema
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import Extraction, apply_wrapper
from kb_builder.wrappers.language import Wrapper

BATCH = 40
"""Pages held in memory at once."""


def read_pages(
    documents: Iterable[Document],
    schema: Schema,
    class_names: Sequence[str] | None,
    on_discovery: Callable[[Discovery], object],
    known: Known = MappingProxyType({}),
) -> Iterator[tuple[Document, Extraction]]:
    """Yield each page's records, in order. `on_discovery` hears of each version of the wrapper."""
    wrapper = Wrapper()
    remaining = iter(documents)
    while batch := list(islice(remaining, BATCH)):
        studied: set[int] = set()
        while True:
            extractions = [apply_wrapper(wrapper, document) for document in batch]
            unread = [
                document
                for document, extraction in zip(batch, extractions, strict=True)
                if id(document) not in studied and (not extraction.records or outgrown(wrapper, extraction, schema))
            ]
            if not unread:
                break
            found = discover(unread, schema, class_names, known, base=wrapper)
            on_discovery(found)
            # After the first round, each page has been one of those that a discovery was run for.
            if found.wrapper == wrapper or wrapper.rules:
                studied.update(map(id, unread))
            wrapper = found.wrapper
        yield from zip(batch, extractions, strict=True)
