"""Values that share a text or an element with others, and values known only by their form."""

import pytest

from tests.discovery.kit import BOOKS, PEOPLE, POSTS, SHELF, TITLES, each, only, owl, page
from tests.discovery.test_records import CASES, RULINGS

PROSE = "The court found that the record did not support the claim, as no notice was given to either party. " * 6


def rulings(read, content):
    return read(RULINGS, page(f"<h1>Rulings</h1>{content}"))


@pytest.mark.parametrize("form", ["CR 19-{}", "1:19-cv-0{}", "S-1-SC-3{}", "19-{}-cv", "1 CA-CV 18-{}", "2018AP{}-CR"])
@pytest.mark.parametrize(
    "line", ["<a href=/c>{number} {case}</a>", "<a href=/c>{case} ({number})</a>", "<a href=/c>{case}</a>, {number},"]
)
def test_a_code_is_read_whole(read, form, line):
    cases = [case | {"number": form.format(case["number"][-4:])} for case in CASES]
    assert rulings(read, f"<ul>{each(f'<li>{line} {{date}}', cases)}</ul>") == cases


def test_a_name_and_a_date_are_found_at_the_start_of_a_long_paragraph(read):
    assert rulings(read, each(f"<p><a href=/c>{{case}}</a>, No. {{number}} ({{date}}). {PROSE}</p>", CASES)) == CASES


def test_a_date_that_every_row_has_is_read(read):
    cases = [case | {"date": "March 5, 2019"} for case in CASES]
    assert rulings(read, f"<table>{each('<tr><td>{date}<td>{number}<td>{case}', cases)}</table>") == cases


def test_a_plain_text_that_every_row_has_is_no_label_of_the_next(read):
    rows = each("<tr><td>{number}<td>{date}<td>Civil Division<td>{case}", CASES)
    assert rulings(read, f"<table>{rows}</table>") == CASES


def test_values_outweigh_a_title_that_names_another_property(read):
    rows = each("<tr><td><a href=/c>{number}</a><td>{date}<td>{case}", CASES)
    assert rulings(read, f"<table><tr><th>Case name<th>Date<th>Parties{rows}</table>") == CASES


def test_a_date_inside_the_link_is_no_part_of_the_name(read):
    items = each("<li><a href=/p>{title}<span>{published}</span></a>")
    found = read(POSTS, page(f"<ul>{items}</ul>", "Posts"))
    assert [(one["title"], one["date"]) for one in found] == [(one["title"], one["published"]) for one in SHELF]


def test_a_record_has_the_link_on_its_name_and_not_its_authors(read):
    items = "".join(
        f"<li><a href=/u/{n}>{author}</a><h3><a href=/p/{n}><span>{title}</span></a></h3>"
        for n, (title, author) in enumerate(zip(TITLES, PEOPLE, strict=True))
    )
    assert [one["url"] for one in read(POSTS, page(f"<ul>{items}</ul>", "Posts"))] == [f"/p/{n}" for n in range(6)]


def test_the_time_of_a_date_is_no_duration(read):
    clips = owl("Clip", "clip", ":title", title="string @name; title", at="dateTime; date", long="duration; length")
    items = each("<li><a href=/p>{title}</a><p>{published} | 10:27 AM</p>")
    found = read(clips, page(f"<ul>{items}</ul>", "Clips"))
    assert found == [{"title": one["title"], "at": f"{one['published']} | 10:27 AM"} for one in SHELF]


def test_a_measure_is_known_by_its_unit(read):
    flats = owl("Flat", "flat", ":title", title="string @name; title", size="decimal @floorSize; floor area")
    rows = [{"title": title, "size": f"{40 + 7 * n} m²", "walk": f"{3 + n} mins"} for n, title in enumerate(TITLES)]
    items = each("<li><a href=/f>{title}</a><p>{walk}</p><p>{size}</p>", rows)
    assert read(flats, page(f"<ul>{items}</ul>", "Flats")) == only("title size", rows)


def test_words_that_every_heading_has_are_no_part_of_the_name(read):
    content = "<p>Shop / <b>{title}</b></p><h1>{title} Reviews and Offers</h1><p>Price: {price}</p>"
    assert read(BOOKS, *(page(content.format(**book)) for book in SHELF)) == only("title price")


def test_a_value_that_two_pages_share_is_no_label_of_the_next(read):
    books = [book | {"publisher": f"{['Lantern', 'Heron'][n > 1]} Press"} for n, book in enumerate(SHELF[:4])]
    content = "<h1>{title}</h1><div>{publisher}</div><div>{published}</div>"
    found = read(BOOKS, *(page(content.format(**book), book["title"]) for book in books))
    assert found == only("title publisher published", books)
