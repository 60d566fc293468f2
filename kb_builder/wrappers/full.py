"""The value that an attribute holds in full, where the page shows a short form of it."""

from itertools import islice

from kb_builder.pages.text import Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values import dates, words
from kb_builder.values.text import is_cut_short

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
    if not stated or _WITH_YEAR.search(value) or not _is_date(value):
        return None
    dated = (text for one, text in stated if _WITH_YEAR.search(text) and value in text_of(one) and _is_date(text))
    return next((text for text in dated if _has_same_day(text, value)), None)


def _has_same_day(stated: str, shown: str) -> bool:
    """In another time zone, it may be the next."""
    numbers = set(map(int, _NUMBER.findall(_CLOCK.sub("", stated))))
    return _RELATIVE.search(shown) is not None or numbers.issuperset(map(int, _NUMBER.findall(_CLOCK.sub("", shown))))


def _is_address(href: str, start: str) -> bool:
    return href.startswith("http") and _SCHEME.sub("", href).startswith(_SCHEME.sub("", start))


def _is_date(text: str) -> bool:
    return dates.find(text) == [(0, len(text))]
