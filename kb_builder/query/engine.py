"""From a query to its answer: pick the index, bring it up to date, and hand the query to a worker."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from kb_builder.query.formats import RDF_FORMATS, ROW_FORMATS, check_format
from kb_builder.query.index import Base, Index
from kb_builder.query.individuals import with_entities
from kb_builder.query.jobs import Limits, QueryJob, SparqlQuery
from kb_builder.query.names import ONTOLOGY_GRAPH, graphs_named, likely_slips, prefixes_of
from kb_builder.query.pool import Workers

_TRIAL = Limits(seconds=10)


class Delivery(NamedTuple):
    format: str
    prefixes: dict[str, str]
    notes: tuple[str, ...]
    """Likely slips in the query."""


class Engine:
    """Safe to use from many threads and processes.

    Provenance makes an index several times larger, so it has one of its own, built when a query first asks for it.
    """

    def __init__(self, base: Base, folder: Path) -> None:
        self._facts = Index(base, folder / "facts", with_provenance=False)
        self._everything = Index(base, folder / "provenance", with_provenance=True)
        self._base, self._pool = base, Workers()

    def answer(
        self, query: SparqlQuery, write: Callable[[bytes], object], formats: Sequence[str], limits: Limits
    ) -> Delivery:
        for name in formats:
            check_format(name, ROW_FORMATS | RDF_FORMATS)
        row_format = next((name for name in formats if name in ROW_FORMATS), None)
        rdf_format = next((name for name in formats if name in RDF_FORMATS), None)
        query.check()
        index = self._everything if _reads_provenance(query) else self._facts
        # The worker is taken first, so that a new one starts up while the index is checked.
        with self._pool.worker() as worker, index.fresh() as (store, copy):
            named = with_entities(query, copy.prefixes, copy.individuals)
            chosen, chunks = worker.run(QueryJob(named, str(store), copy.prefixes, row_format, rdf_format, limits))
            for chunk in chunks:
                write(chunk)
        slips = likely_slips(query.text, copy.prefixes, [*copy.terms, *copy.individuals])
        return Delivery(chosen, copy.prefixes, tuple(slips))

    def check(self, query: SparqlQuery) -> None:
        """Raise if the query is wrong, without reading any data."""
        query.check()
        with self._pool.worker() as worker:
            _, chunks = worker.run(
                QueryJob(query, None, prefixes_of(self._base.store.rules.schema), "tsv", "nt", _TRIAL)
            )
            deque(chunks, maxlen=0)

    def rebuild(self) -> None:
        self._facts.rebuild()
        self._everything.discard()

    def close(self) -> None:
        self._pool.close()


def _reads_provenance(query: SparqlQuery) -> bool:
    graphs = {*graphs_named(query.text), *query.default_graphs, *query.named_graphs}
    return bool(graphs - {"kb:ontology", ONTOLOGY_GRAPH, f"<{ONTOLOGY_GRAPH}>"})
