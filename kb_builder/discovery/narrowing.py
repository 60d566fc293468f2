"""Confining a page's labels to the box that holds them, which is quicker, and safe from a footer's "Phone:"."""

from dataclasses import replace

from kb_builder.discovery.readings import Reading
from kb_builder.wrappers.language import Field, Rule


def narrowed(reading: Reading) -> Rule:
    """Return the reading's rule, with a path for each label that reads the same from within it."""
    rule = reading.rule()
    if not reading.survey.whole_page:
        return rule
    paths: list[str] = []
    ways = {choice.field: _confined(choice.field, reading, paths) for choice in reading.choices if choice.field.label}
    return replace(rule, fields=tuple(ways.get(way, way) for way in rule.fields))


def _confined(way: Field, reading: Reading, paths: list[str]) -> Field:
    sample = reading.survey.sample
    wanted = [sheet.reader.read(way, spot) for sheet, spot in sample]
    for path in dict.fromkeys((*paths, *_boxes(way, reading))):
        confined = replace(way, path=path)
        if [sheet.reader.read(confined, spot) for sheet, spot in sample] == wanted:
            paths.append(path)
            return confined
    return way


def _boxes(way: Field, reading: Reading) -> list[str]:
    """Return paths to the marked boxes around the label, from the smallest that holds another title too."""
    for sheet, spot in reading.survey.sample:
        pairs = sheet.reader.pairs_in(spot.element)
        own = next((pair for pair in pairs if pair.title == way.label), None)
        if own is not None:
            outline = sheet.outline
            shared = {
                box
                for pair in pairs
                if pair.marked and pair is not own
                for box in (pair.element, *pair.element.iterancestors())
            }
            around = [
                box for box in (own.element, *own.element.iterancestors()) if box in shared and box in outline.size
            ]
            small = [
                box
                for box in around
                if outline.size[box] < 0.5 * outline.size[outline.root] or len(around) > 2 and box is around[0]
            ]
            return [outline.paths_to(box)[0] for box in small[:3]]
    return []
