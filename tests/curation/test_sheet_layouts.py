"""Workbooks as people lay them out and format them."""

from datetime import datetime

import openpyxl
import pytest

from kb_builder.errors import KbError
from tests.expansion.library import ONTOLOGY, Library

FURTHER = """
@prefix schema: <https://schema.org/> .
:weight a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:decimal ;
    schema:unitText "kg" .
:cost a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:decimal ;
    rdfs:subPropertyOf schema:price .
:published a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:date .
:speaker a owl:DatatypeProperty ; rdfs:domain :Book ; rdfs:range xsd:string .
:code a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Book ; rdfs:range xsd:string .
"""
HEADER, EMMA, DUNE = ["Title", "Pages", "Copies"], ["Emma", 400, 2], ["Dune", 600, 3]


@pytest.fixture
def library(tmp_path):
    with Library.at(tmp_path) as library:
        (tmp_path / "ontologies/library.ttl").write_text(ONTOLOGY + FURTHER)
        yield library


def imported(library, rows, merged="", number_format=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged.split():
        book.active.merge_cells(cells)
    if number_format:
        book.active["B2"].number_format = number_format
    book.save(library.root / "books.xlsx")
    return library.import_file(library.root / "books.xlsx", "Book")


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([HEADER, ["Romance"], EMMA, ["Science fiction"], DUNE], "A2:C2 A4:C4"),
        ([["Title", "Counts"], [None, "Pages", "Copies"], EMMA, DUNE], "A1:A2 B1:C1"),
        ([HEADER, ["Work", "Length", "Stock"], EMMA, DUNE], ""),
        ([HEADER, [None, None, "on the shelf"], EMMA, DUNE], "A1:A2 B1:B2"),
        ([HEADER, EMMA, DUNE, [], ["Source: the catalogue"], ["注：仅供参考", None, "制表人：某某"]], ""),
        ([HEADER, EMMA, ["小计", 400, 2], DUNE, ["Subtotal", 600, 3], ["Total", 1000, 5]], ""),
        ([HEADER, EMMA, DUNE, ["Total", 1000, 5], ["Checked in May"]], "A5:C5"),
        ([HEADER, EMMA, [], ["Copies", "Title", "Pages"], [3, "Dune", 600]], ""),
        ([[*HEADER, None, *HEADER], [*EMMA, None, *DUNE]], ""),
    ],
)
def test_only_the_records_are_imported(library, rows, merged):
    assert imported(library, rows, merged).left_out == []
    assert library.rows() == {tuple(EMMA), tuple(DUNE)}


def test_a_record_may_have_only_its_key_or_be_called_total(library):
    imported(library, [HEADER, EMMA, ["Total", 400, 2], ["Dune"]])
    assert library.rows() == {tuple(EMMA), ("Total", 400, 2), ("Dune", None, None)}


def test_a_merged_cell_holds_for_each_of_its_rows_and_a_link_to_nobody_for_none(library):
    rows = [["Author", "Title"], ["Austen", "Emma"], [None, "Persuasion"], [None, "Dune"], ["Unknown", "Beowulf"]]
    imported(library, rows, "A2:A3")
    expected = {("Emma", "Austen"), ("Persuasion", "Austen"), ("Dune", None), ("Beowulf", None)}
    assert library.rows("Book", "title", "author") == expected


def test_a_cell_may_list_people_as_prose_does(library):
    imported(library, [["Title", "Speaker"], ["Emma", "Ann Lee, Bo Wu and Cy Ng et al."]])
    with library.store.snapshot() as view:
        assert [book.facts["speaker"] for book in view.entities("Book")] == [["Ann Lee", "Bo Wu", "Cy Ng"]]


@pytest.mark.parametrize(
    ("name", "value", "number_format", "expected"),
    [
        ("weight", 500, '0"g"', "0.5"),
        ("cost", 3.5, '0.0"万"', 35000),
        ("cost", 12000, '0!.0,"万"', 12000),
        ("cost", 0.125, "0.0%_);(0.0%)", "12.5"),
        ("cost", 12.5, r"0.0\%", "12.5"),
        ("cost", -5.5, '_("$"* #,##0.00_);[Red]("$"* #,##0.00)', "-5.5"),
        ("cost", -5, "[$€-2] #,##0", "-5"),
        ("code", 12, '"INV-"0000', "INV-0012"),
        ("code", 21341234, "00000-0000", "02134-1234"),
        ("published", datetime(2019, 3, 1), "mmm-yy", "2019-03"),
        ("published", datetime(2019, 3, 1), "[$-x-sysdate]dddd, mmmm dd, yyyy", "2019-03-01"),
        ("published", 2019.1, "0.00", "2019-10"),
    ],
)
def test_a_cell_means_what_its_format_shows(library, name, value, number_format, expected):
    imported(library, [["Title", name], ["Emma", value]], number_format=number_format)
    assert library.rows("Book", name) == {(expected,)}


@pytest.mark.parametrize(
    "head", [[["单位：万元、g"], ["Title", "Cost", "Weight"]], [["Title", "Cost", "Weight"], [None, "万元", "(g)"]]]
)
def test_a_unit_may_stand_above_or_under_the_header(library, head):
    assert imported(library, [*head, ["Emma", 2, 500]]).left_out == []
    assert library.rows("Book", "cost", "weight") == {(20000, "0.5")}


@pytest.mark.parametrize(("cell", "cause"), [("=A2", "formula with no result"), ("9.78014E+12", "a longer value")])
def test_a_value_that_the_file_has_lost_is_named(library, cell, cause):
    [message] = imported(library, [["Title", "Code"], ["Emma", cell]]).left_out
    assert cause in message
    assert library.rows("Book", "title", "code") == {("Emma", None)}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([HEADER, EMMA, [], ["Branch", "Manager", "Phone"], ["North", "Ann", 1234]], ":4: Another table"),
        ([*zip(HEADER, EMMA, DUNE, strict=True)], "run down a column"),
    ],
)
def test_a_sheet_that_is_not_one_list_is_refused(library, rows, cause):
    with pytest.raises(KbError, match=cause):
        imported(library, rows)
    assert library.rows() == set()
