"""Rows of a table that look like records and are none."""

import pytest

from tests.discovery.kit import TRAINS, owl, page

CITIES = owl("City", "city", ":name", name="string @name; city", people="integer; population", area="decimal; area")
HEAD = "<table><tr><th>City<th>Population<th>Area"
OSLO, REST = "<tr><td>Oslo<td>10<td>1", "<tr><td>Rome<td>20<td>2<tr><td>Bonn<td>30<td>3"


def names(read, rows):
    return [record.get("name") for record in read(CITIES, page(f"{HEAD}{rows}</table>"))]


@pytest.mark.parametrize(
    "rows",
    [
        *(f"{OSLO}{REST}<tr><td>{word}<td>60<td>6" for word in ("Average", "平均", "Total (3)", "TOTAL*", "汇总")),
        f"{OSLO}{REST}<tr><td><td>Total<td>6",
        f"{OSLO}{REST}<tfoot><tr><td>Europe<td>60<td>6",
        f"<tfoot><tr><td>Europe<td>60<td>6<tbody>{OSLO}{REST}",
        f"{OSLO}{REST}<tr><td>Mean<td>20<td>2<tr><td>Total<td>60<td>6",
        f"<tr><td>All<td>All<td>All{OSLO}{REST}",
        f"<tr><td><input><td><input><td>Filter{OSLO}{REST}",
        f"<tr><td>名称<td>常住人数<td>土地{OSLO}{REST}",
        f"<tr><td>(1)<td>(2)<td>(3){OSLO}{REST}",
        f"<tr><td><b>North</b><td><td>{OSLO}<tr><td><b>South</b><td><td>{REST}",
    ],
)
def test_totals_column_numbers_and_headings_of_parts_are_left_out(read, rows):
    assert names(read, rows) == ["Oslo", "Rome", "Bonn"]


def test_an_average_before_the_end_and_a_name_alone_are_records(read):
    rows = f"<tr><td>Pisa<td><td>{REST}<tr><td>Average<td>5<td>1{OSLO}"
    assert names(read, rows) == ["Pisa", "Rome", "Bonn", "Average", "Oslo"]


def test_a_first_record_may_have_words_for_its_figures(read):
    assert names(read, f"<tr><td>Oslo<td>Many<td>Large{REST}") == ["Oslo", "Rome", "Bonn"]


def test_a_remark_across_columns_is_no_value_of_them(read):
    rows = "<tr><td>G1<td>Oslo<td>Rome<td>8:05<tr><td>G2<td colspan=3>Cancelled<tr><td>G3<td colspan=2>Bonn<td>9:10"
    rows += "<tr><td>G4<td>Pisa<td>Bern<td>9:20<tr><td>G5<td>Linz<td>Graz<td>9:30"
    found = read(TRAINS, page(f"<table><tr><th>Train number<th>From<th>To<th>Departure time{rows}</table>"))
    assert [(one.get("origin"), one.get("destination")) for one in found[:3]] == [
        ("Oslo", "Rome"),
        (None, None),
        ("Bonn",) * 2,
    ]


def test_a_row_that_says_there_is_no_data_is_no_record(read):
    assert names(read, "<tr><td>No data available in table<td><td>") == []
