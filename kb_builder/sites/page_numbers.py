"""The part of a URL or a form that counts pages or records."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote_plus, urlsplit

_PREFIX = r"(?:.*[.\[$])?_?"
PAGE_FIELD = re.compile(
    rf"{_PREFIX}(?:(?:cur|curr|current|now|to|go|goto|start)[_-]?)?"
    r"(?:p|pn|pgn?|paged?|page[_\[-]?(?:no|nr|num|number|index|idx|now)|current)\]?",
    re.I,
)
OFFSET_FIELD = re.compile(
    rf"{_PREFIX}(?:(?:start|first)(?:[_-]?(?:at|index|row|record|result))?|offset|skip|from|begin)\]?", re.I
)

_NAMED_IN_PATH = re.compile(r"(?<![a-z])(?:page|pg|pn|p)[/_=-]?([0-9]{1,6})(?![0-9])", re.I)
_ENDING_PATH = re.compile(r"([0-9]{1,6})(?=(?:\.[a-z]{2,5}|/)?$)", re.I)
_IDLE_IN_PATH = re.compile(r"(?:index|default)(?![a-z])|\.[a-z]{2,5}$|;jsessionid=.*|[/_-]", re.I)
_NUMBER = re.compile(r"[0-9]{1,9}")


class Place(NamedTuple):
    """Which list a URL shows, and where in it."""

    path: str
    fields: frozenset[tuple[str, str]]
    number: int | None
    is_offset: bool = False


def steps_on(here: str, there: str, shown_as: int | None = None) -> bool:
    """Say whether `there` is the page after `here` in the same list.

    A number that ends a path, as in /books/2, counts pages only if the link shows that page number.
    """
    now, then = _place(here), _place(there)
    if then.number is None and shown_as and (ending := _ENDING_PATH.search(urlsplit(there).path)):
        then = _place(there, _ENDING_PATH)
        is_same_list = then.path in (now.path, _place(here, _ENDING_PATH).path) and now.fields <= then.fields
        return is_same_list and shown_as - int(ending[1]) in (0, 1)
    if then.number is None or then.path != now.path or not now.fields <= then.fields:
        return False
    if then.is_offset:
        return then.number > (now.number or 1)
    if now.number is None:
        # Some count from 0. A link that sorts or filters goes back to page 1.
        return then.number == 2 or (then.number == 1 and (shown_as == 2 or now.fields == then.fields))
    return then.number == now.number + 1


def _place(url: str, in_path: re.Pattern[str] = _NAMED_IN_PATH) -> Place:
    parts = urlsplit(url)
    fields = dict(parse_qsl(parts.query, encoding="latin-1"))
    for kind in (PAGE_FIELD, OFFSET_FIELD):
        if name := next((name for name in fields if kind.fullmatch(name) and _NUMBER.fullmatch(fields[name])), None):
            number = int(fields.pop(name))
            return Place(_IDLE_IN_PATH.sub("", parts.path), frozenset(fields.items()), number, kind is OFFSET_FIELD)
    found = in_path.search(parts.path)
    path = parts.path[: found.start()] + parts.path[found.end() :] if found else parts.path
    return Place(_IDLE_IN_PATH.sub("", path), frozenset(fields.items()), int(found[1]) if found else None)


def field_among(encoded: str, kind: re.Pattern[str]) -> tuple[str, str] | None:
    """Return the name and the value of the first such field in a query string or a form."""
    return next((field for field in parse_qsl(encoded, keep_blank_values=True) if kind.fullmatch(field[0])), None)


def with_field(encoded: str, name: str, pair: str) -> str:
    """Put an encoded "name=value" in the place of that field, or after the others, which stay as they are written."""
    pairs = encoded.split("&") if encoded else []
    places = [place for place, one in enumerate(pairs) if unquote_plus(one.partition("=")[0]) == name]
    place = places[0] if places else len(pairs)
    return "&".join([*pairs[:place], pair, *pairs[place + 1 :]])
