"""A number is stored in its property's unit, wherever the page states its own."""

import pytest

from kb_builder.workspace.reading import Extractor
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


def test_another_currency_in_a_title_is_refused(amounts):
    assert "cannot be converted" in amounts(table("Revenue (£m)"), "USD")[0]["amount"]["problem"]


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
