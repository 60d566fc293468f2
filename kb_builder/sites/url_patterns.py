"""What a query's URLs look like, and how a link on a page compares with them."""

import re
from functools import lru_cache
from urllib.parse import unquote_plus

from kb_builder.sites.config import Query, Site
from kb_builder.sites.requests import glob_of
from kb_builder.sites.templates import is_one_placeholder

_ENDING = re.compile(r"(?:[_,-]\d{1,3}|[?&](?:p|pn|start|offset)=\d+)?(?:\.[a-z]+|/)?$")
_WITH_SECRET = re.compile(r"[^/?&]*[/=]\$\{\w+\}")


def pattern_of(site: Site, query: Query) -> re.Pattern[str]:
    """Return what a query's URLs look like after their scheme, with a group for each placeholder or "*"."""
    if is_one_placeholder(query.url):
        return re.compile("(.*)")
    return _compiled(after_scheme(glob_of(site, query)), "." if query.linked_from else "[^/?&]")


@lru_cache(maxsize=1024)
def _compiled(glob: str, anything: str) -> re.Pattern[str]:
    first, *rest = map(re.escape, glob.split("*"))
    # Only the last "*" may backtrack, so that matching takes linear time.
    middle = "".join(f"(?>({anything}*?){piece})" for piece in rest[:-1])
    return re.compile(first + middle + "".join(f"({anything}*){piece}" for piece in rest[-1:]))


def after_scheme(url: str) -> str:
    return url.partition("://")[2]


def is_about_another(pattern: re.Pattern[str], url: str, following: str) -> bool:
    """Whether "Next" leads from /train/G1 to /train/G2, another entity, rather than to /train/G1_2."""
    here, there = pattern.fullmatch(after_scheme(url)), pattern.fullmatch(after_scheme(following))
    if not here or not there:
        return False
    values = [[unquote_plus(value) for value in match.groups()] for match in (here, there)]
    return any(
        new != old and not re.match(rf"{re.escape(_ENDING.sub('', old))}(?:[\W_]|$)", new) and "page" not in new.lower()
        for old, new in zip(*values, strict=True)
    )


def with_secrets(found: str, sent: str | None) -> str:
    """A link gets a secret only under the name that it was sent under, so that a page cannot ask for one."""
    for sent_as in _WITH_SECRET.findall(sent or ""):
        escaped = sent_as.replace("{", "%7B").replace("}", "%7D")
        for spelling in (escaped, escaped.replace("$", "%24")):
            found = re.sub(rf"(?<![^/?&]){re.escape(spelling)}", sent_as, found)
    return found
