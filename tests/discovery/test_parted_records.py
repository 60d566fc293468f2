"""Records that take several rows or siblings, and cells that hold several values."""

import pytest

from tests.discovery.kit import BOOKS, SHELF, each, only, owl, page
from tests.discovery.test_records import CASES, RULINGS, by_day

SUMMARY = (
    "The court found that the record did not support the claim in {number}, as no notice was given to either party."
)
SUMMED_UP = [case | {"summary": SUMMARY.format(**case)} for case in CASES]
WITH_SUMMARY = RULINGS + owl("Ruling", "ruling", ":case", summary="string @description; summary")
DAILY = [case | {"date": one["published"]} for case, one in zip(CASES, SHELF, strict=True)]


def rulings(read, content, ontology=RULINGS):
    return read(ontology, page(f"<h1>Rulings</h1>{content}"))


@pytest.mark.parametrize(
    "header, row",
    [
        ("<th>Case name", "<td><a href=/c>{case}</a>, No. {number} ({date})"),
        ("<th>Ruling<th>Download", "<td><b>{date}</b><br><a href=/c>{case}</a><br>{number}<td><a href=/p>PDF</a>"),
        ("<th>Docket number/Case name/Filed<th>", "<td>{number}<br>{case}<br>{date}<td>Civil"),
        ("<th>Filed<th>Case name/Docket number", "<td>{date}<td><a href=/c>{case}</a> | <span>{number}</span>"),
        ("<th>Filed<th>Case name", "<td>{date}<td><a href=/c>{case}</a> - {number}"),
        ("<th>Docket number<th>Case name", "<td>{number}<br>{date}<td><a href=/c>{case}</a> (PDF, 12 KB)"),
    ],
)
def test_values_that_share_a_column_are_each_read(read, header, row):
    assert rulings(read, f"<table><tr>{header}{each(f'<tr>{row}', DAILY)}</table>") == DAILY


def test_a_cell_under_a_title_that_spans_columns_is_looked_into(read):
    rows = each("<tr><td><img><td><em>[Sale]</em> <a href=/b>{title}</a> <span>1 2 3</span><td>{author}<td>{price}")
    table = f"<table><tr><th colspan=2>Newest first<th>Author<th>Price{rows}</table>"
    assert read(BOOKS, page(table, "Books")) == only("title author price")


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td>{number}<td><a href=/c>{case}</a><td>{date}<tr><td colspan=3><b>Summary:</b> {summary}",
        "<tr><td>{number}<td><a href=/c>{case}</a><td>{date}<tr><td colspan=3>Civil<tr><td colspan=3>{summary}",
        "<tr><td rowspan=2>{number}<td><a href=/c>{case}</a><td rowspan=2>{date}<tr><td>{summary}",
    ],
)
def test_a_record_goes_on_in_the_rows_below(read, row):
    table = f"<table><tr><th>Docket number<th>Case name<th>Filed{each(row, SUMMED_UP)}</table>"
    assert rulings(read, table, WITH_SUMMARY) == SUMMED_UP


def test_the_rest_of_a_record_is_no_heading_of_the_next(read):
    items = each(
        "<dt><b>Docket number: </b><i>{number}</i><br><a href=/c>{case}</a><dd><b>Filed: </b><i>{date}</i>", DAILY
    )
    assert rulings(read, f"<dl>{items}</dl>") == DAILY


@pytest.mark.parametrize(
    "group, item",
    [
        ("{date}<ul>{items}</ul>", "<li><a href=/c>{number}</a> {case}"),
        ("{date}<br>{items}", "<a href=/c>{number}</a> {case}<br>"),
    ],
)
def test_a_date_in_bare_text_heads_the_records_below_it(read, group, item):
    assert rulings(read, f"<div>{by_day(group, item)}</div>") == CASES


def test_a_written_date_before_a_name_is_no_part_of_it(read):
    items = each("<li><a href=/c>{date}: {case}</a>", DAILY)
    assert rulings(read, f"<ul>{items}</ul>") == only("case date", DAILY)


def test_titles_in_one_cell_have_their_values_on_the_lines_of_the_next(read):
    template = "<h1>{title}</h1><table><tr><td>Author:<br>Price:<br>ISBN:<td>{author}<br>{price}<br>{isbn}</table>"
    pages = [page(template.format(**book), book["title"]) for book in SHELF]
    assert read(BOOKS, *pages) == only("title author price isbn")


def test_a_comma_in_a_date_does_not_start_the_next_title(read):
    items = each("<p><a href=/c>{case}</a><br>Filed: {date} Docket: {number}</p>", DAILY)
    assert rulings(read, items) == DAILY


@pytest.mark.parametrize(
    "header, row",
    [
        ("Case name<th>Docket number", "<a href=/c>{case}</a><em>New</em><td>{number}"),
        ("Case name<th>Docket number", "{case}<span class=sr-only>opens in a window</span><td>{number}"),
        ("Case name<th>Docket number", "Case name: {case}<td>Docket number: {number}"),
    ],
)
def test_a_badge_or_a_repeated_title_in_a_cell_is_no_part_of_its_value(read, header, row):
    assert rulings(read, f"<table><tr><th>{header}{each(f'<tr><td>{row}', DAILY)}</table>") == only(
        "case number", DAILY
    )


def test_a_name_with_its_joining_word_on_a_line_is_whole(read):
    rows = each("<tr><td>{number}<td>{case}<br>--Appeal from the 53rd District Court, Division 12", DAILY)
    table = f"<table><tr><th>Docket number<th>Case name{rows.replace(' v. ', '<br>v.<br>')}</table>"
    assert rulings(read, table) == only("case number", DAILY)


def test_a_path_that_also_finds_another_value_is_not_taken(read):
    items = each("<dt>{date}<dd><a href=/c>{case}</a><dd><a href=/d>{number}</a><br>Civil Division", DAILY)
    many = RULINGS.replace(":number a owl:DatatypeProperty, owl:FunctionalProperty", ":number a owl:DatatypeProperty")
    assert rulings(read, f"<dl>{items}</dl>", many) == DAILY


def test_a_year_before_a_title_stays_with_its_date(read):
    items = each("<li><a href=/c>{case}</a><br><b>Filed: </b>{date} Docket: {number}", DAILY)
    assert only("date", rulings(read, f"<ul>{items}</ul>")) == only("date", DAILY)
