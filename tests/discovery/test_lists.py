import json

import pytest

from tests.discovery.kit import BOOKS, FILMS, POSTS, SHELF, TRAINS, each, only, owl, page, records_of, schema_of

CARD = '<div class="c"><h3><a href="/b">{title}</a></h3><p>by {author}</p><span>{published}</span> <b>{price}</b></div>'
LAYOUTS = {
    "cards": each(CARD),
    "cards in rows": "".join(f'<div class="r">{each(CARD, SHELF[n : n + 2])}</div>' for n in (0, 2, 4)),
    "cards among adverts": each(CARD, SHELF[:3])
    + '<div class="c"><h3><a href="/ad">Join our club</a></h3></div>'
    + each(CARD, SHELF[3:]),
    "list items in one text": "<ul>"
    + each("<li><a href=/b>{title}</a> by {author} | {published} | {price}</li>")
    + "</ul>",
    "definition list": "<dl>"
    + each("<dt>{title}</dt><dd>Author: {author}</dd><dd>{published}</dd><dd>{price}</dd>")
    + "</dl>",
    "runs of siblings": "<h2>New</h2>"
    + each("<h3>{title}</h3><p>by {author}</p><p>Published {published}</p><p>{price}</p>"),
    "runs between rules": each("<b>{title}</b><br>Author: {author}<br>{published}<br>{price}<hr>"),
    "br lines": "<p>" + each("{title} | by {author} | {published} | {price}<br>") + "</p>",
    "pre lines": "<pre>" + each("{title:30}by {author:14}{published:20}{price}\n") + "</pre>",
    "pre paragraphs": "<pre>"
    + each("Title: {title}\nAuthor: {author}\nPublished: {published}\nPrice: {price}\n\n")
    + "</pre>",
    "two rows a record": "<table>"
    + each(
        "<tr><td><a href=/b>{title}</a></td><td>{price}</td></tr><tr><td colspan=2>by {author} | {published}</td></tr>"
    )
    + "</table>",
    "table with no header": "<table>"
    + each("<tr><td><a href=/b>{title}</a></td><td>by {author}</td><td>{published}</td><td>{price}</td></tr>")
    + "</table>",
    "a vertical table each": each(
        "<table><tr><th>Title<td>{title}<tr><th>Author<td>{author}<tr><th>Published<td>{published}<tr><th>Price<td>{price}</table>"
    ),
    "fields reordered": each(
        "<p>Title: {title}; Author: {author}; Price: {price}; Published: {published}</p>", SHELF[:3]
    )
    + each("<p>Price: {price}; Published: {published}; Title: {title}; Author: {author}</p>", SHELF[3:]),
    "microdata": each(
        '<div itemscope itemtype="https://schema.org/Book"><span itemprop="name">{title}</span> '
        '<span itemprop="author" itemscope><span itemprop="name">{author}</span></span> '
        '<meta itemprop="datePublished" content="{published}"><span itemprop="price">{price}</span></div>'
    ),
}
EXPECTED = only("title author published price")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_list_layout_gives_the_same_records(read, layout):
    assert read(BOOKS, page(LAYOUTS[layout])) == EXPECTED


DOCUMENTS = {
    "json": json.dumps({"total": 6, "data": {"items": EXPECTED}}),
    "json lines": "\n".join(map(json.dumps, EXPECTED)),
    "json as pasted": f"// copied\n```json\n{json.dumps(EXPECTED, indent=1)}\n```\n",
    "jsonp": f"show({json.dumps(EXPECTED)});",
    "json in a script": page(
        f"<div id=app></div><script>var n = 1; window.STATE = {json.dumps({'hits': EXPECTED})};</script>"
    ),
    "object literal in a script": page(
        "<script>var books = ["
        + each("{{title: '{title}', author: '{author}', published: '{published}', price: '{price}'}},")
        + "];</script>"
    ),
    "xml": '<?xml version="1.0"?><shelf xmlns="urn:x">'
    + each(
        "<book><title>{title}</title><author>{author}</author><published>{published}</published><price>{price}</price></book>"
    )
    + "</shelf>",
    "xml attributes": "<shelf>"
    + each('<book title="{title}" author="{author}" published="{published}" price="{price}"/>')
    + "</shelf>",
    "plain text": each("Title: {title}\nAuthor: {author}\nPublished: {published}\nPrice: {price}\n\n"),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_data_documents_are_pages_too(read, kind):
    assert read(BOOKS, DOCUMENTS[kind]) == EXPECTED


def test_optional_and_repeated_fields(read):
    cards = each(CARD, SHELF[:4]) + each(CARD.replace("<b>{price}</b>", ""), SHELF[4:5])
    cards += each(CARD.replace("{author}", "Ann Lee, Bo Wu"), SHELF[5:])
    found = read(BOOKS, page(cards))
    assert found[4:] == [*only("title author published", SHELF[4:5]), EXPECTED[5] | {"author": ["Ann Lee", "Bo Wu"]}]


def test_struck_out_price_is_not_the_price(read):
    assert read(BOOKS, page(each(CARD.replace("<b>", "<del>$99.00</del> <b>")))) == EXPECTED


def test_value_in_a_heading_belongs_to_the_records_under_it(read):
    group = "<h2>{}</h2><ul>{}</ul>"
    item = "<li><a href=/b>{title}</a> <span>{price}</span></li>"
    found = read(
        BOOKS,
        page(group.format("May 2, 2021", each(item, SHELF[:4])) + group.format("May 9, 2021", each(item, SHELF[4:]))),
    )
    assert [row["published"] for row in found] == ["May 2, 2021"] * 4 + ["May 9, 2021"] * 2


def test_labels_before_and_after_values_in_one_text(read):
    rows = [row | {"views": str(57 * n + 3), "n": n} for n, row in enumerate(SHELF)]
    item = '<li><h3><a href="/p/{n}">{title}</a></h3><div>{views} views · 4 replies · by {author}</div></li>'
    assert read(POSTS, page(f"<ul>{each(item, rows)}</ul>")) == [
        {"title": row["title"], "author": row["author"], "views": row["views"], "url": f"/p/{row['n']}"} for row in rows
    ]


REEL = [
    {
        "title": "远山的回声",
        "director": "林晓舟",
        "year": "1994",
        "country": "美国",
        "genre": ["剧情", "犯罪"],
        "rating": "9.1",
    },
    {"title": "海边的邮局", "director": "周明远", "year": "2003", "country": "法国", "genre": "喜剧", "rating": "8.4"},
    {
        "title": "夜航",
        "director": "陈一帆",
        "year": "2011",
        "country": "中国大陆",
        "genre": ["剧情", "爱情"],
        "rating": "7.9",
    },
    {"title": "纸飞机与夏天", "director": "苏禾", "year": "1987", "country": "日本", "genre": "动画", "rating": "8.8"},
    {
        "title": "第七个渡口",
        "director": "何静川",
        "year": "2019",
        "country": "英国",
        "genre": ["悬疑", "剧情"],
        "rating": "8.0",
    },
]


@pytest.mark.parametrize("between", [" / ", "<br>"])
def test_several_values_after_one_label(read, between):
    rows = [row | {"genre": " ".join(row["genre"]) if isinstance(row["genre"], list) else row["genre"]} for row in REEL]
    item = (
        "<li><a href=/f>{title}</a><p>导演: {director}"
        + between
        + "{year} / {country} / {genre}</p><em>{rating}</em></li>"
    )
    assert read(FILMS, page(f"<ol>{each(item, rows)}</ol>")) == REEL


def test_nested_lists_name_their_parents(tmp_path):
    ontology = BOOKS + owl(
        "Offer", "offer", ":book :shop", book="Book; book", shop="string; seller", cost="decimal; cost"
    )
    offers = "<li>Seller: North Books; Cost: 4.50</li><li>Seller: Quill &amp; Co; Cost: 6.25</li>"
    cards = each(
        '<div class="c"><h3>{title}</h3><p>by {author}</p><p>ISBN: {isbn}</p><ul class="o">' + offers + "</ul></div>"
    )
    records = records_of(schema_of(ontology, tmp_path), [page(cards)])
    assert [(record.class_name, record.parent) for record in records] == [
        entry for n in range(0, 18, 3) for entry in (("Book", None), ("Offer", n), ("Offer", n))
    ]
    assert records[2].raw == {"shop": ("Quill & Co",), "cost": ("6.25",)}


def test_grown_base_reads_a_new_site_better_than_an_empty_one(read):
    places = [("G11", "北京", "上海"), ("K22", "天津", "南京"), ("D33", "济南", "青岛"), ("Z44", "西安", "兰州")]
    site = page("<ul>" + "".join(f"<li><b>{a}</b> <i>{b}</i> <u>{c}</u></li>" for a, b, c in places) + "</ul>")
    known = {("Train", "origin"): {"北京", "天津", "西安"}, ("Train", "destination"): {"上海", "青岛", "兰州"}}
    assert all(set(row) == {"number"} for row in read(TRAINS, site))
    assert [tuple(row.values()) for row in read(TRAINS, site, known=known)] == places


NOTHING = {
    "error page": page(
        "<h1>404 Not Found</h1><p>The page that you asked for is not here. Try the search box.</p>", "404 Not Found"
    ),
    "maintenance": page(
        "<h1>系统维护中</h1><p>预计 2024年5月1日 06:00 恢复，给您带来不便，敬请谅解。</p>", "系统维护中"
    ),
    "login form": page(
        "<h1>Sign in</h1><form><label>Name:</label><input><label>Password:</label><input><button>Go</button></form>",
        "Sign in",
    ),
    "empty result": page(
        "<h1>Search</h1><table><tr><th>Title</th><th>Author</th><th>Price</th></tr><tr><td colspan=3>No books found</td></tr></table>"
    ),
    "another domain's table": page(
        "<table><tr><th>Player</th><th>Club</th><th>Goals</th><th>Born</th></tr>"
        + each("<tr><td><a href=/p>{author}</a></td><td>Harbour United</td><td>7</td><td>{published}</td></tr>")
    ),
    "another domain's cards": page(
        each(
            "<div class=j><h3><a href=/j>Assistant to {author}</a></h3><p>Employer: Acme Ltd</p><p>Hours: 35</p><p>Closes: {published}</p></div>"
        )
    ),
    "blank": "",
}


@pytest.mark.parametrize("kind", NOTHING)
@pytest.mark.parametrize("ontology", [BOOKS, TRAINS], ids=["books", "trains"])
def test_page_with_nothing_of_the_class_gives_no_records(read, ontology, kind):
    assert read(ontology, NOTHING[kind]) == []


@pytest.mark.parametrize("kind", ["error page", "maintenance", "login form"])
def test_menus_and_messages_are_not_posts(read, kind):
    assert read(POSTS, NOTHING[kind]) == []


def test_wrapper_found_on_single_cards_reads_every_card_of_a_later_page(read):
    card = '<div class="c"><p>Title: {title}</p><p>ISBN: {isbn}</p><p>Price: {price}</p></div>'
    singles = [page(each(card, [row])) for row in SHELF] * 7
    assert read(BOOKS, *singles, page(each(card)))[-7:] == only("title isbn price", [SHELF[-1], *SHELF])


def test_many_valued_property_is_split_where_only_a_later_page_lists_several(read):
    film = "<h1>{title}</h1><p>导演：{director}<br>类型：{genre}<br>年份：{year}</p>"
    pages = [page(film.format(**row | {"genre": "喜剧"}), row["title"]) for row in REEL] * 8
    assert read(FILMS, *pages, page(film.format(**REEL[0] | {"genre": "悬疑、犯罪"})))[-1]["genre"] == ["悬疑", "犯罪"]


def test_known_values_show_that_a_comma_parts_a_list(read):
    rows = "<tr><td>North Road<td>Peru, Chile<td>1999<tr><td>The Ferry<td>Chile<td>2004"
    found = read(
        FILMS,
        page(f"<table><tr><th>Title<th>Country<th>Year{rows}</table>"),
        known={("Film", "country"): {"Peru", "Chile"}},
    )
    assert found[0]["country"] == ["Peru", "Chile"]


def test_a_picture_names_a_record_that_has_no_other_link(read):
    items = each("<li><a href=/b><img src=a.png alt='{title}'></a> <span>by {author}</span> <b>{price}</b></li>")
    assert read(BOOKS, page(f"<h1>Books</h1><ul>{items}</ul>")) == only("title author price")
