from random import Random

import pytest

from tests.expansion.library import ONTOLOGY, cards, listing, page

WORDS = ["Red", "Winter", "Garden", "Silent", "River", "House", "Night", "Stone", "Glass", "Last", "Iron", "City"]


def shown(form, value):
    return "" if value is None else form.format(value)


def each(form, pages, copies, around="{}"):
    def render(rows):
        records = (form.format(title, shown(pages, length), shown(copies, stock)) for title, length, stock in rows)
        return page(around.format("".join(records)))

    return render


DESIGNS = {
    "titled cards": lambda rows: page(cards([[cell or "" for cell in row] for row in rows])),
    "bare numbers": each('<div class="b"><a href="/b">{}</a>{}{}</div>', "<i>{}</i> ", "<b>{}</b>"),
    "titled lines": each("<p><b>{}</b><br>{}{}</p>", "Pages: {}<br>", "Copies: {}"),
    "no header": each('<tr><td><a href="/b">{}</a></td><td>{}</td><td>{}</td></tr>', "{}", "{}", "<table>{}</table>"),
    "unknown words": each('<li><a href="/b">{}</a> ({}{})</li>', "{} leaves", ", {} left", "<ol>{}</ol>"),
}


class Shop:
    """Authors with a few books each, of which some have no stock."""

    def __init__(self, library, server, seed, sizes=(1, 1, 2, 3, 6)):
        self.library, self.server, self.random, self.sizes = library, server, Random(seed), sizes
        self.shelves, self.titles = {}, set()

    def add_authors(self, count):
        names = [f"Writer{len(self.shelves) + n}" for n in range(count)]
        self.shelves |= {name: [self.book() for _ in range(self.random.choice(self.sizes))] for name in names}
        self.library.by_author(self.server, *names)

    def book(self):
        while (title := " ".join(self.random.sample(WORDS, 3))) in self.titles:
            pass
        self.titles.add(title)
        return title, self.random.randint(90, 900), self.random.choice([None, 1, 2, 3, 5, 8, 12])

    def crawl(self, render):
        self.server.routes |= {f"/by/{name}": render(rows) for name, rows in self.shelves.items()}
        return self.library.expand(refresh=True)

    @property
    def books(self):
        return {row for rows in self.shelves.values() for row in rows}


def with_header(rows):
    return listing([[cell or "" for cell in row] for row in rows])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("design", DESIGNS)
def test_every_value_is_found_after_a_redesign_also_for_new_entities(library, server, design, seed):
    shop = Shop(library, server, seed)
    shop.add_authors(14)
    shop.crawl(with_header)
    shop.add_authors(8)
    assert (shop.crawl(DESIGNS[design]).ok, library.rows()) == (True, shop.books)


@pytest.mark.parametrize("sizes", [(1,), (2, 4)])
def test_value_that_moves_within_a_record_and_loses_its_title_is_found(library, server, sizes):
    card = '<div class="card"><h2>{}</h2>{}<p>{}</p></div>'
    shop = Shop(library, server, 0, sizes)
    shop.add_authors(12)
    shop.crawl(each(card, "<p>Pages: {}</p>", "Copies: {}"))
    assert library.rows() == shop.books
    shop.add_authors(3)
    assert (shop.crawl(each(card, "<small>{}</small>", "Copies: {}")).ok, library.rows()) == (True, shop.books)


def test_value_that_is_gone_is_not_found_in_a_pager_or_in_another_property(library, server):
    shop = Shop(library, server, 0, (4, 6))
    shop.add_authors(8)
    shop.shelves["Writer0"] = [(title, pages, pages) for title, pages, _ in shop.shelves["Writer0"]]
    shop.crawl(with_header)
    versions = library.store.wrappers.history()
    numbers = "<p>" + " ".join(f"<span>{n}</span>" for n in range(1, 13)) + "</p></body>"
    shop.crawl(lambda rows: listing([row[:2] for row in rows], titles=("Title", "Pages")).replace("</body>", numbers))
    assert (library.rows(), library.store.wrappers.history()) == (shop.books, versions)


def test_value_that_a_new_design_may_only_hide_is_kept_until_the_next_refresh(library, server):
    shop = Shop(library, server, 0, (4,))
    shop.add_authors(4)
    shop.crawl(with_header)
    before = shop.books
    shop.shelves["Writer3"] = [(title, None, copies) for title, _, copies in shop.shelves["Writer3"][:1]] + (
        shop.shelves["Writer3"][1:]
    )
    shop.crawl(DESIGNS["titled cards"])
    assert library.rows() == before
    shop.crawl(DESIGNS["titled cards"])
    assert library.rows() == shop.books != before


@pytest.mark.parametrize("roles", [(), ("author", "translator")])
def test_list_that_is_first_seen_with_one_record_is_read_whole_and_no_value_changes_its_record(library, server, roles):
    declared = "".join(f":{role} rdfs:subPropertyOf <https://schema.org/{role}> .\n" for role in roles)
    (library.root / "ontologies/library.ttl").write_text(ONTOLOGY + declared)
    shop = Shop(library, server, 0, (1,))
    shop.add_authors(8)
    shop.crawl(with_header)
    shop.crawl(DESIGNS["bare numbers"])
    shop.add_authors(1)
    shop.shelves["Writer8"] = [("Iron Tale", 310, None), ("Glass Tale", 420, 3)]
    shop.sizes = (3,)
    shop.add_authors(1)
    shop.crawl(DESIGNS["bare numbers"])
    assert library.rows() == shop.books
