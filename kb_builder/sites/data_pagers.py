"""What a JSON or XML page says of its next page: a URL, a cursor, or how far it is in its list."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kb_builder.pages.text import Element
from kb_builder.sites.page_numbers import OFFSET_FIELD, PAGE_FIELD, field_among

_LINK = re.compile(r"(?:hydra|odata|meta)?next(?:page|records)?(?:url|uri|link|href)?")
_CURSOR = re.compile(r"next(?:page)?(?:cursor|token)|endcursor|after")
_CURSOR_FIELD = re.compile(r"(?:page|next)?_?(?:cursor|token)|after", re.I)
_MORE = re.compile(r"has(?:more|next)(?:pages?)?|more")
_LAST = re.compile(r"last|is(?:end|last(?:page)?)")
_PAGES = re.compile(r"(?:total|all|max|nb|num)pages?|page(?:count|total)|pages|lastpage")
_TOTAL = re.compile(r"total(?:count|num|results|records?|rows|items|elements|hits|size)?|recordcount|numfound|count")
_SIZE = re.compile(r"(?:page)?size|perpage|limit|rows|maxresults")
_NEXT_NUMBER = re.compile(r"next(?:page)?")
_MAX_KEYS = 200


class Further(NamedTuple):
    """The field to send for the next page. It has no name if the page says only that there is one."""

    name: str | None
    value: str


def next_links_in_data(root: Element) -> Iterator[str]:
    for element in root.iter("{*}*"):
        is_relation = element.tag == "rel" and element.text == "next"
        holder = element.getparent() if is_relation else element
        if holder is not None and (is_relation or element.get("rel") == "next" or _LINK.fullmatch(_key(element))):
            link = (holder.get("href") or holder.findtext("href") or holder.text or "").strip()
            if link.startswith(("http://", "https://", "/", "?")):
                yield link


def further_in_data(root: Element, sent: str) -> Further | None:
    """`sent` is the request's encoded fields, whose names are used again where they fit."""
    said, shown = _envelope(root)

    def entry(kind: re.Pattern[str], like: str) -> tuple[str, str] | None:
        fitting = (one for one in said if kind.fullmatch(_key(one)) and re.fullmatch(like, one.text or ""))
        return next(((str(one.tag).lstrip("_"), one.text or "") for one in fitting), None)

    def number(kind: re.Pattern[str]) -> int | None:
        return int(found[1]) if (found := entry(kind, "[0-9]{1,9}")) else None

    def place(kind: re.Pattern[str]) -> tuple[str, int] | None:
        found = field_among(sent, kind)
        found = found if found and re.fullmatch("[0-9]{1,9}", found[1]) else entry(kind, "[0-9]{1,9}")
        return (found[0], int(found[1])) if found else None

    if shown < 2 or entry(_MORE, "false|0") or entry(_LAST, "true"):
        return None
    if cursor := entry(_CURSOR, r"(?!0$|false$)\S{1,2000}"):
        own = re.sub(r"^(?:next|end)_?(.)", lambda start: start[1].lower(), cursor[0])
        is_sent = (field := field_among(sent, _CURSOR_FIELD)) and field[0] != "token"
        return Further(field[0] if field and is_sent else own, cursor[1])
    page, offset = place(PAGE_FIELD), place(OFFSET_FIELD)
    pages, total, size, following = map(number, (_PAGES, _TOTAL, _SIZE, _NEXT_NUMBER))
    goes_on = bool(entry(_MORE, "true|1") or entry(_LAST, "false") or following)
    if offset and (field_among(sent, OFFSET_FIELD) or not page):
        reached = offset[1] + min(shown, size or shown)
        return Further(offset[0], str(reached)) if goes_on or reached < (total or 0) else None
    current = page[1] if page else 1
    if not (page or size or goes_on) and shown % 5:  # An entity's own "pages" or "total", beside a list of its parts.
        return None
    if goes_on or (current < pages if pages else max(current, 1) * max(shown, size or 0) < (total or 0)):
        return Further(page[0] if page else "page" if following else None, str(following or current + 1))
    return None


def _key(element: Element) -> str:
    return str(element.tag).replace("_", "").replace("-", "").lower()


def _envelope(root: Element) -> tuple[list[Element], int]:
    """Return the values that stand outside any list, and the length of the list that holds most."""
    said: list[Element] = []
    fullest = (0, 0)
    pending = [root]
    while pending:
        holder = pending.pop(0)
        counts, sizes = Counter(one.tag for one in holder), Counter[object]()
        for one in holder:
            if counts[one.tag] > 1:
                sizes[one.tag] += sum(1 for _ in one.iter())
            elif len(pending) < _MAX_KEYS and len(said) < _MAX_KEYS:
                (pending if len(one) else said).append(one)
        fullest = max([fullest, *((sizes[tag], count) for tag, count in counts.items() if count > 1)])
    return said, fullest[1]
