"""The process that runs queries, one after another. A query cannot be interrupted, so a limit ends the process.

It reads pickled jobs. For each it writes the name of the format chosen, then chunks of bytes, then None;
a QueryError takes the place of whatever is left.
"""

import io
import os
import pickle
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import IO, Any, cast

from pyoxigraph import (
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    Store,
    Triple,
    parse_query_results,
)

from kb_builder.errors import QueryError
from kb_builder.query.formats import RDF_FORMATS, ROW_FORMATS
from kb_builder.query.jobs import FormatError, LimitError, QueryJob
from kb_builder.query.rdf_output import write_triples
from kb_builder.query.syntax import diagnose, refuse_service, spell_out_star

_open_store = lru_cache(maxsize=1)(Store.read_only)


class _Chunks:
    """The file that an answer is written to."""

    def write(self, chunk: bytes) -> int:
        left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
        _send(chunk)
        signal.setitimer(signal.ITIMER_REAL, left)
        return len(chunk)

    def flush(self) -> None:
        pass


class _CountedRows(io.BytesIO):
    """Holds a TSV answer, which has one line for each row after that of its header."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most, self.rows = most, -1

    def write(self, chunk: Any) -> int:
        self.rows += chunk.count(b"\n")
        _check_rows(self.rows, self.most)
        return super().write(chunk)


def _check_rows(rows: int, most: int | None) -> None:
    if most is not None and rows > most:
        raise LimitError(
            f"The answer has more than {most:,} rows. Page it with ORDER BY, LIMIT and OFFSET, "
            "or use the sparql command, which has no limit on rows."
        )


def _send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


def _evaluate(job: QueryJob) -> QuerySolutions | QueryBoolean | QueryTriples:
    _limit_memory(None)  # opening takes many threads for a moment, and their stacks would count
    store, query = _open_store(job.store) if job.store else Store(), job.query
    _limit_memory(job.limits.megabytes * 2**20)
    refuse_service(query, job.prefixes)
    dataset: dict[str, Any] = {}
    if query.default_graphs or query.named_graphs:
        dataset["default_graph"] = [NamedNode(iri) for iri in query.default_graphs]
        dataset["named_graphs"] = [NamedNode(iri) for iri in query.named_graphs]
    try:
        text = spell_out_star(query.text, job.prefixes)
        return store.query(text, prefixes=dict(job.prefixes), **dataset)
    except SyntaxError:
        raise diagnose(query, job.prefixes) from None


def _write_rows(rows: QuerySolutions | QueryBoolean, job: QueryJob, out: IO[bytes]) -> None:
    if job.row_format is None:
        raise FormatError(f"SELECT and ASK give rows. Ask for one of {_listed(ROW_FORMATS)}.")
    if job.limits.rows is not None and isinstance(rows, QuerySolutions):
        counted = _CountedRows(job.limits.rows)
        rows.serialize(counted, QueryResultsFormat.TSV)
        rows = parse_query_results(counted.getvalue(), QueryResultsFormat.TSV)
    _send(job.row_format)
    rows.serialize(out, QueryResultsFormat.from_media_type(ROW_FORMATS[job.row_format]))


def _write_graph(triples: QueryTriples, job: QueryJob, out: IO[bytes]) -> None:
    def counted() -> Iterator[Triple]:
        for count, triple in enumerate(triples, 1):
            _check_rows(count, job.limits.rows)
            yield triple

    if job.rdf_format is None:
        raise FormatError(f"CONSTRUCT and DESCRIBE give RDF. Ask for one of {_listed(RDF_FORMATS)}.")
    _send(job.rdf_format)
    write_triples(counted(), out, job.rdf_format, job.prefixes)


def _listed(formats: dict[str, str]) -> str:
    return ", ".join(f"{name} ({media_type})" for name, media_type in formats.items())


def _limit_memory(size: int | None) -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_DATA)
    with suppress(ValueError):  # the system's own limit is lower
        resource.setrlimit(resource.RLIMIT_DATA, (size or hard, hard))


def _answer(job: QueryJob) -> QueryError | None:
    # Nothing handles SIGALRM, so it ends this process even inside the engine, and even if the caller has died.
    signal.setitimer(signal.ITIMER_REAL, job.limits.seconds)
    out = cast(IO[bytes], _Chunks())
    try:
        result = _evaluate(job)
        if isinstance(result, QueryTriples):
            _write_graph(result, job, out)
        else:
            _write_rows(result, job, out)
    except QueryError as error:
        return error.with_traceback(None)
    except (RuntimeError, ValueError) as error:
        return QueryError(f"The query cannot be answered: {error}.", job.query.file)
    except OSError as error:
        return QueryError(f"Cannot read the index: {error}. Rebuild it with `kb-builder reindex`.")
    except MemoryError:
        os.abort()  # as the engine does, so that the caller sees one sign of it
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return None


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    with suppress(EOFError, BrokenPipeError):
        while True:
            _send(_answer(pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    main()
