"""The evidence that a slot holds a property, as strengths of about 1 at most, which `weights` weighs."""

import re
from collections.abc import Callable
from functools import lru_cache

from kb_builder.discovery import shapes
from kb_builder.discovery.markup import markup_strengths
from kb_builder.discovery.placement import on_the_page, prominence
from kb_builder.discovery.purity import has_twin, leftover, mixture, rivals
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import UNMARKED, Slot
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.titling import neighbour_strength, other_title, title_strength
from kb_builder.discovery.vocabulary import SAME_ROLE, TELLING_KINDS
from kb_builder.ontology.lexicon import SURE
from kb_builder.values import find, is_blank, read_column
from kb_builder.values.types import Kind


def weigh(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> dict[str, float]:
    texts = [text for text in slot.texts if not is_blank(text)]
    titled = title_strength(slot, sense, subject)
    found = {"title": titled, "fragility": _fragility(slot)}
    if titled:
        found["neighbouring title"] = neighbour_strength(slot, sense)
    else:
        found["other title"] = other_title(slot, sense, subject)
    if not texts:
        # An empty column under a keyword may be filled on later pages.
        return found if slot.field.column and not slot.source and not slot.field.path and titled >= SURE else {}
    declared = SAME_ROLE.get(slot.role or "", slot.role) in sense.roles
    # Where the page has said what the values are, doubts about their looks count for less.
    doubt = 0.25 if titled >= SURE or declared else 1 - 0.4 * titled
    own, other = _markup(slot, sense, subject, survey)
    shape = _mean(shapes.SHAPES[sense.shape], texts)
    likeness = _mean(sense.examples.likeness, texts)
    fit = _fit(texts, slot, sense)
    stated = declared or (titled >= 0.6 and slot.title is not None and slot.title.trust > UNMARKED)
    found |= {
        "whole cell": titled >= SURE and slot.field.column is not None and not slot.field.path and not slot.field.cuts,
        "declared role": float(declared),
        "markup": own,
        "other markup": other * doubt,
        "value type": fit * (0.45 if slot.field.link else TELLING_KINDS.get(sense.type.kind, 0)),
        "misfit": (1 - fit) ** 1.5,
        "shape": shape if shape > 0 else shape * doubt,
        "examples": min(1.0, likeness**0.6) if likeness > 0 else likeness * doubt,
        "known values": _mean(lambda text: text.casefold() in sense.known, texts) ** 0.5 if sense.known else 0,
        "sameness": 0 if stated and sense.shape != "name" else _sameness(slot, sense, own) * doubt,
        "gaps": (1 - slot.filled / len(slot.values)) * (2 if sense.is_key else 0.7) * doubt,
        "mixture": 0 if titled >= SURE and slot.field.column else mixture(slot, sense, texts),
        "leftover": leftover(slot, sense),
        "rivals": 3 if slot.field.many and has_twin(slot) else rivals(slot, survey) * doubt,
    }
    if sense.shape == "name" or (slot.field.link and not survey.whole_page):
        found["prominence"] = 1 if titled >= SURE else prominence(slot, survey)
    if survey.whole_page:
        found |= on_the_page(slot, sense, survey, doubt * (1 - 0.5 * max(0.0, own)))
    return {name: strength for name, strength in found.items() if strength}


def _fragility(slot: Slot) -> float:
    """A path that has worked on every one of several records or pages has proved itself."""
    proved = slot.filled == len(slot.values) > 2 and slot.holder is not None
    return slot.fragility * (0.5 if proved else 1) + 0.2 * bool(slot.source)


def _mean(measure: Callable[[str], float], texts: list[str]) -> float:
    return sum(map(measure, texts)) / len(texts)


def _markup(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> tuple[float, float]:
    """Return how far the markup around the slot names the property, and how much more it names another."""
    strengths = markup_strengths(slot, survey, subject, records=3)
    own, best = strengths.get(sense, 0), max(strengths.values(), default=0)
    shared = 0.5 if slot.source and (slot.field.split or slot.field.line or sense.type.kind is Kind.TEXT) else 1
    # A box that is named for one property often holds others too.
    rival = max(0.0, best - max(own, 0)) if best > 0.6 else 0
    return own * (shared if own > 0 else 1), rival * shared


def _fit(texts: list[str], slot: Slot, sense: Sense) -> float:
    """Return the share of the texts that are values of the property's type."""
    if (sense.type.kind is Kind.TEXT and not sense.type.pattern) or slot.field.link:
        return 1
    return _mean(lambda text: _fits(text, sense), texts[:12])


@lru_cache(maxsize=1 << 15)
def _fits(text: str, sense: Sense) -> float:
    kind = sense.type.kind
    if len(text) > (2000 if kind in (Kind.URL, Kind.TEXT) else 70):
        return 0
    if kind is Kind.URL:
        return 0 if not shapes.URL.fullmatch(text) else 0.65 if text.startswith("/") else 1
    spans = [] if kind in (Kind.TEXT, Kind.BOOLEAN) else find(text, kind)
    if max((end - start for start, end in spans), default=0) >= 0.7 * len(text):
        return 0.8 if kind in (Kind.DATE, Kind.DATETIME) and re.fullmatch(r"\d{4}|\d\d-\d{4}", text) else 1
    valid = read_column([text], sense.type)[0].lexical
    if kind in (Kind.TEXT, Kind.BOOLEAN) or len(spans) > 1:
        return 0.5 if len(spans) > 1 else valid is not None
    return 0.8 if valid else 0


def _sameness(slot: Slot, sense: Sense, marked: float) -> float:
    """What is the same in every record is the template; and names differ from record to record."""
    texts = [values[0] for values in slot.values if values]
    if len(texts) < 2:
        return 0
    variety = (len(set(texts)) - 1) / (len(texts) - 1)
    if sense.shape in ("name", "prose"):
        return max(0.0, 1 - 2 * variety) if variety else 1
    if variety or len({tuple(values) for values in slot.values if values}) > 1:
        return 0
    if sense.type.kind is Kind.URL:
        return 1
    return (
        0.15
        if sense.type.kind is not Kind.TEXT or texts[0].casefold() in sense.examples.texts
        else 0.6 - 0.5 * max(0.0, marked)
    )
