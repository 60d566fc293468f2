"""What a slot's place in its record or page says of it."""

from kb_builder.discovery import shapes
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot, innermost
from kb_builder.discovery.survey import Survey, echo
from kb_builder.discovery.vocabulary import HEADING_TAGS
from kb_builder.ontology.words import fold
from kb_builder.pages.text import Element

_NEAR = 150
"""Elements from a page's main heading, beyond which distance says no more."""


def prominence(slot: Slot, survey: Survey) -> float:
    """A name is a heading or a link, and comes early."""
    number = slot.first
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
    first = next(
        (text for text in record.itertext() if not shapes.is_figure(text.strip()) and len(text.strip()) > 1), ""
    )
    leading = bool(slot.values[number]) and first.strip()[:8] in slot.values[number][0]
    return min(1.1, headed + 0.5 * ("a" in tags) + 0.35 * leading)


def _is_listed(element: Element) -> bool:
    item = next((up for up in (element, *list(element.iterancestors())[:3]) if up.tag == "li"), None)
    series = None if item is None else item.getparent()
    return series is not None and len(series) > 7 and len({len(one) for one in series}) < 3


def on_the_page(slot: Slot, sense: Sense, survey: Survey, doubt: float) -> dict[str, float]:
    """A page's subject is named in its title, and described near its main heading."""
    found = {}
    if sense.shape in ("name", "person", "organisation", "maker"):
        echoes = [
            max((echo(fold(values[0]), title) for title in titles), default=0)
            for values, titles in zip(slot.values, survey.page_titles, strict=True)
            if values
        ]
        found["page title"] = (
            sum(echoes) / len(echoes) * (1 if slot.holder is not None else 0.5) * (1 if sense.shape == "name" else 0.5)
        )
    placed = [
        (sheet.outline, sheet.outline.place[holder] - centre, holder)
        for holder, (sheet, _), centre in zip(slot.holders, survey.sample, survey.centres, strict=True)
        if holder in sheet.outline.place
    ]
    if placed and sense.shape == "name" and _is_listed(placed[0][2]):
        found["rivals"] = 2
    elif placed and sense.shape == "name" and len(set(slot.texts)) > 1:
        found["centre"] = sum(abs(step) < 3 for _, step, _ in placed) / len(placed)
    if placed:
        steps = sum(min(1.0, (step if step > 0 else -3 * step) / _NEAR) ** 0.5 for _, step, _ in placed) / len(placed)
        found["distance"] = steps * max(0.4, doubt)
        found["aside"] = sum(
            max(doubt * (holder in outline.asides), holder in outline.related) for outline, _, holder in placed
        ) / len(placed)
    elif not slot.role:
        found["distance"] = 0.5
    return found
