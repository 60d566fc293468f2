"""Whether a page is about a class's domain at all. Names, dates and prices are found on pages of every kind."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.declared import declared_types
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.roles import TOPICAL_TYPES
from kb_builder.discovery.senses import Subject, any_of
from kb_builder.discovery.vocabulary import BROAD_WORDS, EVERYDAY_WORDS, LANGUAGES, STOP_WORDS
from kb_builder.ontology.words import fold, words_of

TELLING = 3000
"""A page with this many characters would have mentioned its topic. A shorter one says less by its silence."""
BY_CHANCE = 3000
"""Any page may use a word once in this many characters."""
MAX_TEXT = 30_000

_OF_ANY_GOODS = ("money", "wage", "phone")
_OF_MANY_DOMAINS = (*_OF_ANY_GOODS, "rating", "count", "code", "rank")


def off_topic(sheet: Sheet, subject: Subject, choices: Iterable[Choice]) -> float:
    """From 0 to 1: how little the page's words, and the titles and values that were read, point to the class."""
    if _is_unreadable(sheet) or not BROAD_WORDS.isdisjoint(map(fold, subject.of.keywords)):
        return 0
    proof = sum(map(_proof, choices))
    if proof >= 1:
        return 0
    mentions, size = _mentions(sheet, subject)
    return min(1.0, max(0.0, 1.25 * (1 - proof - mentions))) * min(1.0, size / TELLING) ** 2


def _is_unreadable(sheet: Sheet) -> bool:
    """Say whether it is in a language that the keywords are not, and does not declare its topic to programs either."""
    is_foreign = not (sheet.document.root.get("lang") or "en").lower().startswith(LANGUAGES)
    return is_foreign and TOPICAL_TYPES.isdisjoint(declared_types(sheet))


def _proof(choice: Choice) -> float:
    evidence, sense, title = choice.evidence, choice.sense, choice.slot.title
    titled, alike = (
        evidence.get("title", 0) > 0.7,
        evidence.get("examples", 0) + evidence.get("unit", 0) > (0.4 if sense.shape == "name" else 0.6),
    )
    is_everyday = _is_everyday(title.text if title and titled else "".join(sense.property.keywords[:1]))
    sure = evidence.get("known values", 0) + 0.3 * (titled and not is_everyday and choice.slot.holder is not None)
    # Any site gives its own telephone number, but not one for each record.
    if sense.shape == "phone" and len(set(choice.slot.texts)) > 2:
        return sure + 0.5
    if sense.common or sense.shape in _OF_ANY_GOODS:
        return sure + 0.12 * (titled and choice.slot.field.column is not None) + 0.5 * (alike and sense.shape == "name")
    signs = 0.25 * titled + 0.17 * (choice.score > 3) + 0.2 * alike + 0.2 * ("declared role" in evidence)
    return sure + signs * (0.6 if is_everyday or sense.shape in _OF_MANY_DOMAINS else 1)


def _is_everyday(keyword: str) -> bool:
    return all(word in EVERYDAY_WORDS or word in STOP_WORDS for word in words_of(keyword))


@lru_cache(maxsize=1)
def _mentions(sheet: Sheet, subject: Subject) -> tuple[float, int]:
    """Return how much the page uses the keywords of the class and its properties, and the length of its text."""
    root, words = sheet.document.root, any_of([*subject.of.keywords, *subject.of.roles], glued=99)
    if any(map(words.search, (_as_words(root.findtext("head/title") or ""), *declared_types(sheet)))):
        return 1, 0
    shown = " ".join(map(str, root.itertext()))[:MAX_TEXT]
    text = _as_words(shown)
    hits = len(words.findall(text)) / (2.5 + len(shown) / BY_CHANCE)
    if hits >= 1:
        return hits, len(shown)
    described = words.search(_as_words(" ".join(map(str, root.xpath("head/meta[@name]/@content")))))
    markup = _as_words(" ".join(dict.fromkeys(map(str, root.xpath("//@class | //@id | //@href"))))[:MAX_TEXT])
    telling = set(any_of(_telling_words(subject), glued=99).findall(text))
    return hits + 0.7 * bool(described) + 0.28 * len(telling) + len(subject.words.findall(markup)) / 15, len(shown)


def _telling_words(subject: Subject) -> list[str]:
    """Return the properties' keywords, and the words that several of them share, as those of a court share "court"."""
    keywords = [keyword for sense in subject.senses for keyword in sense.property.keywords]
    uses = Counter(word for keyword in (*keywords, *subject.of.keywords) for word in words_of(keyword))
    shared = [word for word, count in uses.items() if count > 2 and not subject.words.fullmatch(word)]
    return [word for word in (*keywords, *shared) if word[1:] and not _is_everyday(word)]


def _as_words(text: str) -> str:
    return " ".join(words_of.__wrapped__(text))
