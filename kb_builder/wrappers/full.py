"""A value in full, where it is shown short and an attribute or a heading has the rest."""

from itertools import islice

from kb_builder.pages.text import Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values import dates, words
from kb_builder.values.text import is_cut_short

MAX_DATE = 40
MAX_GROUP = 100
"""Records after a heading that are known to stand under it."""

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_OF_A_YEAR = on_use(r"(?:(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]* )?((?:19|20)\d\d)(?:年(?:\d\d?月)?)?")
_CHINESE_DAY, _MONTH_FIRST = on_use(r"\d\d?月"), on_use(r"\d\d-\d\d")
_SCHEME = on_use(r"^(?:https?://)?(?:www\.)?")
_WITH_YEAR = on_use(r"\d{4}|\d[-/.]\d\d?[-/.]\d|'\d\d")
_RELATIVE = on_use(f"(?i){words.AGO}")
_NUMBER, _CLOCK = on_use(r"\d+"), on_use(r"\d+(?::\d\d)+")


def in_full(value: str, element: Element) -> str | None:
    """Return it for a text or an address that is cut short, or a date that is shown without its year."""
    holders = (element, *islice(element.iterdescendants(), 6), *islice(element.iterancestors("a"), 1))
    stated = [(one, tidy(text)) for one in holders if (text := one.get("datetime") or one.get("title"))]
    if is_cut_short(value):
        start = value.rstrip(".… ")
        texts = [text for _, text in stated if text.startswith(start) and not text.startswith(value)]
        texts += [href for one in holders if "." in start and _is_address(href := one.get("href", ""), start)]
        return next((text for text in texts if start and not is_cut_short(text)), None)
    if _WITH_YEAR.search(value) or len(value) > MAX_DATE or not _is_date(value):
        return None
    dated = (text for one, text in stated if _WITH_YEAR.search(text) and value in text_of(one) and _is_date(text))
    return next((text for text in dated if _has_same_day(text, value)), None) or _under_year(value, element)


def _under_year(day: str, element: Element) -> str | None:
    """Add the year of a heading above that says no more than a year or a month, as in an archive."""
    levels = (one for one in (element, *islice(element.iterancestors(), 6)) if one.tag not in ("td", "tr"))
    for level in levels:
        earlier = islice(level.itersiblings(preceding=True), MAX_GROUP)
        heading = next((one for one in earlier if one.tag in _HEADINGS), None)
        if heading is not None and (found := _OF_A_YEAR.fullmatch(text_of(heading))):
            if _CHINESE_DAY.match(day):
                return f"{found[1]}年{day}"
            if "年" in found[0] and _MONTH_FIRST.match(day):
                return f"{found[1]}-{day}"
            return whole if (whole := dates.completed(day, f", {found[1]}")) != day else None
    return None


def _has_same_day(stated: str, shown: str) -> bool:
    """In another time zone, it may be the next."""
    numbers = set(map(int, _NUMBER.findall(_CLOCK.sub("", stated))))
    return _RELATIVE.search(shown) is not None or numbers.issuperset(map(int, _NUMBER.findall(_CLOCK.sub("", shown))))


def _is_address(href: str, start: str) -> bool:
    return href.startswith("http") and _SCHEME.sub("", href).startswith(_SCHEME.sub("", start))


def _is_date(text: str) -> bool:
    return dates.find(text) == [(0, len(text))]
