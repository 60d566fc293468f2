"""What an expert does from start to end, in a real browser."""

from html import escape

import pytest
from playwright.sync_api import expect

from kb_builder.demo.generated import generate
from kb_builder.demo.timetable import Timetable
from kb_builder.demo.transport_sites import RailDesign, rail_site
from kb_builder.web.access import Access
from kb_builder.workspace import Workspace
from tests.sample_facts import add_timetable
from tests.sample_sites import small_timetable, write_workspace
from tests.servers import Reply
from tests.web.shop import BOOKS, TITLES, listing, stocked

TIMETABLE = small_timetable(4)
TRAIN = next(train for train in TIMETABLE.trains if train.stops[1].fare)
SECOND_STOP = f"{TRAIN.number} · 2"

expect.set_options(timeout=30_000)


def railway(folder, server, fare_title):
    """A base grown from the sample train site, whose fares stand under this title."""
    site = rail_site(TIMETABLE, RailDesign(stop_titles=(*RailDesign.stop_titles[:-1], fare_title)))
    gbk = {"Content-Type": "text/html; charset=gbk"}
    server.routes["*"] = lambda hit: Reply(site.page(site.content(hit.path, hit.fields("gbk"))).body, headers=gbk)
    write_workspace(folder, {"rail": server.url})
    workspace = Workspace(folder)
    workspace.seed("Station", name="北京")
    assert workspace.expand(processes=0).ok
    return workspace


def press(tab, name, role="button"):
    tab.get_by_role(role, name=name, exact=True).first.click()


def open_second_stop(tab):
    press(tab, "Browse", "link")
    tab.get_by_label("Search everything").fill(TRAIN.number)
    tab.keyboard.press("Enter")
    press(tab, SECOND_STOP, "link")
    return tab.locator("#value-fare .value")


def test_an_accepted_suggestion_brings_values_with_no_fetch_and_undo_takes_them_back(tmp_path, server, serve, tab):
    with railway(tmp_path, server, "盘缠(元)") as workspace:
        file, fare = tmp_path / "ontologies/transport.ttl", f"{TRAIN.stops[1].fare.normalize():f}"
        before = file.read_bytes(), len(server.targets), workspace.browse("Stop")
        tab.goto(str(serve(workspace).base_url))
        expect(open_second_stop(tab)).to_have_text("–")

        press(tab, "Suggestions", "link")
        expect(tab.locator(".suggestion")).to_contain_text("Probably “Fare”")
        press(tab, "Make it a synonym")
        expect(tab.get_by_role("status")).to_contain_text('Add the synonym "盘缠"')
        expect(open_second_stop(tab)).to_have_text(fare)
        press(tab, "SPARQL", "link")
        query = f'SELECT ?fare {{ ?stop :train/:number "{TRAIN.number}" ; :sequence 2 ; :fare ?fare }}'
        tab.get_by_label("Query").fill(query)
        tab.keyboard.press("Control+Enter")
        expect(tab.get_by_role("cell")).to_have_text([fare])

        press(tab, "Ontology", "link")
        press(tab, "History", "link")
        press(tab, "Undo")
        expect(open_second_stop(tab)).to_have_text("–")
        assert (file.read_bytes(), len(server.targets), workspace.browse("Stop")) == before


def test_an_expert_teaches_a_field_corrects_a_value_for_good_and_plans_a_trip(tmp_path, server, serve, tab):
    with railway(tmp_path, server, "盘缠") as workspace:
        fares = sum(stop.fare is not None for train in TIMETABLE.trains for stop in train.stops)
        tab.goto(str(serve(workspace).base_url))
        press(tab, "Inspector", "link")
        press(tab, f"/train/{TRAIN.number}.html", "link")
        frame = tab.frame_locator("iframe")
        expect(frame.locator(".unknown")).to_have_text("盘缠")
        frame.locator("tr.record").nth(1).get_by_role("link").last.click()
        expect(tab.get_by_label("It should be read as")).to_be_focused()
        tab.get_by_label("It should be read as").select_option(label="Fare")
        press(tab, "Teach")
        expect(frame.locator("tr.record").nth(1).get_by_role("link").last).to_have_attribute("title", "Fare")
        assert workspace.browse("Stop", filters=[("fare", "present", "")]).total == fares

        fare = open_second_stop(tab)
        tab.locator("#value-fare").get_by_text("Correct", exact=True).click()
        tab.locator("#value-fare [name=value]").fill("a lot")
        tab.keyboard.press("Enter")
        expect(tab.locator("#value-fare").get_by_role("alert")).to_contain_text("a lot")
        expect(tab.locator("#value-fare [name=value]")).to_have_value("a lot")
        tab.locator("#value-fare [name=value]").fill("¥1,234.5")
        tab.keyboard.press("Enter")
        expect(fare).to_have_text("1234.5 Corrected")
        fetched = len(server.targets)
        press(tab, "Overview", "link")
        press(tab, "Refresh everything")
        expect(tab.get_by_role("heading", level=1)).to_contain_text("Fetching Done")
        assert len(server.targets) == 2 * fetched
        expect(open_second_stop(tab)).to_have_text("1234.5 Corrected")
        assert workspace.browse("Stop", filters=[("fare", "present", "")]).total == fares

        whole = generate()
        add_timetable(workspace, Timetable((), whole.flights, cities=whole.cities))
        press(tab, "Trips", "link")
        tab.get_by_label("From").press_sequentially("tianj")
        expect(tab.locator("datalist option").first).to_have_attribute("value", "天津")
        tab.get_by_label("From").fill("天津")
        tab.get_by_label("To", exact=True).fill("lijiang")
        tab.get_by_label("Leaving after").fill("2027-01-04T06:00")
        press(tab, "Find trips")
        expect(tab.locator(".plan:has(.timeline .train):has(.timeline .flight)").first).to_be_visible()


def test_markup_and_script_in_cells_are_shown_as_text_and_a_page_loads_nothing(
    tmp_path, serve, server, make_server, tab
):
    watcher = make_server()
    script, image = "<script>document.title='ran'</script>", f'"><img src={watcher.url}/cell onerror=alert(1)>'
    books = [(escape(script), escape(image), "5", escape(image)), *BOOKS]
    live = """
        <link rel="stylesheet" href="URL/style"><meta http-equiv="refresh" content="0;URL/go"><img src="URL/image">
        <iframe src="URL/frame"></iframe><svg><image href="URL/svg"/></svg><script>fetch("URL/script")</script>
        <p style="background:url(URL/p)" onclick="alert(1)">Sale</p><style>@import "URL/import";</style>
        <base href="URL/"><a href="javascript:alert(1)">More</a>""".replace("URL", watcher.url)
    page = listing(books, (*TITLES[:3], escape("<b>Aisle</b>"))).replace("<h1>", live + "<h1>")
    dialogs = []
    tab.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    with stocked(tmp_path, server, page) as workspace:
        url = serve(workspace).base_url
        book = workspace.find("Book", script).id
        query = "/query?query=SELECT * { ?book :title ?title ; :author ?author }"
        for address in ("/classes/Book", f"/entities/{book}", "/runs/2", query, "/suggestions", "/pages/1"):
            tab.goto(f"{url}{address}")
            expect(tab.locator("main")).to_contain_text(image)
            assert tab.locator("main img, main script, main b").count() == 0 and tab.title() != "ran"
        frame = tab.frame_locator("iframe")
        expect(frame.locator(".value").first).to_have_text(script)
        assert tab.frames[1].evaluate("window.origin") == "null"
        assert frame.locator("script, img, link, iframe, svg, [style], [onclick], [http-equiv]").count() == 0
        frame.get_by_text("More").click()
        expect(tab.locator("aside h2")).to_have_text("More")
        alone = tab.goto(f"{url}/pages/1/frame")
        assert "default-src 'none'" in alone.headers["content-security-policy"]
        assert tab.evaluate("window.origin") == "null"
    assert (watcher.hits, dialogs) == ([], [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_fits_a_narrow_screen_names_its_fields_and_asks_no_other_server(client, shop, tab, language):
    addresses = [
        *("/", "/runs", "/runs/2", "/sites", "/classes", "/classes/Book", "/classes/Author/duplicates", "/edits"),
        *(f"/entities/{shop.find('Book', 'Salt Roads').id}", "/suggestions", "/pages", "/pages/1?pick=6", "/query"),
        *("/ontology", "/ontology/classes/Book", "/ontology/classes/Book/price", "/ontology/history", "/trips"),
        *("/ontology/preview?edit=remove&term=price", "/ontology/draft", "/login"),
    ]
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.set_viewport_size({"width": 340, "height": 700})
    tab.goto(f"{client.base_url}/?lang={language}")
    unnamed = """[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
        .filter(field => !field.labels.length && !field.ariaLabel).map(field => field.name)"""
    for address in addresses:
        assert tab.goto(f"{client.base_url}{address}").ok, address
        facts = f"[document.documentElement.lang.slice(0, 2), document.documentElement.scrollWidth, {unnamed}]"
        assert tab.evaluate(facts) == [language, 340, []], address
    assert all(url.startswith(f"{client.base_url}/") for url in asked)


def test_an_expert_logs_in_and_teaches_a_field_by_keyboard_alone(serve, shop, tab):
    def tab_to(text):
        for _ in range(60):
            tab.keyboard.press("Tab")
            if text in (frame.evaluate("document.hasFocus() && document.activeElement.text") for frame in tab.frames):
                return
        pytest.fail(f"The Tab key never reaches {text}")

    token = "editing-secret-0123"
    tab.goto(f"{serve(shop, Access(edit_token=token)).base_url}/pages/1")
    expect(tab.get_by_label("Token")).to_be_focused()
    tab.keyboard.type(f"{token}\n")
    expect(tab.frame_locator("iframe").get_by_text("Aisle two")).to_be_visible()
    tab_to("Aisle two")
    tab.keyboard.press("Enter")
    expect(tab.get_by_label("It should be read as")).to_be_focused()
    tab.keyboard.type("rem")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("“remark” is now read in 4 records")
    assert shop.find("Book", "长河落日").values["remark"][0].text == "Cellar"
