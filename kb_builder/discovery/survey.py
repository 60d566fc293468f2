"""A region's sampled records and their slots, with what the evidence needs to know of their pages."""

from dataclasses import dataclass
from functools import cached_property

from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.shapes import is_figure
from kb_builder.discovery.slots import Sample, Slot
from kb_builder.discovery.slotting import slots_in
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.ontology.words import fold
from kb_builder.pages.text import Element, tidy


@dataclass(eq=False)
class Survey:
    region: Region
    sample: Sample

    @cached_property
    def slots(self) -> list[Slot]:
        return slots_in(self.region, self.sample)

    @property
    def whole_page(self) -> bool:
        return self.region.layout == "page"

    @cached_property
    def page_titles(self) -> list[list[str]]:
        """For each record, the folded titles of its page."""
        paths = "head/title/text() | //meta[@property='og:title']/@content"
        return [[fold(tidy(str(text))) for text in sheet.document.root.xpath(paths)] for sheet, _ in self.sample]

    @cached_property
    def centres(self) -> list[int]:
        """For each page, the place of the element that seems to name its subject."""
        return [self._centre(sheet, titles) for (sheet, _), titles in zip(self.sample, self.page_titles, strict=True)]

    def _centre(self, sheet: Sheet, titles: list[str]) -> int:
        outline = sheet.outline
        others = [other for other, _ in self.sample if other.document.page.body != sheet.document.page.body][:3]
        short = [
            e
            for e in outline.elements
            if 1 < outline.size[e] < 250 and (e.tag in HEADING_TAGS or (e.text or "").strip())
        ]
        # What the other pages also say is the template.
        own = [e for e in short if not others or not all(outline.text(e) in other.texts for other in others)] or short
        first = next(
            (e for e in own if e not in outline.asides and e.tag != "a" and not is_figure(outline.text(e))), None
        )

        def merit(element: Element) -> float:
            echoed = max((echo(fold(outline.text(element)), title) for title in titles), default=0)
            headed = 1.5 if element.tag == "h1" else 0.5 * (element.tag in HEADING_TAGS)
            return 2 * echoed + headed + 0.7 * (element is first and bool(others)) - (element in outline.asides)

        return outline.place[max(own, key=merit)] if own else 0


def echo(text: str, title: str) -> float:
    """Say, from 0 to 1, how far a page's title repeats a text; both folded."""
    if len(text) < 2 or not title:
        return 0
    if text in title:
        return min(1.0, 0.4 + len(text) / len(title)) * (1 if title.index(text) < 15 else 0.7)
    start = next((size for size in range(min(len(text), len(title)), 1, -1) if text[:size] == title[:size]), 0)
    return 0.8 * start / len(text) + 0.3 if start >= (2 if not text.isascii() else 8) else 0
