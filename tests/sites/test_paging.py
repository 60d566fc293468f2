from urllib.parse import parse_qs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.model import Page
from kb_builder.pages.tree import parse
from kb_builder.sites.links import linked_requests
from kb_builder.sites.paging import says_nothing_found, way_on
from tests.sites.library import BASE, request_of, site_at

SITE = site_at(url="/list?page=2")


def page_of(html, charset="utf-8"):
    return Page(f"{BASE}/list?page=2", html.encode(charset), charset)


def following(html, site=SITE, charset="utf-8"):
    return way_on(site, request_of(site), parse(page_of(html, charset))).request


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
        *(f"<a href=?page=3>{label}</a>" for label in ["Show more", "Next 5 books", "21-30", "第3页"]),
        "<a href=?page=1><i class=icon></i></a><a href=?page=3><img src=a.gif></a><a href=?page=9><img src=b.gif></a>",
        "<a href=?page=3 title=下一页>&#xd63d;</a>",
        "<a href=?page=1>1</a> <a href=?page=2>2</a> <a href=?page=3>3</a>",
        "<p><select onchange=go(this)><option value=?page=2 selected>2<option value='?page=3'>3</select>",
        "<p><button hx-get='/list?page=3'>Load more</button>",
        "<a href=javascript:; data-href='/list?page=3'>下一页</a>",
        """<span onclick="location.assign('?page=' + (2 + 1))">Next</span>""",
        """<a onclick="load(this, '/list?page=3')">下一页</a>""",
        "<a href=javascript:goPage(3)>Next</a>",
        "<script>function go(n) {if (out) location='/login'; var u = 'list?page=' + n; location.href = u;}</script>"
        "<a href=# onclick='go(3);return false'>Next</a>",
        "<form name=f><input type=hidden name=page value=2></form><a onclick='f.page.value=3;f.submit()'>Next</a>",
        """<script>var now = 2, then = now + 1; document.write('<a href="?page=' + then + '">下一页</a>')</script>""",
        '{"items": [], "next": "/list?page=3"}',
        '{"value": [], "@odata.nextLink": "/list?page=3"}',
        '{"links": [{"rel": "self", "href": "/list?page=2"}, {"rel": "next", "href": "/list?page=3"}]}',
        *(f'{{{said}, "rows": [1, 2]}}' for said in ['"totalPages": 3', '"total": 5', '"has_more": true', '"next": 3']),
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
        "<a href=/other?page=3>More news</a><a href=?page=4>4</a><a href=?page=1><img src=back.gif></a>",
        "<a href=/list/3><img src=cover.jpg></a><a href=?page=3>About us</a>",
        "<p><select><option value='/list?colour=3'>3</select>",
        "<form method=post action=/say><input name=page value=2><textarea name=t></textarea></form>"
        "<a onclick='go(7);f.submit()'>Next</a>",
        "<form method=post action=/order><input type=hidden name=page></form><a onclick='go(7)'>Next</a>",
        '{"next": null}',
        *(f'{{{said}, "rows": [1, 2]}}' for said in ['"totalPages": 2', '"total": 4', '"total": 9, "hasNext": false']),
    ],
)
def test_what_is_no_next_page(html):
    assert following(html) is None


@pytest.mark.parametrize(
    ("url", "html", "expected"),
    [
        ("/list", "<p><b>1</b> <a href=/list/2>2</a> <a href=/list/3>3</a>", "/list/2"),
        ("/list/", "<p><b>1</b> <a href=index2.html>2</a>", "/list/index2.html"),
        ("/list", "<a href=?page=0>1</a> <a href=?page=1>2</a> <a href=?page=2>3</a>", "/list?page=1"),
        ("/list", "<a href=?sort=price&page=1>▲</a>", None),
        ("/list?q=a", "<a href=?q=b&page=2>More</a>", None),
        ("/list?start=20", "<a href=?start=0>1-20</a> <a href=?start=40>41-60</a>", "/list?start=40"),
        ("/n/", '<p><script>createPageHTML(3, 0, "index", "html")</script>', "/n/index_1.html"),
        ("/n/", "<p><script>createPageHTML('box', 3, 1, 'list', 'shtml', 57)</script>", "/n/list_2.shtml"),
        ("/n/", '<p><script>createPageHTML(1, 1, "index", "html")</script>', None),
        ("/api?q=a", '{"pageNo": 1, "pageSize": 2, "totalCount": 5, "list": [1, 2]}', "/api?q=a&pageNo=2"),
        ("/api?offset=0&limit=9", '{"total": 5, "limit": 9, "list": [1, 2]}', "/api?offset=2&limit=9"),
        ("/api", '{"data": [1, 2], "meta": {"next_cursor": "a&b"}}', "/api?cursor=a%26b"),
        ("/api?pageToken=x", '{"items": [1, 2], "nextPageToken": "y"}', "/api?pageToken=y"),
        ("/api?page={Author.name}", '{"totalPages": 5, "list": [1, 2]}', None),
        ("/api", '{"title": "Emma", "pages": 300, "offers": [1, 2, 3]}', None),
    ],
)
def test_the_next_page_is_one_step_from_this_one(url, html, expected):
    site = site_at(url=url)
    request = request_of(site, "1")
    found = way_on(site, request, parse(Page(request.url, html.encode(), "utf-8")))
    assert (found.request and found.request.url.removeprefix(BASE)) == expected
    assert expected or not found.is_unsure


def test_a_script_that_submits_a_form_posts_it_with_the_number():
    request = following(
        "<form method=post action=/find.do><input name=q value=a><input type=hidden name=pageSize value=10>"
        "<input type=hidden name=pageNo value=2></form><a href='javascript:turn(3)'>下一页</a>"
        "<script>function turn(n) {$('#pageNo').val(n); document.forms[0].submit()}</script>"
    )
    assert (request.url, request.body) == (f"{BASE}/find.do", "q=a&pageSize=10&pageNo=3")


PIECES = [
    *("<script>", "</script>", "<a href=", "onclick=", ">", "Next", "</a>", "document.write(", "location=", "go(2)"),
    *("n", " ", "1", "9" * 30, "1if", "var n=", "n=n+n;", "page=", "<option value=", "http://[", *"()'\"+-;,\\²\n"),
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_script_leads_to_the_site_or_nowhere(text):
    for html in (f"<p>{text}", f'<a onclick="{text}">Next</a><script>function go(n){{{text}}}</script>'):
        assert (found := following(html)) is None or found.url.startswith(f"{BASE}/")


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
    found = way_on(site, request_of(site, value), parse(page_of(f"<a href='{link}'>Next</a>"))).request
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


@pytest.mark.parametrize(
    ("html", "is_linked"),
    [
        ("""<a href=# onclick="window.open('/book/7', 'w')">Emma</a>""", True),
        ("""<a href="javascript:pop('/book/7', 600)">Emma</a>""", True),
        ("""<div onclick="location.href='/book/7'">Emma</div>""", True),
        ("<table><tr data-href=/book/7><td>Emma</table>", True),
        ("<a href=javascript:show(7)>Emma</a><script>function show(id) {window.open('/book/' + id)}</script>", True),
        ("<a href='/book/7;jsessionid=A1?utm_source=list'>Emma</a><a href=/book/7?PHPSESSID=b2>Emma</a>", True),
        ("<feed><entry><link href='/book/7'/></entry></feed>", True),
        (f"<urlset><url><loc>\n {BASE}/book/7\n</loc></url></urlset>", True),
        (f"{BASE}/book/7\n{BASE}/help", True),
        ('[{"detailUrl": "book/7", "shelf": "book/8"}]', True),
        ("""<a href=# onclick="if (confirm('Sure?')) location='/book/7/drop'">x</a>""", False),
        ("<button data-url=/book/7/hold>Hold</button><i class=add-to-cart data-url=/book/7/add></i>", False),
    ],
)
def test_a_detail_page_is_linked_in_any_way_and_asked_once(html, is_linked):
    site = site_at(queries={"book": {"linked_from": "books", "url": "/book/*", "extract": "Book"}})
    found = linked_requests(site, request_of(site), parse(page_of(html)))
    assert [one.url for one in found] == [f"{BASE}/book/7"] * is_linked


def test_nothing_found_is_read_from_the_visible_text():
    query = site_at(query={"nothing_found": "No books found"}).queries["books"]
    assert says_nothing_found(query, parse(page_of("<p>Sorry, no <b>books</b>\n found.")))
    assert not says_nothing_found(query, parse(page_of("<p>Emma<p hidden>No books found")))
