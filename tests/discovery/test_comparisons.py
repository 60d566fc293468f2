"""Things that are set side by side, and known by little more than a name and a figure."""

import pytest

from tests.discovery.kit import BOOKS, SHELF, each, only, owl, page

CARS = owl(
    "Car",
    "汽车",
    ":name",
    name="string @name; 车型",
    price="string @price; 指导价",
    gearbox="string; 变速箱",
    speed="integer; 最高车速",
    wheelbase="integer; 轴距",
)
MODELS = [
    {"name": f"青风S{n} 2019款 {trim}", "price": f"1{n}.98万", "gearbox": f"{n}挡手动", "speed": f"1{n}0"}
    | {"wheelbase": f"2{n}50"}
    for n, trim in enumerate(["时尚型", "舒适型", "豪华型", "旗舰型"], 5)
]
TITLES = {"name": "车型", "price": "指导价", "gearbox": "变速箱", "speed": "最高车速", "wheelbase": "轴距"}
STOCKS = owl("Stock", "股票", ":code", code="string @identifier; 代码; 600519", name="string @name; 简称")
NAMES = ["青山电力", "东海银行", "华光电子", "长风股份", "南岭铜业", "北辰地产", "云天医药", "海川证券"]
LISTED = [{"code": str(600101 + 97 * place), "name": name} for place, name in enumerate(NAMES)]


def rows(names, row="<tr><th>{}</th>{}</tr>", cell="<td>{%s}</td>"):
    return "".join(row.format(TITLES[name], each(cell % name, MODELS)) for name in names.split())


@pytest.mark.parametrize(
    "content",
    [
        f"<table class=top><tr><th>隐藏相同项</th>{each('<td><a href=/c>{name}</a></td>', MODELS)}</tr></table>"
        f"<table>{rows('price gearbox')}</table><table>{rows('speed wheelbase')}</table>",
        rows(" ".join(TITLES), "<div class=row><div>{}</div>{}</div>", "<div>{%s}</div>"),
    ],
    ids=["tables in pieces", "divs"],
)
def test_each_column_is_one_record(read, content):
    assert read(CARS, page(f"<div id=specs>{content}</div>", "汽车参数")) == MODELS


def test_tables_with_the_same_titles_hold_other_records(read):
    table = f"<table>{rows(' '.join(TITLES))}</table>"
    found = read(CARS, page(table + table.replace("青风", "白云"), "汽车参数"))
    assert [one["name"][:2] for one in found] == ["青风"] * 4 + ["白云"] * 4


@pytest.mark.parametrize(
    "content",
    [
        f"<ul>{each('<li><a href=/s>{name}({code})</a>', LISTED)}</ul>",
        f"<table>{''.join('<tr>' + each('<td><a href=/s>{code} {name}</a>', LISTED[n : n + 4]) for n in (0, 4))}</table>",
    ],
    ids=["not a filter's counts", "a grid of cells"],
)
def test_links_of_a_name_and_a_code_are_records(read, content):
    assert read(STOCKS, page(f"<div id=all>{content}</div>", "股票代码一览")) == LISTED


def test_a_count_of_reviews_is_no_price(read):
    goods = owl("Product", "商品", ":name", name="string @name; 名称", price="decimal @price; 价格")
    wares = [
        {"name": f"{name} 不锈钢保温杯", "price": f"￥{59 + 7 * n}.00", "n": n + 1} for n, name in enumerate(NAMES)
    ]
    card = "<li><div>{price}</div><div><a href=/p>{name}</a></div><div><a href=/c>{n}万+</a>条评价</div></li>"
    assert read(goods, page(f"<ul>{each(card, wares)}</ul>", "商品")) == only("name price", wares)


def test_a_grid_with_a_row_of_names_and_a_row_of_prices_pairs_them_by_column(read):
    cells = ["<td><img src=c.png>", "<td><a href=/b>{title}</a>", "<td>by {author}", "<td>{price}"]
    grid = "".join(f"<tr>{each(cell, SHELF[start : start + 3])}" for start in (0, 3) for cell in cells)
    assert read(BOOKS, page(f"<h1>New books</h1><table>{grid}</table>")) == only("title author price")


def test_a_record_in_two_rows_is_no_such_grid(read):
    rows = each("<tr><td><a href=/b>{title}</a><td><a href=/a>{author}</a><tr><td>{price}<td>{published}")
    found = read(BOOKS, page(f"<h1>New books</h1><table>{rows}</table>"))
    assert only("title price published", found) == only("title price published")
