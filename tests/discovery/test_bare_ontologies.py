"""An ontology of names alone, with no key, role, range or example."""

import pytest

from kb_builder.discovery.senses import subject_for
from tests.discovery.kit import SHELF, each, page, schema_of


def bare(name, properties):
    lines = [f":{held} a owl:DatatypeProperty ; rdfs:domain :{name} ." for held in properties.split()]
    return "\n".join([f":{name} a owl:Class .", *lines])


@pytest.fixture
def senses(tmp_path):
    def run(properties, more=""):
        subject = subject_for("Thing", schema_of(bare("Thing", properties) + more, tmp_path), {})
        return {sense.property.name: sense for sense in subject.senses}

    return run


def test_cards_without_labels_are_read_by_the_names_alone(read):
    cards = each(
        '<div><h3><a href="/b/{isbn}">{title}</a></h3><p>{author}</p><span>{published}</span> <b>{price}</b></div>'
    )
    ontology = bare("Book", "hasTitle hasAuthor hasPublicationDate hasPrice hasURL")
    assert read(ontology, page(f"<h1>Books</h1><div>{cards}</div>")) == [
        {
            "hasTitle": book["title"],
            "hasAuthor": book["author"],
            "hasPublicationDate": book["published"],
            "hasPrice": book["price"],
            "hasURL": f"/b/{book['isbn']}",
        }
        for book in SHELF
    ]


def test_chinese_names_alone_read_chinese_cards(read):
    books = [
        {"书名": title, "作者": author, "售价": f"¥{20 + 7 * number}.50", "出版日期": f"201{number}-03-1{number}"}
        for number, (title, author) in enumerate(
            zip(
                ["盐田里的果园", "玻璃城的冬天", "小河地图册", "渡口札记", "最后的守塔人", "七只纸船的旅行"],
                ["王小明", "李华", "张建国", "刘芳", "陈志强", "赵丽"],
                strict=True,
            )
        )
    ]
    cards = each("<li><h3><a href='/b'>{书名}</a></h3><p>{作者}</p><span>{出版日期}</span> <b>{售价}</b></li>", books)
    assert read(bare("图书", "书名 作者 售价 出版日期"), page(f"<h1>图书</h1><ul>{cards}</ul>")) == books


def test_string_called_a_date_takes_any_text_under_its_own_title(read):
    dates = ["Spring 2019", "June 12, 2020", "around 1900", "May 2, 2021", "to be announced soon", "April 8, 2022"]
    books = [{"title": book["title"], "releaseDate": date} for book, date in zip(SHELF, dates, strict=True)]
    table = f"<table><tr><th>Title<th>Release date{each('<tr><td>{title}<td>{releaseDate}', books)}</table>"
    assert read(bare("Book", "title releaseDate"), page(table)) == books


def test_role_goes_to_one_property_and_a_declared_one_comes_first(senses):
    found = senses("writer author heading title", ":heading rdfs:subPropertyOf schema:name .")
    assert [name for name, sense in found.items() if "name" in sense.roles] == ["heading"]
    assert sum("author" in sense.roles for sense in found.values()) == 1


def test_word_that_only_ends_like_a_price_or_a_name_is_neither(senses):
    found = senses("单价 评价 排名 店铺名称")
    assert [name for name, sense in found.items() if sense.shape == "money"] == ["单价"]
    assert [name for name, sense in found.items() if sense.shape == "name"] == ["店铺名称"]
    assert not found["评价"].is_guessed


def test_thing_has_one_name_and_price_unless_the_ontology_says_what_is_functional(senses):
    def many(more=""):
        return {name for name, sense in senses("name price author isbn", more).items() if sense.is_many}

    assert many() == {"author", "isbn"}
    assert {"price", "author"} <= many(":isbn a owl:FunctionalProperty .")


def test_number_with_examples_and_link_to_a_place_get_no_role(senses):
    links = "".join(f":{name} rdfs:domain :Thing ; rdfs:range :Other . " for name in ("city", "author"))
    found = senses("trainNumber seatCode", f'{links} :Other a owl:Class . :trainNumber skos:example "G101" .')
    assert {name: set(sense.roles) for name, sense in found.items() if sense.roles} == {
        "seatCode": {"identifier"},
        "author": {"author"},
    }
