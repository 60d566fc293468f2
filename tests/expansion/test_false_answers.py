"""Pages that answer 200, and are not the answer that was asked for, or not all of it."""

import json

import pytest

from tests.expansion.library import books, listing, page, table
from tests.servers import Reply

TITLES = ["Dune", "Emma", "Ulysses", "Beloved", "Rebecca", "Solaris"]
OFFERS = {(title, f"Shop {n}", 10 * k + n) for k, title in enumerate(TITLES) for n in (1, 2, 3)}


def offers(k, before=""):
    return page(before + table([(f"Shop {n}", "Paper", 10 * k + n) for n in (1, 2, 3)], ("Shop", "Format", "Price")))


def stored(library):
    return library.rows("Offer", "book", "shop", "price")


def redirect(to):
    return Reply("", 302, {"Location": to})


@pytest.fixture
def shop(library, server):
    library.site(server, {"offers": {"url": "/offers?book={Book.title}", "extract": ["Offer"]}})
    for k, title in enumerate(TITLES):
        server.routes[f"/offers?book={title}"] = offers(k)
        library.seed("Book", title=title)
    server.routes |= {"/": offers(50), "/404.html": offers(60)}
    return library


@pytest.mark.parametrize(
    "answer",
    [
        redirect("/"),
        redirect("/404.html?from=offers"),
        '<meta http-equiv=refresh content="0; url=/">',
        offers(70, "<h1>404 - Page not found</h1>"),
        offers(70, "<p>Sorry, we could not find that book.</p><h2>You may also like</h2>"),
        offers(70, "<p>没有找到与“<b>Zorba</b>”相关的商品，为您推荐：</p>"),
    ],
)
def test_what_is_shown_in_place_of_an_answer_is_not_the_entitys(shop, server, answer):
    shop.seed("Book", title="Zorba")
    server.routes["/offers?book=Zorba"] = answer
    assert shop.expand().ok
    assert stored(shop) == OFFERS


@pytest.mark.parametrize("before", ["<p>No reviews found.</p><h2>Recommended shops</h2>", "<h2>Popular offers</h2>"])
def test_an_answer_may_recommend_its_own_records(shop, server, before):
    shop.expand()
    server.routes["/offers?book=Dune"] = offers(9, before)
    shop.expand(refresh=True)
    assert ("Dune", "Shop 1", 91) in stored(shop)


def test_a_redirect_to_the_entitys_own_page_is_its_answer(shop, server):
    server.routes |= {"/offers?book=Dune": redirect("/item/404"), "/item/404": offers(0)}
    shop.expand()
    assert stored(shop) == OFFERS


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (json.dumps({"code": 401, "message": "token not found"}), "unavailable"),
        (json.dumps({"code": -1, "msg": "系统异常，未查询到数据"}), "unavailable"),
        (page("<h1>Something went wrong</h1>"), "unavailable"),
        (redirect("/login?next=/offers"), "asks to log in"),
    ],
)
def test_a_fault_that_answers_200_is_a_failure_and_retracts_nothing(shop, server, answer, cause):
    server.routes["/login"] = page("<form><input type=password></form>")
    server.routes["/offers?book=Dune"] = answer
    assert cause in shop.expand().failures[0]
    server.routes["/offers?book=Dune"] = [offers(0), answer]
    assert shop.expand().ok
    assert not any(shop.expand(refresh=True).ok for _ in range(2))
    assert stored(shop) == OFFERS


def test_one_page_for_every_request_is_nobodys(shop, server):
    server.routes["/offers"] = offers(50)
    shop.site(server, {"offers": {"url": "/offers?bok={Book.title}", "extract": ["Offer"]}})
    for _ in range(2):
        assert "same records whatever it is asked" in shop.expand().failures[0]
        assert stored(shop) == set()
    shop.site(server, {"offers": {"url": "/offers?book={Book.title}", "extract": ["Offer"]}})
    assert shop.expand().ok
    assert stored(shop) == OFFERS


@pytest.mark.parametrize("other", TITLES[::2])
def test_like_answers_are_stored_if_one_differs(shop, server, other):
    server.routes |= {f"/offers?book={title}": offers(title == other) for title in TITLES}
    assert shop.expand().ok
    assert len(stored(shop)) == len(OFFERS)


def test_like_answers_are_stored_if_they_take_nothing_from_the_request(library, server):
    server.routes["/by"] = listing(books(3))
    library.by_author(server, *(f"Writer {n}" for n in range(6)), url="/by?who={Author.name}")
    assert library.expand().ok
    assert library.rows() == set(books(3))


def test_a_page_that_breaks_off_retracts_nothing(library, server):
    whole = listing(books(20))
    server.routes["/books"] = [whole, whole[: whole.index("<tr><td>Tale 15")], listing(books(15))]
    library.catalogue(server)
    library.expand()
    assert "break off" in library.expand(refresh=True).notes[0]
    assert library.rows() == set(books(20))
    library.expand(refresh=True)
    assert library.rows() == set(books(15))


@pytest.mark.parametrize(
    "stub",
    [
        '<html><meta http-equiv="Refresh" content="1;URL=/real"><p>Redirecting…',
        "<html><script>window.location.replace('/real');</script>",
        Reply("", headers={"Refresh": "0; url=/real"}),
    ],
)
def test_a_page_that_only_sends_the_visitor_on_is_followed(library, server, stub):
    server.routes["/books"] = lambda hit: Reply(status=304) if "If-None-Match" in hit.headers else stub
    server.routes["/real"] = [Reply(listing(books(n)), headers={"ETag": f'"{n}"'}) for n in (3, 4)]
    library.catalogue(server)
    library.expand()
    library.expand(refresh=True)
    assert library.rows() == set(books(4))


@pytest.mark.parametrize(
    "head",
    ['<meta http-equiv=refresh content="2; url=/real">', "<script>if (isPhone) location = '/real'</script>"],
)
def test_a_page_with_content_is_read_wherever_it_would_go_next(library, server, head):
    server.routes |= {"/books": head + listing(books(3)), "/real": listing(books(3, 9))}
    library.catalogue(server)
    library.expand()
    assert library.rows() == set(books(3))


@pytest.mark.parametrize(
    ("html", "hint"),
    [
        ("<html><frameset><frame src=/menu><frame src=/real></frameset>", "/menu, /real"),
        ("<html><div id=app></div><script src=/app.js></script>", "render: true"),
    ],
)
def test_a_page_without_content_says_where_that_is(library, server, html, hint):
    server.routes["/books"] = html
    library.catalogue(server)
    assert hint in library.expand().notes[0]


def test_a_pattern_that_fits_no_link_is_named(library, server):
    server.routes["/books"] = page("<a href=/book/1>Emma</a>")
    library.site(server, {"all": {"url": "/books"}, "one": {"linked_from": "all", "url": "/b/*", "extract": ["Book"]}})
    assert library.expand().notes == ['shop/all: none of its links fits "/b/*".']
