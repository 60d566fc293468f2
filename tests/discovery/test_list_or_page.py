"""Lists that their markup hides or that a page denies, and pages whose parts look like a list."""

import pytest

from tests.discovery.kit import BOOKS, DATES, PEOPLE, POSTS, PRICES, SHELF, TITLES, each, only, owl, page

RECIPES = owl(
    "Recipe",
    "recipe, 菜谱",
    ":title",
    title="string @name; title",
    ingredients="string many @recipeIngredient; ingredients",
)
SOUP = ["4 leeks, sliced", "2 tbsp butter", "1 (14 oz) can of beans", "Salt and pepper", "3 cups stock", "Fresh thyme"]
MANY = [
    {"title": f"{title}, Part {part}", "author": author, "price": price}
    for part in ("One", "Two", "Three")
    for title, author, price in zip(TITLES, PEOPLE, PRICES, strict=True)
]
CARD = "<li><h3><a href=/b>{title}</a></h3><span class=price>{price}</span></li>"


def items(texts):
    return "<ul>" + "".join(f"<li>{text}</li>" for text in texts) + "</ul>"


def test_a_list_is_found_though_its_classes_are_on_boxes_all_over_the_page(read):
    def row(*columns):
        return "<div class=row>" + "".join(f"<div class=col>{column}</div>" for column in columns) + "</div>"

    menus = "".join(row(*(f"<a href=/c>Shelf {a}{b}</a>" for b in "ABCDEFGH")) for a in "ABCDEFGHIJKL")
    cards = row(*(each("<b><a href=/b>{title}</a></b><p>by {author}</p><p>{price}</p>", [one]) for one in SHELF))
    html = page(f"<div id=top><div><div>{menus}</div></div></div><div id=found>{cards}</div>", "Books")
    assert read(BOOKS, html) == only("title author price")


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Shop", "", "<div><div><div><p>No items to display.</p></div></div></div>"),
        ("Shop | 18 search results", "<div><div><div><p>No results found.</p></div></div></div>", ""),
    ],
    ids=["message after the list", "results in the title"],
)
def test_a_message_that_a_style_sheet_hides_does_not_deny_a_list(read, title, before, after):
    html = page(f"{before}<div><div><div><div><ul>{each(CARD, MANY)}</ul></div></div></div></div>{after}", title)
    assert read(BOOKS, html) == only("title price", MANY)


@pytest.mark.parametrize("heading", ["What You Will Need", "From the Pantry"])
def test_a_recipe_has_its_whole_series_of_ingredients_and_its_sections_are_no_recipes(read, heading):
    story = "<p>We have made this on every cold evening since we moved north, and it has never once let us down.</p>"
    steps = ["Why We Love It", "Before You Start", "How to Serve It", "How to Store It", "Common Questions"]
    sections = "".join(f"<h2>{step}</h2>{story}{story}" for step in steps)
    html = page(
        f"<h1>Leek and Bean Soup</h1><div>{story}<h2>{heading}</h2>{items(SOUP)}{sections}</div>",
        "Leek and Bean Soup | Recipes",
    )
    assert read(RECIPES, html) == [{"title": "Leek and Bean Soup", "ingredients": SOUP}]


def test_chinese_ingredients_have_their_amount_last(read):
    needs = ["鸡蛋 3个", "西红柿 2个", "盐 适量", "白糖 1小勺", "葱花 少许"]
    html = page(f"<h1>西红柿炒鸡蛋</h1>{items(needs)}<p>先炒鸡蛋，再炒西红柿，最后混在一起。</p>", "西红柿炒鸡蛋_菜谱")
    assert read(RECIPES, html) == [{"title": "西红柿炒鸡蛋", "ingredients": needs}]


def test_tabs_that_each_give_the_isbn_are_parts_of_one_book(read):
    def tab(link, price):
        facts = items(["<b>ISBN:</b> 9780000000019", "<b>Published:</b> March 5, 2019"])
        return f"<div class=tab><a href=/t>{link}</a><p class=price>{price}</p>{facts}</div>"

    tabs = tab("Our used book partners", "$7.10") + tab("Tell a friend about it", "$12.50")
    [book] = read(
        BOOKS, page(f"<h2>The Salt Orchard</h2><p>by Ann Lee</p><div>{tabs}</div>", "The Salt Orchard | Books")
    )
    assert (book["title"], book["isbn"]) == ("The Salt Orchard", "9780000000019")


def test_a_count_is_read_beside_a_date_that_has_its_digits(read):
    rows = [
        {"title": title, "date": date, "views": views}
        for title, date, views in zip(TITLES, DATES, "122120", strict=True)
    ]
    html = page(
        f"<ul>{each('<li><h3><a href=/p>{title}</a></h3><p>{date} | {views} views</p></li>', rows)}</ul>", "Posts"
    )
    assert only("title date views", read(POSTS, html)) == rows


def test_a_month_is_no_price(read):
    estates = owl(
        "Estate",
        "estate, 小区",
        ":name",
        name="string @name; 名称; 阳光花园",
        price="decimal @price; 均价; 23000元/平米",
    )
    names = ["临江花园", "翠湖花园", "南山公寓", "锦绣花园", "望江公寓", "东湖花园"]
    cards = (
        f"<li><h3><a href=/e>{name}</a></h3><p class=price>{n}月参考均价</p></li>" for n, name in enumerate(names, 3)
    )
    assert read(estates, page(f"<ul>{''.join(cards)}</ul>", "小区")) == [{"name": name} for name in names]


def test_a_box_within_a_box_of_the_same_class_is_one_record(read):
    cards = each(
        "<div class=box><div class=box><h3><a href=/b>{title}</a></h3><p>{price}</p></div><i>In stock</i></div>", MANY
    )
    html = page(f"<div id=found><div class=box>{cards}</div></div>", "Books")
    assert read(BOOKS, html) == only("title price", MANY)


def test_pages_that_link_to_one_another_keep_their_own_subjects(read):
    links = each("<div><a href=/p>{title}</a><p>by {author}</p><b>{price}</b></div>", SHELF[:5])
    others = f"<div class=more><h3>In this series</h3>{links}</div>"
    facts = "<h1>{title}</h1><dl><dt>Author<dd>{author}<dt>Published<dd>{published}<dt>Price<dd>{price}</dl>"
    about = "<ul><li>Free delivery<li>Gift wrap<li>Easy returns<li>Secure payment<li>Open daily</ul>"
    pages = [
        page(facts.format(**row) + about + others.replace(row["title"], "Maps"), f"{row['title']} | Books Direct")
        for row in SHELF[:3]
    ]
    assert read(BOOKS, *pages) == only("title author published price", SHELF[:3])


def test_a_link_beside_each_value_is_no_second_record(read):
    rows = [{"label": name.title(), "value": SHELF[0][name]} for name in ("author", "published", "price")]
    table = f"<table>{each('<tr><td>{label}<td>{value}<td><a href=/e>edit</a>', rows)}</table>"
    found = read(BOOKS, page(f"<h1>{SHELF[0]['title']}</h1>{table}", SHELF[0]["title"]))
    assert found == only("title author published price", SHELF[:1])


def test_a_pages_tabs_that_repeat_its_facts_are_no_list(read):
    facts = "<ul><li><b>ISBN</b>: {isbn}<li><b>Published</b>: {published}<li><b>Price</b>: {price}</ul>"
    tabs = "".join(f"<div class=tab><h3>{tab}</h3>{facts}</div>" for tab in ("About this edition", "Product details"))
    rows = only("title isbn published price", SHELF[:3])
    pages = [page(f"<h1>{{title}}</h1><div>{tabs}</div>".format(**row), row["title"]) for row in rows]
    assert read(BOOKS, *pages) == rows


def test_a_heading_that_ends_in_the_classs_keyword_is_the_name_and_no_title_of_the_next_line(read):
    colleges = owl("College", "college", ":name", name="string @name; name, college", phone="string @telephone; phone")
    content = "<div id=h><h1>Springfield Hill College</h1>Springfield&nbsp;&nbsp;Ohio<br>Code: 6001</div>"
    found = read(colleges, page(f"{content}<p>Phone: (937) 555-0111</p>", "Guide - Springfield Hill College - Facts"))
    assert found == [{"name": "Springfield Hill College", "phone": "(937) 555-0111"}]
