"""What the readers of all value types share."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from kb_builder.regexes import on_use
from kb_builder.values import words
from kb_builder.values.types import Context, ValueType

_T = TypeVar("_T")
Span = tuple[int, int]

LETTER = "a-zà-öø-ÿ"
MAX_WORDS_AROUND = 60
"""How many characters may stand beside a value before the text is prose that merely mentions one."""

_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), ord(" "))
    | dict.fromkeys(map(ord, "−‐‑﹣"), ord("-"))
    | {ord("⁄"): ord("/"), ord("￥"): ord("¥"), ord("￡"): ord("£"), ord("∶"): ord(":")}
)
_UNPLAIN = on_use(f"[{''.join(map(chr, _PLAIN))}]")
_PLACEHOLDER = on_use(r"\{\{[^{}]+\}\}|\$\{[^{}]+\}|\[email protected\]")
"""What a script has yet to fill in."""
_ASIDE = r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】"


class UnreadableError(ValueError):
    """A text is no value of the type. The message goes on from the text: "is not a number"."""


@dataclass(slots=True)
class TextColumn:
    """The surroundings of a text. It notes when they are consulted, as such a reading holds for this column only."""

    type: ValueType
    unit: str | None
    _texts: Sequence[str]
    _context: Context
    consulted: bool = False
    _habits: dict[object, Any] = field(default_factory=dict)

    @property
    def context(self) -> Context:
        self.consulted = True
        return self._context

    def habit(self, judge: Callable[[list[str]], _T]) -> _T:
        """What `judge` makes of all the column's texts, worked out once."""
        self.consulted = True
        if judge not in self._habits:
            self._habits[judge] = judge([plain(text).strip() for text in self._texts])
        habit: _T = self._habits[judge]
        return habit


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Patterns are compiled on first use, which keeps the command quick to start."""
    return re.compile(pattern, re.IGNORECASE)


def one_of(names: Iterable[str]) -> str:
    """A pattern for the longest of these names. One that ends in a letter must end a word."""
    ordered = sorted(names, key=lambda name: (-len(name), name))
    latin = "|".join(re.escape(name) for name in ordered if name[-1].isascii() and name[-1].isalpha())
    other = "|".join(re.escape(name) for name in ordered if not (name[-1].isascii() and name[-1].isalpha()))
    return "(?:" + "|".join(filter(None, [other, latin and f"(?:{latin})(?![{LETTER}])"])) + ")"


def plain(text: str) -> str:
    """Full-width forms as ASCII, one character for one. NFKC would also turn 10² into 102."""
    return text if text.isascii() or not _UNPLAIN.search(text) else text.translate(_PLAIN)


def sole(pattern: str, text: str, noun: str) -> re.Match[str]:
    """The one value in a text, not counting any in brackets beside it."""
    found = list(compiled(pattern).finditer(without_asides(text))) or list(compiled(pattern).finditer(text))
    if len({match[0] for match in found}) > 1:
        raise UnreadableError(f"holds more than one {noun}")
    if not found or len(found[0].string) - len(found[0][0]) > MAX_WORDS_AROUND:
        raise UnreadableError(f"is not a {noun}")
    return found[0]


def without_asides(text: str) -> str:
    return compiled(_ASIDE).sub(" ", text)


def spans(pattern: str, text: str) -> list[Span]:
    return [match.span() for match in compiled(pattern).finditer(plain(text))]


def numeral(text: str) -> int:
    """A whole number in digits or in Chinese numerals."""
    if text.isdecimal():
        return int(text)
    if compiled("[一二两兩三四五六七八九]{2}").fullmatch(text):
        raise UnreadableError("holds more than one number")
    import cn2an

    try:
        return int(cn2an.cn2an(text.replace("〇", "零").replace("兩", "两"), "smart"))
    except (ValueError, LookupError) as error:
        raise UnreadableError("has numerals that make no number") from error


def is_blank(text: str) -> bool:
    """Whether a text is one of the ways to show that there is no value."""
    shown = plain(text)
    bare = shown.strip(" \t\r\n-‐‑‒–—―─_/\\.:…\u200b\ufeff")
    if bare.startswith(("{{", "${", "[email")):
        return _PLACEHOLDER.fullmatch(bare) is not None
    if not bare or bare in words.OF_PROGRAMS or (len(bare) < 6 and shown.strip().lower() in words.BLANKS):
        return True
    return compiled(words.WITHHELD).fullmatch(shown.strip()) is not None
