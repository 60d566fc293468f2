"""Markup within a value: what is raised, struck out, said twice or cut short."""

import json

import pytest

from kb_builder.workspace.reading import Extractor
from tests.discovery.kit import owl, page, schema_of
from tests.discovery.test_units import column, marked


@pytest.fixture
def values(tmp_path):
    def run(kind, text, raw=False):
        schema = schema_of(owl("Thing", "thing", ":name", name="string @name; name", it=f"{kind}; datum"), tmp_path)
        (tmp_path / "page.html").write_text(text, "utf-8")
        extractor = Extractor(schema)
        next(extractor.read([tmp_path / "page.html"]))
        extractor.save_wrapper(tmp_path / "wrapper.yaml")
        (result,) = Extractor(schema, wrapper=tmp_path / "wrapper.yaml").read([tmp_path / "page.html"])
        return [row.get("it") for row in result.rows(raw)]

    return run


CASES = [
    ("integer", "789", 789, "560<sup>1</sup>", 560),
    ("integer", "789", 789, '4,500<sup><a href="#note">3</a></sup>', 4500),
    ("integer", "789", 789, '<sup><a href="#comments">12</a></sup>', 12),
    ("decimal", "2.5", 2.5, "4<sup>1</sup>/<sub>2</sub>", 4.5),
    ("decimal", "2.5", 2.5, "1.2×10<sup>3</sup>", None),
    ("decimal", "2.5 €", 2.5, "49<sup>99</sup> €", 49.99),
    ("date", "2001-02-03", "2001-02-03", "2019-03-1<sup>2</sup>", "2019-03-01"),
    ("integer", "789", 789, "<del>40</del><ins>35</ins>", 35),
    ("integer", "789", 789, '<span class="sr-only">12</span><span aria-hidden="true">12</span>', 12),
    ("integer", "789", 789, '12<span class="badge">1</span>', 12),
    ("integer", "789", 789, '<span class="d-none">0012</span>12', 12),
    ("string", "Oslo", "Oslo", "undefined", None),
    ("dateTime", "2001-02-03 10:00", "2001-02-03T10:00:00", "1970-01-01 08:00:00", None),
    ("integer", "789", 789, "<i>9</i><i>1</i>", 91),
    ("decimal", "¥120", 120, "¥&#xe3a1;&#xe3a2;9", None),
    ("string", "Hall A", "Hall A", "<s>Hall B</s> Hall C", "Hall C"),
    ("string", "Hall A", "Hall A", "<s>Hall B</s>", "Hall B"),
    ("string", "广州", "广州", "<ruby>上海<rp>(</rp><rt>shànghǎi</rt><rp>)</rp></ruby>", "上海"),
    ("string", "a@example.org", "a@example.org", "[email&#160;protected]", None),
    ("string", "Short", "Short", '<a title="A very long name">A very lo...</a>', "A very long name"),
    ("string", "Short", "Short", '<a title="Open this">A very lo...</a>', "A very lo..."),
    ("date", "2001-02-03", "2001-02-03", '<time datetime="2019-03-05T10:00Z">5 years ago</time>', "2019-03-05"),
    ("date", "2001-02-03", "2001-02-03", '<time datetime="2019-03-05T10:00Z">Mar 5</time>', "2019-03-05"),
    ("date", "2001-02-03", "2001-02-03", '<time datetime="2019-03-06T01:00Z">Mar 5</time>', None),
    ("string", "Short", "Short", '<a title="In re A.H...2024.pdf">In re A.H...</a>', "In re A.H..."),
    ("anyURI", "http://a.org/", "http://a.org/", '<a href="http://b.org/long">b.org/lo…</a>', "http://b.org/long"),
]


@pytest.mark.parametrize("layout", [column, marked])
@pytest.mark.parametrize(("kind", "plain", "plain_value", "markup", "value"), CASES)
def test_the_value_is_what_a_reader_takes_it_for(values, layout, kind, plain, plain_value, markup, value):
    found = values(kind, page(layout("Datum", [plain, markup, plain, plain])))
    assert found == [plain_value, value, plain_value, plain_value]


@pytest.mark.parametrize(
    "markup",
    [
        'Rome<span class="sr-only"> (opens in a new window)</span>',
        '<span class="d-none d-md-inline">Rome</span><span class="d-md-none">ROM</span>',
        "Rome <button>Copy</button>",
        '<a href="/rome">Rome <span class="badge">New</span></a>',
        '<a href="/rome"><font color="red">[置顶]</font>Rome</a>',
        'Rome <a class="btn" href="/follow">Follow</a>',
        "Rome<sup>HOT</sup>",
        '<i class="iconfont">&#xe60c;</i>Rome',
        '<span class="material-symbols-outlined">place</span>Rome',
    ],
)
def test_a_cell_gives_no_icon_button_flag_or_unseen_text(values, markup):
    assert values("string", page(column("Datum", ["Oslo", markup, "Bonn"]))) == ["Oslo", "Rome", "Bonn"]


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ('<span class="hit">New</span> York', "New York"),
        ('<font color="red">新</font>疆', "新疆"),
        ('<span class="badge">New</span> with tags', "New with tags"),
        ('<span class="badge">New</span>', "New"),
    ],
)
def test_a_word_that_only_looks_like_a_flag_is_kept(values, markup, value):
    assert values("string", page(column("Datum", ["Oslo", markup, "Bonn"]))) == ["Oslo", value, "Bonn"]


def test_a_word_in_an_element_that_only_draws_an_icon_before_it_is_kept(values):
    cells = ["ann", '<span class="iconfont icon-user">admin</span>', "bo"]
    assert values("string", page(column("Datum", cells))) == ["ann", "admin", "bo"]


def test_a_raw_value_stays_cut_short(values):
    cells = ["Short", '<a title="A very long name">A very lo...</a>']
    assert values("string", page(column("Datum", cells)), raw=True) == ["Short", "A very lo..."]


@pytest.mark.parametrize("layout", [column, marked])
@pytest.mark.parametrize(
    ("heading", "day", "date"),
    [
        ("2015", "March 5", "2015-03-05"),
        ("2015年", "3月5日", "2015-03-05"),
        ("2015年3月", "03-05", "2015-03-05"),
        ("Season 2015", "March 5", None),
    ],
)
def test_a_heading_that_is_a_year_gives_it_to_the_days_below(values, layout, heading, day, date):
    found = values("date", page(f"<h2>{heading}</h2>" + layout("Datum", [day, day, "2001-02-03", "2001-02-04"])))
    assert found == [date, date, "2001-02-03", "2001-02-04"]


def test_a_ditto_mark_stands_for_the_value_above(values):
    cells = ["Oslo", "〃", "Rome", '"', "同上"]
    assert values("string", page(column("Datum", cells))) == ["Oslo", "Oslo", "Rome", "Rome", "Rome"]


def test_chinese_data_has_its_year_first(values):
    rows = [{"name": name, "datum": "19-03-25"} for name in ("北京南站", "上海虹桥站", "广州东站")]
    assert values("date", json.dumps(rows, ensure_ascii=False)) == ["2019-03-25"] * 3
