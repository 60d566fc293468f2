import json

import pytest
import yaml

from kb_builder.errors import ConfigError
from tests import operations
from tests.expansion.library import NOTHING, books, listing, page, table
from tests.sample_sites import SampleSites, small_timetable


def added(library, url):
    return yaml.safe_load(library.add_site(url, "shop", rate=1000).read_text("utf-8"))["queries"]


def test_a_config_written_for_a_post_form_grows_the_whole_base_with_no_edit(tmp_path):
    with SampleSites(small_timetable(6)).running() as sites:
        assert operations.from_site_add(sites, tmp_path) == set()


def test_only_the_search_form_is_submitted(library, server):
    forms = [
        "<form method=post action=/subscribe><input name=address><button>Go</button></form>",
        "<form method=post action=/say><input name=q><textarea name=text></textarea></form>",
        "<form method=post action=/order><input name=street><button>Buy now</button></form>",
        "<form action=/find>Author <input name=who><input type=hidden name=in value=books></form>",
    ]
    server.routes = {
        "/": page("".join(forms)),
        "/find?who=Ann&in=books": listing(books(4)),
        "/find": lambda hit: page(f"<p>Sorry, no books match “{hit.fields()['who']}”.</p>"),
    }
    library.seed("Author", name="Ann")
    query = {"url": "/find?who={Author.name}&in=books", "nothing_found": "Sorry, no books match", "extract": ["Book"]}
    assert added(library, server.url) == {"by_author": query}
    assert {hit.path for hit in server.hits} == {"/robots.txt", "/", "/find"}


def test_a_form_that_needs_two_entities_is_asked_about_pairs(library, server):
    server.routes = {
        "/": page("<form action=/both><input name=a><input name=b></form>"),
        "/both?a=Ann&b=Bo": listing(books(4)),
        "/both": page(NOTHING),
    }
    for name in ("Ann", "Bo"):
        library.seed("Author", name=name)
    assert added(library, server.url)["by_author"]["url"] == "/both?a={from:Author.name}&b={to:Author.name}"


def test_a_list_becomes_a_start_page_that_leads_to_its_detail_pages(library, server):
    rows = [(f"<a href='/item/{7 * n + 100}.html'>{title}</a>", pages) for n, (title, pages, _) in enumerate(books(4))]
    server.routes["/books"] = listing(rows, titles=("Title", "Pages"))
    for n, (title, _, copies) in enumerate(books(4)):
        server.routes[f"/item/{7 * n + 100}.html"] = page(f"<dl><dt>Title<dd>{title}<dt>Copies<dd>{copies}</dl>")
    assert added(library, f"{server.url}/books")["book"] == {
        "linked_from": "start",
        "url": "/item/*.html",
        "extract": ["Book"],
    }
    assert library.expand().ok
    assert library.rows() == set(books(4))


def test_links_that_hold_known_keys_stand_in_for_a_form(library, server):
    server.routes = {"/": page("<a href='/by/Ann%20Lee'>Her books</a>"), "/by/Ann%20Lee": listing(books(4))}
    library.seed("Author", name="Ann Lee")
    assert added(library, server.url)["by_author"]["url"] == "/by/{Author.name}"


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("<p>Welcome", "new", "neither a search form nor records"),
        ("<form action=/find><input name=q></form>", "new", "no entity to ask"),
        (table(books(3)), "shop", "exists already"),
        (table(books(3)), "../up", "cannot name a site"),
    ],
    ids=range(4),
)
def test_nothing_is_written_when_a_site_cannot_be_added(library, server, content, name, message):
    server.routes["/"] = page(content)
    library.catalogue(server)
    before = {path: path.read_bytes() for path in library.root.rglob("*.yaml")}
    with pytest.raises(ConfigError, match=message):
        library.add_site(server.url, name, rate=1000)
    assert {path: path.read_bytes() for path in library.root.rglob("*.yaml")} == before


def test_site_test_shows_requests_and_records_and_stores_nothing(library, server, kb):
    rows = [(f"Tale {n}", 90 + n, "Bo") for n in range(3)]
    server.routes = {
        "/books": listing(rows, "/books?page=2", ("Title", "Pages", "Author")),
        "/by/Bo": listing(books(2)),
    }
    by_author = {"url": "/by/{Author.name}", "extract": ["Book"], "set": {"translator": "{Author.name}"}}
    offers = {"url": "/offers/{Offer.shop}", "extract": ["Offer"]}
    library.site(server, {"by": by_author, "list": {"url": "/books", "extract": ["Book"]}, "offers": offers})
    before = library.store.position(), library.store.runs.recent(9)
    done = kb("site", "test", "shop")
    last = json.loads(done.stdout.splitlines()[-1])
    assert (last["title"], last["translator"], len(done.stdout.splitlines())) == ("Tale 1", "Bo", 5)
    for line in (f"by: GET {server.url}/by/Bo", f"Next page: GET {server.url}/books?page=2", "offers: nothing to ask"):
        assert line in done.stderr
    assert (library.store.position(), library.store.runs.recent(9), library.store.queue.counts()) == (*before, [])
