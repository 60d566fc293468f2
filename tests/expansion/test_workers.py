import logging
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from kb_builder.errors import KbError
from kb_builder.expansion.run import Options
from kb_builder.expansion.workers import dispatch
from kb_builder.expansion.workers.batches import work_batch
from tests import operations
from tests.expansion.library import books, listing
from tests.sample_sites import SampleSites, small_timetable
from tests.servers import Reply, free_port


def test_a_killed_worker_and_a_restarted_redis_leave_the_same_base_and_keep_the_rate(tmp_path, postgres_url):
    with SampleSites(small_timetable()).running() as sites:
        assert operations.on_troubled_workers(sites, tmp_path, postgres_url, 5, rate=8, concurrency=1) == set()
        assert operations.busiest_second(sites) <= 9


@pytest.fixture
def dispatched(library, monkeypatch):
    """Run on worker threads, to which the n-th message is delivered `copies(n)` times."""
    monkeypatch.setattr(dispatch, "POLL", 0.02)
    monkeypatch.setattr(dispatch, "QUIET", 0.2)

    def run(copies=lambda _: 1, **options):
        sent = []
        with ThreadPoolExecutor(4) as workers, library.expanding(False, None, Options(**options)) as run:

            def send(*message):
                sent.append(message)
                for _ in range(copies(len(sent))):
                    workers.submit(work_batch, library.store, library.open_run, Event(), *message)

            dispatch.Dispatcher(run, send).dispatch()
        return run.report

    return run


def test_lost_and_repeated_messages_fetch_each_page_once(library, server, dispatched):
    server.routes["/books"] = listing(books(3))
    library.catalogue(server)
    report = dispatched(lambda number: 0 if number == 1 else 3)
    assert (report.ok, report.pages, report.added, server.targets) == (True, 1, 3, ["/books"])


def test_one_sites_entities_are_asked_of_another(library, server, make_server, dispatched):
    server.routes["/books"] = listing(
        [(f"Tale {n}", 90 + n, "Ann") for n in range(3)], titles=("Title", "Pages", "Author")
    )
    other = make_server({"/by/Ann": listing(books(2, series="Poem"))})
    library.catalogue(server, "lists")
    library.by_author(other)
    assert dispatched().classes == {"Author": (1, 0, 0), "Book": (5, 0, 0)}


def test_a_failure_is_reported_once_and_left_for_the_next_run(library, server, dispatched):
    server.routes["/books"] = Reply(status=503)
    library.catalogue(server)
    report = dispatched()
    assert (report.failed, len(server.targets)) == (1, 5)
    assert "503" in report.failures[0]


def test_a_workers_own_trouble_fails_the_run(library, server, dispatched):
    library.catalogue(server)
    report = dispatched(progress=lambda _: (library.root / "site_configs/shop.yaml").write_text("rate: fast"))
    assert "shop.yaml:1" in report.failures[0]


def test_a_page_limit_holds_across_sites(library, make_server, dispatched):
    servers = [make_server({"*": lambda hit: listing(books(2, series=hit.path))}) for _ in range(2)]
    for number, server in enumerate(servers):
        library.site(server, {"by": {"url": "/{Author.name}", "extract": ["Book"]}}, f"shop{number}")
    for name in "ABCD":
        library.seed("Author", name=name)
    report = dispatched(max_pages=5)
    assert (report.pages, report.due, sum(len(server.targets) for server in servers)) == (5, 3, 5)


def test_a_run_with_no_worker_says_so_and_ends(library, server, dispatched, monkeypatch, caplog):
    monkeypatch.setattr(dispatch, "WARN_AFTER", 0)
    monkeypatch.setattr(dispatch, "GIVE_UP_AFTER", 0.1)
    library.catalogue(server)
    with caplog.at_level(logging.WARNING):
        assert "No worker" in dispatched(lambda _: 0).failures[0]
    assert "kb-builder worker" in caplog.text


@pytest.mark.parametrize(("scheme", "message"), [("redis", "Cannot use Redis at 127.0.0.1"), ("http", "Redis URL")])
def test_a_wrong_broker_is_named_without_its_password(library, scheme, message):
    with pytest.raises(KbError, match=message) as caught:
        library.expand_on_workers(f"{scheme}://:open-sesame@127.0.0.1:{free_port()}/0")
    assert "sesame" not in str(caught.value)
