"""Which parts of a page are its records."""

import pytest

from tests.discovery.kit import BOOKS, DATES, PEOPLE, SHELF, TITLES, each, only, owl, page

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


def test_a_long_page_that_never_mentions_the_domain_gives_no_records(read):
    jobs = owl("Job", "job", ":title", title="string @title; job title", salary="string @baseSalary; salary")
    offers = each('<div class="c"><h3><a href="/b">{title}</a></h3><b>{price}</b></div>')
    chatter = "<p>Our parcels leave the warehouse every weekday and arrive soon after.</p>" * 50
    assert read(jobs, page(offers + f"<footer>{chatter}</footer>")) == []
    assert len(read(jobs, page(offers + f"<footer>{chatter}</footer>", title="Jobs near you"))) == len(SHELF)


def test_nested_records_beside_a_sidebar_of_their_like(read):
    shelf = owl("Shelf", "shelf", ":label", label="string @name; label", room="string; room")
    books = BOOKS + owl("Book", "book", ":title", shelf="Shelf; shelf")
    group = "<section><h2>Shelf {n}</h2><p>Room: {n}0</p><div class=cards>{cards}</div></section>"
    groups = "".join(group.format(n=n + 1, cards=each(CARD, SHELF[n : n + 2])) for n in (0, 2))
    side = f'<div class="sidebar"><div class=cards>{each(CARD, SHELF[4:])}</div></div>'
    found = read(books + shelf, page(f'<div id="found">{groups}</div>{side}'), classes=["Shelf", "Book"])
    assert [one["title"] for one in found if "price" in one] == TITLES[:4]
