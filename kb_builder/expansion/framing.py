"""Finding the frame that a query's pages can be read without."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb_builder.expansion.fillers import Filler, fillers_in
from kb_builder.expansion.frames import LEAST_BYTES, NO_FRAME, Frame, shared_blocks
from kb_builder.expansion.reading import Recipe
from kb_builder.model import Page
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.pagers import pager_controls
from kb_builder.sites.paging import linked_requests, next_request
from kb_builder.sites.requests import PageRequest
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import PAGE, SOURCE, Wrapper
from kb_builder.wrappers.paths import select_elements

LEAST_PAGES = 3
MAX_PAGE_BYTES = 500_000
MAX_PARTS = 12
"""Shared blocks in a frame, and fillers."""

_MARK = "kb-filler"


def framed(recipe: Recipe, samples: Sequence[Page]) -> Recipe:
    """Return the recipe with a frame whose absence changes the outcome of none of these pages."""
    if len({page.body for page in samples}) < LEAST_PAGES or any(len(page.body) > MAX_PAGE_BYTES for page in samples):
        return replace(recipe, frame=NO_FRAME)
    query, whole = recipe.query, [_outcome(recipe, parse(page)) for page in samples]

    def is_idle(frame: Frame) -> bool:
        return all(_outcome(recipe, frame.parse(page)) == was for page, was in zip(samples, whole, strict=True))

    def idle_part(frame: Frame) -> Frame:
        if not any(frame) or is_idle(frame):
            return frame
        blocks = tuple(block for block in frame.blocks if is_idle(Frame((block,))))
        frame = Frame(blocks, tuple(filler for filler in frame.fillers if is_idle(Frame(blocks, (filler,)))))
        return frame if is_idle(frame) else NO_FRAME

    labels = [way.label for rule in recipe.wrapper.all_rules() for way in rule.fields]
    titles = [title for title in (*labels, query.nothing_found) if title]
    frame = idle_part(Frame(tuple(shared_blocks(samples, titles)[:MAX_PARTS])))
    # The words for "nothing found", and links to follow, may be in any text.
    if not (query.nothing_found or query.leads_to) and (fillers := _fillers(recipe.wrapper, frame, samples)):
        frame = idle_part(frame._replace(fillers=fillers))
    return replace(recipe, frame=frame)


def _outcome(recipe: Recipe, document: Document) -> object:
    site = recipe.site
    sent = PageRequest(site.name, recipe.query.name, document.page.source)
    onward = next_request(site, sent, document.page, document), linked_requests(site, sent, document)
    return apply_wrapper(recipe.wrapper, document).records, onward, document.context(), document.is_data


def _fillers(wrapper: Wrapper, frame: Frame, samples: Sequence[Page]) -> tuple[Filler, ...]:
    """Return those that no other text could make matter: the wrapper and the pager look neither in nor around them."""
    bodies = [frame.cut(page.body) for page in samples]
    candidates = list(fillers_in(bodies, LEAST_BYTES))
    if not candidates:
        return ()
    for number, tag in enumerate(filler.start_tag for filler in candidates):
        bodies = [body.replace(tag, b'%s %s="%d">' % (tag[:-1], _MARK.encode(), number)) for body in bodies]
    documents = [parse(page, body) for page, body in zip(samples, bodies, strict=True)]
    unplaced = {(rule, way.path, way.above) for rule in wrapper.all_rules() for way in rule.fields}
    clear = set(map(str, range(len(candidates))))
    for document in documents:
        reader = Reader(document)
        for rule, spot in apply_wrapper(wrapper, document).origins:
            unplaced -= {(rule, way.path, way.above) for way in rule.fields if reader.places(way, spot)}
        searched = set(_searched(wrapper, reader))
        holding = searched.union(*(element.iterancestors() for element in searched))
        blocks = document.root.findall(f".//*[@{_MARK}]")
        touched = [block for block in blocks if block in holding or not searched.isdisjoint(block.iterancestors())]
        clear &= {block.get(_MARK) for block in blocks} - {block.get(_MARK) for block in touched}
    # A path that has led nowhere on the samples may lead into a filler on another page.
    return () if unplaced else tuple(candidates[n] for n in sorted(map(int, clear))[:MAX_PARTS])


def _searched(wrapper: Wrapper, reader: Reader) -> Iterator[Element]:
    """Yield the elements in which their text decides what is found: labels, rows, headings and the pager."""
    document = reader.document
    yield from reader.pairs
    yield from pager_controls(document)
    for rule in wrapper.all_rules():
        paths = [way.above for way in rule.fields if way.above]
        paths += [way.path or PAGE for way in rule.fields if rule.records == PAGE and not way.label]
        paths += [rule.records] if rule.records not in (PAGE, SOURCE, ".") else []
        paths += [PAGE] if rule.match and rule.records == PAGE else []
        for path in paths:
            yield from select_elements(path, document.root, document)
