import pytest

from kb_builder.errors import QueryError
from kb_builder.trips.columns import tabulate
from kb_builder.trips.plans import TripPlanner
from kb_builder.trips.services import Call, Service, Terminal

CITIES = {
    "北京": "北京", "北京南": "北京", "北京首都国际机场": "北京", "西安北": "西安", "苏州": "苏州", "宿州": "宿州",
    "重庆北": "重庆", "吕梁": None, "乾县": None, "干县": None, "沙市": None, "平遥古城": "平遥县",
}  # fmt: skip


@pytest.fixture(scope="module")
def places():
    terminals = [Terminal(name, "train", city) for name, city in CITIES.items()]
    return TripPlanner(tabulate(terminals, [Service("train", "1", [Call(1, 0, 0, None), Call(3, 9, 9, None)])])).places


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("北京", ["北京", " 北京市 ", "beijing", "Běijīng", "BEI JING"]),
        ("北京站", ["北京站", "北京火车站", "beijingzhan", "Beijing Railway Station"]),
        ("北京南", ["北京南", "北京南站", "beijingnan", "Beijing South"]),
        ("北京首都国际机场", ["北京首都國際機場", "Beijing Shoudu International Airport"]),
        ("西安", ["Xi'an", "xian"]),
        ("重庆", ["重慶", "chongqing"]),
        ("吕梁", ["Lüliang", "lvliang"]),
        ("乾县", ["乾县", "qianxian"]),
        ("沙市", ["沙市站", "shashi"]),
        ("平遥县", ["平遥", "pingyao"]),
    ],
)
def test_place_is_found_as_people_type_it(places, name, spellings):
    assert {places.find(spelling).name for spelling in spellings} == {name}


def test_city_has_all_its_terminals(places):
    assert places.find("北京").terminals == (0, 1, 2)
    assert places.find("北京站").terminals == (0,)


def test_pinyin_of_two_places_names_both(places):
    with pytest.raises(QueryError, match=r'"suzhou" could be 苏州 or 宿州\. Name'):
        places.find("suzhou")


@pytest.mark.parametrize(("typed", "hint"), [("beijng", '"beijing"'), ("北京男", '"北京"'), ("", "")])
def test_unknown_place_gets_the_nearest_name(places, typed, hint):
    with pytest.raises(QueryError, match=f"has no city.*{hint}"):
        places.find(typed)


def test_completion_puts_the_busiest_first(places):
    assert places.complete("bei", 2) == ["北京", "北京南"]
    assert places.complete("西", 9) == ["西安", "西安北"]
