"""Records that lack a value which the others have, or have more in them."""

from tests.discovery.kit import DATES, POSTS, SHELF, TRAINS, each, only, owl, page
from tests.discovery.test_tables import RUNS

NOTICES = [
    "Council approves the new budget after a long debate",
    "Library to close for three days during the move",
    "Volunteers sought for the spring mentoring programme",
    "New parking arrangements start at the end of the month",
    "Annual report of the harbour board is now available",
    "Swimming pool opens earlier on weekdays this summer",
]
DATED = [{"title": title, "date": date} for title, date in zip(NOTICES, DATES, strict=True)]
LINE = "<a href=/p>{title}</a> <span>{date}</span>"


def posts(items):
    return page(f"<h1>Posts</h1><ul class=posts>{items}</ul>", "Posts")


def test_a_headline_without_a_date_is_still_a_record(read):
    rows = [{"title": title} | ({"date": DATES[n]} if n in (1, 2, 5) else {}) for n, title in enumerate(NOTICES)]
    items = "".join(f"<li><a href=/p>{row['title']}</a> <span>{row.get('date', '')}</span>" for row in rows)
    assert only("title date", read(POSTS, posts(items))) == rows


def grid(rows):
    head = "<div class=row><span>车次</span><span>出发站</span><span>到达站</span><span>票价</span></div>"
    body = ("".join(f"<span class=c-{key[-2:]}>{text}</span>" for key, text in row.items()) for row in rows)
    return page(f"<div class=grid>{head}{''.join(f'<div class=row>{cells}</div>' for cells in body)}</div>")


def test_a_row_of_divs_that_leaves_a_cell_out_keeps_the_rest_in_their_columns(read):
    gone = ["origin", "", "destination", ""]
    rows = [{key: text for key, text in row.items() if key != name} for row, name in zip(RUNS, gone, strict=True)]
    assert read(TRAINS, grid(rows)) == rows


def test_a_further_cell_in_a_row_of_divs_shifts_nothing(read):
    assert read(TRAINS, grid([*RUNS[:2], {"badge": "热门"} | RUNS[2], RUNS[3]])) == RUNS


def test_a_former_price_beside_only_some_prices_is_left_out_of_them(read):
    goods = owl("Product", "product", ":name", name="string @name; name", price="decimal @price; price")
    rows = [{"name": name, "price": f"${n + 11}.99"} for n, name in enumerate(NOTICES)]
    shown = [row | {"price": row["price"] + " $39.99" * (n == 1)} for n, row in enumerate(rows)]
    cards = each("<li><h3><a href=/p>{name}</a></h3><div class=price>{price}</div>", shown)
    assert read(goods, page(f"<ul>{cards}</ul>", "Products")) == rows


def test_meetings_with_no_names_of_their_own_are_not_one_meeting(read):
    meetings = owl(
        "Meeting",
        "meeting",
        ":title :date",
        title="string @name; title; Board Meeting",
        date="date @startDate; date",
        time="time; time",
        place="string @location; location; 12 Main St., Room 4",
    )
    rows = [
        {"date": date, "time": f"{n + 3}:00 PM"} | ({"place": f"{n + 11} Elm St., Room 4"} if n % 2 == 0 else {})
        for n, date in enumerate(DATES)
    ]
    boxes = ("".join(f"<div class={key}>{text}</div>" for key, text in row.items()) for row in rows)
    content = "<h1>Board Meeting</h1><div>" + "".join(f"<div class=entry>{box}</div>" for box in boxes) + "</div>"
    assert only("date time", read(meetings, page(content, "Board Meeting"))) == only("date time", rows)


def test_a_category_before_only_some_headlines_is_not_taken_for_them(read):
    shown = [row | {"lead": "<a href=/c>[Local]</a> " * (n in (1, 4))} for n, row in enumerate(DATED)]
    items = each("<li>{lead}<a href=/p>{title}</a> <span>{date}</span>", shown)
    assert only("title date", read(POSTS, posts(items))) == DATED


def test_words_that_a_search_has_marked_stay_in_the_headline_whatever_their_class(read):
    shown = [row | {"title": row["title"].replace(" the ", " <span class=H>the</span> ")} for row in DATED]
    items = each("<li><h3><a href=/p>{title}</a></h3><span>{date}</span>", shown)
    assert only("title date", read(POSTS, posts(items))) == DATED


def test_related_items_below_each_headline_do_not_take_its_place(read):
    rows = [{"title": title} for title in NOTICES]
    related = each("<li><a href=/r>{title} in {{n}} parts</a> <span>{published}</span>", SHELF[:3])
    items = "".join(
        f"<div class=story><h3><a href=/p>{row['title']}</a></h3><ul class=more>{related.format(n=n + 2)}</ul></div>"
        for n, row in enumerate(rows)
    )
    assert only("title", read(POSTS, page(f"<h1>Posts</h1><div>{items}</div>", "Posts"))) == rows


def test_a_record_that_is_laid_out_for_two_sizes_of_screen_is_read_once(read):
    items = each(f"<li><div class=hidden-xs>{LINE}</div><div class=visible-xs>{LINE}</div>", DATED)
    assert only("title date", read(POSTS, posts(items))) == DATED


def test_a_scripts_unfilled_template_is_no_record(read):
    items = each(f"<li>{LINE}", [*DATED, {"title": "{{ item.title }}", "date": "{{ item.date }}"}])
    assert only("title date", read(POSTS, posts(items))) == DATED


def test_a_source_that_leads_each_record_is_not_its_headline(read):
    sources = ["Northway Media Group", "Harbor Daily Desk", "Acme Picks Team", "Valley Online Staff"]
    rows = [row | {"title": f"{row['title']}, as the town clerk told our reporter on the telephone"} for row in DATED]
    shown = [row | {"source": sources[n % 4]} for n, row in enumerate(rows)]
    items = each(f"<li><div class=hd><a href=/u>{{source}}</a></div>{LINE}", shown)
    assert only("title date", read(POSTS, posts(items))) == rows


def test_the_day_of_an_update_is_not_that_of_publication(read):
    rows = [{"title": title, "date": f"2017-1{n % 3}"} for n, title in enumerate(NOTICES)]
    shown = [row | {"n": n} for n, row in enumerate(rows)]
    items = each(
        "<li><a href=/p>{title}</a><p class=by>Harbor Desk / {date}</p><p class=x>更新于 2023-05-1{n}</p>", shown
    )
    assert only("title date", read(POSTS, posts(items))) == rows


def test_a_list_that_a_page_has_twice_is_read_once(read):
    boxes = "".join(
        f"<div class={size}><ul>{each(f'<li class=it>{LINE}', DATED)}</ul></div>" for size in ("wide", "narrow")
    )
    assert only("title date", read(POSTS, page(f"<h1>Posts</h1>{boxes}", "Posts"))) == DATED
