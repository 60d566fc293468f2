"""What a page says that it is about: its titles, and the element that heads its content."""

from collections.abc import Sequence
from os.path import commonprefix

from kb_builder.discovery.outline import Outline
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.shapes import is_figure
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.ontology.words import fold
from kb_builder.pages.text import Element, tidy
from kb_builder.regexes import on_use

_BETWEEN_PARTS = on_use(r" [-–—»] | ?[|_] ?|: |(?<=[^ -~])-")


def titles_of(sheet: Sheet) -> list[str]:
    """Return the page's titles, folded, and their parts but the last, which is most often the name of the site."""
    titles = map(tidy, map(str, sheet.document.root.xpath("head/title/text() | //meta[@property='og:title']/@content")))
    return [fold(part) for title in titles for part in (title, *_BETWEEN_PARTS.split(title)[:-1])]


def centre_of(sheet: Sheet, sheets: Sequence[Sheet]) -> int:
    """Return the place of the element that seems to name the subject of one of a site's pages."""
    if sheet.centre is None:
        sheet.centre = _centre(sheet, [one for one in sheets if one.document.page.body != sheet.document.page.body][:3])
    return sheet.centre


def _centre(sheet: Sheet, others: list[Sheet]) -> int:
    outline, titles = sheet.outline, titles_of(sheet)
    short = [
        e for e in outline.elements if 1 < outline.size[e] < 250 and (e.tag in HEADING_TAGS or (e.text or "").strip())
    ]
    # What the other pages also say is the template, unless they say it in another way, as by a link to this page.
    own = [e for e in short if any(e.tag not in one.texts.get(outline.text(e), ()) for one in others)] or short
    first = next(
        (e for e in own if e not in outline.zones.asides and e.tag != "a" and not is_figure(outline.text(e))), None
    )
    starts = "".join(titles)

    def merit(element: Element) -> float:
        heard = [folded for text in texts_heading(outline, element) if text and (folded := fold(text))[:2] in starts]
        echoed = max((echo(text, title) for text in heard for title in titles), default=0)
        is_link = "a" in (element.tag, outline.parent.get(element, element).tag)
        headed = (1.5 if element.tag == "h1" else 0.5 * (element.tag in HEADING_TAGS)) - 0.5 * is_link
        return 2 * echoed + headed + 0.7 * (element is first and bool(others)) - (element in outline.zones.asides)

    return outline.place[max(own, key=merit)] if own else 0


def texts_heading(outline: Outline, element: Element) -> tuple[str, ...]:
    """Return a heading's text, and that which precedes a subtitle or follows a badge in it."""
    own = (element.text or "",) if len(element) and element.tag in HEADING_TAGS else ()
    return outline.text(element), *own, *(child.tail or "" for child in element[:2])


def echo(text: str, title: str) -> float:
    """Say, from 0 to 1, how far a page's title repeats a text; both folded."""
    if len(text) < 2 or not title:
        return 0
    if text in title:
        at = title.index(text)
        return min(1.0, (0.4 if at else 0.55) + len(text) / len(title)) * (1 if at < 15 else 0.7)
    least = 8 if text.isascii() else 2
    at = title.find(text[:least], 0, (10 if text.isascii() else 0) + least)
    shared = len(commonprefix((text, title[at:])))  # noqa: RUF071
    return 0.8 * shared / len(text) + (0.2 if at else 0.3) if at >= 0 else 0
