"""What is asked of a worker process. This module is all that the worker and its caller share."""

from collections.abc import Mapping
from typing import NamedTuple

from kb_builder.errors import QueryError

MAX_QUERY_CHARACTERS = 1_000_000


class Limits(NamedTuple):
    """A query that goes past one of these is an error, never a shorter answer."""

    seconds: float = 60
    """Time spent waiting for whoever reads the answer does not count. 0 is no limit."""
    megabytes: int = 2048
    rows: int | None = None


class SparqlQuery(NamedTuple):
    text: str
    file: str | None = None
    """Named in messages."""
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    """With `default_graphs`, the dataset: if either is given, they replace the query's FROM clauses."""
    as_written: str | None = None
    """The text before its parameters and individuals were replaced, which is where a mistake is looked for first."""

    def check(self) -> None:
        if len(self.text) > MAX_QUERY_CHARACTERS:
            raise LimitError(f"The query is longer than the limit of {MAX_QUERY_CHARACTERS:,} characters.", self.file)


class QueryJob(NamedTuple):
    query: SparqlQuery
    store: str | None
    """None is an empty one, on which a query is only tried."""
    prefixes: Mapping[str, str]
    row_format: str | None
    rdf_format: str | None
    """The query's form settles which of the two is used. None refuses that form."""
    limits: Limits


class LimitError(QueryError):
    """A query went past a limit on time, memory, rows or size."""


class FormatError(QueryError):
    """The answer cannot be given in the format that was asked for."""
