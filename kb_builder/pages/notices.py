"""What a page without records says about itself."""

from collections.abc import Iterable
from enum import Enum, auto

from kb_builder.values.reading import compiled

SUBSTANCE = 8
"""A page with this many texts of its own is more than a message."""

_DOWN = (
    r"(?:under|undergoing|down for|scheduled|site) maintenance|access denied|too many requests|checking your browser"
    r"|(?:temporarily|currently|service) (?:unavailable|offline|down)|internal server error"
    r"|维护中|維護中|升[级級]中|过于频繁|過於頻繁|暂停服务|暫停服務"
)
_MISSING = r"\bnot found\b|未(?:找|查|查询|查詢|搜索)到|不存在"
"""These two leave no doubt. The words that only the patterns below add may also be the name of something."""

_UNAVAILABLE = (
    rf"{_DOWN}|(for|planned|system) maintenance|maintenance (mode|in progress)|^maintenance$"
    r"|be (right )?back (soon|shortly)|captcha|are (a )?human|not a robot|database error"
    r"|(系[统統]|网站|網站|正在|停机|停機)(维护|維護|升[级級])|繁忙|安全验证"
    r"|rate limit|(limit|quota) (exceeded|reached)|session (has )?(expired|timed out)|\bunauthori[sz]ed\W*$"
    r"|(invalid|missing|expired) (api |access )?(key|token)|(token|api key) (is |was |has )?(invalid|expired|not found)"
    r"|^\W*(fatal|server) error\b|(系[统統]|服务器?|网络|数据库)(内部)?(异常|错误|出错)|(会话|登录)已?(过期|超时|失效)"
)
_PASSING = r"something went wrong|try again later|an error (has )?occurred|稍[后候]再?(试|重试)"
"""A site may add these to saying that it found nothing."""
_NOTHING_FOUND = (
    rf"{_MISSING}|\b(no|0|zero) ([\w'-]+ ){{0,3}}(results?|match(es|ing)?|records?|items?|entries|found)\b|\bno such\b"
    r"|\bnothing (was |to )?(found|match|show)|(not|n't) (find|match|exist)|no longer (available|exists|listed)"
    r"|[没沒]有?(找|查|查询|查詢|搜索)到|找不到|查[无無]|已(下架|删除|停运)"
    r"|([没沒]有|[无無])(相[关關]|符合|匹配|[结結]果|[记記][录錄]|[数數][据據])"
)
_HEADING = (
    rf"(?:page |site |[^a-z]{{0,4}})(?:{_DOWN}|{_MISSING}|出错)|oops\W|sorry,|(?:an )?error(?: occurred|\W*$| [-|])"
    r"|(?:error |http )[45]0\d\b|[45]0\d\W*(?:$|not|error|forb|serv|bad|int|page|页面)"
    r"|(?:sign|log) ?in\b|(?:用户|会员|请)?登[录陆]"
)
_MISSING_PAGE = (
    r"(?:(?:error|oops|sorry|404|抱歉|对不起)\W*)*"
    r"(?:(?:this |the |that )?page (?:was |is )?(?:not|can.?t be|(?:can|could) ?not be) found"
    r"|(?<=404.)\W*not found|[^\W\d]{0,6}(?:页面|网页|頁面)(?:不存在|未找到|没有找到|找不到|已删除))\W*(?:$|[-|–—_] )"
)


class Notice(Enum):
    NOTHING_FOUND = auto()
    UNAVAILABLE = auto()
    UNREAD = auto()
    """It has content, which the wrapper does not read."""
    BLANK = auto()


def announces_notice(heading: str) -> bool:
    """Say whether a page's title or heading starts as that of an error, or of a request to log in."""
    return compiled(_HEADING).match(heading.strip()) is not None


def is_missing_page(heading: str) -> bool:
    """Say whether a page's title or heading is that of a site's page for wrong addresses, and nothing else's name."""
    return compiled(_MISSING_PAGE).match(heading.strip()[:200]) is not None


def notice_in(own_texts: Iterable[str]) -> Notice:
    """Judge by the texts that the site's other pages do not have: a menu may speak of maintenance too."""
    texts = list(own_texts)
    if any(map(compiled(_UNAVAILABLE).search, texts)):
        return Notice.UNAVAILABLE
    if any(map(compiled(_NOTHING_FOUND).search, texts)):
        return Notice.NOTHING_FOUND
    if len(texts) >= SUBSTANCE:
        return Notice.UNREAD
    return Notice.UNAVAILABLE if any(map(compiled(_PASSING).search, texts)) else Notice.BLANK
