import threading

from tests.expansion.library import books, cards, listing, page, table
from tests.servers import Reply


def test_list_pages_lead_to_detail_pages(library, server):
    def links(numbers):
        return "".join(f'<p><a href="/book/{n}">More</a></p>' for n in numbers)

    server.routes |= {"/list": page(links(range(4)), "/list?p=2"), "/list?p=2": page(links(range(3, 7)))}
    for n, row in enumerate(books(7)):
        server.routes[f"/book/{n}"] = page(cards([row]))
    detail = {"linked_from": "list", "url": "/book/*", "extract": ["Book"]}
    library.site(server, {"list": {"url": "/list"}, "detail": detail})
    report = library.expand()
    assert (report.ok, report.pages, library.rows()) == (True, 9, set(books(7)))
    assert library.expand(refresh=True).unchanged == 9


def test_detail_page_without_the_key_is_about_the_entity_asked_for(library, server):
    server.routes["/books"] = listing([(row[0], "Ann") for row in books(3)], titles=("Title", "Author"))
    for title, *values in books(3):
        server.routes[f"/book?t={title.replace(' ', '%20')}"] = page(cards([values], ("Pages", "Copies")))
    detail = {"url": "/book?t={Book.title}", "extract": ["Book"]}
    library.site(server, {"all": {"url": "/books", "extract": ["Book"]}, "detail": detail})
    assert (library.expand().ok, library.rows()) == (True, set(books(3)))


def test_pairs_include_entities_found_during_the_run(library, server):
    server.routes["*"] = listing(
        [(f"Tale {n}", 100 + n, "Cy") for n in range(2)], titles=("Title", "Pages", "Translator")
    )
    library.by_author(server, "Ann", "Bo", url="/{one:Author.name}/{other:Author.name}")
    assert library.expand().ok
    names = ["Ann", "Bo", "Cy"]
    assert sorted(server.targets) == [f"/{one}/{other}" for one in names for other in names if one != other]


def test_rows_of_a_select_make_requests(library, server):
    server.routes |= {
        "/books": listing(books(4)),
        "*": page(table([("Paperback", 7), ("Audio", 9)], ("Format", "Price"))),
    }
    offers = {
        "sparql": "SELECT ?title { ?book :title ?title ; :pages ?pages FILTER (?pages > 110) }",
        "url": "/offers?t={?title}",
        "extract": ["Offer"],
        "set": {"shop": "Corner", "book": "{?title}"},
    }
    library.site(server, {"all": {"url": "/books", "extract": ["Book"]}, "offers": offers})
    assert library.expand().ok
    assert library.rows("Offer", "book") == {("Tale 2",), ("Tale 3",)}


def test_entity_is_asked_about_once_it_has_the_value(library, server):
    server.routes["/people"] = page(table([("Ann", "Peru"), ("Bo", "Peru"), ("Cy", "Chad")], ("Name", "Country")))
    server.routes["*"] = listing(books(2))
    library.seed("Author", name="Cy")
    by_country = {"url": "/from/{Author.country}", "extract": ["Book"]}
    library.site(server, {"people": {"url": "/people", "extract": ["Author"]}, "by_country": by_country})
    library.expand()
    assert sorted(server.targets) == ["/from/Chad", "/from/Peru", "/people"]


def junk(names):
    def answer(hit):
        name = hit.path.removeprefix("/by/")
        rows = [(f"Tale {name} {n}", 100 + n, name + names[n % len(names)]) for n in range(3)]
        return listing(rows, titles=("Title", "Pages", "Translator"))

    return answer


def test_junk_that_seeds_junk_stops_at_the_depth_bound(library, server):
    server.routes["*"] = junk("x")
    library.by_author(server, "A", max_depth=4)
    report = library.expand()
    assert (report.pages, library.expand().pages) == (5, 0)
    assert "max_depth" in report.notes[0]
    library.by_author(server, max_depth=6)
    assert library.expand().pages == 2


def test_junk_that_multiplies_stops_at_the_request_bound(library, server):
    server.routes["*"] = junk("xyz")
    library.by_author(server, "A", max_requests=20)
    report = library.expand()
    assert (report.pages, library.expand().pages) == (20, 0)
    assert "max_requests" in report.notes[0]


def test_base_without_seeds_says_what_it_needs(library, server):
    library.by_author(server)
    assert "kb-builder seed Author" in library.expand().notes[0]


def test_pairs_do_not_wait_for_a_stalled_host(library, server, make_server):
    server.routes |= {"/people": page(table([("Ann", "Peru"), ("Bo", "Chad")], ("Name", "Country"))), "*": page("")}
    pairs = {"url": "/{one:Author.name}/{other:Author.name}", "extract": ["Book"]}
    library.site(server, {"people": {"url": "/people", "extract": ["Author"]}, "pairs": pairs})
    library.catalogue(make_server({"*": Reply("", delay=60)}), "stalled")
    stop = threading.Event()
    assert library.expand(stop=stop, progress=lambda now: stop.set() if now.pages == 3 else None).ok
    assert sorted(server.targets) == ["/Ann/Bo", "/Bo/Ann", "/people"]
