"""What a slot's title says of a property."""

from collections.abc import Iterable

from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import UNMARKED, Slot
from kb_builder.ontology.lexicon import SURE, Match
from kb_builder.ontology.words import HAN, words_of


def title_match(slot: Slot, sense: Sense, subject: Subject) -> Match | None:
    matches = subject.lexicon.match(slot.title.text) if slot.title else ()
    return next((match for match in matches if match.property.name == sense.property.name), None)


def title_strength(slot: Slot, sense: Sense, subject: Subject) -> float:
    if not slot.title:
        return 0
    matches, match = subject.lexicon.match(slot.title.text), title_match(slot, sense, subject)
    hinted = sense.hinted(" ".join(words_of(slot.title.text)))
    if match is None:
        # A word for the property's role, such as "Abstract" for a description, is a weak synonym.
        plain = not matches and slot.title.trust > UNMARKED and len(words_of(slot.title.text)) < 3
        return 0.5 * slot.title.trust * (hinted >= 1 and plain)
    if slot.title.trust <= UNMARKED and match.score < 0.6:
        return 0
    return (
        match.score
        * slot.title.trust
        * (match.score / matches[0].score)
        * (0.3 if match.score < SURE and hinted < 0 else 1)
    )


def other_title(slot: Slot, sense: Sense, subject: Subject) -> float:
    """A slot under a title of its own is what that title says. A column's cells may hold much else besides."""
    if not slot.title or slot.title.trust <= UNMARKED:
        return 0
    if (slot.field.column and (slot.field.path or slot.source)) or (slot.field.part or 1) != 1:
        return 0.15
    if subject.lexicon.match(slot.title.text):
        return 1
    # An unknown title may be a synonym. But a page has many sums of money, each for something else.
    return 0.2 if slot.field.column else 1 if sense.shape in ("money", "rating", "person") else 0.4


def neighbour_strength(slot: Slot, sense: Sense) -> float:
    """Settle an ambiguous title by the one before it: after "Arrives at", "Time" is the time of arrival."""
    assert slot.title
    telling = _stems([slot.title.neighbour]) - _stems([slot.title.text])
    return float(bool(telling & _stems(sense.property.keywords)))


def _stems(texts: Iterable[str]) -> set[str]:
    words = [word for text in texts for word in words_of(text)]
    return {word[:2] if HAN.match(word) else word[:5] for word in words if len(word) > 1}
