import csv
import io
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.errors import KbError
from kb_builder.files.sheets import read_sheet


def is_title(text):
    return text in ("name", "price", "名称")


@pytest.fixture
def read(tmp_path):
    def read(body, name="rows.csv"):
        (tmp_path / name).write_bytes(body.encode() if isinstance(body, str) else body)
        return read_sheet(tmp_path / name, is_title)

    return read


@pytest.mark.parametrize(
    "body",
    [
        'name,price\n"Lee, Ann",007\nBo,\n',
        "name;price\r\nLee, Ann;007\r\nBo\r\n",
        "name\tprice\rLee, Ann\t007\rBo\t\r".encode("utf-16"),
        '\ufeffPrices, in May, by shop\n\nname, price,,\n,,,\n"Lee, Ann", "007",,\nname,price\nBo,,,',
        'sep=;\nname;price\nLee, Ann;="007"\nBo;\n',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(read, body):
    sheet = read(body)
    assert (sheet.titles, [row.cells for row in sheet.rows]) == (("name", "price"), [("Lee, Ann", "007"), ("Bo", "")])


def test_rows_keep_the_line_on_which_they_start(read):
    sheet = read('Title\n\nname,price\n"two\nlines",1\n\nlast,2')
    assert (sheet.header_line, [row.line for row in sheet.rows]) == (3, [4, 7])


def test_a_closing_total_is_left_out_but_a_row_named_total_is_not(read):
    assert len(read("name,price\nAnn,1.5\nBo,2\nTotal,3.50").rows) == 2
    assert len(read("name,price\nShell,1.5\nBP,2\nTotal,1.7").rows) == 3


def test_one_column_is_not_cut_at_its_commas(read):
    assert [row.cells for row in read("name\nLee, Ann\nBo").rows] == [("Lee, Ann",), ("Bo",)]


@pytest.mark.parametrize(
    ("body", "name", "expected"),
    [
        ("name,price\nAnn,1,234\n", "a.csv", r"a\.csv:2: This row has 3 cells"),
        ('name,price\nAnn,1\n"Bo,2\nCy,3\n', "a.csv", r"a\.csv:3: A quotation mark"),
        ('name,price\n"Bo,2\n"Cy",3\n', "a.csv", r"a\.csv:2: A quotation mark"),
        ("\n,,\n", "a.csv", "no rows"),
        ("name,price", "a.xlsx", "not an .xlsx workbook"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(read, body, name, expected):
    with pytest.raises(KbError, match=expected):
        read(body, name)


def test_excel_cells_become_text_that_reads_one_way(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    data = book.create_sheet("Data")
    cells = [date(2019, 3, 5), datetime(2019, 3, 5, 8, 5), time(8, 5), timedelta(hours=29), 0.1 + 0.2, True, 651, 0.25]
    for row in (["A report"], [], ["name", "price", *"cdefgh"], cells):
        data.append(row)
    data["G4"].number_format, data["H4"].number_format = "000000", "0%"
    book.save(tmp_path / "book.xlsx")
    assert [row[:2] for row in read_sheet(tmp_path / "book.xlsx", is_title).rows] == [
        (4, ("2019-03-05", "2019-03-05T08:05:00", "08:05:00", "29:00:00", "0.3", "true", "000651", "25%"))
    ]
    with pytest.raises(KbError, match='Did you mean "Data"'):
        read_sheet(tmp_path / "book.xlsx", is_title, "data")


@given(st.lists(st.tuples(*[st.text('a1,;"\t\n 中', max_size=6).map(lambda t: f"x{t}x")] * 2)), st.sampled_from(",;\t"))
def test_any_rows_survive_being_written(tmp_path_factory, rows, separator):
    out, path = io.StringIO(), tmp_path_factory.mktemp("s") / "rows.csv"
    csv.writer(out, delimiter=separator).writerows([("name", "price"), *rows])
    path.write_bytes(out.getvalue().encode("utf-8-sig"))
    assert [row.cells for row in read_sheet(path, is_title).rows] == rows
