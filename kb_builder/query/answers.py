"""A whole answer, as Python values or as a table to read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pyoxigraph import Literal, NamedNode, QueryResultsFormat, QuerySolutions, RdfFormat, parse, parse_query_results

from kb_builder.ontology.vocabulary import XSD
from kb_builder.query.names import shorten

if TYPE_CHECKING:
    import rdflib

_WIDEST_ALIGNED = 60
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True)
class Answer:
    """Iterate over it for the rows. Those of CONSTRUCT and DESCRIBE are subject, predicate and object."""

    body: bytes = field(repr=False)
    format: str
    """Of the body: "tsv" or "nt"."""
    prefixes: Mapping[str, str] = field(repr=False)
    notes: tuple[str, ...]
    """Likely slips in the query, such as a property that the ontology lacks."""

    @property
    def boolean(self) -> bool | None:
        """The answer to an ASK; None for any other query."""
        return {b"true": True, b"false": False}.get(self.body[:6].strip())

    @property
    def variables(self) -> tuple[str, ...]:
        return self._read()[0]

    def __len__(self) -> int:
        return 0 if self.boolean is not None else self.body.count(b"\n") - (self.format == "tsv")

    def __bool__(self) -> bool:
        return self.boolean or len(self) > 0

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Literals are Python values, IRIs are strings, and an unbound variable is None."""
        variables, rows = self._read()
        return (dict(zip(variables, map(_to_python, row), strict=True)) for row in rows)

    def texts(self) -> Iterator[dict[str, str]]:
        """The rows with each value as text, and without unbound variables."""
        variables, rows = self._read()
        for row in rows:
            yield {name: _text(term) for name, term in zip(variables, row, strict=True) if term is not None}

    def graph(self) -> "rdflib.Graph":
        """The answer to a CONSTRUCT or DESCRIBE. That to any other query is empty."""
        import rdflib

        return rdflib.Graph().parse(data=self.body if self.format == "nt" else b"", format="nt")

    def table(self) -> Iterator[str]:
        """Yield the lines of an aligned table. Control characters are escaped, as they could drive a terminal."""
        from rich.cells import cell_len

        if self.boolean is not None:
            yield str(self.boolean).lower()
            return
        variables, rows = self._read()
        lines: list[Sequence[str]] = [variables, *([self._cell(term) for term in row] for row in rows)]
        widths = [min(max(map(cell_len, column)), _WIDEST_ALIGNED) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        for line in lines:
            padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
            yield "  ".join(padded).rstrip()

    def _cell(self, term: object) -> str:
        text = shorten(term.value, self.prefixes) if isinstance(term, NamedNode) else _text(term)
        return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)

    def _read(self) -> tuple[tuple[str, ...], Iterator[Sequence[object]]]:
        if self.format == "nt":
            triples = parse(self.body, RdfFormat.N_TRIPLES)
            return ("subject", "predicate", "object"), (tuple(quad.triple) for quad in triples)
        rows = parse_query_results(self.body, QueryResultsFormat.TSV)
        if not isinstance(rows, QuerySolutions):
            return (), iter(())
        return tuple(variable.value for variable in rows.variables), map(tuple, rows)


def _text(term: object) -> str:
    return term.value if isinstance(term, Literal | NamedNode) else "" if term is None else str(term)


def _to_python(term: object) -> object:
    if not isinstance(term, Literal) or term.language or term.datatype.value == XSD + "string":
        return None if term is None else _text(term)
    import rdflib

    value = rdflib.Literal(term.value, datatype=term.datatype.value, normalize=False).value
    return term.value if value is None else value
