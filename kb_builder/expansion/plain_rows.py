"""Plain rows: table rows with one text in each cell and markup that samples have shown. They need no parsing.

Of a run of them, the first and the last stay in the page. Those between are lifted out as texts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, islice, pairwise

from kb_builder.expansion.fillers import any_like
from kb_builder.model import Page
from kb_builder.pages.markup import shown_texts, simplified
from kb_builder.pages.text import text_of
from kb_builder.pages.tree import LIFTED, LiftedRows

STUDIED_ROWS = 100
MAX_SPELLINGS = 8
"""Of the tag at one place in a row."""

_IN_ROW = rb"td|a|abbr|b|center|code|div|em|font|h[1-6]|i|label|nobr|p|small|span|strong|time|u"
"""The tags that are simplified alike whatever their text."""
_ROW = re.compile(rb"<tr\b[^<>]*+>(?:[^<]*+</?(?:%s)\b[^<>]*+>){4,200}+\s*+</tr>" % _IN_ROW, re.I)
_TAG = re.compile(rb"<(/?\w+)[^<>]*>")
_SPANNING = re.compile(rb"\s(?:col|row)span", re.I)
_TEXT, _SPACE = rb"([^<]*+)", rb"[ \t\r\n]*+"


@dataclass(frozen=True)
class RowMarkup:
    pattern: bytes
    """With a group for the text of each cell."""

    @cached_property
    def _row(self) -> re.Pattern[bytes]:
        return re.compile(self.pattern)

    def lift(self, page: Page, body: bytes, lifted: dict[str, LiftedRows]) -> bytes:
        """Add each run's inner rows to `lifted`, and return the body without them, their place marked."""
        kept: list[bytes] = []
        reached = 0
        for first, *inner, last in self.runs(body):
            opening, mark = first.start() + len("<tr"), str(len(lifted))
            kept += body[reached:opening], f' {LIFTED}="{mark}"'.encode(), body[opening : first.end()]
            reached = last.start()
            texts = shown_texts(page, chain.from_iterable(map(re.Match.groups, inner)))
            lifted[mark] = list(zip(*[iter(texts)] * self._row.groups, strict=True))
        return b"".join([*kept, body[reached:]])

    def runs(self, body: bytes) -> list[list[re.Match[bytes]]]:
        runs: list[list[re.Match[bytes]]] = []
        reached = None
        for row in self._row.finditer(body):
            if row.start() != reached:
                runs.append([])
            runs[-1].append(row)
            reached = row.end()
        return [run for run in runs if len(run) > 2]


def row_markups(bodies: Sequence[bytes]) -> Iterator[RowMarkup]:
    """Yield one for each series of tags that makes a run of plain rows in these pages."""
    pattern_of = cache(any_like)
    rows = [list(_TAG.finditer(row[0])) for body in bodies for row in islice(_ROW.finditer(body), STUDIED_ROWS)]
    plain: dict[tuple[bytes, ...], list[Sequence[bytes]]] = {}
    for patterns, tags in {tuple(pattern_of(tag[0]) for tag in tags): tags for tags in rows}.items():
        if _is_plain(tags):
            plain.setdefault(tuple(tag[1].lower() for tag in tags), []).append(patterns)
    for names, alike in plain.items():
        spellings = [sorted(set(patterns)) for patterns in zip(*alike, strict=True)]
        if max(map(len, spellings)) <= MAX_SPELLINGS:
            pieces = zip(spellings, _gaps(names), strict=True)
            markup = RowMarkup(b"".join(b"(?:%s)%s" % (b"|".join(tags), gap) for tags, gap in pieces))
            if any(map(markup.runs, bodies)):
                yield markup


def _gaps(names: Sequence[bytes]) -> list[bytes]:
    """Return a pattern for what follows each tag. Only an element that holds no other has text."""
    return [_TEXT if following == b"/" + name else _SPACE for name, following in pairwise((*names, b""))]


def _is_plain(tags: Sequence[re.Match[bytes]]) -> bool:
    """Whether the parser, given a text for each place in the row, shows each as all of one cell."""
    gaps = _gaps([tag[1].lower() for tag in tags])
    probes = {place: f"t{place}" for place, gap in enumerate(gaps) if gap == _TEXT}
    row = "".join(tag[0].decode("latin-1") + probes.get(place, "") for place, tag in enumerate(tags))
    if len(probes) < 2 or _SPANNING.search(row.encode()) or _cell_texts(row) != [*probes.values()]:
        return False
    # An empty element may draw a tick.
    return not any(_cell_texts("".join(tag[0].decode("latin-1") for tag in tags)))


def _cell_texts(row: str) -> list[str]:
    return [*map(text_of, simplified(f"<table>{row}</table>", "").iterfind(".//tr/*"))]
