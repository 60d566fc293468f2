"""What a page without records says about itself."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from kb_builder.sites.config import Query

SUBSTANCE = 8
"""A page with this many texts of its own is more than a message."""

_UNAVAILABLE = re.compile(
    r"(under|undergoing|for|scheduled|planned|site|system) maintenance|maintenance (mode|in progress)|^maintenance$"
    r"|(temporarily|currently|service) (unavailable|offline|down)|be (right )?back (soon|shortly)|too many requests"
    r"|access denied|captcha|are (a )?human|not a robot|checking your browser|internal server error|database error"
    r"|(系[统統]|网站|網站|正在|停机|停機)(维护|維護|升[级級])|维护中|維護中|繁忙|过于频繁|過於頻繁|暂停服务|暫停服務|安全验证",
    re.I,
)
_NOTHING_FOUND = re.compile(
    r"\b(no|0|zero) ([\w'-]+ ){0,3}(results?|match(es|ing)?|records?|items?|entries|found)\b|\bnot found\b|\bno such\b"
    r"|\bnothing (was |to )?(found|match|show)|(not|n't) (find|match|exist)|no longer (available|exists|listed)"
    r"|[没沒]有?(找|查|查询|查詢|搜索)到|未(找|查|查询|查詢|搜索)到|找不到|查[无無]|不存在|已(下架|删除|停运)"
    r"|([没沒]有|[无無])(相[关關]|符合|匹配|[结結]果|[记記][录錄]|[数數][据據])",
    re.I,
)


class Notice(Enum):
    NOTHING_FOUND = auto()
    UNAVAILABLE = auto()
    UNREAD = auto()
    """It has content, which the wrapper does not read."""
    BLANK = auto()


def notice_in(own_texts: Iterable[str]) -> Notice:
    """Judge by the texts that the site's other pages do not have: a menu may speak of maintenance too."""
    texts = list(own_texts)
    if any(map(_UNAVAILABLE.search, texts)):
        return Notice.UNAVAILABLE
    if any(map(_NOTHING_FOUND.search, texts)):
        return Notice.NOTHING_FOUND
    return Notice.UNREAD if len(texts) >= SUBSTANCE else Notice.BLANK


def explain(notice: Notice, query: Query) -> str:
    if notice is Notice.UNAVAILABLE:
        return "The page says that the site is unavailable."
    reader = f"The wrapper {query.wrapper} reads" if query.wrapper else "No wrapper could be found that reads"
    return (
        f"{reader} {'no ' if query.wrapper else ''}records from this page. "
        'If this is how the site says that it has none, give its words as "nothing_found".'
    )
