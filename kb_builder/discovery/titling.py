"""What a slot's title says of a property."""

from collections.abc import Iterable
from functools import lru_cache

from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.shapes import length
from kb_builder.discovery.slots import UNMARKED, Slot
from kb_builder.ontology.lexicon import ALTERNATIVE, SURE, Match, without_asides
from kb_builder.ontology.words import HAN, words_of

MAX_UNMARKED = 26


def title_match(slot: Slot, sense: Sense, subject: Subject) -> Match | None:
    matches = subject.lexicon.match(slot.title.text) if slot.title else ()
    return next((match for match in matches if match.property.name == sense.property.name), None)


def title_strength(slot: Slot, sense: Sense, subject: Subject) -> float:
    if not slot.title:
        return 0
    strength = _naming(slot.title.text, sense, subject)
    # A sentence that happens to end in a keyword is no title.
    is_plain = strength >= SURE or (strength >= 0.5 and length(slot.title.text) <= MAX_UNMARKED)
    return slot.title.trust * strength if slot.title.trust > UNMARKED or is_plain else 0


@lru_cache(maxsize=1 << 14)
def _naming(title: str, sense: Sense, subject: Subject) -> float:
    matches, words = subject.lexicon.match(title), words_of(without_asides(title) or title)
    own = next((match.score for match in matches if match.property.name == sense.property.name), 0)
    if own < SURE and title.casefold().rstrip(".!") in sense.examples.texts:
        return 0
    if own >= SURE:
        return own * own / matches[0].score
    if "author" in sense.roles and words[-1:] == ("by",) and subject.words.fullmatch(" ".join(words[:-1])):
        return SURE
    hinted = sense.hinted(" ".join(words))
    if matches and matches[0].score >= SURE:
        return 0
    # A word for the property's role, such as "Abstract" for a description, is a weak synonym.
    own = max(own, 0.55 * (0 < len(words) < 5 and sense.hinted(words[-1]) >= 1))
    rival = max((match.score for match in matches if match.property.name != sense.property.name), default=0)
    # "Trial court judge" is neither the court nor the judge.
    return own * min(1, own / (rival or 1e-9)) * (0.3 if hinted < 0 else 0.7 if 0.4 < rival != own < ALTERNATIVE else 1)


def other_title(slot: Slot, sense: Sense, subject: Subject) -> float:
    """A slot under a title of its own is what that title says. A column's cells may hold much else besides."""
    if not slot.title:
        return 0
    if slot.title.trust <= UNMARKED:
        return 0.4 * bool(slot.field.label and slot.field.label.count(" ") > 1)
    if (slot.field.column and (slot.field.path or slot.source)) or (slot.field.part or 1) != 1:
        return 0.15
    matches = subject.lexicon.match(slot.title.text)
    # "Case" may be short for "case number", even where it is another property's keyword.
    if sense.shape == "code" and any(
        words_of(one)[:-1] == words_of(slot.title.text) for one in sense.property.keywords
    ):
        return 0
    if (matches and matches[0].score >= SURE) or sense.hinted(" ".join(words_of(slot.title.text))) < 0:
        return 1
    # An unknown title may be a synonym. But a page has many sums of money, each for something else.
    if slot.field.column:
        return 0.2
    return 1 if sense.shape in ("money", "rating", "person") else 0.6 if matches else 0.4


def neighbour_strength(slot: Slot, sense: Sense) -> float:
    """Settle an ambiguous title by the one before it: after "Arrives at", "Time" is the time of arrival."""
    assert slot.title
    telling = _stems([slot.title.neighbour]) - _stems([slot.title.text])
    return float(bool(telling & _stems(sense.property.keywords)))


def _stems(texts: Iterable[str]) -> set[str]:
    words = [word for text in texts for word in words_of(text)]
    return {word[:2] if HAN.match(word) else word[:5] for word in words if len(word) > 1}
