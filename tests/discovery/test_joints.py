"""Several values in one text, with words, marks and figures between them."""

import pytest

from tests.discovery.kit import BOOKS, PEOPLE, POSTS, SHELF, each, only, owl, page

JOBS = owl(
    "Job",
    "job, 职位",
    ":title",
    title="string @title; job title",
    company="string @hiringOrganization; company; Northwind Systems, Inc.",
    location="string @jobLocation; location; Dayton, OH",
)
VACANCIES = [
    {"title": title, "company": company, "location": location}
    for title, company, location in [
        ("Senior Java Developer", "Northway Systems, Inc.", "Dayton, OH"),
        ("Staff Nurse", "Mercy Hospital", "Austin, TX"),
        ("Warehouse Associate", "Acme Logistics LLC", "Denver, CO"),
        ("Data Analyst", "Datawise", "Boston, MA"),
        ("Line Cook", "Harbor Grill", "Miami, FL"),
    ]
]
SHOPS = owl(
    "Shop",
    "restaurant, 餐厅",
    ":name",
    name="string @name; name",
    address="string @address; address, 地址; 12 Main St., Dayton, OH 45402",
    phone="string @telephone; phone, 电话",
)
DINERS = [
    {"name": name, "address": f"{31 * n} {street} St., Dayton, OH 4540{n}", "phone": f"(937) 555-01{n}{n}"}
    for n, (name, street) in enumerate(
        [("The Blue Heron", "Oak"), ("Maple Diner", "Elm"), ("Casa Verde", "Mill"), ("Harbor Grill", "Park")], 1
    )
]
KITCHENS = [
    {"name": name, "address": f"{road}路{31 * n}号", "phone": f"021-6{n}34567{n}"}
    for n, (name, road) in enumerate(
        [
            ("老街本帮菜", "黄浦区青山"),
            ("川味小馆", "徐汇区东海"),
            ("绿柳酒家", "静安区华光"),
            ("阿婆面馆", "长宁区长风"),
        ],
        1,
    )
]
PRESSES = ["Lantern Press", "Harbor Books", "Knoll Publishing", "Ferry Press", "Alder Books", "Birch Press"]
CITED = [book | {"publisher": press} for book, press in zip(SHELF, PRESSES, strict=True)]


def listed(line, rows, title):
    return page(f"<h1>{title}</h1><ul class=found>{each(f'<li>{line}</li>', rows)}</ul>", title)


def test_words_that_recur_part_the_values(read):
    line = "<a href=/j>{title} at {company} in {location}</a>"
    assert read(JOBS, listed(line, VACANCIES, "Jobs")) == VACANCIES


def test_a_record_without_the_last_joint_keeps_its_other_values(read):
    rows = [*VACANCIES, *({**job, "title": f"Junior {job['title']}"} for job in VACANCIES)]
    last = {"title": "Office Assistant", "company": "Bluefin Group"}
    items = each("<li>{title} at {company} in {location}</li>", rows) + each("<li>{title} at {company}</li>", [last])
    assert read(JOBS, page(f"<h1>Jobs</h1><ul class=found>{items}</ul>", "Jobs")) == [*rows, last]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ('"{title}" by {author} ({publisher}, {price})', "title author publisher price"),
        (
            "<a href=/b>{title}</a>, by {author}. Published by {publisher} on {published}.",
            "title author publisher published",
        ),
        ("<i>{title}</i>. New York: {publisher}. {price}", "title publisher price"),
    ],
)
def test_a_citation_is_taken_apart(read, line, names):
    assert read(BOOKS, listed(line, CITED, "Books")) == only(names, CITED)


@pytest.mark.parametrize(
    ("line", "rows"),
    [
        ("{name}, {address}, {phone}", DINERS),
        ("<b>{name}</b>, {address}. Tel. {phone}", DINERS),
        ("{name}，地址：{address}，电话：{phone}", KITCHENS),
        ("{name}：位于{address}，订座{phone}", KITCHENS),
    ],
)
def test_an_address_stays_whole_between_a_name_and_a_number(read, line, rows):
    assert read(SHOPS, listed(line, rows, "Restaurants")) == rows


def test_a_chinese_keyword_may_follow_its_value(read):
    films = owl(
        "Film", "电影", ":title", title="string @name; 片名", maker="string @director; 导演", star="string @actor; 主演"
    )
    rows = [
        {"title": title, "maker": maker, "star": star}
        for title, maker, star in [
            ("远山的呼唤声", "王小川", "张华"),
            ("海上旧事录", "李明远", "林小雨"),
            ("玻璃城的冬天", "陈一凡", "吴刚"),
            ("灯塔守望者", "赵磊", "周海"),
        ]
    ]
    assert read(films, listed("<a href=/m>{title}</a><p>{maker}导演 {star}主演</p>", rows, "电影列表")) == rows


@pytest.mark.parametrize(
    "name",
    [
        "{title}: a Talk with {other}, Part {n}",
        "{title}, as Told to {other} in {n} Days",
        "{title}, Second Series - a Look Back in {n} Parts",
        "关于印发《第{n}号规划》的通知",
    ],
)
def test_a_name_in_a_form_that_recurs_stays_whole(read, name):
    rows = [
        {"title": name.format(n=n + 11, other=PEOPLE[n - 2], **book), "date": book["published"]}
        for n, book in enumerate(SHELF)
    ]
    found = read(POSTS, listed("<a href=/p>{title}</a><p>{date}</p>", rows, "Posts"))
    assert only("title date", found) == rows and not any("author" in one for one in found)


def test_today_in_a_title_is_not_the_date_beside_it(read):
    titles = ["新区首条地铁线路今日开通", "我市举办春季大型招聘会", "图书馆明日起闭馆三天", "老旧小区改造工程全面启动"]
    rows = [{"title": title, "date": f"2021-03-1{n}"} for n, title in enumerate(titles)]
    assert only("title date", read(POSTS, listed("<a href=/p>{title}（{date}）</a>", rows, "Posts"))) == rows


def test_a_price_said_again_in_the_name_is_no_second_price(read):
    homes = owl(
        "Home",
        "二手房",
        ":title",
        title="string @name; 标题",
        layout="string; 户型; 3室2厅",
        price="decimal @price; 总价; 210万",
        rate="decimal; unit price; 23000元/平米",
    )
    rows = [
        {"title": f"{n}室1厅 {words}，仅售{n}80万", "layout": f"{n}室1厅", "price": f"{n}80万"}
        for n, words in enumerate(["南北通透 精装修", "近地铁 采光好", "学区房 拎包入住", "高楼层 视野开阔"], 1)
    ]
    assert read(homes, listed("<a href=/h>{title}</a><p>{layout} | 南北</p><p>{price}</p>", rows, "二手房")) == rows


@pytest.mark.parametrize("headline", ["{company}: {title}", "{title} @ {company}"])
def test_an_employer_in_a_jobs_headline_is_parted_from_it(read, headline):
    assert read(JOBS, listed(f"<a href=/j>{headline}</a><p>{{location}}</p>", VACANCIES, "Jobs")) == VACANCIES


FLATS = owl(
    "Flat",
    "房源",
    ":title",
    title="string @name; 标题",
    estate="string; 小区; 阳光花园",
    layout="string; 户型; 3室2厅",
    price="decimal @price; 租金; 3000元/月",
)


def test_a_headline_is_not_given_up_for_a_word_that_another_property_could_take_from_it(read):
    flats = [
        ("南北通透精装修的", "采光好随时看房"),
        ("近地铁高楼层的", "拎包入住家电全"),
        ("学校旁边安静的", "房东直租无中介"),
    ]
    rows = [{"title": f"{a}{n}室1厅{b}", "price": f"{n}300元/月"} for n, (a, b) in enumerate(flats * 2, 1)]
    areas = ["青山路沿线", "东海湾沿线", "华光桥沿线", "万里河沿线", "南岭站沿线", "北辰街沿线"]
    shown = [row | {"area": area} for row, area in zip(rows, areas, strict=True)]
    line = "<p><a href=/h>{title}</a></p><p><a href=/a>{area}</a></p><p>{price}</p>"
    assert only("title price", read(FLATS, listed(line, shown, "房源"))) == rows


def test_names_in_traditional_characters_are_known_by_their_endings_too(read):
    names = ["青山小區", "東海大樓", "華光國際", "萬里廣場"]
    rows = [{"title": f"近捷運採光好的{n}樓住家出租", "estate": name} for n, name in enumerate(names, 2)]
    assert read(FLATS, listed("<h3><a href=/h>{title}</a></h3><p>{estate}</p>", rows, "房源")) == rows
