"""The SPARQL 1.1 service description of an endpoint."""

from urllib.parse import quote

from pyoxigraph import RdfFormat, parse, serialize

from kb_builder.query.formats import RDF_FORMATS
from kb_builder.query.names import ONTOLOGY_GRAPH, PROVENANCE_GRAPH

_DESCRIPTION = """
@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
@prefix formats: <http://www.w3.org/ns/formats/> .
[] a sd:Service ;
    sd:endpoint <{endpoint}> ;
    sd:supportedLanguage sd:SPARQL11Query ;
    sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML, formats:SPARQL_Results_CSV,
        formats:SPARQL_Results_TSV, formats:Turtle, formats:N-Triples, formats:JSON-LD, formats:RDF_XML ;
    sd:defaultDataset [
        a sd:Dataset ;
        sd:defaultGraph [ a sd:Graph ] ;
        sd:namedGraph [ a sd:NamedGraph ; sd:name <{ontology}> ], [ a sd:NamedGraph ; sd:name <{provenance}> ]
    ] .
"""


def describe_service(url: str, format_name: str) -> bytes:
    text = _DESCRIPTION.format(endpoint=quote(url, safe=":/[]%"), ontology=ONTOLOGY_GRAPH, provenance=PROVENANCE_GRAPH)
    triples = parse(text, RdfFormat.TURTLE, lenient=True)
    return serialize(triples, format=RdfFormat.from_media_type(RDF_FORMATS[format_name])) or b""
