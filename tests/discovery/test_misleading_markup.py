"""Records whose markup calls something else the name or the price."""

import pytest

from tests.discovery.kit import BOOKS, POSTS, each, only, owl, page

NEWS = [
    {"title": title, "author": author, "date": f"2021-03-1{n}", "section": ["要闻", "社会", "财经"][n % 3]}
    for n, (title, author) in enumerate(
        [
            ("市政府召开第十二次常务会议", "王小川"),
            ("新区首条地铁线路正式开通", "李明远"),
            ("我市举办春季大型招聘会", "陈一凡"),
            ("数据库索引优化的几点心得", "赵磊"),
            ("老旧小区改造工程全面启动", "周海"),
            ("第三届青年创业大赛报名开始", "刘子君"),
        ]
    )
]
HOMES = owl(
    "Home",
    "二手房",
    ":title",
    title="string @name; 标题",
    estate="string; 小区; 阳光花园 | 锦绣家园",
    price="decimal @price; 总价; 210万",
)
ON_SALE = [
    {"title": f"{words}，业主诚心出售", "estate": estate, "price": f"{n}80万"}
    for n, (words, estate) in enumerate(
        [("南北通透", "青山花园"), ("近地铁", "东海家园"), ("学区三房", "华光新村"), ("高楼层", "长风公寓")], 1
    )
]


def listed(card, rows, title):
    return page(f"<h1>{title}</h1><ul class=found>{each(f'<li>{card}</li>', rows)}</ul>", title)


@pytest.mark.parametrize(
    "lead",
    [
        "<span class=title>[{section}]</span>",
        "<h3><a href=/c>{section}</a></h3>",
        "<div class=name><a href=/u>{author}</a></div>",
    ],
)
def test_a_section_or_an_author_is_no_headline(read, lead):
    found = read(POSTS, listed(lead + "<p><a href=/n>{title}</a></p><span>{date}</span>", NEWS, "新闻列表"))
    assert only("title date", found) == only("title date", NEWS)


def test_the_latest_chapter_is_not_the_name_of_a_serial(read):
    names = ["长夜", "盐园记", "小河地图", "七只纸船", "海上旧事", "灯塔"]
    rows = [
        {"title": name, "author": one["author"], "n": n} for n, (name, one) in enumerate(zip(names, NEWS, strict=True))
    ]
    card = "<span><a href=/b>{title}</a></span><span><a href=/c>第1{n}章 风起云涌之时再相见</a></span><span>{author}</span>"
    assert read(BOOKS, listed(card, rows, "图书列表")) == only("title author", rows)


def test_a_deposit_is_not_the_price(read):
    card = "<h3><a href=/h>{title}</a></h3><p>{estate}</p><p class=price>首付{deposit}万</p><p class=sum>{price}</p>"
    rows = [home | {"deposit": 30 + n} for n, home in enumerate(ON_SALE)]
    assert read(HOMES, listed(card, rows, "二手房")) == ON_SALE


def test_a_home_goes_by_its_estate_only_if_it_has_no_headline(read):
    card = "<h4 class=name><a href=/h>{estate}</a></h4><p>{price}</p>"
    assert read(HOMES, listed(card, ON_SALE, "二手房")) == [home | {"title": home["estate"]} for home in ON_SALE]
    assert read(HOMES, listed(card + "<a href=/h>{title}</a>", ON_SALE, "二手房")) == ON_SALE
