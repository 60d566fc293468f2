"""Finding the frame that a query's pages can be read without."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from kb_builder.expansion.fillers import Filler, fillers_in
from kb_builder.expansion.frames import LEAST_BYTES, NO_FRAME, Frame, shared_blocks
from kb_builder.expansion.plain_rows import row_markups
from kb_builder.expansion.reach import readers_after, reads_rows_only_by_column, searched, touched
from kb_builder.expansion.reading import Recipe, extracted
from kb_builder.model import Page
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.links import linked_requests
from kb_builder.sites.pagers import pager_controls
from kb_builder.sites.paging import way_on
from kb_builder.sites.requests import PageRequest
from kb_builder.wrappers.language import Wrapper

LEAST_PAGES = 3
MAX_PAGE_BYTES = 500_000
MAX_PARTS = 12
"""Of each kind in a frame."""

_MARK = "kb-filler"


def framed(recipe: Recipe, samples: Sequence[Page]) -> Recipe:
    """Return the recipe with a frame whose absence changes the outcome of none of these pages."""
    if len({page.body for page in samples}) < LEAST_PAGES or any(len(page.body) > MAX_PAGE_BYTES for page in samples):
        return replace(recipe, frame=NO_FRAME)
    query, whole = recipe.query, [_outcome(recipe, parse(page)) for page in samples]

    def is_idle(frame: Frame) -> bool:
        return all(_outcome(recipe, frame.parse(page)) == was for page, was in zip(samples, whole, strict=True))

    def with_idle(frame: Frame, kind: str, parts: Iterable[object]) -> Frame:
        def having(some: Iterable[Any]) -> Frame:
            return Frame(**frame._asdict() | {kind: tuple(some)})

        parts = list(islice(parts, MAX_PARTS))
        if not parts or is_idle(having(parts)):
            return having(parts)
        fewer = having(part for part in parts if is_idle(having([part])))
        return fewer if is_idle(fewer) else frame

    labels = [way.label for rule in recipe.wrapper.all_rules() for way in rule.fields]
    titles = [title for title in (*labels, query.nothing_found) if title]
    frame = with_idle(NO_FRAME, "blocks", shared_blocks(samples, titles))
    # The words for "nothing found", and links to follow, may be in any text.
    if not (query.nothing_found or query.leads_to):
        frame = with_idle(frame, "fillers", _fillers(recipe.wrapper, frame, samples))
        if reads_rows_only_by_column(recipe.wrapper, map(frame.parse, samples)):
            frame = with_idle(frame, "rows", row_markups([frame.cut(page.body) for page in samples]))
    return replace(recipe, frame=frame)


def _outcome(recipe: Recipe, document: Document) -> object:
    site = recipe.site
    sent = PageRequest(site.name, recipe.query.name, document.page.source)
    onward = way_on(site, sent, document), linked_requests(site, sent, document)
    return extracted(recipe, document).records, onward, document.context(), document.is_data


def _fillers(wrapper: Wrapper, frame: Frame, samples: Sequence[Page]) -> list[Filler]:
    """Return those that no other text could make matter: the wrapper and the pager look neither in nor around them."""
    bodies = [frame.cut(page.body) for page in samples]
    candidates = list(fillers_in(bodies, LEAST_BYTES))
    if not candidates:
        return []
    for number, tag in enumerate(filler.start_tag for filler in candidates):
        bodies = [body.replace(tag, b'%s %s="%d">' % (tag[:-1], _MARK.encode(), number)) for body in bodies]
    readers = readers_after(wrapper, map(parse, samples, bodies))
    clear = set(map(str, range(len(candidates)))) if readers else set()
    for reader in readers:
        blocks = reader.document.root.findall(f".//*[@{_MARK}]")
        reached = touched(blocks, [*searched(wrapper.all_rules(), reader), *pager_controls(reader.document)])
        clear &= {block.get(_MARK) for block in blocks} - {block.get(_MARK) for block in reached}
    return [candidates[n] for n in sorted(map(int, clear))]
