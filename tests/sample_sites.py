"""The sample transport sites, with switches for what goes wrong on real ones.

    with SampleSites().running() as sites:
        sites.write_workspace(folder)
        ...
        sites.redesigned = True

Every switch, and the timetable, may be set while the sites run.
"""

import asyncio
import shutil
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random

import yaml
from aiohttp import web

from kb_builder.demo.generated import generate
from kb_builder.demo.markup import cards
from kb_builder.demo.site import serving
from kb_builder.demo.timetable import Timetable
from kb_builder.demo.transport_sites import RailDesign, rail_site, transport_sites

ROOT = Path(__file__).parents[1]
REDESIGN = RailDesign(
    station=cards,
    train=cards,
    listing=cards,
    station_titles=("名称", "所属城市"),
    train_titles=("列车编号", "列车等级", "起点站", "出发时间", "终到站", "到站时间", "运行日"),
    list_titles=("列车编号", "列车等级", "起点站", "出发时间", "终到站", "到站时间"),
    stop_titles=("站序", "停靠站", "到点", "开点", "日次", "距离(公里)", "价格(元)"),
)
POST_FORM = (
    '<form action="/search.asp" method="post"><input type="hidden" name="token" value="d41f9c">'
    '车站查询 <input name="station"> <input type="submit" value="查询"></form>\n'
)


def small_timetable(trains=12):
    """The generated timetable's first trains, all reached from 北京: a crawl of a few dozen pages."""
    whole = generate()
    return Timetable(tuple(train for train in whole.trains if train.number[0] in "TK")[:trains], cities=whole.cities)


@dataclass(frozen=True)
class Hit:
    time: float
    """By `time.monotonic`."""
    site: str
    method: str
    url: str
    """The path and query, as sent."""


@dataclass
class SampleSites:
    timetable: Timetable = field(default_factory=generate)
    page_size: int = RailDesign.page_size
    """Of the train site's lists."""
    maintenance: bool = False
    """Every page answers 200 "under maintenance"."""
    redesigned: bool = False
    """The train site's tables become cards with other synonyms."""
    shifting: bool = False
    """A list's later pages start one row early, as when a row is put in above while the list is being read."""
    post_form: bool = False
    """The train site's search answers only its POST form, with the hidden token and the cookie from "/".
    The pager's links still work."""
    fault_rate: float = 0
    """The share of responses that meet one of `faults`."""
    faults: tuple[str, ...] = ("fail", "stall", "cut")
    stall_seconds: float = 60
    """A stalled response sends half its body, waits this long, and hangs up."""
    delay: float = 0
    on_request: Callable[[Hit], None] | None = None
    """Called before each answer, so that a switch can be thrown halfway through a crawl."""
    log: list[Hit] = field(default_factory=list)
    """Every request but those for robots.txt."""
    urls: dict[str, str] = field(default_factory=dict)

    def __post_init__(self):
        self._random = Random(0)
        self._built_for, self._sites = (None, None), {}

    @contextmanager
    def running(self, ports=None):
        with serving({name: partial(self._answer, name) for name in ("rail", "air", "coach")}, ports) as self.urls:
            yield self

    def write_workspace(self, folder, **settings):
        """Write the ontology, and a config with these settings for each site that has services."""
        services = {"rail": self.timetable.trains, "air": self.timetable.flights, "coach": self.timetable.coaches}
        write_workspace(folder, {name: url for name, url in self.urls.items() if services[name]}, **settings)

    def _site(self, name):
        design = replace(REDESIGN if self.redesigned else RailDesign(), page_size=self.page_size)
        if self.post_form:
            design = replace(design, search=POST_FORM)
        if self._built_for[0] is not self.timetable or self._built_for[1] != design:
            self._built_for = self.timetable, design
            self._sites = transport_sites(self.timetable) | {"rail": rail_site(self.timetable, design)}
        return self._sites[name]

    async def _answer(self, name, request):
        if request.path == "/robots.txt":
            return await self._site(name)(request)
        hit = Hit(time.monotonic(), name, request.method, request.raw_path)
        self.log.append(hit)
        if self.on_request:
            self.on_request(hit)
        if self.delay:
            await asyncio.sleep(self.delay)
        response = await self._page(self._site(name), request)
        if self._random.random() < self.fault_rate:
            return await self._spoil(request, response, self._random.choice(self.faults))
        return response

    async def _page(self, site, request):
        if self.maintenance:
            return site.page("<h2>系统维护中</h2><p>The site is under maintenance. 请稍后再试。</p>")
        if self.post_form and request.path == "/":
            home = await site(request)
            home.set_cookie("session", "7")
            return home
        if request.path != "/search.asp":
            return await site(request)
        query = site.fields(request.rel_url.raw_query_string)
        if self.post_form and "page" not in query:
            form = site.fields((await request.read()).decode("ascii"))
            if form.get("token") != "d41f9c" or "session" not in request.cookies:
                return site.page("<p>请使用查询表单。</p>", status=405)
            query = {"station": form.get("station", "")}
        if self.shifting and query.get("page", "1") != "1":
            trains = self.timetable.trains_at.get(query["station"], [])
            site = rail_site(replace(self.timetable, trains=(*trains[:1], *trains)), self._built_for[1])
        return site.page(site.content(request.path, query))

    async def _spoil(self, request, response, fault):
        if fault == "fail":
            return web.Response(status=self._random.choice([500, 502, 503]), text="Service unavailable")
        half = web.StreamResponse(headers=response.headers)
        half.content_length = len(response.body)
        await half.prepare(request)
        await half.write(response.body[: len(response.body) // 2])
        if fault == "stall":
            await asyncio.sleep(self.stall_seconds)
        if request.transport:
            request.transport.close()
        return half


def write_workspace(folder, urls, **settings):
    """Write the transport ontology, and the configs of the sites at these base URLs."""
    folder = Path(folder)
    for part in ("ontologies", "site_configs", "data"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "ontologies/transport.ttl", folder / "ontologies")
    for name, url in urls.items():
        config = yaml.safe_load((ROOT / f"site_configs/{name}.yaml").read_text("utf-8")) | {"base_url": url, **settings}
        (folder / f"site_configs/{name}.yaml").write_text(yaml.safe_dump(config, sort_keys=False), "utf-8")
