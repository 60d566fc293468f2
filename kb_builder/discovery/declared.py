"""Slots that a page declares for programs: JSON-LD, OpenGraph and other `<meta>` tags, JSON in scripts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from kb_builder.discovery.outline import step_of
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.roles import OTHER_THINGS, PAGE_TYPES, SAME_ROLE
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.slots import INHERITED, Sample, Slot, Title, read_slot
from kb_builder.ontology.lexicon import SURE
from kb_builder.ontology.words import words_of
from kb_builder.pages.embedded import LINKED_DATA
from kb_builder.pages.text import Element
from kb_builder.wrappers.language import DATA, Field
from kb_builder.wrappers.paths import quoted

_VALUE_KEYS = ("name", "text", "value")
"""In a nested JSON-LD node, these stand for the node."""
_MAY_BE_NODES = ("author", "brand", "publisher", "address", "manufacturer", "location")
_OF_ANY_NODE = ("description", "url", "image", "author", "datePublished", "sameAs")
"""In a nested node, these describe that node and not the subject."""
_OF_THE_PAGE = ("author",)
"""What is said of the page itself is probably true of its subject."""
_NOT_FORMER = "[not(priceType[contains(., 'Strikethrough') or contains(., 'ListPrice')])]"
_META, _SCRIPT = 0.55, 0.7
"""How surely a key there is a title of the page's subject, and not of the site or the visitor."""
MAX_SCRIPT_SLOTS = 60
MANY_ITEMS = 4


class _Way(NamedTuple):
    path: str
    fragility: float
    title: Title | None = None
    role: str | None = None


def declared_slots(sample: Sample, subject: Subject) -> list[Slot]:
    ways = {way.path: way for sheet, _ in sample for way in _ways(sheet, subject)}
    slots = []
    for way in ways.values():
        slot = read_slot(Field(path=way.path), sample, way.title)
        slots.append(replace(slot, role=way.role, fragility=way.fragility, elements=[[] for _ in sample]))
    return slots


def _ways(sheet: Sheet, subject: Subject) -> Iterator[_Way]:
    nodes = _top_nodes(sheet.document.data)
    own = _subject_node(nodes, subject)
    for node in nodes:
        for path, role in _leaves(node, _node_path(node), None, 0):
            if node is own:
                yield _Way(path, 0.05 * path.count("/"), _title(role, INHERITED), role)
            elif role in _OF_THE_PAGE and node.get("type") != "Review":
                yield _Way(path, 1.5, role=role)
    for meta in sheet.document.root.iterfind("head/meta[@content]"):
        attribute = next((name for name in ("itemprop", "property", "name") if meta.get(name)), None)
        if attribute:
            key = meta.get(attribute, "")
            title = _title(key.split(":")[:2][-1], _META)
            yield _Way(
                f"//meta[@{attribute}={quoted(key)}]/@content", 0.6, title, key if attribute == "itemprop" else None
            )
    for leaf in _script_leaves(sheet.data.elements, subject):
        yield _Way(f"{DATA}/{'/'.join(_steps(leaf))}", 1, _title(str(leaf.tag), _SCRIPT))
    yield _Way("head/title", 1)


def _title(key: str, trust: float) -> Title:
    return Title(" ".join(words_of(key)), trust)


def declared_types(sheet: Sheet) -> list[str]:
    """Return, as words, what the page declares its one subject to be."""
    root = sheet.document.root
    names = [node.get("type", "") for node in _top_nodes(sheet.document.data)]
    names += [str(name).rpartition("/")[2] for name in root.xpath("//@itemtype")]
    names += map(str, root.xpath("head/meta[@property='og:type']/@content"))
    return [" ".join(words_of(name)) for name, count in Counter(names).items() if count < 3]


def _top_nodes(data: Element) -> list[Element]:
    return [
        node
        for linked in data.iterfind(LINKED_DATA)
        for node in (
            linked,
            *linked.iterfind("graph"),
            *linked.iterfind("mainEntity"),
            *linked.iterfind("graph/mainEntity"),
        )
        if node.get("type")
    ][:50]


def _subject_node(nodes: list[Element], subject: Subject) -> Element | None:
    """Return the JSON-LD node that is the page's subject and has most of the class's properties."""
    roles = {role for sense in subject.senses for role in sense.roles}
    nodes = [node for node in nodes if not PAGE_TYPES & set(node.get("type", "").split())]

    def fit(node: Element) -> float:
        shared = roles & {SAME_ROLE.get(role, role) for _, role in _leaves(node, "", None, 0)}
        telling = {role for sense in subject.senses if not sense.common for role in sense.roles} & shared
        named = subject.words.search(" ".join(words_of(node.get("type", ""))))
        of_the_site = node.get("type") in ("Organization", "Person")
        return 3 * bool(named) + len(telling) + 0.3 * len(shared) - 2 * of_the_site

    best = max(nodes, key=fit, default=None)
    return best if best is not None and fit(best) >= 1.2 else None


def _leaves(node: Element, path: str, role: str | None, depth: int) -> Iterator[tuple[str, str]]:
    """Yield the path and the role of each value, down into the nodes that are parts of the subject."""
    for child in node[:200]:
        tag = str(child.tag)
        below = f"{path}/{step_of(child)}{_NOT_FORMER * (tag == 'priceSpecification')}"
        own = role if role and tag in _VALUE_KEYS else tag
        if not len(child):
            if not role or tag not in _OF_ANY_NODE:
                yield f"{below}[not(*)]" if tag in _MAY_BE_NODES else below, own
        elif depth < 2 and tag not in OTHER_THINGS and tag != "itemListElement":
            if child.get("type") == "PostalAddress":
                yield below, own
            yield from _leaves(child, below, own, depth + 1)


def _node_path(node: Element) -> str:
    return f"{DATA}/{'/'.join(_steps(node))}[@type={quoted(node.get('type', ''))}]"


def _script_leaves(elements: list[Element], subject: Subject) -> list[Element]:
    leaves = [
        element
        for element in elements[1:]
        if not len(element)
        and any(match.score >= SURE for match in subject.lexicon.match(" ".join(words_of(str(element.tag)))))
    ]
    own = (leaf for leaf in leaves[:1000] if _steps(leaf)[0] != LINKED_DATA and not _is_of_an_item(leaf))
    return list(islice(own, MAX_SCRIPT_SLOTS))


def _is_of_an_item(leaf: Element) -> bool:
    """Say whether it describes one of the things in a long array, and so not the page's subject."""
    item = next(leaf.iterancestors())
    alike = chain(item.itersiblings(str(item.tag)), item.itersiblings(str(item.tag), preceding=True))
    return len(item) > 1 and len(list(islice(alike, MANY_ITEMS))) == MANY_ITEMS


def _steps(element: Element) -> list[str]:
    return [step_of(up) for up in (element, *element.iterancestors())][-2::-1]
