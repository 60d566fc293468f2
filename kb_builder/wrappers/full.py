"""The value that an attribute holds in full, where the page shows a short form of it."""

from itertools import islice

from kb_builder.pages.text import Element, text_of, tidy
from kb_builder.regexes import on_use
from kb_builder.values import dates
from kb_builder.values.text import is_cut_short

_SCHEME = on_use(r"^(?:https?://)?(?:www\.)?")
_YEAR = on_use(r"\d{4}")


def in_full(value: str, element: Element) -> str | None:
    """Return it for a text or an address that is cut short, or a date that is shown without its year."""
    holders = (element, *islice(element.iterdescendants(), 6), *islice(element.iterancestors("a"), 1))
    stated = [(one, tidy(text)) for one in holders if (text := one.get("datetime") or one.get("title"))]
    if is_cut_short(value):
        start = value.rstrip(".… ")
        texts = [text for _, text in stated if text.startswith(start)]
        texts += [href for one in holders if "." in start and _is_address(href := one.get("href", ""), start)]
        return next((text for text in texts if start and not is_cut_short(text)), None)
    dated = (text for one, text in stated if _YEAR.search(text) and value in text_of(one) and _is_date(text))
    return None if _YEAR.search(value) or not (stated and _is_date(value)) else next(dated, None)


def _is_address(href: str, start: str) -> bool:
    return _SCHEME.sub("", href).startswith(_SCHEME.sub("", start))


def _is_date(text: str) -> bool:
    return dates.find(text) == [(0, len(text))]
