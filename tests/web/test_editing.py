import time

from kb_builder.workspace import Workspace
from tests.web.shop import ONTOLOGY, banner, follow, listing, press, texts, value


def edit(client, page, button, **typed):
    return press(client, press(client, page, button, **typed), "Save")


def test_a_preview_tells_what_would_change_and_changes_nothing(client, shop):
    preview = press(client, client.get("/ontology/classes/Book/price"), "Remove the property…")
    assert texts(preview, "//tbody/tr/*") == ["Book", "0", "3", "0"]
    assert "1 page would be read differently" in preview.text
    assert (shop.root / "ontologies/shop.ttl").read_text("utf-8") == ONTOLOGY
    assert texts(press(client, preview, "Save"), "//h1") == ["Book"]
    assert value(shop, "Salt Roads", "price") == []
    press(client, client.get("/ontology/history"), "Undo")
    assert (shop.root / "ontologies/shop.ttl").read_text("utf-8") == ONTOLOGY
    assert value(shop, "Salt Roads", "price") == ["12.5"]


def test_classes_properties_keys_types_and_words_are_edited(client, shop):
    page = edit(client, client.get("/ontology"), "Add…", name="Book fair")
    page = edit(client, page, "Add…", name="opening day", type="date")
    page = edit(client, page, "Change…", part="openingDay")
    page = edit(client, page, "Rename…", name="书展")
    page = edit(client, follow(client, page, "opening day"), "Add…", text="开幕日")
    page = edit(client, page, "Change…", text="First day")
    fair = shop.schema.classes["书展"]
    day = fair.properties["openingDay"]
    assert (fair.key, day.type.kind, day.label("en")) == (("openingDay",), "date", "First day")
    assert "开幕日" in day.keywords

    for fields in ({"edit": "remove-synonym", "text": "开幕日"}, {"edit": "type", "type": "year"}):
        press(client, client.get("/ontology/preview", params={"term": "书展.openingDay", **fields}), "Save")
    day = shop.schema.classes["书展"].properties["openingDay"]
    assert day.type.kind == "year" and "开幕日" not in day.keywords
    page = edit(client, client.get("/ontology/classes/书展"), "Remove the class…")
    assert texts(page, "//tbody/tr/th") == ["Book", "Author"]


def test_a_wrong_edit_comes_back_to_its_form(client):
    page = press(client, client.get("/ontology/classes/Book"), "Add…", name="price")
    assert (page.url.path, banner(page)) == ("/ontology/classes/Book", 'Book already has a property "price".')


def test_an_edit_made_meanwhile_in_the_file_is_not_overwritten(client, shop):
    preview = press(client, client.get("/ontology"), "Add…", name="Shelf")
    (file := shop.root / "ontologies/shop.ttl").write_text(meanwhile := ONTOLOGY + ":Till a owl:Class .\n", "utf-8")
    again = press(client, preview, "Save")
    assert "changed since you opened it" in banner(again)
    assert file.read_text("utf-8") == meanwhile
    press(client, again, "Save")
    assert {"Shelf", "Till"} <= shop.schema.classes.keys()


def test_a_suggestion_is_ignored_brought_back_and_made_a_property(client, shop):
    ignored = press(client, client.get("/suggestions"), "Ignore")
    assert texts(ignored, "//h2") == []
    inbox = press(client, follow(client, ignored, "Ignored titles"), "Stop ignoring")
    assert texts(inbox, "//h2") == ["Whereabouts"] and "Cellar" in texts(inbox, "//li")
    press(client, inbox, "Make it a property", name="shelf mark", synonym=["Location"])
    assert value(shop, "长河落日", "shelfMark") == ["Cellar"]
    assert "Location" in shop.schema.classes["Book"].properties["shelfMark"].keywords


def until_done(client, page):
    for _ in range(600):
        if 'id="live"' not in page.text:
            break
        time.sleep(0.1)
        page = client.get(page.url)
    return page


def test_an_empty_workspace_grows_from_one_address_with_no_file_written_by_hand(tmp_path, serve, server):
    server.routes["/books"] = listing()
    with Workspace.create(tmp_path) as workspace:
        client, url = serve(workspace), f"{server.url}/books"
        start = client.get("/")
        assert "http or https" in banner(press(client, start, "Make a draft", url=__file__, name="Book"))
        drafted = press(client, start, "Make a draft", url=url, name="Book")
        assert texts(drafted, "//tbody//th/a") == ["Title", "Author", "Price", "Whereabouts"]
        inspected = press(client, client.get("/pages"), "Inspect", url=url)
        assert "Night Ferry" in texts(inspected, "//*[@id='records']//td")
        added = until_done(client, press(client, inspected, "Add this site"))
        until_done(client, press(client, added, "Start a run"))
        assert value(workspace, "Night Ferry", "whereabouts") == ["Aisle two"]
