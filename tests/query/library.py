"""A small base with every value type, subclasses, subproperties and inverses."""

from kb_builder.model import Record
from kb_builder.workspace import Workspace

NS = "http://library.test/ns#"
ONTOLOGY = f"""
@prefix : <{NS}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

:Work a owl:Class ; owl:hasKey ( :code ) ; rdfs:label "Work"@en, "作品"@zh .
:Book a owl:Class ; rdfs:subClassOf :Work, schema:Book ; rdfs:label "Book"@en .
:Person a owl:Class ; owl:hasKey ( :name ) .
:Chapter a owl:Class ; owl:hasKey ( :book :number ) .

:code a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Work ; rdfs:range xsd:string .
:title a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Work ; rdfs:range xsd:string ;
    rdfs:subPropertyOf schema:name .
:price a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:decimal .
:published a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:date .
:inPrint a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:boolean .
:readingTime a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:duration .
:标签 a owl:DatatypeProperty ; rdfs:domain :Book ; rdfs:range xsd:string .
:contributor a owl:ObjectProperty ; rdfs:domain :Work ; rdfs:range :Person .
:author a owl:ObjectProperty ; rdfs:subPropertyOf :contributor ; rdfs:domain :Work ; rdfs:range :Person .
:workedOn a owl:ObjectProperty ; owl:inverseOf :contributor .
:name a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Person ; rdfs:range xsd:string .
:knows a owl:ObjectProperty, owl:SymmetricProperty ; rdfs:domain :Person ; rdfs:range :Person .
:book a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Chapter ; rdfs:range :Book .
:number a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Chapter ; rdfs:range xsd:integer .
"""
AWKWARD = '=HYPERLINK("http://x.test") <b>&amp; \\ 围城'
RUNAWAY = "SELECT (COUNT(*) AS ?n) { " + " ".join(f"VALUES ?v{n} {{ 0 1 2 3 4 5 6 7 8 9 }}" for n in range(12)) + " }"


def record(class_name, **values):
    return Record(class_name, {name: (text,) if isinstance(text, str) else text for name, text in values.items()})


RECORDS = [
    record(
        "Book",
        code="001",
        title="Salt Roads",
        price="12.50",
        published="2019-03-05",
        inPrint="yes",
        readingTime="29h 11m",
        author=("Ann Lee", "Bo Wu"),
        标签=("sea", "历史"),
    ),
    record("Book", code="002", title=AWKWARD, price="-7", published="2008", author="Bo Wu"),
    record("Work", code="003", title="Leaflet"),
    record("Person", name="Ann Lee", knows="Bo Wu"),
    *(record("Chapter", book="001", number=number) for number in ("10", "2", "1")),
]


def empty_library(root, db=None):
    workspace = Workspace.create(root, db)
    (workspace.root / "ontologies" / "library.ttl").write_text(ONTOLOGY, encoding="utf-8")
    return workspace


def filled_library(root, db=None):
    workspace = empty_library(root, db)
    workspace.add_records(RECORDS, "catalogue")
    return workspace


def column(workspace, query):
    """The first variable's values, sorted."""
    return sorted(next(iter(row.values())) for row in workspace.sparql(query))
