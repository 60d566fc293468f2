"""A number or a time keeps its meaning, wherever the page states its unit."""

import json

import pytest

from kb_builder.discovery import discover
from kb_builder.pages.load import from_file
from kb_builder.pages.tree import parse
from kb_builder.workspace.reading import Extractor, save_wrapper
from kb_builder.wrappers.adjoining import completed
from tests.discovery.kit import TITLES, owl, page, schema_of

KEYWORDS = "weight, height, time, hours, revenue, population, score, cases, 总价, 单价, 面积, 人口, 得分, 耗时, 发病率"


@pytest.fixture
def amounts(tmp_path):
    def run(content, unit=None, keywords=KEYWORDS):
        ontology = owl("Thing", "thing", ":name", name="string @name; name", amount=f"decimal; {keywords}")
        schema = schema_of(ontology + f':amount schema:unitText "{unit}" .' * bool(unit), tmp_path)
        (tmp_path / "page.html").write_text(page(content), "utf-8")
        (result,) = Extractor(schema).read([tmp_path / "page.html"])
        return [row.get("amount", row.get("@unread")) for row in result.rows()]

    return run


def table(title):
    rows = "".join(f"<tr><td>{name}<td>{120 + number}" for number, name in enumerate(TITLES))
    return f"<table><tr><th>Name<th>{title}{rows}</table>"


def times(factor):
    return pytest.approx([factor * (120 + number) for number in range(len(TITLES))])


TITLED = [
    ("kg", 0.001, "Weight (g)|Weight [g]|Weight/g|Weight, g|Weight<br>g|Weight in grams|Weight (g) (approx.)"),
    ("cm", 100, "Height (m)|Height in m|Height (unit: m)[a]"),
    ("min", 1 / 60, "Time(s)|Time in seconds|耗时/秒|耗时（单位：秒）"),
    ("min", 60, "Hours|Time (h)"),
    ("h", 1, "Hours/week|Time/week|Time per day|Time min"),
    ("USD", 1e6, "Revenue ($m)|Revenue (US$ m)|Revenue (m)|Revenue, USD millions|Revenue ($000,000)"),
    ("USD", 1e6, "Revenue ($m) ($)|Revenue (millions) ($)|Revenue (USD) (in millions)|Revenue (m)<tr><td><td>$"),
    ("kg", 1e6, "Weight (tonnes) (thousands)|Weight ('000) (tonnes)"),
    ("USD", 1, "Revenue[m]|Revenue(s)|Revenue/month"),
    (None, 1e3, "Population ('000)|Population (000s)|Population (x1000)|Population (k)|Population in thousands"),
    (None, 1e4, "总价/万元|总价万元|总价（单位：万元）|人口/万人"),
    (None, 1, "Height (m)|得分(百分制)|得分(百分比)|Cases (per million)|Cases/million|发病率/万人|Population (2010)"),
    (None, 1, "Time (10,000 m)|Time 1,000 m|Score (out of 1,000)|Score K|Revenue[k]"),
]


@pytest.mark.parametrize(
    ("title", "unit", "factor"), [(one, unit, factor) for unit, factor, titles in TITLED for one in titles.split("|")]
)
def test_a_title_gives_the_unit(amounts, title, unit, factor):
    assert amounts(table(title), unit) == times(factor)


def test_a_property_that_is_named_with_its_scale_keeps_its_numbers(amounts):
    assert amounts(table("Revenue in millions"), keywords="revenue in millions") == times(1)


@pytest.mark.parametrize("title", ["Revenue (£m)", "Revenue (£) (millions)"])
def test_another_currency_in_a_title_is_refused(amounts, title):
    assert "cannot be converted" in amounts(table(title), "USD")[0]["amount"]["problem"]


@pytest.mark.parametrize("row", ["<td><td>万元", "<th><th>(万元)"])
def test_a_row_of_units_belongs_to_the_header(amounts, row):
    assert amounts(table(f"总价<tr>{row}")) == times(1e4)


@pytest.mark.parametrize(
    ("note", "title", "unit", "factor"),
    [
        ("单位：万元、%", "总价", "CNY", 1e4),
        ("Results (in millions)", "Revenue", "USD", 1e6),
        ("单位：万元", "总价(元)", "CNY", 1),
        ("单位：万元", "单价", "CNY", 1),
        ("单位：万元", "面积", "m2", 1),
        ("发布单位：万科集团", "总价", "CNY", 1),
        ("(in millions, except prices)", "Revenue", "USD", 1),
    ],
)
def test_a_note_above_a_table_gives_the_unit_of_the_columns_that_it_fits(amounts, note, title, unit, factor):
    assert amounts(f"<p>{note}</p>{table(title)}", unit) == times(factor)


def cards(markup):
    items = (markup.replace("#", str(120 + number)) for number in range(len(TITLES)))
    return "".join(f"<li><h3><a href=/t>{name}</a></h3>{item}</li>" for name, item in zip(TITLES, items, strict=True))


@pytest.mark.parametrize(
    ("markup", "unit", "factor"),
    [
        ("<div class=revenue>#</div><div class=unit>万</div>", None, 1e4),
        ("<p><span class=revenue>$#</span> <span>thousand</span></p>", None, 1e3),
        ("<p><b class=cases>#</b>k cases</p>", None, 1e3),
        ("<p><span class=weight>#</span> g</p>", "kg", 1e-3),
        ("<p><i>-</i><span class=score>#</span></p>", None, -1),
        ("<p><b>Final</b><i>-</i><span class=score>#</span></p>", None, 1),
        ("<p><span class=revenue>$#</span><span class=size>M</span></p>", None, 1),
        ("<p><span class=revenue>#</span><span class=maker>万科</span></p>", None, 1),
        ("<p><span class=revenue>$#</span> in stock</p>", "USD", 1),
        ("<p><span class=score>#</span> <a href=/f>Million Dollar Baby</a></p>", None, 1),
    ],
)
def test_what_stands_beside_a_number_is_part_of_it(amounts, markup, unit, factor):
    assert amounts(f"<ul>{cards(markup)}</ul>", unit) == times(factor)


@pytest.mark.parametrize(
    ("markup", "unit", "expected"),
    [
        ("<p class=revenue><span class=dollars>$#</span><span class=cents>99</span></p>", "USD", 120.99),
        ("<p><span class=revenue>$#</span><small>.99</small></p>", "USD", 120.99),
        ("<p class=revenue>$# <sup>99</sup></p>", "USD", 120.99),
        ("<p>Weight: # 1/2 kg</p>", "kg", 120.5),
        ("<p><span class=weight>#</span> lb <span>8</span> oz</p>", "lb", 120.5),
    ],
)
def test_a_number_in_two_parts_is_read_whole(amounts, markup, unit, expected):
    assert amounts(f"<ul>{cards(markup)}</ul>", unit)[0] == expected


@pytest.mark.parametrize(
    "markup",
    ["<p>£<b class=revenue>#</b></p>", "<p><b class=revenue>#</b><meta itemprop=priceCurrency content=EUR></p>"],
)
def test_another_currency_beside_a_number_is_refused(amounts, markup):
    assert "cannot be converted" in amounts(f"<ul>{cards(markup)}</ul>", "USD")[0]["amount"]["problem"]


@pytest.mark.parametrize(
    ("text", "time", "expected"),
    [
        ("2:30 - 4:00 PM", "2:30", "2:30 PM"),
        ("2:30 to 4 p.m.", "2:30", "2:30 p.m."),
        ("11:30 - 1:00 PM", "11:30", "11:30 AM"),
        ("12:15 - 1:00 pm", "12:15", "12:15 pm"),
        ("下午2:00-4:30", "4:30", "下午4:30"),
        ("9:00 - 17:00", "9:00", "9:00"),
        ("9:00 amended", "9:00", "9:00"),
    ],
)
def test_a_time_gets_its_half_of_the_day_from_its_range(text, time, expected):
    assert completed(time, text, None) == expected


@pytest.mark.parametrize("markup", ["<p><span class=time>{}:30</span> PM</p>", "<p class=time>{}:30 - 9:00 PM</p>"])
def test_an_afternoon_is_not_read_as_a_morning(read, markup):
    talks = owl("Talk", "talk", ":name", name="string @name; name", start="time @startTime; time")
    items = "".join(f"<li><a href=/t>{name}</a>{markup.format(n)}</li>" for n, name in enumerate(TITLES, 1))
    assert [one["start"] for one in read(talks, page(f"<h1>Talks</h1><ul>{items}</ul>"))][:2] == ["1:30 PM", "2:30 PM"]


@pytest.mark.parametrize(
    ("text", "day", "expected"),
    [
        ("March 2-9, 2019", "March 2", "March 2, 2019"),
        ("2 March - 9 April 2019", "2 March", "2 March, 2019"),
        ("Dec 30 to Jan 2, 2019", "Dec 30", "Dec 30, 2018"),
        ("March 2 - Review of 2019", "March 2", "March 2"),
    ],
)
def test_a_day_gets_its_year_from_its_range(text, day, expected):
    assert completed(day, text, None) == expected


def test_a_raw_value_is_only_what_its_own_place_shows(tmp_path):
    schema = schema_of(owl("Thing", "thing", ":name", name="string @name; name", amount="decimal; score"), tmp_path)
    (tmp_path / "page.html").write_text(page(f"<ul>{cards('<p class=score>#</p><p class=unit>万</p>')}</ul>"), "utf-8")
    (result,) = Extractor(schema).read([tmp_path / "page.html"])
    assert [next(result.rows(raw))["amount"] for raw in (True, False)] == ["120", 1_200_000]


@pytest.mark.parametrize(
    ("markup", "unit", "usual", "later", "factor"),
    [
        ("<p><b class=score>#</b>~</p>", None, "", "万", 1e4),
        ("<div class=score>#</div><div class=unit>~</div>", None, "", "万", 1e4),
        ("<p><b class=weight>#</b> <i>~</i> <a href=/u>Ann Lee</a></p>", "kg", "kg", "g", 1e-3),
    ],
)
def test_a_wrapper_reads_a_unit_that_only_a_later_page_has(tmp_path, markup, unit, usual, later, factor):
    ontology = owl("Thing", "thing", ":name", name="string @name; name", amount=f"decimal; {KEYWORDS}")
    schema = schema_of(ontology + f':amount schema:unitText "{unit}" .' * bool(unit), tmp_path)
    for name, suffix in (("first", usual), ("later", later)):
        (tmp_path / f"{name}.html").write_text(page(f"<ul>{cards(markup.replace('~', suffix))}</ul>"), "utf-8")
    wrapper = discover([parse(from_file(tmp_path / "first.html"))], schema).wrapper
    save_wrapper(wrapper, tmp_path / "wrapper.yaml")
    (result,) = Extractor(schema, wrapper=tmp_path / "wrapper.yaml").read([tmp_path / "later.html"])
    assert [row["amount"] for row in result.rows()] == times(factor)


@pytest.fixture
def typed(tmp_path):
    def run(content, more="", **properties):
        schema = schema_of(owl("Thing", "thing", ":name", name="string @name; name", **properties) + more, tmp_path)
        (tmp_path / "page.html").write_text(page(content), "utf-8")
        (result,) = Extractor(schema).read([tmp_path / "page.html"])
        return [tuple(map(row.get, properties)) for row in result.rows()]

    return run


def column(title, texts):
    rows = "".join(f"<tr><td>{name}<td>{text}" for name, text in zip(TITLES, texts, strict=False))
    return f"<table><tr><th>Name<th>{title}{rows}</table>"


def marked(title, texts):
    card = '<div class="thing"><h3><a href="/{0}">{0}</a></h3><p class="{1}">{2}</p></div>'
    return "".join(card.format(name, title.lower(), text) for name, text in zip(TITLES, texts, strict=False))


@pytest.mark.parametrize("layout", [column, marked])
def test_an_unknown_unit_is_not_cut_off(typed, layout):
    found = typed(
        layout("Weight", ["2 kg", "3 tons", "500 gr", "4 kg"]), ':w schema:unitText "kg" .', w="decimal; weight"
    )
    assert found == [(2,), (None,), (0.5,), (4,)]


@pytest.mark.parametrize("layout", [column, marked])
def test_a_rate_keeps_its_period(typed, layout):
    texts = ["$5,000 a month", "$70,000 a year", "$30 an hour", "$4,000/mo"]
    found = typed(layout("Salary", texts), ':pay schema:unitText "USD/year" .', pay="decimal; salary")
    assert found == [(60000,), (70000,), (None,), (48000,)]


@pytest.mark.parametrize("layout", [column, marked])
def test_a_fall_is_negative_for_a_change_and_not_for_a_price(typed, layout):
    texts = ["▲1.5", "▼2.5", "up 3.5", "down 4.5"]
    assert typed(layout("Change", texts), n="decimal; change") == [(1.5,), (-2.5,), (3.5,), (-4.5,)]
    assert typed(column("Price", texts), n="decimal; price") == [(1.5,), (2.5,), (3.5,), (4.5,)]


def test_an_arrow_or_a_class_gives_a_change_its_sign(typed):
    texts = ['<i class="fa fa-arrow-down"></i>1.5', '<span class="negative">2.5</span>', '<b class="dropdown">3.5</b>']
    assert typed(column("Change", texts), n="decimal; change") == [(-1.5,), (-2.5,), (3.5,)]
    assert typed(column("Price", texts), n="decimal; price") == [(1.5,), (2.5,), (3.5,)]


def test_one_range_gives_a_lowest_and_a_highest_value(typed):
    found = typed(
        column("Salary", ["15-20K", "8000-1.2万", "9K"]), low="decimal; min salary", high="decimal; max salary"
    )
    assert found == [(15000, 20000), (8000, 12000), (9000, 9000)]


@pytest.mark.parametrize("text", ["Was $40.00, now $8.99", "Save $1 now $8.99", "$2 off: $8.99", "原价¥40 ¥8.99"])
def test_a_former_price_or_a_saving_is_not_the_price(typed, text):
    found = typed(marked("Price", ["$12.50", text, "$23.00", "$9.25"]), price="decimal @price; price")
    assert found == [(12.5,), (8.99,), (23,), (9.25,)]


def test_a_title_gives_the_half_of_the_day(typed):
    found = typed(column("Start (p.m.)", ["1:15", "12:30", "11:45 am"]), start="time; start")
    assert found == [("13:15:00",), ("12:30:00",), ("11:45:00",)]


def test_a_note_scales_a_total_and_not_the_price_of_a_share(typed):
    note, texts = "<p>单位：万元</p>", ["10", "20", "30"]
    assert typed(note + column("营业收入", texts), n="decimal; 营业收入") == [(100000,), (200000,), (300000,)]
    assert typed(note + column("最新价", texts), n="decimal @price; 最新价") == [(10,), (20,), (30,)]


def linked(data):
    data = {"@type": "Thing", "name": "Lamp", **data}
    return f'<h1>Lamp</h1><script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(("code", "expected"), [("GRM", 0.5), ("TNE", None)])
def test_a_quantity_has_its_unit_whatever_the_order_of_its_keys(typed, code, expected):
    content = linked({"weight": {"unitCode": code, "value": 500}})
    assert typed(content, ':w schema:unitText "kg" .', w="decimal @weight; weight") == [(expected,)]


def test_a_declared_former_price_is_not_the_price(typed):
    prices = [{"priceType": "https://schema.org/StrikethroughPrice", "price": 50}, {"price": 30}]
    assert typed(linked({"offers": {"priceSpecification": prices}}), price="decimal @price; price") == [(30,)]


def test_a_cell_in_another_unit_is_given_in_its_titles_if_the_property_has_none(amounts):
    rows = "".join(f"<tr><td>{name}<td>{text}" for name, text in zip(TITLES, ["5", "500 g", "2 kg"], strict=False))
    assert amounts(f"<table><tr><th>Name<th>Weight (kg){rows}</table>") == [5, 0.5, 2]
