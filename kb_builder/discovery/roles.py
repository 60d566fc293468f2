"""What schema.org's properties and types say of the values and markup to expect."""

from typing import NamedTuple

from kb_builder.discovery.vocabulary import (
    ADDRESS,
    CODE,
    EMAIL,
    FORMER,
    ISBN,
    MONEY,
    OF_POSTING,
    PHONE,
    SERIAL,
    SPACED_CODE,
)


class Role(NamedTuple):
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
    dimension: str | None = None
    """What its values measure."""
    is_lone: bool = False
    """Whether a thing mostly has just one, even where it may have more."""


_NOT_A_PRICE = (
    "ship shipping postage delivery save saving off unit monthly mo payment used invoice 运费 评价 首付 月供 定金"
)
ROLES = (
    Role(
        "name headline title",
        "name",
        "title name headline heading tit fn subject",
        "sub subtitle user author company site brand seller category section promo",
        common=True,
    ),
    Role(
        "description abstract text articleBody disambiguatingDescription",
        "prose",
        "description desc summary abstract snippet excerpt teaser intro synopsis blurb subtitle dek 简介 摘要 描述",
        common=True,
    ),
    Role("reviewBody commentText", "prose", "content body text message entry 内容 正文", common=True),
    Role(
        "author creator director actor performer editor translator illustrator contributor byArtist",
        "person",
        "",
        common=True,
    ),
    Role(
        "author creator",
        "person",
        "author byline by creator writer written editor user username poster member nick nickname uid owner "
        "people profile",
        "last latest powered sort sorted photo caption comment",
        common=True,
    ),
    Role(
        "hiringOrganization employer worksFor",
        "organisation",
        "company employer org organization co com corp firm gongsi recruiter advertiser by at",
    ),
    Role("publisher provider organizer seller productionCompany", "organisation", ""),
    Role("brand manufacturer", "maker", "brand manufacturer mfr mfg maker make vendor by"),
    Role("price lowPrice", "money", "price prc cost amount pay buy 价", f"{FORMER} {_NOT_A_PRICE}", MONEY),
    Role("baseSalary estimatedSalary", "wage", "salary pay wage compensation money 薪"),
    Role("telephone", "phone", "phone tel telephone ph call", "fax 传真", PHONE),
    Role("faxNumber", "phone", "fax 传真", "tel phone telephone 电话", PHONE),
    Role("email", "email", "email mail", pattern=EMAIL),
    Role("address streetAddress", "address", "address addr adr street marker pin", pattern=ADDRESS),
    Role("location", "place", "location loc place venue city locality area marker pin"),
    Role("jobLocation addressLocality", "region", "location loc place city locality area region based marker pin"),
    Role("countryOfOrigin addressCountry nationality", "region", "country"),
    Role("birthPlace", "region", "birthplace hometown 出生地 籍贯"),
    Role("postalCode", "any", "postcode zip postal 邮编"),
    Role("isbn gtin13", "isbn", "isbn ean", pattern=ISBN),
    Role("identifier sku mpn productID", "code", "code number sku", pattern=CODE),
    Role("identifier sku mpn productID", "code", "", pattern=SPACED_CODE),
    Role("identifier sku mpn productID", "code", "", pattern=SERIAL),
    Role(
        "ratingValue",
        "rating",
        "rating rate score star",
        "count votes people",
        r"\b\d(?:\.\d+)?(?= ?(?:/ ?(?:5|10)\b|out of))|^\d\.\d\d?(?= ?\()",
    ),
    Role("position", "rank", "rank ranking 排名 名次"),
    Role("director", "person", "director direction dir helmed", is_lone=True),
    Role("memberOf affiliation", "organisation", "team club affiliation plays"),
    Role("contentRating", "any", "certificate certification cert classification"),
    Role("recipeIngredient supply", "portion", "ingredient need 食材 用料 原料"),
    Role("genre", "any", "genre category"),
    Role("servesCuisine", "any", "cuisine category serves"),
    Role("articleSection category", "any", "section category cat channel topic rubric 栏目 分类 频道"),
    Role("keywords", "any", "keyword tag topic 标签 关键词"),
    Role("isPartOf", "any", "journal periodical series source"),
    Role("availability", "stock", "availability stock avail 库存"),
    Role("floorSize", "any", "floorspace size area 面积", dimension="area"),
    Role("weight", "any", "weight wt", dimension="mass"),
    Role("height width depth", "any", "", dimension="length"),
    Role("duration timeRequired", "any", "duration length runtime 时长 片长", dimension="time"),
    Role("commentCount", "count", "comment cmt reply", common=True),
    Role("reviewCount ratingCount", "count", "review rating vote 评价"),
    Role("upvoteCount", "count", "vote score point like digg", common=True),
    Role(
        "datePublished datePosted dateCreated uploadDate releaseDate",
        "any",
        "date time pub publ posted published released created listed calendar "
        "handed rendered delivered announced 发布 发表",
        "modified expire expiry start end deadline closing last joined heard argued review 截止 最后",
        common=True,
    ),
    Role("dateModified", "any", "updated modified edited revised 更新"),
    Role("birthDate", "any", "born birth bday birthday dob 出生 生日"),
    Role("deathDate", "any", "died death dday 逝世"),
    Role("foundingDate", "any", "founded established 成立"),
    Role("validThrough expires", "any", "deadline closing close expire expiry 截止"),
    Role("startDate startTime", "any", "start begin", f"end {OF_POSTING}"),
    Role("endDate endTime", "any", "end", "start begin"),
    Role("url sameAs", "any", "url link href website", common=True),
    Role("image", "any", "image img photo thumbnail", common=True),
)
LONE = frozenset(name for role in ROLES if role.is_lone for name in role.names.split())
SAME_ROLE = {"headline": "name", "title": "name", "creator": "author", "manufacturer": "brand", "lowPrice": "price"}
"""schema.org properties that pages use in place of another."""
PAGE_TYPES = frozenset(
    "WebSite WebPage BreadcrumbList ListItem ItemList ImageObject SearchAction CollectionPage SiteNavigationElement "  # noqa: SIM905
    "SearchResultsPage FAQPage Breadcrumb".split()
)
"""schema.org types that describe the page, not its subject."""
TOPICAL_TYPES = frozenset({"recipe", "movie", "book", "job posting", "restaurant", "hotel", "course", "car"})
"""schema.org types, as words, that settle what a page is about."""
OTHER_THINGS = frozenset(
    {"review", "reviews", "video", "image", "isRelatedTo", "isSimilarTo", "comment", "isPartOf", "step"}
)
"""schema.org properties that lead from a subject to something else."""
