"""Finding a rule's records: elements, rows under a header, or runs of siblings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain

from lxml import etree

from kb_builder.pages.frozen import side_by_side
from kb_builder.pages.grids import Cells, cells_of
from kb_builder.pages.markup import xml_safe
from kb_builder.pages.notices import Notice, notice_in
from kb_builder.pages.tables import Header, are_data, titled_rows
from kb_builder.pages.text import Element, lines_of
from kb_builder.pages.tree import LIFTED, Document
from kb_builder.wrappers.delimited import shown, stretches
from kb_builder.wrappers.language import BLANK_LINE, LINE, Rule
from kb_builder.wrappers.paths import select_elements
from kb_builder.wrappers.phrases import parse_phrase
from kb_builder.wrappers.tokens import tokens_of

WRAPPING = frozenset({"div", "span", "font", "blockquote", "center", "section", "p", "b", "i"})


class NeedsLiftedRows(Exception):
    """The wrapper cannot be applied to a tree from which these rows were lifted."""


@dataclass(slots=True)
class Spot:
    """The part of a page that holds one record."""

    element: Element
    anchor: Element
    """Where it stands in the page. For a run, `element` is a copy that stands nowhere."""
    header: Header | None = None
    cells: Cells = ()
    texts: Sequence[str] = ()
    """Those of a lifted row's cells. It has no element of its own, and borrows that of the row before it."""
    given: Mapping[str, str] | None = None
    """The texts that finding the record has already cut out, by property."""
    source: str | None = None
    """Of a record between delimiters, the source in which nested ones are looked for."""
    is_doubtful: bool = False
    """Whether only two or more values would show that it is a record."""


def spots_of(
    rule: Rule, start: Element, document: Document, is_title: Callable[[str], bool] | None = None, least: int = 1
) -> Iterator[Spot]:
    """Yield the rule's records. With `is_title`, they are the rows under a header with `least` such titles."""
    elements = select_elements(rule.records, start, document)
    if is_title:
        rows = titled_rows(elements, is_title, 1 if rule.joined else least, rule.across)
        for header, row, cells in side_by_side(rows) if rule.joined else rows:
            blocks = header.blocks if rule.abreast else ()
            if blocks:
                yield from (Spot(row, row, own, cells[start : start + own.width]) for own, start in blocks)
            else:
                yield Spot(row, row, header, cells)
            if document.lifted and (lifted := document.lifted.get(row.get(LIFTED, ""))):
                if rule.across or rule.joined or blocks or len(cells) != len(row) or not are_data(lifted, header):
                    raise NeedsLiftedRows
                for texts in lifted:
                    yield Spot(row, row, header, (), texts)
    elif rule.match:
        for element in elements:
            yield from _matched(element, rule)
    elif rule.starts:
        columns = {_place_in_row(one) for one in elements if rule.starts == LINE and one.find("br") is not None} - {
            None
        }
        outer = set(elements) if rule.deep else set()
        for container in (one for one in elements if not outer or outer.isdisjoint(one.iterancestors())):
            if columns and container.find("br") is None and _place_in_row(container) in columns:
                yield Spot(container, container, is_doubtful=True)
            else:
                runs = _runs(container, rule.starts, rule.deep, document)
                yield from chain.from_iterable(map(_columns_of, runs)) if rule.across else runs
    else:
        for element in elements:
            yield Spot(element, element)


def _place_in_row(cell: Element) -> int | None:
    """Where cells have a record on each line, one with a single line holds a record too, unless in another column."""
    return sum(1 for _ in cell.itersiblings(preceding=True)) if cell.tag == "td" else None


def _columns_of(run: Spot) -> Iterator[Spot]:
    """Make a record of each column of a run of rows. A row of another width, such as a divider, is in none."""
    anchors = cells_of(run.anchor)
    rows = [cells for row in run.element if len(cells := cells_of(row)) == len(anchors)]
    for anchor, *cells in zip(anchors, *rows, strict=True):
        record = etree.Element("record")
        for cell in cells:
            etree.SubElement(record, "tr").append(cell)
        yield Spot(record, anchor)


def delimited_spots(rule: Rule, source: str, anchor: Element) -> Iterator[Spot]:
    names = [field.name for field in rule.fields if field.is_delimited]
    for stretch in stretches(rule, source):
        given = dict.fromkeys(names, "") | {name: shown(source[a:b]) for name, (a, b) in stretch.values.items()}
        text = shown(source[stretch.start : stretch.end]) if len(names) < len(rule.fields) else ""
        yield Spot(_holding(text), anchor, given=given, source=source[stretch.rest : stretch.end + 1])


def _matched(element: Element, rule: Rule) -> Iterator[Spot]:
    """Where two phrases match the same words, the earlier phrase has them."""
    tokens = tokens_of(tuple(lines_of(element)))
    phrases = [parse_phrase(text) for text in rule.match]
    blank = {name: "" for phrase in phrases for name, _, _ in phrase.slots}
    taken: set[int] = set()
    found = {}
    for start, end, values in (match for phrase in phrases for match in phrase.matches(tokens)):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            found[start] = Spot(_holding(tokens.between(start, end)), element, given=blank | values)
    return (found[start] for start in sorted(found))


def _holding(text: str) -> Element:
    element = etree.Element("record")
    element.text, *lines = xml_safe(text).split("\n")
    for line in lines:
        etree.SubElement(element, "br").tail = line
    return element


def _runs(container: Element, starts: str, deep: bool, document: Document) -> Iterator[Spot]:
    """Cut the container's content before each child that starts a record."""
    starters = _starters(container, starts, document)
    content = _unwrapped(container, starts, starters, document) if deep else [container.text or "", *container]
    run = Spot(etree.Element("record"), container)
    # What precedes the first starter is a record only where starters are mere separators.
    wanted = starts in (LINE, BLANK_LINE) or all(starter.tag in ("br", "hr") for starter in starters)
    for part in content:
        if part in starters:
            if wanted and _has_text(run.element):
                yield run
            run, wanted = Spot(etree.Element("record"), part), True
        if isinstance(part, str):
            _add_text(run.element, part)
        elif wanted:
            run.element.append(deepcopy(part))
    if wanted and _has_text(run.element) and (starters or _is_only_record(run.element, starts)):
        run.is_doubtful = not starters
        yield run


def _is_only_record(run: Element, starts: str) -> bool:
    """A list of one record has nothing to part it from another. Nor has a message that there is none."""
    is_box = next(run.iter("ul", "ol", "table", "div"), None) is not None
    lines = lines_of(run) if starts in (BLANK_LINE, "hr") and not is_box else []
    return len(lines) > 1 and notice_in(lines[:2]) in (Notice.BLANK, Notice.UNREAD)


def _starters(container: Element, starts: str, document: Document) -> set[Element]:
    if starts in (LINE, BLANK_LINE):
        return {child for child in container.iterchildren("br") if starts == LINE or _opens_blank_line(child)}
    return set(select_elements(starts, container, document))


def _unwrapped(container: Element, starts: str, starters: set[Element], document: Document) -> list[Element | str]:
    """Return its content, with each wrapper of records replaced by its own. Their starters join the `starters`."""
    content: list[Element | str] = []
    pending: list[Element | str] = [*reversed(container), container.text or ""]
    while pending:
        part = pending.pop()
        if isinstance(part, str) or part.tag not in WRAPPING or not (inner := _wrapped(part, starts, document)):
            content.append(part)
        else:
            starters |= inner
            pending += [part.tail or "", *reversed(part), part.text or ""]
    return content


def _wrapped(element: Element, starts: str, document: Document) -> set[Element]:
    """Return the starters in it. One that is all of its content is only a record's first part, marked up further."""
    while len(element) == 1 and element[0].tag in WRAPPING:
        element = element[0]
    return _starters(element, starts, document) if len(element) > 1 else set()


def _add_text(element: Element, text: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + text
    else:
        element.text = (element.text or "") + text


def _opens_blank_line(element: Element) -> bool:
    following = element.getnext()
    return following is not None and following.tag == "br" and not (element.tail or "").strip()


def _has_text(element: Element) -> bool:
    return any(text.strip() for text in element.itertext())
