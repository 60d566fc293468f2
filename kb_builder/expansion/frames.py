"""A site's frame: the menus, adverts and footers around what its pages are about.

They are often most of a page, so cutting them out before parsing saves most of the time that a page takes.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb_builder.expansion.fillers import Filler
from kb_builder.expansion.plain_rows import RowMarkup
from kb_builder.model import Page
from kb_builder.ontology.words import fold
from kb_builder.pages.tree import Document, LiftedRows, parse

LEAST_BYTES = 200

_CONTAINER = re.compile(rb"<(/?)(div|ul|ol|dl|table|nav|header|footer|aside|section|script|style|svg)\b[^<>]*>", re.I)


class Frame(NamedTuple):
    """The contents of whole elements. The elements themselves stay, so that paths still count the same."""

    blocks: tuple[bytes, ...] = ()
    """Those that pages share byte for byte. One that differs by a byte is parsed like the rest."""
    fillers: tuple[Filler, ...] = ()
    rows: tuple[RowMarkup, ...] = ()

    def cut(self, body: bytes) -> bytes:
        for block in self.blocks:
            # Searching for a long text is slow, and its opening nearly always finds it.
            start = body.find(block[:LEAST_BYTES])
            if start >= 0 and (body.startswith(block, start) or (start := body.find(block, start)) >= 0):
                body = body[:start] + body[start + len(block) :]
        for filler in self.fillers:
            body = filler.cut(body)
        return body

    def parse(self, page: Page) -> Document:
        body = self.cut(page.body)
        lifted: dict[str, LiftedRows] = {}
        for markup in self.rows:
            body = markup.lift(page, body, lifted)
        return parse(page, body, lifted)


NO_FRAME = Frame()


def shared_blocks(pages: Sequence[Page], titles: Sequence[str]) -> list[bytes]:
    """Return the blocks that each page has once and that hold none of the titles, the largest first."""
    first = pages[0]
    blocks: list[bytes] = []
    reached = 0
    for start, end in sorted(_contents(first.body), key=lambda span: (span[0], -span[1])):
        block = first.body[start:end]
        if start >= reached and all(page.body.count(block) == 1 for page in pages):
            blocks.append(block)
            reached = end
    texts = {block: re.split(r"\s*(?:[<>:：]\s*)+", first.decoded(block)) for block in blocks}
    untitled = [block for block in blocks if set(map(fold, titles)).isdisjoint(map(fold, texts[block]))]
    return sorted(untitled, key=len, reverse=True)


def _contents(body: bytes) -> Iterator[tuple[int, int]]:
    opened: dict[bytes, list[int]] = {}
    for tag in _CONTAINER.finditer(body):
        starts = opened.setdefault(tag[2].lower(), [])
        if not tag[1]:
            starts.append(tag.end())
        elif starts and tag.start() - (start := starts.pop()) >= LEAST_BYTES:
            yield start, tag.start()
