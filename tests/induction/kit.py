"""A small ontology, and short ways to teach on a page and to read one."""

import tempfile
from functools import cache
from pathlib import Path

from kb_builder.induction.examples import Example
from kb_builder.induction.learning import learn
from kb_builder.model import Page
from kb_builder.ontology.load import load_schema
from kb_builder.pages.tree import parse
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.yaml_form import dump_wrapper, parse_wrapper

PROPERTIES = {
    "Shop": {"name": "string", "city": "string", "phone": "string", "staff": "integer", "opened": "date", "tags": None},
    "Shelf": {"topic": "string"},
    "Item": {"code": "string", "price": "decimal", "link": "anyURI"},
    "Talk": {"speaker": "string", "room": "string", "starts": "time", "ends": "time"},
    "Appointment": {"person": "string", "post": "string"},
}
ONTOLOGY = """\
@prefix : <https://example.org/teaching#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:speaker rdfs:label "lecturer", "presenter", "guest" .
:city rdfs:label "城市"@zh .
:Shop owl:hasKey ( :name ) .
""" + "".join(
    f":{owner} a owl:Class .\n:{name} a owl:DatatypeProperty{', owl:FunctionalProperty' * bool(type)} ;"
    f" rdfs:domain :{owner} ; rdfs:range xsd:{type or 'string'} .\n"
    for owner, own in PROPERTIES.items()
    for name, type in own.items()
)

SHOPS = [
    ("Alder Books", "Oslo", "555-0101", "4"),
    ("Birch and Sons", "New York", "555-0144", "12"),
    ("Cedar Maps", "Lima", "555-0172", "7"),
    ("Damson Prints", "Cape Town", "555-0119", "31"),
    ("Elm Music", "Riga", "555-0150", "2"),
    ("Fir Tree Toys", "San José", "555-0188", "9"),
]


@cache
def schema():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "teaching.ttl")
        path.write_text(ONTOLOGY, encoding="utf-8")
        return load_schema([path])


def page(text, source="page"):
    return parse(Page(source, text.encode(), "utf-8"))


def example(document, class_name="Shop", parent=None, **values):
    texts = {name: (value,) if isinstance(value, str) else tuple(value) for name, value in values.items()}
    return Example(document, class_name, texts, parent)


def shops(*names, rows=SHOPS):
    records = [dict(zip(("name", "city", "phone", "staff"), row, strict=True)) for row in rows]
    return [{name: record[name] for name in names} for record in records]


def taught(text, records, class_name="Shop"):
    document = page(text)
    return wrapper_from([example(document, class_name, **record) for record in records])


def wrapper_from(examples, base=None):
    """Return the wrapper as a user would have it: saved, and loaded again."""
    return parse_wrapper(dump_wrapper(learn(examples, schema(), base).wrapper), "learnt", schema())


def read(wrapper, text):
    records = apply_wrapper(parse_wrapper(wrapper) if isinstance(wrapper, str) else wrapper, page(text)).records
    return [{name: one[0] if len(one) == 1 else list(one) for name, one in record.raw.items()} for record in records]


def outline(wrapper, text):
    """Return each record as the first values of its ancestors and itself."""
    paths = []
    for record in apply_wrapper(wrapper, page(text)).records:
        above = () if record.parent is None else paths[record.parent]
        paths.append((*above, next(iter(record.raw.values()))[0]))
    return paths


def table(titles, rows):
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<html><body><table><tr>{head}</tr>{body}</table></body></html>"
