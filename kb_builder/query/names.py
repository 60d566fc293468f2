"""The IRIs that the product adds to the ontology's, and how IRIs are written for people."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

from kb_builder.errors import did_you_mean
from kb_builder.files.text import line_of
from kb_builder.ontology.vocabulary import OWL, PREFIXES, RDF, RDFS, SKOS, namespace_of
from kb_builder.query.tokens import declared_prefixes, tokens
from kb_builder.store.naming import ENTITY_PREFIX

if TYPE_CHECKING:
    from kb_builder.ontology.schema import Schema

KB = "urn:kb:"
ONTOLOGY_GRAPH = KB + "ontology"
PROVENANCE_GRAPH = KB + "provenance"
PROV = "http://www.w3.org/ns/prov#"
TYPE = RDF + "type"

_MOST_CHECKED = 20


def prefixes_of(schema: "Schema") -> dict[str, str]:
    """The ontology's own prefixes and the usual ones. Unless it is declared, ":" is where most classes are."""
    namespaces = Counter(namespace_of(found.iri) for found in schema.classes.values())
    main = {"": namespaces.most_common(1)[0][0]} if namespaces else {}
    return {**PREFIXES, "prov": PROV, "kb": KB, "entity": ENTITY_PREFIX, **main, **schema.prefixes}


def shorten(iri: str, prefixes: Mapping[str, str]) -> str:
    """Spell an IRI as a query would."""
    for prefix, namespace in prefixes.items():
        if iri.startswith(namespace) and re.fullmatch(r"\w[\w-]*", name := iri.removeprefix(namespace)):
            return f"{prefix}:{name}"
    return f"<{iri}>"


def graphs_named(text: str) -> set[str]:
    """What follows each GRAPH and FROM in a query, as it is written."""
    if not re.search("graph|from", text, re.IGNORECASE):
        return set()
    words = [token[0] for token in tokens(text) if token[0].upper() != "NAMED"]
    return {graph for word, graph in pairwise(words) if word.upper() in ("GRAPH", "FROM")}


def likely_slips(text: str, prefixes: Mapping[str, str], terms: Collection[str]) -> Iterator[str]:
    """Yield a note for each term with which a valid query silently matches nothing."""
    prefixes = {**prefixes, **declared_prefixes(text)}
    seen = set(terms)
    namespaces = None
    for token in tokens(text):
        prefix, _, name = token[0].partition(":")
        if token.lastgroup != "word" or not name or prefix not in prefixes:
            continue
        namespace = prefixes[prefix]
        if namespace + name in seen or len(seen) >= len(terms) + _MOST_CHECKED:
            continue
        seen.add(namespace + name)
        namespaces = namespaces or {namespace_of(iri) for iri in terms}
        place = f"Line {line_of(text, token.start())}"
        if namespace in namespaces:
            near = did_you_mean(token[0], (shorten(iri, {prefix: namespace}) for iri in terms))
            yield f"{place}: {token[0]} is not a class or property of the ontology.{near}"
        elif namespace in (OWL, RDFS, SKOS) and not graphs_named(text):
            yield f"{place}: to ask about the ontology, put {token[0]} inside GRAPH kb:ontology {{ … }}."
