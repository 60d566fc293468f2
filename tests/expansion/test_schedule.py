import logging
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

import pytest

from kb_builder.errors import ConfigError
from kb_builder.expansion import schedule
from kb_builder.expansion.events import log_event
from tests import operations
from tests.expansion.library import Library, books, listing
from tests.sample_sites import SampleSites, small_timetable
from tests.servers import Reply, wait_until

BOOKS = {"all": {"url": "/books", "extract": ["Book"]}}


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch, caplog):
    monkeypatch.setattr(schedule, "LOOK_EVERY", 0.1)
    caplog.set_level(logging.INFO, "kb_builder.events")


@contextmanager
def scheduling(library, **options):
    stop = Event()
    with Library(library.root) as own:
        thread = Thread(target=own.schedule, args=(stop,), kwargs=options)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


def logged(caplog, event):
    return [record for record in caplog.records if f" event={event} " in record.message]


def test_a_train_added_to_a_site_appears_in_sparql_with_nobody_acting(tmp_path):
    with SampleSites(small_timetable(3)).running() as sites:
        operations.train_added_under_schedule(sites, tmp_path)


def test_two_schedulers_run_each_tick_once_and_never_overlap(library, server, caplog):
    server.routes["/books"] = listing(books(3))
    library.site(server, BOOKS, schedule="1s")
    with scheduling(library), scheduling(library):
        wait_until(lambda: len(logged(caplog, "run_finished")) >= 3)
    starts, ends = logged(caplog, "run_started"), logged(caplog, "run_finished")
    assert all(" pages=1 " in end.message for end in ends[:3])
    assert starts[2].created - starts[0].created > 1.5
    assert all(end.created <= start.created for end, start in zip(ends, starts[1:], strict=False))


@pytest.mark.parametrize("when", ["1h", "0 0 1 1 *"])
def test_many_missed_ticks_give_one_run(library, server, caplog, when):
    server.routes["/books"] = listing(books(3))
    library.site(server, BOOKS, schedule=when)
    long_ago = datetime.now(UTC) - timedelta(days=5 * 366)
    library.store.notes.put("schedule:shop", {"tick": long_ago.isoformat(), "finished": True})
    assert library.next_runs()[0].at < datetime.now(UTC)
    with scheduling(library):
        wait_until(lambda: logged(caplog, "waiting"))
    assert len(logged(caplog, "run_started")) == 1
    assert library.next_runs()[0].at > datetime.now(UTC)


def test_a_cron_line_waits_for_its_time(library, server, caplog):
    library.site(server, BOOKS, schedule="30 4 29 2 *")
    with scheduling(library):
        wait_until(lambda: logged(caplog, "waiting"))
    assert (f"{library.next_runs()[0].at:%m-%d %H:%M}", server.hits) == ("02-29 04:30", [])


def test_a_stopped_run_is_finished_by_the_next_start(library, server, caplog):
    server.routes["/books"] = [Reply(delay=60), listing(books(3))]
    library.site(server, BOOKS, schedule="1w")
    with scheduling(library):
        wait_until(lambda: server.targets)
    assert " status=stopped " in logged(caplog, "run_finished")[0].message
    with scheduling(library):
        wait_until(lambda: logged(caplog, "waiting"))
    assert library.rows() == set(books(3))


def test_a_stalled_site_does_not_delay_anothers_ticks_and_refresh_ages_hold(library, server, make_server):
    server.routes["*"] = listing(books(3))
    library.site(make_server({"*": Reply(delay=60)}), BOOKS, "stalled")
    library.site(server, {**BOOKS, "weekly": {"url": "/weekly", "extract": ["Book"], "refresh": "7d"}})
    with scheduling(library, every="1s"):
        wait_until(lambda: server.targets.count("/books") >= 2, 25)
    assert server.targets.count("/weekly") == 1


def test_a_budget_is_spent_on_each_request_in_turn(library, server):
    server.routes = {
        f"/{n}": listing([(f"Tale {n}.{k}", 90 + k, n + 1) for k in range(2)], titles=("Title", "Pages", "Translator"))
        for n in range(3)
    }
    library.site(server, {"by": {"url": "/{Author.name}", "extract": ["Book"]}}, budget=2, schedule="1s")
    library.seed("Author", name="0")
    with scheduling(library):
        wait_until(lambda: server.targets.count("/2") >= 2, 30)


def test_a_broken_config_is_logged_and_its_mending_is_noticed(library, server, caplog):
    server.routes["/books"] = listing(books(3))
    library.site(server, BOOKS, schedule="0 0 1 1 *")
    with scheduling(library):
        wait_until(lambda: logged(caplog, "waiting"))
        library.site(server, BOOKS, schedule="often")
        wait_until(lambda: any("shop.yaml:" in record.message for record in logged(caplog, "error")))
        library.site(server, BOOKS, schedule="1s")
        wait_until(library.rows)


def test_a_schedule_that_cannot_work_is_refused_at_once(library, server):
    library.site(server, BOOKS, headers={"X-Key": "${NEVER_SET}"})
    for every, message in [(None, "No site config has"), ("often", "not a length of time"), ("1h", "NEVER_SET")]:
        with pytest.raises(ConfigError, match=message):
            library.schedule(Event(), every)


def test_a_pages_text_cannot_forge_a_log_line(caplog):
    log_event("note", message='a"\nlevel=error\u2028', site="铁路")
    assert caplog.messages[0].endswith(r'event=note message="a\"\nlevel=error\u2028" site=铁路')
