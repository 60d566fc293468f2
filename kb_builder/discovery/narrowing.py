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
        confined = way._replace(path=path)
        if [sheet.reader.read(confined, spot) for sheet, spot in sample] == wanted:
            paths.append(path)
            return confined
    return way


def _boxes(way: Field, reading: Reading) -> list[str]:
    """Return paths to the boxes around the label, from the smallest that holds another title too."""
    labels = {choice.field.label for choice in reading.choices}
    for sheet, spot in reading.survey.sample:
        pairs = sheet.reader.pairs_in(spot.element)
        if own := next((pair for pair in pairs if pair.title == way.label), None):
            outline = sheet.outline
            others = [pair.element for pair in pairs if pair is not own and (pair.marked or pair.title in labels)]
            shared = {box for element in others for box in (element, *element.iterancestors())}
            around = [
                box for box in (own.element, *own.element.iterancestors()) if box in shared and box in outline.size
            ]
            return [outline.paths_to(box)[0] for box in around[:3] if box.tag not in ("html", "body")]
    return []
