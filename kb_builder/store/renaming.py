"""Telling a renamed class or property from a removed one and an added one."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import TypeVar

from kb_builder.ontology.schema import Class, Property, Schema

Term = TypeVar("Term", Class, Property)

_ALIKE_NAMES = 0.6


def find_renames(old: Schema, new: Schema) -> list[tuple[str, str]]:
    """Pairs of an old name and a new one. Without evidence there is no pair: old values must not go to a stranger."""
    classes = dict(_pairs(old.classes, new.classes))
    found = set(classes.items())
    for name, before in old.classes.items():
        if after := new.classes.get(classes.get(name, name)):
            found.update(_pairs(before.properties, after.properties))
    return sorted(found)


def _pairs(old: Mapping[str, Term], new: Mapping[str, Term]) -> Iterator[tuple[str, str]]:
    gone, come = sorted(old.keys() - new.keys()), sorted(new.keys() - old.keys())
    scored = [(_evidence(old[a], new[b], len(gone) == len(come) == 1), a, b) for a in gone for b in come]
    taken: set[str] = set()
    for score, before, after in sorted(scored, reverse=True):
        if score and taken.isdisjoint((before, after)):
            taken.update((before, after))
            yield before, after


def _evidence(old: Term, new: Term, alone: bool) -> float:
    if isinstance(old, Property):
        declared = old.iri in new.ancestors
        likeness = SequenceMatcher(None, old.name.casefold(), new.name.casefold()).ratio()
        alike = old.type.kind == new.type.kind and likeness >= _ALIKE_NAMES
    else:
        declared = False
        alike = bool(old.properties) and old.properties.keys() == new.properties.keys()
    shared = {word.casefold() for word in old.keywords} & {word.casefold() for word in new.keywords}
    return 100 * declared + len(shared) + 0.5 * (alone and alike)
