"""How much a text looks like a value of each role: from -1, it cannot be one, to 1, it can hardly be anything else."""

import re
from collections.abc import Callable
from functools import lru_cache

from kb_builder.discovery import vocabulary
from kb_builder.discovery.proper_names import (
    CITIES,
    ESTATES,
    GIVEN_NAMES,
    HONORIFIC,
    JOB_TITLE,
    STATES,
    SURNAMES,
    VENUES,
    is_chinese_place,
    is_chinese_word,
)
from kb_builder.ontology.words import HAN, simplified
from kb_builder.regexes import on_use
from kb_builder.values import find
from kb_builder.values.types import Kind

_LETTER = on_use(r"[^\W\d_]")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DIGIT = on_use(r"\d")
_MONEY = on_use(vocabulary.MONEY)
_CODE = on_use(vocabulary.CODE)
_EMAIL = on_use(vocabulary.EMAIL)
_PHONE = on_use(vocabulary.PHONE)
_SPACED_CODE = on_use(
    r"(?=.{5,30}$)(?=(?:\D*\d){4})"
    r"[A-Z\d:]+(?:[-/][A-Za-z\d]{1,8}| [A-Z\d]{1,9}| (?:[A-Z]\.){2,3}(?= \d)){1,6}(?<![ A-Z]{5})\.?"
)
_CHAPTER = on_use(r"(?:最新\w\w ?)?第\w{1,8}[章话話] ")
"""A list of serials gives the latest one beside each name."""
_GROUPED = on_use(r"\d{1,3}(?:,\d{3}){2,}")
_COUNTED = on_use(r"[\d ]+ [A-Z]+|[\d ]+")
URL = on_use(r"(?:https?://|www\.|/)\S{2,}|[a-z\d.-]+\.(?:[a-z]{2,4}/\S*|com|org|net|edu|gov)")
_NAME_WORD = r"(?:[A-ZÀ-Þ][\w'’.-]*|van|von|de|del|der|la|bin)"
_PERSON = on_use(rf"{_NAME_WORD}(?:,? (?:and |& )?{_NAME_WORD}){{1,12}}")
_CHINESE_PERSON = on_use(
    r"(?:[\[(（【][^者]{1,4}[\])）】]\s*)?[\u3400-\u9fff]{2,3}|.{1,14}[\u3400-\u9fff][·•][\u3400-\u9fff·•.A-Z ]{1,14}"
)
_ORGANISATION = on_use(
    r"\b(?:Inc|LLC|LLP|Ltd|Corp|Corporation|Company|Co|Group|Associates|Technologies|Solutions|Holdings|Partners|GmbH|Press|Books|Publishing|Publishers?)\b"
    r"|\w (?:Bank|Hospital|Systems|Labs|Industries|Enterprises|Consulting|Agency|PLC)$"
    r"|公司|集团|出版社|书局|书店|科技|银行|事务所|\w\w(?:医院|大学|学校|研究[所院]|工作室)$"
)
_OF_A_FIRM = on_use(r"\d\+? ?(?:人|[Ee]mployees)|^(?:上市|民营|创业|合资|外资|国有)公司$|^(?:[A-F]|天使)轮")
"""Its size, kind or stage, which lists give beside its name."""
_STREET = on_use(
    r"\b\d+[A-Za-z-]* (?:\S+ ){1,4}"
    r"(?:St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Dr|Drive|Way|Lane|Ln|Hwy|Pkwy|Plaza|Pl)\b"
    r"|[路街道巷弄]\d+[号號弄]|\b[A-Z]{2},? \d{5}\b"
)
_HOUSE = on_use(
    r"\d{1,4}[A-Za-z]?,? (?:[A-Z][^\W\d]+ ){1,3}[^\W\d]+, [A-Z\d]|(?:[A-Z][^\W\d]+ ){1,3}\d{1,3}[A-Za-z]?, [\d ]*[A-Z]"
    r"|.*\b(?:Road|Rd|Street|Avenue|[G\d]+/F), [A-Z\d]"
)
"""A house's number before or after its street, and then the town, as other countries write it."""
_DIALLED = on_use(r"(?:\+\d{1,3} ?)?(?:\(\d{1,4}\) ?)?\d{2,5}(?:(?:-\d{2,4})?(?: \d{2,4}){1,4}| \d{6,8})|1[3-9]\d{9}")
_TOWN = on_use(
    rf"\b[A-Z][a-z]+,? (?:[A-Z]{{2}}|{STATES})\b(?! [A-Z][a-z])|\b[A-Z]{{2}}-[A-Z][a-z]+"
    rf"|^(?:{STATES}|{CITIES})(?:$|,| \W)"
)
_VENUE = on_use(rf"\b(?:{VENUES})\b")
_USER = on_use(r"[A-Za-z][a-z_.-]{2,}\w*")
_STOCK = r"(?i).{0,25}(?:in[- ]stock|out of stock|sold out|(?:pre|back)[- ]?order|available|[有无缺现]货).{0,25}"
_PORTION = on_use(
    r"(?!.* \d{4}$)[\d¼-¾⅓-⅞][\d/.,¼-¾ -]* ?(?:\(.{1,20}\) )?[^\W\d]+[.,]? \w"
    r"|[^\x00-\xff]{1,10}[ :]?"
    r"(?:[适適少]量|少[许許]|[\d./半一两]{1,5} ?(?:g|ml|[小大茶汤]?[克个個勺匙根片只瓣颗块杯]))$"
)
_WAGE = on_use(r"\d[\d.]*[kK千万]? ?[-~] ?\d[\d.]*[kK千万].{0,6}|.{0,2}面议|[Cc]ompetitive.*|[Nn]egotiable")


def length(text: str) -> int:
    """Count a Chinese character as the letters that say as much."""
    return len(text) if text.isascii() else len(text) + 2 * len("".join(HAN.findall(text)))


@lru_cache(maxsize=1 << 15)
def is_figure(text: str) -> bool:
    """Say whether the text is mostly a number, an amount, a date, or an address for the web or for mail."""
    if not _LETTER.search(text) or URL.fullmatch(text) or ("@" in text and _EMAIL.fullmatch(text)):
        return True
    if len(text) > 50 or not _DIGIT.search(text):
        return len(text) < 10 and text.lower().endswith(_WEEKDAYS)
    spans = [*find(text, Kind.DATETIME), *find(text, Kind.TIME), *(match.span() for match in _MONEY.finditer(text))]
    return any(end - start > 0.6 * len(text) for start, end in spans)


def name(text: str) -> float:
    size = length(text)
    if is_figure(text) or size < 2 or size > 300 or vocabulary.CONTROL.fullmatch(text):
        return -1
    if _CHAPTER.match(text):
        return 0
    if size < 30 and code(text) > 0:
        return -0.3
    return 0.55 if 14 <= size <= 180 else 0.35 if size >= 6 else 0.1


def prose(text: str) -> float:
    size = length(text)
    if is_figure(text):
        return -1
    if text.count(",") > 1 and size < 300 and _PERSON.fullmatch(text):
        return -0.3
    if 28 < size < 80 and _is_statement(text):
        return 0.55
    return -0.6 if size < 20 else min(1.15, (size - 35) / 80)


def _is_statement(text: str) -> bool:
    """Say whether a short text is a sentence, or a series of topics."""
    is_worded = "，" in text or sum(map(str.islower, text.split())) > 3
    return topics_in(text) > 2 or (is_worded and text.endswith(tuple(".!?…。！？")))


@lru_cache(maxsize=1 << 10)
def topics_in(text: str) -> int:
    return 0 if _DIGIT.search(text) or HONORIFIC.search(text) else 1 + max(map(text.count, ("; ", " - ", "—")))


def person(text: str) -> float:
    if is_figure(text) or length(text) > 160:
        return -1
    if _ORGANISATION.search(text) or JOB_TITLE.fullmatch(text) or text.startswith(("By ", "by ")):
        return -0.2
    if _DIGIT.search(text):
        return -0.8 if " " in text else 0.35 if _USER.fullmatch(text) else -0.1
    if not text.isascii() and HAN.search(text):
        return _chinese_person(re.split(r"\s*[,，、/]\s*", text)[0])
    if not _PERSON.fullmatch(text) or len(text.split(",")[0].split()) > 4:
        is_phrase = text.islower() and " " in text
        return -0.7 if is_phrase else -0.3 if length(text) > 50 or text.count(" ") > 3 else 0
    return 0.9 if HONORIFIC.search(text) or not GIVEN_NAMES.isdisjoint(text.title().split()[:2]) else 0.3


def _chinese_person(text: str) -> float:
    if not _CHINESE_PERSON.fullmatch(text):
        return -0.6 if re.search("[！？：。]", text) else -0.3 if len(text) > 9 else 0
    if len(text) > 3:
        return 1.1
    return 0.8 if text[0] in SURNAMES and not (is_chinese_place(text) or is_chinese_word(text)) else 0.1


def organisation(text: str) -> float:
    if is_figure(text) or length(text) > 100:
        return -1
    if _OF_A_FIRM.search(text):
        return -0.6
    is_dated = re.search(r"[,(] ?\[?c?(?:19|20)\d\d\b|\s(?:19|20)\d\d$", text)
    return (0.9 if _ORGANISATION.search(text) else 0) - 0.5 * bool(is_dated)


def maker(text: str) -> float:
    return -1 if is_figure(text) or length(text) > 40 or re.search(r"^\d+ [a-z]|^by |:$", text) else 0


def money(text: str) -> float:
    if not _DIGIT.search(text):
        return -0.5
    if len(text) < 50 and (found := _MONEY.search(text)):
        if not re.search("[1-9]", found[0]):
            return 0
        return 0.9 if len(found[0]) > 0.4 * len(text) else 0.6
    return -0.5 if "%" in text else 0.3 if re.fullmatch(r"[\d,]+\.\d\d", text) else -0.1


def address(text: str) -> float:
    if length(text) > 160 or is_figure(text):
        return -1
    if _PHONE.search(text):
        return 0.1 * bool(_STREET.search(text))
    if found := _STREET.findall(text):
        return min(1.1, 0.5 + 0.3 * len(found))
    return 0.55 if _HOUSE.match(text) else 0


def phone(text: str) -> float:
    if _PHONE.fullmatch(text):
        return 1.1
    is_grouped = 7 < sum(map(str.isdigit, text)) < 15 and _DIALLED.fullmatch(text)
    return 0.65 if is_grouped and not find(text, Kind.DATE) else -0.4


def region(text: str) -> float:
    if is_figure(text) or length(text) > 70:
        return -1
    if HAN.search(text):
        return is_chinese_place(text) * (0.3 if _STREET.search(text) else 0.8)
    # "Nurse in Dayton, OH" only mentions one.
    return 0 if not _TOWN.search(text) else 0.3 if re.search(r"\w{4} (?:at|in) [A-Z]", text) else 0.8


def place(text: str) -> float:
    return address(text) or (0.8 if _VENUE.search(text) else max(0.0, region(text)))


def estate(text: str) -> float:
    if is_figure(text) or length(text) > 45:
        return -1
    return 0.75 if len(text) > 2 and text.endswith(ESTATES) and text.isalnum() else 0


def wage(text: str) -> float:
    return 0.9 if _WAGE.fullmatch(text) else money(text)


def rating(text: str) -> float:
    number = re.search(r"\d+(?:[.,]\d+)?", text)
    if not number or _MONEY.search(text) or float(number[0].replace(",", ".")) > 10:
        return -0.7
    return 0.7 if re.fullmatch(r"\d\.\d\d?(?: ?/ ?\d+|分| out of .*)?", text) else 0


def count(text: str) -> float:
    return -1 if _MONEY.match(text) and "万" not in text else 0


def rank(text: str) -> float:
    return 0.7 if re.fullmatch(r"(?:#|No\.|TOP) ?\d+|第\d+名", text, re.I) else 0


def portion(text: str) -> float:
    if is_figure(text):
        return -1
    return 0.8 if len(text) < 120 and _PORTION.match(text) else 0


def code(text: str) -> float:
    if vocabulary.CONTROL.fullmatch(text) or _GROUPED.fullmatch(text):
        return -0.5
    if _SPACED_CODE.fullmatch(text) and not text.isdigit() and not _is_measure(text):
        return 0.65
    found = max(_CODE.findall(text), key=len, default="")
    if len(found) < 0.45 * len(text) or re.search("[a-z]{3}", text) or (len(found) > 7 and find(found, Kind.DATE)):
        return -0.1
    return 0.65 if not found.isdigit() else 0.45 if len(found) > 4 else 0.2


def _is_measure(text: str) -> bool:
    """Say whether it is a date, a time, a sum, a telephone number or a number with its unit."""
    spans = [*find(text, Kind.DATE), *find(text, Kind.TIME)]
    is_number = _MONEY.search(text) or phone(text) > 1 or _COUNTED.fullmatch(text)
    return bool(is_number) or any(end - start > 0.7 * len(text) for start, end in spans)


def _whole(pattern: str, worth: float, otherwise: float) -> Callable[[str], float]:
    whole = on_use(pattern)
    return lambda text: worth if whole.fullmatch(text) else otherwise


def _in_either_script(shape: Callable[[str], float]) -> Callable[[str], float]:
    """The words that shapes know are in simplified characters, and GB 2312 has no others."""
    return lambda text: shape(text if text.isascii() else _simplified(text))


@lru_cache(maxsize=1 << 12)
def _simplified(text: str) -> str:
    return simplified(text) if b"?" in "".join(HAN.findall(text)).encode("gb2312", "replace") else text


SHAPES: dict[str, Callable[[str], float]] = {
    shape.__name__: lru_cache(maxsize=1 << 14)(_in_either_script(shape))
    for shape in (
        name,
        prose,
        person,
        organisation,
        maker,
        money,
        wage,
        address,
        phone,
        region,
        place,
        estate,
        rating,
        count,
        rank,
        portion,
        code,
    )
} | {
    "email": _whole(vocabulary.EMAIL, 1.1, -1),
    "stock": _whole(_STOCK, 0.8, 0),
    "isbn": _whole(vocabulary.ISBN, 1.1, -0.3),
    "any": lambda _: 0,
}
