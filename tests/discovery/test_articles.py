"""Pages that are one running text."""

import json

import pytest

from tests.discovery.kit import POSTS, SHELF, each, page

HEADLINE = "Ferry to the salt islands will run all winter"
PARAGRAPH = (
    "The harbour board said that the boats would keep to their summer hours for as long as the weather allows. " * 2
)
SECTIONS = each(f"<h3>{{title}}</h3><p>{PARAGRAPH}</p><p>{PARAGRAPH}</p>")
TEASER = (
    f"<div class=item><h4><a href=/s>{{title}}</a></h4><span class=date>{{published}}</span><p>{PARAGRAPH}</p></div>"
)


def story(read, body, around="", byline=""):
    content = f"<div><h1>{HEADLINE}</h1><div>October 3, 2023</div>{byline}<div>{body}</div></div>{around}"
    [found] = read(POSTS, page(content, f"{HEADLINE} | Example site"))
    assert (found["title"], found["date"]) == (HEADLINE, "October 3, 2023")
    return found


def test_the_sections_of_a_story_are_no_records(read):
    story(read, SECTIONS)


def test_the_stories_below_a_story_are_not_its_records(read):
    story(read, f"<p>{PARAGRAPH}</p>" * 3, f"<div>{each(TEASER) * 2}</div>")


def test_the_stories_in_its_scripts_are_not_its_records(read):
    others = [{"title": f"{one['title']} {n}", "date": one["published"]} for one in SHELF for n in "AB"]
    story(read, f"<p>{PARAGRAPH}</p>" * 3, f"<script>var more = {json.dumps(others)};</script>")


def test_a_list_under_a_long_heading_is_still_a_list(read):
    found = read(POSTS, page(f"<h1>{HEADLINE}</h1><div>{each(TEASER)}</div>", HEADLINE))
    assert [one["title"] for one in found] == [one["title"] for one in SHELF]


def test_a_chinese_story_in_bare_text_is_one_record(read):
    headline, text = (
        "通往盐岛的渡轮今冬照常开行",
        "港务局表示，只要天气允许，渡轮将继续按照夏季时刻表运行，岛上居民的出行不会受到影响。" * 2,
    )
    body = "".join(
        f"<strong>第{n}部分的渡轮运行安排</strong><div></div>{text}<div></div>{text}<div></div>" for n in "一二三四"
    )
    [found] = read(POSTS, page(f"<h1>{headline}</h1><p>2023-10-03 09:30</p><div>{body}</div>", f"{headline}_示例新闻"))
    assert found["title"] == headline


@pytest.mark.parametrize("post", ["Science Correspondent", "Staff Writer"])
def test_a_post_after_a_name_is_no_second_author(read, post):
    ontology = POSTS.replace(":author a owl:DatatypeProperty, owl:FunctionalProperty", ":author a owl:DatatypeProperty")
    content = f"<h1>{HEADLINE}</h1><p>October 3, 2023</p><p><b>By</b> Ann Lee, {post}</p><p>{PARAGRAPH}</p>"
    assert [one["author"] for one in read(ontology, page(content, HEADLINE))] == ["Ann Lee"]


@pytest.mark.parametrize(
    "words",
    [
        f"<p>{PARAGRAPH[:106]} It is served, by definition, from the mainland.</p>",
        "<p>The plan for the winter crossings, which the board took up in the spring of this year, was opposed by Carla Diaz.</p>",
    ],
)
def test_by_within_a_sentence_names_no_author(read, words):
    assert "author" not in story(read, f"{words}<p>{PARAGRAPH}</p>")
