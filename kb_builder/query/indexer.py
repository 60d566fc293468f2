"""Writing what the database holds into a pyoxigraph store: all of it, or only what has changed."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store, parse

from kb_builder.ontology.syntax import OntologyFile
from kb_builder.query.entailment import entailment_of
from kb_builder.query.names import ONTOLOGY_GRAPH, PROVENANCE_GRAPH
from kb_builder.query.provenance import source_descriptions, source_iri, sourced_facts
from kb_builder.query.statements import Statements
from kb_builder.store.chunks import chunks
from kb_builder.store.model import Entity
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.store.view import Delta, View

# Each update adds files, and the store is closed again before it has merged them by itself.
_MOST_FILES = 300
_LOADERS, _ENTITIES_A_LOAD = 2, 10_000


class Indexer:
    def __init__(self, view: View, ontology: Sequence[OntologyFile], with_provenance: bool) -> None:
        self._view, self._ontology, self._with_provenance = view, ontology, with_provenance
        self._statements = Statements(view.schema)
        self.entailment = entailment_of(view.schema, ontology)

    def build(self, folder: Path) -> None:
        lines = self._facts(self._view.entities())
        if self._with_provenance:
            lines = chain(lines, sourced_facts(self._view, self._statements), source_descriptions(self._view))
        store = Store(folder)
        # The loader takes about a kilobyte a quad, so it is given a piece at a time, while the next is being made.
        with ThreadPoolExecutor(_LOADERS) as loaders:
            loading: deque[Future[None]] = deque()
            for piece in chunks(lines, _ENTITIES_A_LOAD):
                if len(loading) == _LOADERS:
                    loading.popleft().result()
                loading.append(
                    loaders.submit(store.bulk_load, "".join(piece).encode(), RdfFormat.N_QUADS, lenient=True)
                )
            for load in loading:
                load.result()
        self._load_ontology(store)
        store.flush()
        store.optimize()

    def update(self, old_folder: Path, folder: Path, delta: Delta, ontology_changed: bool) -> None:
        Store.read_only(str(old_folder)).backup(folder)
        store = Store(folder)
        self._update_facts(store, delta.entities)
        if ontology_changed:
            self._load_ontology(store)
        if self._with_provenance:
            self._update_provenance(store, delta.sourced, delta.pages)
        store.flush()
        if len(list(folder.iterdir())) > _MOST_FILES:
            store.optimize()

    def _load_ontology(self, store: Store) -> None:
        graph = NamedNode(ONTOLOGY_GRAPH)
        store.clear_graph(graph)
        triples = (quad.triple for source in self._ontology for quad in source.triples)
        store.extend(Quad(triple.subject, triple.predicate, triple.object, graph) for triple in triples)

    def _facts(self, entities: Iterable[Entity]) -> Iterator[str]:
        for entity in entities:
            yield self._statements.stated(entity) + self._statements.entailed(entity, self.entailment)

    def _update_facts(self, store: Store, ids: Collection[str]) -> None:
        """Redo what is said of these entities.

        A triple with an inverse may follow from the facts of either end, so the unchanged ends are read too.
        """
        changed = {NamedNode(ENTITY_PREFIX + entity_id) for entity_id in ids}
        inverses, default = set(map(NamedNode, self.entailment.inverses)), DefaultGraph()
        old = {quad for node in changed for quad in store.quads_for_pattern(node, None, None, default)}
        for inverse in inverses:
            old.update(quad for node in changed for quad in store.quads_for_pattern(None, inverse, node, default))
        ends = (end for quad in old if quad.predicate in inverses for end in (quad.subject, quad.object))
        neighbours = {end.value.removeprefix(ENTITY_PREFIX) for end in ends if isinstance(end, NamedNode)}
        derived = _parsed(self._facts(self._view.get({*ids, *neighbours}).values()))
        new = {
            quad
            for quad in derived
            if quad.subject in changed or (quad.predicate in inverses and quad.object in changed)
        }
        _replace(store, old, new)

    def _update_provenance(self, store: Store, ids: Collection[str], page_ids: Collection[int]) -> None:
        default, provenance = DefaultGraph(), NamedNode(PROVENANCE_GRAPH)
        about = (store.quads_for_pattern(NamedNode(ENTITY_PREFIX + entity_id), None, None) for entity_id in ids)
        old = {quad for quad in chain.from_iterable(about) if quad.graph_name != default}
        sources = [NamedNode(source_iri(page_id)) for page_id in page_ids]
        old.update(quad for source in sources for quad in store.quads_for_pattern(source, None, None, provenance))
        lines = chain(sourced_facts(self._view, self._statements, ids), source_descriptions(self._view, page_ids))
        _replace(store, old, set(_parsed(lines)))
        for graph in {quad.graph_name for quad in old}:
            if next(store.quads_for_pattern(None, None, None, graph), None) is None:
                store.remove_graph(graph)


def _parsed(lines: Iterable[str]) -> Iterator[Quad]:
    return parse("".join(lines), RdfFormat.N_QUADS, lenient=True)


def _replace(store: Store, old: set[Quad], new: set[Quad]) -> None:
    # Removal comes first: the store respells some literals, and then an old quad and a new one are the same.
    for quad in old - new:
        store.remove(quad)
    store.extend(new - old)
