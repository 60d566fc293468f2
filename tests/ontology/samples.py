"""One small ontology in each syntax."""

import pyhornedowl
from rdflib import Graph

HEAD = """@prefix : <https://example.org/rail#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""

TURTLE = (
    HEAD
    + """
<https://example.org/rail> a owl:Ontology .
skos:altLabel a owl:AnnotationProperty .
schema:name a owl:DatatypeProperty .

# Places come first.
:Station a owl:Class ; rdfs:label "车站"@zh ; owl:hasKey ( :name ) .
:Train a owl:Class ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :fare ; owl:maxCardinality "1"^^xsd:nonNegativeInteger ] ;
    owl:disjointWith :Station ;  # never both
    rdfs:comment "Dots. And # signs." ;
    owl:hasKey ( :name ) .
:Stop a owl:Class ; owl:hasKey ( :train :sequence ) .

:name a owl:DatatypeProperty, owl:FunctionalProperty ;
    rdfs:domain [ a owl:Class ; owl:unionOf ( :Station :Train ) ] ;
    rdfs:range xsd:string ; rdfs:subPropertyOf schema:name .
:fare a owl:DatatypeProperty ; rdfs:domain :Train ; rdfs:label "票价"@zh ; skos:altLabel "price"@en ;
    rdfs:range [ a rdfs:Datatype ; owl:onDatatype xsd:decimal ; owl:withRestrictions ( [ xsd:minInclusive 0.50 ] ) ] .
:opened a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Station ; rdfs:range xsd:date .
:train a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Stop ; rdfs:range :Train .
:sequence a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Stop ; rdfs:range xsd:integer .

:Beijing a owl:NamedIndividual, :Station ; :name "北京" ; :opened "1959-09-15"^^xsd:date ; skos:altLabel "北京站"@zh .
[] a owl:Axiom ; owl:annotatedSource :fare ; owl:annotatedProperty skos:altLabel ; owl:annotatedTarget "price"@en ;
    rdfs:comment "Seen on English pages." .
"""
)

SYNTAXES = ("turtle", "rdf/xml", "owl/xml", "functional")


def in_syntax(syntax, turtle=TURTLE):
    if syntax == "turtle":
        return turtle
    rdf_xml = Graph().parse(data=turtle).serialize(format="xml")
    if syntax == "rdf/xml":
        return rdf_xml
    ontology = pyhornedowl.open_ontology_from_string(rdf_xml, "rdf")
    if syntax == "functional":
        ontology.add_prefix_mapping("", "https://example.org/rail#")
    return ontology.save_to_string("ofn" if syntax == "functional" else "owx")


def saved(folder, text, name="rail.owl"):
    path = folder / name
    path.write_text(text, "utf-8")
    return path
