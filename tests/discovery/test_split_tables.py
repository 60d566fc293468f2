"""Tables whose columns are frozen, that are shown twice, or whose rows each hold several."""

from itertools import pairwise

import pytest

from tests.discovery.kit import TRAINS, page

TITLES = ("车次", "出发站", "到达站", "出发时间", "到达时间", "票价")
NAMES = ("number", "origin", "destination", "departure", "arrival", "fare")
ROWS = [
    ("G101", "北京南", "上海虹桥", "06:43", "12:40", "553"),
    ("G5", "北京南", "南京南", "07:00", "10:24", "443.5"),
    ("D313", "北京", "上海", "19:34", "07:41", "650"),
    ("K528", "广州", "南京", "08:15", "09:33", "206"),
]
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]


def table(start=0, end=None, rows=ROWS, titles=TITLES, between=""):
    head = "".join(f"<th>{title}" for title in titles[start:end])
    body = "".join("<tr>" + "".join(f"<td>{text}" for text in row[start:end]) for row in rows)
    return f"<div><table><tr>{head}{between}{body}</table></div>"


@pytest.mark.parametrize("between", ["", "</table><table>"])
@pytest.mark.parametrize("cuts", [(0, 1, 6), (0, 3, 6), (0, 1, 5, 6)])
def test_tables_side_by_side_give_one_record_for_each_row(read, cuts, between):
    pieces = (table(start, end, between=between) for start, end in pairwise(cuts))
    assert read(TRAINS, page("".join(pieces))) == RECORDS


def test_tables_under_headings_of_their_own_are_not_joined(read):
    records = read(TRAINS, page(f"<h2>今日</h2>{table(0, 3)}<h2>明日</h2>{table(3, 6)}"))
    assert records and not any({"number", "fare"} <= record.keys() for record in records)


def test_a_column_of_values_is_no_heading_of_the_table_beside_it(read):
    records = read(TRAINS, page(table(0, 1, ROWS[:3]) + table(1, 6)))
    assert records and all(record.get("number") != "G101" for record in records[1:])


@pytest.mark.parametrize("copies", [table(), table(0, 4), table() + table()], ids=["whole", "first", "twice"])
def test_a_table_that_is_shown_again_is_read_once(read, copies):
    assert read(TRAINS, page(table() + copies)) == RECORDS


def test_rows_that_recur_within_one_table_are_all_kept(read):
    assert read(TRAINS, page(table(rows=ROWS + ROWS))) == RECORDS + RECORDS


@pytest.mark.parametrize("line", ["{}<br>", '<p><a href="/x">{}</a></p>'])
def test_a_row_whose_cells_each_have_a_line_for_several_records_gives_them_all(read, line):
    shared = ["".join(map(line.format, column)) for column in zip(*ROWS[1:3], strict=True)]
    assert read(TRAINS, page(table(rows=[ROWS[0], shared, ROWS[3]]))) == RECORDS


def test_second_lines_of_another_form_make_no_record(read):
    rows = [(f"{row[0]}<br>高铁", f"{row[1]}<br>始发", f"{row[2]}<br>终到") for row in ROWS]
    assert len(read(TRAINS, page(table(0, 3, rows)))) == len(ROWS)
