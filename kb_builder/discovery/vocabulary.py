"""What discovery knows of languages, of markup and of schema.org's roles. It knows no domain and no site."""

import re
from dataclasses import dataclass

from kb_builder.values.types import Kind

TELLING_KINDS = {Kind.DATE: 1.0, Kind.DATETIME: 1.0, Kind.TIME: 0.9, Kind.URL: 1.0, Kind.DURATION: 0.5, Kind.YEAR: 0.9}
"""How far it identifies a property that its values are of this kind."""
MOMENTS = (Kind.DATE, Kind.DATETIME, Kind.TIME)
ASIDE_TAGS = frozenset({"nav", "footer", "aside"})
ASIDE_MARKUP = re.compile(
    r"(?<![a-z])(?:nav(?:bar|igation)?|(?:sub|mega|drop)?menu|footer|sidebar|breadcrumbs?|related|similar|"
    r"recommend\w*|facets?|filters?|pagination|pager|adverts?|ads?|promo|carousel|(?:up|cross-?)sell|logo|masthead|"
    r"side(?:-?(?:bar|box|col|nav)\w*)?|foot(?=$)|crumbs?|dropdown|modal|popular|trending|best-?sellers?|"
    r"mini-?cart|tag-?cloud)(?![a-z])"
)
PAGER = re.compile(r"\W*(?:[23]|next(?: page)?|older.*|last|下一?[页頁]|[末尾][页頁]|后页)\W*", re.I)
ASIDE_HEADING = re.compile(
    r"related|similar|\balso\b|recommend|popular|trending|you m(?:ay|ight)|more (?:from|like|by)|nearby|sponsored|"
    r"recently viewed|best ?sell|featured|most (?:read|viewed)|top (?:sell|rated)|"
    r"相关|相關|推荐|推薦|也喜欢|猜你|热门|熱門|排行|广告|周边|附近|友情链接"
)
REMARKS_HEADING = re.compile(r"^\D*\b(?:reviews|comments)\b|评论|短评|点评|影评|书评")
LIST_HEADING = re.compile(r"\bresults?\b|\bsearch(?:ed)? (?:for|-)|\bpage \d|搜索|列表|大全|排行榜|排名|第\d+页", re.I)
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
WEAK_SEPARATORS = (" ", "-", "/", ", ", " - ", " – ")
"""These also stand inside short values."""
LIST_SEPARATORS = (" / ", "、", "|", ";", "；", "/", "，", ", ", ",", " and ")
"""Between the values of one property."""

_AMOUNT = r"\d(?:[\d,.]*\d)?"
MONEY = (
    rf"(?:(?:[A-Z]{{1,3}} ?)?[$£€¥￥₹]|\b(?:USD|EUR|GBP|RMB|CNY))\s?{_AMOUNT}(?:\s?[万亿])?"
    rf"|{_AMOUNT}\s?(?:[万亿千]元?|元|€|USD|EUR|円)(?:\s?/\s?[^\W\d]{{1,3}}[2²]?)?"
)
RANGE = re.compile(rf"\D{{0,4}}{_AMOUNT}\D{{0,2}} ?(?:[-–~]|to) ?\D{{0,4}}{_AMOUNT}\D{{0,8}}")
PHONE = (
    r"(?<![\w-])(?:\+?\d{1,3}[ .-])?(?:\(\d{2,4}\) ?|(?:0\d|\d{3,4})[ ./-])\d{3,4}[ .-]\d{4}(?![\w-])"
    r"|\b0\d{2,3}-\d{7,8}\b"
)
ISBN = r"\b97[89](?:-?\d){10}\b"
CODE = r"(?<![\w/.,$-])(?=[A-Z\d,-]*\d\d)[A-Z\d]+(?:,\d{3})?(?:[-–][A-Z\d]+)*(?![\w/])"
BULLET = r"(?:[●•·◆■»]\s*|[-–—:,|] )"
NUMBERING = r"\d{1,3}[.、)]\s*"
LEADING_CODE = r"\W?(?:[A-Z][A-Za-z]{1,7}\.? )?(?:(?=\S*\d[-/.:A-Z]+\d|[A-Z-]*\d{5})[\dA-Z][\w/.:-]+\W{1,3})+"
"""Codes or a date at the start of a text, perhaps after a word such as "No."."""
EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"


@dataclass(frozen=True)
class Role:
    """What a schema.org property says of the values and markup to expect."""

    names: str
    """The schema.org properties that play the role."""
    shape: str
    """A function of `shapes`."""
    hints: str
    """Words that markup and keys use for it."""
    against: str = ""
    """Words that mark a near miss."""
    pattern: str | None = None
    """Finds a value in a longer text."""
    common: bool = False
    """Whether things of most classes have it, so that finding it says little of the class."""


FORMER = (
    "old was list original orig origin retail regular reg strike strikethrough rrp msrp srp previous before compare "
    "原价 市场价"
)
"""Words for a value that no longer holds, such as a price that is struck out."""
CURRENT = "now sale special final our current offer pay 现价 促销价"
_NOT_A_PRICE = "ship shipping postage delivery save saving off unit monthly mo payment used invoice 运费"
ROLES = (
    Role(
        "name headline title",
        "name",
        "title name headline heading tit fn subject",
        "sub subtitle user author company site brand seller category section",
        common=True,
    ),
    Role(
        "description abstract text articleBody disambiguatingDescription",
        "prose",
        "description desc summary abstract snippet excerpt teaser intro synopsis blurb subtitle dek 简介 摘要 描述",
        common=True,
    ),
    Role(
        "author creator director actor performer editor translator illustrator contributor byArtist",
        "person",
        "",
        common=True,
    ),
    Role(
        "author creator",
        "person",
        "author byline by creator writer written user username poster member nick uid owner",
        "last latest",
        common=True,
    ),
    Role(
        "hiringOrganization employer worksFor",
        "organisation",
        "company employer org organization co corp recruiter advertiser by at",
    ),
    Role("publisher provider organizer seller memberOf affiliation productionCompany", "organisation", ""),
    Role("brand manufacturer", "maker", "brand manufacturer mfr mfg maker make vendor by"),
    Role("price lowPrice", "money", "price prc cost amount pay 价", f"{FORMER} {_NOT_A_PRICE}", MONEY),
    Role("baseSalary estimatedSalary", "wage", "salary pay wage compensation money 薪"),
    Role("telephone", "phone", "phone tel telephone ph call", "fax 传真", PHONE),
    Role("email", "email", "email mail", pattern=EMAIL),
    Role("address streetAddress", "address", "address addr adr street marker pin"),
    Role("location", "place", "location loc place venue city locality area marker pin"),
    Role("jobLocation addressLocality", "region", "location loc place city locality area region based marker pin"),
    Role("countryOfOrigin addressCountry nationality", "region", "country"),
    Role("isbn gtin13", "isbn", "isbn ean", pattern=ISBN),
    Role("identifier sku mpn productID", "code", "code number sku", pattern=CODE),
    Role(
        "ratingValue",
        "rating",
        "rating score star",
        "count votes people",
        r"\b\d(?:\.\d+)?(?= ?(?:/ ?(?:5|10)\b|out of))",
    ),
    Role("genre", "any", "genre category"),
    Role("servesCuisine", "any", "cuisine category serves"),
    Role("commentCount", "count", "comment cmt reply", common=True),
    Role("reviewCount ratingCount", "count", "review"),
    Role("upvoteCount", "count", "vote score point like digg", common=True),
    Role(
        "datePublished datePosted dateCreated",
        "any",
        "date time pub publ posted published released created listed calendar 发布 发表",
        "modified expire expiry start end deadline closing last joined heard argued review 截止 最后",
        common=True,
    ),
    Role("startDate startTime", "any", "start begin", "end"),
    Role("endDate endTime", "any", "end", "start begin"),
    Role("url sameAs", "any", "url link href website", common=True),
    Role("image", "any", "image img photo thumbnail", common=True),
)
SAME_ROLE = {"headline": "name", "title": "name", "creator": "author", "manufacturer": "brand", "lowPrice": "price"}
"""schema.org properties that pages use in place of another."""
PAGE_TYPES = frozenset(
    "WebSite WebPage BreadcrumbList ListItem ItemList ImageObject SearchAction CollectionPage SiteNavigationElement "  # noqa: SIM905
    "SearchResultsPage FAQPage Breadcrumb".split()
)
"""schema.org types that describe the page, not its subject."""
OTHER_THINGS = frozenset(
    {"review", "reviews", "video", "image", "isRelatedTo", "isSimilarTo", "comment", "isPartOf", "step"}
)
"""schema.org properties that lead from a subject to something else."""
REMARKS = re.compile(r"\b(?:comment|review|discussion|reply|testimonial)\b")
"""Markup of what readers say about a page's subject."""
BROAD_WORDS = frozenset({"product", "item", "thing", "article", "post", "event", "entry", "record", "商品", "产品"})
"""A class with such a keyword takes in pages of any topic."""
LINK_WORDS = frozenset({"url", "link", "href", "permalink", "page", "detailpage", "链接"})
STOP_WORDS = frozenset("a an and at by for in of on or the to no per out".split())  # noqa: SIM905
CONTROL = re.compile(
    r"\W*(?:(?:read |learn |view |see |show )?(?:more|details?|all)(?: info\w*| details)?|add to \w+|"
    r"buy now|quick ?view|share|print|download|compare|home|pdf|docx?|html|(?:pdf\W*)?[\d.]+ ?[km]b|"
    r"首页|更多|详情|详细|查看\w{0,4}|下载|分享|收藏|关注)\W*",
    re.I,
)
"""What a button or a file's link says, which is no value of anything."""
