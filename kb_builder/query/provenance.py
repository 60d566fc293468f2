"""Where facts came from, as N-Quads: a named graph for each source, and a PROV-O graph that describes them."""

from collections.abc import Collection, Iterator
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

from kb_builder.ontology.vocabulary import XSD
from kb_builder.query.names import KB, PROV, PROVENANCE_GRAPH, TYPE
from kb_builder.query.statements import Statements
from kb_builder.store.chunks import chunks
from kb_builder.store.model import Entity
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.store.view import View


def source_iri(page_id: int) -> str:
    return f"{KB}source:{page_id}"


def sourced_facts(view: View, statements: Statements, ids: Collection[str] | None = None) -> Iterator[str]:
    for supports in chunks(view.supports(ids)):
        entities = view.get({support.entity for support in supports})
        for entity_id, page_id, facts in supports:
            if entity := entities.get(entity_id):
                source = f"<{source_iri(page_id)}>"
                yield statements.stated(Entity(entity.id, entity.classes, facts), source)
                yield f"<{ENTITY_PREFIX}{entity.id}> <{PROV}wasDerivedFrom> {source} <{PROVENANCE_GRAPH}> .\n"


def source_descriptions(view: View, page_ids: Collection[int] | None = None) -> Iterator[str]:
    for page in view.sightings(page_ids):
        description = {
            TYPE: f"<{PROV}Entity>",
            PROV + "wasAttributedTo": f"<{KB}site:{quote(page.site, safe='@:')}>",
            PROV + "generatedAtTime": f'"{page.first_seen.isoformat()}"^^<{XSD}dateTime>',
            KB + "lastSeen": f'"{page.last_seen.isoformat()}"^^<{XSD}dateTime>',
            KB + "site": str(Literal(page.site)),
        }
        if page.url:
            description[PROV + "atLocation"] = str(_location(page.url))
        for predicate, value in description.items():
            yield f"<{source_iri(page.id)}> <{predicate}> {value} <{PROVENANCE_GRAPH}> .\n"


def _location(url: str) -> NamedNode | Literal:
    try:
        return NamedNode(url)
    except ValueError:  # a file's path, or a URL that only browsers accept
        return Literal(url)
