import csv
import threading
import time

from kb_builder.ontology.edits import AddClass, AddProperty
from tests.servers import Reply
from tests.web.shop import BOOKS, add_config, banner, follow, listing, press, texts, value

ROWS = "//tbody/tr/th"


def test_a_class_is_searched_filtered_sorted_and_downloaded_as_shown(client):
    page = client.get("/classes/Book")
    assert texts(press(client, page, "Search", q="长河"), ROWS) == ["长河落日"]
    filtered = press(client, page, "Filter", **{"where": "price", "is": "<", "value": "$20"})
    rising = follow(client, filtered, "price")
    falling = follow(client, rising, "price")
    assert texts(rising, ROWS) == texts(falling, ROWS)[::-1] == ["Night Ferry", "Salt Roads"]
    download = follow(client, falling, "CSV")
    assert "Book.csv" in download.headers["content-disposition"]
    assert [row["title"] for row in csv.DictReader(download.text.splitlines())] == ["Salt Roads", "Night Ferry"]
    assert len(follow(client, page, "JSON Lines").text.splitlines()) == len(BOOKS)
    assert texts(client.get("/classes?q=王芳"), ROWS) == ["长河落日", "王芳"]


def test_a_wrong_filter_is_explained_beside_its_form(client):
    page = press(client, client.get("/classes/Book"), "Filter", where="price", value="cheap")
    assert page.status_code == 400 and '"cheap"' in texts(page, "//*[@role='alert']")[0]
    assert 'value="cheap"' in page.text


def test_a_long_list_comes_in_pages(client, shop, server):
    server.routes["/books"] = listing([(f"Book {n:03}", "Bo Wu", str(n), "Cellar") for n in range(60)] + BOOKS)
    shop.expand(refresh=True, processes=0)
    second = follow(client, client.get("/classes/Book?q=Book"), "Next →")
    assert texts(second, ROWS) == [f"Book {n:03}" for n in range(50, 60)]
    assert texts(second, "//*[@class='pager']/*") == ["← Previous", "Page 2 of 2"]


def test_an_entity_shows_the_raw_text_of_each_source_and_their_disagreement(client, shop, make_server):
    rival = make_server({"/": listing([(*book[:2], "€ 99.00", book[3]) for book in BOOKS])})
    add_config(shop.root, "rival", rival.url, "/", "priority: -1\n")
    shop.expand(processes=0)
    page = follow(client, client.get("/classes/Book"), "Salt Roads")
    assert texts(page, "//*[@id='value-price']/dd[1]") == ["12.5 Sources disagree"]
    assert texts(page, "//*[@id='value-price']//td[position() < 4]") == [
        *("shop: /books", "12.50", "12.5"),
        *(f"rival: {rival.url}/", "€ 99.00", "99 Overruled"),
    ]
    assert texts(page, "//*[contains(@class, 'diagram')]//a/text") == ["Salt Roads", "Ann Lee"]


def test_a_correction_a_merge_and_a_seed_can_each_be_undone(client, shop):
    page = follow(client, client.get("/classes/Book"), "Night Ferry")
    assert '"dear"' in banner(press(client, page, "Save", property="price", value="dear"))
    corrected = press(client, page, "Save", property="price", value="")
    assert value(shop, "Night Ferry", "price") == []
    press(client, corrected, "Undo")
    assert value(shop, "Night Ferry", "price") == ["8"]

    assert client.get("/classes/Author/names?q=Lee").json() == ["Ann Lee"]
    merged = press(client, follow(client, page, "Ann Lea"), "Merge", into="Ann Lee")
    assert texts(merged, "//h1") == value(shop, "Night Ferry", "author") == ["Ann Lee"]
    press(client, client.get("/edits"), "Undo")
    assert value(shop, "Night Ferry", "author") == ["Ann Lea"]

    seeded = press(client, client.get("/classes/Author"), "Add", name="BO WU")
    assert "BO WU" in texts(seeded, ROWS)
    assert {"BO WU", "Bo Wu"} <= set(texts(follow(client, seeded, "Find duplicates"), "//td"))
    assert "BO WU" not in texts(press(client, seeded, "Undo"), ROWS)


def test_a_run_shows_what_it_changed_and_what_it_set_aside(client, shop, server):
    server.routes["/books"] = listing([("Salt Roads", "Ann Lee", "14", "Aisle one"), *BOOKS[1:]])
    run = shop.expand(refresh=True, processes=0).run
    page = client.get(f"/runs/{run}")
    assert texts(page, "//*[@id='changes']/following::tbody//td") == ["Book", "Changed", "price 12.5 14"]
    assert "on request" in texts(page, "//*[@id='set-aside']/following::td[2]")[0]


def test_a_run_is_started_watched_and_stopped(client, shop, server):
    asked, release = threading.Event(), threading.Event()
    server.routes["/books"] = lambda _: (asked.set(), release.wait(30), listing())[-1]
    overview = client.get("/")
    page = press(client, overview, "Start a run", refresh="1")
    assert asked.wait(30) and texts(page, "//h1") == ["Run 3: Fetching Running"]
    assert "already under way" in banner(press(client, overview, "Start a run"))
    assert texts(press(client, client.get("/"), "Stop"), "//*[@id='stop']") == ["Stopping"]
    for _ in range(300):
        if shop.run(3).run.status != "running":
            break
        time.sleep(0.1)
    release.set()
    assert texts(client.get("/runs/3"), "//h1") == ["Run 3: Fetching Stopped"]


def test_the_overview_tells_of_failing_sites_schedules_and_wrong_configs(client, shop, server):
    add_config(shop.root, "closed", server.url, "/closed", "schedule: 0 3 * * *\n")
    server.routes["/closed"] = Reply("No", 403)
    shop.expand(processes=0)
    page = client.get("/")
    assert texts(page, "//tr[th='closed' or th='shop']/td[1]") == ["1 failing", "Up to date"]
    assert f"{shop.next_runs()[0].at.astimezone():%Y-%m-%d %H:%M} (closed)" in page.text
    assert "403" in texts(client.get("/sites"), "//*[@id='site-closed']//td[3]")[0]
    (shop.root / "site_configs/closed.yaml").write_text("base_url: [")
    assert "closed.yaml" in texts(client.get("/"), "//*[@role='alert']")[0]


def test_a_sites_settings_are_set_refused_and_taken_out(client, shop):
    config = shop.root / "site_configs/shop.yaml"
    before = config.read_bytes()
    page = press(client, client.get("/sites"), "Save", schedule="*/5 3 * * *", locale="en_US")
    assert "not a length of time" in banner(press(client, page, "Save", schedule="often"))
    assert [(site.schedule, site.locale) for site in shop.sites().values()] == [("*/5 3 * * *", "en-US")]
    press(client, page, "Save", schedule="", locale="")
    assert config.read_bytes() == before


def test_the_console_answers_explains_saves_and_downloads(client):
    example = follow(client, client.get("/query"), "Book: how many for each author")
    assert "王芳" in texts(example, "//td")
    wrong = press(client, example, "Run the query", query="SELECT ?x\nWHERE { ?x a Book }")
    assert "line 2, column 14" in texts(wrong, "//*[@role='alert']")[0]
    text = "# @param most decimal\nSELECT ?book WHERE { ?book :price ?price FILTER(?price < $most) }"
    form = press(client, press(client, example, "Run the query", query=text), "Save", name="cheap books")
    answer = press(client, form, "Run the query", **{"$most": "10"})
    assert texts(follow(client, answer, "Night Ferry"), "//h1") == ["Night Ferry"]
    assert len(follow(client, answer, "JSON").json()["results"]["bindings"]) == 1
    assert texts(client.get("/query", params={"query": "ASK { ?s ?p 1 }"}), "//*[@class='heading']/strong") == ["no"]
    graph = client.get("/query", params={"query": "CONSTRUCT WHERE { ?book :price ?price }"})
    assert "12.5" in follow(client, graph, "Turtle").text


def test_the_language_follows_the_browser_until_another_is_chosen(client):
    page = client.get("/classes/Book?q=Salt", headers={"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"})
    assert texts(page, "//h1") == ["图书"]
    assert texts(follow(client, page, "English"), ROWS) == ["Salt Roads"]
    assert texts(client.get("/", headers={"Accept-Language": "zh"}), "//h1") == ["Overview"]
    assert "Trips" not in texts(client.get("/"), "//nav/a")


def test_a_wrong_address_gets_a_message_and_never_a_crash(client):
    huge = "9" * 30
    wrong = [
        *("/nothing", "/runs/x", f"/runs/{huge}", "/classes/Nothing", "/classes/Book?sort=x", "/entities/%00"),
        *("/classes/Book/export?format=x", "/classes/Book?where=price&is=~&value=1", "/pages/0", "/pages/x"),
        *(f"/pages/{huge}", "/pages/1?pick=999", "/query?saved=../x", "/ontology/preview", "/ontology/classes/Book/x"),
        *("/trips?from=a&to=b", "/query?query=ASK{}&format=x", "/pages/²"),
    ]
    for address in wrong:
        response = client.get(address)
        assert 400 <= response.status_code < 500 and texts(response, "//*[@role='alert']"), address
    for address in (f"/classes/Book?page={huge}", "/runs?page=-1", "/pages?q=%00&page=99", "/?banner=x&lang=xx"):
        assert client.get(address).status_code == 200, address


def test_searching_everything_looks_in_the_properties_of_subclasses(client, shop):
    shop.edit_ontology([AddClass("Atlas", "Book"), AddProperty("Atlas", "region")])
    shop.seed("Atlas", title="Coasts", region="Patagonia")
    assert texts(client.get("/classes?q=patagonia"), ROWS) == ["Coasts"]
    assert texts(client.get("/classes?q=ferry"), ROWS) == ["Night Ferry"]
