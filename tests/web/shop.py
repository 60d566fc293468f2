"""A small crawled base: one list of books, with a column under a word that the ontology lacks."""

from lxml import html

from kb_builder.demo.markup import header_table
from kb_builder.workspace import Workspace

ONTOLOGY = """
@prefix : <https://example.org/shop#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

:Book a owl:Class ; rdfs:label "Book"@en, "图书"@zh ; owl:hasKey ( :title ) .
:Author a owl:Class ; owl:hasKey ( :name ) .
:name a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Author ; rdfs:range xsd:string .
:title a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:string .
:author a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range :Author .
:price a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:decimal .
:remark a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:string .
"""
TITLES = ("Title", "Author", "Price", "Whereabouts")
BOOKS = [
    ("Salt Roads", "Ann Lee", "12.50", "Aisle one"),
    ("Night Ferry", "Ann Lea", "8", "Aisle two"),
    ("长河落日", "王芳", "30", "Cellar"),
    ("Paper Boats", "Bo Wu", "on request", "Window"),
]


def listing(books=BOOKS, titles=TITLES):
    return f"<html><body><h1>In stock</h1>{header_table(titles, books)}</body></html>"


def stocked(folder, server, page=None):
    workspace = Workspace.create(folder)
    (folder / "ontologies/shop.ttl").write_text(ONTOLOGY, "utf-8")
    server.routes["/books"] = page or listing()
    add_config(folder, "shop", server.url, "/books")
    assert workspace.expand(processes=0).ok
    return workspace


def add_config(folder, name, base_url, url, more=""):
    config = f"base_url: {base_url}\nrate: 1000\n{more}queries:\n  books:\n    url: {url}\n    extract: [Book]\n"
    (folder / f"site_configs/{name}.yaml").write_text(config, "utf-8")


def texts(response, path):
    return [" ".join(found.text_content().split()) for found in html.fromstring(response.text).xpath(path)]


def banner(response):
    return texts(response, "//*[@id='banner']/span")[0]


def press(client, response, button, **typed):
    """Send the form that has this button, as a browser would."""
    [form, *_] = html.fromstring(response.text).xpath("//form[.//button[normalize-space()=$text]]", text=button)
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    fields |= typed
    sent = {"data" if form.method == "POST" else "params": fields}
    return client.request(form.method, form.action, headers={"Referer": str(response.url)}, **sent)


def follow(client, response, text):
    [address, *_] = html.fromstring(response.text).xpath("//a[normalize-space()=$text]/@href", text=text)
    return client.get(address, headers={"Referer": str(response.url)})


def value(workspace, title, name):
    return [shown.text for shown in workspace.find("Book", title).values.get(name, ())]
