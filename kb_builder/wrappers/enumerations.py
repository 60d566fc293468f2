"""Several values in one text, as people list them."""

import re
from itertools import chain

from kb_builder.regexes import on_use

MAX_LIST = 5000
"""Characters."""

_MORE = on_use(
    r"(?i)(?:^|[\s,，、/]+)(?:(?:and |& ?)?(?:et al\.?|etc\.?|(?:\+ ?)?\d{1,4} (?:more|others?))|and (?:more|others))$"
    r"|^(?:\+\d{1,3}|(?:(?:see|show|view) (?:all|more|full \w+)|more(?=[.…»> ]+$)|更多|展开(?:全部)?|等等?)[.…»> ]*)$"
    r"|\s+等$"
)
_PLAIN_SEPARATOR = on_use(r"\s*(?:[;；、|，]| / )\s*(?![^()（）]*[)）])")
_SEPARATOR = on_use(r"(?:,\s*(?:and |& )?| and | & )(?![^()]*\))")
_MARKS = on_use(r"(?<=[^\W\d_]{2})(?:\d\d?(?:,\d\d?)*[*†‡]*|[*†‡]+)(?=,| and | & |$)")
"""Raised after a name, they point to its affiliation."""
_PARTICLES = "van|von|de|der|den|del|della|da|di|du|dos|la|le|bin|al|el"
_WORD = r"[^\W\da-z_](?:[^\W\d]|['’.-])*+"
_INITIALS = r"(?:[A-Z]\.[ -]?){1,3}"
_NAME = on_use(
    rf"(?:{_WORD}(?: (?:(?:{_PARTICLES}) )*{_WORD}){{1,3}}|{_WORD}, {_INITIALS}|[\u3400-\u9fff·]{{2,12}})"
    r"(?:, \w[\w.]{1,4})?(?: ?\([^()]*\))?"
)
_PART_OF_NAME = on_use(rf"{_INITIALS}|(?:Jr|Sr|II|III|IV|Ph\.?D|M\.?D|Esq|Inc|Ltd|LLC|Co)\.?")
_OF_AUTHOR = on_use(r"(?i)^by:? (?=\S+ )| ?\((?:author|作者)\)$| 编?著$")


def without_more(values: list[str]) -> list[str]:
    """Leave out what says, at the end of a list, that it goes on: "et al.", "+2 more", 更多."""
    if not values or len(values[-1]) > MAX_LIST:
        return values
    last = values[-1][:-40] + _MORE.sub("", values[-1][-40:])
    # Alone, "+3" or "More…" may be the value.
    return [*values[:-1], last] if last else values[:-1] or values


def names_in(text: str) -> list[str]:
    """Part a list of people's names. A comma or "and" parts it only if all that stands around them are names."""
    if len(text) > MAX_LIST:
        return [text]
    return [*chain.from_iterable(map(_by_commas, filter(None, _PLAIN_SEPARATOR.split(text))))]


def _by_commas(text: str) -> list[str]:
    text = _OF_AUTHOR.sub("", text)
    names: list[str] = []
    for part in filter(None, map(str.strip, _SEPARATOR.split(_MARKS.sub("", text)))):
        if names and _PART_OF_NAME.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(_OF_AUTHOR.sub("", part))
    are_names = all(len(name) < 80 and _NAME.fullmatch(name) for name in names)
    return names if are_names and (names[1:] or re.search(r"[*†‡]$", text)) else [text]
