"""Days of operation, as timetables write them."""

import re
import unicodedata
from functools import lru_cache

from kb_builder.trips.services import EVERY_DAY

# Each spelling is rewritten, in this order, to digits (Monday is 1), "-" for a range and "!" for "except".
SPELLINGS = (
    (r"每[天日]|天天|daily|every ?day", "1-7"),
    (r"工作日|weekdays?", "1-5"),
    (r"[周週]末|weekends?", "67"),
    (r"[开開运運]行|[发發]班|每?(?:[周週]|星期|[礼禮]拜)|[仅僅逢和及]|\b(?:only|and|on|every)\b", " "),
    (r"一|\bmon(?:days?)?\b", "1"),
    (r"二|\btue(?:s|sdays?)?\b", "2"),
    (r"三|\bwed(?:nesdays?)?\b", "3"),
    (r"四|\bthu(?:rs?|rsdays?)?\b", "4"),
    (r"五|\bfri(?:days?)?\b", "5"),
    (r"六|\bsat(?:urdays?)?\b", "6"),
    (r"[日天]|\bsun(?:days?)?\b", "7"),
    (r"[至到~–—]|\b(?:to|through)\b", "-"),
    (r"除([^外]+)外|\bexcept\b(.+)", r"!\1\2!"),
    (r"[\s,、./;·_&()]", ""),
)
RANGE = re.compile(r"([1-7])(?:-([1-7]))?")


@lru_cache(maxsize=1024)
def read_weekdays(text: str | None) -> frozenset[int] | None:
    """Return the weekdays, with Monday as 0, or None if the text does not name any. No text means every day."""
    if text is None:
        return EVERY_DAY
    text = unicodedata.normalize("NFKC", text).casefold()
    if re.search(r"\d[日天]", text):  # a day of the month
        return None
    if re.fullmatch(r"[1-][2-][3-][4-][5-][6-][7-]", text):  # airlines write a dash for each day off
        text = text.replace("-", "")
    for spelling, meaning in SPELLINGS:
        text = re.sub(spelling, meaning, text)
    if not text or not re.fullmatch(r"[1-7!-]+", text) or "-" in RANGE.sub("", text):
        return None
    parts = text.split("!")
    return (_named("".join(parts[::2])) or EVERY_DAY) - _named("".join(parts[1::2]))


def _named(digits: str) -> frozenset[int]:
    ranges = [(int(first), int(last or first)) for first, last in RANGE.findall(digits)]
    return frozenset((first - 1 + step) % 7 for first, last in ranges for step in range((last - first) % 7 + 1))
