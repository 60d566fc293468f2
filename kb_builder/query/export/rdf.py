"""The stated facts as RDF. They come from the database, because the index respells literals."""

from typing import IO

from pyoxigraph import RdfFormat, parse

from kb_builder.query.batches import batches
from kb_builder.query.export.selection import Selection
from kb_builder.query.names import prefixes_of
from kb_builder.query.rdf_output import write_triples
from kb_builder.query.statements import Statements


def write_rdf(selection: Selection, out: IO[bytes], format_name: str) -> None:
    schema = selection.view.schema
    chunks = ("".join(batch).encode() for batch in batches(map(Statements(schema).stated, selection.entities()), 100))
    if format_name == "nt":
        out.writelines(chunks)
    else:
        triples = (triple for chunk in chunks for triple in parse(chunk, RdfFormat.N_TRIPLES, lenient=True))
        write_triples(triples, out, format_name, prefixes_of(schema))
