"""Whether a page is about a class's domain at all. Names, dates and prices are found on pages of every kind."""

from collections.abc import Iterable
from functools import lru_cache

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.senses import Subject, any_of
from kb_builder.discovery.vocabulary import BROAD_WORDS, LANGUAGES
from kb_builder.ontology.words import fold, words_of

TELLING = 3000
"""A page with this many characters would have mentioned its topic. A shorter one says less by its silence."""
BY_CHANCE = 3000
"""Any page may use a word once in this many characters."""
MAX_TEXT = 30_000
ENOUGH = 0.7

_OF_ANY_GOODS = ("money", "wage", "phone")
_OF_MANY_DOMAINS = (*_OF_ANY_GOODS, "rating", "count", "code", "rank")


def off_topic(sheet: Sheet, subject: Subject, choices: Iterable[Choice]) -> float:
    """From 0 to 1: how little the page's words, and the titles and values that were read, point to the class."""
    is_foreign = not (sheet.document.root.get("lang") or "en").lower().startswith(LANGUAGES)
    if is_foreign or not BROAD_WORDS.isdisjoint(map(fold, subject.of.keywords)):
        return 0
    proof = sum(map(_proof, choices))
    if proof >= ENOUGH:
        return 0
    mentions, size = _mentions(sheet, subject)
    return min(1.0, max(0.0, 1.25 * (1 - (proof + mentions) / ENOUGH))) * min(1.0, size / TELLING) ** 2


def _proof(choice: Choice) -> float:
    evidence, sense = choice.evidence, choice.sense
    titled, alike = (
        evidence.get("title", 0) > 0.7,
        evidence.get("examples", 0) + evidence.get("unit", 0) > (0.4 if sense.shape == "name" else 0.6),
    )
    known = evidence.get("known values", 0)
    # Any site gives its own telephone number, but not one for each record.
    if sense.shape == "phone" and len(set(choice.slot.texts)) > 2:
        return known + 0.35
    if sense.common or sense.shape in _OF_ANY_GOODS:
        return (
            known + 0.12 * (titled and choice.slot.field.column is not None) + 0.35 * (alike and sense.shape == "name")
        )
    signs = 0.25 * titled + 0.17 * (choice.score > 3) + 0.15 * alike + 0.2 * ("declared role" in evidence)
    return known + signs * (0.6 if sense.shape in _OF_MANY_DOMAINS else 1)


@lru_cache(maxsize=1)
def _mentions(sheet: Sheet, subject: Subject) -> tuple[float, int]:
    """Return how much the page uses the keywords of the class and its properties, and the length of its text."""
    root, words = sheet.document.root, any_of([*subject.of.keywords, *subject.of.roles], glued=99)
    if words.search(_as_words(root.findtext("head/title") or "")):
        return 1, 0
    shown = " ".join(map(str, root.itertext()))[:MAX_TEXT]
    text = _as_words(shown)
    hits = len(words.findall(text)) / (3 + len(shown) / BY_CHANCE)
    if hits >= ENOUGH:
        return hits, len(shown)
    described = words.search(_as_words(" ".join(map(str, root.xpath("head/meta[@name]/@content")))))
    markup = _as_words(" ".join(dict.fromkeys(map(str, root.xpath("//@class | //@id | //@href"))))[:MAX_TEXT])
    particular = [sense for sense in subject.senses if not sense.common]
    titles = sum(bool(any_of(sense.property.keywords).search(text)) for sense in particular) / max(2, len(particular))
    return hits + 0.6 * bool(described) + 0.4 * titles + len(subject.words.findall(markup)) / 20, len(shown)


def _as_words(text: str) -> str:
    return " ".join(words_of.__wrapped__(text))
