"""The stated facts as RDF. They come from the database, because the index respells literals."""

from typing import IO

from pyoxigraph import RdfFormat, parse, serialize

from kb_builder.query.batches import batches
from kb_builder.query.formats import RDF_FORMATS
from kb_builder.query.names import prefixes_of
from kb_builder.query.statements import Statements
from kb_builder.store.view import View


def write_rdf(view: View, class_name: str | None, out: IO[bytes], format_name: str) -> None:
    stated = Statements(view.schema).stated
    chunks = ("".join(batch).encode() for batch in batches(map(stated, view.entities(class_name)), 100))
    if format_name == "nt":
        out.writelines(chunks)
        return
    triples = (triple for chunk in chunks for triple in parse(chunk, RdfFormat.N_TRIPLES, lenient=True))
    prefixes = None if format_name == "jsonld" else prefixes_of(view.schema)
    serialize(triples, out, RdfFormat.from_media_type(RDF_FORMATS[format_name]), prefixes=prefixes)
