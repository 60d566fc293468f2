import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.errors import KbError, PageError
from kb_builder.model import Page
from kb_builder.pages.labels import pairs_in
from kb_builder.pages.load import from_file, from_response
from kb_builder.pages.tables import titled_rows
from kb_builder.pages.text import join_lines, lines_of, text_of
from kb_builder.pages.tree import parse

ISLAND = (
    '<script type="text/xml"><set><record><![CDATA[<li><a href="/1">one</a></li>]]></record>'
    '<record><![CDATA[<li><a href="/2">two</a></li>]]></record></set></script>'
)


def tree(text):
    return parse(Page("page", text.encode(), "utf-8")).root


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<span hidden>9</span>42", ["42"]),
        ('<i style="DISPLAY: none">9</i>42', ["42"]),
        ('<div role="tabpanel" hidden>42</div>', ["42"]),
        ('<i style="border: none">4</i>2', ["42"]),
        ("<script>f()</script>Oslo<!-- note --><style>p {}</style>", ["Oslo"]),
        ("Ann Lee<br>Bo Wu", ["Ann Lee", "Bo Wu"]),
        ("<p>12</p><p>34</p>", ["12", "34"]),
        ("<i>9.</i><i>1</i>", ["9.1"]),
        ("Oslo<sup>[1]</sup>, 4 km<sup>2</sup>", ["Oslo, 4 km2"]),
        ("one\x0b&#1;two", ["one two"]),
        ("&#8203;one\u200b", ["one"]),
        (ISLAND, ["one", "two"]),
        (ISLAND + "<li><a href=/1>one</a><li><a href=/2>two</a>", ["one", "two"]),
        ('<input value="typed"><input type="hidden" readonly value="9"><input readonly value="42">', ["42"]),
        ("<pre>one\ntwo</pre>", ["one", "two"]),
        ("one</div></body></html><p>two", ["one", "two"]),
    ],
)
def test_text_is_what_a_reader_sees(html, lines):
    assert lines_of(tree(f"<div>{html}</div>")) == lines


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        ('<td colspan="2;">x<td>y', ["x", "x", "y"]),
        ('<td colspan="0">x<td colspan="wide">y<td>z', ["x", "y", "z"]),
        ('<td>x<td style="display:none">secret<td>z', ["x", "", "z"]),
        ('<td>x<td>y<td colspan="999999">z', ["x", "y", *["z"] * 998]),
    ],
)
def test_cells_are_laid_out_as_browsers_do(cells, texts):
    rows = tree(f"<table><tr><th>A<th>B<th>C<tr>{cells}</table>").iter("tr")
    [(_, _, found)] = titled_rows(rows, {"A", "B", "C"}.__contains__, 2)
    assert [text_of(cell) for cell in found] == texts


def test_labels_are_told_from_times_and_addresses():
    pairs = pairs_in(tree("<p>开点：08:30 到点：12:05<br>Site: https://example.org/a</p>"))
    assert [(pair.title, *join_lines(pair.value)) for pair in pairs] == [
        ("开点", "08:30"),
        ("到点", "12:05"),
        ("Site", "https://example.org/a"),
    ]


@pytest.mark.parametrize(
    ("html", "pairs"),
    [
        ("<p>Title: Star Wars: A New Hope</p>", [("Title", "Star Wars: A New Hope")]),
        ("<p>Author: Ann Lee Price: 5</p>", [("Author", "Ann Lee"), ("Price", "5")]),
        ("<p>Author: Ann Lee Pub. Date: 2019</p>", [("Author", "Ann Lee"), ("Pub. Date", "2019")]),
        ("<p>Town: Oslo (<a href=/m>map</a>)</p>", [("Town", "Oslo")]),
        ("<p>Tags: <a href=/t>More</a></p>", [("Tags", "More")]),
        ("<p>Ht/Wt: 6-3/218</p>", [("Ht/Wt", "6-3/218"), ("Ht", "6-3"), ("Wt", "218")]),
        ("<p>国家/地区: 美国 / 英国</p>", [("国家/地区", "美国 / 英国")]),
        ("<p>◎片　名　夜航</p>", [("片 名", "夜航")]),
        (
            "<table><tr><th>Ht<th>Wt<th>Age<tr><td>6-3<td>218<td>27</table>",
            [("Ht", "6-3"), ("Wt", "218"), ("Age", "27")],
        ),
    ],
)
def test_each_title_gets_its_own_value(html, pairs):
    assert [(pair.title, *join_lines(pair.value)) for pair in pairs_in(tree(html))] == pairs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
def test_saved_page_is_decoded_whatever_its_meta_says(tmp_path, encoding):
    text = "今天的火車時刻表，由台北開往高雄，沿途停靠各站。"
    (tmp_path / "p.html").write_bytes(f'<meta charset="iso-8859-1"><p>{text}</p>'.encode(encoding))
    assert text_of(parse(from_file(tmp_path / "p.html")).root) == text


def test_response_that_says_gb2312_may_hold_gbk():
    assert "堃" in from_response("http://127.0.0.1/", "<p>堃".encode("gbk"), "text/html; charset=gb2312", None).text


def test_xml_entity_reads_no_file(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    with pytest.raises(PageError, match="not well-formed"):
        tree(f'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><r>&x;</r>')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<div>" * 3000, "nests deeper"),
        ("<div>" * 100_000, "nests deeper"),
        ("[" * 100_000, "nests deeper"),
        ('{"a": 1,\n}x', "page:2: The page is not valid JSON"),
        ('<?xml version="1.0"?>\n<list><item></list>', "page:2: The page is not well-formed XML"),
        ("%PDF-1.4\0\0", "not text"),
    ],
    ids=range(6),
)
def test_unreadable_page_is_refused_with_its_cause(text, message):
    with pytest.raises(PageError, match=message):
        tree(text)


FRAGMENTS = [
    "<table>",
    "<tr>",
    "<td>",
    "</td>",
    "<pre>",
    "\n",
    "\x0b",
    "a:",
    "：",
    "<b>",
    "</p>",
    "&#1;",
    "{",
    '"',
    "<?xml ",
    "[",
    "<a:b c:d>",
]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=30))
def test_any_text_gives_a_tree_or_a_message(parts):
    try:
        root = tree("".join(parts))
    except KbError as error:
        assert str(error).startswith("page")
    else:
        assert all(pair.title for pair in pairs_in(root))


LINKS = "".join(f'<li><a href="/news/{n}">{n}</a></li>' for n in range(5))


@pytest.mark.parametrize("kept", [f"<textarea>{LINKS}</textarea>", f"<script>document.write('{LINKS}');</script>"])
def test_a_list_kept_for_a_script_to_show_is_read_once(kept):
    assert lines_of(tree(f"<div>{kept}</div>")) == lines_of(tree(f"<div>{kept}{LINKS}</div>")) == list("01234")


def test_an_advert_that_a_script_writes_is_not_read():
    assert text_of(tree("<p>News</p><script>document.write('<a href=/ad>Buy</a>')</script>")) == "News"


@pytest.mark.parametrize(
    ("lang", "title", "locale"),
    [
        ("", "通知公告 - 教务处", "zh-CN"),
        (" lang=en", "通知公告 - 教务处", "zh-CN"),
        (" lang=en-GB", "通知公告 - 教务处", "en-GB"),
        ("", "香港大學圖書館", None),
        (" lang=en", "A guide to Beijing (北京)", "en"),
    ],
)
def test_a_title_in_simplified_chinese_gives_the_locale(lang, title, locale):
    document = parse(Page("page", f"<html{lang}><title>{title}</title><p>24-11-06".encode(), "utf-8"))
    assert document.context().locale == locale
