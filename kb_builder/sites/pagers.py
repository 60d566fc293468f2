"""Finding the control that leads to a list's next page."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import cast

from lxml import etree

from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.sites.page_numbers import steps_on
from kb_builder.sites.pager_labels import ARROW, KINDS, NEXT, NUMBER, OTHER, label_of, number_shown, title_of
from kb_builder.sites.scripted import address_in
from kb_builder.sites.targets import addresses_of, link_target, number_sent, script_of
from kb_builder.sites.unseen_links import unseen_links

MAX_CONTROLS = 200
"""Of those that only their address or their script can show to be a pager's, so many are looked into."""
MAX_TRIES = 30

_CONTROLS = ("a", "link", "input", "button")
_SCRIPTED = etree.XPath("//@onclick/parent::*[not(self::a or self::input or self::button or self::tr or .//a)]")
_ARROWS = (">", "›", "→", "❯", "▶", "►", "＞", "»", ">>")
_PAGED = re.compile(
    r"page|[?&/_-](?:p|pgn?|pn|start\w*|offset|skip|from|begin|cursor|after)[=/_-]?\d|[_-]\d+\.\w+$", re.I
)
_NEXT_CLASS = re.compile(r"(?<![a-z])next|Next")
_BACK = re.compile(r"prev|first|left|上一|首", re.I)
_OFF = re.compile(r"disabled", re.I)
_CURRENT = re.compile(r"\b(?:current|cur|active|selected|on|now|this)", re.I)
_PAGER_BOX = re.compile(r"pagin|pager|fenye|(?<![a-z])pages(?![a-z])|page[_-]?(?:bar|box|nav|num|turn|list|link)", re.I)
_SLIDES = re.compile(r"swiper|slid|carousel|banner|focus", re.I)


def next_controls(document: Document) -> Iterator[Element]:
    """Yield the links and buttons that may lead to the next page, the surest first."""
    roots = chain([document.root], unseen_links(document.page))
    found = (control for root in roots for control in _candidates(root, document))
    return islice((control for control in found if not _is_off(control)), MAX_TRIES)


def pager_controls(document: Document) -> Iterator[Element]:
    """Yield the links and buttons that look like parts of a pager, whether or not they lead anywhere on this page."""
    for control in _controls(document.root):
        label = label_of(control)
        kinds = {KINDS[label], KINDS[title_of(control)]}
        is_plain = kinds & {NEXT, NUMBER} or label.strip() in _ARROWS or _is_marked_next(control)
        if is_plain or (KINDS[label] != OTHER and _leads_to_a_page(control)):
            yield control


def shows_further_pages(document: Document) -> bool:
    """Say whether a pager leaves no doubt that there are more. One for a single page often keeps its "Next"."""
    controls = [one for one in _controls(document.root) if KINDS[label_of(one)] == NEXT and not _is_off(one)]
    for control in controls[:MAX_CONTROLS]:
        if (number := number_sent(control) or 0) > 1:
            others = (one for one in _controls(_box(control)) if one is not control and KINDS[label_of(one)] != NEXT)
            if any((number_sent(one) or 0) >= number for one in islice(others, MAX_CONTROLS)):
                return True
    seconds = (one for one in document.root.iter("a", "button") if KINDS[label_of(one)] == NUMBER)
    return any(number_shown(one) == 2 and _is_in_pager(one) and _follows_current(one) for one in seconds)


def _controls(root: Element) -> Iterator[Element]:
    yield from root.iter(*_CONTROLS)
    yield from (one for one in cast(list[Element], _SCRIPTED(root)) if len(one) < 3)


def _candidates(root: Element, document: Document) -> Iterator[Element]:
    unsure, numbers, arrows, declared = [], [], [], []
    for control in _controls(root):
        if control.get("rel"):
            declared.append(control)
        text = control.text
        kind = KINDS[text if text and not len(control) else label_of(control)]
        if kind == OTHER:
            continue
        if kind == NEXT:
            yield control
            continue
        unsure.append(control)
        if kind == NUMBER:
            numbers.append(control)
        elif kind == ARROW:
            arrows.append(control)
    yield from (one for one in arrows if KINDS[title_of(one)] == NEXT)
    # A blog marks its next article with rel="next" too, and a slide show has its own arrows.
    yield from (one for one in arrows + declared if _is_marked_next(one) and _leads_to_a_page(one))
    following = [one for one in numbers[:MAX_CONTROLS] if _follows_current(one)]
    yield from filter(_leads_to_a_page, following)
    yield from (one for one in following if _is_in_pager(one) or _steps_on(one, document, number_shown(one)))
    paged = islice(filter(_leads_to_a_page, unsure), MAX_CONTROLS)
    yield from (one for one in paged if _steps_on(one, document, number_shown(one)))
    for arrow in _ARROWS if arrows else ():
        alike = [one for one in arrows if label_of(one).strip() == arrow]
        # An arrow on every row opens that row.
        if len({one.get("href") for one in alike}) == 1 and _leads_to_a_page(alike[0]):
            yield alike[0]


def _with_parent(control: Element) -> list[Element]:
    parent = control.getparent()
    return [control] if parent is None or len(parent) > 1 else [control, parent]


def _is_off(control: Element) -> bool:
    return any(
        one.get("disabled") is not None or one.get("aria-disabled") == "true" or _OFF.search(one.get("class", ""))
        for one in _with_parent(control)
    )


def _is_marked_next(control: Element) -> bool:
    if "next" in control.get("rel", "").lower().split():
        return True
    return any(_NEXT_CLASS.search(one.get("class", "") + " " + one.get("id", "")) for one in _with_parent(control))


def _leads_to_a_page(control: Element) -> bool:
    return any(map(_PAGED.search, _addresses(control)))


def _addresses(control: Element) -> list[str]:
    link = control.get("href", "")
    if link[:1] not in "#" and not link.startswith("javascript:"):
        return [link]
    return [link, *filter(None, [address_in(script_of(control))]), *addresses_of(control)]


def _steps_on(control: Element, document: Document, shown_as: int | None) -> bool:
    if shown_as == 1 or any(_BACK.search(f"{one.get('class')} {title_of(one)}") for one in _with_parent(control)):
        return False
    targets = filter(None, (link_target(address, document) for address in _addresses(control)))
    is_back = label_of(control).strip()[:1] in ("<", "‹", "«", "←")
    return not is_back and any(steps_on(document.page.source, target.url, shown_as) for target in targets)


def _box(control: Element) -> Element:
    """Return the nearest element that holds more than this control."""
    return next((one for one in control.iterancestors() if len(one) > 1), control)


def _is_in_pager(control: Element) -> bool:
    names = " ".join(f"{one.get('class')} {one.get('id')}" for one in islice(control.iterancestors(), 3))
    return bool(_PAGER_BOX.search(names)) and not _SLIDES.search(names)


def _follows_current(link: Element) -> bool:
    """Whether the number before this one in its row is one less, and is shown as the page that we are on."""
    number = number_shown(link) or 0
    cell = link
    while (parent := cell.getparent()) is not None and len(parent) == 1 and not (parent.text or "").strip():
        cell = parent
    before = next(cell.itersiblings(preceding=True), None)
    loose = (parent.text if parent is not None else "") if before is None else before.tail
    if digits := re.findall(r"\d{1,6}", loose or ""):
        return int(digits[-1]) == number - 1
    if before is None or cell.tag == "tr" or re.findall(r"\d+", label_of(before))[:1] != [str(number - 1)]:
        return False
    inside = list(islice(before.iter(), 10))
    is_link = any(one.get("href", "#") not in ("", "#", "javascript:;", "javascript:void(0)") for one in inside)
    return not is_link or any(one.get("aria-current") or _CURRENT.search(one.get("class", "")) for one in inside)
