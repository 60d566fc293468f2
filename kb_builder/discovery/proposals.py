"""The pairs of slot and property that are worth weighing: those for which something speaks."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import eq

from kb_builder.discovery.cutting import general_cuts, is_tight, value_cuts
from kb_builder.discovery.declared import declared_slots
from kb_builder.discovery.fitting import takes_any_text
from kb_builder.discovery.jointed import between_joints
from kb_builder.discovery.landmarks import keyword_cuts
from kb_builder.discovery.markup import markup_strengths
from kb_builder.discovery.options import offered_as
from kb_builder.discovery.placement import OWNERS, is_byline, mentioned
from kb_builder.discovery.proper_names import JOB_TITLE
from kb_builder.discovery.regions import spread
from kb_builder.discovery.roles import SAME_ROLE
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.several import as_many
from kb_builder.discovery.shapes import SHAPES, URL, is_figure
from kb_builder.discovery.slots import MARKED, UNMARKED, Slot, innermost
from kb_builder.discovery.surroundings import words_beside
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.titling import title_strength
from kb_builder.discovery.vocabulary import DAYS, MOMENTS, TELLING_KINDS, WEAK_SEPARATORS
from kb_builder.ontology.lexicon import SURE
from kb_builder.ontology.words import words_of
from kb_builder.regexes import on_use
from kb_builder.values import find
from kb_builder.values.types import Kind
from kb_builder.wrappers.cuts import split

AROUND_HEADING = range(-10, 60)
"""On a whole page, the elements around the main heading, whose looks alone may be enough."""
PROBES = 3
"""Values of a slot that are looked at before it is weighed."""
_UNMISTAKABLE = ("phone", "address", "isbn", "email")
_COUNTED = on_use(r"\W?\d[\d,.]*\D{2,20}")
_MAY_BE_TYPED = on_use(r"\d|[天日]|day|www\.|\.[a-z]{2,3}\b")


def proposals(survey: Survey, subject: Subject) -> Iterator[tuple[Slot, Sense]]:
    declared = declared_slots(survey.sample, subject) if survey.whole_page and not survey.region.in_data else []
    for whole in (*survey.slots, *declared):
        yield from proposals_for(whole, survey, subject)


def proposals_for(whole: Slot, survey: Survey, subject: Subject) -> Iterator[tuple[Slot, Sense]]:
    senses = tuple(
        sense
        for sense in survey.prospects.get(whole.location, subject.senses)
        if not whole.field.label or _may_follow_label(whole, sense, subject)
    )
    if not senses or _is_better_labelled(whole, subject):
        return
    # A title that comes again is for something else, unless it may name several properties.
    if whole.field.label and whole.field.nth and len(subject.lexicon.match(whole.field.label)) < 2:
        return
    near = not survey.whole_page or _near_heading(whole, survey)
    if not near and not whole.title and not whole.role and _is_link_aside(whole, survey):
        return
    named = _named_by_page(whole, survey, subject)
    pairs = [(whole, sense) for sense in named]
    if is_tight(whole):
        fixed = len(whole.values) > 2 and len(set(whole.texts)) == 1 and not whole.field.above
        # All of a day's records have one date, and all of a shop's may have one price.
        readily = near and (not fixed or (not survey.whole_page and is_figure(whole.texts[0])))
        for slot in _with_cuts(whole, subject) if (near or named) and not fixed else (whole,):
            hinted = {sense for text in _probes(slot) for sense in _suggested_by(text, senses, readily)}
            hinted |= offered_as(slot, subject, survey) if near else set()
            if near and slot is whole and slot.texts and len(slot.texts[0]) < 30:
                hinted |= {one for one in senses if one.shape in OWNERS and mentioned(slot, one, survey) > 0.4}
            if slot is whole and not survey.whole_page and is_byline(slot, survey):
                hinted |= {one for one in subject.senses if "author" in one.roles}
            if slot.is_jointed and slot.title:
                hinted |= {one for one in senses if title_strength(slot, one, subject)}
            if slot is not whole:
                pairs += [(slot, sense) for sense in named if not (sense.is_many and _is_one_list(slot))]
            pairs += [(slot, sense) for sense in senses if sense in hinted and sense not in named]
            if slot.field.part == 2 and slot.source is whole:
                # What a later part looks like, the text may list several of.
                pairs += [(whole, one) for one in subject.senses if one in hinted and one.is_many]
            if (near or named) and not fixed and (slot is whole or slot.field.split):
                pairs += keyword_cuts(slot, subject)
    elif near:
        pairs += [
            (whole, sense)
            for sense in subject.senses
            if (sense.shape in ("prose", "address", "name") or sense.type.kind in DAYS)
            and sense not in named
            and _is_small(whole)
        ]
    if not survey.whole_page and whole.holder is not None and innermost(whole.holder).tag == "a":
        pairs += [(whole, sense) for sense in subject.senses if sense.is_own_link and sense not in named]
    for slot, sense in dict.fromkeys(pairs):
        if sense not in senses or (slot.field.pattern and sense.type.kind is not Kind.TEXT):
            continue
        if slot.is_jointed and sense.has_form:
            continue
        for read in (slot,) if takes_any_text(slot, sense) else (slot, *value_cuts(slot, sense)):
            if (read.field, sense) not in survey.ruled_out:
                yield as_many(read, sense) if sense.is_many else read, sense


def _with_cuts(whole: Slot, subject: Subject) -> Iterator[Slot]:
    yield from (slots := [whole, *general_cuts(whole)])
    parts = [slot for slot in slots if slot.field.split not in (None, *WEAK_SEPARATORS, "，")]
    for cut in (cut for slot in slots for cut in between_joints(slot, subject)):
        if cut.title or not any(sum(map(eq, cut.values, part.values)) >= 0.8 * cut.filled for part in parts):
            yield cut


def _is_better_labelled(slot: Slot, subject: Subject) -> bool:
    """Counting would lead to other things where the label is absent. But a plain, unknown text may be no label."""
    if not slot.is_shadow or slot.title is None:
        return False
    return slot.title.trust > UNMARKED or any(match.score >= SURE for match in subject.lexicon.match(slot.title.text))


def _may_follow_label(slot: Slot, sense: Sense, subject: Subject) -> bool:
    """A text that merely comes first is a title of what it names, and of a short value that differs by record."""
    if not slot.title or slot.title.trust == MARKED or title_strength(slot, sense, subject):
        return True
    stands_out = len(set(slot.texts)) > 1 or (slot.title.trust > UNMARKED and len(slot.values) == 1)
    return (
        stands_out and slot.filled > 0.7 * len(slot.values) and sense.shape not in ("name", "prose") and _is_small(slot)
    )


def _is_one_list(part: Slot) -> bool:
    """Say whether the slot is one part of a titled list whose parts are all of a kind."""
    if not (part.field.split and part.source and part.source.title and part.source.texts):
        return False
    parts = [text.strip() for text in split(part.source.texts[0], part.field.split)]
    return len({is_figure(text) or bool(JOB_TITLE.fullmatch(text)) for text in parts}) == 1


def _is_small(slot: Slot) -> bool:
    return all(len(places[0]) < 4 for places in slot.lines if places)


def _probes(slot: Slot) -> list[str]:
    texts = slot.texts
    return spread(texts, max(PROBES, len(slot.values) // 3))


def _named_by_page(slot: Slot, survey: Survey, subject: Subject) -> list[Sense]:
    """Return the properties that the slot's title, markup or declared role points to."""
    varied = len(set(slot.texts)) > slot.filled // 4
    beside = words_beside(slot) if varied and len(slot.texts[0]) < 40 and not slot.field.label else ""
    counted = " ".join(words_of(slot.texts[0])) if varied and _COUNTED.fullmatch(slot.texts[0]) else ""
    marked = markup_strengths(slot, survey, subject)
    role = SAME_ROLE.get(slot.role or "", slot.role)
    if not (slot.title or marked or role or counted or beside):
        return []
    return [
        sense
        for sense in subject.senses
        if (slot.title and title_strength(slot, sense, subject) > 0.2)
        or marked.get(sense, 0) > 0.4
        or role in sense.roles
        or (counted and sense.type.kind is Kind.INTEGER and sense.hinted(counted) >= 0.5)
        or (beside and sense.hinted(beside) >= (1 if sense.type.kind is Kind.TEXT else 0.5))
    ]


def _is_link_aside(slot: Slot, survey: Survey) -> bool:
    outline = survey.sample[slot.first or 0][0].outline
    return slot.holder in outline.zones.asides and len(set(slot.texts)) < 2 and innermost(slot.holder).tag == "a"


def _near_heading(slot: Slot, survey: Survey) -> bool:
    if slot.first is None or slot.holder is None:
        return True
    sheet, _ = survey.sample[slot.first]
    return sheet.outline.place.get(slot.holder, 0) - survey.centres[slot.first] in AROUND_HEADING


@lru_cache(maxsize=1 << 15)
def _suggested_by(text: str, senses: tuple[Sense, ...], readily: bool) -> list[Sense]:
    """Return the properties that the text looks like or holds a value of; unless `readily`, only strikingly so."""
    if len(text) > 400:
        leading = [sense for sense in _suggested_by(text[:120], senses, readily) if _may_lead_prose(sense)]
        return [sense for sense in senses if readily and (sense.shape == "prose" or sense in leading)]
    typed = _MAY_BE_TYPED.search(text) is not None
    return [sense for sense in senses if _suggests(text, sense, readily, typed)]


def _may_lead_prose(sense: Sense) -> bool:
    return sense.type.kind in MOMENTS or sense.examples.all_numbered


def _suggests(text: str, sense: Sense, readily: bool, typed: bool) -> bool:
    if sense.shape == "rank" and readily and text.rstrip(".").isdecimal():
        return True
    if text.casefold() in sense.known or sense.examples.likeness(text) > (0.3 if readily else 0.6):
        return True
    kind = sense.type.kind
    if not readily and sense.shape not in _UNMISTAKABLE and kind is not Kind.URL:
        return False
    if SHAPES[sense.shape](text) > (0.05 if sense.shape == "name" else 0.25):
        return True
    if typed and kind in TELLING_KINDS and (find(text, kind) or (kind is Kind.URL and URL.fullmatch(text))):
        return True
    return typed and any(re.search(pattern, text) for pattern in sense.patterns)
