"""A generated timetable: the cities are real, and every service, time and fare is made up."""

import math
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from random import Random

from kb_builder.demo.timetable import Coach, Flight, Stop, Timetable, Train

SEED_STATION = "北京"

# Degrees north and east.
CITIES = {
    "北京": (39.9, 116.4), "天津": (39.1, 117.2), "石家庄": (38.0, 114.5), "太原": (37.9, 112.5),
    "呼和浩特": (40.8, 111.7), "沈阳": (41.8, 123.4), "大连": (38.9, 121.6), "长春": (43.9, 125.3),
    "哈尔滨": (45.8, 126.6), "济南": (36.7, 117.0), "青岛": (36.1, 120.4), "徐州": (34.3, 117.2),
    "南京": (32.1, 118.8), "苏州": (31.3, 120.6), "上海": (31.2, 121.5), "杭州": (30.3, 120.2),
    "宁波": (29.9, 121.5), "合肥": (31.8, 117.2), "福州": (26.1, 119.3), "厦门": (24.5, 118.1),
    "南昌": (28.7, 115.9), "郑州": (34.7, 113.6), "洛阳": (34.6, 112.5), "武汉": (30.6, 114.3),
    "长沙": (28.2, 113.0), "广州": (23.1, 113.3), "深圳": (22.5, 114.1), "桂林": (25.3, 110.3),
    "南宁": (22.8, 108.4), "贵阳": (26.6, 106.7), "昆明": (25.0, 102.7), "重庆": (29.6, 106.5),
    "成都": (30.7, 104.1), "西安": (34.3, 108.9), "兰州": (36.1, 103.8), "西宁": (36.6, 101.8),
    "银川": (38.5, 106.2), "乌鲁木齐": (43.8, 87.6), "丽江": (26.9, 100.2), "黄山": (29.7, 118.3),
}  # fmt: skip
RAILWAYS = (
    "北京 天津 济南 徐州 南京 苏州 上海",
    "北京 石家庄 郑州 武汉 长沙 广州 深圳",
    "北京 天津 沈阳 长春 哈尔滨",
    "大连 沈阳 长春 哈尔滨",
    "北京 呼和浩特 银川 兰州 西宁 乌鲁木齐",
    "青岛 济南 石家庄 太原 西安 成都",
    "上海 南京 徐州 郑州 洛阳 西安 兰州",
    "上海 苏州 南京 合肥 武汉 重庆 成都",
    "上海 杭州 南昌 长沙 贵阳 昆明",
    "南京 杭州 宁波 福州 厦门 深圳",
    "武汉 长沙 桂林 南宁 昆明",
)
FAST_STATIONS = {
    "北京": "北京南", "上海": "上海虹桥", "广州": "广州南", "深圳": "深圳北", "南京": "南京南", "杭州": "杭州东",
    "郑州": "郑州东", "长沙": "长沙南", "西安": "西安北", "成都": "成都东", "济南": "济南西", "哈尔滨": "哈尔滨西",
}  # fmt: skip
WITHOUT_AIRPORT = ("苏州", "徐州", "洛阳", "黄山", "石家庄")
AIRLINES = {"QA": "青鸟航空", "YH": "云海航空", "BD": "北斗航空"}
# For each letter: km/h, yuan a km, and whether it calls at the high-speed stations.
TRAIN_CLASSES = {"G": (270, 0.46, True), "D": (180, 0.31, True), "T": (105, 0.15, False), "K": (80, 0.12, False)}


def generate() -> Timetable:
    """Return the same timetable every time."""
    random = Random(2010)
    cities = {terminal: city for city in CITIES for terminal in (city, _airport(city), _coach_station(city))}
    cities |= {station: city for city, station in FAST_STATIONS.items()}
    return Timetable(tuple(_trains(random)), tuple(_flights(random)), tuple(_coaches(random)), cities)


def _trains(random: Random) -> Iterator[Train]:
    routes = [railway.split()[::direction] for railway in RAILWAYS for direction in (1, -1)]
    runs = [(letter, route) for route in routes for letter in "GGGDDTTKKK"]
    for number, (letter, route) in enumerate(runs, 101):
        calls = [city for city in route if city in (route[0], route[-1]) or random.random() < 0.85]
        days = _days(random, "每天", ["周" + day for day in "一二三四五六日"], "、")
        yield Train(f"{letter}{number}", tuple(_stops(random, letter, calls)), days)


def _stops(random: Random, letter: str, cities: list[str]) -> Iterator[Stop]:
    speed, rate, fast = TRAIN_CLASSES[letter]
    station = {city: FAST_STATIONS.get(city, city) if fast else city for city in cities}
    minute, distance = random.randrange(6 * 60, (17 if fast else 24) * 60), 0
    yield Stop(station[cities[0]], None, _clock(minute), 1, 0)
    for before, city in pairwise(cities):
        distance += _km(before, city)
        arrival = minute + round(_km(before, city) / speed * 60)
        minute = arrival + random.randint(2, 12)
        departure = None if city == cities[-1] else _clock(minute)
        fare = _fare(random, distance * rate)
        yield Stop(station[city], _clock(arrival), departure, arrival // 1440 + 1, distance, fare)


def _flights(random: Random) -> Iterator[Flight]:
    served = [city for city in CITIES if city not in WITHOUT_AIRPORT]
    pairs = [
        pair
        for city in served
        for hub in random.sample([hub for hub in ("北京", "上海", "广州", "成都", "西安") if _km(city, hub) > 600], 2)
        for pair in ((city, hub), (hub, city))
    ]
    for number, (origin, destination) in enumerate(pairs, 1001):
        code, km = random.choice(list(AIRLINES)), _km(origin, destination)
        leaves = random.randrange(7 * 60, 23 * 60, 5)
        times = _clock(leaves), _clock(leaves + 40 + km // 70 * 5)
        days = _days(random, "Daily", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], " ")
        fare = _fare(random, round(200 + km * random.uniform(0.3, 0.7), -1))
        yield Flight(f"{code}{number}", AIRLINES[code], _airport(origin), _airport(destination), *times, days, fare)


def _coaches(random: Random) -> Iterator[Coach]:
    links = sorted({(city, near) for city in CITIES for near in sorted(CITIES, key=lambda to: _km(city, to))[1:3]})
    for number, (origin, destination) in enumerate([link[::way] for link in links for way in (1, -1)], 6001):
        km, leaves = _km(origin, destination), _clock(random.randrange(6 * 60, 22 * 60, 10))
        days = _days(random, "每日", ["星期" + day for day in "一二三四五六日"], "、")
        ends = _coach_station(origin), _coach_station(destination)
        yield Coach(f"KY{number}", *ends, leaves, 20 + km // 7 * 5, km, days, _fare(random, km * 0.25))


def _airport(city: str) -> str:
    return city + "机场"


def _coach_station(city: str) -> str:
    return city + "客运总站"


def _km(one: str, other: str) -> int:
    (north, east), (other_north, other_east) = CITIES[one], CITIES[other]
    across = (east - other_east) * math.cos(math.radians((north + other_north) / 2))
    return round(125 * math.hypot(north - other_north, across))


def _clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


def _days(random: Random, daily: str, names: list[str], separator: str) -> str:
    if random.random() < 0.8:
        return daily
    return separator.join(names[day] for day in sorted(random.sample(range(7), random.randint(2, 4))))


def _fare(random: Random, yuan: float) -> Decimal | None:
    return Decimal(round(yuan * 2)) / 2 if random.random() < 0.96 else None
