"""Which property a title names: by an exact synonym first, then by its words."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from kb_builder.ontology.chinese import segments_of
from kb_builder.ontology.schema import Property
from kb_builder.ontology.title_units import unit_of, without_asides
from kb_builder.ontology.words import HAN, fold, kin_of, stem_of, words_of
from kb_builder.regexes import on_use

__all__ = ["SURE", "Lexicon", "Match", "fold", "without_asides"]

EXACT, SURE, ALTERNATIVE, HEAD, SHORTENED, LEADING, INSIDE = 1.0, 0.95, 0.8, 0.65, 0.6, 0.45, 0.3
"""How much each way of matching says. From SURE upward, the title is a keyword."""

_KIN = 0.75
"""What is left of a match when the keyword has had a word changed for a like one."""

MAX_TITLE = 120

_PADDING = on_use(r"(?<=[^\x00-\u33ff])\s+(?=[^\x00-\u33ff])")
_ALTERNATIVES = on_use(r"\s*[/／|]\s*| or | & ")
_AFTER_HEAD = {"of", "in", "for", "at", "per", "from", "as", "on"}
_ABBREVIATIONS = {"no": "number", "nr": "number", "num": "number", "qty": "quantity", "amt": "amount", "yr": "year"}
_EMPTY_HEADS = {"name", "名称", "名", "info", "information", "信息", "type", "detail"}


class Match(NamedTuple):
    property: Property
    score: float
    why: str
    unit: str | None = None


class Lexicon:
    def __init__(self, properties: Iterable[Property], stand_ins: Mapping[str, Property] | None = None) -> None:
        """`stand_ins` are words that name a property only when they are the whole title."""
        self._keywords = [(keyword, prop) for prop in properties for keyword in prop.keywords]
        self._exact: dict[str, list[tuple[str, Property]]] = {}
        self._by_part: dict[str, list[tuple[str, Property]]] = {}
        kin = [(other, prop) for keyword, prop in self._keywords for other in kin_of(keyword)]
        for entry in self._keywords:
            self._exact.setdefault(fold(entry[0]), []).append(entry)
        for entry in (*self._keywords, *kin):
            for part in _parts(entry[0]):
                self._by_part.setdefault(part, []).append(entry)
        self._stand_ins = {fold(word): (word, prop) for word, prop in (stand_ins or {}).items()}
        self._seen: dict[str, tuple[Match, ...]] = {}

    def match(self, title: str) -> tuple[Match, ...]:
        """Return each property that the title may name, best first. Context must settle a tie."""
        if title not in self._seen:
            best: dict[str, Match] = {}
            for match in sorted(self._matches(title) if len(title) <= MAX_TITLE else (), key=lambda m: -m.score):
                best.setdefault(match.property.name, match)
            matches = (_with_unit(match, title) for match in best.values())
            self._seen[title] = tuple(sorted(matches, key=lambda match: -match.score))
        return self._seen[title]

    def _matches(self, title: str) -> list[Match]:
        bare = without_asides(title)
        for text, score in ((title, EXACT), (bare, SURE)):
            if entries := self._exact.get(fold(text)):
                spelt = [entry for entry in entries if entry[0].casefold() == text.casefold()]
                return [
                    Match(prop, score if not spelt or (keyword, prop) in spelt else SURE, f'keyword "{keyword}"')
                    for keyword, prop in entries
                ]
        matches = list(self._near(bare if bare.isascii() else _PADDING.sub("", bare)))
        if stand_in := self._stand_ins.get(fold(bare)):
            matches.append(Match(stand_in[1], ALTERNATIVE, f'the class\'s keyword "{stand_in[0]}"'))
        sure = [match for match in matches if match.score >= SURE]
        return sure or matches

    def _near(self, title: str) -> Iterator[Match]:
        parts = _ALTERNATIVES.split(title)
        for part in parts if len(parts) > 1 else ():
            for keyword, prop in self._exact.get(fold(part), ()):
                yield Match(prop, ALTERNATIVE, f'one of its parts is the keyword "{keyword}"')
        related = {id(entry): entry for part in _parts(title) for entry in self._by_part.get(part, ())}
        for keyword, prop in related.values():
            compare = _compare_chinese if HAN.search(keyword) else _compare_words
            if found := compare(title, keyword):
                score = found[0] * (1 if keyword in prop.keywords else _KIN)
                yield Match(prop, score, f'{found[1]} "{keyword}"')


def _with_unit(match: Match, title: str) -> Match:
    """A keyword and a unit that fits it, as in "Height in feet", are as sure as the keyword alone."""
    if (unit := unit_of(title, match.property)) and match.score < SURE:
        for keyword in match.property.keywords:
            if fold(title) in (fold(f"{keyword}{unit}"), fold(f"{keyword} in {unit}")):
                return Match(match.property, SURE, f'keyword "{keyword}"', unit)
    return match._replace(unit=unit)


def _parts(text: str) -> list[str]:
    """Return what related texts are looked up by: starts and outer letters of words, pairs of Chinese characters."""
    words = [word for word in _spelt_out(text) if not word.isdigit()]
    pairs = [word[i : i + 2] for word in words if HAN.match(word) for i in range(len(word) - 1)]
    shortened = [word[0] + word[2] for word in words if len(word) == 3 and HAN.match(word)]
    contracted = [word[0] + word[-1] for word in words if word.isascii()]
    return [word[:3] for word in words] + contracted + pairs + shortened


def _spelt_out(text: str) -> tuple[str, ...]:
    return tuple(_ABBREVIATIONS.get(word, word) for word in words_of(text.replace("#", " number ")))


def _compare_words(title: str, keyword: str) -> tuple[float, str] | None:
    short, full = _spelt_out(title), _spelt_out(keyword)
    cut_off = short != full and len(short) == len(full) and (title.rstrip().endswith(".") or len(title) < 5)
    if cut_off and all(_abbreviates(part, whole) for part, whole in zip(short, full, strict=True)):
        return ALTERNATIVE, "it abbreviates the keyword"
    if found := _compare(short, full):
        return found
    stems = [tuple(stem_of(word) for word in words if word != "by") for words in (short, full)]
    return (SHORTENED, "it has the stem of the keyword") if stems[0] == stems[1] != () else None


def _abbreviates(part: str, whole: str) -> bool:
    """As "dep" does "departure", and "hgt" does "height"."""
    letters = iter(whole)
    contracted = part[0] + part[-1] == whole[0] + whole[-1] and all(letter in letters for letter in part)
    return (len(part) > 2 and whole.startswith(part)) or (
        contracted and not set(part[1:]) & set("aeiou") and part != "by"
    )


def _compare_chinese(title: str, keyword: str) -> tuple[float, str] | None:
    """Find one in the other, and let jieba say whether it stands there as whole words."""
    title, keyword = fold(title), fold(keyword)
    if sorted(title) == sorted(keyword):
        return (SURE, "a form of the keyword") if title == keyword else (ALTERNATIVE, "the words of the keyword")
    longer, shorter = (title, keyword) if len(title) > len(keyword) else (keyword, title)
    if len(longer) > len(shorter) + 6:
        return None
    if len(title) == len(keyword) - 1 and any(keyword[:i] + keyword[i + 1 :] == title for i in range(len(title))):
        return SHORTENED, "it shortens the keyword"
    start = longer.rfind(shorter)
    end = start + len(shorter)
    if start < 0:
        shared = len(title) < 6 and len(shorter) > 2 and (title[:2] == keyword[:2] or title[-2:] == keyword[-2:])
        same_head = title[-2:] == keyword[-2:]
        return (LEADING if same_head else INSIDE, "it shares a word with the keyword") if shared else None
    if not {start, end} <= {0, *accumulate(map(len, segments_of(longer)))}:
        return INSIDE, "it overlaps the keyword"
    split = tuple(filter(None, (longer[:start], shorter, longer[end:])))
    return _compare(split, (shorter,)) if longer is title else _compare((shorter,), split)


def _compare(title: tuple[str, ...], keyword: tuple[str, ...]) -> tuple[float, str] | None:
    size = len(keyword)
    if title == keyword:
        return SURE, "a form of the keyword"
    if sorted(word for word in title if word not in _AFTER_HEAD) == sorted(keyword):
        return ALTERNATIVE, "the words of the keyword"
    if len(title) > size + 3 or keyword[-1] == "by":
        return None
    if title[:size] == keyword and title[size] in _EMPTY_HEADS:
        return ALTERNATIVE, "it names the keyword"
    if title[-size:] == keyword or (title[:size] == keyword and title[size] in _AFTER_HEAD):
        return HEAD, "its head is the keyword"
    if keyword[-len(title) :] == title:
        return SHORTENED, "it is the head of the keyword"
    if title[:size] == keyword or keyword[: len(title)] == title:
        return LEADING, "it begins like the keyword"
    if any(title[i : i + size] == keyword for i in range(len(title))):
        return INSIDE, "it holds the keyword"
    return None
