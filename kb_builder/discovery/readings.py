"""A region read as a class."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import fmean

from propcache.api import cached_property

from kb_builder.discovery import weights
from kb_builder.discovery.articles import is_article
from kb_builder.discovery.assignment import Choice, assign, candidates, only_choices
from kb_builder.discovery.region_evidence import region_evidence
from kb_builder.discovery.regions import Region
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.survey import Survey
from kb_builder.wrappers.language import Rule

USUAL = 0.6
"""A property is usual in a region if this share of its records have it."""
_NO_DATE_LINE = "[string-length(normalize-space()) > 20 or not(has-date())]"


@dataclass(frozen=True)
class Rivalry:
    """What the other readings of the same pages say of one, each from 0 to 1."""

    finer: float = 0
    """How many more values another reads from the same part, by telling more records apart."""
    sidelined: float = 0
    """Against a list: how much more another stands as the page's own content."""
    dated: bool = False
    """For a list: whether its records stand under dates that they share."""
    subject: float = 0
    """Against a list: how clearly each of its pages is about one thing of its own."""
    announced: float = 0
    """For a list: whether its page is headed as one."""
    listing: float = 0
    """Against a whole page: how much of it is a convincing list of the same class."""


@dataclass(eq=False)
class Reading:
    subject: Subject
    survey: Survey
    options: dict[Sense, list[Choice]]
    rivalry: Rivalry = Rivalry()

    @property
    def region(self) -> Region:
        return self.survey.region

    @cached_property
    def choices(self) -> list[Choice]:
        return assign(self.options)

    @cached_property
    def best(self) -> dict[Sense, Choice]:
        return {choice.sense: choice for choice in reversed(self.choices)}

    @cached_property
    def name(self) -> Choice | None:
        return next((choice for sense, choice in self.best.items() if sense.shape == "name"), None)

    @property
    def has_many_names(self) -> bool:
        return self.name is not None and len(set(self.name.slot.texts)) > 1

    @cached_property
    def subject_strength(self) -> float:
        """How clearly each page is headed by a thing's name: one that differs by page, or has its values near it.

        Above 1 where both hold.
        """
        if not self.name or not self.survey.whole_page:
            return 0
        naming = self.name.evidence
        labelled = "whole cell" in naming and "rivals" not in naming
        declared = "declared role" in naming and self.name.slot.holder is None
        headed = max(naming.get("centre", 0), 0.8 * max(naming.get("page title", 0), labelled, declared))
        near = [
            min(1.0, choice.score / 5)
            for choice in self.best.values()
            if not choice.sense.common and choice.evidence.get("distance", 0) + choice.evidence.get("aside", 0) < 0.55
        ]
        signs = sorted((min(1.0, (len(set(self.name.slot.texts)) - 1) / 3), min(1.0, 0.7 * sum(near))))
        return headed * max(signs[1] + 0.5 * signs[0], is_article(self.subject, self.region.sheets))

    @cached_property
    def harvest(self) -> float:
        """About how many right values it reads from all its records."""
        sure = (one.confidence * self.cover[sense] for sense, one in self.best.items() if not one.slot.field.link)
        return self.region.count * sum(sure)

    @cached_property
    def cover(self) -> dict[Sense, float]:
        """For each property that has a slot, the share of the sampled records that have a value."""
        columns = {
            sense: [choice.slot.values for choice in self.choices if choice.sense is sense] for sense in self.best
        }
        return {sense: fmean(map(any, zip(*values, strict=True))) for sense, values in columns.items()}

    @cached_property
    def usual(self) -> list[Sense]:
        return [
            sense
            for sense in self.subject.senses
            if self.cover.get(sense, 0) >= USUAL and not self.best[sense].slot.field.link
        ]

    @cached_property
    def evidence(self) -> dict[str, float]:
        return region_evidence(self) if self.choices else {}

    @cached_property
    def score(self) -> float:
        return weights.total(self.evidence, weights.REGION) if self.choices else -math.inf

    def keeping(self, is_kept: Callable[[Choice], bool]) -> "Reading":
        return replace(self, options=only_choices(self.options, is_kept))

    def among(self, rivalry: Rivalry) -> "Reading":
        return replace(self, rivalry=rivalry).choosing(self.choices)

    def choosing(self, choices: list[Choice]) -> "Reading":
        chosen = replace(self)
        chosen.choices = choices
        return chosen

    def rule(self) -> Rule:
        order = {sense: place for place, sense in enumerate(self.subject.senses)}
        fields = tuple(choice.field for choice in sorted(self.choices, key=lambda choice: order[choice.sense]))
        rule = replace(self.region.rule, class_name=self.subject.of.name, fields=fields)
        if self.region.layout == "table":
            # A row that heads others is under a heading too, but is no record.
            return replace(rule, least=3) if any(way.above for way in fields) and len(self.usual) > 2 else rule
        # What nearly every record has tells a record from an advert or a heading that shares its markup.
        names = [sense.property.name for sense in self.usual if sense.shape == "name" or sense.is_key]
        linked = any("on the name" in choice.evidence and self.cover[choice.sense] == 1 for choice in self.choices)
        steady = sum(cover >= 0.8 for cover in self.cover.values()) - linked
        least = 1 + (steady > (1 if self.survey.whole_page else 2)) + (steady > 3 and self.region.layout == "run")
        if self.region.date_lines and steady > 2 and any(way.above for way in fields):
            least = 3
        if self.region.date_lines and self.region.layout == "list" and "|" not in rule.records:
            rule = replace(rule, records=rule.records + _NO_DATE_LINE)
        return replace(rule, required=tuple(names[:1]), least=least + (linked and least > 1))


def read_region(survey: Survey, subject: Subject) -> Reading:
    return Reading(subject, survey, candidates(survey, subject))
