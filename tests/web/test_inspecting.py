import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.curation.marking import MarkedPage, Snippet
from kb_builder.demo.markup import cards, header_table, text_lines, vertical_tables
from kb_builder.errors import WrapperError
from kb_builder.model import Page
from kb_builder.ontology.edits import AddProperty
from kb_builder.pages.tree import parse
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import Field, Rule, Wrapper
from tests.web.shop import BOOKS, TITLES, add_config, banner, follow, listing, press, stocked, texts, value


def marked(inspection, role):
    return [one.text for one in inspection.marked.snippets if one.mark.role == role]


def number_of(inspection, text):
    return next(one.number for one in inspection.marked.snippets if text in one.text)


@pytest.mark.parametrize("layout", [header_table, vertical_tables, cards, text_lines])
def test_values_titles_and_unknown_titles_are_marked_in_every_layout(shop, server, layout):
    server.routes["/other"] = f"<p>Salt Roads is new</p>{layout(TITLES, BOOKS[:3])}"
    inspection = shop.inspect_url(f"{server.url}/other")
    assert marked(inspection, "value") == [cell for book in BOOKS[:3] for cell in book[:3]]
    assert set(marked(inspection, "title")) == set(TITLES[:3])
    assert set(marked(inspection, "unknown")) == {"Whereabouts"}
    assert marked(inspection, "text")[0] == "Salt Roads is new"
    cellar = inspection.snippet(number_of(inspection, "Cellar"))
    assert inspection.extraction.records[inspection.marked.records_around(cellar)[0]].raw["title"] == ("长河落日",)


def test_records_that_are_runs_of_lines_are_marked_where_they_stand():
    document = parse(Page("x", b"<p>Oslo - 5<br><i>Ber</i>gen - 5</p>", "utf-8"))
    fields = (Field("name", split=" - ", part=1), Field("size", split=" - ", part=2))
    page = MarkedPage(document, apply_wrapper(Wrapper((Rule("Town", fields, "//p", "line"),)), document))
    assert [(one.text, one.mark.record, one.mark.property) for one in page.snippets if one.text != "-"] == [
        *(("Oslo", 0, "name"), ("5", 0, "size")),
        *(("Ber", 1, "name"), ("gen", 1, "name"), ("5", 1, "size")),
    ]


@given(
    st.lists(
        st.sampled_from(["<li>", "</li>", "<b>", "</b>", "<br>", " ", "\xa0", "a", "a b", "北", "&lt;"]), max_size=25
    )
)
def test_marking_neither_loses_nor_adds_text(parts):
    document = parse(Page("x", f"<ul>{''.join(parts)}".encode(), "utf-8"))
    extraction = apply_wrapper(Wrapper((Rule("Item", (Field("name"),), "//li"),)), document)
    page = MarkedPage(document, extraction)
    shown = [part.text if isinstance(part, Snippet) else part for part in page.parts if isinstance(part, Snippet | str)]
    assert "".join(shown) == "".join(document.root.itertext())


def test_a_json_page_is_shown_with_its_keys(client, server):
    server.routes["/api"] = json.dumps(
        [dict(zip(("title", "author", "price"), book, strict=False)) for book in BOOKS[:3]]
    )
    page = press(client, client.get("/pages"), "Inspect", url=f"{server.url}/api")
    frame = client.get(f"{page.url.path}/frame")
    assert texts(frame, "(//*[contains(@class, 'record')])[1]/div") == [
        "title Salt Roads",
        "author Ann Lee",
        "price 12.50",
    ]


def test_a_misread_field_is_moved_dropped_and_brought_back(client, shop, server):
    page = follow(client, client.get("/pages/1"), "Ann Lea")
    assert texts(follow(client, page, "The site is wrong: correct just this value"), "//h1") == ["Night Ferry"]
    assert "already read that way" in banner(press(client, page, "Teach"))
    assert "Nobody" in banner(press(client, page, "Teach", property="Book.remark", text="Nobody"))
    taught = press(client, page, "Teach", property="Book.remark")
    assert (value(shop, "Salt Roads", "remark"), value(shop, "Salt Roads", "author")) == (["Ann Lee"], [])
    press(client, taught, "Undo")
    assert (value(shop, "Salt Roads", "remark"), value(shop, "Salt Roads", "author")) == ([], ["Ann Lee"])
    press(client, page, "Stop reading this field")
    server.routes["/books"] = listing([*BOOKS, ("New Moon", "Bo Wu", "3", "Window")])
    shop.expand(refresh=True, processes=0)
    assert [value(shop, "New Moon", name) for name in ("author", "price")] == [[], ["3"]]


def test_a_part_of_a_text_is_taught_and_later_titles_are_still_learnt(tmp_path, server):
    books = [(*book, f"ref. {n}0{n} / new") for n, book in enumerate(BOOKS, 1)]
    with stocked(tmp_path, server, listing(books, (*TITLES, ""))) as shop:
        inspection = shop.inspect_page(1)
        shop.teach_field(inspection, number_of(inspection, "202"), "Book", "remark", "202")
        shop.edit_ontology([AddProperty("Book", "whereabouts")])
        assert [value(shop, "长河落日", name) for name in ("remark", "whereabouts")] == [["303"], ["Cellar"]]
        with pytest.raises(WrapperError, match="no longer on the page"):
            shop.teach_field(inspection, 999, "Book", "remark", "202")


def test_a_page_outside_the_archive_is_taught_from_nothing_and_its_wrapper_is_saved(shop, server):
    server.routes["/other"] = (
        "<ul>" + "".join(f"<li><b>{book[0]}</b> <i>{book[3]}</i></li>" for book in BOOKS) + "</ul>"
    )
    inspection = replace(shop.inspect_url(f"{server.url}/other"), wrapper=Wrapper())
    for name, text in (("title", "Salt Roads"), ("remark", "Aisle two")):
        inspection = shop.teach_field(inspection, number_of(inspection, text), "Book", name, text)
    assert inspection.file.is_relative_to(shop.root / "wrappers")
    records = shop.inspect_url(f"{server.url}/other").extraction.records
    assert [record.raw for record in records] == [{"title": (book[0],), "remark": (book[3],)} for book in BOOKS]
    assert shop.inspect_url(f"{server.url}/books").sighting.id == 1


def test_the_archive_is_searched_by_the_words_that_its_addresses_spell(client, shop, server):
    add_config(shop.root, "chinese", server.url, "/books?city=北京", "encoding: gbk\n")
    shop.expand(processes=0)
    assert texts(client.get("/pages?q=北京"), "//tbody//a") == ["/books?city=北京"]
