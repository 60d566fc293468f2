import pytest

from tests.expansion.library import books, listing, page
from tests.servers import Reply


def number(hit):
    return int(hit.fields().get("p", 1))


def paged(rows, size=3):
    def answer(hit):
        start = (number(hit) - 1) * size
        return listing(rows[start : start + size], f"?p={number(hit) + 1}" if rows[start + size :] else None)

    return answer


@pytest.mark.parametrize(
    ("beyond", "fetches"),
    [
        (lambda n: listing(books(3, 6), f"?p={n + 1}"), 4),
        (lambda n: listing(books(3), f"?p={n + 1}"), 4),
        (lambda n: page("", f"?p={n + 1}"), 4),
        (lambda n: Reply("", 404), 4),
    ],
    ids=["repeats the last page", "repeats the first page", "has only a sidebar", "is not found"],
)
@pytest.mark.parametrize("url", ["/books", "/books?p={page}"])
def test_paging_stops_where_the_page_past_the_end(library, server, beyond, fetches, url):
    server.routes["/books"] = lambda hit: (
        listing(books(3, 3 * n - 3), f"?p={n + 1}") if (n := number(hit)) <= 3 else beyond(n)
    )
    library.catalogue(server, url=url)
    assert (library.expand().ok, len(server.targets), library.rows()) == (True, fetches, set(books(9)))
    assert (library.expand(refresh=True).ok, library.rows()) == (True, set(books(9)))


def test_next_link_that_circles_back_ends_the_chain(library, server):
    server.routes |= {"/books": listing(books(3), "/more"), "/more": listing(books(3, 3), "/books")}
    library.catalogue(server)
    assert (library.expand().ok, server.targets) == (True, ["/books", "/more"])


def test_first_page_without_records_leads_on(library, server):
    server.routes |= {"/books": page("<p>Welcome</p>", "/more"), "/more": listing(books(3))}
    library.catalogue(server)
    assert (library.expand().ok, library.rows()) == (True, set(books(3)))


def test_endless_chain_is_bounded_and_reported(library, server):
    server.routes["/books"] = lambda hit: listing(books(2, 2 * number(hit)), f"?p={number(hit) + 1}")
    library.catalogue(server, max_pages=30)
    report = library.expand()
    assert (report.pages, len(library.rows()), library.expand().pages) == (30, 60, 0)
    assert "max_pages" in report.notes[0]


def test_chain_longer_than_the_budget_is_resumed_and_then_retracts(library, server):
    server.routes["/books"] = paged(books(15))
    library.catalogue(server)
    assert [library.expand(max_pages=2).due for _ in range(3)] == [1, 1, 0]
    assert (len(server.targets), library.rows()) == (5, set(books(15)))
    server.routes["/books"] = paged(books(14, 1))
    for _ in range(2):
        assert [library.expand(refresh=not n, max_pages=2).due for n in range(3)] == [1, 1, 0]
    assert library.rows() == set(books(14, 1))


def test_pages_before_a_failing_one_are_stored_and_the_request_stays_due(library, server):
    server.routes |= {"/books": paged(books(9)), "/books?p=3": Reply("", 500)}
    library.catalogue(server)
    assert (library.expand().failed, library.rows()) == (1, set(books(6)))
    del server.routes["/books?p=3"]
    assert (library.expand().ok, library.rows()) == (True, set(books(9)))


def test_row_missed_between_two_pages_is_kept(library, server):
    server.routes["/books"] = paged(books(9))
    library.catalogue(server)
    library.expand()
    # The first row is withdrawn once the first page has been read, so the fourth slips onto it unseen.
    server.routes["/books?p=2"] = server.routes["/books?p=3"] = paged(books(8, 1))
    assert (library.expand(refresh=True).ok, library.rows()) == (True, set(books(9)))
    server.routes["/books"] = paged(books(8, 1))
    for _ in range(2):
        library.expand(refresh=True)
        assert library.rows() >= set(books(8, 1))
    assert library.rows() == set(books(8, 1))


def test_change_on_a_later_page_is_seen_though_the_first_is_unchanged(library, server):
    server.routes["/books"] = paged(books(6))
    library.catalogue(server)
    library.expand()
    changed = [*books(5), ("Tale 5", 999, 1)]
    server.routes["/books"] = paged(changed)
    assert (library.expand(refresh=True).unchanged, library.rows()) == (1, set(changed))


def test_posted_search_is_not_resumed_in_another_session(library, server):
    server.routes |= {"/books": listing(books(3), "/more"), "/more": listing(books(3, 3))}
    library.catalogue(server, form={"q": "all"})
    library.expand(max_pages=1)
    assert (library.expand().ok, server.targets) == (True, ["/books", "/books", "/more"])
