"""Seeing what a wrapper makes of a page, and teaching it a field."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb_builder.errors import WrapperError
from kb_builder.workspace.browsing import Browsing
from kb_builder.workspace.growing import Growing

if TYPE_CHECKING:
    from kb_builder.curation.inspection import Inspection


class Inspecting(Growing, Browsing):
    def inspect_page(self, id: int) -> Inspection:
        """An archived page, as its query's current wrapper reads it."""
        from kb_builder.curation.inspection import inspect_archived
        from kb_builder.sites.load import load_sites

        return inspect_archived(self.store, id, load_sites(self.root / "site_configs", self.schema))

    def inspect_url(self, url: str) -> Inspection:
        """The archived page with this URL, or else the page itself, fetched now and not stored."""
        from kb_builder.curation.inspection import inspect_new
        from kb_builder.sites.fetching import fetch_page

        archived = [page for page in self.archived_pages(search=url)[1] if page.url == url]
        return self.inspect_page(archived[0].id) if archived else inspect_new(self.store, fetch_page(url), self.root)

    def teach_field(
        self, inspection: Inspection, snippet: int, class_name: str, property: str, text: str
    ) -> Inspection:
        """Learn that a property's value stands where the snippet does, and return the page as it is then read.

        `text` is the value: the snippet's text, or a part of it. With none, the property is no longer read.
        An archived page's query takes the new wrapper, and its pages are read again. For any other page, the wrapper
        is saved in `inspection.file`.
        """
        from dataclasses import replace

        from kb_builder.workspace.reading import save_wrapper
        from kb_builder.workspace.teaching import Example, teach

        self.schema.class_named(class_name).property_named(property)
        example = Example(inspection.document, class_name, inspection.example(snippet, class_name, property, text))
        lesson = teach([example], self.schema, inspection.wrapper if inspection.wrapper.rules else None)
        taught = replace(inspection, wrapper=lesson.wrapper)
        if any(score.name == property and score.right < score.shown for score in lesson.scores):
            raise WrapperError("No rule could be found that reads this value. Try the same field in another record.")
        if taught.extraction.records == inspection.extraction.records:
            raise WrapperError("The page is already read that way, so nothing was changed.")
        if page := inspection.sighting:
            self.adopt_wrapper(page.site, page.query, lesson.wrapper, f"taught {class_name}.{property}")
            return self.inspect_page(page.id)
        if inspection.file:
            save_wrapper(lesson.wrapper, inspection.file)
        return taught

    def restore_wrapper(self, version: int) -> None:
        """Make an earlier wrapper its query's own again, and read that query's pages again."""
        from kb_builder.wrappers.yaml_form import parse_wrapper

        stored = self.store.wrappers.get(version)
        wrapper = parse_wrapper(stored.text, f"wrapper {version}", self.schema)
        self.adopt_wrapper(stored.site, stored.query, wrapper, f"back to version {version}")
