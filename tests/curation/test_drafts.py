import pytest

from kb_builder.curation.guesses import guess_name, guess_type
from kb_builder.errors import PageError
from kb_builder.workspace import Workspace
from kb_builder.workspace.reading import extract

MENU = "<table><tr><td><a href=/>Home</a></td><td><a href=/help>Help</a></td></tr></table>"
ROWS = [
    ("Oak", "007", "12.5", "March 5, 2019"),
    ("Elm", "012", "9", "May 1, 2020"),
    ("Ash", "013", "20", "June 2, 2021"),
]
BODY = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in ROWS)
TABLE = f"<table><tr><th>Tree</th><th>Tag no.</th><th>Height (m)</th><th>Planted</th></tr>{BODY}</table>"
CARDS = "<p><b>Step 1:</b> Choose</p><p><b>Step 2:</b> Order</p>" + "".join(
    f"<div class=tree><h3><a href=/{n}>{name} tree</a></h3><i>May {n + 1}, 2020</i> <span class=tree-price>${n + 5}.50"
    "</span> <a class=order href=/cart>Buy</a></div>"
    for n, name in enumerate(["Oak", "Elm", "Ash", "Yew", "Fir"])
)
LABELS = "<h1>详情</h1><p>书名：红楼梦</p><p>作者：曹雪芹</p><p>定价：59.70元</p><p>出版日期：1996年12月1日</p>"


@pytest.mark.parametrize(
    ("body", "first"),
    [
        (TABLE, {"tree": "Oak", "tagNo": "007", "height": 12.5, "planted": "2019-03-05"}),
        (CARDS, {"title": "Oak tree", "date": "2020-05-01", "price": 5.5}),
        (LABELS, {"书名": "红楼梦", "作者": "曹雪芹", "定价": 59.7, "出版日期": "1996-12-01"}),
    ],
)
def test_a_drafted_ontology_reads_the_page_that_it_came_from(tmp_path, body, first):
    page, ontology = tmp_path / "page.html", tmp_path / "draft.ttl"
    page.write_text(f"<meta charset=utf-8>{MENU}{body}", "utf-8")
    ontology.write_text(Workspace().draft_ontology(page, "Thing"), "utf-8")
    assert next(extract(page, ontology)) == {"@type": "Thing", "@source": str(page), **first}


def test_a_page_without_titles_is_said_to_have_none(tmp_path):
    (tmp_path / "page.html").write_text("<p>Nothing to see.</p>")
    with pytest.raises(PageError, match="No titles"):
        Workspace().draft_ontology(tmp_path / "page.html", "Thing")


@pytest.mark.parametrize(
    ("samples", "kind"),
    [
        (["1", "1,200", "--"], "integer"),
        (["¥5", "¥12"], "decimal"),
        (["08:05", "23:10"], "time"),
        (["08:05", "29:11"], "duration"),
        (["90 min", "45 min"], "duration"),
        (["2019-03-05 10:00"], "dateTime"),
        (["是", "否"], "boolean"),
        (["https://example.org/"], "url"),
        (["G101", "3室2厅"], "text"),
        (["9787020002207"], "text"),
    ],
)
def test_the_type_is_guessed_from_whole_values(samples, kind):
    assert guess_type(samples) == kind


def test_a_guessed_name_is_valid_and_free():
    assert [guess_name(title, {"price"}) for title in ("Price ($):", "2nd class", "#")] == [
        "price2",
        "n2ndClass",
        "value",
    ]
