import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.expansion.fillers import fillers_in
from kb_builder.expansion.frames import Frame
from kb_builder.expansion.framing import framed
from kb_builder.expansion.reading import Recipe
from kb_builder.model import Page
from kb_builder.pages.tree import parse
from kb_builder.sites.config import Query, Site
from kb_builder.wrappers.yaml_form import parse_wrapper
from tests.expansion.library import books, listing

MENU = "".join(f'<li><a href="/topic/{n}">Topic {n}</a></li>' for n in range(12))
PAGER = '<a href="?p=2">Next page</a>' + "<span>.</span>" * 20
TITLE = "title: //h1"


def page_of(content, most_read=""):
    body = f'<body><ul>{MENU}</ul><h1>{content}</h1><div>{PAGER}</div><div class="hot">{most_read}</div></body>'
    return Page("http://a.test/", body.encode(), "utf-8")


def stories(first):
    links = (f'<li class="n{n}"><a href="/news/{n}">Story {n}</a></li>' for n in range(first, 2 * first + 9))
    return f"<ol>{''.join(links)}</ol>"


def frame_of(samples, fields=TITLE, **settings):
    query = Query.model_construct(name="books", url="/", extract=("Book",), **settings)
    site = Site.model_construct(name="shop", base_url="http://a.test", queries={"books": query})
    wrapper = parse_wrapper(f"rules: [{{class: Book, fields: {{{fields}}}}}]")
    return framed(Recipe(None, site, query, wrapper, None), samples).frame


SAMPLES = [page_of(n) for n in range(3)]
VARIED = [page_of(n, stories(n)) for n in range(3)]


def test_only_shared_blocks_that_change_nothing_are_left_out():
    assert frame_of(SAMPLES) == Frame((MENU.encode(),))
    assert frame_of(SAMPLES, f"{TITLE}, topic: {{label: topic 3}}") == Frame()
    assert frame_of(SAMPLES[:2]) == Frame()


@given(st.text("ab <>/iu&;", max_size=12))
def test_page_reads_the_same_without_its_frame(content):
    page = page_of(content + ">", stories(7))
    document = Frame((MENU.encode(),), tuple(fillers_in([one.body for one in VARIED], 200))).parse(page)
    assert (document.root.xpath("string(//h1)"), document.page) == (parse(page).root.xpath("string(//h1)"), page)
    assert not document.root.xpath("//li")


def test_filler_is_left_out_whatever_its_texts_and_length():
    assert b"Story" not in frame_of(VARIED).cut(page_of("Emma", stories(40)).body)


@pytest.mark.parametrize(
    "page",
    [
        page_of("Emma", stories(1) + "<table><tr><td>Price</td></tr></table>"),
        page_of("Emma", stories(1).replace('"n2"', '"next"')),
        page_of("Emma", stories(1).removesuffix("</ol>")),
        page_of(f'<div class="hot">{stories(1)}</div>', stories(1)),
    ],
    ids=["new tags", "new class", "unclosed", "once more"],
)
def test_block_with_other_markup_than_the_filler_is_read(page):
    assert stories(1)[:40].encode() in frame_of(VARIED).cut(page.body)


@pytest.mark.parametrize(
    "fields",
    ["title: {label: Title}", f"{TITLE}, note: '//li[30]'", f"{TITLE}, note: {{path: //ol, after: Sold out}}"],
    ids=["labels around it", "a path that leads nowhere yet", "a path into it"],
)
def test_block_where_the_wrapper_could_find_something_is_no_filler(fields):
    assert not frame_of([page_of(f"Title: {n}", stories(n)) for n in range(3)], fields).fillers


def test_block_is_no_filler_if_its_words_could_end_or_continue_the_answer():
    assert not frame_of(VARIED, nothing_found="No such book").fillers
    assert not frame_of([page_of(n, stories(n).replace("Story 5", "1")) for n in range(3)]).fillers


def test_block_that_differs_on_a_later_page_is_read(library, server):
    def with_notes(rows, following, notes=""):
        return listing(rows).replace("</body>", f"<div><ul>{MENU}</ul>{notes}</div><p>{following}</p></body>")

    for n in range(14):
        server.routes[f"/books?p={n}"] = with_notes(books(2, 2 * n), f'<a href="?p={n + 1}">Next page</a>')
    server.routes["/books?p=14"] = with_notes(books(2, 28), "", notes='<a href="?p=15">Next page</a>')
    server.routes["/books?p=15"] = with_notes(books(2, 30), "")
    library.catalogue(server, url="/books?p=0")
    assert (library.expand().ok, library.rows()) == (True, set(books(32)))
