"""Choosing the region that the ontology explains best."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kb_builder.discovery import weights
from kb_builder.discovery.assignment import Choice, assign, candidates
from kb_builder.discovery.headers import header_regions
from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.markup import markup_of
from kb_builder.discovery.survey import Survey
from kb_builder.ontology.words import words_of
from kb_builder.pages.text import Element
from kb_builder.wrappers.language import Rule

SETTLED = 6.0
GLANCE, STUDY = 6, 30
"""Records sampled from each region to rank it, and from the best one to settle its fields."""


@dataclass(eq=False)
class Reading:
    """One region, read as one class."""

    subject: Subject
    survey: Survey
    options: dict[Sense, list[Choice]]
    outnumbered: float = 0
    """The share of a like region's records that this one lacks."""

    @cached_property
    def choices(self) -> list[Choice]:
        return assign(self.options)

    @cached_property
    def evidence(self) -> dict[str, float]:
        return {name: strength for name, strength in _weigh(self).items() if strength}

    @cached_property
    def score(self) -> float:
        if not self.choices:
            return -math.inf
        return weights.REGION_BIAS + sum(weights.REGION[name] * strength for name, strength in self.evidence.items())

    @cached_property
    def filled(self) -> dict[Sense, list[bool]]:
        """For each property that has a slot, the sampled records that have a value."""
        rows: dict[Sense, list[bool]] = {}
        for choice in self.choices:
            old = rows.get(choice.sense, [False] * len(self.survey.sample))
            rows[choice.sense] = [done or bool(values) for done, values in zip(old, choice.slot.values, strict=True)]
        return rows

    @cached_property
    def count(self) -> float:
        """How many of the region's records have the property that most have."""
        return len(self.survey.region.spots) * max((sum(rows) / len(rows) for rows in self.filled.values()), default=0)

    def rule(self) -> Rule:
        order = {sense: place for place, sense in enumerate(self.subject.senses)}
        fields = tuple(choice.field for choice in sorted(self.choices, key=lambda choice: order[choice.sense]))
        rule = replace(self.survey.region.rule, class_name=self.subject.of.name, fields=fields)
        if self.survey.region.layout == "table":
            return rule
        # What nearly every record has tells a record from an advert or a heading that shares its markup.
        usual = [sense for sense, rows in self.filled.items() if sum(rows) >= 0.6 * len(rows)]
        names = [sense.property.name for sense in usual if sense.shape == "name" or sense.is_key]
        steady = sum(sum(rows) >= 0.8 * len(rows) for rows in self.filled.values())
        return replace(
            rule, required=tuple(names[:1]), least=2 if steady > 2 or (steady > 1 and self.survey.whole_page) else 1
        )


def read_region(survey: Survey, subject: Subject) -> Reading:
    return Reading(subject, survey, candidates(survey, subject))


def readings_of(subject: Subject, sheets: Sequence[Sheet], surveys: Sequence[Survey]) -> list[Reading]:
    """Return the regions as the class, best first."""
    tables = [glance_at(region) for region in header_regions(sheets, subject)]
    readings: list[Reading] = []
    for survey in (*tables, *surveys):
        if not any(_settles(reading, survey) for reading in readings):
            readings.append(read_region(survey, subject))
    lists = [reading for reading in readings if _is_sound_list(reading)]
    return sorted((_beside(reading, lists) for reading in readings), key=lambda reading: -reading.score)


def _settles(reading: Reading, later: Survey) -> bool:
    """Say whether a reading is so good that a later region, unless it is a part or a variant of it, need not be tried."""
    if reading.score < SETTLED or reading.survey.region.share < 0.5 or not _is_sound_list(reading):
        return False
    own, other = reading.survey.region, later.region
    if later.whole_page:
        return (
            len(own.spots) >= 5 * len(own.sheets)
            and reading.score > SETTLED + 1
            and "nothing particular" not in reading.evidence
        )
    if own.layout == "table" and len(reading.filled) == len(reading.subject.senses):
        return True
    anchor = other.spots[len(other.spots) // 2][1].anchor
    return other.share < 0.5 * own.share or (len(other.spots) < len(own.spots) and anchor not in own.elements)


def _is_sound_list(reading: Reading) -> bool:
    if reading.survey.whole_page or reading.score - weights.REGION["aside"] * reading.evidence.get("aside", 0) < 2:
        return False
    usual = sum(sum(rows) > 0.6 * len(rows) for rows in reading.filled.values())
    return usual > (1 if reading.evidence.get("key", 0) > 0.6 else 2)


def _beside(reading: Reading, lists: list[Reading]) -> Reading:
    """Judge a reading beside the others: it may be a part of one's records, or a box around many of them."""
    if not reading.choices:
        return reading
    region = reading.survey.region
    anchors = {spot.anchor for _, spot in region.spots}
    finer: set[Element] = set()
    outnumbered = 0.0
    for other in lists:
        theirs = {spot.anchor for _, spot in other.survey.region.spots}
        if other.count <= reading.count:
            continue
        if anchors <= theirs and other.evidence["fields"] > 0.6 * reading.evidence.get("fields", 0):
            outnumbered = max(outnumbered, 1 - reading.count / other.count)
        elif other.count > 1.8 * reading.count and (region.layout == "page" or other.score > reading.score - 3):
            finer |= other.survey.region.elements - anchors
    options = {
        sense: kept
        for sense, choices in reading.options.items()
        if (kept := [choice for choice in choices if not finer or not _lies_in(choice, finer, anchors)])
    }
    return Reading(reading.subject, reading.survey, options, outnumbered) if finer or outnumbered else reading


def _lies_in(choice: Choice, records: set[Element], own: set[Element]) -> bool:
    holder = choice.slot.holder
    around = () if holder is None else (holder, *holder.iterancestors())
    return next((element in records for element in around if element in records or element in own), False)


def glance_at(region: Region) -> Survey:
    return Survey(region, region.sample(GLANCE))


def studied(reading: Reading) -> Reading:
    """Read the region again on more records, for the fields that few records have."""
    region = reading.survey.region
    if len(reading.survey.sample) >= min(STUDY, len(region.spots)):
        return reading
    again = read_region(Survey(region, region.sample(STUDY)), reading.subject)
    return replace(again, outnumbered=reading.outnumbered)


def _weigh(reading: Reading) -> dict[str, float]:
    region, subject = reading.survey.region, reading.subject
    best = {choice.sense: choice for choice in reversed(reading.choices)}
    cover = {sense: sum(rows) / len(rows) for sense, rows in reading.filled.items()}
    keys = [sense for sense in subject.senses if sense.is_key and not sense.property.target]
    particular = [sense for sense in subject.senses if not sense.common and sense.shape not in ("count",)]
    named = _is_class_named(reading)
    found = {
        "fields": sum(
            min(1.5, 0.4 + choice.score / 5) * cover[sense] * _variety(choice) for sense, choice in best.items()
        ),
        "key": sum(cover.get(sense, 0) for sense in keys) / len(keys) if keys else 1,
        "class named": float(named),
        "nothing particular": (1 - 0.6 * named) * (bool(particular) and not any(map(_is_particular, best.values()))),
    }
    if reading.survey.whole_page:
        name = best.get(subject.name_sense) if subject.name_sense else None
        titled = sum(
            choice.evidence.get("title", 0) > 0.6 or "declared role" in choice.evidence
            for choice in best.values()
            if choice.evidence.get("rivals", 0) < 0.1
        )
        headed = name.evidence.get("page title", 0) if name else 0
        found["one subject"] = (
            min(1.0, 0.3 * titled) + 0.5 * headed * (len(best) > 1) - 0.7 * (len(best) == 1 and not titled)
        )
        return found
    per_page = len(region.spots) / len({sheet for sheet, _ in region.spots})
    fullest = max(cover.values(), default=0)
    return found | {
        "records": min(1.0, math.log10(max(1.0, per_page * fullest)))
        * len({sheet for sheet, _ in region.spots})
        / len(region.sheets),
        "share": math.sqrt(region.share * fullest),
        "aside": region.aside,
        "irregular": 0 if region.layout == "table" else max(0.0, 0.65 - region.likeness),
        "outnumbered": reading.outnumbered,
        "sameness": _sameness(region),
        "embedded": float(region.in_data and not region.sheets[0].document.is_data),
    }


def _variety(choice: Choice) -> float:
    """A value that is the same in every record says little for the region."""
    return 0.4 if choice.slot.filled > 2 and len(set(choice.slot.texts)) == 1 else 1


def _is_particular(choice: Choice) -> bool:
    """Say whether the choice points to this class rather than to any class at all."""
    evidence = choice.evidence
    if evidence.get("examples", 0) > 0.4 or evidence.get("known values", 0) > 0.2:
        return True
    return not choice.sense.common or (evidence.get("title", 0) > 0.6 and choice.sense.shape != "name")


def _is_class_named(reading: Reading) -> bool:
    sheet, spot = reading.survey.sample[0]
    around = [spot.anchor, *list(spot.anchor.iterancestors())[:3], *spot.element[:3]]
    texts = [*map(markup_of, around), " ".join(words_of(spot.anchor.get("itemtype", "")))]
    titles = [sheet.document.root.findtext("head/title") or ""] * (reading.survey.whole_page or len(reading.filled) > 1)
    titles += [choice.slot.title.text for choice in reading.choices if choice.slot.title and "title" in choice.evidence]
    texts += [" ".join(words_of(text)) for text in titles]
    if (
        reading.survey.whole_page
        and len(reading.subject.words.findall(" ".join(sheet.document.root.itertext()).casefold())) > 4
    ):
        return True
    return any(reading.subject.words.search(text) for text in texts)


def _sameness(region: Region) -> float:
    """A list that is the same on different pages is part of their template."""
    texts: dict[Sheet, set[str]] = {}
    for sheet, spot in region.spots:
        if len(texts.setdefault(sheet, set())) < 10:
            texts[sheet].add("".join(spot.element.itertext()))
    pages = list({sheet.document.page.body: own for sheet, own in texts.items()}.values())
    if len(pages) < 2:
        return 0
    return max(0.0, 2 * len(set.intersection(*pages)) / max(map(len, pages)) - 1)
