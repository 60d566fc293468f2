"""The names, labels and keywords of classes, properties and individuals."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from kb_builder.ontology.schema import Property
from kb_builder.ontology.triples import Triples
from kb_builder.ontology.vocabulary import LABELS, SCHEMAS, SYNONYMS, as_words, local_name, namespace_of
from kb_builder.values.words import NAME_WORDS


def describe(triples: Triples, iri: str, name: str) -> tuple[str, str, dict[str, str], tuple[str, ...]]:
    """The fields of a `Term`."""
    labels: dict[str, str] = {}
    for text in triples.texts(iri, *LABELS):
        labels.setdefault(text.language.partition("-")[0], text.value.strip())
    keywords = [word.strip() for word in triples.values(iri, *LABELS, *SYNONYMS)] + [as_words(local_name(iri))]
    return name, iri, labels, tuple(dict.fromkeys(filter(None, keywords)))


def roles_among(iris: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(local_name(iri) for iri in iris if iri.startswith(SCHEMAS)))


def distinct_names(iris: Sequence[str], prefixes: Mapping[str, str]) -> dict[str, str]:
    """Name each IRI by its local name; where two share one, the later gets its prefix or a number as well."""
    first = {local_name(iri): iri for iri in reversed(iris)}
    taken, names = set(first), {}
    for iri in iris:
        name = local = local_name(iri)
        if first[local] != iri:
            prefix = next((prefix for prefix, found in prefixes.items() if prefix and found == namespace_of(iri)), None)
            name, numbers = f"{prefix}_{local}" if prefix else local, count(2)
            while name in taken:
                name = f"{local}_{next(numbers)}"
            taken.add(name)
        names[iri] = name
    return names


def name_like(properties: Iterable[Property]) -> tuple[str, ...]:
    """The key of a class that declares none: its name, if it has one."""

    def rank(found: Property) -> int | None:
        if "name" in found.roles:
            return -1
        words = {as_words(found.name), *(label.casefold() for label in found.labels.values())}
        return next((position for position, word in enumerate(NAME_WORDS) if word in words), None)

    ranked = [(at, not p.functional, p.name) for p in properties if not p.target and (at := rank(p)) is not None]
    return (min(ranked)[-1],) if ranked else ()
