"""Values that stand in one text with a keyword of their property."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from kb_builder.discovery.cutting import MAX_CUT_CHARACTERS, MAX_PARTS, is_tight
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import BESIDE, Slot, Title
from kb_builder.discovery.vocabulary import FIRST_SENTENCE, FORMER, SENTENCE_END, STOP_WORDS
from kb_builder.ontology.words import HAN, kin_of, words_of
from kb_builder.regexes import on_use
from kb_builder.values import Kind, find
from kb_builder.wrappers.cuts import landmark_pattern

_POINTING = STOP_WORDS | {"from"}
_LEADING_WORDS = {"author": "by", "hiringOrganization": "at"}
_NUMBERS = (Kind.INTEGER, Kind.DECIMAL)
_REST_OF_LABEL = on_use(r"[A-Za-z ]{1,15}:")
_OPENING = on_use(r"(?:^|[.!?)] )(?:\S++ ?){0,3}$")
"""In prose, "by" names an author only among the first words of a sentence."""
SENTENCE = 110


def keyword_cuts(slot: Slot, subject: Subject) -> Iterator[tuple[Slot, Sense]]:
    """Yield the values that stand in one text with a keyword, as in "by Ann Lee" and "57 views"."""
    if slot.field.pattern or not is_tight(slot) or (slot.field.label and not _is_credit(slot)):
        return
    _, owners = _keyword_finder(subject)
    sides: Counter[tuple[str, bool]] = Counter()
    for places, values in zip(slot.lines, slot.values, strict=True):
        if slot.field.split and any(len(line) > SENTENCE and line.endswith(".") for line in chain(*places[:1])):
            continue
        lines = values if slot.field.cuts else [line for lines in places[:3] for line in lines[:6]]
        lines = [line for line in lines if len(line) < MAX_CUT_CHARACTERS]
        sides.update({side for line in lines for side in _sides_in(line, subject)})
    for (word, follows), count in sides.items():
        if count < max(0.3 * slot.filled, 2 if len(slot.lines) > 3 else 1):
            continue
        for sense in owners.get(word, ()):
            # A noun beside a text is as likely a part of it ("Team Report"), so text needs a word that points.
            figure = sense.type.kind is not Kind.TEXT or sense.examples.all_numbered
            points = word.split()[-1].rstrip(".") in _POINTING or (sense.shape == "person" and word.endswith("ing"))
            if follows and (figure or points):
                rest = slot.cut(Title(word, BESIDE), after=word)
                yield (rest if figure else _within_sentence(_up_to_date(rest), sense)), sense
                if not figure and subject.name_sense and count >= 0.8 * slot.filled:
                    yield slot.cut(before=word), subject.name_sense
                    if slot.field.column and not slot.source:
                        yield slot.cut(line=1, lines=MAX_PARTS, before=word), subject.name_sense
            elif not follows and (sense.type.kind in _NUMBERS or (sense.shape == "person" and HAN.match(word))):
                yield slot.cut(Title(word, BESIDE), before=word), sense


def _is_credit(slot: Slot) -> bool:
    """Say whether each value ends in a Chinese word for what a person did, as 著 is."""
    return bool(slot.texts) and all(len(text) < 12 and text.endswith(tuple("著编編译譯")) for text in slot.texts)


def holds_another(cell: Slot, sense: Sense, subject: Subject) -> bool:
    """Say whether most of a column's cells go on with words such as "sold by", which bring in another property."""
    _, owners = _keyword_finder(subject)

    def goes_on(text: str) -> bool:
        words = (word for word, follows in _sides_in(text[:MAX_CUT_CHARACTERS], subject) if follows and " " in word)
        return any(word.split()[-1] in _POINTING and sense not in owners.get(word, [sense]) for word in words)

    return sense.shape == "name" and sum(map(goes_on, cell.texts)) > 0.7 * len(cell.texts)


def _up_to_date(slot: Slot) -> Slot:
    """End the values before a date that follows them, as in "by Ann Lee on March 5"."""
    leads = [text[: spans[0][0]].split() for text in slot.texts[:4] if (spans := find(text, Kind.DATE))]
    if leads and all("(" in "".join(words[1:]) for words in leads) and slot.source:
        return slot.source.cut(slot.title, after=slot.field.after, before="(")
    joints = {words[-1] if words[-1] in _POINTING else words[-1][-1] for words in leads if words}
    if len(joints) == 1 and ((joint := joints.pop()) in _POINTING or not joint.isalnum()) and slot.source:
        return slot.source.cut(slot.title, after=slot.field.after, before=joint)
    return slot


def _within_sentence(slot: Slot, sense: Sense) -> Slot:
    goes_on = sense.shape != "prose" and any(re.search(SENTENCE_END, text) for text in slot.texts)
    return replace(slot, field=slot.field._replace(pattern=FIRST_SENTENCE)) if goes_on else slot


@lru_cache(maxsize=1 << 13)
def _sides_in(line: str, subject: Subject) -> list[tuple[str, bool]]:
    finder, _ = _keyword_finder(subject)
    return [side for found in finder.finditer(line) for side in _sides(found)]


def _sides(keyword: re.Match[str]) -> Iterator[tuple[str, bool]]:
    """Yield the keyword with True if a value may follow it, and with False if one may precede it."""
    word = " ".join(keyword[0].casefold().split())
    before, after = keyword.string[: keyword.start()].rstrip(), keyword.string[keyword.end() :].lstrip(" :：(（")
    leads = word in _LEADING_WORDS.values()
    if before.rpartition(" ")[2].casefold().rstrip(".") in FORMER.split():
        return
    if (
        after[:1] not in "-)）|/,.·•;"
        and not _REST_OF_LABEL.match(after)
        and (not before[-1:].isalpha() or not after[0].isalpha() or (leads and after[0].isupper()))
        and not (leads and len(keyword.string) > SENTENCE and not (after[0].isupper() and _OPENING.search(before)))
        and not (word == "at" and " in " in after)
    ):
        yield word, True
    if re.search(r"\d[万千亿kKM+]? ?.?$", before[-4:]) or (
        before and not after and len(before) < 40 and not word.isascii() and not _ends_a_phrase(keyword)
    ):
        yield word, False


def _ends_a_phrase(keyword: re.Match[str]) -> bool:
    """One character may touch the name that it follows, as 著 does. A whole word that touches it is a part of it."""
    return len(keyword[0]) > 1 and keyword.string[keyword.start() - 1].isalpha()


@lru_cache(maxsize=32)
def _keyword_finder(subject: Subject) -> tuple[re.Pattern[str], dict[str, list[Sense]]]:
    owners: dict[str, list[Sense]] = {}
    for sense in subject.senses:
        keywords = [*sense.property.keywords, *(word for role, word in _LEADING_WORDS.items() if role in sense.roles)]
        keywords += ["posted by"] * ("hiringOrganization" in sense.roles)
        keywords += [re.sub("number$", short, keyword) for keyword in keywords for short in ("no.", "#")]
        keywords += [_plural(kin) for keyword in keywords for kin in kin_of(keyword) if sense.type.kind in _NUMBERS]
        keywords += [" ".join(words_of(keyword)) for keyword in keywords if sense.type.kind in _NUMBERS]
        for keyword in {" ".join(keyword.casefold().split()) for keyword in keywords} - {""}:
            owners.setdefault(keyword, []).append(sense)
    options = landmark_pattern(sorted(owners, key=lambda keyword: (keyword[0].isascii(), -len(keyword))))
    starts = re.escape("".join({keyword[0] for keyword in owners}))
    return re.compile(f"(?=[{starts}])(?:{options})" if options else "(?!)", re.I), owners


def _plural(word: str) -> str:
    return re.sub("y$", "ie", word) + "s" if word.isascii() else word
