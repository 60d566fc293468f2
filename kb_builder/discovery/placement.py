"""What a slot's place in its record or page says of it."""

from functools import lru_cache
from itertools import islice

from lxml import etree

from kb_builder.discovery import shapes
from kb_builder.discovery.element_paths import is_category
from kb_builder.discovery.headline import echo
from kb_builder.discovery.outline import Outline
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot, innermost
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import HEADING_TAGS, POSTING
from kb_builder.ontology.words import fold
from kb_builder.pages.text import Element, text_of

_NEAR = 150
"""Elements from a page's main heading, beyond which distance says no more."""
BOX = 120
"""If this many characters around a value are the same on every page, it is a part of their template."""

OWNERS = ("person", "organisation", "maker")
_SAID_AGAIN = etree.XPath(".//img/@alt | .//a/@title | .//a/@href")


def prominence(slot: Slot, survey: Survey) -> float:
    """A name is a heading or a link, and comes early."""
    number = slot.first
    if survey.region.in_data:
        return 0.3
    if number is None or "@" in (slot.field.path or "").rpartition("/")[2][:1]:
        return 0
    holder, record = slot.holders[number], survey.sample[number][1].element
    assert holder is not None
    inner = innermost(holder)
    own_text = "text()" in (slot.field.path or "")
    tags = {
        element.tag
        for element in (inner, *list(inner.iterancestors())[:3])
        if not own_text or element is not inner or inner is holder
    }
    if survey.whole_page:
        return 1 if "h1" in tags else 0.5 if tags & HEADING_TAGS else 0.15 if tags & {"b", "strong"} else 0
    headed = 0.6 if tags & HEADING_TAGS else 0.2 if tags & {"b", "strong"} else 0
    if inner.tag in ("i", "em", "cite") and not own_text and (inner.tail or "").startswith((".", ",")):
        headed = 0.6  # As in a citation.
    if is_category(inner):
        return 0
    first = _first_words(record)
    leading = any(first.strip()[:8] in value or value[:8] in first for value in slot.values[number][:1])
    return min(1.1, headed + 0.5 * ("a" in tags) + 0.35 * leading)


@lru_cache(maxsize=64)
def _first_words(record: Element) -> str:
    categories = [link.text for link in islice(record.iter("a"), 2) if is_category(link)]
    worded = (text for text in record.itertext() if not shapes.is_figure(text.strip()) and len(text.strip()) > 1)
    return next((text for text in worded if text not in categories), "")


def is_heading(slot: Slot) -> bool:
    inner = None if slot.holder is None else innermost(slot.holder)
    return inner is not None and any(up.tag in HEADING_TAGS for up in (inner, *islice(inner.iterancestors(), 3)))


def is_prominent(slot: Slot) -> bool:
    """Say whether its text is that of a link or a heading."""
    return slot.holder is not None and (innermost(slot.holder).tag == "a" or is_heading(slot))


def has_longer_link(slot: Slot, survey: Survey) -> bool:
    """Say whether nearly every record has a link that says far more, as a headline does beside its section."""
    longer = [
        any(len(text := text_of(link)) > 2 * len(values[0]) and not shapes.is_figure(text) for link in links)
        for values, (_, spot) in zip(slot.values, survey.sample, strict=True)
        if values and (links := islice(spot.element.iter("a"), 8))
    ]
    return sum(longer) > 0.8 * len(longer)


def is_first_link(slot: Slot) -> bool:
    """Of the things in a box that is marked for a person or a firm, its name is the first link."""
    inner = None if slot.holder is None or slot.field.cuts else innermost(slot.holder)
    return inner is not None and inner.tag == "a" and next(inner.itersiblings("a", preceding=True), None) is None


def is_byline(slot: Slot, survey: Survey) -> bool:
    """Say whether short texts that vary each start a line that goes on to say when they posted."""
    if len(set(slot.texts)) < 2 or max(map(shapes.length, slot.texts)) > 30 or slot.first is None:
        return False
    sheet, spot = survey.sample[slot.first]
    value = next(values[0] for values in slot.values[slot.first :] if values)
    rests = (line.removeprefix(value) for line in sheet.outline.lines(spot.element)[1:9] if line.startswith(value))
    return any(map(POSTING.match, rests))


def is_page_title(slot: Slot, survey: Survey) -> bool:
    """Say whether the values, though broken over lines, are just what their pages' titles say."""
    rows = zip(slot.values, slot.lines, survey.page_titles, strict=True)
    return all(len(lines[0]) == 2 and fold(values[0]) in titles for values, lines, titles in rows if values)


def echoed(slot: Slot, survey: Survey) -> float:
    """A record's name is often said again: as the text of its picture, as a tooltip, or in the address of its link."""
    verdicts = []
    for values, (_, spot) in list(zip(slot.values, survey.sample, strict=True))[:3]:
        name = fold(values[0]) if values else ""
        said = _said_again(spot.element) if shapes.length(name) > 9 else []
        verdicts.append(max((min(1.0, 1.5 * len(name) / len(text)) for text in said if name[:40] in text), default=0))
    return sum(verdicts) / len(verdicts)


@lru_cache(maxsize=64)
def _said_again(record: Element) -> list[str]:
    return [fold(str(text)[-200:]) for text in _SAID_AGAIN(record)[:12]]


def mentioned(slot: Slot, sense: Sense, survey: Survey) -> float:
    """A page's title often names its subject's maker, author or employer; and a thing's name starts with its maker."""
    verdicts = []
    for number, values in enumerate(slot.values[:6]):
        name = fold(values[0]) if values and slot.holders[number] is not None else ""
        longer = [text for text in survey.headlines[number] if 1 < len(name) < 0.5 * len(text)]
        if sense.shape == "maker":
            verdicts.append(float(any(text.startswith(name) for text in longer)))
        else:
            verdicts.append(0.6 * (survey.whole_page and any(name in text[2:] for text in longer)))
    return sum(verdicts) / len(verdicts) * (len(set(slot.texts)) > 1 or len(slot.values) == 1)


def lateness(slot: Slot, survey: Survey) -> float:
    """From 0 to 1: how far into its record a value stands. Of two that look alike, the first is the main one."""
    number = next(number for number, values in enumerate(slot.values) if values)
    sheet, spot = survey.sample[number]
    text = sheet.outline.text(spot.element)
    return max(0, text.find(slot.values[number][0])) / max(1, len(text))


def _is_listed(element: Element) -> bool:
    item = next((up for up in (element, *list(element.iterancestors())[:3]) if up.tag == "li"), None)
    series = None if item is None else item.getparent()
    return series is not None and len(series) > 7 and len({len(one) for one in series}) < 3


def _is_in_card(element: Element) -> bool:
    """Say whether it is a part of one of several items that have the same parts, and so describe other things."""
    item = next(element.iterancestors("li"), None)
    series = None if item is None else item.getparent()
    return series is not None and len(series) > 2 and len({len(one) for one in series}) == 1 and len(series[0]) > 2


def _follows_an_entry(slot: Slot, outline: Outline, holder: Element) -> bool:
    """Say whether it is an entry of a menu, and its title merely the entry before."""
    if slot.title is None or holder not in outline.zones.frame or innermost(holder).tag != "a":
        return False
    before = outline.elements[max(0, outline.place[holder] - 3) : outline.place[holder]]
    return any(one.tag == "a" and outline.text(one) == slot.title.text for one in before)


def on_the_page(slot: Slot, sense: Sense, survey: Survey, doubt: float) -> dict[str, float]:
    """A page's subject is named in its title, and described near its main heading."""
    found = {}
    if sense.shape == "name":
        echoes = [
            max((echo(fold(values[0]), title) for title in titles), default=0)
            for values, titles in zip(slot.values, survey.page_titles, strict=True)
            if values
        ]
        found["page title"] = sum(echoes) / len(echoes) * (1 if slot.holder is not None else 0.5)
    placed = [
        (sheet.outline, sheet.outline.place[holder] - centre, holder)
        for holder, (sheet, _), centre in zip(slot.holders, survey.sample, survey.centres, strict=True)
        if holder in sheet.outline.place
    ]
    if placed and sense.shape == "name" and _is_listed(placed[0][2]):
        found["rivals"] = 2
    elif placed and sense.shape == "name" and (len(set(slot.texts)) > 1 or len(slot.values) == 1):
        found["centre"] = sum(abs(step) < 3 for _, step, _ in placed) / len(placed)
    elif placed and not slot.field.label and "li[" in (slot.field.path or "") and _is_in_card(placed[0][2]):
        found["rivals"] = 1.5 * (not (slot.field.many and slot.title))
    if len({tuple(values) for values in slot.values if values}) == 1 and len(placed) > 1:
        boxes = {outline.text(outline.box_around(holder, BOX)) for outline, _, holder in placed}
        found["template"] = len(boxes) == 1 and len({sheet.document.page.body for sheet, _ in survey.sample}) > 1
    if placed:
        steps = sum(min(1.0, (step if step > 0 else -3 * step) / _NEAR) ** 0.5 for _, step, _ in placed) / len(placed)
        found["distance"] = steps * max(0.4, doubt)
        if _follows_an_entry(slot, placed[0][0], placed[0][2]):
            found["offer"] = 1
        found["aside"] = sum(
            max(
                doubt * (holder in outline.zones.asides),
                holder in outline.zones.related or (sense.common and holder in outline.zones.remarks),
            )
            for outline, _, holder in placed
        ) / len(placed)
    elif not slot.role:
        found["distance"] = 0.5
    return found
