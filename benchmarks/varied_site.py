"""The sample train site in another frame, whose every block differs from page to page."""

from dataclasses import dataclass
from random import Random
from zlib import crc32

from aiohttp import web

from kb_builder.demo.generated import CITIES
from kb_builder.demo.site import SampleSite

TOPICS = ("三日游攻略", "必吃的小吃", "周边古镇推荐", "亲子游好去处", "赏花正当时", "住宿怎么选", "夜市指南")


def _snippets(form):
    pairs = enumerate((city, topic) for city in CITIES for topic in TOPICS)
    return [form.format(n=n, city=city, topic=topic, count=37 * n % 911).encode("gbk") for n, (city, topic) in pairs]


LINKS = _snippets('<li><a href="/news/{n}.html" target="_blank">{city}{topic}</a> <em>{count}人看过</em></li>\n')
CARDS = _snippets(
    '<div class="tile"><a href="/tours/{n}"><img src="/i/{n}.jpg" alt="{city}"></a><h4>{city}{topic}</h4>'
    '<p class="note">{count}位旅客推荐</p></div>\n'
)
TAGS = _snippets('<a class="tag t{count}" href="/tags/{n}">{city}{topic}</a>\n')

FRAME = """<!DOCTYPE html>
<html lang="zh-CN"><head><meta charset="gbk"><title>铁路时刻网</title><script>var visit = %d;</script></head>
<body><header class="site"><nav class="tags">%s</nav></header>
<div id="main">%s</div>
<aside class="side"><h3>大家都在看</h3><ol class="ranking">%s</ol></aside>
<section id="picks"><h3>猜你喜欢</h3>%s</section>
<footer><ul class="more">%s</ul></footer></body></html>
""".encode("gbk")


@dataclass(frozen=True)
class VariedSite(SampleSite):
    def page(self, content, status=200):
        main = content.encode(self.encoding, "xmlcharrefreplace")
        random = Random(crc32(main))

        def some(snippets, least):
            start = random.randrange(len(snippets) - least - 8)
            return b"".join(snippets[start : start + least + random.randrange(8)])

        body = FRAME % (
            random.randrange(10**9),
            some(TAGS, 30),
            main,
            some(LINKS, 40),
            some(CARDS, 38),
            some(LINKS, 40),
        )
        return web.Response(body=body, status=status, content_type="text/html", charset=self.encoding)
