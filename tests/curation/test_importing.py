from datetime import date

import openpyxl
import pytest

from kb_builder.errors import KbError
from tests.store.rail import ONTOLOGY, PREFIXES, declare, open_base, record, stops, train

STATIONS = {
    "北京": {"name": "北京", "opened": "1959-09-15", "area": "1234.5"},
    "Köln": {"name": "Köln", "opened": "1859-12-05"},
}


@pytest.fixture
def base(tmp_path):
    with open_base(tmp_path) as opened:
        yield opened


def saved(base, text, name="rows.csv", encoding="utf-8"):
    (base.root / name).write_bytes(text.encode(encoding))
    return base.root / name


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,opened,area\n北京,1959-09-15,1234.5\nKöln,1859-12-05,\n", "utf-8"),
        (
            "Stations, 2030\r\n\r\n站名：,Opening Date,Area\r\n"
            '北京,1959年9月15日,"1,234.50"\r\n,,\r\nKöln,"Dec 5, 1859",--',
            "utf-8-sig",
        ),
        ("Name;Opened;Area\n北京;15.09.1959;1.234,5\nKöln;05.12.1859;\n---;---;---\n", "utf-8"),
        ("车站\topened\tarea\n北京\t15/09/1959\t1234.5\nKöln\t05/12/1859\t\n", "utf-16"),
    ],
)
def test_sheet_gives_the_same_entities_however_it_was_saved(base, text, encoding):
    imported = base.import_file(saved(base, text, encoding=encoding))
    assert (base.table("Station"), imported.ignored, imported.left_out) == (STATIONS, [], [])


def test_a_ditto_mark_stands_for_the_value_above(base):
    base.import_file(saved(base, "name,area\n北京西,12.5\n北京南,同上\n北京北,〃\n"), "Station")
    assert [station.get("area") for station in base.table("Station").values()] == ["12.5"] * 3


@pytest.mark.parametrize(("name", "encoding"), [("茅台", "gbk"), ("臺北", "big5"), ("Łódź", "windows-1250")])
def test_named_encoding_is_used_in_place_of_a_guess(base, name, encoding):
    base.import_file(saved(base, f"name\n{name}\n", encoding=encoding), "Station", encoding=encoding)
    assert set(base.table("Station")) == {name}


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "rows.csv:3: This line is not in"), ("gkb", "no encoding")]
)
def test_wrong_encoding_is_named_and_nothing_is_stored(base, encoding, message):
    with pytest.raises(KbError, match=message):
        base.import_file(saved(base, "name\nOslo\n北京\n", encoding="gbk"), "Station", encoding=encoding)
    assert base.table("Station") == {}


def test_file_too_long_to_hold_is_refused_before_it_is_read(base):
    with pytest.raises(KbError, match=r"rows\.csv: .* limit of 1,048,576 lines"):
        base.import_file(saved(base, "name\n" + "Oslo\n" * (2**20 + 1)))
    assert base.table("Station") == {}


def test_workbook_cells_keep_their_types(base):
    book = openpyxl.Workbook()
    for row in (["Stations"], [], ["name", "opened", "area"], ["北京", date(1959, 9, 15), 1.234]):
        book.active.append(row)
    book.save(base.root / "book.xlsx")
    base.import_file(base.root / "book.xlsx")
    assert base.table("Station") == {"北京": STATIONS["北京"] | {"area": "1.234"}}


def test_many_values_come_in_one_cell_or_on_several_rows(base):
    base.import_file(saved(base, "车次,amenity\nG1,wifi; bar\nG1,bed\n"))
    assert base.table("Train") == {"G1": {"number": "G1", "amenity": "bar; bed; wifi"}}
    assert base.find("Train", "G1").class_name == "Train"


def test_bad_rows_are_named_by_line_and_the_rest_is_stored(base):
    path = saved(base, "number,fare,colour\nG1,5,red\n,6,\nG3,cheap,\n")
    imported = base.import_file(path)
    assert [message.removeprefix(str(path))[:4] for message in imported.left_out] == [":3: ", ":4: "]
    assert (set(base.table("Train")), imported.ignored) == ({"G1", "G3"}, ["colour"])
    assert base.why("Train", "G1", "fare")[0].sources[0].url == f"{path} line 2"
    base.undo(imported.outcome.edit)
    assert base.entities() == []


def test_dates_that_the_column_does_not_settle_need_a_locale(base):
    path = saved(base, "name,opened\nA,05/03/2019\n")
    assert "05/03/2019" in base.import_file(path).left_out[0]
    base.import_file(path, locale="en-GB")
    assert base.value("Station", "A", "opened") == "2019-03-05"


def test_unknown_key_column_is_explained_and_can_be_named(base):
    path = saved(base, "train,no.,station\nG1,1,A\n")
    with pytest.raises(KbError, match=r"rows\.csv:1: No column gives sequence.*no\."):
        base.import_file(path)
    base.import_file(path, columns={"no.": "sequence"})
    assert base.value("Stop", "G1 · 1", "station") == "A"


def test_class_is_asked_for_when_the_titles_fit_two(base):
    base.use(
        ONTOLOGY + ":City a owl:Class ; owl:hasKey ( :title ) .\n" + declare("title", "City", "xsd:string", "name")
    )
    with pytest.raises(KbError, match="--class"):
        base.import_file(saved(base, "name\nA\n"))
    base.import_file(saved(base, "name\nA\n", "stations.csv"))
    assert set(base.table("Station")) == {"A"}


@pytest.mark.parametrize("format", ["nt", "ttl", "jsonld", "rdfxml"])
def test_rdf_export_imported_into_an_empty_workspace_gives_the_same_entities(base, format):
    ontology = ONTOLOGY + declare("busiest", "Station", ":Stop") + declare("partner", "Train", ":Train")
    base.use(ontology)
    first = train("007", fare="1.234", departure="8:05", amenity=["a; b", 'say "hi"'], partner="Z9")
    sleeper = record("Sleeper", number="Z9", partner="007", fare="0.5")
    station = record("Station", 0, name="北京", opened="June 2010", busiest="2")
    base.answer("page", [first, sleeper, station, *stops("北京", "B", parent=0)])
    base.correct("Stop", "007,1", wait="2h 15m")
    file = base.root / f"all.{format.removesuffix('xml')}"
    base.export(file, format)
    with open_base(base.root / "empty", ontology=ontology) as empty:
        assert empty.import_file(file).left_out == []
        assert empty.entities() == base.entities()


def test_rdf_written_by_hand_is_named_by_labels(base):
    text = (
        PREFIXES
        + '[] a :Train ; :number "G1" ; :origin :x, :New_York ; :colour "red" . :x a :Station ; rdfs:label "A" .'
    )
    imported = base.import_file(saved(base, text, "facts.ttl"))
    assert base.table("Train") == {"G1": {"number": "G1", "origin": "A"}}
    assert imported.ignored == ["http://example.org/rail#colour"]
