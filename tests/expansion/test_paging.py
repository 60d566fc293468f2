import pytest

from tests.expansion.library import books, listing, page, table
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


def test_a_link_header_leads_on_even_from_an_unchanged_page(library, server):
    onward = {"Link": '</books?page=9>; rel="last", </books?page=2>; rel="next"'}
    server.routes["/books"] = [listing(books(3)), Reply(listing(books(3)), headers=onward)]
    server.routes["/books?page=2"] = listing(books(3, 3))
    library.catalogue(server)
    library.expand()
    library.expand(refresh=True)
    assert library.rows() == set(books(6))


SCRIPTED = "<div class=pager><b>1</b> <a onclick=turn(2)>2</a> <a onclick=turn(2)>Next</a></div>"


@pytest.mark.parametrize(
    ("pager", "paging", "second"),
    [
        (SCRIPTED, True, None),
        ("<button data-url='/more?page=2'>Load more</button>", True, Reply("", 405)),
        ("<a href='/more?page=2'>Next</a>", False, None),
    ],
)
def test_rows_that_move_to_a_page_that_is_not_read_are_kept(library, server, pager, paging, second):
    server.routes |= {"/books": [page(table(books(6, start)) + pager) for start in (0, 2)], "/more": second}
    library.catalogue(server, paging=paging)
    library.expand()
    report = library.expand(refresh=True)
    assert report.ok
    assert ["go on in a way that was not found" in note for note in report.notes] == [True] * paging
    assert library.rows() == set(books(8))


def test_the_idle_pager_of_a_single_page_does_not_hold_up_retraction(library, server):
    pager = "<div class=pager><b>1</b> <a onclick=turn(2)>Next</a> <a onclick=turn(1)>Last</a></div>"
    server.routes["/books"] = [page(table(books(count)) + pager) for count in (6, 5)]
    library.catalogue(server)
    library.expand()
    assert library.expand(refresh=True).notes == []
    assert library.rows() == set(books(5))


def test_reextract_finds_the_next_page_of_an_archived_one(library, server):
    server.routes |= {"/books": listing(books(3), "/books?page=2"), "/books?page=2": listing(books(3, 3))}
    library.catalogue(server, paging=False)
    library.expand()
    library.catalogue(server)
    library.reextract()
    library.expand()
    assert library.rows() == set(books(6))
