"""What a pager's controls say, in English and Chinese."""

import re

from kb_builder.pages.text import Element
from kb_builder.values.remembering import Remembered

NEXT, MORE, NUMBER, RANGE, ARROW, OTHER = range(6)
"""MORE may lead to the next page or elsewhere. RANGE is as in "21-40", and ARROW is any sign or picture."""

_WORDS = re.compile(
    r"(?:go ?to )?(?:the )?next(?: ?page)?(?: \d+)?(?: (?:results?|items|records|rows|entries))?"
    r"|older(?: posts| entries)?|(?:more|load more|show more) results|load more"
    r"|[下后後]一?[页頁]|次[页頁]|下\s*\d+\s*[条條]|加载更多|加載更多"
)
_MORE_WORDS = re.compile(
    r"(?:(?:show|see|view|load) )?(?:the )?(?:more|next|older|earlier)\b.{0,30}|forward|.{0,4}(?:更多|下一|更早).{0,6}"
)
_PAGE_NUMBER = re.compile(r"(?:page ?|第 ?)?\d{1,6}(?: ?[页頁])?")
_RECORD_RANGE = re.compile(r"\d{1,6} ?[-–] ?\d{1,6}")
_AROUND = " <>›»→❯▶►＞[]【】()（）|.…-"


def _kind(label: str) -> int:
    words = " ".join(label[:200].lower().split()).strip(_AROUND)
    if _WORDS.fullmatch(words) or _WORDS.fullmatch(words.replace(" ", "")):
        return NEXT
    for kind, wording in (NUMBER, _PAGE_NUMBER), (RANGE, _RECORD_RANGE), (MORE, _MORE_WORDS):
        if wording.fullmatch(words):
            return kind
    # An icon font may draw its arrow for any character.
    return OTHER if any(map(str.isalnum, words)) and (words.isascii() or words[1:]) else ARROW


KINDS = Remembered(_kind)


def title_of(control: Element) -> str:
    return control.get("aria-label") or control.get("title") or ""


def number_shown(control: Element) -> int | None:
    label = label_of(control)
    return int(re.findall(r"\d+", label)[0]) if KINDS[label] == NUMBER else None


def label_of(control: Element) -> str:
    if control.tag == "input":
        pressable = control.get("type", "").lower() in ("submit", "button", "image")
        return control.get("alt") or control.get("value", "") if pressable else "field"
    text = "".join(control.itertext())
    return (
        text if text.strip() else " ".join(image.get("alt") or image.get("title", "") for image in control.iter("img"))
    )
