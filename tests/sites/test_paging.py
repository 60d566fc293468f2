from urllib.parse import parse_qs

import pytest

from kb_builder.model import Page
from kb_builder.pages.tree import parse
from kb_builder.sites.paging import linked_requests, next_request, says_nothing_found
from tests.sites.library import BASE, request_of, site_at

SITE = site_at(url="/list?page=2")


def page_of(html, charset="utf-8"):
    return Page(f"{BASE}/list?page=2", html.encode(charset), charset)


def following(html, site=SITE, charset="utf-8"):
    return next_request(site, request_of(site), page_of(html, charset))


@pytest.mark.parametrize(
    "html",
    [
        *(f"<a href=?page=1>Previous</a><a href=?page=3>{label}</a>" for label in ["Next", "NEXT PAGE »", "Next 20 >"]),
        *(f"<a href=?page=3>{label}</a><a href=?page=9>末页</a>" for label in ["下一页", "[下页]", "下一頁>", "后 页"]),
        "<a href=?page=3><span>Next</span> <i>→</i></a>",
        "<a href=?page=3><img src=n.gif alt='Next page'></a>",
        "<a href=?page=9 title=Last>»</a><a href=?page=3 aria-label=Next><svg></svg></a>",
        "<a href=?page=3 rel=next>Suivant</a>",
        "<link rel=next href='/list?page=3'><p>text",
        "<ul><li class=last><a href=?page=9>»</a><li class=next><a href=?page=3>›</a></ul>",
        "<p><a href=?page=1>1</a> <b>2</b> <a href=?page=3>3</a> <a href=?page=4>4</a> <a href=?page=9>»</a>",
        "<p><a href=?page=1>[1]</a> [2] <a href=?page=3>[3]</a>",
        "<ul><li><a href=?page=1>1</a><li class=active><a href=?page=2>2</a><li><a href=?page=3>3</a></ul>",
        "<p>2 / 9 <a href=?page=3>&gt;</a> <a href=?page=9>&gt;&gt;</a>",
        """<p><input type=button value=下一页 onclick="location.href='?page=3'">""",
        "<form action=list><input type=hidden name=page value=3><input type=submit value=Next></form>",
        '{"items": [], "next": "/list?page=3"}',
        '<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="/list?page=3"/></feed>',
    ],
)
def test_the_next_page_is_found(html):
    assert following(html).url == f"{BASE}/list?page=3"


@pytest.mark.parametrize(
    "html",
    [
        "<a href=?page=2>Next</a>",
        "<a href=?page=2#top>Next</a>",
        "<a href=#>Next</a><a href='javascript:void(0)'>下一页</a><a>Next</a><a href='http://['>Next</a>",
        "<ul><li class='next disabled'><a href=?page=3>Next</a></ul>",
        "<a href=?page=3 hidden>Next</a>",
        "<a href=http://127.0.0.1:8001/list?page=3>Next</a>",
        "<a href=/b/7>Next of Kin</a><a href=/b/8>下一篇</a><a href=/2020/a-post rel=next>A post</a>",
        "<p><a href=?page=1>1</a> <b>2</b> <span>Next</span>",
        "<p><a href=?page=1>«</a> <a href=?page=1>1</a> <b>2</b> <a href=?page=2>»</a>",
        "<table><tr><td>1<td><a href=/b/2>2</a><td><a href=/b/2>»</a></table>",
        "<table><tr><td>Emma<td><a href=?book=2>»</a></table>",
        "<table><tr><td>1<td><a href=?stop=2>2</a><td>Oslo</table>",
        "<form method=post><input type=password name=p><input type=submit value=Next></form>",
        "<form method=post action=/order><input name=street><input type=submit value=Next></form>",
        '{"next": null}',
    ],
)
def test_what_is_no_next_page(html):
    assert following(html) is None


def test_a_link_is_encoded_as_its_page_is():
    assert following("<a href='?q=北京&page=3'>下一页</a>", charset="gbk").url.endswith("?q=%B1%B1%BE%A9&page=3")


@pytest.mark.parametrize(
    ("template", "value", "link", "is_followed"),
    [
        ("/by/{Author.name}.html", "A1", "/by/A2.html", False),
        ("/by/{Author.name}.html", "A1", "/by/A10.html", False),
        ("/by/{Author.name}.html", "A1", "/by/A1_2.html", True),
        ("/by/{Author.name}.html", "A1_2", "/by/A1_3.html", True),
        ("/by?who={Author.name}", "Ann Lee", "/by?who=Bo", False),
        ("/by?who={Author.name}", "Ann Lee", "/by?who=Ann+Lee&from=20", True),
        ("{Author.name}", "/book/7", "/book/8", False),
        ("{Author.name}", "/shelf/7?start=20", "/shelf/7?start=40", True),
        ("{Author.name}", "/shelf/index.html", "/shelf/page-2.html", True),
    ],
)
def test_the_next_entity_is_not_the_next_page(template, value, link, is_followed):
    site = site_at(url=template)
    found = next_request(site, request_of(site, value), page_of(f"<a href='{link}'>Next</a>"))
    assert (found is not None) == is_followed


def test_paging_can_be_turned_off():
    assert following("<a href=?page=3>Next</a>", site_at(query={"paging": False})) is None


def test_a_page_number_counts_on_without_any_link():
    assert following("<p>rows", site_at(url="/list/{page}")).page == 2


def test_a_postback_sends_the_pages_own_fields():
    request = following(
        "<table><form method=post action=list.aspx><tr><td>"
        "<div hidden><input type=hidden name=__VIEWSTATE value='a+/='>"
        "</div><select name=s><option>x<option selected>y</select><input type=submit name=go value=Search>"
        "<input type=checkbox name=off><a href=\"javascript:__doPostBack('grid','Page$3')\">Next</a></form></table>"
    )
    assert request.url == f"{BASE}/list.aspx"
    expected = {"__VIEWSTATE": ["a+/="], "s": ["y"], "__EVENTTARGET": ["grid"], "__EVENTARGUMENT": ["Page$3"]}
    assert parse_qs(request.body) == expected


def test_a_link_gets_a_secret_only_where_the_config_put_it():
    request = following("<a href='?key=${KEY}&say=${KEY}&x=${OTHER}'>Next</a>", site_at(url="/list?key=${KEY}"))
    assert request.url == BASE + "/list?key=${KEY}&say=$%7BKEY%7D&x=$%7BOTHER%7D"


def test_a_list_leads_to_the_links_that_fit_a_pattern():
    site = site_at(queries={"book": {"linked_from": "books", "url": "/book?id=*", "extract": "Book"}})
    links = ["book?id=1", "/book?id=1#reviews", "/book?id=2", "/bookxid=3", "http://127.0.0.1:8001/book?id=4"]
    document = parse(page_of("".join(f"<a href='{link}'>x</a>" for link in links)))
    found = linked_requests(site, request_of(site), document)
    assert [(one.query, one.url) for one in found] == [("book", f"{BASE}/book?id={n}") for n in (1, 2)]


def test_nothing_found_is_read_from_the_visible_text():
    query = site_at(query={"nothing_found": "No books found"}).queries["books"]
    assert says_nothing_found(query, parse(page_of("<p>Sorry, no <b>books</b>\n found.")))
    assert not says_nothing_found(query, parse(page_of("<p>Emma<p hidden>No books found")))
