"""The evidence that a whole page is one record of a class."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import fmean
from typing import TYPE_CHECKING

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.declared import declared_types
from kb_builder.discovery.list_names import heads_a_list, may_head_a_list

if TYPE_CHECKING:
    from kb_builder.discovery.readings import Reading


def page_evidence(reading: Reading) -> Iterator[tuple[str, float]]:
    name = reading.name
    stated = [
        variety(choice)
        for choice in reading.best.values()
        if (choice.evidence.get("title", 0) > 0.6 or "declared role" in choice.evidence)
        and choice.evidence.get("rivals", 0) + choice.evidence.get("mixture", 0) < 0.15
        and (reading.has_many_names or not _is_said_of_any_page(choice))
    ]
    sheet = reading.survey.sample[0][0]
    yield "whole page", 1
    yield "repeated labels", _repeated_labels(reading)
    yield "stated fields", min(1.0, sum(stated) / 3)
    yield "page title", name.evidence.get("page title", 0) if name else 0
    yield "list heading", (listing := may_head_a_list(name.slot.texts if name else [], sheet, reading.subject))
    yield "named as a list", name is not None and all(heads_a_list(text, reading.subject) for text in name.slot.texts)
    yield "unvouched", not reading.has_many_names and not any(map(_is_vouched_for, reading.best.values()))
    is_bare = len(reading.usual) < 2 or all(map(_is_said_of_any_page, reading.choices))
    yield "mere heading", not reading.has_many_names and is_bare and len(reading.subject.senses) > 1
    yield "scattered", not reading.has_many_names and _scatter(reading)
    yield "own subject", min(1.0, reading.subject_strength) * (0.5 if listing else 1)
    yield "declared type", any(reading.subject.words.search(words) for words in declared_types(sheet))
    yield "rival list", reading.rivalry.listing


def _is_said_of_any_page(choice: Choice) -> bool:
    """Every page's head gives a title and a description, whatever the page is."""
    return choice.sense.shape in ("name", "prose") and (choice.slot.field.path or "").startswith("//meta[")


def _is_vouched_for(choice: Choice) -> bool:
    """Say whether the page gives the value, other than a name or a description, surely and in its own content."""
    is_far = choice.evidence.get("distance", 0) + choice.evidence.get("aside", 0) > 0.7
    return (
        choice.sense.shape not in ("name", "prose") and not choice.sense.is_own_link and choice.score > 2 and not is_far
    )


def _scatter(reading: Reading) -> float:
    """From 0 to 1: how far from its heading a page's values stand. Those picked from a site's frame are all over it."""
    placed = [one.evidence for one in reading.choices if one is not reading.name and not one.slot.field.link]
    far = [min(1.0, own.get("distance", 0) + own.get("aside", 0)) for own in placed if "declared role" not in own]
    return fmean(far or [0])


def _repeated_labels(reading: Reading) -> float:
    """A page that gives most of the class's labels more than once holds several records."""
    slots = [choice.slot for choice in reading.best.values() if choice.slot.field.label and "title" in choice.evidence]
    repeated = sum(any(places[1:] for places in slot.places) for slot in slots)
    return repeated / len(slots) if repeated > 1 and 2 * repeated >= len(slots) else 0


def variety(choice: Choice) -> float:
    """A value that is the same in every record says little for the region."""
    return 0.4 if choice.slot.filled > 2 and len(set(choice.slot.texts)) == 1 else 1
