import pytest

from tests.discovery.kit import BOOKS, SHELF, TRAINS, only, page

ROWS = only("title published isbn")
LINES = {"paragraphs": ("<p>", "</p>"), "items": ("<li>", "</li>")}


def detail_pages(rows, line):
    opening, closing = LINES[line]
    boxes = ["".join(opening + text + closing for text in list(row.values())[1:]) for row in rows]
    return [
        page(f"<h1>{row['title']}</h1><div class=facts>{box}</div>", f"{row['title']} - Books")
        for row, box in zip(rows, boxes, strict=True)
    ]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("odd", range(len(SHELF)))
def test_a_missing_line_shifts_no_value(read, line, odd):
    rows = [only("title isbn", [row])[0] if n == odd else row for n, row in enumerate(ROWS)]
    assert read(BOOKS, *detail_pages(rows, line)) == rows


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("odd", range(len(SHELF)))
def test_an_added_line_shifts_no_value(read, line, odd):
    rows = [{"title": "", "note": "Staff pick"} | row if n == odd else row for n, row in enumerate(ROWS)]
    assert read(BOOKS, *detail_pages(rows, line)) == ROWS


@pytest.mark.parametrize("lead", ["", "<b>Timetable</b>"])
def test_one_time_is_not_read_as_two_properties(read, lead):
    rows = [
        {"number": f"G{n}1", "departure": f"0{n}:15", "arrival": f"1{n}:40", "fare": f"¥{n}90.5"} for n in range(1, 7)
    ]
    content = (
        lead + "<h1>{number}</h1><div class=i><span>{departure}</span> <span>{arrival}</span> <span>{fare}</span></div>"
    )
    assert read(TRAINS, *(page(content.format(**row), f"{row['number']} - Trains") for row in rows)) == rows


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize(("box", "record", "part"), [("div", "div", "div"), ("ul", "li", "p"), ("table", "tr", "td")])
@pytest.mark.parametrize("extra", ["<img src=/cover.png>", "Staff pick"])
def test_an_optional_part_shifts_no_value_in_a_list_without_classes(read, box, record, part, extra, place):
    items = ""
    for number, row in enumerate(SHELF):
        parts = [f"<a href=/b/{number}>{row['title']}</a>", row["author"], row["published"], row["price"]]
        parts[place:place] = [extra] * (number in (1, 4))
        items += f"<{record}>{''.join(f'<{part}>{text}</{part}>' for text in parts)}</{record}>"
    assert read(BOOKS, page(f"<h1>Books</h1><{box}>{items}</{box}>")) == only("title author published price")


def test_a_labelled_value_is_not_found_by_counting_from_the_end(read):
    rows = only("title author published price")
    del rows[1]["author"], rows[4]["author"]
    lines = ["".join(f"<div><div>{name}</div><div>{text}</div></div>" for name, text in row.items()) for row in rows]
    assert read(BOOKS, page(f"<h1>Books</h1><div>{''.join(f'<div>{one}</div>' for one in lines)}</div>")) == rows
