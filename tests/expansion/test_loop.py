import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from kb_builder.errors import ConfigError, WrapperError
from kb_builder.expansion import pool
from tests.expansion.library import NOTHING, Library, books, listing, page, table
from tests.servers import Reply, free_port


def shelves(server, authors, size=3):
    shelved = {name: books(size, series=name) for name in authors}
    server.routes |= {f"/by/{name}": listing(rows) for name, rows in shelved.items()}
    return {row for rows in shelved.values() for row in rows}


def test_entities_found_on_pages_seed_further_requests(library, server):
    for name, other in [("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Ann")]:
        rows = [(f"{name} {n}", 100 + n, other) for n in range(3)]
        server.routes[f"/by/{name}"] = listing(rows, titles=("Title", "Pages", "Translator"))
    library.by_author(server, "Ann")
    report = library.expand()
    assert server.targets == ["/by/Ann", "/by/Bo", "/by/Cy"]
    assert (report.ok, report.pages, report.classes) == (True, 3, {"Author": (2, 0, 0), "Book": (9, 0, 0)})


def test_second_run_fetches_and_changes_nothing(library, server):
    shelves(server, ["Ann", "Bo"])
    library.by_author(server, "Ann", "Bo", "Unknown")
    library.expand()
    position, hits = library.store.position(), len(server.hits)
    report = library.expand()
    assert (report.ok, report.pages, library.store.position(), len(server.hits)) == (True, 0, position, hits)


def test_key_parts_come_from_the_query_entity_and_from_set(library, server):
    server.routes["/books"] = listing(books(2))
    server.routes["/offers"] = page(table([("Paperback", "$7.50"), ("Hardback", "$21.25")], ("Format", "Price")))
    offers = {"url": "/offers?t={Book.title}", "extract": ["Offer"], "set": {"shop": "Corner"}}
    library.site(server, {"all": {"url": "/books", "extract": ["Book"]}, "offers": offers})
    assert library.expand().ok
    assert library.rows("Offer", "book", "shop", "format", "price") == {
        (title, "Corner", *offer)
        for title in ("Tale 0", "Tale 1")
        for offer in [("Paperback", "7.5"), ("Hardback", "21.25")]
    }


@pytest.mark.parametrize("empty", [page(NOTHING), page(""), page(table([])), Reply("Not found", 404)])
def test_empty_first_answer_neither_fails_nor_spoils_the_wrapper(library, server, empty):
    expected = shelves(server, ["Ann", "Bo"])
    server.routes["*"] = empty
    library.by_author(server, "Nobody")
    assert library.expand().empty == 1
    library.by_author(server, "Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    report = library.expand()
    assert (report.ok, report.empty, library.rows()) == (True, 4, expected)


def test_start_page_that_does_not_exist_is_a_failure(library, server):
    library.catalogue(server)
    assert "404" in library.expand().failures[0]


def test_column_that_only_later_pages_have_is_read(library, server):
    for n in range(8):
        server.routes[f"/books?p={n}"] = listing(
            [row[:2] for row in books(3, 3 * n)], f"?p={n + 1}", ("Title", "Pages")
        )
    server.routes["/books?p=8"] = listing(books(3, 24))
    library.catalogue(server, url="/books?p=0")
    assert library.expand().ok
    assert library.rows() == {(*row[:2], None) for row in books(24)} | set(books(3, 24))


def test_request_is_tried_five_times_and_stays_due_while_the_others_go_on(library, server):
    expected = shelves(server, ["Ann", "Bo", "Cy"])
    server.routes["/by/Bo"] = [Reply("", 503)] * 6 + [server.routes["/by/Bo"]]
    server.routes["/by/Cy"] = [Reply("", 500), Reply("<html>cut", cut_short=True), server.routes["/by/Cy"]]
    library.by_author(server, "Ann", "Bo", "Cy")
    report = library.expand()
    assert (report.failed, server.targets.count("/by/Bo"), len(library.rows())) == (1, 5, 6)
    assert "/by/Bo" in report.failures[0] and "503" in report.failures[0]
    assert (library.expand().pages, library.rows()) == (1, expected)


def test_page_that_is_not_text_is_reported(library, server):
    expected = shelves(server, ["Ann"])
    server.routes["/by/Bo"] = b"\x89PNG\0\0\0"
    library.by_author(server, "Ann", "Bo")
    assert "not text" in library.expand().failures[0]
    assert library.rows() == expected


def test_page_that_robots_txt_forbids_is_left_out_without_failing(library, server):
    shelves(server, ["Ann", "Bo"])
    server.routes["/robots.txt"] = "User-agent: *\nDisallow: /by/Bo"
    library.by_author(server, "Ann", "Bo")
    report = library.expand()
    assert (report.ok, server.targets) == (True, ["/by/Ann"])
    assert "robots.txt" in report.notes[0]


def test_wrong_config_or_wrapper_file_stores_nothing(library, server):
    runs = library.store.runs.recent(9)
    library.catalogue(server, url="/{Book.titel}")
    with pytest.raises(ConfigError, match=r"shop\.yaml:\d+: .*title"):
        library.expand()
    (library.root / "w.yaml").write_text("rules: 7")
    library.catalogue(server, wrapper="w.yaml")
    with pytest.raises(WrapperError, match=r"w\.yaml:1"):
        library.expand()
    assert (library.store.runs.recent(9), server.hits) == (runs, [])


def test_changed_address_keeps_requests_and_facts(library, server, make_server):
    expected = shelves(server, ["Ann"])
    library.by_author(server, "Ann")
    library.expand()
    moved = make_server({"/author/Ann": server.routes["/by/Ann"]})
    library.by_author(moved, url="/author/{Author.name}")
    assert library.expand().pages == 0
    assert (library.expand(refresh=True).unchanged, moved.targets, library.rows()) == (1, ["/author/Ann"], expected)


def test_unchanged_page_is_asked_for_with_its_validators(library, server):
    body, validators = listing(books(3)), {"ETag": '"v1"', "Last-Modified": "Tue, 01 Dec 2020 10:00:00 GMT"}
    server.routes["/books"] = lambda hit: (
        Reply("", 304) if hit.headers["If-None-Match"] else Reply(body, 200, validators)
    )
    library.catalogue(server)
    library.expand()
    assert (library.expand(refresh=True).unchanged, library.rows()) == (1, set(books(3)))
    assert server.hits[-1].headers["If-Modified-Since"] == validators["Last-Modified"]


@pytest.mark.parametrize(("age", "pages"), [("1h", 0), ("0s", 1)])
def test_answer_is_due_again_at_its_refresh_age(library, server, age, pages):
    server.routes["/books"] = listing(books(3))
    library.catalogue(server, refresh=age)
    library.expand()
    assert library.expand().pages == pages


def test_budget_goes_to_new_entities_and_what_they_lead_to_before_refreshes(library, server):
    shelves(server, ["Ann", "Bo", "Cy", "Eve"])
    server.routes["/by/Di"] = listing(
        [(*row, "Eve") for row in books(3)], titles=("Title", "Pages", "Copies", "Translator")
    )
    library.by_author(server, "Ann", "Bo", "Cy")
    library.expand()
    library.seed("Author", name="Di")
    report = library.expand(refresh=True, max_pages=3)
    assert (server.targets[3:5], len(server.targets), report.due) == (["/by/Di", "/by/Eve"], 6, 2)


def test_site_budget_holds_only_that_site(library, server, make_server):
    other = make_server({"/books": listing(books(3))})
    shelves(server, ["Ann", "Bo", "Cy"])
    library.by_author(server, "Ann", "Bo", "Cy")
    library.site(server, {"by_author": {"url": "/by/{Author.name}", "extract": ["Book"]}}, budget=2)
    library.catalogue(other, "other")
    assert (library.expand().due, len(server.targets), other.targets) == (1, 2, ["/books"])


def test_stopped_run_keeps_its_answers_and_the_next_goes_on(library, server):
    server.routes["*"] = [listing(books(3)), Reply("", delay=60), listing(books(3, 3))]
    library.by_author(server, "Ann", "Bo")
    stop = threading.Event()
    report = library.expand(stop=stop, progress=lambda now: stop.set() if now.added else None)
    assert (report.due, library.store.runs.get(report.run).status, library.rows()) == (1, "stopped", set(books(3)))
    assert (library.expand().pages, library.rows()) == (1, set(books(6)))


def test_dead_and_stalled_hosts_do_not_hold_up_another(library, server, make_server):
    authors = [f"A{n}" for n in range(40)]
    expected = shelves(server, authors, size=2)
    library.by_author(server, *authors)
    stalled = make_server({"*": Reply("", delay=60)})
    query = {"q": {"url": "/{Author.name}", "extract": ["Book"]}}
    library.site(stalled, query, "stalled")
    library.site(stalled, query, "dead", base_url=f"http://127.0.0.1:{free_port()}", rate=10)
    stop = threading.Event()
    report = library.expand(stop=stop, progress=lambda now: stop.set() if now.added == 80 and now.notes else None)
    assert library.rows() == expected
    assert "does not answer" in report.notes[0] and report.failed < 40


def test_two_runs_at_once_share_the_queue_and_the_rate(library, server):
    authors = [f"A{n}" for n in range(8)]
    expected = shelves(server, authors)
    library.by_author(server, *authors)
    library.site(server, {"by_author": {"url": "/by/{Author.name}", "extract": ["Book"]}}, rate=20)

    def expand(max_pages):
        with Library(library.root) as own:
            return own.expand(max_pages=max_pages).pages

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(expand, [4, 4])) == [4, 4]
    assert (sorted(server.targets), library.rows()) == ([f"/by/{name}" for name in authors], expected)
    assert server.hits[-1].at - server.hits[0].at >= 0.045 * len(list(pairwise(server.hits)))


def test_worker_processes_read_as_this_one_does(library, server, monkeypatch):
    monkeypatch.setattr(pool, "WORTHWHILE", 0)
    monkeypatch.setattr(pool, "BUSY", 0)
    pools, start = [], pool.Pool.expect

    def start_and_wait(self, pages):
        start(self, pages)
        if self._executor:
            pools.append(self._executor.submit(int).result())

    monkeypatch.setattr(pool.Pool, "expect", start_and_wait)
    for n in range(60):
        server.routes[f"/books?p={n}"] = Reply(listing(books(2, 2 * n), f"?p={n + 1}"), delay=0.01)
    server.routes["/books?p=60"] = b"\0"
    library.catalogue(server, url="/books?p=0")
    report = library.expand(processes=1)
    assert pools and library.rows() == set(books(120))
    assert "not text" in report.failures[0]
