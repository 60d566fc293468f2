"""What discovery knows of languages and of markup. It knows no domain and no site."""

import re

from kb_builder.regexes import on_use
from kb_builder.values.types import Kind

LANGUAGES = ("en", "zh")
TELLING_KINDS = {Kind.DATE: 1.0, Kind.DATETIME: 1.0, Kind.TIME: 0.9, Kind.URL: 1.0, Kind.DURATION: 0.5, Kind.YEAR: 0.9}
"""How far it identifies a property that its values are of this kind."""
DAYS = (Kind.DATE, Kind.DATETIME)
MOMENTS = (*DAYS, Kind.TIME)
ASIDE_TAGS = frozenset({"nav", "footer", "aside"})
ASIDE_MARKUP = on_use(
    r"(?<![a-z])(?:nav(?:bar|igation)?|(?:sub|mega|drop)?menu|footer|sidebar|breadcrumbs?|related|similar|"
    r"recommend\w*|facets?|filters?|pagination|pager|adverts?|ads?|promo|carousel|(?:up|cross-?)sell|logo|masthead|"
    r"side(?:-?(?:bar|box|col|nav)\w*)?|foot(?=$)|crumbs?|dropdown|modal|popup|popular|trending|best-?sellers?|"
    r"mini-?cart|tag-?cloud)(?![a-z])"
)
ANY_OPTION = on_use(r"不限|全部|所有|any|all", re.I)
COUNTED_OPTION = on_use(r"[(（](?!(?:1[89]|20)\d\d[)）])\d[\d,]*[)）]\s*$")
SORTING = on_use(r"(?:sort|order)(?:ed)? by:?$|relevance$|best match$|(?:默认|綜合|综合|智能)(?:排序)?$|排序", re.I)
SITE_NAME = on_use(r"[\w.-]+\.(?:com|net|org|cn|co\.uk)|\w{2,8}[网網]")
PAGER = on_use(r"\W*(?:[23]|next(?: page)?|older.*|last|下一?[页頁]|[末尾][页頁]|后页)\W*", re.I)
PAGE_COUNT = on_use(r"下一[页頁]|共\s*\d+\s*[页頁]|\b[Pp]age \d+ of \d")
"""A pager says this even where it has no further page to link to."""
TRAIL = on_use(r"\W*(?:(?:您|你)?(?:[当當]前|[现現]在|所在|的)+的?位置|you are here)", re.I)
"""What leads the links from a site's home to the page."""
MORE = on_use(r"\W*(?:(?:查看)?更多|more|(?:view|see) (?:all|more))\W*", re.I)
ASIDE_HEADING = on_use(
    r"related|similar|\balso\b|recommend|popular|trending|you m(?:ay|ight)|more (?:from|like|by)|nearby|sponsored|"
    r"recently viewed|best ?sell|featured|most (?:read|viewed)|top (?:sell|rated)|"
    r"相关|相關|推荐|推薦|也喜欢|猜你|热门|熱門|排行|广告|周边|附近|友情链接"
)
REMARKS_HEADING = on_use(r"^\D*\b(?:reviews|comments)\b|评论|短评|点评|影评|书评")
LIST_HEADING = on_use(
    r"\bresults?\b|\bsearch(?:(?:ed)? (?:for|-)|\s*$)|\bpage \d|搜索|列表|大全|排行榜|排名|第\d+页", re.I
)
RESULTS_HEADING = on_use(
    r"\bsearch results?\b|^(?:[\d,]+ )?(?:results?|matches)(?: (?:found )?for\b|$)|"
    r"^you searched|搜索结果|查询结果|列表$",
    re.I,
)
"""Unlike the above, this is never the name of a thing."""
NONE_FOUND = (
    r"(?i)(?!.*(?:review|comment|cart|basket|评论|评价|[?？]))(?:(?:sorry|oops|(?:很|非常)?抱歉|对不起)\W*)?"
    r"(?:(?:there (?:are|were) )?no (?:\w+ ){0,3}(?:results|matches|found|to (?:display|show))\b|nothing (?:was )?found"
    r"|0 results|your search .{0,60}(?:did not match|returned no)|we (?:could|did)(?: not|n.t) find any"
    r"|(?:[没沒]有?|未)(?:找|查|查询|查詢|搜索)到|[暂暫][无無](?:相[关關]|[数數][据據]|[记記][录錄]|[结結]果|信息|[内內]容|文章))"
)
"""How a message starts that stands in the place of a list's records."""
SOME_FOUND = on_use(r"\b[1-9][\d,]* (?:search )?(?:results|matches)\b|(?:共|找到) ?[1-9]\d* ?[条條个個]", re.I)
NOT_OF_RECORDS = on_use(
    r"updated|modified|revised|as of|since|before|prior|after|through|until|effective|between|beginning|"
    r"today is|©|更新|截至|今天",
    re.I,
)
"""Marks a date above a list as the page's own, or as the end of a period."""
SITE_BUSINESS = on_use(
    r"\W*(?:contact us|about us|regist(?:er|ration)(?: at .*| now)?|sign ?up|create (?:an |new |your )?account|"
    r"(?:privacy|cookies?)(?: policy| usage| notice| statement)|terms (?:of use|of service|(?:and|&) conditions)|"
    r"(?:shopping|your|my) (?:cart|basket|account)|(?:forgot|reset|lost)(?: your)? password|site ?map|"
    r"(?:用户|会员)?注册|联系我们|关于我们|隐私政策|购物车|找回密码)\W*(?:$|[-|–_:].*)",
    re.I,
)
"""The title of a page that any site has, and that is about the site itself."""
HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption", "dt"})
STRUCK_TAGS = ("s", "del", "strike")
TAG_HINTS = {
    "time": "date time",
    "address": "address",
    "cite": "url",
    **dict.fromkeys(STRUCK_TAGS, "old price was"),
}
SEPARATORS = ("|", "｜", " / ", "/", "•", "·", "  ", " - ", " – ", " — ", ";", "；", ", ", "，")
"""Between the values of different properties, the surest first."""
DASHES = (" - ", " – ", " — ")
WEAK_SEPARATORS = (" ", "-", "/", ", ", " - ", " – ")
"""These also stand inside short values."""
PEOPLE = "person people author authors actor actors cast director directors speaker speakers 人物 作者 演员 主演 导演"
LIST_SEPARATORS = (" / ", "、", "|", ";", "；", "/", "，", ", ", ",", " and ")
"""Between the values of one property."""
JOINING_WORDS = "发表于 發表於 发布于 發佈於 写于 创建于 更新于 位于 来自 由 于 执导 诚聘 招聘 急聘".split()  # noqa: SIM905
"""Chinese words that stand between the values of one text. In English, any word in lower case may."""
WITHIN_NAMES = "v v. vs vs. re of and the a an de van von al al. et ex rel. 关于 關於 对于 由于".split()  # noqa: SIM905

_AMOUNT = r"\d(?:[\d,.]*\d)?"
_CURRENCY = r"USD|EUR|GBP|RMB|CNY|JPY|HKD|CAD|AUD|CHF|AED|INR|SEK|NOK|DKK|PLN|Rs\.?|kr|zł"
MONEY = (
    rf"(?:(?:[A-Z]{{1,3}} ?)?[$£€¥￥₹]|\b(?:{_CURRENCY}))\s?{_AMOUNT}(?: ?\. ?\d\d\b)?(?:\s?[万亿])?"
    rf"|{_AMOUNT}\s?(?:[万亿千]元?|元|€|円|(?:{_CURRENCY})\b)(?:\s?/\s?(?:㎡|[^\W\d]{{1,3}}[2²]?))?"
)
RANGE = on_use(rf"\D{{0,4}}{_AMOUNT}\D{{0,2}} ?(?:[-–~]|to) ?\D{{0,4}}{_AMOUNT}\D{{0,8}}")
PHONE = (
    r"(?<![A-Za-z\d-])(?:(?:\+?\d{1,3}[ .-])?(?:\(\d{2,4}\) ?|(?:0\d|\d{3,4})[ ./-])\d{3,4}[ .-]\d{4}(?!-)"
    r"|0\d{2,3}-\d{7,8})(?![A-Za-z\d])"
)
ADDRESS = r"\b\d{1,6}[A-Z]? [A-Z\d][^;|()]{5,70}?,? [A-Z]{2},? \d{5}(?:-\d{4})?\b"
ISBN = r"(?<!\d)97[89](?:-?\d){10}(?!\d)"
_NO_MOMENT = r"(?!(?:(?:[0-3]?\d[-/]){2}(?:\d\d){1,2}|(?:19|20)\d\d[-/][01]?\d[-/]\d\d?|\d\d?:\d\d)(?![\w-]))"
_CODE_WORD = rf"{_NO_MOMENT}[A-Z\d]+(?:,\d{{3}})?(?:[-–:/](?:[A-Z\d]+|[a-z]{{1,3}}|[A-Z][a-z]+(?=[-.])))*(?![\w/])"
CODE = rf"(?<![\w/.,:$-])(?=[\w,:/-]*\d\d){_CODE_WORD}"
_NUMBERED = rf"(?=[A-Z-]*\d){_CODE_WORD}"
SPACED_CODE = rf"(?:^|(?<=[(\[])|(?<=[,;-] ))(?![A-Z]{{2}} \d{{5}}\b)(?:{_NUMBERED} )?[A-Z][A-Z-]{{1,4}} {_NUMBERED}"
"""A code with a few capitals as a word of their own, as in "CR 19-12" and "19 CV 123"."""
SERIAL = r"(?<![\w/.,:$-])(?<![A-Z]{2} )\d{5,9}(?![\w/-]|[.,]\d)"
"""A number too long to be a day or a year, and which follows no state as a postcode does."""
OWN_LABEL = on_use(r"(?:[A-Za-z][^:：]{1,24}|[^\W\d][^:：]{1,6})[:：](?!//|(?<=\d:)\d\d)")
BADGE = on_use(
    r"\W*(?:new(?: listing| arrival)?|sponsored|hot|updated|featured|sticky|pinned|exclusive|video|"
    r"最?新|[热熱]门?|置?[顶頂]|推?[荐薦]|[精急]|原创?|独家|视频|直播|组?图|已?认证)\W*",
    re.I,
)
SENTENCE_END = r"(?<=[^\W\d]{4})(?<!Corp)(?<!Prof)(?<!Dept)(?<!Assn)\.(?= [A-Z(])"
"""A full stop that follows no initial or short abbreviation."""
FIRST_SENTENCE = rf"^(.+?)(?:{SENTENCE_END}.*)?$"
BULLET = r"(?:[●•·◆■»]\s*|[-–—:,|] )"
NUMBERING = r"(?:\d{1,3}(?:[.、)]| [-–] )|#\d{1,3} )\s*"
LEADING_CODE = r"\W?(?:[A-Z][A-Za-z]{1,7}\.? )?(?:(?=\S*\d[-/.:A-Z]+\d|[A-Z-]*\d{5})[\dA-Z][\w/.:-]+\W{1,3})+"
"""Codes or a date at the start of a text, perhaps after a word such as "No."."""
_MONTH = r"(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
WRITTEN_DATE = (
    rf"(?:(?:[A-Z][a-z]+day,? )?(?:{_MONTH} \d\d?[a-z]{{0,2}}|\d\d?[a-z]{{0,2}} {_MONTH}),? \d{{4}}"
    r"|\d{4}年\d\d?月\d\d?日)"
)
EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
FORMER = (
    "old was list original orig origin retail regular reg strike strikethrough rrp msrp srp previous before compare "
    "原价 市场价"
)
"""Words for a value that no longer holds, such as a price that is struck out."""
OF_POSTING = "posted updated amended modified published"
"""Words for when something was put on a site, which is not when it takes place."""
POSTING = on_use(r"\W*(?:[发發][布表佈]于?|[写寫]于|posted|wrote|asked|answered)\W+(?:on )?\w*\W?\d", re.I)
"""What follows the name of someone who posted."""
CURRENT = "now sale special final our current offer pay 现价 促销价"
REMARKS = on_use(r"\b(?:comment|review|discussion|reply|testimonial)\b|评论|短评|点评|评价")
"""Markup of what readers say about a page's subject."""
BROAD_WORDS = frozenset({"product", "item", "thing", "article", "post", "entry", "record", "商品", "产品"})
"""A class with such a keyword takes in pages of any topic."""
EVERYDAY_WORDS = frozenset(
    "name title type kind category class style date time year when start end location place where address phone "  # noqa: SIM905
    "telephone tel number id code status result description summary subject price pay rating review count rank height "
    "weight size area url link web site website page total author publisher published posted "
    "名称 标题 类型 类别 分类 日期 时间 地点 地址 电话 状态 价格".split()
)
"""Sites of every kind use these, so as titles they say little of a page's topic."""
LINK_WORDS = frozenset({"url", "link", "href", "permalink", "page", "detailpage", "链接"})
STOP_WORDS = frozenset("a an and at by for in of on or the to no per out".split())  # noqa: SIM905
COPYRIGHT = on_use(r"©|copyright\W{1,5}(?:c\) ?)?\d|版权所有", re.I)
_BUTTON = (
    r"(?:read |learn |view |see |show )?(?:more|details?)(?: info\w*)?|\w+ (?:details?|info(?:rmation)?)|"
    r"add to \w+|buy now|quick ?view|(?:view|see|shop|browse|show) (?:all|by|more|other)\b.{0,30}|"
    r"other (?:products|items)|[\d,]+ results?|©.*|view (?:\w+ ){0,2}(?:profile|page|(?:web)?site|map|file|document)|"
    r"(?:choose|select) (?:an?|your) \w+|请选择.*|(?:table of )?contents|"
    r"write an? \w+|e-?mail (?:to |the )\w+|share this\b.*|sort by.*|skip to .*|under [$£€]\d[\d.,]*|powered by .*|"
    r"(?:back|return|go) to (?:the )?(?:top|list|search|results|home)\b.*|我要\w{1,4}|返回\w{0,4}|首页|"
    r"(?:登录|注册)(?:\W?登录|\W?注册)?|更多|详情|详细|查看\w{0,4}|全部\w{0,3}|[上下]一页"
)
BUTTON = on_use(rf"\W*(?:{_BUTTON})\W*", re.I)
"""What a site says to its visitor, which is no value of anything."""
CONTROL = on_use(
    rf"\W*(?:{_BUTTON}|(?!the )(?:\w+ )?search|all|share|print|download|compare|home|pdf|docx?|html|"
    r"(?:pdf\W*)?[\d.]+ ?[km]b|下载|分享|收藏|[关關]注|[订訂][阅閱]|追[踪蹤]|follow|subscribe)\W*",
    re.I,
)
"""What a button or a file's link may say, which is no name of anything."""
