"""The stated facts as RDF. They come from the database, because the index respells literals."""

from typing import IO

from pyoxigraph import RdfFormat, parse

from kb_builder.query.export.selection import Selection
from kb_builder.query.names import prefixes_of
from kb_builder.query.rdf_output import write_triples
from kb_builder.query.statements import Statements
from kb_builder.store.chunks import chunks


def write_rdf(selection: Selection, out: IO[bytes], format_name: str) -> None:
    schema = selection.view.schema
    pieces = ("".join(chunk).encode() for chunk in chunks(map(Statements(schema).stated, selection.entities()), 100))
    if format_name == "nt":
        out.writelines(pieces)
    else:
        triples = (triple for piece in pieces for triple in parse(piece, RdfFormat.N_TRIPLES, lenient=True))
        write_triples(triples, out, format_name, prefixes_of(schema))
