import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.expansion.library import NOTHING, Library, books, listing, page, table
from tests.servers import Reply, Server

AUTHORS = ("Ann", "Bo", "Cy")
ANN = books(8, series="Ann")
OTHERS = {*books(8, series="Bo"), *books(8, series="Cy")}


@pytest.fixture
def grown(library, server):
    server.routes |= {f"/by/{name}": listing(books(8, series=name)) for name in AUTHORS}
    library.by_author(server, *AUTHORS)
    library.expand()
    return library


def test_withdrawn_row_and_value_go_and_a_changed_value_is_replaced(grown, server):
    server.routes["/by/Ann"] = listing([("Ann 0", 999, "--"), *ANN[2:]])
    report = grown.expand(refresh=True)
    assert (report.ok, report.changed, report.removed) == (True, 1, 1)
    assert grown.rows() == {("Ann 0", 999, None), *ANN[2:], *OTHERS}


@pytest.mark.parametrize(
    "answer", [Reply("", 503), page("<h1>Down for maintenance</h1>"), page("<p>Oops</p>"), page(table([])), ""]
)
def test_failed_or_empty_answer_retracts_nothing_and_keeps_the_old_date(grown, server, answer):
    def dates():
        return [asked.pages[0].last_seen for asked in grown.store.queue.requests() if "Ann" in asked.request.url]

    before = dates()
    server.routes["/by/Ann"] = answer
    assert [grown.expand(refresh=True).failed for _ in range(3)] == [1, 1, 1]
    assert (grown.rows(), dates()) == ({*ANN, *OTHERS}, before)


def test_suddenly_shrunken_answer_must_be_seen_twice(grown, server):
    server.routes["/by/Ann"] = listing(ANN[:2])
    assert "from 8 to 2" in grown.expand(refresh=True).failures[0]
    assert grown.rows() == {*ANN, *OTHERS}
    assert (grown.expand().ok, grown.rows()) == (True, {*ANN[:2], *OTHERS})


@pytest.mark.parametrize("answer", [Reply("", 404), Reply("", 410), page(NOTHING), page("<p>Bare shelf</p>")])
def test_gone_page_retracts_when_seen_in_two_runs(grown, server, answer):
    grown.by_author(server, nothing_found="Bare shelf")
    server.routes["/by/Ann"] = answer
    assert (grown.expand(refresh=True).ok, grown.rows()) == (True, {*ANN, *OTHERS})
    assert (grown.expand(refresh=True).removed, grown.rows()) == (8, OTHERS)
    assert grown.expand(refresh=True).ok


def test_page_that_comes_back_between_two_misses_is_not_gone(grown, server):
    server.routes["/by/Ann"] = [Reply("", 404), server.routes["/by/Ann"], Reply("", 404)]
    assert [grown.expand(refresh=True).removed for _ in range(3)] == [0, 0, 0]


def test_pages_gone_all_together_retract_nothing(grown, server):
    server.routes.clear()
    assert [grown.expand(refresh=True).failed for _ in range(3)] == [3, 3, 3]
    assert grown.rows() == {*ANN, *OTHERS}


def test_column_that_every_page_loses_is_kept(grown, server):
    for name in AUTHORS:
        server.routes[f"/by/{name}"] = listing([row[:2] for row in books(8, series=name)], titles=("Title", "Pages"))
    assert "Book.copies from 8 to 0" in grown.expand(refresh=True).failures[0]
    assert "no longer give Book.copies" in grown.expand(refresh=True).notes[0]
    assert grown.rows() == {*ANN, *OTHERS}


def test_column_that_one_page_loses_goes_when_seen_twice(grown, server):
    server.routes["/by/Ann"] = listing([(*row[:2], "") for row in ANN])
    grown.expand(refresh=True)
    assert grown.rows() == {*ANN, *OTHERS}
    assert (grown.expand(refresh=True).ok, grown.rows()) == (True, {(*row[:2], None) for row in ANN} | OTHERS)


def test_records_of_the_wrong_type_are_set_aside_with_the_reason(grown, server):
    server.routes["/by/Ann"] = listing([(f"Ad {n}", "many", "some") for n in range(8)])
    for _ in range(2):
        report = grown.expand(refresh=True)
        assert (report.failed, report.set_aside, grown.rows()) == (1, 8, {*ANN, *OTHERS})
    assert "no longer of the right type" in grown.store.archive.problems(report.run)[0].reason
    server.routes["/by/Ann"] = listing(ANN[1:])
    assert (grown.expand().ok, grown.rows()) == (True, {*ANN[1:], *OTHERS})


def test_one_unreadable_value_keeps_its_record(grown, server):
    server.routes["/by/Di"] = listing([(f"Di {n}", 100, "ask us") for n in range(4)])
    grown.seed("Author", name="Di")
    report = grown.expand()
    assert (report.ok, report.added, report.unreadable) == (True, 4, 4)


def test_query_stops_after_many_failures_and_the_next_run_tries_again(library, server):
    authors = [f"A{n}" for n in range(60)]
    server.routes["*"] = page("<h1>Under maintenance</h1>")
    library.by_author(server, *authors)
    library.site(server, {"by_author": {"url": "/by/{Author.name}", "extract": ["Book"]}}, rate=1000, concurrency=1)
    report = library.expand()
    assert "has stopped" in report.notes[0]
    server.routes["*"] = lambda hit: listing(books(2, series=hit.path[4:]))
    assert (library.expand().ok, len(library.rows())) == (True, 120)


@settings(max_examples=6)
@given(st.lists(st.tuples(st.integers(100, 102), st.integers(100, 102)), min_size=2, max_size=4))
def test_sources_that_disagree_give_one_base_in_either_order(lengths):
    with Server() as one, Server() as other:
        for side, server in enumerate((one, other)):
            server.routes["/books"] = listing([(f"Tale {n}", pair[side], 1) for n, pair in enumerate(lengths)])
        bases = []
        for order in (["one", "other"], ["other", "one"]):
            with tempfile.TemporaryDirectory() as folder, Library.at(folder) as library:
                library.catalogue(one, "one")
                library.catalogue(other, "other")
                assert all(library.expand(sites=[name]).ok for name in order)
                bases.append(library.rows())
    assert bases[0] == bases[1] and len(bases[0]) == len(lengths)
