"""Whether a page is about a class's domain at all. Names, dates and prices are found on pages of every kind."""

from collections.abc import Iterable
from functools import lru_cache

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.regions import Sheet
from kb_builder.discovery.senses import Subject, any_of
from kb_builder.discovery.vocabulary import BROAD_WORDS
from kb_builder.ontology.words import fold, words_of

TELLING = 3000
"""A page with this many characters would have mentioned its topic. A shorter one says less by its silence."""
MAX_TEXT = 30_000
ENOUGH = 0.6


def off_topic(sheet: Sheet, subject: Subject, choices: Iterable[Choice]) -> float:
    """From 0 to 1: how little the page's words, and the titles and values that were read, point to the class."""
    if not BROAD_WORDS.isdisjoint(map(fold, subject.of.keywords)):
        return 0
    proof = sum(map(_proof, choices))
    if proof >= ENOUGH:
        return 0
    mentions, size = _mentions(sheet, subject)
    return min(1.0, max(0.0, 1.5 * (1 - (proof + mentions) / ENOUGH))) * min(1.0, size / TELLING)


def _proof(choice: Choice) -> float:
    evidence = choice.evidence
    titled = evidence.get("title", 0) > 0.7 and not choice.sense.common and choice.sense.shape not in ("money", "phone")
    fitting = choice.score > 3 and not choice.sense.common and choice.sense.shape not in ("money", "wage", "phone")
    return (
        0.25 * titled + 0.17 * fitting + 0.15 * (evidence.get("examples", 0) > 0.75) + evidence.get("known values", 0)
    )


@lru_cache(maxsize=1)
def _mentions(sheet: Sheet, subject: Subject) -> tuple[float, int]:
    """Return how much the page uses the keywords of the class and its properties, and the length of its text."""
    root = sheet.document.root
    shown = " ".join(map(str, root.itertext()))[:MAX_TEXT]
    text = _as_words(shown)
    headline = _as_words(" ".join(map(str, root.xpath("head/title/text() | head/meta[@name]/@content"))))
    markup = _as_words(" ".join(set(map(str, root.xpath("//@class | //@id | //@href"))))[:MAX_TEXT])
    particular = [sense for sense in subject.senses if not sense.common]
    titles = sum(bool(any_of(sense.property.keywords).search(text)) for sense in particular)
    hits = len(subject.words.findall(text)) / 6 + len(subject.words.findall(markup)) / 12
    return hits + bool(subject.words.search(headline)) + 0.5 * titles / max(2, len(particular)), len(shown)


def _as_words(text: str) -> str:
    return " ".join(words_of.__wrapped__(text))
