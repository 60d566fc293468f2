"""An ontology's named individuals: seeds, and known values with their synonyms."""

from kb_builder.ontology.schema import Class, Individual, Schema
from kb_builder.ontology.terms import describe
from kb_builder.ontology.triples import Triples, is_blank_node
from kb_builder.ontology.vocabulary import LABELS, RDF, local_name
from kb_builder.values.types import Kind


def compile_individuals(triples: Triples, schema: Schema) -> tuple[Individual, ...]:
    by_iri = {found.iri: found for found in schema.classes.values()}
    members: dict[str, Class] = {}
    for node in triples.source_of:
        types = [by_iri[iri] for iri in triples.objects(node, RDF + "type") if iri in by_iri]
        if types and not is_blank_node(node):
            members[node] = max(types, key=lambda found: (len(found.ancestors), found.name))

    def key_text(iri: str) -> str:
        naming = schema.naming_property(members[iri].name) if iri in members and not members[iri].is_bare else None
        stated = triples.values(iri, naming.iri) if naming else []
        return (stated or triples.values(iri, *LABELS) or [local_name(iri).replace("_", " ")])[0]

    def individual(iri: str, of: Class) -> Individual:
        values = {}
        for name, found in () if of.is_bare else of.properties.items():
            nodes = [node for node in triples.objects(iri, found.iri) if not is_blank_node(node)]
            texts = triples.values(iri, found.iri) + [n if found.type.kind is Kind.URL else key_text(n) for n in nodes]
            if texts:
                values[name] = tuple(texts)
        naming = schema.naming_property(of.name)
        if naming and naming.type.kind is Kind.TEXT:
            values.setdefault(naming.name, (key_text(iri),))
        return Individual(*describe(triples, iri, local_name(iri)), class_name=of.name, values=values)

    return tuple(individual(iri, of) for iri, of in members.items())
