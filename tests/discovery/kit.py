"""Small ontologies and generated pages for discovery's tests."""

from kb_builder.discovery.pages import read_pages
from kb_builder.model import Page
from kb_builder.ontology.load import load_schema
from kb_builder.pages.tree import parse

PREFIXES = """
@prefix : <https://example.org/test#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def owl(name, labels, key, /, **properties):
    """Write a class. A property is "range [many] [@role]; keyword, keyword; example | example"."""
    lines = [f":{name} a owl:Class ; rdfs:label {_strings(labels.split(', '))} ; owl:hasKey ( {key} ) ."]
    for prop, description in properties.items():
        kind, keywords, examples = [*description.split("; "), ""][:3]
        range_, *flags = kind.split()
        linked = range_[0].isupper()
        parts = [
            f"a owl:{'Object' if linked else 'Datatype'}Property"
            + ("" if "many" in flags else ", owl:FunctionalProperty"),
            f"rdfs:domain :{name}",
            f"rdfs:range {':' if linked else 'xsd:'}{range_}",
            f"skos:altLabel {_strings(keywords.split(', '))}",
            *(f"rdfs:subPropertyOf schema:{flag[1:]}" for flag in flags if flag.startswith("@")),
            *([f"skos:example {_strings(examples.split(' | '))}"] if examples else []),
        ]
        lines.append(f":{prop} {' ; '.join(parts)} .")
    return "\n".join(lines) + "\n"


def _strings(texts):
    return ", ".join(f'"{text}"' for text in texts)


TRAINS = owl(
    "Train",
    "train, 列车",
    ":number",
    number="string; train number, 车次; G101 | K528",
    origin="string; from, 出发站",
    destination="string; to, 到达站",
    departure="time; departure time, 出发时间",
    arrival="time; arrival time, 到达时间",
    fare="decimal @price; price, 票价",
)
BOOKS = owl(
    "Book",
    "book, 图书",
    ":title",
    title="string @name; title, 书名",
    author="string many @author; author, by, 作者",
    publisher="string @publisher; publisher, 出版社; Lantern Press | 青竹出版社",
    published="date @datePublished; publication date, published, 出版日期",
    isbn="string @isbn; ISBN; 9780000000002",
    price="decimal @price; price, 定价",
)
FILMS = owl(
    "Film",
    "film, 电影",
    ":title",
    title="string @name; title, 片名",
    director="string many @director; director, 导演",
    actor="string many @actor; cast, 主演",
    year="gYear; year, 年份",
    country="string many; country, 国家; 法国 | 中国大陆",
    genre="string many @genre; genre, 类型; 剧情 | 喜剧 | Drama",
    rating="decimal @ratingValue; rating, 评分",
)
POSTS = owl(
    "Post",
    "post",
    ":title",
    title="string @name; title",
    summary="string @description; summary",
    author="string @author; by",
    date="date @datePublished; date",
    views="integer; views",
    url="anyURI; url",
)

TITLES = [
    "The Salt Orchard",
    "Winter in the Glass City",
    "A Map of Small Rivers",
    "Notes from the Ferry",
    "The Last Lighthouse Keeper",
    "Seven Paper Boats",
]
PEOPLE = ["Ann Lee", "Bo Wu", "Carla Diaz", "Dev Patel", "Eva Novak", "Finn Berg"]
PRICES = ["$12.50", "$8.99", "$23.00", "$15.75", "$9.25", "$31.40"]
DATES = ["March 5, 2019", "June 12, 2020", "January 30, 2018", "May 2, 2021", "July 19, 2017", "April 8, 2022"]
ISBNS = [f"97800000000{number}" for number in (19, 26, 33, 40, 57, 64)]
SHELF = [
    {"title": title, "author": author, "price": price, "published": date, "isbn": isbn}
    for title, author, price, date, isbn in zip(TITLES, PEOPLE, PRICES, DATES, ISBNS, strict=True)
]

_MENU = "".join(
    f'<li><a href="/{word}">{word}</a></li>'
    for word in ["Home", "Offers", "Gift cards", "Our shops", "Help", "Sign in"]
)


def page(content, title="Example site", head=""):
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body><div><ul>{_MENU}</ul></div>"
        f"<div>{content}</div><div><p>Copyright 2024 Example site. All rights reserved.</p></div></body></html>"
    )


def each(template, rows=SHELF):
    return "".join(template.format(**row) for row in rows)


def only(names, rows=SHELF):
    return [{name: row[name] for name in names.split() if name in row} for row in rows]


def schema_of(ontology, folder):
    path = folder / "test.ttl"
    path.write_text(PREFIXES + ontology, "utf-8")
    return load_schema([path])


def document_of(text, source="page"):
    return parse(Page(source, text.encode(), "utf-8"))


def records_of(schema, texts, classes=None, known=None):
    documents = [document_of(text, f"page{number}") for number, text in enumerate(texts)]
    results = read_pages(documents, schema, classes, lambda _: None, known or {})
    return [record for _, extraction in results for record in extraction.records]
