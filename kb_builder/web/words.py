"""The app's languages. Text is written in English, and `translations/` holds the rest."""

import re
from functools import cache, cached_property
from pathlib import Path

import regex
import yaml

LANGUAGES = {"en": "English", "zh": "中文"}
TRANSLATIONS = Path(__file__).with_name("translations")

_BETWEEN_SENTENCES = regex.compile(r'"[^"\n]*"(*SKIP)(*FAIL)|((?<=[.?]) (?=[A-Z"])|; (?=[A-Z])|\n)')
"""A full stop inside quotes belongs to a value."""
_LONGEST_SENTENCE = 300


def later(text: str) -> str:
    """Mark a text that is translated when it is shown."""
    return text


class Words:
    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, text: str, /, **values: object) -> str:
        """Translate and fill in. "one|many" chooses by the value `n`."""
        forms = self._own.get(text, text).split("|")
        shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
        return forms[0 if values.get("n") == 1 else -1].format(**shown)

    def said(self, message: object) -> str:
        """Translate what the library says, sentence by sentence. A sentence that is not listed stays in English."""
        return self._own.get(str(message)) or "".join(map(self._sentence, _BETWEEN_SENTENCES.split(str(message))))

    def _sentence(self, text: str) -> str:
        for pattern, translation in self._patterns if len(text) <= _LONGEST_SENTENCE else ():
            if found := pattern.fullmatch(text):
                place, *parts = (self._sentence(part) if " " in part else part for part in found.groups(""))
                return (place and f"{place}: ") + translation.format(*parts)
        return text

    @cached_property
    def _own(self) -> dict[str, str]:
        return catalogue(self.language, "pages")

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], str]]:
        """The most specific first, and those with an open end last. A message may begin with its place."""
        listed = sorted(
            catalogue(self.language, "messages").items(), key=lambda pair: (pair[0].endswith("{}"), -len(pair[0]))
        )
        return [(re.compile("(?:(.+?): )?" + "(.+?)".join(map(re.escape, key.split("{}")))), to) for key, to in listed]


@cache
def catalogue(language: str, name: str) -> dict[str, str]:
    if language == "en":
        return {}
    return dict(yaml.safe_load((TRANSLATIONS / f"{name}.{language}.yaml").read_text("utf-8")))
