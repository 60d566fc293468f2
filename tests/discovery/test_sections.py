"""Lists that come in sections, under the dates of their days, or with some records standing deeper than the rest."""

import pytest

from tests.discovery.kit import PEOPLE, POSTS, SHELF, TITLES, each, only, page
from tests.discovery.test_parted_records import rulings

DAYS = ["March 4, 2019", "March 5, 2019", "March 7, 2019", "March 8, 2019", "March 11, 2019"]
SIZES = (3, 1, 2, 1, 2)
CASES = [
    {"case": f"{PEOPLE[n % 6]} v. {TITLES[(n + n // 6) % 6]}", "number": f"21-{3041 + 17 * n}", "date": day}
    for n, day in enumerate(day for day, size in zip(DAYS, SIZES, strict=True) for _ in range(size))
]
LAYOUTS = {
    "rows": ("<table>{}</table>", "<tr><td>{number}<td><a href=/c>{case}</a><td>{date}"),
    "items": ("<ul>{}</ul>", "<li><a href=/c>{case}</a><br>{number}<br>{date}"),
    "terms": ("<dl>{}</dl>", "<dt><a href=/c>{case}</a><dd>{number}<dd>{date}"),
    "paragraphs": ("{}", "<p><a href=/c>{case}</a><br>{number}<br>{date}</p>"),
    "blank lines": ("{}", "<a href=/c>{case}</a><br>{number}<br>{date}<br><br>"),
    "rules": ("{}", "{date} <i>{number}</i><br><a href=/c>{case}</a><hr>"),
}


def part(layout, start, end=None):
    box, item = LAYOUTS[layout]
    return box.format(each(item, CASES[start:end]))


def by_day(group, item):
    return "".join(group.format(date=day, items=each(item, [c for c in CASES if c["date"] == day])) for day in DAYS)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("wrapper", ["<div>{}</div>", "<font size=2>{}"], ids=["closed", "unclosed"])
def test_records_in_a_wrapper_that_the_others_lack_are_read(read, layout, wrapper):
    content = part(layout, 0, 4) + wrapper.format(part(layout, 4, 7)) + part(layout, 7)
    assert rulings(read, f"<div id=list>{content}</div>") == CASES


def test_a_later_table_in_a_wrapper_is_read_under_the_first_ones_header(read):
    first = part("rows", 0, 6).replace("<table>", "<table><tr><th>Docket number<th>Case name<th>Filed")
    assert rulings(read, f"<div id=list>{first}<center>{part('rows', 6)}</center></div>") == CASES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_sections_with_names_of_their_own_are_one_list(read, layout):
    published = f"<div id=published><h2>Published</h2><div>{part(layout, 0, 7)}</div></div>"
    others = f"<div id=others><h2>Unpublished</h2><div>{part(layout, 7)}</div></div>"
    assert rulings(read, published + others) == CASES


def test_a_column_of_other_headlines_is_no_section(read):
    item = "<li><a href=/p>{title}</a> <span>{published}</span>"
    others = each(item, [one | {"title": f"On {one['title']}"} for one in SHELF[:3]])
    content = f"<div id=left><h1>News</h1><ul>{each(item)}</ul></div><div id=right><ul>{others}</ul></div>"
    assert [one["title"] for one in read(POSTS, page(content))] == TITLES


@pytest.mark.parametrize(
    "box, group, item",
    [
        ("<table>{}</table>", "<tr><td>{date}<td><ul>{items}</ul>", "<li>{number}<br><a href=/c>{case}</a>"),
        ("<ul>{}</ul>", "<li><b>{date}</b><div>{items}</div>", "<p><a href=/c>{case}</a><br>{number}</p>"),
        ("<table>{}</table>", "<tr><th colspan=2>{date}{items}", "<tr><td><a href=/c>{case}</a><tr><td>{number}"),
        ("<div>{}</div>", "<p><b>{date}</b></p>{items}", "<a href=/c>{case}</a><br>{number}<br><br>"),
        ("<div>{}</div>", "<b>{date}</b><br>{items}", "<a href=/c>No. {number}, {case}</a><br>"),
    ],
    ids=["in a cell", "in an item", "over two rows", "leading a run", "as a line"],
)
def test_days_with_one_record_or_several_give_each_record_its_date(read, box, group, item):
    assert rulings(read, box.format(by_day(group, item))) == CASES


def ditto(first, later, cases=CASES):
    rows = []
    for before, one in zip([{}, *cases], cases, strict=False):
        size = sum(other["date"] == one["date"] for other in cases)
        start = later if before.get("date") == one["date"] else first.format(size=size, **one)
        rows.append(f"<tr>{start}<td>{one['case']}<td>{one['number']}")
    return "".join(rows)


@pytest.mark.parametrize("header", ["", "<tr><th>Filed<th>Case name<th>Docket number"])
@pytest.mark.parametrize("first, later", [("<td>{date}", "<td>&nbsp;"), ("<td rowspan={size}>{date}", "")])
def test_a_date_in_the_first_row_of_its_day_holds_for_the_rest(read, header, first, later):
    assert rulings(read, f"<table>{header}{ditto(first, later)}</table>") == CASES


def test_an_empty_cell_among_dates_in_no_order_stays_empty(read):
    cases = [*CASES[4:], *CASES[:4]]
    found = rulings(
        read, f"<table><tr><th>Filed<th>Case name<th>Docket number{ditto('<td>{date}', '<td>', cases)}</table>"
    )
    assert [one["date"] for one in found if "date" in one] == [*DAYS[2:], *DAYS[:2]]


def test_rows_of_one_cell_each_make_records_from_date_to_date(read):
    assert rulings(read, f"<table>{each('<tr><td>{date}<tr><td>{case}<tr><td>{number}', CASES)}</table>") == CASES


def test_a_notice_after_most_records_does_not_hide_the_list(read):
    items = [LAYOUTS["items"][1].format(**one) + "<li>Subject to revision" * (n % 3 > 0) for n, one in enumerate(CASES)]
    assert only("case number date", rulings(read, f"<ul>{''.join(items)}</ul>")) == CASES
