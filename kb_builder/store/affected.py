"""What a change of ontology can affect, so that nothing else is derived again."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import or_, select

from kb_builder.store import tables
from kb_builder.store.batch import Batch
from kb_builder.store.naming import as_json
from kb_builder.store.rules import Rules
from kb_builder.values.types import ValueType

_MOST_SOUGHT = 50
"""Past this many names, searching for them saves little, and SQLite may refuse the query."""


class PropertyShape(NamedTuple):
    type: ValueType
    target: str | None
    functional: bool


class ClassShape(NamedTuple):
    """All of a class that derivation depends on. Labels and synonyms of titles are not part of it."""

    identity: object
    """What decides the ids and classes of its entities."""
    properties: Mapping[str, PropertyShape]


def shapes_of(rules: Rules) -> dict[str, ClassShape]:
    shapes = {}
    for name, of in rules.schema.classes.items():
        properties = {p.name: PropertyShape(p.type, p.target, p.functional) for p in of.properties.values()}
        key = [(part, properties[part]) for part in of.key]
        shapes[name] = ClassShape((of.ancestors, key, of.key_owner, rules.synonyms.get(of.key_owner)), properties)
    return shapes


def affected_pages(batch: Batch, new: Rules) -> list[int]:
    """The pages that new rules may read otherwise than the batch's: their records or requests use a changed name."""
    names = _with_former_names(_changed_names(shapes_of(batch.rules), shapes_of(new)), new)
    if len(names) > _MOST_SOUGHT:
        return batch.page_ids()
    if not names:
        return []
    pages, seen = tables.pages.c, tables.observations.c
    spelt = [as_json(name)[1:-1] for name in names]
    in_record = [seen.raw.contains(f'"{name}":', autoescape=True) for name in spelt]
    # A request names its subjects' classes, and what it fills in as "property" or "Class.property".
    forms = ('"{}"', '"{}.', '.{}"')
    in_request = [pages.setting.contains(form.format(name), autoescape=True) for name in spelt for form in forms]
    stating = select(seen.page).where(seen.raw.is_not(None), or_(seen.class_name.in_(names), *in_record))
    return batch.page_ids(or_(pages.id.in_(stating), *in_request))


def _changed_names(old: Mapping[str, ClassShape], new: Mapping[str, ClassShape]) -> set[str]:
    kept = old.keys() & new.keys()
    names = {name for name in {*old, *new} if name not in kept or old[name].identity != new[name].identity}
    links = {(name, held.target) for name in kept for held in new[name].properties.values()}
    # A link is stored as its target's id, which may in turn be part of a key.
    while linking := {name for name, target in links if target in names} - names:
        names |= linking
    for name in kept:
        for changed, held in old[name].properties.items() ^ new[name].properties.items():
            # A record may have a link that it does not name, by being nested.
            names.add(name if held.target else changed)
    return names


def _with_former_names(names: Collection[str], rules: Rules) -> set[str]:
    others = {name for pair in rules.renames for name in pair}
    return {*names, *(other for other in others if rules.name_among(other, names))}
