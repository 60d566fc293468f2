"""The ontology's named individuals in a query. In the data they are entities, whose IRIs come from their keys."""

from collections.abc import Mapping

from kb_builder.query.jobs import SparqlQuery
from kb_builder.query.names import ONTOLOGY_GRAPH
from kb_builder.query.tokens import declared_prefixes, tokens
from kb_builder.store.naming import ENTITY_PREFIX


def with_entities(query: SparqlQuery, prefixes: Mapping[str, str], individuals: Mapping[str, str]) -> SparqlQuery:
    """Put each individual's entity in its place, except where the query reads the ontology's own triples."""
    if not individuals or ONTOLOGY_GRAPH in query.default_graphs:
        return query
    text, prefixes = query.text, {**prefixes, **declared_prefixes(query.text)}
    pieces: list[str] = []
    end = depth = 0
    before = previous = ""
    for token in tokens(text):
        term = _iri(token[0], prefixes) or token[0].upper()
        if (previous, term) == ("FROM", ONTOLOGY_GRAPH):
            return query
        if depth or (before, previous) == ("GRAPH", ONTOLOGY_GRAPH):
            depth += (term == "{") - (term == "}")
        elif term in individuals and before != "PREFIX":
            pieces += [text[end : token.start()], f"<{ENTITY_PREFIX}{individuals[term]}>"]
            end = token.end()
        before, previous = previous, term
    return query._replace(text="".join(pieces) + text[end:], as_written=query.as_written or text)


def _iri(word: str, prefixes: Mapping[str, str]) -> str | None:
    if word.startswith("<") and word.endswith(">"):
        return word[1:-1]
    prefix, colon, name = word.partition(":")
    return prefixes[prefix] + name.replace("\\", "") if colon and prefix in prefixes else None
