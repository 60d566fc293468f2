"""A small domain and a scriptable site for it, to put the loop through shapes that the sample sites lack."""

from pathlib import Path

import yaml

from kb_builder.workspace import Workspace

ONTOLOGY = """
@prefix : <http://example.org/library#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:Author a owl:Class ; owl:hasKey ( :name ) .
:Book a owl:Class ; owl:hasKey ( :title ) .
:Offer a owl:Class ; owl:hasKey ( :book :shop :format ) .
:name a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Author ; rdfs:range xsd:string .
:country a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Author ; rdfs:range xsd:string .
:title a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:string ;
    skos:altLabel "Work" .
:author a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range :Author .
:translator a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range :Author .
:pages a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:integer ;
    skos:altLabel "Length" .
:copies a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:integer ;
    skos:altLabel "Stock" .
:book a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Offer ; rdfs:range :Book .
:shop a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Offer ; rdfs:range xsd:string .
:format a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Offer ; rdfs:range xsd:string .
:price a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Offer ; rdfs:range xsd:decimal .
"""
TITLES = ("Title", "Pages", "Copies")
NOTHING = "<p>Sorry, no books were found.</p>"


def page(content, next_url=None):
    menu = '<ul class="menu"><li><a href="/">Home</a></li><li><a href="/help">Help</a></li></ul>'
    pager = f'<div class="pager"><a href="{next_url}">Next page</a></div>' if next_url else ""
    return f'<html><body>{menu}<div id="main">{content}{pager}</div><p class="foot">Open daily</p></body></html>'


def table(rows, titles=TITLES):
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def cards(rows, titles=TITLES):
    def card(row):
        return "".join(f"<dt>{title}</dt><dd>{cell}</dd>" for title, cell in zip(titles, row, strict=True))

    return "".join(f'<div class="card"><dl>{card(row)}</dl></div>' for row in rows)


def books(count, start=0, series="Tale"):
    return [(f"{series} {n}", 100 + 7 * n, 1 + n % 9) for n in range(start, start + count)]


def listing(rows, next_url=None, titles=TITLES):
    return page(table(rows, titles), next_url)


class Library(Workspace):
    @classmethod
    def at(cls, folder):
        library = cls.create(folder)
        (Path(folder) / "ontologies/library.ttl").write_text(ONTOLOGY)
        return library

    def site(self, server, queries, name="shop", **settings):
        config = {"base_url": server.url, "rate": 1000, **settings, "queries": queries}
        (self.root / f"site_configs/{name}.yaml").write_text(yaml.safe_dump(config))

    def catalogue(self, server, name="shop", **query):
        self.site(server, {"all": {"url": "/books", "extract": ["Book"], **query}}, name)

    def by_author(self, server, *authors, **query):
        self.site(server, {"by_author": {"url": "/by/{Author.name}", "extract": ["Book"], **query}})
        for name in authors:
            self.seed("Author", name=name)

    def rows(self, class_name="Book", *names):
        """Each entity's values, with a number as one and a link as its key."""
        with self.store.snapshot() as view:
            entities = list(view.entities(class_name))
            labels = view.labels([entity.id for entity in view.entities()])

        def value(entity, name):
            text = next(iter(entity.facts.get(name, ())), None)
            return labels.get(text) or (int(text) if text and text.isdigit() else text)

        return {tuple(value(entity, name) for name in names or ("title", "pages", "copies")) for entity in entities}
