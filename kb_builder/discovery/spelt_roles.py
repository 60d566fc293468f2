"""The schema.org roles that an ontology does not declare, where its words say them."""

from collections.abc import Iterator
from dataclasses import replace

from kb_builder.discovery.roles import ROLES
from kb_builder.ontology.schema import Class, Property, Schema
from kb_builder.ontology.words import fold, words_of
from kb_builder.regexes import on_use
from kb_builder.values.types import Kind


def _by_word(**words: str) -> dict[str, str]:
    return {word: role for role, listed in words.items() for word in (role.casefold(), *listed.split())}


_OF_TEXTS = _by_word(
    name="title headline 名称 名字 姓名 标题 题目 书名 片名 品名 店名 剧名 歌名 题名",
    description="summary abstract snippet excerpt synopsis overview 简介 摘要 描述 介绍 概述 内容简介",
    reviewBody="评论内容",
    author="writer creator byline writtenby postedby 作者 著者 发布者 发帖人 楼主",
    director="directedby 导演",
    actor="cast starring 主演 演员",
    translator="译者",
    editor="编辑",
    byArtist="artist singer 歌手",
    publisher="publishedby 出版社 出版者",
    seller="卖家 商家",
    organizer="主办方",
    hiringOrganization="company employer companyname 公司 公司名称 招聘单位 用人单位",
    memberOf="team club 球队 俱乐部",
    brand="manufacturer maker 品牌 厂商 制造商",
    baseSalary="salary wage 薪资 薪水 工资 薪酬 月薪",
    telephone="phone tel phonenumber 电话 联系电话 电话号码",
    faxNumber="fax 传真",
    email="邮箱 电子邮件",
    address="streetaddress 地址",
    location="venue 地点",
    jobLocation="工作地点",
    addressLocality="city 城市",
    countryOfOrigin="country 国家 产地",
    postalCode="postcode zipcode 邮编",
    isbn="书号",
    identifier="id sku 编号 货号",
    genre="体裁 流派",
    servesCuisine="cuisine 菜系",
    category="分类 类别 栏目",
    keywords="keyword tag 标签 关键词",
    recipeIngredient="ingredient 食材 用料 原料",
    availability="库存",
)
_OF_NUMBERS = _by_word(
    price="cost 价格 售价 定价 价钱",
    ratingValue="rating 评分",
    commentCount="评论数 回复数",
    reviewCount="评价数 点评数",
    upvoteCount="upvote vote 点赞数",
    floorSize="面积 建筑面积",
    weight="重量 体重",
)
_OF_DATES = _by_word(
    datePublished="published publicationdate publishdate releasedate posted dateposted "
    "发布日期 发布时间 出版日期 上映日期",
    dateModified="updated lastupdated 更新日期 更新时间",
    birthDate="born birthday dateofbirth 出生日期 生日",
    foundingDate="founded 成立日期 成立时间",
    validThrough="deadline 截止日期 截止时间",
    startDate="开始日期 开始时间",
    endDate="结束日期 结束时间",
)
_OWN_NAMES = {name.casefold(): name for role in ROLES for name in role.names.split() if role.shape != "rank"}
_AGENTS = {name for role in ROLES if role.shape in ("person", "organisation", "maker") for name in role.names.split()}
"""A link gets no other role. One for a place would take the name of a thing that is called after its city."""
_RANKS = dict.fromkeys(("rank", "ranking", "排名", "名次"), "position")
_OF_KIND = {
    Kind.TEXT: _OWN_NAMES | _OF_DATES | _OF_NUMBERS | _OF_TEXTS,
    Kind.INTEGER: _OWN_NAMES | _OF_NUMBERS | _RANKS,
    Kind.DECIMAL: _OWN_NAMES | _OF_NUMBERS,
    **dict.fromkeys((Kind.DATE, Kind.DATETIME), _OF_DATES),
}
_OF_CLASSES = _by_word(
    Book="图书 书籍 书",
    Movie="film 电影 影片",
    Product="商品 产品",
    Article="文章 新闻 公告 通知",
    JobPosting="job 职位 岗位 招聘",
    Restaurant="餐厅 餐馆 饭店",
    Hotel="酒店 宾馆",
    Recipe="菜谱 食谱",
    Event="活动",
    Course="课程",
)
_NAME_ENDING = on_use("^(?:name|title)$|(?:名称|标题|(?<!排)名)$")
_CODE_ENDING = on_use("^(?:number|code|id)$|(?:编号|代码)$")
_BY_ENDING = 1000


def with_spelt_roles(of: Class, schema: Schema) -> Class:
    """A role goes to one property at most: the first that it fits by name, or else by a synonym."""
    properties = dict(of.properties)
    taken = {role for held in properties.values() for role in held.roles}
    for _, name, role in sorted(one for held in properties.values() for one in _offers(held, of, schema)):
        if role not in taken and not properties[name].roles:
            properties[name] = replace(properties[name], roles=(role,))
            taken.add(role)
    roles = of.roles or tuple(dict.fromkeys(filter(None, map(_OF_CLASSES.get, map(fold, of.keywords)))))
    return replace(of, properties=properties, roles=roles)


def _offers(held: Property, owner: Class, schema: Schema) -> Iterator[tuple[int, str, str]]:
    """Yield a rank, the property's name and a role. The lowest rank is the surest."""
    kind = schema.type_of(held).kind
    known = _OF_KIND.get(kind, {})
    is_key = owner.key == (held.name,)
    for place, words in enumerate(filter(None, map(words_of, held.keywords)), 1):
        role = known.get("".join(words))
        if role and (not held.target or role in _AGENTS):
            yield 0 if is_key else place, held.name, role
        elif kind is Kind.TEXT and not held.target and place <= len(held.labels) + len(held.implied) + 1:
            if (is_key or not owner.key) and _NAME_ENDING.search(words[-1]):
                yield 0 if is_key else _BY_ENDING, held.name, "name"
            elif _CODE_ENDING.search(words[-1]) and not held.examples:
                yield _BY_ENDING, held.name, "identifier"
