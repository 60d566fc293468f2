"""Which parts of a page are its records."""

import json

import pytest

from tests.discovery.kit import BOOKS, DATES, PEOPLE, POSTS, SHELF, TITLES, each, only, owl, page

RULINGS = owl(
    "Ruling",
    "ruling",
    ":case",
    case="string @name; case name; Roe v. Acme Corp.",
    number="string @identifier; docket number; 19-1234",
    date="date @datePublished; date, filed",
)
CASES = [
    {"case": f"{person} v. {title}", "number": f"21-{3041 + 17 * place}", "date": DATES[place // 3]}
    for place, (person, title) in enumerate(zip(PEOPLE, TITLES, strict=True))
]
ROW = "<tr><td>{date}<td>{number}<td><a href=/c>{case}</a>"
CARD = '<div class="c"><h3><a href="/b">{title}</a></h3><p>by {author}</p><b>{price}</b></div>'


def by_day(group, item):
    return "".join(group.format(date=CASES[n]["date"], items=each(item, CASES[n : n + 3])) for n in (0, 3))


@pytest.mark.parametrize(
    "content",
    [
        by_day("<h3>{date}</h3><ul>{items}</ul>", "<li><a href=/c>No. {number}, {case} (PDF)</a></li>"),
        by_day("<p><b>{date}</b></p>{items}", "<p><a href=/c>{number}</a> <em>{case}</em></p>"),
        by_day("<div class=day><h4>{date}</h4><div>{items}</div></div>", "<p><a href=/c>{number}</a> - {case}</p>"),
        each("Filed {date}, No. {number}<br><a href=/c>{case}</a><br><br>", CASES),
    ],
    ids=["lists under headings", "bold paragraphs", "boxes", "blank lines"],
)
def test_a_group_of_records_is_not_one_record(read, content):
    assert read(RULINGS, page(f"<h1>Rulings</h1>{content}")) == CASES


def test_a_grid_has_a_record_in_each_cell(read):
    rows = "".join(f"<tr>{each(f'<td>{CARD}</td>', SHELF[n : n + 3])}</tr>" for n in (0, 3))
    assert read(BOOKS, page(f"<table>{rows}</table>")) == only("title author price")


def test_a_sidebar_with_the_same_markup_is_left_out(read):
    main, side = (f'<div class="cards">{each(CARD, rows)}</div>' for rows in (SHELF[:4], SHELF[4:]))
    content = f'<div id="found">{main}</div><div class="sidebar">{side}</div>'
    assert read(BOOKS, page(content)) == only("title author price", SHELF[:4])


def test_rows_in_a_table_each_keep_the_header_of_the_first(read):
    row = "<table class=t><tr><td class=a>{title}<td class=b>{author}<td class=c>{price}</table>"
    rows = [*SHELF[:3], SHELF[3] | {"price": "Ask"}, *SHELF[4:]]
    content = "<table class=t><tr><th>Title<th>Author<th>Price</table>" + each(row, rows)
    assert read(BOOKS, page(content)) == only("title author price", rows)


CHATTER = "<footer>" + "<p>Our parcels leave the warehouse every weekday and arrive soon after.</p>" * 50 + "</footer>"


def test_a_long_page_that_never_mentions_the_domain_gives_no_records(read):
    jobs = owl("Job", "job", ":title", title="string @title; job title", salary="string @baseSalary; salary")
    offers = each('<div class="c"><h3><a href="/b">{title}</a></h3><b>{price}</b></div>')
    assert read(jobs, page(offers + CHATTER)) == []
    assert len(read(jobs, page(offers + CHATTER, title="Jobs near you"))) == len(SHELF)


def test_everyday_titles_do_not_put_a_page_on_topic(read):
    schools = owl("School", "school", ":name", name="string @name; name", kind="string; type, governance")
    rows = [row | {"kind": kind} for row, kind in zip(SHELF, ["Public", "Private", "Mixed"] * 2, strict=True)]
    cards = each('<div class="c"><h3><a href="/b">{title}</a></h3><p>Type: {kind}</p></div>', rows)
    assert read(schools, page(cards + CHATTER)) == []
    assert len(read(schools, page(cards.replace("Type", "Governance") + CHATTER))) == len(SHELF)


def test_a_word_that_several_keywords_share_puts_a_page_on_topic(read):
    rulings = owl(
        "Ruling",
        "ruling",
        ":title",
        title="string @name; title",
        date="date @datePublished; date",
        origin="string; lower court, trial court, originating court",
        judge="string @author; by, judge",
        number="string @identifier; number; 19-1234",
    )
    rows = [row | {"number": f"21-{1040 + 7 * place}"} for place, row in enumerate(SHELF)]
    cards = each('<div class="c"><h3><a href="/b">{title}</a></h3><p>{number}</p><p>{published}</p></div>', rows)
    assert read(rulings, page(cards + CHATTER)) == []
    assert len(read(rulings, page(cards + "<p>The judge of the county court sits weekly.</p>" + CHATTER))) == len(SHELF)


def test_a_foreign_page_that_declares_another_topic_gives_no_records(read):
    def story(kind):
        node = f'{{"@type": "{kind}", "name": "Tarta de manzana", "author": "Ana Gil", "datePublished": "2020-03-05"}}'
        head = f'<script type="application/ld+json">{node}</script>'
        text = page("<h1>Tarta de manzana</h1><p>Ana Gil</p>" + CHATTER, "Tarta de manzana", head)
        return text.replace("<html>", '<html lang="es">')

    books = BOOKS.replace('"book"', '"volume"') + ":Book rdfs:subClassOf schema:Book ."
    assert [one["title"] for one in read(books, story("Book"))] == ["Tarta de manzana"]
    assert read(books, story("Recipe")) == []


def test_nested_records_beside_a_sidebar_of_their_like(read):
    shelf = owl("Shelf", "shelf", ":label", label="string @name; label", room="string; room")
    books = BOOKS + owl("Book", "book", ":title", shelf="Shelf; shelf")
    group = "<section><h2>Shelf {n}</h2><p>Room: {n}0</p><div class=cards>{cards}</div></section>"
    groups = "".join(group.format(n=n + 1, cards=each(CARD, SHELF[n : n + 2])) for n in (0, 2))
    side = f'<div class="sidebar"><div class=cards>{each(CARD, SHELF[4:])}</div></div>'
    found = read(books + shelf, page(f'<div id="found">{groups}</div>{side}'), classes=["Shelf", "Book"])
    assert [one["title"] for one in found if "price" in one] == TITLES[:4]


def in_groups(group, item):
    """Each group has a name of its own, as the months of an archive have."""
    months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug"]
    cases = [case | {"date": f"{month.title()} 5, 2019"} for month in months for case in CASES[:3]]
    groups = (
        group.format(month=month, date=cases[3 * n]["date"], items=each(item, cases[3 * n :][:3]))
        for n, month in enumerate(months)
    )
    return "".join(groups), cases


@pytest.mark.parametrize(
    ("content", "cases"),
    [
        in_groups("<ul id={month}>{items}</ul>", "<li><a href=/c>{number} {case}</a> ({date})"),
        in_groups("<div id={month}><h3>{date}</h3>{items}</div>", "<p><a href=/c>{number}</a> {case}</p>"),
        in_groups("<table id={month}><tr><th>Date<th>Docket number<th>Case name{items}</table>", ROW),
        in_groups("<div>{items}", "<p><a href=/c>{case}</a><br>{number}<br>{date}</p>"),
        in_groups("<p>{date}</p>{items}", "<p><a href=/c>{number}</a> {case}</p>"),
        in_groups("<ul><li>{date}<ul>{items}</ul></ul>", "<li><a href=/c>{case}</a> ({number})"),
        in_groups("<table><tr><td colspan=2>{date}{items}</table>", "<tr><td>{number}<td><a href=/c>{case}</a>"),
    ],
    ids=["lists", "boxes", "tables", "boxes never closed", "plain headings", "nested lists", "heading rows"],
)
def test_every_group_of_a_list_is_read(read, content, cases):
    assert read(RULINGS, page(f"<h1>Rulings</h1><div>{content}</div>")) == cases


def test_what_stands_before_a_name_stays_in_its_record(read):
    content = each("<div>{number}</div><div><a href=/c>{case}</a></div><div>{date}</div>", CASES)
    assert read(RULINGS, page(f"<h1>Rulings</h1><div>{content}</div>")) == CASES


def test_a_few_records_are_found_beside_large_menus(read):
    entries = "".join(f"<li><a href=/m>{title}</a>" for title in TITLES * 2)
    menus = "".join(
        f"<ul class={name}>" + f"<li><a href=/m>Rulings</a><ul>{entries}</ul>" * 4 + "</ul>" for name in "abcdefgh"
    )
    assert read(RULINGS, page(f"{menus}<h1>Rulings</h1><table>{each(ROW, CASES[:3])}</table>")) == CASES[:3]


def test_a_page_that_gives_a_value_another_way_is_studied_too(read):
    dated = f"<table><tr><th>Date<th>Docket number<th>Case name{each(ROW, CASES)}</table>"
    rows = each("<tr><td>{number}<td>{case}", CASES[:3])
    headed = f"<h3>{DATES[0]}</h3><table><tr><th>Docket number<th>Case name{rows}</table>"
    assert read(RULINGS, page(dated, "Rulings"), page(headed, "Rulings")) == CASES + CASES[:3]


def test_a_heading_alone_is_no_record(read):
    assert read(POSTS, page("<h1>Around the harbour</h1><p>Nothing yet.</p>", "Around the harbour | Post")) == []


@pytest.mark.parametrize("holder", ["<script>var list = {};</script>", "<div data-list='{}'></div>"])
def test_records_kept_for_a_script_outweigh_a_short_list_in_the_frame(read, holder):
    posts = [
        {"title": f"{title}, part {n}", "date": date} for n in "ABCD" for title, date in zip(TITLES, DATES, strict=True)
    ]
    frame = each("<li><a href=/p>Notes by {author} on the week</a> <i>{published}</i>", SHELF[:4])
    assert read(POSTS, page(f"<h1>Posts</h1><ul>{frame}</ul>{holder.format(json.dumps(posts))}", "Posts")) == posts


def test_reviews_are_read_from_the_page_of_what_they_review(read):
    reviews = owl(
        "Review",
        "review",
        ":author",
        author="string @author; reviewer",
        text="string @reviewBody; text",
        on="date; date",
    )
    rows = [
        {"author": author, "on": date, "text": f"I liked it more than {title}, and would gladly read it once again."}
        for author, date, title in zip(PEOPLE, DATES, TITLES, strict=True)
    ]
    items = each("<li class=review><a href=/u>{author}</a> <i>{on}</i><p>{text}</p>", rows)
    content = f"<h1>The Salt Orchard</h1><p>by Gus Hale</p><p>Date: May 9, 2016</p><ul>{items}</ul>"
    assert read(reviews, page(content, "The Salt Orchard")) == rows
