"""What the rest of a page says of its records: its menus, its dates and its title."""

import pytest

from tests.discovery.kit import BOOKS, FILMS, PEOPLE, POSTS, SHELF, TITLES, each, only, owl, page

GENRES = ["Western", "Noir", "Musical", "Horror", "Romance", "Thriller"]
SHOWN = [{"title": title, "genre": genre} for title, genre in zip(TITLES, GENRES, strict=True)]


def links(texts):
    return "".join(f"<li><a href=/l>{text}</a></li>" for text in texts)


@pytest.mark.parametrize(
    "menu", [f"<ul>{links(['Drama', *GENRES])}</ul>", f"<div><b>Genre:</b><ul>{links(GENRES)}</ul></div>"]
)
def test_a_menu_shows_the_values_of_a_property(read, menu):
    cards = each("<div class=c><h3><a href=/f>{title}</a></h3><i>{genre}</i> <u>2019</u></div>", SHOWN)
    assert only("title genre", read(FILMS, page(f"{menu}<div>{cards}</div>", "Films"))) == SHOWN
    assert not any("genre" in record for record in read(FILMS, page(cards, "Films")))


def test_a_long_cast_is_no_menu(read):
    content = f"<h1>{TITLES[0]}</h1><p>Year: 2019</p><div><b>Cast:</b><ul>{links(PEOPLE)}</ul></div>"
    assert read(FILMS, page(content, TITLES[0]))[0]["actor"] == PEOPLE


ITEM = "<p class=n><a href=/p>{title}</a> <i>by {author}</i></p>"


@pytest.mark.parametrize(
    "heading",
    ["<p class=n>These were handed down on {}, as follows</p>", "<table><tr><td><b>Handed down</b>: {}</table>"],
)
def test_records_take_the_date_of_the_line_above_them(read, heading):
    days = ["March 5, 2019", "April 9, 2019"]
    notes = "<p class=n>Read with care.</p>" * 4
    groups = "".join(heading.format(day) + notes + each(ITEM, SHELF[3 * n :][:3]) for n, day in enumerate(days))
    assert [record.get("date") for record in read(POSTS, page(groups, "Posts"))] == [days[0]] * 3 + [days[1]] * 3


@pytest.mark.parametrize("line", ["Last updated on March 5, 2019", "Join us today, it is free"])
def test_another_day_above_a_list_dates_no_record(read, line):
    notes = f"<p class=n>{line}</p>" + "<p class=n>Read with care.</p>" * 4
    assert only("title author date", read(POSTS, page(notes + each(ITEM), "Posts"))) == only("title author")


def test_a_short_list_among_long_menus_is_found(read):
    menus = "".join(
        f"<div class=m{name}><ul>{links(f'Everything for the {name} shelf, part {n}' for n in range(30))}</ul></div>"
        for name in "abcdefgh"
    )
    cards = each("<div class=c><a href=/b>{title}</a> <b class=price>{price}</b> ISBN {isbn}</div>", SHELF[:2])
    assert read(BOOKS, page(f"{menus}<div class=found>{cards}</div>", "Books")) == only("title price isbn", SHELF[:2])


@pytest.mark.parametrize("title", ["Contact Us", "Privacy Policy - Example site", "用户注册"])
def test_a_page_about_the_site_itself_is_no_record(read, title):
    content = f"<h1>{title}</h1><p class=byline>by Ann Lee</p><p class=date>March 5, 2019</p>"
    assert read(POSTS, page(content, title)) == []
    assert len(read(POSTS, page(content.replace(title, TITLES[0]), TITLES[0]))) == 1


def test_a_buttons_words_are_no_value(read):
    goods = owl(
        "Product",
        "product",
        ":name",
        name="string @name; name",
        price="decimal @price; price",
        brand="string @brand; brand",
    )
    content = f"<h1>{TITLES[0]}</h1><b class=price>$5.00</b><div class=brand>View all brand products</div>"
    assert read(goods, page(content, TITLES[0])) == [{"name": TITLES[0], "price": "$5.00"}]


@pytest.mark.parametrize("heading", ["Search results for salt", "Results", "New Books"])
@pytest.mark.parametrize("count", [0, 1])
def test_a_list_of_one_record_or_none_is_not_named_after_its_heading(read, heading, count):
    cards = each("<div class=c><a href=/b>{title}</a> <b class=price>{price}</b> ISBN {isbn}</div>", SHELF[:count])
    offer = "<p class=price>Free delivery from $25.00</p>" * (not count)
    content = f"<h1>{heading}</h1><div class=found>{cards}</div>{offer}"
    assert read(BOOKS, page(content, f"{heading} - Example books")) == only("title price isbn", SHELF[:count])


def test_an_empty_list_among_full_ones_does_not_give_the_sites_featured_items(read):
    card = "<div class={kind}><a href=/b>{{title}}</a> <b class=price>{{price}}</b> ISBN {{isbn}}</div>"
    found = [row | {"title": f"{row['title']}, part {n}"} for n in range(3) for row in SHELF]
    staples = "<div class=staples>" + each(card.format(kind="s"), SHELF[:3]) + "</div>"
    pages = [
        page(f"<h1>Catalogue</h1><div class=found>{each(card.format(kind='c'), rows)}</div>{staples}", "Books")
        for rows in (found[:9], [], found[9:])
    ]
    assert read(BOOKS, *pages) == only("title price isbn", found)


def test_a_name_that_ends_with_the_classs_keyword_is_no_list(read):
    viruses = owl("Virus", "virus", ":name", name="string @name; name", host="string; host", genus="string; genus")
    content = "<h1>Marsh Fever Virus</h1><p>Host: Herons<br>Genus: Palustrivirus</p>"
    assert read(viruses, page(content, "Marsh Fever Virus")) == [
        {"name": "Marsh Fever Virus", "host": "Herons", "genus": "Palustrivirus"}
    ]


@pytest.mark.parametrize("title", ["A Long Search for Salt", "Research for Poets", "The Search", "Other Rivers"])
def test_a_title_that_shares_words_with_a_sites_own_is_still_a_name(read, title):
    content = f"<h1>{title}</h1><p>Author: Ann Lee<br>Price: $12.50</p>"
    assert read(BOOKS, page(content, f"{title} - Example site")) == [
        {"title": title, "author": "Ann Lee", "price": "$12.50"}
    ]
