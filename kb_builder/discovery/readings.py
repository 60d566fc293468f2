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
from kb_builder.discovery.slots import markup_of
from kb_builder.discovery.survey import Survey
from kb_builder.ontology.words import words_of
from kb_builder.wrappers.language import Rule

GLANCE, STUDY = 8, 40
"""Records sampled from each region to rank it, and from the best one to settle its fields."""


@dataclass(eq=False)
class Reading:
    """One region, read as one class."""

    subject: Subject
    survey: Survey
    options: dict[Sense, list[Choice]]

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
    return sorted((read_region(survey, subject) for survey in (*tables, *surveys)), key=lambda reading: -reading.score)


def glance_at(region: Region) -> Survey:
    return Survey(region, region.sample(STUDY if region.layout == "table" else GLANCE))


def studied(reading: Reading) -> Reading:
    """Read the region again on more records, for the fields that few records have."""
    region = reading.survey.region
    if len(reading.survey.sample) >= min(STUDY, len(region.spots)):
        return reading
    return read_region(Survey(region, region.sample(STUDY)), reading.subject)


def _weigh(reading: Reading) -> dict[str, float]:
    region, subject = reading.survey.region, reading.subject
    best = {choice.sense: choice for choice in reversed(reading.choices)}
    cover = {sense: sum(rows) / len(rows) for sense, rows in reading.filled.items()}
    keys = [sense for sense in subject.senses if sense.is_key and not sense.property.target]
    particular = [sense for sense in subject.senses if not sense.common and sense.shape not in ("count",)]
    named = _is_class_named(reading)
    found = {
        "fields": sum(min(2.0, 0.5 + choice.score / 4) * cover[sense] for sense, choice in best.items()),
        "key": sum(cover.get(sense, 0) for sense in keys) / len(keys) if keys else 1,
        "class named": float(named),
        "nothing particular": float(bool(particular) and not named and not any(map(_is_particular, best.values()))),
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
    fullest = max(cover.values())
    return found | {
        "records": min(1.0, math.log10(max(1.0, per_page * fullest)))
        * len({sheet for sheet, _ in region.spots})
        / len(region.sheets),
        "share": math.sqrt(region.share * fullest),
        "aside": region.aside,
        "sameness": _sameness(region),
        "embedded": float(region.in_data and not region.sheets[0].document.is_data),
    }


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
    if not reading.survey.whole_page:
        texts.append(" ".join(words_of(sheet.document.root.findtext("head/title") or "")))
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
