import csv
import io
import json
from datetime import datetime

import openpyxl
import pytest
import rdflib
from lxml import etree

from kb_builder.errors import KbError
from kb_builder.query.export import workbooks
from tests.query.library import AWKWARD, NS, empty_library, record

RDFLIB_NAMES = {"nt": "nt", "ttl": "turtle", "jsonld": "json-ld", "rdfxml": "xml"}


def exported(workspace, *arguments, **options):
    workspace.export(out := io.BytesIO(), *arguments, **options)
    return out.getvalue()


def graph_of(workspace, name, **options):
    return rdflib.Graph().parse(data=exported(workspace, name, **options), format=RDFLIB_NAMES[name])


def test_n_triples_hold_each_stated_fact_once_as_it_is_stored(library):
    lines = exported(library, "nt").decode().splitlines()
    assert len(lines) == len(set(lines)) == 8 + 26
    assert sum('"PT29H11M"^^<http://www.w3.org/2001/XMLSchema#duration>' in line for line in lines) == 1
    assert (None, rdflib.URIRef(NS + "title"), rdflib.Literal(AWKWARD)) in graph_of(library, "nt")


@pytest.mark.parametrize("name", ["ttl", "jsonld", "rdfxml"])
def test_every_rdf_format_holds_the_same_graph(library, name):
    assert set(graph_of(library, name)) == set(graph_of(library, "nt"))


def test_the_entailed_export_is_what_queries_see(library):
    everything = graph_of(library, "ttl", entailed=True)
    assert set(everything) == set(library.sparql("CONSTRUCT WHERE { ?s ?p ?o }").graph())
    assert set(everything) > set(graph_of(library, "nt"))
    assert len(set(graph_of(library, "nt", class_name="Work", entailed=True).subjects())) == 3


@pytest.mark.parametrize("entailed", [False, True])
@pytest.mark.parametrize(("name", "suffix"), [("nt", "nt"), ("ttl", "ttl"), ("jsonld", "jsonld"), ("rdfxml", "rdf")])
def test_an_rdf_export_imports_as_the_same_entities(library, tmp_path, name, suffix, entailed):
    library.export(file := tmp_path / f"base.{suffix}", name, entailed=entailed)
    with empty_library(tmp_path / "new") as new:
        new.import_file(file)
        assert set(graph_of(new, "nt", entailed=entailed)) == set(graph_of(library, "nt", entailed=entailed))


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_a_sheet_imports_as_the_same_entities(library, tmp_path, name):
    library.export(file := tmp_path / f"books.{name}", name, "Book")
    with empty_library(tmp_path / "new") as new:
        new.import_file(file, "Book")
        assert exported(new, "nt", "Book") == exported(library, "nt", "Book")


def test_json_lines_are_typed_and_show_links_as_key_text(library):
    records = {found["code"]: found for found in map(json.loads, exported(library, "jsonl", "Work").splitlines())}
    assert records["002"].pop("@id").startswith("urn:kb:entity:")
    assert records["002"] == {
        "@type": "Book",
        "code": "002",
        "title": AWKWARD,
        "price": -7,
        "published": "2008",
        "author": ["Bo Wu"],
    }
    assert records["003"]["@type"] == "Work"


@pytest.mark.parametrize(("class_name", "entities"), [("Book", 5), (None, 8)])
def test_xml_nests_parts_in_the_order_of_their_keys(library, class_name, entities):
    root = etree.fromstring(exported(library, "xml", class_name))
    assert root.xpath("Book[code='001']/Chapter/number/text()") == ["1", "2", "10"]
    assert root.xpath("Book[code='002']/title/text()") == [AWKWARD]
    assert len(root.xpath("//@id")) == len(set(root.xpath("//@id"))) == entities


def test_csv_marks_formulas_as_text_and_leaves_numbers(library):
    body = exported(library, "csv", "Work")
    rows = {row["code"]: row for row in csv.DictReader(io.StringIO(body.decode("utf-8-sig")))}
    assert body.startswith(b"\xef\xbb\xbf")
    assert (rows["002"]["title"], rows["002"]["price"]) == ("'" + AWKWARD, "-7")
    assert rows["001"]["author"] == "Ann Lee\nBo Wu"


def test_a_workbook_has_typed_cells_and_no_formula(library):
    book = openpyxl.load_workbook(io.BytesIO(exported(library, "xlsx")))
    header, *rows = book["Book"].values
    first = next(dict(zip(header, row, strict=True)) for row in rows if "001" in row)
    assert sorted(book.sheetnames) == ["Book", "Chapter", "Person", "Work"]
    assert (first["price"], first["published"], first["inPrint"]) == (12.5, datetime(2019, 3, 5), True)
    assert [cell.data_type for row in book["Book"] for cell in row if cell.value == AWKWARD] == ["s"]


def test_text_that_looks_like_a_workbooks_own_markup_stays_text(own_library):
    own_library.add_records([record("Work", code="odd", title="<r><t>a</t> & b</r>")], "odd")
    book = openpyxl.load_workbook(io.BytesIO(exported(own_library, "xlsx", "Work")))
    assert any("<r><t>a</t> & b</r>" in row for row in book["Work"].values)


def test_a_full_sheet_goes_on_in_another(library, monkeypatch):
    monkeypatch.setattr(workbooks, "EXCEL_ROWS", 3)
    book = openpyxl.load_workbook(io.BytesIO(exported(library, "xlsx", "Chapter")))
    assert [sheet.max_row for sheet in book] == [3, 2]


@pytest.mark.parametrize("name", ["nt", "ttl", "jsonld", "rdfxml"])
def test_an_empty_base_is_an_empty_graph(tmp_path, name):
    with empty_library(tmp_path) as workspace:
        assert len(graph_of(workspace, name)) == 0


@pytest.mark.parametrize(
    ("name", "class_name", "message"),
    [
        ("csv", None, "holds one class"),
        ("csv", "Bok", 'Did you mean "Book"'),
        ("xls", "Book", 'Did you mean "xlsx"'),
        ("xlsx", "Work", "longer than the 32,767 characters"),
    ],
)
def test_a_failed_export_leaves_the_old_file(own_library, tmp_path, name, class_name, message):
    own_library.add_records([record("Work", code="long", title="x" * 40_000)], "long")
    (tmp_path / "out").mkdir()
    (file := tmp_path / "out" / "old").write_text("kept")
    with pytest.raises(KbError, match=message):
        own_library.export(file, name, class_name)
    assert [path.read_text() for path in file.parent.iterdir()] == ["kept"]


def test_chosen_entities_come_in_the_order_given(library):
    ids = [library.find("Work", code).id for code in ("003", "001")]
    lines = exported(library, "jsonl", "Work", ids=[*ids, "gone"]).splitlines()
    assert [json.loads(line)["code"] for line in lines] == ["003", "001"]
    assert exported(library, "nt", "Work", ids=[]) == b""


def test_a_property_that_rdf_xml_cannot_spell_is_refused(library):
    with pytest.raises(KbError, match="does not end in an XML name"):
        library.write_answer("CONSTRUCT { <urn:a> <urn:价格(元)> 1 } {}", io.BytesIO(), "rdfxml")
