"""Following a column past a later header of its table that gives it another title."""

from kb_builder.discovery.regions import Region
from kb_builder.ontology.words import fold
from kb_builder.wrappers.fields import column_of
from kb_builder.wrappers.language import Field


def with_later_titles(fields: tuple[Field, ...], region: Region) -> tuple[Field, ...]:
    parents = {spot.header: spot.anchor.getparent() for _, spot in region.spots if spot.header}
    used = {fold(way.column) for way in fields if way.column}
    ways = []
    for way in fields:
        ways.append(way)
        places = {
            (parents[header], header.width): column.index
            for header in parents
            if way.column and (column := column_of(way, header.columns))
        }
        for header, parent in parents.items():
            index = places.get((parent, header.width)) if not column_of(way, header.columns) else None
            title = next((column.title for column in header.columns if column.index == index), None)
            if title and fold(title) not in used:
                ways.append(way._replace(column=title, nth=None, confidence=0.5))
    return tuple(dict.fromkeys(ways))
