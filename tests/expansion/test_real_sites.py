import pytest

from tests import operations
from tests.expansion.library import books, listing, page, table
from tests.sample_sites import SampleSites, small_timetable
from tests.servers import Reply


@pytest.fixture
def sites():
    with SampleSites(small_timetable(6)).running() as sites:
        yield sites


def test_failing_stalling_and_cut_responses_leave_the_same_base(sites, tmp_path):
    assert operations.with_faults(sites, tmp_path, share=0.35) == set()
    assert len(sites.log) > len({hit.url for hit in sites.log})


def test_two_expand_processes_at_once_leave_the_same_base(sites, tmp_path):
    assert operations.twice_at_once(sites, tmp_path, rate=20, concurrency=1) == set()
    assert len(sites.log) == len({hit.url for hit in sites.log})
    assert operations.busiest_second(sites) <= 21


def test_postback_paging_is_read_to_its_end_even_if_a_page_fails_once(library, server):
    state = {"newest": 0, "has_failed": False}

    def grid(hit):
        fields = hit.fields()
        number = int(fields.get("__EVENTARGUMENT", "Page$1")[5:])
        if hit.method == "POST" and fields["__VIEWSTATE"] != str(state["newest"]):
            return Reply("Invalid viewstate", 500)
        state["newest"] += 1
        if number == 3 and not state["has_failed"]:
            state["has_failed"] = True
            return Reply(status=503)
        pager = f"<a href=\"javascript:__doPostBack('grid','Page${number + 1}')\">Next</a>" * (number < 4)
        rows = table(books(3, 3 * number, hit.path[4:]))
        return page(
            f"<form method=post><input type=hidden name=__VIEWSTATE value={state['newest']}>{rows}{pager}</form>"
        )

    server.routes["*"] = grid
    library.by_author(server, "Ann", "Bo", "Cy")
    assert library.expand().ok
    assert library.rows() == {row for name in ("Ann", "Bo", "Cy") for row in books(12, 3, name)}


def test_no_secret_is_stored_or_reported(library, server, monkeypatch):
    monkeypatch.setenv("KEY", "open-sesame")
    server.routes = {
        "/books?key=open-sesame": listing(books(3), "/books?key=open-sesame&page=2"),
        "/books?key=open-sesame&page=2": listing(books(3, 3)),
        "/broken": Reply(status=302, headers={"Location": "ftp:open-sesame"}),
    }
    queries = {name: {"url": f"/{name}?key=${{KEY}}", "extract": ["Book"]} for name in ("books", "broken")}
    library.site(server, queries, headers={"X-Key": "${KEY}"})
    report = library.expand()
    assert (library.rows(), report.failed) == (set(books(6)), 1)
    with library.store.snapshot() as view:
        archived = [library.store.archive.page(one.id).text for one in view.sightings()]
    files = [path.read_bytes().decode("latin-1") for path in (library.root / "data").glob("kb.sqlite*")]
    assert len(archived) == 2
    assert "sesame" not in "".join([str(report), *archived, *files])


def test_a_page_built_by_a_script_is_read(library, server, chromium):
    script = "<script>fetch('/rows').then(r => r.text()).then(rows => main.innerHTML = rows)</script>"
    server.routes = {"/books": page(script), "/rows": table(books(4))}
    library.catalogue(server, render=True)
    assert library.expand().ok
    assert library.rows() == set(books(4))
