import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.discovery.kit import BOOKS, FILMS, TRAINS, each, only, owl, page, records_of, schema_of

RUNS = [
    {"number": "G11", "origin": "北京", "destination": "上海", "fare": "553"},
    {"number": "K22", "origin": "天津", "destination": "南京", "fare": "128.5"},
    {"number": "D33", "origin": "济南", "destination": "青岛", "fare": "116"},
    {"number": "Z44", "origin": "西安", "destination": "兰州", "fare": "93"},
]
ROW = "<tr><td>{number}</td><td>{origin}</td><td>{destination}</td><td>{fare}</td></tr>"
HEAD = "<tr><th>车次</th><th>出发站</th><th>到达站</th><th>票价</th></tr>"
PLAIN_HEAD = HEAD.replace("th>", "td>")
ROWS, FIRST, LAST = each(ROW, RUNS), each(ROW, RUNS[:2]), each(ROW, RUNS[2:])


def as_divs(rows):
    return rows.replace("<tr>", '<div class="row">').replace("</tr>", "</div>").replace("td>", "span>")


LAYOUTS = {
    "header in td": f"<table>{PLAIN_HEAD}{ROWS}</table>",
    "header in two rows": "<table><tr><td rowspan=2>车次</td><td colspan=2>区间</td><td rowspan=2>票价</td></tr>"
    f"<tr><td>出发站</td><td>到达站</td></tr>{ROWS}</table>",
    "header repeated": f"<table>{PLAIN_HEAD}{FIRST}{PLAIN_HEAD}{LAST}</table>",
    "header in a table of its own": f'<table class="head">{HEAD}</table><div><table class="body">{ROWS}</table></div>',
    "title row": f"<table><tr><th colspan=4>车次查询结果</th></tr>{HEAD}{ROWS}</table>",
    "split in pieces": f"<table>{HEAD}{FIRST}</table><p>广告</p><table>{LAST}</table>",
    "columns move between pieces": f"<table>{HEAD}{FIRST}</table><table><tr><th>票价</th><th>车次</th><th>到达站</th><th>出发站</th></tr>"
    + each("<tr><td>{fare}</td><td>{number}</td><td>{destination}</td><td>{origin}</td></tr>", RUNS[2:]),
    "total, divider, advert and pager rows": f"<table>{HEAD}{FIRST}<tr><td colspan=4>下午</td></tr>"
    f'<tr><td>广告</td><td colspan=3><a href="/ad">酒店低至 99 元</a></td></tr>{LAST}'
    "<tr><td>合计</td><td></td><td></td><td>890.5</td></tr><tr><td colspan=4>1 2 3 下一页</td></tr></table>",
    "a total that says of what": f"<table>{HEAD}{ROWS}<tr><td colspan=2>全部直达列车合计<td>4<td>890.5</table>",
    "a hidden cell that the header lacks": f"<table>{HEAD}{ROWS.replace('<tr>', '<tr><td style=display:none>7</td>')}",
    "cells that a script has merged": "<table><tr><th>类型<th>车次<th>出发站<th>到达站<th>票价"
    + ROWS.replace("<tr>", "<tr><td hidden>直达</td>").replace("<td hidden>", "<td rowspan=4>", 1),
    "a hidden column after a cell that spans rows": "<table><tr><th>类型<th hidden>编号<th>车次<th>出发站<th>到达站<th>票价"
    + ROWS.replace("<tr>", "<tr><td hidden>7</td>").replace("<td hidden>", "<td rowspan=4>直达<td hidden>", 1),
    "tooltips in the header": f"<table>{HEAD.replace('站</th>', '站<div>以车站当日的公告为准，仅供参考</div></th>')}{ROWS}",
    "made of divs": f'<div class="grid">{as_divs(PLAIN_HEAD + ROWS)}</div>',
    "divs with the header apart": f'<div class="head">{as_divs(PLAIN_HEAD)}</div><div class="body">{as_divs(ROWS)}</div>',
    "nested in a layout table": f"<table><tr><td>菜单</td><td><table>{HEAD}{ROWS}</table></td></tr></table>",
    "unclosed tags": "<table>"
    + (HEAD + ROWS).replace("<td>", "<td><font>").replace("</td>", "").replace("</tr>", "")
    + "</table>",
    "a record in each column": "<table>"
    + "".join(
        f"<tr><th>{title}</th>{each(f'<td>{{{name}}}</td>', RUNS)}</tr>"
        for title, name in [("车次", "number"), ("出发站", "origin"), ("到达站", "destination"), ("票价", "fare")]
    ),
    "two titles in a cell": "<table><tr><th>车次</th><th>出发站<br>到达站</th><th>票价</th></tr>"
    + each("<tr><td>{number}</td><td>{origin}<br>{destination}</td><td>{fare}</td></tr>", RUNS),
    "two titles over blocks": "<table><tr><th>车次</th><th>出发站<br>到达站</th><th>票价</th></tr>"
    + each(
        "<tr><td><a>{number}</a></td><td><div>{origin}</div><div>{destination}</div></td><td>{fare}</td></tr>", RUNS
    ),
    "beside a larger filter panel": "<form><ul>"
    + "".join(f"<li><input type=checkbox><label>第{number}候车室出发的列车</label></li>" for number in range(60))
    + f"</ul></form><table>{HEAD}{ROWS}</table>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_table_layout_gives_the_same_records(read, layout):
    assert read(TRAINS, page(LAYOUTS[layout])) == RUNS


@pytest.mark.parametrize("title", ["车　次", "車次", "车次：", "列车车次", "Train No.", "TRAIN NUMBER", "Train"])
def test_title_is_understood_however_it_is_written(read, title):
    assert read(TRAINS, page(f"<table>{HEAD.replace('车次', title)}{ROWS}</table>")) == RUNS


def test_unit_is_lifted_out_of_a_title(tmp_path):
    records = records_of(
        schema_of(TRAINS, tmp_path), [page(f"<table>{HEAD.replace('票价', 'Price ($)')}{ROWS}</table>")]
    )
    assert (records[0].raw["fare"], records[0].units) == (("553",), {"fare": "$"})


def test_one_row_beside_a_large_advert_table_is_the_only_record(read):
    adverts = "".join(
        f"<tr><td><a href=/h>酒店{n}号店</a></td><td>北京</td><td>特价</td><td>￥{n}9</td></tr>" for n in range(25)
    )
    assert read(TRAINS, page(f"<table>{HEAD}{each(ROW, RUNS[:1])}</table><table>{adverts}</table>")) == RUNS[:1]


@pytest.mark.parametrize("blank", ["", "--", "----", "暂无", "&nbsp;"])
def test_empty_cell_keeps_later_columns_in_place(read, blank):
    rows = [RUNS[0], RUNS[1] | {"origin": blank}, RUNS[2] | {"fare": "553"}]
    found = read(TRAINS, page(f"<table>{HEAD}{each(ROW, rows)}</table>"))
    assert found == [rows[0], *only("number destination fare", rows[1:2]), rows[2]]


def test_cell_that_spans_rows_belongs_to_each(read):
    rows = "<tr><td>G11</td><td rowspan=0>北京</td><td>上海</td><td>553</td></tr><tr><td>K22</td><td>南京</td><td>128.5</td></tr>"
    assert read(TRAINS, page(f"<table>{HEAD}{rows}</table>")) == [RUNS[0], RUNS[1] | {"origin": "北京"}]


def test_column_that_only_later_pages_have_is_read(read):
    short = "<table><tr><th>车次</th><th>出发站</th><th>到达站</th></tr>" + each(
        ROW.replace("<td>{fare}</td>", ""), RUNS
    )
    found = read(TRAINS, *[page(short)] * 45, page(f"<table>{HEAD}{ROWS}</table>"))
    assert found[:4] + found[-4:] == only("number origin destination", RUNS) + RUNS


def test_ambiguous_title_is_settled_by_its_neighbour(read):
    head = "<tr><th>车次</th><th>到达站</th><th>时间</th><th>出发站</th><th>时间</th></tr>"
    rows = each("<tr><td>{number}</td><td>{destination}</td><td>18:30</td><td>{origin}</td><td>08:05</td></tr>", RUNS)
    assert {(row["departure"], row["arrival"]) for row in read(TRAINS, page(f"<table>{head}{rows}"))} == {
        ("08:05", "18:30")
    }


def test_ambiguous_title_is_settled_by_the_values_under_it(read):
    ontology = owl(
        "Show", "show", ":name", name="string; name", day="date; show date, 时间", start="time; start time, 时间"
    )
    rows = "<tr><td>Hamlet</td><td>19:30</td></tr><tr><td>Faust</td><td>20:00</td></tr>"
    assert read(ontology, page(f"<table><tr><th>Name</th><th>时间</th></tr>{rows}"))[0] == {
        "name": "Hamlet",
        "start": "19:30",
    }


def test_vertical_table_is_one_record(read):
    rows = "<tr><td>车次</td><td>G11</td><td>票价</td><td>553</td></tr><tr><td>出发站</td><td>北京</td><td>到达站</td><td>上海</td></tr>"
    assert read(TRAINS, page(f"<table>{rows}</table>")) == RUNS[:1]


def test_columns_are_followed_in_any_order_with_any_cells_empty(tmp_path):
    schema = schema_of(TRAINS, tmp_path)
    titles = {"number": "车次", "origin": "出发站", "destination": "到达站", "fare": "票价", "note": "备注"}

    @given(st.permutations(list(titles)), st.sets(st.tuples(st.integers(0, 3), st.sampled_from(["origin", "fare"]))))
    def check(order, empty):
        rows = [{name: text for name, text in row.items() if (n, name) not in empty} for n, row in enumerate(RUNS)]
        head = "".join(f"<th>{titles[name]}</th>" for name in order)
        body = "".join("<tr>" + "".join(f"<td>{row.get(name, '')}</td>" for name in order) for row in rows)
        records = records_of(schema, [page(f"<table><tr>{head}</tr>{body}</table>")])
        assert [{name: texts[0] for name, texts in record.raw.items()} for record in records] == rows

    check()


def test_plain_first_row_with_one_known_title_heads_rows_of_links(read):
    rows = each("<tr><td><a href='/t'>{number}</a></td><td>直达</td><td>有座</td></tr>", RUNS)
    table = f"<table><tr><td>车次</td><td>方式</td><td>余票情况</td></tr>{rows}</table>"
    assert read(TRAINS, page(table)) == [{"number": run["number"]} for run in RUNS]


@pytest.mark.parametrize(
    "cell",
    [
        "<a href='/f'><span>{n}.</span>{title}</a>",
        "<a href='/f'>{title}</a> <span>更新至{n}集</span>",
        "<a href='/f'>{title}</a><div><p>编号：0{n}</p><p>来源：青山影院</p></div>",
    ],
)
def test_name_in_a_column_is_read_without_the_figures_set_beside_it(read, cell):
    names = [("远山的呼唤", "王小川"), ("河边的早晨", "李明远"), ("最后一班列车", "赵青"), ("冬天里的灯塔", "陈立")]
    films = [{"title": title, "director": director, "n": n} for n, (title, director) in enumerate(names, 1)]
    rows = each(f"<tr><td>{cell}</td><td>{{director}}</td></tr>", films)
    table = f"<table><tr><th>片名</th><th>导演</th></tr>{rows}</table>"
    assert read(FILMS, page(table)) == [{"title": title, "director": director} for title, director in names]


def test_small_print_after_a_linked_name_is_left_out(read):
    rows = each("<tr><td><a href=/b>{title}</a><small>A novel</small><td>{author}<td>{price}")
    assert read(BOOKS, page(f"<table><tr><th>Title<th>Author<th>Price{rows}</table>")) == only("title author price")
