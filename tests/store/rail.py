"""A small railway ontology, and a base that is fed pages without any fetching."""

from kb_builder.model import Page, Record
from kb_builder.store.model import Answered, Request
from kb_builder.store.prepare import prepare
from kb_builder.values import Context
from kb_builder.workspace import Workspace

PREFIXES = """
@prefix : <http://example.org/rail#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def declare(name, domain, range, *labels, many=False):
    kinds = "owl:DatatypeProperty" if range.startswith("xsd:") else "owl:ObjectProperty"
    kinds += "" if many else ", owl:FunctionalProperty"
    words = "".join(f' ; skos:altLabel "{label}"' for label in labels)
    return f":{name} a {kinds} ; rdfs:domain :{domain} ; rdfs:range {range}{words} .\n"


ONTOLOGY = (
    PREFIXES
    + """
:Station a owl:Class ; rdfs:label "车站" ; owl:hasKey ( :name ) .
:Train a owl:Class ; rdfs:label "列车" ; owl:hasKey ( :number ) .
:Sleeper a owl:Class ; rdfs:subClassOf :Train .
:Stop a owl:Class ; owl:hasKey ( :train :sequence ) .
"""
    + declare("name", "Station", "xsd:string", "站名")
    + declare("opened", "Station", "xsd:date", "opening date")
    + declare("area", "Station", "xsd:decimal")
    + declare("number", "Train", "xsd:string", "车次")
    + declare("fare", "Train", "xsd:decimal", "票价")
    + declare("departure", "Train", "xsd:time", "发车时间")
    + declare("origin", "Train", ":Station", "始发站")
    + declare("amenity", "Train", "xsd:string", many=True)
    + declare("berths", "Sleeper", "xsd:integer")
    + declare("train", "Stop", ":Train")
    + declare("sequence", "Stop", "xsd:integer")
    + declare("station", "Stop", ":Station")
    + declare("wait", "Stop", "xsd:duration")
)


def record(class_name, parent=None, **raw):
    return Record(
        class_name, {name: (text,) if isinstance(text, str) else tuple(text) for name, text in raw.items()}, parent
    )


def train(number, **raw):
    return record("Train", number=number, **raw)


def stops(*stations, parent=None):
    return [record("Stop", parent, sequence=str(n), station=name) for n, name in enumerate(stations, 1)]


class Base(Workspace):
    def use(self, ontology):
        (self.root / "ontologies/rail.ttl").write_text(ontology, "utf-8")
        return self.store

    def request(self, key, site="a", about=None, fills=None):
        subjects = []
        if about:
            with self.store.snapshot() as view:
                subjects = list(view.get([self.find(*about).id]).values())
        request = Request(
            site, "q", f"{site}.example", f"http://{site}.example/{key}", {"key": key}, subjects, fills or {}
        )
        self.store.queue.add([request])
        return request

    def prepared(self, request, records, **options):
        page = Page(request.url, repr(records).encode(), "utf-8")
        return prepare(self.store.rules, request, page, records, Context(), **options)

    def answer(self, request, *pages, **options):
        """Write a whole, verified answer in a run of its own, and return the run."""
        request = self.request(request) if isinstance(request, str) else request
        options.setdefault("covered", {name: set(of.properties) for name, of in self.schema.classes.items()})
        readings = [self.prepared(request, records, position=n) for n, records in enumerate(pages)]
        run = self.store.runs.start("expand")
        self.store.write(run, [Answered(request, readings, **options)])
        return run

    def entities(self):
        with self.store.snapshot() as view:
            return list(view.entities())

    def table(self, class_name):
        """Each entity's values as text, by its label."""
        rows = self.browse(class_name, limit=1000).rows
        return {
            row.label: {name: "; ".join(v.text for v in values) for name, values in row.values.items()} for row in rows
        }

    def value(self, class_name, label, name):
        return self.table(class_name)[label].get(name)


def open_base(folder, db=None, ontology=ONTOLOGY):
    base = Base.create(folder, db)
    base.use(ontology)
    return base
