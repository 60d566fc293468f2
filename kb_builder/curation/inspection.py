"""One page beside the wrapper that reads it, and the example that a click on it gives."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sqlalchemy import select

from kb_builder.curation.marking import MarkedPage, Snippet
from kb_builder.errors import WrapperError
from kb_builder.model import Page
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.config import Site
from kb_builder.sites.urls import host_of
from kb_builder.store import tables
from kb_builder.store.base import Store
from kb_builder.store.model import Sighting, digest_of
from kb_builder.store.wrappers import StoredWrapper
from kb_builder.wrappers.apply import Extraction, apply_wrapper
from kb_builder.wrappers.language import Wrapper
from kb_builder.wrappers.yaml_form import dump_wrapper, load_wrapper, parse_wrapper


@dataclass(frozen=True)
class Inspection:
    document: Document
    wrapper: Wrapper
    class_names: Sequence[str]
    """Those that can be taught on it."""
    sighting: Sighting | None = None
    """None if the page is not in the archive."""
    versions: Sequence[StoredWrapper] = ()
    """The wrappers that an archived page's query has had, newest first."""
    entities: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """The id of the entity that each record gave, by its position and class."""
    file: Path | None = None
    """Where what is taught on any other page is kept."""

    @cached_property
    def extraction(self) -> Extraction:
        return apply_wrapper(self.wrapper, self.document)

    @cached_property
    def marked(self) -> MarkedPage:
        return MarkedPage(self.document, self.extraction)

    @property
    def wrapper_text(self) -> str:
        return dump_wrapper(self.wrapper)

    def columns(self) -> dict[str, list[str]]:
        """The properties that were read for each class, in the order in which the page shows them."""
        records = self.extraction.records
        marks = (snippet.mark for snippet in self.marked.snippets)
        shown = [(records[mark.record].class_name, mark.property) for mark in marks if mark.record is not None]
        every = dict.fromkeys(shown + [(record.class_name, name) for record in records for name in record.raw])
        return {of: [name for other, name in every if name and other == of] for of, _ in every}

    def snippet(self, number: int) -> Snippet:
        if not 0 <= number < len(self.marked.snippets):
            raise WrapperError("That text is no longer on the page. Click it again.")
        return self.marked.snippets[number]

    def example(self, number: int, class_name: str, name: str, text: str) -> dict[str, tuple[str, ...]]:
        """The record's other values go with the new one, and tell it from the same text elsewhere on the page."""
        snippet, records = self.snippet(number), self.extraction.records
        if not text:
            return {name: ()}
        alike = [position for position, record in enumerate(records) if record.class_name == class_name]
        around = [position for position in self.marked.records_around(snippet) if position in alike]
        position = next(iter(around or alike[: len(alike) == 1]), None)
        values = {} if position is None else dict(records[position].raw)
        if snippet.mark.record == position and (misread := snippet.mark.property) and values.get(misread) == (text,):
            values[misread] = ()
        return values | {name: (text,)}


def inspect_archived(store: Store, id: int, sites: Mapping[str, Site]) -> Inspection:
    page, seen = store.archive.sighting(id), tables.observations.c
    versions = [one for one in reversed(store.wrappers.history(page.site)) if one.query == page.query]
    query = sites[page.site].queries.get(page.query) if page.site in sites else None
    with store.database.reading() as connection:
        rows = connection.execute(select(seen.position, seen.class_name, seen.entity).where(seen.page == id))
        entities = {(position, class_name): entity for position, class_name, entity in rows if entity}
    wrapper = parse_wrapper(versions[0].text) if versions else Wrapper()
    return Inspection(parse(store.archive.page(id)), wrapper, query.extract if query else (), page, versions, entities)


def inspect_new(store: Store, page: Page, root: Path) -> Inspection:
    """Its wrapper is the one that was taught on it before, or else is discovered."""
    from kb_builder.discovery import discover

    document, schema = parse(page), store.rules.schema
    host = re.sub(r"[^\w.]", "-", host_of(page.source))
    file = root / "wrappers" / f"{host}-{digest_of(page.source.encode())[:6]}.yaml"
    if file.exists():
        wrapper = load_wrapper(file, schema)
    else:
        with store.snapshot() as view:
            known = view.known_values(list(schema.classes))
        wrapper = discover([document], schema, None, known).wrapper
    return Inspection(document, wrapper, list(schema.classes), file=file)
