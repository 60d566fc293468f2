"""How a locale writes numbers and dates, for columns that do not show it themselves."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale


@lru_cache(maxsize=64)
def decimal_mark(tag: str | None) -> str:
    locale = None if tag is None or tag.lower() in ("en", "en-us", "zh", "zh-cn") else _locale(tag)
    return "," if locale and locale.number_symbols["latn"]["decimal"] == "," else "."


@lru_cache(maxsize=64)
def date_order(tag: str | None) -> str | None:
    """One of "dmy", "mdy" and "ymd". English with no country is written both ways, and so gives none."""
    if tag and tag.lower() in ("zh", "zh-cn"):
        return "ymd"
    locale = None if tag is None or tag.lower() == "en" else _locale(tag)
    if locale is None:
        return None
    pattern = locale.date_formats["short"].pattern.lower()
    return "ymd" if pattern.find("y") < pattern.find("m") else "dmy" if pattern.find("d") < pattern.find("m") else "mdy"


def _locale(tag: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None
