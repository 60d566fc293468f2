"""Lists whose markup does not give each record an element of its own, or hides how many there are."""

from itertools import cycle, pairwise

import pytest

from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import Field, Rule, Wrapper
from tests.discovery.kit import BOOKS, PEOPLE, SHELF, TITLES, document_of, each, only, owl, page

RULINGS = owl(
    "Ruling",
    "ruling",
    ":case",
    case="string @name; case name, case; Roe v. Acme Corp.",
    number="string many @identifier; docket number; 19-1234",
    date="date @datePublished; date, filed",
)
FIRMS = ["Alder Works", "Birch & Sons", "Cedar Freight", "Dale Paving", "Elm Services", "Fir Marine", "Glen Roofing"]
FIRMS += ["Hazel Mills", "Ivy Supply Co", "Juniper Lines", "Kale Farms", "Larch Steel"]
DAYS = [20, 20, 19, 18, 18, 18, 18, 17, 17, 17, 16, 16]
APPEALS = [
    {"case": firm, "number": str(61208 + 137 * place), "date": f"March {day}, 2024"}
    for place, (firm, day) in enumerate(zip(FIRMS, DAYS, strict=True))
]
LINK = '<a href="/o.pdf">{case}</a>'


def rulings(content):
    return page(f"<div id=main><h1>Recent rulings</h1>{content}</div>")


def by_day(group, item, between=""):
    """The days take turns with the forms in `group`, which "|" parts."""
    days = dict.fromkeys(row["date"] for row in APPEALS)
    items = {day: between.join(item.format(**row) for row in APPEALS if row["date"] == day) for day in days}
    return "".join(form.format(date=day, items=items[day]) for day, form in zip(days, cycle(group.split("|"))))


def in_pairs(cells, rows=APPEALS):
    return "".join(f"<tr>{each(cells, rows[place : place + 2])}</tr>" for place in range(0, len(rows), 2))


def day_cells(cell):
    firsts = [place for place, day in enumerate(DAYS) if day not in DAYS[:place]]
    return "".join(
        f"<tr><td>{row['date'] * (place in firsts)}</td>{cell.format(**row)}</tr>" for place, row in enumerate(APPEALS)
    )


ITEM = "<li><a href=/o>{number}</a> {case}</li>"
DAY_ROW = "<tr><td>{date}</td><td>{items}</td></tr>"
LAYOUTS = {
    "unclosed divs": each(f"<div class=item><h3>{LINK}</h3><p>{{number}}</p><p>{{date}}</p>", APPEALS),
    "unclosed boxes of boxes": each(f"<div class=item><div><h3>{LINK}</h3><p>{{number}}<p>{{date}}</div>", APPEALS),
    "one unclosed div": "".join(
        f"<div class=item><h3>{LINK}</h3><p>{{number}}</p><p>{{date}}</p>{'</div>' * (n != 3)}".format(**row)
        for n, row in enumerate(APPEALS)
    ),
    "unclosed fonts": each("<font size=2><b>{case}</b>, <a href=/o>{number}</a> ({date})<br>", APPEALS),
    "plain divs in turn": each("<div>{number}</div><div>{case}</div><div>{date}</div>", APPEALS),
    "plain spans in turn": f"<p>{each('<span>{number}</span><span>{case}</span><span>{date}</span>', APPEALS)}</p>",
    "numbered classes": "".join(
        f"<div class=r{n}><b class=a{n}>{row['case']}</b><p class=b{n}>{row['number']}<p class=c{n}>{row['date']}</div>"
        for n, row in enumerate(APPEALS)
    ),
    "lines in a day's cell": f"<table>{by_day(DAY_ROW, '{number} ' + LINK, '<br>')}</table>",
    "lines under a header": f"<table><tr><th>Date<th>Rulings</tr>{by_day(DAY_ROW, '{number} ' + LINK, '<br>')}</table>",
    "lines that start before their link": f"<p>{by_day('<b>{date}</b><br>{items}', '{number} ' + LINK + '<br>')}</p>",
    "headings of several kinds": by_day("<h3>{date}</h3><ul>{items}</ul>|<p><b>{date}</b></p><ul>{items}</ul>", ITEM),
    "boxes of several kinds": by_day(
        "<h3>{date}</h3><ul>{items}</ul>|<h3>{date}</h3><ol>{items}</ol>|"
        "<div><h3>{date}</h3><ul class=b>{items}</ul></div>",
        ITEM,
    ),
    "a day's paragraph": by_day("<p><b>{date}</b>: {items}</p>", LINK + " ({number})", "; "),
    "items under a sentence": by_day("<p>These were filed on {date}:</p><ol>{items}</ol>", "<li>{case} - {number}"),
    "a serial number beside a date": each("<a class=file href=/o>{number} {case} {date}</a>", APPEALS),
    "blocks under one header": "<table><tr>"
    + "<th>Docket number<th>Case<th>Date" * 2
    + f"{in_pairs('<td>{number}<td>{case}<td>{date}')}</table>",
    "closed tabs": "".join(
        f'<div class="tab-pane" style="display: {"none" if start else "block"}">'
        f"{each(f'<p>{{number}}<br>{LINK}<br>{{date}}</p>', APPEALS[start : start + 4])}</div>"
        for start in (0, 4, 8)
    ),
}
NAMES_AND_DATES = {
    "rows beside much text": f"<table>{each('<tr><td>{case}<td>{date}', APPEALS)}</table>"
    + f"<p>{'These are posted as a convenience, and may be revised. ' * 15}</p>",
    "a message in the table's foot": "<table><thead><tr><th>Case<th>Date</thead>"
    f"<tfoot><tr><td colspan=2>No matching records found</tfoot>{each('<tr><td>{case}<td>{date}', APPEALS)}</table>",
    "two in a row": f"<table>{in_pairs(f'<td>{LINK}<td>{{date}}')}</table>",
    "one line": f"<p>{each(LINK + ' ({date}) ', APPEALS)}</p>",
    "a date in a day's first row": f"<table>{day_cells(f'<td>{LINK}')}</table>",
    "items in a day's cell": "<table><tr><th>Date<th>Case</tr>"
    f"{by_day('<tr><td>{date}<td><ul>{items}</ul>', f'<li>{LINK}')}</table>",
    "dates among the paragraphs": f"<div>{by_day('<b>{date}</b><br><br>{items}', LINK + '<br><br>')}</div>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_record_is_read_once_with_its_own_values(read, layout):
    assert read(RULINGS, rulings(LAYOUTS[layout])) == APPEALS


@pytest.mark.parametrize("layout", NAMES_AND_DATES)
def test_names_and_dates_suffice_under_a_heading_that_names_the_class(read, layout):
    assert read(RULINGS, rulings(NAMES_AND_DATES[layout])) == only("case date", APPEALS)


@pytest.mark.parametrize(
    "content",
    [
        each("<span>{title}</span><span>{author}</span><span>{price}</span>"),
        "<div>Title</div><div>Author</div><div>Price</div>"
        + each("<div>{title}</div><div>{author}</div><div>{price}</div>"),
        "<p>All are in stock.</p>" + each("<p>{title}</p><p>{author}</p><p>{price}</p><p>&nbsp;</p>"),
    ],
    ids=["a grid", "under titles", "between empty paragraphs"],
)
def test_prices_show_where_like_elements_start_a_record(read, content):
    found = read(BOOKS, page(f"<h1>New books</h1><div class=grid>{content}</div>"))
    assert only("title price", found) == only("title price")


@pytest.mark.parametrize(("copies", "after"), [(1, "<p>Prices may change</p>"), (30, "")], ids=["a note", "long"])
def test_like_elements_stay_in_step_however_their_series_ends(read, copies, after):
    rows = [row | {"title": f"{row['title']} {PEOPLE[n % 6][:2]}"} for n, row in enumerate(SHELF * copies)]
    content = each("<p>{title}</p><p>{author}</p><p>{price}</p>", rows) + after
    found = read(BOOKS, page(f"<h1>New books</h1><div class=grid>{content}</div>"))
    assert only("title price", found) == only("title price", rows)


def test_a_record_may_be_named_as_its_heading_is():
    ways = Field("city", above="//h2"), Field("name")
    found = apply_wrapper(Wrapper((Rule("Station", ways, "//li"),)), document_of("<h2>Oslo</h2><li>Oslo<li>Nydalen"))
    assert [one.raw["name"] for one in found.records] == [("Oslo",), ("Nydalen",)]


@pytest.mark.parametrize(
    "record",
    [
        "<font size=2><b>{case}</b>, <a href=/o>{number}</a> ({date})<br>",
        f"<div>{LINK}</div><div>{{number}}</div><div>{{date}}</div>",
    ],
    ids=["deep", "wide"],
)
def test_discovery_writes_no_path_that_a_long_page_refuses(read, record):
    rows = [row | {"case": f"Roe v. {row['case']}", "number": f"21-{1000 + n}"} for n, row in enumerate(APPEALS * 70)]
    assert read(RULINGS, rulings(each(record, rows))) == rows


def test_sections_that_were_typed_with_other_tags_are_one_list(read):
    rows = [row | {"number": f"24-{row['number'][1:]}"} for row in APPEALS]
    line = LINK + ", {number}, {date}"
    content = each(f"<p>{line}</p>", rows[:4]) + each(f"<div>{line}</div>", rows[4:8])
    assert read(RULINGS, rulings(f"{content}<ul>{each(f'<li>{line}', rows[8:])}</ul>")) == rows


def test_a_further_link_is_no_further_code(read):
    reheard = ITEM.replace("</li>", "<br><a href=/r>Order on rehearing</a>")
    found = read(RULINGS, rulings(f"<ul>{each(ITEM, APPEALS[:-1])}{each(reheard, APPEALS[-1:])}</ul>"))
    assert [one["number"] for one in found] == [row["number"] for row in APPEALS]


def test_a_repeated_header_may_title_the_two_ends_of_one_record(read):
    legs = owl(
        "Leg", "leg", ":start", start="string; station", leaves="time; time", end="string; station", ends="time; time"
    )
    rows = [
        {"start": a, "leaves": f"0{n}:15", "end": b, "ends": f"1{n}:40"} for n, (a, b) in enumerate(pairwise(FIRMS[:6]))
    ]
    table = (
        f"<table><tr>{'<th>Station<th>Time' * 2}{each('<tr><td>{start}<td>{leaves}<td>{end}<td>{ends}', rows)}</table>"
    )
    assert [sorted(one.values()) for one in read(legs, page(table))] == [sorted(row.values()) for row in rows]


def test_an_entry_of_a_menu_is_not_the_value_of_the_one_before(read):
    entries = ["News", "Shops", "Authors", "Gift Cards", "Events", "Help", "Jobs"]
    menu = "".join(f"<li><a href=/x>{entry}</a>" for entry in entries)
    content = f"<ul>{menu}</ul><h1>{TITLES[0]}</h1><p>Price: $12.50</p><p>ISBN: {SHELF[0]['isbn']}</p>"
    assert read(BOOKS, page(content, TITLES[0])) == only("title price isbn", SHELF[:1])
