"""Values beside things that look like a part of them: a remark, a category, a further sentence, a second name."""

import json

import pytest

from tests.discovery.kit import BOOKS, FILMS, PEOPLE, POSTS, SHELF, TITLES, each, only, owl, page
from tests.discovery.test_records import CASES, RULINGS

JUDGED = RULINGS + owl(
    "Ruling",
    "ruling",
    ":case",
    judge="string @author; judge",
    outcome="string; outcome; Affirmed | Reversed and remanded",
)
OUTCOMES = ["Affirmed", "Reversed", "Affirmed", "Reversed and remanded", "Affirmed", "Affirmed"]
DECIDED = [
    case | {"judge": f"Judge {name}son", "outcome": outcome}
    for case, name, outcome in zip(CASES, PEOPLE, OUTCOMES, strict=False)
]
FILM_NAMES = ["盐湖的冬天", "纸船上的人", "最后一班渡轮", "玻璃城往事", "小河的地图", "灯塔看守人"]


def rulings(read, content, ontology=RULINGS):
    return read(ontology, page(f"<h1>Rulings</h1>{content}"))


@pytest.mark.parametrize("line", ["{outcome}. {judge}.", "{outcome}. Signed by {judge}. Notice was given."])
def test_a_value_ends_with_its_sentence(read, line):
    cards = each(f"<div><h3>{{case}}</h3><p>{{number}}</p><p>{{date}}</p><p class=x>{line}</p></div>", DECIDED)
    assert rulings(read, cards, JUDGED) == DECIDED


@pytest.mark.parametrize("remark", [" (mem. op.).", " (Lake County, civil)"])
def test_a_remark_after_every_name_is_no_part_of_it(read, remark):
    rows = each(f"<tr><td>{{number}}<td>{{date}}<td>{{case}}{remark}", CASES)
    assert rulings(read, f"<table><tr><th>Docket<th>Date<th>Case name{rows}</table>") == CASES


@pytest.mark.parametrize("note", ["[Recommended for publication]", "Corrected on May 9, 2022"])
def test_a_note_under_one_name_is_no_part_of_it(read, note):
    noted = [case | {"note": f"<br>{note}" * (number == 1)} for number, case in enumerate(CASES)]
    rows = each("<tr><td>{number}<td>{date}<td>{case}{note}", noted)
    assert rulings(read, f"<table><tr><th>Docket<th>Date<th>Case name{rows}</table>") == CASES


def test_files_under_the_word_for_the_class_are_no_names(read):
    rows = each("<tr><td><a href=/f>24a{number}p.06</a><td>{date}<td>{case}", CASES).replace("a21-", "a")
    found = rulings(read, f"<table><tr><th>Ruling<th>Date<th>Heard{rows}</table>")
    assert [one["case"] for one in found] == [case["case"] for case in CASES]


def test_a_date_that_is_a_link_like_the_names_is_no_record(read):
    days = [CASES[:3], CASES[3:]]
    rows = "".join(
        f"<tr><td><a href=/d>{day[0]['date']}</a><td>{each('<a href=/c>{number} {case}</a><br>', day)}" for day in days
    )
    assert rulings(read, f"<table>{rows}</table>") == [case | {"date": day[0]["date"]} for day in days for case in day]


def test_a_category_in_brackets_is_not_the_title(read):
    sections = ["国内", "国际", "财经", "社会", "体育", "科技"]
    rows = [
        {"section": one, "title": f"{name}今日在全国各地上映"} for one, name in zip(sections, FILM_NAMES, strict=True)
    ]
    item = "<li><div>[<a href=/s>{section}</a>]</div><div><a href=/n>{title}</a></div><div>2021-03-05</div>"
    found = read(POSTS, page(f"<ul>{each(item, rows)}</ul>", "Posts"))
    assert [one["title"] for one in found] == [row["title"] for row in rows]


def test_whoever_posted_is_the_author(read):
    rows = [row | {"author": f"{word}猫"} for row, word in zip(SHELF, "花黑白灰懒胖", strict=True)]
    items = each("<li><h3><a href=/p>{title}</a></h3><p><a href=/x>{author}</a> 发表于 2021-03-05 10:12</p>", rows)
    assert [one.get("author") for one in read(POSTS, page(f"<ul>{items}</ul>", "Posts"))] == [r["author"] for r in rows]


def test_several_unlabelled_names_are_the_cast_and_not_directors(read):
    names = ["王志强", "李海燕", "张文博", "刘思远", "陈晓明", "杨子涵", "黄建国", "赵秀英"]
    films = [{"title": title, "actor": names[n : n + 3], "rating": f"7.{n}"} for n, title in enumerate(FILM_NAMES)]
    items = each("<li><h4><a href=/f>{title}</a></h4><b>{rating}</b><p>{actor[0]},{actor[1]},{actor[2]}</p>", films)
    assert read(FILMS, page(f"<ul>{items}</ul>", "电影")) == films


def test_an_array_gives_all_its_items(read):
    books = [{"title": title, "author": ["Xq Zv", person]} for title, person in zip(TITLES, PEOPLE, strict=True)]
    assert read(BOOKS, json.dumps({"books": books})) == books


def test_a_number_in_an_address_is_no_count(read):
    links = [f"https://example.org/{4100 + n}" for n in range(6)]
    posts = [{"title": title, "url": f"{link}p", "viewUrl": link} for title, link in zip(TITLES, links, strict=True)]
    dated = [post | {"date": row["published"]} for post, row in zip(posts, SHELF, strict=True)]
    found = read(POSTS, json.dumps({"posts": dated}))
    assert [(one["title"], one.get("views")) for one in found] == [(title, None) for title in TITLES]


def test_a_count_is_known_by_its_icon(read):
    rows = [row | {"views": str(310 + 97 * n)} for n, row in enumerate(SHELF)]
    items = each("<li><a href=/p>{title}</a><p>{published}</p><span><img src=/i/views.png>{views}</span>", rows)
    assert only("title views", read(POSTS, page(f"<ul>{items}</ul>", "Posts"))) == only("title views", rows)


def test_a_name_before_its_office_is_a_value_and_not_the_title_of_the_next(read):
    cases = [case | {"judge": f"{name.split()[1]}, Judge."} for case, name in zip(CASES, PEOPLE[:2] * 3, strict=True)]
    cards = each("<div><p><a href=/c>{case}</a><p>{number}<p>{judge}<p>Zoning<p>{date}</div>", cases)
    assert rulings(read, cards, JUDGED) == cases


def test_a_code_keeps_its_initials(read):
    cases = [case | {"number": f"{310 + 9 * n} C.D. 2018"} for n, case in enumerate(CASES)]
    items = each("<li><a href=/c>{case}</a>, Docket No. {number} (filed {date})", cases)
    assert rulings(read, f"<ul>{items}</ul>") == cases


def test_single_topics_are_summaries_beside_series_of_them(read):
    topics = ["Night ferries; Spring tides; Return fares", "Orchards", "Maps; Rivers"]
    topics += ["Window glass; Winter storms; Old cities", "Lamps", "Boats; Paper"]
    rows = [row | {"summary": topic} for row, topic in zip(SHELF, topics, strict=True)]
    items = each("<li><h3><a href=/p>{title}</a></h3><small>{published}</small><p>{summary}</p>", rows)
    assert [one.get("summary") for one in read(POSTS, page(f"<ul>{items}</ul>", "Posts"))] == topics


@pytest.mark.parametrize("badged", [(4, 6, 9), (5, 7, 11), (8, 10, 13)])
def test_a_badge_on_later_records_costs_no_names(read, badged):
    rows = [
        {
            "title": f"{TITLES[n % 6]} of {PEOPLE[n // 3]}",
            "price": f"${10 + n}.50",
            "badge": "<b>New</b>" * (n in badged),
        }
        for n in range(16)
    ]
    items = each("<div class=c><h3 class=title>{badge}{title}</h3><span>{price}</span></div>", rows)
    assert read(BOOKS, page(items, "Books")) == only("title price", rows)


def test_records_of_two_rows_are_not_cut_in_two(read):
    rows = [row | {"views": str(120 + 31 * n), "date": row["published"]} for n, row in enumerate(SHELF)]
    pair = (
        "<tr class=post><td><a href=/p>{title}</a></tr>"
        "<tr><td><span>{views} views</span> by <a href=/user>{author}</a> <span>{date}</span> | <a href=/h>hide</a></tr>"
    )
    found = read(POSTS, page(f"<table>{each(pair, rows)}</table>", "Posts"))
    assert only("title author date views", found) == only("title author date views", rows)


def test_a_fax_is_not_among_the_telephones(read):
    colleges = owl("College", "college", ":name", name="string @name; name", phone="string many @telephone; phone")
    rows = [{"name": f"{person} College", "phone": f"(555) 201-33{10 + n}"} for n, person in enumerate(PEOPLE[:3])]
    body = "<h1>{name}</h1><p>12 Oak Street<br>Main: {phone}<br>Fax: (555) 707-11{n}0</p>"
    assert read(colleges, *(page(body.format(n=n, **row), row["name"]) for n, row in enumerate(rows))) == rows


def test_a_place_is_cut_from_the_name_before_it(read):
    jobs = owl("Job", "job", ":title", title="string @title; title", place="string @jobLocation; location")
    towns = ["Dayton, OH", "Reno, NV", "Macon, GA"] * 2
    rows = [{"title": title, "place": town} for title, town in zip(TITLES, towns, strict=True)]
    items = each("<li><a href=/j>{title}</a><p>Lantern - {place}</p>", rows)
    assert read(jobs, page(f"<ul>{items}</ul>", "Jobs")) == rows


def test_a_short_table_outweighs_the_article_around_it(read):
    films = [{"title": title, "year": str(2015 + n), "rating": f"7.{n}"} for n, title in enumerate(FILM_NAMES[:3])]
    rows = each("<tr><td>{title}<td>{year}<td>{rating}", films)
    prose = "<p>今年的电影市场比去年更加热闹，观众人数继续增长，各地影院的数量也有所增加。</p>" * 14
    table = f"<table><tr><th>片名<th>年份<th>评分{rows}</table>"
    about = "<h1>年度盘点</h1><p>2019</p><p>8.5分</p><p>剧情</p>"
    assert read(FILMS, page(f"{about}{prose}{table}{prose}", "年度盘点")) == films


def test_a_mark_in_brackets_and_another_colour_is_no_part_of_a_name(read):
    rows = [{"title": title, "year": f"199{n}"} for n, title in enumerate(TITLES)]
    body = each("<tr><td><a href=/m>{title} <font color=red>[HD video]</font></a><td>{year}<td>Drama", rows)
    assert only("title year", read(FILMS, page(f"<table><tr><th>Film name<th>Year<th>Genre{body}</table>"))) == rows
