"""The regions around texts that are like a class's examples, wherever on the page they stand."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.regions import Region, Sheet, region_for
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.pages.text import Element
from kb_builder.wrappers.language import BLANK_LINE, Rule

LEAST_ALIKE = 3
ALIKE = 0.7
MAX_TEXT = 200


def regions_like_examples(sheets: Sequence[Sheet], subject: Subject) -> Iterator[Region]:
    """Yield the list and the runs that hold the most such texts in one kind of element, one to a record."""
    outline = sheets[0].outline
    senses = [sense for sense in subject.senses if sense.shape == "name" and (sense.examples.texts or sense.known)]
    values = max((alike for sense in senses for alike in _alike(outline, sense)), key=len, default=[])
    if len(set(map(outline.text, values))) < LEAST_ALIKE:
        return
    parts = _parts_around(values)
    step = Counter(_step(part, parts) for part in parts).most_common(1)[0][0]
    parts = [part for part in parts if _step(part, parts) == step]
    boxes = list(dict.fromkeys(outline.parent[part] for part in parts))
    around = outline.path_to_all(boxes) if boxes[1:] else outline.paths_to(boxes[0])[0]
    rules = [Rule("", (), f"{around}/{step}"), Rule("", (), around, step)]
    rules += [Rule("", (), around, BLANK_LINE)] * (boxes[0].find("br") is not None)
    regions = (region_for(rule, "run" if rule.starts else "list", sheets) for rule in rules)
    yield from (region for region in regions if len(region.spots) >= LEAST_ALIKE)


def _alike(outline: Outline, sense: Sense) -> list[list[Element]]:
    """Return the elements whose text is like the property's, by their markup."""
    found: dict[object, list[Element]] = {}
    for element in outline.elements[1:]:
        text = " ".join((element.text or "").split()) if outline.size[element] <= MAX_TEXT else ""
        if text and (text.casefold() in sense.known or sense.examples.likeness(text) >= ALIKE):
            found.setdefault((element.tag, element.get("class"), outline.parent[element].tag), []).append(element)
    return list(found.values())


def _parts_around(values: list[Element]) -> list[Element]:
    """Return the largest element around each value that holds no other, as deep above it as most are."""
    held = Counter(up for value in values for up in value.iterancestors())
    lines = [[value, *(up for up in value.iterancestors() if held[up] == 1)] for value in values]
    height = Counter(map(len, lines)).most_common(1)[0][0]
    return [line[:height][-1] for line in lines]


def _step(part: Element, parts: list[Element]) -> str:
    return next((mark for mark in marks_of(part) if mark in marks_of(parts[len(parts) // 2])), step_of(part))
