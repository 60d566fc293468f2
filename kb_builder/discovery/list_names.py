"""Telling the heading of a list from the name of a thing."""

import re

from kb_builder.discovery.options import series_of_links
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.senses import Subject
from kb_builder.discovery.shapes import length
from kb_builder.discovery.vocabulary import LIST_HEADING, RESULTS_HEADING, STOP_WORDS
from kb_builder.ontology.words import words_of
from kb_builder.regexes import on_use

LEAST_SECTIONS = 4
_ARCHIVED = on_use(
    r"(?: by (?:date|year|month|name|title|number|subject))?(?:(?: for| from| in|\W{1,3}) ?(?:19|20)\d\d)?$", re.I
)
"""What may follow the heading of a list: its order and its year."""


def heads_a_list(text: str, subject: Subject) -> bool:
    """Say whether it does beyond doubt, as "Results for radio" and "Recent Books" do. Chinese has no plural."""
    words = re.findall(r"\w+", _ARCHIVED.sub("", text).lower())
    is_plural = 0 < len(words) < 6 and any(_is_plural(word, subject) for word in (words[0], words[-1]))
    is_plural |= not text.isascii() and text in subject.of.keywords
    return (is_plural and STOP_WORDS.isdisjoint(set(words) - {"and"})) or bool(RESULTS_HEADING.search(text))


def may_head_a_list(names: list[str], sheet: Sheet, subject: Subject) -> bool:
    """Say whether the first page's title or name speaks of results or of many things, or all name one of its menu's."""
    name = "".join(names[:1])
    if any(_is_plural(word, subject) for word in re.findall(r"\w+", name.lower())):
        return True
    title = sheet.document.root.findtext("head/title") or ""
    # "Oak College" is one thing, even on a site that is called "College Search".
    is_one = name.isascii() and " " in name.strip() and subject.words.search(name.lower()) is not None
    if LIST_HEADING.search(name) or (RESULTS_HEADING if is_one else LIST_HEADING).search(title):
        return True
    menus = series_of_links(sheet.outline, LEAST_SECTIONS) if len(set(names)) == 1 and length(name) <= 30 else {}
    return any(sheet.outline.text(link) == name for links in menus.values() for link in links)


def _is_plural(word: str, subject: Subject) -> bool:
    """A keyword such as "virus" or "series" only ends as a plural does."""
    if not word.endswith("s") or word in map(str.lower, subject.of.keywords):
        return False
    return bool(subject.words.fullmatch("".join(words_of(word))))
