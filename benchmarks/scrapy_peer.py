"""The peer: a tuned Scrapy spider for the sample train site, with XPaths by hand and bulk upserts.

    python -m benchmarks.scrapy_peer BASE_URL DATABASE_FILE [CONCURRENCY]

It fetches the same pages as `expand` and stores the same facts, without sources, archive or verification.
"""

import sys
from collections import defaultdict
from datetime import time
from decimal import Decimal

import scrapy
import sqlalchemy as sql
from lxml.etree import XPath
from scrapy.crawler import CrawlerProcess
from sqlalchemy.dialects.sqlite import insert

BATCH_ROWS = 5000
SETTINGS = {
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_DELAY": 0,
    "RETRY_TIMES": 4,
    "LOG_LEVEL": "ERROR",
    "COOKIES_ENABLED": False,
    "METAREFRESH_ENABLED": False,
    "REFERER_ENABLED": False,
    "HTTPPROXY_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
    "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.ScrapyPriorityQueue",
}

metadata = sql.MetaData()


def table(name, key, /, **columns):
    return sql.Table(name, metadata, *(sql.Column(n, kind, primary_key=n in key) for n, kind in columns.items()))


TEXT, TIME, INTEGER = sql.Text, sql.Time, sql.Integer
CITY = table("City", ["name"], name=TEXT)
STATION = table("Station", ["name"], name=TEXT, city=TEXT)
TRAIN = table(
    "Train",
    ["number"],
    number=TEXT,
    trainType=TEXT,
    origin=TEXT,
    departure=TIME,
    destination=TEXT,
    arrival=TIME,
    days=TEXT,
)
STOP = table(
    "Stop",
    ["train", "sequence"],
    train=TEXT,
    sequence=INTEGER,
    station=TEXT,
    arrival=TIME,
    departure=TIME,
    day=INTEGER,
    distance=INTEGER,
    fare=sql.Float,
)

# Compiled, and run on lxml's own elements: several times quicker than a Selector for each cell.
MAIN = '/html/body/div[@id="main"]'
STATION_LINE = XPath(f'string({MAIN}/p[@class="line"])', smart_strings=False)
TRAIN_LINKS = XPath(f'{MAIN}/table[@class="grid"]/tr/td[1]/a')
NEXT_PAGE = XPath(f'string({MAIN}/div[@class="pager"]/a[.="下一页"]/@href)', smart_strings=False)
TRAIN_FACTS = XPath(f'{MAIN}/table[@class="facts"]/tr/td[2]//text()', smart_strings=False)
STOP_ROWS = XPath(f'{MAIN}/table[@class="grid"]/tr[td]')


class RailSpider(scrapy.Spider):
    name = "rail"

    def __init__(self, base_url, database):
        super().__init__()
        self.base_url = base_url
        self.seen = set()
        self.rows = defaultdict(list)
        self.engine = sql.create_engine(f"sqlite:///{database}")
        self.connection = self.engine.connect()
        self.connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        self.connection.exec_driver_sql("PRAGMA synchronous=NORMAL")
        metadata.create_all(self.connection)

    async def start(self):
        for request in self.visit(["/search.asp?station=%B1%B1%BE%A9"], self.parse_station):
            yield request

    def visit(self, paths, callback):
        """A set of paths is cheaper than making a request for the duplicate filter to fingerprint."""
        for path in paths:
            if path not in self.seen:
                self.seen.add(path)
                yield scrapy.Request(self.base_url + path, callback, dont_filter=True)

    def parse_station(self, response):
        root = response.selector.root
        facts = dict(pair.split("：") for pair in STATION_LINE(root).split())
        self.rows[STATION].append((facts["车站名称"], facts.get("所在城市")))
        if "所在城市" in facts:
            self.rows[CITY].append((facts["所在城市"],))
        yield from self.visit((link.get("href") for link in TRAIN_LINKS(root)), self.parse_train)
        if query := NEXT_PAGE(root):
            yield from self.visit(["/search.asp" + query], self.parse_station)

    def parse_train(self, response):
        root = response.selector.root
        number, kind, origin, leaves, destination, arrives, *days = TRAIN_FACTS(root)
        ends = origin, read(clock, leaves), destination, read(clock, arrives)
        self.rows[TRAIN].append((number, kind, *ends, days[0] if days else None))
        rows = STOP_ROWS(root)
        for sequence, station, *cells in rows:
            values = map(read, (clock, clock, int, int, float), (cell.text for cell in cells))
            self.rows[STOP].append((number, int(sequence.text), station[0].text, *values))
        if len(self.rows[STOP]) >= BATCH_ROWS:
            self.flush()
        yield from self.visit((row[1][0].get("href") for row in rows), self.parse_station)

    def flush(self):
        for target, rows in self.rows.items():
            names = target.columns.keys()
            upsert = insert(target)
            upsert = upsert.on_conflict_do_update(target.primary_key, set_={n: upsert.excluded[n] for n in names})
            self.connection.execute(upsert, [dict(zip(names, row, strict=True)) for row in rows])
        self.connection.commit()
        self.rows.clear()

    def closed(self, reason):
        self.flush()
        self.connection.close()
        self.engine.dispose()


clock = time.fromisoformat


def read(kind, text):
    return None if text == "--" else kind(text)


def peer_facts(database):
    """Return what the spider stored, in the form of `tests.sample_facts.expected_facts`."""
    with sql.create_engine(f"sqlite:///{database}").connect() as connection:
        return {
            (target.name, tuple(row[key.name] for key in target.primary_key), str(name), _exact(value))
            for target in metadata.tables.values()
            for row in connection.execute(target.select()).mappings()
            for name, value in row.items()
            if value is not None
        }


def _exact(value):
    return Decimal(str(value)) if isinstance(value, float) else value


def main(base_url, database, concurrency=16):
    limits = dict.fromkeys(("CONCURRENT_REQUESTS", "CONCURRENT_REQUESTS_PER_DOMAIN"), int(concurrency))
    process = CrawlerProcess(SETTINGS | limits)
    process.crawl(RailSpider, base_url, database)
    process.start()


if __name__ == "__main__":
    main(*sys.argv[1:])
