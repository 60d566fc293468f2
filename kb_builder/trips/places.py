"""Cities and terminals by the names that people type: Chinese, simplified or traditional, or pinyin."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kb_builder.errors import QueryError, did_you_mean
from kb_builder.ontology.words import fold
from kb_builder.trips.network import Network

ENGLISH = {
    "north": "bei", "south": "nan", "east": "dong", "west": "xi", "railway": "", "station": "zhan",
    "international": "guoji", "airport": "jichang",
}  # fmt: skip
# What people add to a name or leave off it: "station", "city" and "county".
ENDINGS = (
    ("(火车站|站|市|huochezhan|zhan|shi)$", ""),
    ("火车站$", "站"), ("huochezhan$", "zhan"),
    *(("(?<=..)$", ending) for ending in ("市", "shi", "县", "xian")),
)  # fmt: skip


@dataclass(frozen=True)
class Place:
    name: str
    """Typing it gives this place: a station that shares its city's name ends in 站."""
    city: str | None
    terminals: tuple[int, ...]
    is_city: bool


class Places:
    def __init__(self, network: Network) -> None:
        calls = Counter(dict(enumerate(np.bincount(network.terminal).tolist())))
        in_city, named = defaultdict(list), defaultdict(list)
        for number, terminal in enumerate(network.terminals):
            named[terminal.name].append(number)
            if terminal.city:
                in_city[terminal.city].append(number)
        places = [Place(city, city, tuple(numbers), True) for city, numbers in in_city.items()]
        for name, numbers in named.items():
            city = network.terminals[numbers[0]].city
            places.append(Place(name + "站" if name in in_city else name, city, tuple(numbers), False))
        self._busiest_first = sorted(places, key=lambda place: -sum(calls[number] for number in place.terminals))
        self._by_name = {place.name: place for place in reversed(self._busiest_first)}

    def find(self, text: str) -> Place:
        name = text.strip()
        if name in self._by_name:
            return self._by_name[name]
        typed, spelt = _key(name), self._spellings(name)
        for spellings in ({typed}, {re.sub(pattern, ending, typed) for pattern, ending in ENDINGS}):
            found = [place for place, spelling in spelt if spelling in spellings]
            if typed.endswith(("站", "zhan")):
                found = [place for place in found if not place.is_city] or found
            if len(found) > 1:
                names = " or ".join(place.name for place in found)
                raise QueryError(f'"{name}" could be {names}. Name one of them.')
            if found:
                return found[0]
        hint = did_you_mean(typed, [spelling for _, spelling in spelt])
        raise QueryError(f'The base has no city, station or airport "{name}".{hint}')

    def complete(self, text: str, limit: int) -> list[str]:
        typed = _key(text)
        return [place.name for place, spelling in self._spellings(text) if spelling.startswith(typed)][:limit]

    def _spellings(self, text: str) -> list[tuple[Place, str]]:
        return self._in_pinyin if _key(text).isascii() else self._in_characters

    @cached_property
    def _in_characters(self) -> list[tuple[Place, str]]:
        return [(place, _key(place.name)) for place in self._busiest_first]

    @cached_property
    def _in_pinyin(self) -> list[tuple[Place, str]]:
        from pypinyin import lazy_pinyin

        return [(place, _key("".join(lazy_pinyin(place.name)))) for place in self._busiest_first]


def _key(text: str) -> str:
    """Drop case, tones, spaces and apostrophes. ü may be typed as u or v."""
    words = re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold())
    return fold("".join(ENGLISH.get(word, word) for word in words)).replace("v", "u")
