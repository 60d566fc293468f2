"""Reading a series of pages with a wrapper that is discovered on some of them and grows with the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from types import MappingProxyType

from kb_builder.discovery.regions import spread
from kb_builder.discovery.senses import Known
from kb_builder.discovery.site import PAGES, Discovery, discover, outgrown
from kb_builder.ontology.schema import Schema
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import Extraction, apply_wrapper
from kb_builder.wrappers.language import PAGE, Rule, Wrapper

BATCH = 40
"""Pages held in memory at once."""
LEAST_RECORDS = 3


def read_pages(
    documents: Iterable[Document],
    schema: Schema,
    class_names: Sequence[str] | None,
    on_discovery: Callable[[Discovery], object],
    known: Known = MappingProxyType({}),
) -> Iterator[tuple[Document, Extraction]]:
    """Yield each page's records, in order. `on_discovery` hears of each version of the wrapper."""
    wrapper = Wrapper()
    read: list[Document] = []
    remaining = iter(documents)
    while batch := list(islice(remaining, BATCH)):
        studied: set[int] = set()
        while True:
            extractions = [apply_wrapper(wrapper, document) for document in batch]
            unread = [
                document
                for document, extraction, is_thin in zip(batch, extractions, _thin(extractions), strict=True)
                if id(document) not in studied
                and (not extraction.records or is_thin or outgrown(wrapper, extraction, schema))
            ]
            if not unread:
                break
            read = [one for one, extraction in zip(batch, extractions, strict=True) if extraction.records] or read
            found = _without_frame(discover(unread, schema, class_names, known, base=wrapper), wrapper, unread, read)
            on_discovery(found)
            # After the first round, each page has been one of those that a discovery was run for.
            if found.wrapper == wrapper or wrapper.rules:
                studied.update(map(id, unread))
            wrapper = found.wrapper
        yield from zip(batch, extractions, strict=True)


def _thin(extractions: list[Extraction]) -> list[bool]:
    """Say of each page whether its many records all lack a property that all of another page's have."""
    counts = [
        Counter((record.class_name, name) for record in one.records[:50] for name in ("", *record.raw))
        for one in extractions
    ]
    usual = {key for own in counts for key, count in own.items() if count >= max(LEAST_RECORDS, 0.9 * own[key[0], ""])}
    return [any(own[name, ""] >= LEAST_RECORDS and not own[name, held] for name, held in usual) for own in counts]


def _without_frame(found: Discovery, base: Wrapper, unread: list[Document], read: list[Document]) -> Discovery:
    """Drop each further rule for a class whose values mostly stand on the pages that were read, too.

    On a page without results, the best that is left is the site's heading or its sidebar.
    """
    others = [document for document in read if all(document is not one for one in unread)]

    def reads_frame(rule: Rule) -> bool:
        own = _values(alone := Wrapper((rule,)), unread)
        # An entity's own page says again what a list has said of it.
        listed = _values(base, others) if rule.records == PAGE else set()
        return 2 * len((own - listed) & _values(alone, others)) >= len(own) > 0

    further = [rule for rule in found.wrapper.rules[len(base.rules) :] if base.properties(rule.class_name)]
    dropped = list(filter(reads_frame, further))
    return found._replace(
        wrapper=Wrapper(tuple(rule for rule in found.wrapper.rules if rule not in dropped)),
        chosen=tuple(one for one in found.chosen if all(one.subject.of.name != rule.class_name for rule in dropped)),
    )


def _values(wrapper: Wrapper, documents: list[Document]) -> set[tuple[str, tuple[str, ...]]]:
    extractions = (apply_wrapper(wrapper, document) for document in spread(documents, PAGES))
    return {value for extraction in extractions for record in extraction.records for value in record.raw.items()}
