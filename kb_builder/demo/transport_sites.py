"""The sample train, flight and coach sites. Each has its own layout, and its own words for the same things."""

from dataclasses import dataclass
from functools import lru_cache, partial
from urllib.parse import quote

from kb_builder.demo.generated import CITIES
from kb_builder.demo.markup import (
    Layout,
    Row,
    cards,
    cell,
    header_table,
    link,
    menu,
    paged,
    text_lines,
    vertical_tables,
)
from kb_builder.demo.site import Query, SampleSite
from kb_builder.demo.timetable import Timetable, Train

NOTICE_ZH = "<p>示例网站：所有班次、时刻和票价均为程序生成，不可用于出行。</p>"
NOTICE_EN = "<p>A sample site. Every service, time and fare on it is generated.</p>"
PAGER_ZH = ("上一页", "下一页")


def transport_sites(timetable: Timetable) -> dict[str, SampleSite]:
    """Return the sites by the names of their configs."""
    return {"rail": rail_site(timetable, RailDesign()), "air": air_site(timetable), "coach": coach_site(timetable)}


@dataclass(frozen=True)
class RailDesign:
    station: Layout = text_lines
    train: Layout = vertical_tables
    listing: Layout = header_table
    station_titles: Row = ("车站名称", "所在城市")
    train_titles: Row = ("车　次", "列车类型", "始发站", "始发时间", "终点站", "终到时间", "开行日期")
    list_titles: Row = ("车次", "车型", "始发站", "发时", "终点站", "到时")
    stop_titles: Row = ("站次", "站名", "到达时间", "开车时间", "天数", "里程(公里)", "票价(元)")
    page_size: int = 30
    search: str = (
        '<form action="/search.asp">车站查询 <input name="station"> <input type="submit" value="查询"></form>\n'
    )


def rail_site(timetable: Timetable, design: RailDesign) -> SampleSite:
    def content(path: str, query: Query) -> str | None:
        if path == "/search.asp":
            return _station_page(timetable, design, query)
        train = timetable.train_numbered.get(path.removeprefix("/train/").removesuffix(".html"))
        if train:
            return _train_page(train, design)
        return "<p>请输入车站名称，查询经过该站的列车。</p>" if path == "/" else None

    above = _sections("首页 时刻查询 余票查询 正晚点 代售点 旅行指南 铁路新闻 帮助中心") + design.search
    below = (
        menu("热门车站", ((_station_url(city), f"{city}列车时刻表") for city in CITIES))
        + _hotel_adverts(("酒店", "位置", "会员价", "点评"), "{}迎宾酒店", "距火车站{}米", "{}条点评")
        + menu("旅行指南", ((f"/guide/{n}.html", f"{city}三日游：景点、美食与住宿") for n, city in enumerate(CITIES)))
        + menu("代售点", ((f"/agents/{n}.html", f"{city}火车票代售点") for n, city in enumerate(CITIES)))
    )
    return SampleSite("铁路时刻网", "zh-CN", above, below + NOTICE_ZH, content, encoding="gbk")


def _station_page(timetable: Timetable, design: RailDesign, query: Query) -> str:
    name = query.get("station", "")
    trains, pager = paged(timetable.trains_at.get(name, ()), design.page_size, query, PAGER_ZH, "gbk")
    if not trains:
        return "<p>对不起，没有找到相关的列车。</p>"
    station = design.station(design.station_titles, [(cell(name), cell(timetable.cities.get(name), blank=""))])
    return f"{station}<h2>经过本站的列车</h2>\n{design.listing(design.list_titles, map(_summary, trains))}{pager}"


def _train_page(train: Train, design: RailDesign) -> str:
    stops = [
        (
            str(n),
            _station_link(stop.station),
            *map(cell, (stop.arrival, stop.departure, stop.day, stop.distance, stop.fare)),
        )
        for n, stop in enumerate(train.stops, 1)
    ]
    facts = design.train(design.train_titles, [(*_summary(train), cell(train.days, blank=""))])
    listing = design.listing(design.stop_titles, stops)
    return f"<h1>{cell(train.number)}次列车时刻表</h1>\n{facts}<h2>沿途各站</h2>\n{listing}"


def _summary(train: Train) -> Row:
    first, last = train.stops[0], train.stops[-1]
    ends = _station_link(first.station), cell(first.departure), _station_link(last.station), cell(last.arrival)
    return link(f"/train/{train.number}.html", train.number), train.type, *ends


def _station_url(name: str) -> str:
    return "/search.asp?station=" + quote(name, safe="", encoding="gbk")


@lru_cache(maxsize=4096)
def _station_link(name: str) -> str:
    return link(_station_url(name), name)


def air_site(timetable: Timetable) -> SampleSite:
    above = _sections("Home Flights Hotels Cars Baggage Offers Help") + (
        '<form action="/departures">Leaving <input name="city"> <button>Search</button></form>\n'
    )
    below = _hotel_adverts(
        ("Hotel", "Where", "Per night", "Reviews"), "{} Garden Inn", "{} m from the centre", "{} reviews"
    )
    below += menu("Popular searches", ((f"/departures?city={quote(city)}", f"Fly from {city}") for city in CITIES))
    return SampleSite("Skylark Flights", "en", above, below + NOTICE_EN, partial(_air_page, timetable))


def _air_page(timetable: Timetable, path: str, query: Query) -> str | None:
    if path == "/departures":
        leaving = [flight for flight in timetable.flights if timetable.cities[flight.origin] == query.get("city")]
        flights, pager = paged(leaving, 10, query, ("‹ Previous", "Next ›"))
        titles = ("Flight no.", "Carrier", "From", "To", "Departs", "Arrives", "Operates", "Price")
        rows = [
            (
                *map(cell, (flight.number, flight.airline)),
                *(link("/airports/" + quote(airport), airport) for airport in (flight.origin, flight.destination)),
                flight.departure,
                flight.arrival,
                cell(flight.days, blank=""),
                cell(flight.fare, "¥{:,}", blank=""),
            )
            for flight in flights
        ]
        return f"<h2>Departures</h2>\n{cards(titles, rows)}{pager}" if rows else "<p>No flights were found.</p>"
    airport = path.removeprefix("/airports/")
    if airport in timetable.cities:
        facts = (cell(airport), cell(timetable.cities[airport]), "Free in all halls")
        return "<h2>Airport guide</h2>\n" + vertical_tables(("Airport name", "City served", "Wi-Fi"), [facts])
    return "<p>Where are you flying from?</p>" if path == "/" else None


def coach_site(timetable: Timetable) -> SampleSite:
    above = _sections("首页 汽车票 包车服务 乘车须知 失物招领 联系我们") + menu(
        "出发城市", ((f"/lines.php?from={quote(city)}", city) for city in CITIES)
    )
    below = menu("特价旅游", ((f"/tours/{n}", f"{city}周末游 {199 + 20 * n}元起") for n, city in enumerate(CITIES)))
    return SampleSite("长途客运信息网", "zh-CN", above, below + NOTICE_ZH, partial(_coach_page, timetable))


def _coach_page(timetable: Timetable, path: str, query: Query) -> str | None:
    if path == "/lines.php":
        leaving = [coach for coach in timetable.coaches if timetable.cities[coach.origin] == query.get("from")]
        coaches, pager = paged(leaving, 5, query, PAGER_ZH)
        titles = ("班次", "乘车站", "开往", "发车时间", "用时", "路程", "班期", "全票")
        rows = [
            (
                *map(cell, (coach.number, coach.origin, coach.destination, coach.departure)),
                f"{coach.minutes // 60}小时{coach.minutes % 60}分",
                f"{coach.distance}公里",
                cell(coach.days),
                cell(coach.fare, "{}元", blank="暂无"),
            )
            for coach in coaches
        ]
        return f"<h2>发车信息</h2>\n{text_lines(titles, rows)}{pager}" if rows else "<p>暂无符合条件的班车。</p>"
    name = query.get("name", "")
    if path == "/station.php" and name in timetable.cities:
        city = cell(timetable.cities[name])
        return f"<h2>车站简介</h2>\n<div>客运站名称：{cell(name)}<br>所属城市：{city}<br>行李寄存：有</div>"
    return "<p>请选择出发城市。</p>" if path == "/" else None


def _sections(names: str) -> str:
    return menu("", ((f"/section/{n}", name) for n, name in enumerate(names.split())))


def _hotel_adverts(titles: Row, name: str, where: str, reviews: str) -> str:
    rows = [
        (
            link(f"/hotels/{n}", name.format(city)),
            where.format(150 + 35 * n),
            f"{128 + 7 * n}.00",
            reviews.format(90 + 13 * n),
        )
        for n, city in enumerate(list(CITIES)[:25])
    ]
    return f'<div class="promo">{header_table(titles, rows)}</div>\n'
