"""Lists that a page folds away, or that a stray tag would swallow."""

import pytest

from tests.discovery.kit import BOOKS, SHELF, each, only, page

ITEM = "<li{hidden}><a href=/b/{isbn}>{title}</a> <i>by {author}</i> <b>{price}</b> <span>{published}</span></li>"
BOOKS_SHOWN = only("title author price published")


def items(rows, hidden=()):
    return each(ITEM, [row | {"hidden": ' style="display:none"' * (n in hidden)} for n, row in enumerate(rows)])


def books(read, content):
    return read(BOOKS, page(f"<h1>Books</h1>{content}", "Books"))


@pytest.mark.parametrize(
    "content",
    [
        f'<div style="display:none"><ul>{items(SHELF)}</ul></div>',
        f"<h3>New</h3><div><ul>{items(SHELF[:3])}</ul></div><h3>Older</h3><div hidden><ul>{items(SHELF[3:])}</ul></div>",
        f"<ul>{items(SHELF, hidden=(3, 4, 5))}</ul><a href=#>Show more</a>",
    ],
    ids=["until a script has run", "a fold", "the end of a list"],
)
def test_folded_records_are_read(read, content):
    assert books(read, content) == BOOKS_SHOWN


def test_a_hidden_copy_is_not_read_again(read):
    assert books(read, f"<div><ul>{items(SHELF)}</ul></div><div hidden><ul>{items(SHELF)}</ul></div>") == BOOKS_SHOWN


def test_hidden_records_among_the_others_are_decoys(read):
    assert books(read, f"<ul>{items(SHELF, hidden=(1, 3, 4))}</ul>") == [BOOKS_SHOWN[n] for n in (0, 2, 5)]


@pytest.mark.parametrize(
    "tag",
    [
        '<script src="menu.js"/>',
        '<iframe src="advert.html" />',
        "<select><option>2019<option>2020",
        "<object data=banner.swf>",
        "<script>$('<script/>').text('<p>Not shown</p>')</script>",
        "\0",
    ],
)
def test_a_stray_tag_does_not_take_the_list_with_it(read, tag):
    assert books(read, f"{tag}<ul>{items(SHELF)}</ul>") == BOOKS_SHOWN


def test_rows_without_their_table_are_read(read):
    rows = each("<tr><td><a href=/b>{title}</a></td><td>by {author}</td><td>{price}</td></tr>")
    assert read(BOOKS, rows) == only("title author price")
