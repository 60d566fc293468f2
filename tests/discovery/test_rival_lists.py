"""A page's own list, beside boxes that show the start of other pages' lists and that no markup sets aside."""

import pytest

from tests.discovery.kit import POSTS, SHELF, each, owl, page

NOTICES = owl("Article", "article, 公告", ":title", title="string @name; 标题", date="date @datePublished; 日期")
OWN = ["关于调整基金申购费率的公告", "关于开展安全生产检查的通知", "年度部门预算公开说明", "公开征求道路命名意见的公告"]
OWN += ["招聘工作人员笔试成绩公示", "关于暂停办理部分业务的通告", "第三季度空气质量状况通报", "关于春节放假安排的通知"]
NEWS = [
    "市领导赴开发区调研重点项目建设",
    "我市召开安全生产工作电视会议",
    "全市上半年经济运行稳中向好",
    "专家学者齐聚一堂共话发展",
]
NEWS += [
    "志愿者走进社区开展便民服务",
    "第三届文化旅游节在广场开幕",
    "省考核组来我市检查指导工作",
    "青年干部培训班顺利结业",
]
SECTIONS = ["首页", "机构概况", "新闻中心", "信息公开", "办事服务", "互动交流", "联系我们"]
TRAIL = "<div>当前位置：<a href=/>首页</a> > <a href=/t>通知</a></div>"
PAGER = "<div>共1页 <span>上一页</span> <b>1</b> <span>下一页</span></div>"
MORE = "<a href=/m>更多>></a>"


def items(titles, is_dated=True):
    rows = [{"title": title, "date": f"<span>2021-03-{28 - day}</span>" * is_dated} for day, title in enumerate(titles)]
    return f"<ul>{each('<li><a href=/a>{title}</a>{date}</li>', rows)}</ul>"


def portal(content, *boxes):
    menu = "".join(f"<li><a href=/s>{section}</a></li>" for section in SECTIONS)
    side = "".join(f"<div class=b{number}>{box}</div>" for number, box in enumerate(boxes))
    return (
        f"<title>青山市</title><div id=top><ul>{menu}</ul></div><div class=m>{content}</div><div class=s>{side}</div>"
    )


@pytest.mark.parametrize(("above", "below", "more"), [(TRAIL, "", ""), ("", PAGER, ""), ("", "", MORE)])
def test_a_fuller_box_does_not_beat_the_list_that_the_page_is_for(read, above, below, more):
    text = portal(above + items(OWN, is_dated=False) + below, f"<div><b>工作动态</b>{more}</div>{items(NEWS)}")
    assert [one["title"] for one in read(NOTICES, text)] == OWN


def test_like_boxes_are_not_joined_with_it_or_with_the_menu(read):
    boxes = (f"<div><b>{name}</b></div>{items(NEWS[start:])}" for start, name in enumerate(["工作动态", "最新文章"]))
    assert [one["title"] for one in read(NOTICES, portal(TRAIL + items(OWN) + PAGER, *boxes))] == OWN


@pytest.mark.parametrize(("count", "is_dated"), [(2, True), (3, True), (4, False)])
def test_a_short_last_page_is_not_lost_to_fuller_boxes(read, count, is_dated):
    boxes = (f"<div><b>{name}</b>{MORE}</div>{items(name + one for one in NEWS)}" for name in ["动态", "最新", "要闻"])
    text = portal(TRAIL + items(OWN[:count], is_dated) + PAGER, *boxes)
    assert [one["title"] for one in read(NOTICES, text)] == OWN[:count]


def test_a_table_that_one_record_quotes_is_not_the_list(read):
    cells = "".join(f"<tr><td>Part {chr(64 + day)} of the guide<td>2020-01-{day:02}" for day in range(1, 13))
    rows = [row | {"title": f"Why we all should read {row['title']}", "quoted": ""} for row in SHELF]
    rows[1]["quoted"] = f"<table><tr><th>Title<th>Date{cells}</table>"
    post = "<div><p><a href=/p>{title}</a></p><p>by {author}</p><p>{published}</p><div>{quoted}</div></div>"
    assert [one["title"] for one in read(POSTS, page(each(post, rows)))] == [row["title"] for row in rows]


@pytest.mark.parametrize("own", [f"<ul></ul>{PAGER}", "<p>暂无信息</p>"])
def test_a_box_does_not_stand_in_for_an_empty_list(read, own):
    assert read(NOTICES, portal(TRAIL + own, f"<div><b>工作动态</b>{MORE}</div>{items(NEWS)}")) == []
