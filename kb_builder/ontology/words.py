"""Titles and keywords, reduced to what is the same however they are written."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from kb_builder.regexes import on_use

HAN = on_use("[\u3400-\u9fff]+")
"""A run of Chinese characters. Each pattern that names their range takes a millisecond to compile."""

KIN = (
    ("类型", "类别", "种类", "分类", "性质"),
    ("时间", "日期"),
    ("年份", "年代", "年度"),
    ("区域", "地区", "区县", "城区"),
    ("地点", "位置", "所在地"),
    ("评论", "评价", "点评", "回复", "跟帖", "跟贴", "回帖", "留言", "回应"),
    ("浏览", "阅读", "点击", "查看", "人气", "访问", "播放"),
    ("推荐", "点赞", "赞同", "喜欢"),
    ("排名", "名次", "位次", "排行"),
    ("世界", "全球", "国际"),
    ("发布", "发表", "更新"),
    ("作者", "发帖人", "发布人", "发布者", "楼主", "作家", "著者", "编者", "责任者", "撰稿", "记者", "上传者"),
    ("公司", "企业", "单位", "雇主"),
    ("学校", "院校", "高校"),
    ("电话", "热线"),
    ("网址", "官网", "网站", "主页"),
    ("编号", "号码", "代码", "代号"),
    ("价格", "售价", "价钱"),
    ("薪资", "待遇", "工资", "薪酬"),
    ("简介", "介绍", "摘要", "概述", "描述"),
    ("名称", "名字", "标题", "题目"),
    ("时长", "耗时", "历时", "用时"),
    ("评分", "得分", "分数", "星级"),
    ("用途", "类型"),
    ("type", "kind", "category"),
    ("comment", "reply", "response"),
    ("view", "hit", "read", "eye", "visit"),
    ("vote", "like", "upvote"),
    ("decision", "ruling"),
    ("cast", "starring", "featuring", "actor"),
    ("location", "place", "venue"),
    ("author", "writer", "written", "starter", "poster"),
    ("price", "cost"),
    ("court", "tribunal"),
    ("judge", "magistrate", "presiding", "bench"),
    ("summary", "abstract", "digest", "overview", "outline", "syllabus", "headnote", "highlight"),
    ("topic", "subject", "issue", "keyword"),
    ("outcome", "result", "ruling", "verdict", "decision", "resolution"),
    ("company", "employer", "organization", "organisation", "agency", "firm"),
    ("salary", "pay", "wage", "compensation", "remuneration"),
    ("maker", "manufacturer", "brand"),
    ("phone", "telephone", "tel"),
    ("website", "homepage", "web", "internet"),
    ("duration", "length", "runtime"),
    ("saving", "save", "discount"),
    ("number", "reference", "ref"),
)
"""Everyday words that stand for each other in titles, whatever the domain."""

_KIN_OF = {
    word: [other for group in KIN if word in group for other in group if other != word] for own in KIN for word in own
}
_NOT_SIGNIFICANT = on_use(r"[^\w%#±+]|_")
_WORD = on_use(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_ENDING = on_use(r"(?<=\w{4})(?:e[dr]?|or|ing|ion)$")


@lru_cache(maxsize=1 << 15)
def fold(text: str) -> str:
    """Drop width, case, spacing, punctuation and traditional forms. For titles only: it would merge distinct names."""
    plain = simplified(text).casefold()
    return _NOT_SIGNIFICANT.sub("", plain) or plain.strip()


@lru_cache(maxsize=1 << 15)
def words_of(text: str) -> tuple[str, ...]:
    return split_words(simplified(text))


def split_words(text: str) -> tuple[str, ...]:
    """Split at spaces, punctuation and camelCase into singular lower-case words. A run of Chinese stays whole."""
    spaced = text if text.isascii() else HAN.sub(lambda run: f" {run[0]} ", text)
    return tuple(_singular(word.casefold()) for word in _WORD.findall(spaced))


@lru_cache(maxsize=1 << 12)
def kin_of(keyword: str) -> tuple[str, ...]:
    """Return the keyword with one of its everyday words changed for another."""
    words = words_of(keyword)
    plain = " ".join(words)
    within = words if plain.isascii() else (*words, *(word for word in _KIN_OF if HAN.match(word) and word in plain))
    return tuple(plain.replace(word, other) for word in dict.fromkeys(within) for other in _KIN_OF.get(word, ()))


def stem_of(word: str) -> str:
    return _ENDING.sub("", word)


def simplified(text: str) -> str:
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    return _converter()(text) if HAN.search(text) else text


def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")) else word


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
