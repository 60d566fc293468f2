"""Telling a page that is one running text, such as a news story. Its sections and the stories around it are no list."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from kb_builder.discovery.headline import centre_of, echo, texts_heading, titles_of
from kb_builder.discovery.outline import Outline
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.shapes import length
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.ontology.words import fold
from kb_builder.pages.text import INLINE, Element
from kb_builder.wrappers.paths import names_a_day

HEADLINE, PARAGRAPH = 24, 100
"""The least length of each."""
PARAGRAPHS, LINKS_BEFORE = 3, 10
LOOKED_AT = 250
DATELINE = sorted(range(-8, 30), key=abs)
"""The elements around the headline among which its date stands, nearest first."""


def is_article(subject: Subject, sheets: Sequence[Sheet]) -> float:
    """Say how clearly the pages are running texts, if such a text may be one of the class."""
    return min(_as_article(sheet, centre_of(sheet, sheets)) for sheet in sheets[:2]) if subject.is_general else 0


def is_dateline(slot: Slot, subject: Subject, survey: Survey) -> bool:
    """Say whether the slot is the date nearest to a running text's headline."""
    if slot.first is None or slot.holder is None or not is_article(subject, survey.region.sheets):
        return False
    line = _dateline(survey.sample[slot.first][0], survey.centres[slot.first])
    return line in (slot.holder, *slot.holder.iterancestors())


@lru_cache(maxsize=2)
def _dateline(sheet: Sheet, centre: int) -> Element | None:
    outline = sheet.outline
    around = (outline.elements[centre + step] for step in DATELINE if 0 <= centre + step < len(outline.elements))
    lines = (one for one in around if outline.size[one] < 80 and names_a_day(outline.text(one)))
    headline = {*outline.elements[centre].iter(), *outline.elements[centre].iterancestors()}
    return next((one for one in lines if one not in headline), None)


@lru_cache(maxsize=2)
def _as_article(sheet: Sheet, centre: int) -> float:
    """Near 1 if paragraphs follow the headline that the page's title repeats, and 1.5 if that has a date too."""
    outline = sheet.outline
    texts = texts_heading(outline, outline.elements[centre]) if outline.elements else ()
    if not any(
        length(text) >= HEADLINE and echo(fold(text), title) > 0.6 for text in texts for title in titles_of(sheet)
    ):
        return 0
    is_dated = _dateline(sheet, centre) is not None
    for links, paragraphs in _stretches(outline, centre):
        if links <= LINKS_BEFORE and paragraphs >= (1 if is_dated and not links else PARAGRAPHS):
            return 1.5 if is_dated else 0.9
    return 0


def _stretches(outline: Outline, centre: int) -> Iterator[tuple[int, int]]:
    """Yield how many other headlines have been passed, and how many paragraphs there have been since the last."""
    links = paragraphs = 0
    for element in outline.elements[centre + 1 : centre + LOOKED_AT]:
        if element in outline.zones.asides:
            continue
        if element.tag == "a" and _is_headline(element, outline):
            links, paragraphs = links + 1, 0
        elif element.tag not in INLINE:
            yield links, (paragraphs := paragraphs + _paragraphs_in(element, outline))


def _is_headline(link: Element, outline: Outline) -> bool:
    """A link within a sentence is none."""
    holder = outline.parent[link]
    return (holder.tag in HEADING_TAGS or length(outline.text(link)) >= HEADLINE) and not (holder.text or "").strip()


def _paragraphs_in(block: Element, outline: Outline) -> int:
    """Count those that are its own, and not of the blocks in it."""
    if any(child.tag not in INLINE for child in block):
        return sum(length((text or "").strip()) >= PARAGRAPH for text in (block.text, *(one.tail for one in block)))
    linked = sum(outline.size.get(link, 0) for link in block.iter("a"))
    return 3 * linked < outline.size[block] and length(outline.text(block)) >= PARAGRAPH
