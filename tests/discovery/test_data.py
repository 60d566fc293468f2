"""Records in JSON, in scripts and in separated values, in other forms than an array of objects under telling keys."""

import json
from html import escape

import pytest

from kb_builder.errors import PageError
from tests.discovery.kit import BOOKS, SHELF, each, only, page

ROWS = [{"title": book["title"], "author": book["author"], "price": book["price"]} for book in SHELF]
TITLES = ["Title", "Author", "Price"]
CELLS = [list(row.values()) for row in ROWS]
CODED = [dict(zip(("f1", "f2", "f3"), cells, strict=True)) for cells in CELLS]
ITEMS = each("<li><a href=/b/{isbn}>{title}</a> <i>by {author}</i> <b>{price}</b></li>")

DOCUMENTS = {
    "an object keyed by ids": {"found": {str(900 + n): row for n, row in enumerate(ROWS)}},
    "encoded twice": {"d": json.dumps(ROWS)},
    "a first row of titles": [TITLES, *CELLS],
    "titles beside the rows": {"fields": TITLES, "data": CELLS},
    "columns that name the keys": {
        "columns": [{"field": key, "title": title} for key, title in zip(CODED[0], TITLES, strict=True)],
        "rows": CODED,
    },
    "a map of keys to titles": {"meta": {"cols": dict(zip(CODED[0], TITLES, strict=True))}, "rows": CODED},
    "a header that is no list of columns": {"header": {"title": "Offers", "price": "Author"}, "rows": ROWS},
    "columns": {name: [row[name] for row in ROWS] for name in ROWS[0]},
    "names and values": [{"fields": [{"name": name, "value": row[name]} for name in row]} for row in ROWS],
    "an envelope for HTML": {"status": 1, "message": "ok", "html": f"<ul>{ITEMS}</ul>"},
    "orders to a script": [
        {"command": "settings", "settings": {"theme": "Plain shop"}},
        {"command": "insert", "selector": ".view-dom-id-8f3a1c77", "data": f"<ul>{ITEMS}</ul>"},
    ],
}


@pytest.mark.parametrize("form", DOCUMENTS)
def test_json_is_read_in_any_form_of_table(read, form):
    assert read(BOOKS, json.dumps(DOCUMENTS[form])) == ROWS


def test_titled_cells_are_followed_when_their_columns_move(read):
    moved = [cells[::-1] for cells in (TITLES, *CELLS[3:])]
    assert read(BOOKS, json.dumps([TITLES, *CELLS[:3]]), json.dumps(moved)) == ROWS


def test_a_value_of_a_group_is_given_to_its_records(read):
    groups = [{"author": ROWS[n]["author"], "books": only("title price", ROWS[n : n + 3])} for n in (0, 3)]
    assert read(BOOKS, json.dumps(groups)) == [
        row | {"author": ROWS[n // 3 * 3]["author"]} for n, row in enumerate(ROWS)
    ]


def test_json_with_html_among_its_values_stays_json(read):
    book = ROWS[0] | {"contents": f"<ul>{ITEMS}</ul>"}
    assert read(BOOKS, json.dumps(book)) == ROWS[:1]


SCRIPTS = {
    "pushed objects": each("books.push({{title: '{title}', author: '{author}', price: '{price}'}});"),
    "calls": each("addBook('{title}', 'by {author}', '{price}');"),
    "arrays side by side": each("title[i]='{title}';author[i]='{author}';price[i]='{price}';i++;"),
    "a string to parse": f"window.books = JSON.parse({json.dumps(json.dumps(ROWS))});",
    "HTML for a script to place": f"show({json.dumps({'id': 'list', 'html': f'<ul>{ITEMS}</ul>'})})",
}


@pytest.mark.parametrize("form", SCRIPTS)
def test_a_scripts_literals_are_read(read, form):
    assert read(BOOKS, page(f"<div id=list></div><script>{SCRIPTS[form]}</script>", "Books")) == ROWS


@pytest.mark.parametrize(
    "kept",
    [
        f'<input type=hidden value="{escape(json.dumps(ROWS))}">',
        f"<textarea hidden>{json.dumps(ROWS)}</textarea>",
        f"<code hidden><!--<ul>{ITEMS}</ul>--></code>",
        f"<noscript><ul>{ITEMS}</ul></noscript>",
        f"""<ul>{each("<li><a href=/b><script>cut('{title}', 20)</script></a> <i>by {author}</i> <b>{price}</b>")}</ul>""",
    ],
    ids=["a hidden field", "a text area", "a comment in code", "noscript", "names that a script writes"],
)
def test_records_kept_out_of_sight_are_read(read, kept):
    assert read(BOOKS, page(kept, "Books")) == ROWS


def test_a_list_that_is_commented_out_is_not_read(read):
    assert read(BOOKS, page(f"<div><!--<ul>{ITEMS}</ul>--></div>", "Books")) == []


def test_a_page_that_is_a_script_is_read(read):
    assert read(BOOKS, f"var books = {json.dumps(ROWS)};") == ROWS


@pytest.mark.parametrize(
    ("above", "line", "below"),
    [
        ("", '"{title}",{author},{price}\r\n', ""),
        ("", "{title}\t{author}\t{price}\n", ""),
        ("sep=;\n", "{title};{author};{price}\n", ""),
        ("", '"{title}", {author}, {price}\n', "  \n"),
        ("Stock list\nExported,Monday\n\n", '"{title}",{author},{price}\n', ""),
        ("```csv\n", '"{title}",{author},{price},\n', "```\n"),
    ],
)
def test_separated_values_are_a_table(read, above, line, below):
    assert read(BOOKS, above + each(line, [dict(zip(ROWS[0], TITLES, strict=True)), *ROWS]) + below) == ROWS


@pytest.mark.parametrize("good", [3, 60])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Maps, Old and New,Tom Reed,9.99", "more cells"),
        ('"Maps,Tom Reed,9.99', "never closed"),
        ('Maps,Tom Reed,"9.99', "never closed"),
    ],
)
def test_a_row_whose_values_would_shift_is_an_error_that_names_its_line(read, good, row, cause):
    rows = "".join(f"Volume {n},Ann Lee,{n}.50\n" for n in range(good))
    with pytest.raises(PageError, match=f":{good + 2}: .*{cause}"):
        read(BOOKS, f"Title,Author,Price\n{rows}{row}\nWinter Light,Tom Reed,5.00\n")


def test_a_scripts_table_of_other_things_does_not_displace_the_pages_list(read):
    shown = [book | {"title": f"{book['title']} {n}"} for n in ("I", "II") for book in SHELF]
    known = {f"b{n}00": {**SHELF[n % 6], "title": f"Collected Letters, Volume {n}"} for n in range(40)}
    items = each("<li><a href=/b>{title}</a> <b>{price}</b></li>", shown)
    found = read(BOOKS, page(f"<ul>{items}</ul><script>var series = {json.dumps(known)}</script>", "Books"))
    assert found == only("title price", shown)


def test_a_long_row_is_an_error_in_a_table_of_words_too(read):
    with pytest.raises(PageError, match=r":3: .*more cells"):
        read(BOOKS, "Title,Author\n" + each("{title},{author}\n").replace("Bo Wu", "Wu, Bo"))
