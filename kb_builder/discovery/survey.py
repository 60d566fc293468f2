"""A region's sampled records and their slots, with what the evidence needs to know of their pages."""

from dataclasses import dataclass
from functools import cached_property

from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.slots import Sample, Slot, slots_in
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
        others = [title for own in self.page_titles if own is not titles for title in own]

        def merit(element: Element) -> float:
            text = fold(outline.text(element))
            echoed = max((echo(text, title) for title in titles), default=0)
            if others and all(text in title for title in others):
                return -1
            return (
                2 * echoed + (element.tag == "h1") + 0.5 * (element.tag in HEADING_TAGS) - (element in outline.asides)
            )

        short = [e for e in outline.elements if 1 < outline.size[e] < 250 and (not len(e) or e.tag in HEADING_TAGS)]
        return outline.place[max(short, key=merit)] if short else 0


def echo(text: str, title: str) -> float:
    """Say, from 0 to 1, how far a page's title repeats a text; both folded."""
    if len(text) < 2 or not title:
        return 0
    if text in title:
        return min(1.0, 0.4 + len(text) / len(title)) * (1 if title.index(text) < 15 else 0.7)
    start = next((size for size in range(min(len(text), len(title)), 1, -1) if text[:size] == title[:size]), 0)
    return 0.8 * start / len(text) + 0.3 if start >= (2 if not text.isascii() else 8) else 0
