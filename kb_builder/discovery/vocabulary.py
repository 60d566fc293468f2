"""What discovery knows of languages, of markup and of schema.org's roles. It knows no domain and no site."""

import re
from dataclasses import dataclass

from kb_builder.values.types import Kind

TELLING_KINDS = {Kind.DATE: 1.0, Kind.DATETIME: 1.0, Kind.TIME: 0.9, Kind.URL: 1.0, Kind.DURATION: 0.5, Kind.YEAR: 0.9}
"""How far it identifies a property that its values are of this kind."""
ASIDE_TAGS = frozenset({"nav", "footer", "aside"})
ASIDE_MARKUP = re.compile(
    r"(?<![a-z])(?:nav(?:bar|igation)?|(?:sub|mega|drop)?menu|footer|sidebar|breadcrumbs?|related|similar|"
    r"recommendations?|facets?|filters?|pagination|pager|adverts?|ads?|promo|carousel|upsell|logo|masthead)(?![a-z])",
    re.I,
)
ASIDE_HEADING = re.compile(
    r"related|similar|\balso\b|recommend|popular|trending|you m(?:ay|ight)|more (?:from|like|by)|nearby|sponsored|"
    r"recently viewed|best ?sell|相关|相關|推荐|推薦|也喜欢|猜你|热门|熱門|排行|广告|周边|附近",
    re.I,
)
LIST_HEADING = re.compile(r"\bresults?\b|\bsearch(?:ed)? (?:for|-)|\bpage \d|搜索|列表|大全|第\d+页", re.I)
NOTICE = re.compile(
    r"(?:error |http )[45]0\d\b|[45]0\d\W*(?:$|not|error|forb|serv|bad|int|page|页面)|(?:page )?not found|oops\W|sorry,"
    r"|(?:sign|log) ?in\b|access denied|(?:site |under |down for )+maintenance|(?:an )?error(?: occurred|\W*$| [-|])"
    r"|.{0,4}(?:维护中|升级中|不存在|未找到|出错)|(?:用户|会员|请)?登[录陆]",
    re.I,
)
"""How the heading of a page with no content starts."""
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
PHONE = (
    r"(?<![\w-])(?:\+?\d{1,3}[ .-])?(?:\(\d{2,4}\) ?|(?:0\d|\d{3,4})[ ./-])\d{3,4}[ .-]\d{4}(?![\w-])"
    r"|\b0\d{2,3}-\d{7,8}\b"
)
ISBN = r"\b97[89](?:-?\d){10}\b"
CODE = r"(?<![\w/.,$-])(?=[A-Z\d,-]*\d\d)[A-Z\d]+(?:,\d{3})?(?:[-–][A-Z\d]+)*(?![\w/])"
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


_NOT_CURRENT = "old was list original orig retail regular strike strikethrough rrp previous before compare"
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
        "description desc summary abstract snippet excerpt teaser intro synopsis blurb subtitle dek",
        common=True,
    ),
    Role(
        "author creator director actor performer editor translator illustrator contributor byArtist",
        "person",
        "",
        common=True,
    ),
    Role("author creator", "person", "author byline creator writer written", common=True),
    Role("hiringOrganization employer worksFor", "organisation", "company employer org co"),
    Role("publisher provider organizer seller memberOf affiliation productionCompany", "organisation", ""),
    Role("brand manufacturer", "maker", "brand manufacturer mfr mfg maker"),
    Role(
        "price lowPrice",
        "money",
        "price prc cost amount",
        f"{_NOT_CURRENT} ship shipping postage save saving unit monthly used",
        MONEY,
    ),
    Role("baseSalary estimatedSalary", "money", "salary pay wage compensation"),
    Role("telephone", "phone", "phone tel telephone", "fax", PHONE),
    Role("email", "email", "email mail", pattern=EMAIL),
    Role("address streetAddress", "address", "address addr adr street"),
    Role("location jobLocation addressLocality", "place", "location loc place venue city locality area"),
    Role("isbn gtin13", "isbn", "isbn ean", pattern=ISBN),
    Role("identifier sku mpn productID", "code", "code number sku", pattern=CODE),
    Role("ratingValue", "rating", "rating score star", "count votes people"),
    Role("commentCount", "count", "comment cmt reply", common=True),
    Role("reviewCount ratingCount", "count", "review"),
    Role("upvoteCount", "count", "vote score point like", common=True),
    Role(
        "datePublished datePosted dateCreated", "any", "date time pub posted published", "modified expire", common=True
    ),
    Role("startDate startTime", "any", "start begin", "end"),
    Role("endDate endTime", "any", "end", "start begin"),
    Role("url sameAs", "any", "url link href website", common=True),
    Role("image", "any", "image img photo thumbnail", common=True),
)
SAME_ROLE = {"headline": "name", "title": "name", "creator": "author", "manufacturer": "brand", "lowPrice": "price"}
"""schema.org properties that pages use in place of another."""
FORMER = _NOT_CURRENT
"""Words for a value that no longer holds, such as a price that is struck out."""
PAGE_TYPES = frozenset(
    "WebSite WebPage BreadcrumbList ListItem ItemList ImageObject SearchAction CollectionPage SiteNavigationElement "  # noqa: SIM905
    "SearchResultsPage FAQPage".split()
)
"""schema.org types that describe the page, not its subject."""
OTHER_THINGS = frozenset({"review", "video", "image", "isRelatedTo", "isSimilarTo", "comment", "isPartOf", "step"})
"""schema.org properties that lead from a subject to something else."""
REMARKS = re.compile(r"\b(?:comment|review|discussion|reply|testimonial)\b")
"""Markup of what readers say about a page's subject."""
LINK_WORDS = frozenset({"url", "link", "href", "permalink", "page", "detailpage", "链接"})
STOP_WORDS = frozenset("a an and at by for in of on or the to no per out".split())  # noqa: SIM905
