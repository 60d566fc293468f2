import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from kb_builder.store.base import Store
from kb_builder.store.model import Answered, Request
from tests.store.rail import train


def request(key, depth=0):
    return Request("a", "q", "a.example", f"http://a.example/{key}", {"key": key}, depth=depth)


def due(base, run=1, **options):
    return [asked.request.form["key"] for asked in base.store.queue.due("a.example", run, 10, **options)]


def test_new_requests_come_before_refreshes_and_shallow_before_deep(base):
    queue = base.store.queue
    base.answer("old", [train("G1")], memo={"count": 1})
    assert queue.refresh(older_than=datetime.now(UTC) - timedelta(hours=1)) == 0
    assert queue.refresh("a", "q") == 1
    assert queue.add([request("deep", 2), request("near", 1), request("near", 5), request("old")]) == 2
    assert due(base) == ["near", "deep", "old"]
    assert due(base, skip=[request("near").id], queries=[("a", "q")]) == ["deep", "old"]
    assert due(base, queries=[("a", "other")]) == []
    old = queue.due("a.example", 1, 10)[-1]
    assert (old.memo, [page.url for page in old.pages]) == ({"count": 1}, ["http://a.example/old"])


def test_failed_request_stays_due_for_the_next_run(base):
    run = base.answer("list", error="503", covered=None)
    assert (due(base, run), due(base, run + 1)) == ([], ["list"])
    assert base.site_health()[0][2:] == (1, 1, 1, None, "503")


def test_request_follows_its_site_to_another_address(base):
    base.answer("list", [train("G1")])
    assert base.store.queue.add([replace(request("list"), host="b.example", url="http://b.example/")]) == 0
    [asked] = base.store.queue.requests()
    assert (asked.request.host, len(asked.pages)) == ("b.example", 1)


def test_batch_is_written_whole_with_its_new_requests_or_not_at_all(base):
    first = base.request("list")
    answers = [Answered(first, [base.prepared(first, [train("G1")])])]
    with pytest.raises(ZeroDivisionError):
        base.store.write(1, answers, lambda changes: [1 / 0], {"history": {"n": 1}})
    assert (base.entities(), due(base), base.store.notes.get("history")) == ([], ["list"], None)
    base.store.write(1, answers, lambda changes: [request(c.after.facts["number"][0]) for c in changes])
    assert due(base) == ["G1"]


def test_writers_on_several_connections_take_turns(base):
    def write(n):
        store = Store(base.store.database.url)
        asked = base.request(str(n))
        store.write(1, [Answered(asked, [base.prepared(asked, [train("G1", amenity=str(n))])])])
        store.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    assert base.value("Train", "G1", "amenity") == "0; 1; 2; 3; 4; 5"


def test_lease_has_one_holder_and_passes_on_the_next_allowed_time(base):
    leases = base.store.leases
    assert leases.take("host", 60, "one") == 0
    assert leases.take("host", 60, "two") is None
    leases.release("host", 5.0, "two")
    assert leases.take("host", 60, "two") is None
    leases.release("host", 7.0, "one")
    assert leases.take("host", -1, "two") == 7.0
    assert leases.take("host", 60, "one") == 7.0


def test_dead_process_holds_no_lease_and_its_run_is_interrupted(local):
    code = "import sys; from kb_builder.store.base import Store; store = Store(sys.argv[1])\n"
    code += "store.leases.take('h', 999); store.runs.start('expand')"
    subprocess.run([sys.executable, "-c", code, str(local.store.database.url)], check=True)
    assert local.store.leases.take("h", 60) == 0
    assert local.runs()[0].run.status == "interrupted"


def test_wrappers_are_versioned(base):
    wrappers = base.store.wrappers
    first = wrappers.add("a", "q", "one", "discovered")
    assert wrappers.add("a", "q", "one", "again") == first
    wrappers.add("a", "q", "two", "redesign")
    assert wrappers.current("a", "q").text == "two"
    assert [wrapper.reason for wrapper in wrappers.history("a")] == ["discovered", "redesign"]


def test_unknown_titles_are_gathered_from_current_pages(base):
    for key, sample in (("one", "x"), ("one", "y"), ("two", "z")):
        asked = base.request(key)
        base.store.write(
            1, [Answered(asked, [base.prepared(asked, [], titles=[("席别", "Train", [sample])])], covered={})]
        )
    [title] = base.store.archive.unknown_titles()
    assert (title.text, title.pages, title.samples) == ("席别", 2, ["y", "z"])
