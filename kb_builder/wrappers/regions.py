"""Finding a rule's records: elements, rows under a header, or runs of siblings."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from kb_builder.pages.tables import Cells, Header, titled_rows
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.wrappers.language import BLANK_LINE, LINE, Rule
from kb_builder.wrappers.paths import select_elements


@dataclass(slots=True)
class Spot:
    """The part of a page that holds one record."""

    element: Element
    anchor: Element
    """Where it stands in the page. For a run, `element` is a copy that stands nowhere."""
    header: Header | None = None
    cells: Cells = ()


def spots_of(
    rule: Rule, start: Element, document: Document, is_title: Callable[[str], bool] | None = None, least: int = 1
) -> Iterator[Spot]:
    """Yield the rule's records. With `is_title`, they are the rows under a header with `least` such titles."""
    elements = select_elements(rule.records, start, document)
    if is_title:
        for header, row, cells in titled_rows(elements, is_title, least, rule.across):
            yield Spot(row, row, header, cells)
    elif rule.starts:
        for container in elements:
            yield from _runs(container, rule.starts, document)
    else:
        for element in elements:
            yield Spot(element, element)


def _runs(container: Element, starts: str, document: Document) -> Iterator[Spot]:
    """Cut the container's content before each child that starts a record."""
    by_line = starts in (LINE, BLANK_LINE)
    if by_line:
        starters = {child for child in container if child.tag == "br" and (starts == LINE or _opens_blank_line(child))}
    else:
        starters = set(select_elements(starts, container, document))
    run = Spot(etree.Element("record"), container)
    run.element.text = container.text
    # What precedes the first starter is a record only where starters are mere separators.
    wanted = by_line or all(starter.tag in ("br", "hr") for starter in starters)
    for child in container:
        if child in starters:
            if wanted and _has_text(run.element):
                yield run
            run, wanted = Spot(etree.Element("record"), child), True
        if wanted:
            run.element.append(deepcopy(child))
    if wanted and starters and _has_text(run.element):
        yield run


def _opens_blank_line(element: Element) -> bool:
    following = element.getnext()
    return following is not None and following.tag == "br" and not (element.tail or "").strip()


def _has_text(element: Element) -> bool:
    return any(text.strip() for text in element.itertext())
