"""Lists among a site's menus, filters and sort bars, and in boxes that are named as if they were none."""

import pytest

from tests.discovery.kit import BOOKS, PEOPLE, SHELF, TITLES, each, only, owl, page
from tests.discovery.test_parted_records import rulings
from tests.discovery.test_sections import CASES, part

FLATS = owl(
    "Flat",
    "flat, 房源",
    ":title",
    title="string @name; title, 标题, 房源",
    price="decimal @price; price, 价格, 租金",
    area="decimal; area, 面积",
    rooms="string; rooms, 户型; 3室2厅",
)
LISTED = [
    {"title": f"{words}的好房子出租", "rooms": f"{n}室1厅", "price": f"{n}300元"}
    for n, words in enumerate(["向阳", "临河", "近学校", "带花园", "新装修"], 1)
]
CARDS = each("<div class=c><a href=/f>{title}</a><p>{rooms}</p><p>{price}</p></div>", LISTED)


def links(*texts):
    return "".join(f"<a href=/l>{text}</a>" for text in texts)


@pytest.mark.parametrize(
    "filters",
    [
        f"<dl><dt>租金：</dt><dd>{links('不限', '1000元', '2000元', '3000元')}</dd></dl>"
        f"<dl><dt>户型：</dt><dd>{links('不限', '1室1厅', '2室1厅', '3室2厅')}</dd></dl>",
        "<h3>Price</h3><ul>" + "".join(f"<li>{links(f'${n}00')} ({n}7)" for n in range(1, 5)) + "</ul>"
        "<h3>Rooms</h3><ul>" + "".join(f"<li>{links(f'{n}室1厅')} ({n}2)" for n in range(1, 5)) + "</ul>",
    ],
    ids=["any", "counted"],
)
def test_a_filters_options_are_no_values(read, filters):
    notes = "<p>本站的信息均由用户自行发布，看房之前请先核实对方的身份，不要提前支付任何费用。</p>"
    content = f"<h1>河西整租</h1><div>{filters}</div>{notes}"
    assert read(FLATS, page(content, "河西整租")) == []
    assert read(FLATS, page(f"{content}<div>{CARDS}</div>", "河西整租")) == LISTED


def test_a_sort_bar_is_no_header(read):
    bar = f"<div>{links('默认排序', '面积', '价格')}</div>"
    assert read(FLATS, page(f"<div id=list>{bar}{CARDS}</div>", "房源")) == LISTED


def test_a_sites_name_is_no_name_of_a_thing(read):
    content = "<div><b>Bookstall.com</b></div><p>Price: $2.95 for any delivery</p>"
    assert not any("title" in record for record in read(BOOKS, page(content, "Bookstall.com")))


def test_a_short_list_is_found_among_many_boxes_of_links(read):
    towns = [f"{first}{last}房源" for first in "东南西北中" for last in "山河湖林田桥"]
    menus = "".join(
        f"<div class=m{name}>{''.join(f'<p>{links(*towns[n:][:20])} 共{n}2套</p>' for n in range(9))}</div>"
        for name in "abcdefg"
    )
    assert read(FLATS, page(f"<div id=list>{CARDS}</div>{menus}", "房源")) == LISTED


@pytest.mark.parametrize(
    "item", ["<li><a href=/c>{case}<br>{number}<br>{date}</a>", "<li><a href=/c>{case}</a> {number}, {date}"]
)
def test_a_list_in_a_box_named_as_an_aside_is_read_if_nothing_else_is(read, item):
    words = "".join(
        f"<p>Our clerk no. {name} answers all your questions, on any working day.</p>" for name in TITLES * 3
    )
    assert rulings(read, f"<div class=related-content><ul>{each(item, CASES)}</ul></div><div>{words}</div>") == CASES


@pytest.mark.parametrize("layout", ["rows", "items", "terms", "paragraphs", "blank lines"])
def test_groups_that_mostly_hold_one_record_are_no_records(read, layout):
    bounds = [0, 1, 2, 5, 6, 7, 9]
    groups = "".join(
        f"<div id=by-{name.split()[0]}><h2>Panel</h2><div>{part(layout, start, end)}</div></div>"
        for name, start, end in zip(PEOPLE, bounds, bounds[1:], strict=False)
    )
    assert rulings(read, f"<div id=list>{groups}</div>") == CASES


def test_paragraphs_that_introduce_a_list_are_not_of_it(read):
    notes = "".join(
        f"<p>Readers are asked to tell {name} of any errors, so that these can be put right.</p>" for name in PEOPLE
    )
    lines = each("<p>{case} | {number} | {date}</p>", CASES)
    assert rulings(read, f"<div id=list>{notes}{lines}</div>") == CASES


def test_a_run_does_not_take_the_next_records_first_value(read):
    item = "<h3>{number}</h3><p>{date}</p><p><a href=/c>{case}</a></p>"
    groups = (
        f"<p><b>{name}</b></p>{each(item, CASES[n * 3 :][:3])}" for n, name in enumerate(["Civil", "Family", "Tax"])
    )
    assert rulings(read, f"<div id=list>{''.join(groups)}</div>") == CASES


@pytest.mark.parametrize(
    "ending", ["<span>Author: {author}</span> <span>Paperback</span>", "Author: {author} | <a href=/s>PDF</a>"]
)
def test_a_labels_value_ends_before_the_next_part(read, ending):
    found = read(BOOKS, page(f"<ul>{each('<li><h3><a href=/b>{title}</a></h3><p>' + ending)}</ul>", "Books"))
    assert found == only("title author")


def test_a_date_in_a_name_is_not_the_records(read):
    rows = [
        row | {"title": "Notes of May 9, 1945"} if n == 3 else row
        for n, row in enumerate(only("title published", SHELF))
    ]
    assert read(BOOKS, page(f"<ul>{each('<li><a href=/b>{title}</a> {published}', rows)}</ul>", "Books")) == rows


TEASERS = f"<div><h3>On our shelves</h3><ul>{each('<li><a href=/b>{title}</a> {price}')}</ul></div>"


@pytest.mark.parametrize(
    "message", ["Sorry, no books were found.", "Your search for ulysses did not match anything.", "暂无数据"]
)
def test_a_page_that_says_nothing_was_found_gives_nothing_else_instead(read, message):
    def shop(text):
        return page(f"<main><section><h1>Books</h1><p>{text}</p></section></main>{TEASERS}", "Books")

    assert read(BOOKS, shop("Welcome.")) == only("title price")
    assert read(BOOKS, shop(message)) == []


def test_a_list_is_read_beside_its_unshown_message_that_nothing_was_found(read):
    content = f"<div><p class=empty>No results found.</p><ul>{each('<li><a href=/b>{title}</a> {price}')}</ul></div>"
    assert read(BOOKS, page(content, "Books")) == only("title price")


@pytest.mark.parametrize("line", ["<li>{name} | {number} | {date}", "<p>{number} - {name} - {date}</p>"])
def test_records_that_lack_their_link_are_read_too(read, line):
    named = [
        one | {"name": one["case"] if n % 3 == 1 else f"<a href=/c>{one['case']}</a>"} for n, one in enumerate(CASES)
    ]
    assert rulings(read, f"<ul>{each(line, named)}</ul>") == CASES


@pytest.mark.parametrize(
    "names", ["<span>Author: {author}</span>, <span>{second}</span>", "Author: {author} | <a href=/a>{second}</a>"]
)
def test_a_labels_further_values_are_kept(read, names):
    books = [one | {"second": other} for one, other in zip(SHELF, reversed(PEOPLE), strict=True)]
    found = read(BOOKS, page(f"<ul>{each('<li><h3><a href=/b>{title}</a></h3><p>' + names, books)}</ul>", "Books"))
    assert [one["author"] for one in found] == [[one["author"], one["second"]] for one in books]


EMPTIED = {
    "a heading with an order and a year": page(
        "<h1>Recent Books By Date - 2024</h1><p>Published: March 5, 2024</p><ul></ul>", "Recent Books By Date - 2024"
    ),
    "a footer that is most of the page": "<title>Posts</title><ul id=found></ul><div class=footer>"
    + "".join(f"<p>{line}</p>" for line in [*TITLES[:3], "Copyright 2024 Example site"]),
}


@pytest.mark.parametrize("left", EMPTIED)
def test_what_is_left_of_an_empty_list_is_no_record(read, left):
    books = owl(
        "Book",
        "book, post",
        ":title",
        title="string @name; title",
        summary="string @description; summary",
        published="date @datePublished; published",
    )
    assert read(books, EMPTIED[left]) == []
