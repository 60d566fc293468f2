"""A site's frame: the menus, adverts and footers that its pages share byte for byte.

They are often most of a page, so cutting them out before parsing saves most of the time that a page takes.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kb_builder.model import Page
from kb_builder.ontology.words import fold
from kb_builder.pages.tree import Document, parse

Frame = tuple[bytes, ...]
"""The contents of whole elements. The elements themselves stay, so that paths still count the same."""

LEAST_PAGES = 3
LEAST_BYTES = 200
MAX_BLOCKS = 12
MAX_PAGE_BYTES = 500_000

_CONTAINER = re.compile(rb"<(/?)(div|ul|ol|dl|table|nav|header|footer|aside|section|script|style|svg)\b[^<>]*>", re.I)


def parse_within(frame: Frame, page: Page) -> Document:
    """Leave out the blocks that the page has. One that differs by a byte is parsed like the rest."""
    body = page.body
    for block in frame:
        # Searching for a long text is slow, and its opening nearly always finds it.
        start = body.find(block[:LEAST_BYTES])
        if start >= 0 and (body.startswith(block, start) or (start := body.find(block, start)) >= 0):
            body = body[:start] + body[start + len(block) :]
    return parse(page) if len(body) == len(page.body) else replace(parse(replace(page, body=body)), page=page)


def frame_of(pages: Sequence[Page], titles: Sequence[str], outcome: Callable[[Document], object]) -> Frame:
    """Return the shared blocks that hold none of the titles, and whose absence changes the outcome of no page."""
    if len({page.body for page in pages}) < LEAST_PAGES or any(len(page.body) > MAX_PAGE_BYTES for page in pages):
        return ()
    first = pages[0]
    blocks: list[bytes] = []
    reached = 0
    for start, end in sorted(_contents(first.body), key=lambda span: (span[0], -span[1])):
        block = first.body[start:end]
        if start >= reached and all(page.body.count(block) == 1 for page in pages):
            blocks.append(block)
            reached = end
    texts = {block: re.split(r"\s*(?:[<>:：]\s*)+", block.decode(first.charset, "replace")) for block in blocks}
    untitled = [block for block in blocks if set(map(fold, titles)).isdisjoint(map(fold, texts[block]))]
    frame = tuple(sorted(untitled, key=len, reverse=True)[:MAX_BLOCKS])
    whole = [outcome(parse(page)) for page in pages] if frame else []

    def is_idle(some: Frame) -> bool:
        return all(outcome(parse_within(some, page)) == was for page, was in zip(pages, whole, strict=False))

    if is_idle(frame):
        return frame
    frame = tuple(block for block in frame if is_idle((block,)))
    return frame if is_idle(frame) else ()


def _contents(body: bytes) -> Iterator[tuple[int, int]]:
    opened: dict[bytes, list[int]] = {}
    for tag in _CONTAINER.finditer(body):
        starts = opened.setdefault(tag[2].lower(), [])
        if not tag[1]:
            starts.append(tag.end())
        elif starts and tag.start() - (start := starts.pop()) >= LEAST_BYTES:
            yield start, tag.start()
