"""Three sample bookshops, each with its own layout and words. Their books, authors and prices are generated."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import product
from random import Random
from urllib.parse import quote

from kb_builder.demo.markup import cards, cell, header_table, link, menu, paged, text_lines, vertical_tables
from kb_builder.demo.site import Query, SampleSite

AUTHORS = ("Ada Quill", "Ben Folio", "Cora Vellum", "Dev Margin", "Eva Serif", "Finn Octavo")
MOODS = ("Silent", "Last", "Painted", "Hidden", "Winter")
THINGS = ("Harbour", "Orchard", "Compass", "Lantern", "Archive", "Bridge")


@dataclass(frozen=True)
class Offer:
    price: Decimal
    in_stock: bool


@dataclass(frozen=True)
class Book:
    isbn: str
    title: str
    authors: tuple[str, ...]
    offers: Mapping[str, Offer]
    """By the name of the shop's config. Harbour Books has every book."""


def generate_books() -> list[Book]:
    random = Random(1997)
    books = []
    for number, (mood, thing) in enumerate(product(MOODS, THINGS)):
        authors = (AUTHORS[number % 6], AUTHORS[(number + 1) % 6])[: 2 if number % 5 == 0 else 1]
        cents = random.randrange(900, 3000)
        shops = ["harbour", *(shop for shop in ("inkwell", "qingzhu") if not number or random.random() < 0.75)]
        offers = {
            shop: Offer(Decimal(cents + random.randrange(-300, 300)).scaleb(-2), random.random() < 0.8)
            for shop in shops
        }
        books.append(Book(_isbn(number + 1), f"The {mood} {thing}", authors, offers))
    return books


def _isbn(number: int) -> str:
    digits = f"9790000{number:05}"  # 979-0 is given to no book
    return digits + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10)


def bookshops(books: list[Book]) -> dict[str, SampleSite]:
    """Return the sites by the names of their configs."""
    above = menu(
        "", ((f"/shelf/{n}", name) for n, name in enumerate(("Fiction", "History", "Travel", "Gifts", "Help")))
    )
    gifts = [(f"{thing} tote bag", f"${6 + n}.50") for n, thing in enumerate(THINGS)]
    below = (
        header_table(("Gift idea", "Only"), gifts) + "<p>A sample shop. Every book and price in it is generated.</p>"
    )
    return {
        "harbour": SampleSite("Harbour Books", "en", above, below, partial(_harbour, books)),
        "inkwell": SampleSite("Inkwell", "en", above, below, partial(_inkwell, books)),
        "qingzhu": SampleSite(
            "青竹书店", "zh-CN", "", "<p>示例书店：书目和价格均为程序生成。</p>", partial(_qingzhu, books)
        ),
    }


def _harbour(books: list[Book], path: str, query: Query) -> str | None:
    if path == "/search":
        rows = [
            (link(f"/book/{book.isbn}", book.title), _authors(book), book.isbn)
            for book in books
            if query.get("author") in book.authors
        ]
        return header_table(("Title", "Author", "ISBN"), rows) if rows else "<p>No books were found.</p>"
    for book in books:
        if path == f"/book/{book.isbn}":
            offer = book.offers["harbour"]
            facts = vertical_tables(("Title", "Written by", "ISBN-13"), [(cell(book.title), _authors(book), book.isbn)])
            return f"{facts}<p>Our price: ${offer.price}<br>In stock: {'Yes' if offer.in_stock else 'No'}</p>"
    return menu("Authors", ((_author_url(author), author) for author in AUTHORS)) if path == "/" else None


def _authors(book: Book) -> str:
    return "<br>".join(link(_author_url(author), author) for author in book.authors)


def _author_url(author: str) -> str:
    return "/search?author=" + quote(author)


def _inkwell(books: list[Book], path: str, query: Query) -> str | None:
    if path == "/find":
        rows = [
            (book.isbn, f"USD {offer.price + 4}", f"USD {offer.price}", "yes" if offer.in_stock else "no")
            for book in books
            if book.isbn == query.get("ean") and (offer := book.offers.get("inkwell"))
        ]
        return cards(("EAN", "RRP", "You pay", "Available"), rows) or "<p>Sorry, nothing matches your search.</p>"
    return '<form action="/find">EAN <input name="ean"> <button>Find</button></form>' if path == "/" else None


def _qingzhu(books: list[Book], path: str, query: Query) -> str | None:
    if path not in ("/", "/stock"):
        return None
    rows = [
        (book.isbn, f"{offer.price}美元", "是" if offer.in_stock else "否")
        for book in books
        if (offer := book.offers.get("qingzhu"))
    ]
    shown, pager = paged(rows, 8, query, ("上一页", "下一页"))
    return f"<h2>进口图书</h2>\n{text_lines(('书号', '售价', '现货'), shown)}{pager}"
