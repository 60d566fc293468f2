"""The keywords that an ontology only implies: "price" by `hasPrice`, and each word of the synonym "cost, fare"."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kb_builder.ontology.schema import Property
from kb_builder.ontology.vocabulary import as_words, local_name

_VERBS = ("has", "is")
_TOO_VAGUE = ("", "number", "no", "a", "of")
"""A column headed "No." counts the rows, and is no `trainNumber`."""
_BETWEEN_SYNONYMS = re.compile(r"\s*[,，、;；|]\s*")
_NOT_A_LIST = re.compile(r"[\d(（]")
_CAMEL_CASE = re.compile(r"[a-z]+[A-Z_]\w*")


def with_implied(properties: Mapping[str, Property], class_names: Sequence[str]) -> dict[str, Property]:
    """Add those that could mean no other property of the class. `class_names` are its own and its ancestors'."""
    implied = {name: list(_implied(held, class_names)) for name, held in properties.items()}
    uses = Counter(
        word for name, held in properties.items() for word in {*map(str.casefold, (*held.keywords, *implied[name]))}
    )
    found = {}
    for name, held in properties.items():
        known = {*_TOO_VAGUE, *map(str.casefold, held.keywords)}
        new = {folded: word for word in implied[name] if uses[folded := word.casefold()] == 1 and folded not in known}
        found[name] = replace(held, keywords=(*held.keywords, *new.values()), implied=(*new.values(),)) if new else held
    return found


def _implied(held: Property, class_names: Sequence[str]) -> Iterator[str]:
    leads = (*_VERBS, *map(as_words, class_names))
    yield _without(as_words(local_name(held.iri)), leads)
    for word in held.keywords:
        if word in held.labels.values():
            yield _without(as_words(word), leads) if _CAMEL_CASE.fullmatch(word) else _without(word, _VERBS)
        elif not _NOT_A_LIST.search(word):
            yield from _BETWEEN_SYNONYMS.split(word)


def _without(words: str, leads: Sequence[str]) -> str:
    for lead in leads:
        words = words.removeprefix(f"{lead} ")
    return words
