from hypothesis import given
from hypothesis import strategies as st

from kb_builder.expansion.frames import frame_of, parse_within
from kb_builder.model import Page
from kb_builder.pages.tree import parse
from tests.expansion.library import books, listing

MENU = "".join(f'<li><a href="/topic/{n}">Topic {n}</a></li>' for n in range(12))
PAGER = '<a href="?p=2">Next page</a>' + "<span>.</span>" * 20


def framed(content):
    return Page("http://a.test/", f"<body><ul>{MENU}</ul><p>{content}</p><div>{PAGER}</div></body>".encode(), "utf-8")


def outcome(document):
    return document.root.xpath("string(/html/body/*[2])"), document.root.xpath("//div/a/@href")


SAMPLES = [framed(n) for n in range(3)]


def test_only_shared_blocks_that_change_nothing_are_left_out():
    assert frame_of(SAMPLES, [], outcome) == (MENU.encode(),)
    assert frame_of(SAMPLES, ["topic 3"], outcome) == ()
    assert frame_of(SAMPLES[:2], [], outcome) == ()


@given(st.text("ab <>/iu&;", max_size=12))
def test_page_reads_the_same_without_its_frame(content):
    page = framed(content + ">")
    document = parse_within((MENU.encode(),), page)
    assert (outcome(document), document.page) == (outcome(parse(page)), page)
    assert not document.root.xpath("//li")


def test_block_that_differs_on_a_later_page_is_read(library, server):
    def with_notes(rows, following, notes=""):
        return listing(rows).replace("</body>", f"<div><ul>{MENU}</ul>{notes}</div><p>{following}</p></body>")

    for n in range(14):
        server.routes[f"/books?p={n}"] = with_notes(books(2, 2 * n), f'<a href="?p={n + 1}">Next page</a>')
    server.routes["/books?p=14"] = with_notes(books(2, 28), "", notes='<a href="?p=15">Next page</a>')
    server.routes["/books?p=15"] = with_notes(books(2, 30), "")
    library.catalogue(server, url="/books?p=0")
    assert (library.expand().ok, library.rows()) == (True, set(books(32)))
