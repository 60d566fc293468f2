"""Finding the control that leads to a list's next page, in English and Chinese."""

import re
from collections.abc import Iterator
from itertools import islice

from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.values.remembering import Remembered

_WORDS = re.compile(
    r"(?:go ?to )?(?:the )?next(?: ?page)?(?: \d+)?(?: (?:results?|items|records|rows|entries))?"
    r"|older(?: posts| entries)?|(?:more|load more|show more) results|load more"
    r"|[下后後]一?[页頁]|次[页頁]|下\s*\d+\s*[条條]|加载更多|加載更多"
)
_CONTROLS = ("a", "link", "input", "button")
_ARROWS = (">", "›", "→", "❯", "▶", "►", "＞", "»", ">>")
_AROUND = " <>›»→❯▶►＞[]【】()（）|.…-"
_PAGED = re.compile(r"page|[?&/_-](?:p|pgn?|pn|start|offset|skip|from|cursor|after)[=/_-]?\d|[_-]\d+\.\w+$", re.I)
_NEXT_CLASS = re.compile(r"(?<![a-z])next|Next")
_OFF = re.compile(r"disabled", re.I)
_CURRENT = re.compile(r"\b(?:current|cur|active|selected|on|now|this)", re.I)
_NEXT_KEY = re.compile(r"next(?:[_-]?page)?(?:[_-]?(?:url|link|href))?", re.I)

_NEXT, _NUMBER, _ARROW, _OTHER = range(4)


def next_controls(document: Document) -> Iterator[Element]:
    """Yield the links and buttons that may lead to the next page, the surest first."""
    return (control for control in _candidates(document) if not _is_off(control))


def pager_controls(document: Document) -> Iterator[Element]:
    """Yield the links and buttons that look like parts of a pager, whether or not they lead anywhere on this page."""
    for control in document.root.iter(*_CONTROLS):
        label = _label(control)
        kinds = {_KINDS[label], _KINDS[control.get("aria-label") or control.get("title") or ""]}
        if kinds & {_NEXT, _NUMBER} or label.strip() in _ARROWS or _is_marked_next(control):
            yield control


def _candidates(document: Document) -> Iterator[Element]:
    numbers, arrows, declared = [], [], []
    for control in document.root.iter(*_CONTROLS):
        if control.get("rel"):
            declared.append(control)
        text = control.text
        kind = _KINDS[text if text and not len(control) else _label(control)]
        if kind == _OTHER:
            continue
        if kind == _NEXT:
            yield control
        elif kind == _NUMBER:
            numbers.append(control)
        else:
            arrows.append(control)
    for control in arrows:
        if _kind(control.get("aria-label") or control.get("title") or "") == _NEXT:
            yield control
    # A blog marks its next article with rel="next" too, and a slide show has its own arrows.
    yield from (one for one in arrows + declared if _is_marked_next(one) and _leads_to_a_page(one))
    yield from (one for one in numbers if _leads_to_a_page(one) and _follows_current(one))
    for arrow in _ARROWS if arrows else ():
        alike = [one for one in arrows if _label(one).strip() == arrow]
        # An arrow on every row opens that row.
        if len({one.get("href") for one in alike}) == 1 and _leads_to_a_page(alike[0]):
            yield alike[0]


def _kind(label: str) -> int:
    words = " ".join(label[:200].lower().split()).strip(_AROUND)
    if _WORDS.fullmatch(words) or _WORDS.fullmatch(words.replace(" ", "")):
        return _NEXT
    if len(words) < 7 and words.isdecimal():
        return _NUMBER
    return _OTHER if any(map(str.isalnum, words)) else _ARROW


_KINDS = Remembered(_kind)


def _label(control: Element) -> str:
    if control.tag == "input":
        pressable = control.get("type", "").lower() in ("submit", "button", "image")
        return control.get("alt") or control.get("value", "") if pressable else "field"
    text = "".join(control.itertext())
    return (
        text if text.strip() else " ".join(image.get("alt") or image.get("title", "") for image in control.iter("img"))
    )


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
    return bool(_PAGED.search(control.get("href", "")))


def _follows_current(link: Element) -> bool:
    """Whether the number before this one in its row is one less, and is shown as the page that we are on."""
    number = int(re.findall(r"\d+", _label(link))[0])
    cell = link
    while (parent := cell.getparent()) is not None and len(parent) == 1 and not (parent.text or "").strip():
        cell = parent
    before = next(cell.itersiblings(preceding=True), None)
    loose = (parent.text if parent is not None else "") if before is None else before.tail
    if digits := re.findall(r"\d{1,6}", loose or ""):
        return int(digits[-1]) == number - 1
    if before is None or cell.tag == "tr" or re.findall(r"\d+", _label(before))[:1] != [str(number - 1)]:
        return False
    inside = list(islice(before.iter(), 10))
    is_link = any(one.get("href", "#") not in ("", "#", "javascript:;", "javascript:void(0)") for one in inside)
    return not is_link or any(one.get("aria-current") or _CURRENT.search(one.get("class", "")) for one in inside)


def next_links_in_data(root: Element) -> Iterator[str]:
    """Yield the URLs that a JSON or XML page gives as its next page."""
    for element in root.iter("{*}*"):
        if element.get("rel") == "next" or _NEXT_KEY.fullmatch(str(element.tag)):
            link = (element.get("href") or element.findtext("href") or element.text or "").strip()
            if link.startswith(("http://", "https://", "/", "?")):
                yield link
