"""Queries to start from, written for whatever the ontology describes."""

import re
from collections.abc import Iterator

from kb_builder.ontology.schema import Class, Property, Schema, Term
from kb_builder.query.names import prefixes_of, shorten
from kb_builder.query.saved import SavedQuery

_MOST_COLUMNS = 8
_WORDS = {
    "count": {"en": "How many entities each class has", "zh": "各类实体的数量"},
    "list": {"en": "{0}: the first 100", "zh": "{0}：前 100 条"},
    "group": {"en": "{0}: how many for each {1}", "zh": "{0}：按{1}计数"},
    "sources": {"en": "Where facts came from", "zh": "事实的来源"},
    "labels": {"en": "The ontology's classes and their labels", "zh": "本体中的类及其标签"},
}
_COUNT = """\
SELECT ?class (COUNT(*) AS ?entities)
WHERE { ?entity a ?class }
GROUP BY ?class
ORDER BY DESC(?entities)"""
_SOURCES = """\
SELECT ?entity ?property ?value ?page ?seen
WHERE {
  GRAPH kb:provenance { ?source prov:atLocation ?page ; kb:lastSeen ?seen }
  GRAPH ?source { ?entity ?property ?value }
}
LIMIT 100"""
_LABELS = """\
SELECT ?class ?label
WHERE { GRAPH kb:ontology { ?class a owl:Class ; rdfs:label ?label } }
ORDER BY ?class"""


def example_queries(schema: Schema, language: str) -> Iterator[SavedQuery]:
    def described(name: str, words: str, text: str, *terms: Term) -> SavedQuery:
        pattern = _WORDS[words].get(language, _WORDS[words]["en"])
        return SavedQuery(name, pattern.format(*(term.label(language) for term in terms)), text)

    writer = _Writer(schema)
    yield described("count", "count", _COUNT)
    for found in schema.classes.values():
        yield described(f"list-{found.name}", "list", writer.listing(found), found)
        if link := next((held for held in found.properties.values() if held.target), None):
            yield described(f"group-{found.name}", "group", writer.grouping(found, link), found, link)
    yield described("sources", "sources", _SOURCES)
    yield described("labels", "labels", _LABELS)


class _Writer:
    def __init__(self, schema: Schema) -> None:
        self.schema, self.prefixes = schema, prefixes_of(schema)

    def listing(self, found: Class) -> str:
        single = [held for held in found.properties.values() if held.functional or held.name in found.key]
        columns = sorted(single or found.properties.values(), key=lambda held: held.name not in found.key)
        columns = columns[:_MOST_COLUMNS]
        lines = [f"?_entity a {shorten(found.iri, self.prefixes)} ."]
        lines += [f"OPTIONAL {{ {self._pattern(held)} }}" for held in columns]
        body = "".join(f"  {line}\n" for line in lines)
        return f"SELECT {' '.join(map(_variable, columns)) or '?_entity'}\nWHERE {{\n{body}}}\nLIMIT 100"

    def grouping(self, found: Class, link: Property) -> str:
        return (
            f"SELECT {_variable(link)} (COUNT(*) AS ?_count)\n"
            f"WHERE {{\n  ?_entity a {shorten(found.iri, self.prefixes)} .\n  {self._pattern(link)}\n}}\n"
            f"GROUP BY {_variable(link)}\nORDER BY DESC(?_count)\nLIMIT 100"
        )

    def _pattern(self, held: Property) -> str:
        """A link is followed to the name of its target."""
        naming = self.schema.naming_property(held.target) if held.target else None
        path = "/".join(shorten(step.iri, self.prefixes) for step in (held, naming) if step)
        return f"?_entity {path} {_variable(held)}"


def _variable(held: Property) -> str:
    return "?" + re.sub(r"\W", "_", held.name)
