"""Answers from the base: SPARQL, saved queries and exports."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING

from kb_builder.errors import QueryError, did_you_mean
from kb_builder.query.formats import RDF_FORMATS
from kb_builder.query.jobs import LimitError, Limits, SparqlQuery
from kb_builder.workspace.folder import Folder

if TYPE_CHECKING:
    from kb_builder.query.answers import Answer
    from kb_builder.query.engine import Delivery, Engine
    from kb_builder.query.saved import SavedQuery

_LIMITS = Limits()


class Answering(Folder):
    def sparql(
        self, query: str | SparqlQuery, parameters: Mapping[str, str] | None = None, limits: Limits = _LIMITS
    ) -> "Answer":
        """Answer a query from all that is committed. `parameters` fill those that its `# @param` lines declare."""
        from kb_builder.query.answers import Answer
        from kb_builder.query.saved import parse_query

        body = bytearray()

        def keep(chunk: bytes) -> None:
            body.extend(chunk)
            if len(body) > limits.megabytes * 2**20:
                raise LimitError(f"The answer is larger than {limits.megabytes} MB. Stream it as csv or json instead.")

        bound = query if isinstance(query, SparqlQuery) else parse_query(query).bind(parameters)
        delivery = self._engine.answer(bound, keep, ("tsv", "nt"), limits)
        return Answer(bytes(body), *delivery)

    def write_answer(
        self, query: str | SparqlQuery, out: IO[bytes], formats: str | Sequence[str], limits: Limits = _LIMITS
    ) -> "Delivery":
        """Stream an answer in the first of the formats that suits the query. An error may follow some output."""
        query = SparqlQuery(query) if isinstance(query, str) else query
        return self._engine.answer(query, out.write, [formats] if isinstance(formats, str) else formats, limits)

    def saved_queries(self) -> dict[str, "SavedQuery"]:
        from kb_builder.query.saved import load_query, saved_paths

        return {name: load_query(path) for name, path in saved_paths(self.root / "queries").items()}

    def saved_query(self, name: str) -> "SavedQuery":
        from kb_builder.query.saved import load_query, saved_paths

        paths = saved_paths(self.root / "queries")
        if (name := name.removesuffix(".rq")) not in paths:
            raise QueryError(f'There is no saved query "{name}".{did_you_mean(name, paths)}', self.root / "queries")
        return load_query(paths[name])

    def save_query(self, name: str, text: str) -> "SavedQuery":
        """Write queries/NAME.rq, unless the query is wrong or the name is taken."""
        from kb_builder.query.saved import parse_query, save_query

        self._engine.check(SparqlQuery(parse_query(text).text))
        return save_query(self.root / "queries", name, text)

    def example_queries(self, language: str = "en") -> list["SavedQuery"]:
        from kb_builder.query.examples import example_queries

        return list(example_queries(self.schema, language))

    def export(
        self,
        out: IO[bytes] | Path | str,
        format_name: str,
        class_name: str | None = None,
        *,
        ids: Sequence[str] | None = None,
        entailed: bool = False,
    ) -> None:
        """Stream the stated facts or, if `entailed`, all that queries see. A path is written whole or not at all.

        With `ids`, only those entities are written, in that order.
        """
        from kb_builder.files.saving import replacing
        from kb_builder.query.export import write_export
        from kb_builder.query.export.selection import Selection

        if isinstance(out, Path | str):
            with replacing(Path(out)) as file:
                self.export(file, format_name, class_name, ids=ids, entailed=entailed)
        elif not entailed:
            with self.store.snapshot() as view:
                write_export(Selection(view, class_name, ids), out, format_name)
        elif format_name in RDF_FORMATS and ids is None:
            of_class = f"?s a <{self.schema.class_named(class_name).iri}> ." if class_name else ""
            whole = f"CONSTRUCT {{ ?s ?p ?o }} WHERE {{ {of_class} ?s ?p ?o }}"
            self.write_answer(whole, out, format_name, Limits(seconds=0))
        else:
            raise QueryError(f"Entailed triples are exported only for whole classes, as RDF: {', '.join(RDF_FORMATS)}.")

    def reindex(self) -> None:
        """Build the SPARQL index again from the database."""
        self._engine.rebuild()

    def close(self) -> None:
        if engine := vars(self).pop("_engine", None):
            engine.close()
        super().close()

    @cached_property
    def _engine(self) -> "Engine":
        from kb_builder.query.engine import Engine
        from kb_builder.store.model import digest_of

        database = digest_of(self.db.encode()) if self.db else "default"
        return Engine(self, self.root / "data" / "index" / database)
