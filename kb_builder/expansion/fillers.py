"""Fillers: blocks such as "most read" and adverts, whose text differs from page to page while their markup stays."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

MAX_DEPTH = 12
MAX_TAGS = 200
MAX_CANDIDATES = 100

_NESTING = frozenset(b"div ul ol dl table nav header footer aside section".split())
_UNSEEN = rb"(?:!--.*?--|(?i:script\b.*?</script|style\b.*?</style))>"
_TAG = re.compile(rb"<(?:%s|((/?)([A-Za-z][\w-]*+)[^<>]*+>))" % _UNSEEN, re.S)
_NAMED = re.compile(rb"\s(?:class|id)\s*=", re.I)
_ATTRIBUTE = re.compile(rb"""(\s[\w:-]++=)("[^"]*+"|'[^']*+'|[^\s>]++)""")

Markup = dict[bytes, "Markup | None"]
"""A pattern for each tag that has stood in a block. With one that nests, what has stood in that."""


@dataclass(frozen=True)
class Filler:
    start_tag: bytes
    count: int
    """How often each sample has the tag. On a page that has it more or less often, it may stand for something else."""
    markup: Markup = field(compare=False)

    def cut(self, body: bytes) -> bytes:
        """Leave out the block, if it has only such tags and classes as the samples had there."""
        first, *rest = body.split(self.start_tag)
        contents = list(map(self._content.match, rest)) if len(rest) == self.count else []
        if not contents or not all(contents):
            return body
        return self.start_tag.join([first, *(content.string[content.end() :] for content in contents if content)])

    @cached_property
    def _content(self) -> re.Pattern[bytes]:
        return re.compile(rb"%s(?=<%s)" % (_content(self.markup), _end_tag(self.start_tag[1:])), re.S)


def fillers_in(bodies: Sequence[bytes], least_bytes: int) -> Iterator[Filler]:
    """Yield the blocks with a class or id that all the pages have, the largest first. Some may hold data."""
    markups: dict[bytes, Markup] = {}
    sizes: Counter[bytes] = Counter()
    for body in bodies:
        for start_tag, size, markup in _blocks(body):
            if _NAMED.search(start_tag):
                sizes[start_tag] += size
                _merge(markups.setdefault(start_tag, {}), markup)
    for start_tag, size in sizes.most_common(MAX_CANDIDATES):
        count, *others = {body.count(start_tag) for body in bodies}
        if not others and size >= least_bytes * len(bodies) and _size(markups[start_tag]) <= MAX_TAGS:
            yield Filler(start_tag, count, markups[start_tag])


def _blocks(body: bytes) -> Iterator[tuple[bytes, int, Markup]]:
    """Yield the start tag, size and markup of each block that is closed properly and is not too deep."""
    opened: list[tuple[re.Match[bytes], Markup]] = []
    for tag in _TAG.finditer(body):
        name = (tag[3] or b"").lower()
        if name in _NESTING and not tag[2]:
            opened = [*opened[1 - MAX_DEPTH :], (tag, {})]
        elif name in _NESTING and opened and opened[-1][0][3].lower() == name:
            start, markup = opened.pop()
            yield start[0], tag.start() - start.end(), markup
            if opened:
                _merge(opened[-1][1], {any_like(start[1]): markup})
        elif name in _NESTING:
            opened = []
        elif opened:
            opened[-1][1][any_like(tag[1]) if name else _UNSEEN] = None


def any_like(tag: bytes) -> bytes:
    """Return a pattern for the tag with other numbers in its class and id, and other values in its attributes.

    Its style stays, since that may hide it.
    """
    first, *rest = _ATTRIBUTE.split(tag)
    pattern = re.escape(first)
    for name, value, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if _NAMED.match(name):
            value = re.sub(rb"\d+", rb"\\d++", re.escape(value))
        elif name.strip().lower() == b"style=":
            value = re.escape(value)
        else:
            value = b"%c[^%c]*+%c" % ((value[0],) * 3) if value[0] in b"\"'" else rb"[^\s>]++"
        pattern += re.escape(name) + value + re.escape(after)
    return pattern


def _merge(into: Markup, markup: Markup) -> None:
    for tag, inner in markup.items():
        known = into.setdefault(tag, None if inner is None else {})
        if inner and known is not None:
            _merge(known, inner)


def _size(markup: Markup) -> int:
    return sum(1 + _size(inner or {}) for inner in markup.values())


def _content(markup: Markup) -> bytes:
    """Nothing in the pattern backtracks, so it takes time in proportion to the block."""
    tags = [
        tag if inner is None else b"%s%s<%s" % (tag, _content(inner), _end_tag(tag)) for tag, inner in markup.items()
    ]
    return rb"[^<]*+(?:<(?>%s)[^<]*+)*+" % b"|".join(tags) if tags else rb"[^<]*+"


def _end_tag(tag: bytes) -> bytes:
    return b"/%s>" % re.split(rb"\W", tag, maxsplit=1)[0]
