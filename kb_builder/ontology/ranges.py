"""An OWL data range as a value type."""

import re
from dataclasses import replace

from kb_builder.errors import OntologyError, did_you_mean
from kb_builder.ontology.triples import Triples, closure
from kb_builder.ontology.vocabulary import OWL, RDF, RDFS, XSD, local_name, schema_org
from kb_builder.values.facets import BOUNDS, check_facets
from kb_builder.values.ranges import end_named
from kb_builder.values.signs import tell_of_change
from kb_builder.values.types import DATATYPES, Kind, ValueType

# Datatypes of other vocabularies, with the XSD type that their values are stored as.
_OTHER_DATATYPES = {
    RDFS + "Literal": "string",
    **{RDF + name: "string" for name in ("PlainLiteral", "langString", "XMLLiteral", "HTML")},
    **{OWL + name: "decimal" for name in ("real", "rational")},
    **{
        iri: xsd
        for name, xsd in {
            "Text": "string", "Number": "decimal", "Float": "decimal", "Integer": "integer", "Boolean": "boolean",
            "Date": "date", "DateTime": "dateTime", "Time": "time", "Duration": "duration", "URL": "anyURI",
        }.items()
        for iri in schema_org(name)
    },
}  # fmt: skip


def is_data_range(triples: Triples, node: str) -> bool:
    return (
        node.startswith(XSD)
        or node in _OTHER_DATATYPES
        or triples.has_type(node, RDFS + "Datatype", OWL + "DataRange")
        or bool(triples.objects(node, OWL + "onDatatype"))
    )


def value_type(triples: Triples, owner: str, ranges: list[str], keywords: tuple[str, ...]) -> ValueType:
    """The type that meets all of a property's data ranges, the first deciding the datatype."""

    def definition(node: str) -> list[str]:
        return triples.objects(node, OWL + "equivalentClass", OWL + "onDatatype") + triples.members(
            node, OWL + "intersectionOf"
        )

    parts = [part for node in ranges for part in closure(node, definition)]
    names = [name for part in parts if (name := _xsd_name(triples, owner, part))] or ["string"]
    facets = [facet for part in parts for facet in triples.members(part, OWL + "withRestrictions")]
    patterns = [pattern for facet in facets for pattern in triples.values(facet, XSD + "pattern")]
    choices: list[str] = []
    for head in (head for part in parts for head in triples.objects(part, OWL + "oneOf")):
        choices = [value for cell in triples.cells(head) for value in triples.values(cell, RDF + "first")]
        patterns.append("|".join(map(re.escape, choices)))
    found = ValueType(
        kind=DATATYPES[names[0]],
        datatype=XSD + names[0],
        unit=min(triples.values(owner, *schema_org("unitText")), default=None),
        choices=tuple(choices),
        bounds=tuple(
            sorted(
                {(name, limit) for facet in facets for name in BOUNDS for limit in triples.values(facet, XSD + name)}
            )
        ),
    )
    if found.kind in (Kind.INTEGER, Kind.DECIMAL):
        found = replace(found, is_signed=tell_of_change(keywords), end=end_named(keywords))
    if patterns:
        found = replace(
            found,
            pattern="".join(rf"(?=(?:{other})\Z)" for other in patterns[1:])
            + (f"(?:{patterns[0]})" if patterns[1:] else patterns[0]),
        )
    try:
        check_facets(found)
    except ValueError as error:
        raise OntologyError(f"{local_name(owner)}: {error}", *triples.place(owner, "withRestrictions")) from error
    return found


def _xsd_name(triples: Triples, owner: str, node: str) -> str | None:
    if not node.startswith(XSD):
        return _OTHER_DATATYPES.get(node)
    name = local_name(node)
    if name not in DATATYPES:
        message = f'The range of {local_name(owner)}, "{name}", is no XSD datatype.{did_you_mean(name, DATATYPES)}'
        raise OntologyError(message, *triples.place(owner, name))
    return name
