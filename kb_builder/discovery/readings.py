"""A region read as a class, and the evidence that it really holds that class's records."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mean, median

from kb_builder.discovery import shapes, weights
from kb_builder.discovery.assignment import Choice, assign, candidates
from kb_builder.discovery.declared import declared_types
from kb_builder.discovery.markup import markup_of
from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import MARKED
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.vocabulary import LIST_HEADING, NOTICE, REMARKS
from kb_builder.ontology.words import words_of
from kb_builder.pages.text import Element, text_of
from kb_builder.wrappers.language import Rule

USUAL = 0.6
"""A property is usual in a region if this share of its records have it."""


@dataclass(eq=False)
class Reading:
    subject: Subject
    survey: Survey
    options: dict[Sense, list[Choice]]
    crowded: bool = False
    """Whether each of its records holds several names that another region tells apart."""
    rival_subject: float = 0
    """For a list: how clearly each of its pages is about one thing of its own."""
    rival_list: float = 0
    """For a whole page: how much of it is a convincing list of the same class."""

    @property
    def region(self) -> Region:
        return self.survey.region

    @cached_property
    def choices(self) -> list[Choice]:
        return assign(self.options)

    @cached_property
    def best(self) -> dict[Sense, Choice]:
        return {choice.sense: choice for choice in reversed(self.choices)}

    @property
    def name(self) -> Choice | None:
        return next((choice for sense, choice in self.best.items() if sense.shape == "name"), None)

    @property
    def subject_strength(self) -> float:
        """How clearly it names, at the head of each of several pages, a different thing."""
        return self._headedness * min(1, len(self.survey.sample) / 4)

    @cached_property
    def cover(self) -> dict[Sense, float]:
        """For each property that has a slot, the share of the sampled records that have a value."""
        columns = {
            sense: [choice.slot.values for choice in self.choices if choice.sense is sense] for sense in self.best
        }
        return {sense: mean(map(any, zip(*values, strict=True))) for sense, values in columns.items()}

    @cached_property
    def usual(self) -> list[Sense]:
        return [
            sense
            for sense in self.subject.senses
            if self.cover.get(sense, 0) >= USUAL and not self.best[sense].slot.field.link
        ]

    @cached_property
    def evidence(self) -> dict[str, float]:
        if not self.choices:
            return {}
        own = _of_page(self) if self.survey.whole_page else _of_list(self)
        return {name: float(strength) for name, strength in (*_of_any(self), *own) if strength}

    @cached_property
    def score(self) -> float:
        return weights.total(self.evidence, weights.REGION) if self.choices else -math.inf

    @property
    def _headedness(self) -> float:
        evidence = self.name.evidence if self.name and len(set(self.name.slot.texts)) > 1 else {}
        return max(evidence.get("centre", 0), 0.8 * evidence.get("page title", 0))

    def keeping(self, is_kept: Callable[[Choice], bool]) -> "Reading":
        options = {sense: list(filter(is_kept, choices)) for sense, choices in self.options.items()}
        return replace(self, options={sense: choices for sense, choices in options.items() if choices})

    def beside(self, crowded: bool, rival_subject: float) -> "Reading":
        """Return it with what the other readings of its pages have shown."""
        judged = replace(self, crowded=crowded, rival_subject=rival_subject)
        judged.choices = self.choices
        return judged

    def rule(self) -> Rule:
        order = {sense: place for place, sense in enumerate(self.subject.senses)}
        fields = tuple(choice.field for choice in sorted(self.choices, key=lambda choice: order[choice.sense]))
        rule = replace(self.region.rule, class_name=self.subject.of.name, fields=fields)
        if self.region.layout == "table":
            return rule
        # What nearly every record has tells a record from an advert or a heading that shares its markup.
        names = [sense.property.name for sense in self.usual if sense.shape == "name" or sense.is_key]
        steady = sum(cover >= 0.8 for cover in self.cover.values())
        return replace(rule, required=tuple(names[:1]), least=2 if steady > (1 if self.survey.whole_page else 2) else 1)


def read_region(survey: Survey, subject: Subject) -> Reading:
    return Reading(subject, survey, candidates(survey, subject))


def _of_any(reading: Reading) -> Iterator[tuple[str, float]]:
    subject, best = reading.subject, reading.best
    keys = [sense for sense in subject.senses if sense.is_key and not sense.property.target]
    worth = sum(min(1.5, 0.4 + one.score / 5) * reading.cover[sense] * _variety(one) for sense, one in best.items())
    particular = any(_is_particular(choice) and reading.cover[sense] > 0.3 for sense, choice in best.items())
    general = all(sense.common or sense.shape == "count" for sense in subject.senses)
    yield "fields", min(worth, 2 * math.sqrt(worth))
    yield "key", mean(reading.cover.get(sense, 0) for sense in keys) if keys else 1
    yield "class named", _is_class_named(reading)
    yield "nothing particular", not particular and not general
    yield "lone field", len(reading.usual) < 2 and len(subject.senses) > 1
    yield "notice", _is_notice(reading)
    yield "unknown titles", _unknown_titles(reading)


def _of_page(reading: Reading) -> Iterator[tuple[str, float]]:
    name = reading.name
    stated = [
        _variety(choice)
        for choice in reading.best.values()
        if (choice.evidence.get("title", 0) > 0.6 or "declared role" in choice.evidence)
        and choice.evidence.get("rivals", 0) + choice.evidence.get("mixture", 0) < 0.15
    ]
    sheet = reading.survey.sample[0][0]
    yield "whole page", 1
    yield "stated fields", min(1.0, sum(stated) / 3)
    yield "page title", name.evidence.get("page title", 0) if name else 0
    yield (
        "list heading",
        bool(LIST_HEADING.search(f"{sheet.document.root.findtext('head/title')} {name and name.slot.texts[:1]}")),
    )
    yield "own subject", reading.subject_strength
    yield "declared type", any(reading.subject.words.search(words) for words in declared_types(sheet))
    yield "rival list", reading.rival_list


def _of_list(reading: Reading) -> Iterator[tuple[str, float]]:
    region = reading.region
    pages = len({sheet for sheet, _ in region.spots})
    fullest = max(reading.cover.values())
    name = reading.name
    yield "records", min(1.0, math.log10(max(1.0, fullest * len(region.spots) / pages))) * pages / len(region.sheets)
    yield "one a page", region.layout != "table" and median(reading.cover.values()) * len(region.spots) < 1.4 * pages
    faintly_named = name is None or name.score < 2.5
    yield "beside a subject", reading.rival_subject * max(1 - region.share / 0.6, faintly_named)
    yield "minor", region.layout != "table" and max(0.0, 1 - region.share / 0.3)
    yield "crowded", reading.crowded
    yield "share", math.sqrt(region.share * fullest)
    yield (
        "header",
        region.layout == "table" and min(1.0, sum("title" in one.evidence for one in reading.best.values()) / 3),
    )
    yield "run", region.layout == "run"
    yield "plain names", name is not None and name.evidence.get("prominence", 0) < 0.5
    yield "menu", len(reading.usual) < 2 and mean(map(shapes.length, reading.choices[0].slot.texts or [""])) < 20
    yield "aside", region.aside
    yield "remarks", _is_remarks(reading)
    yield "irregular", region.layout != "table" and max(0.0, 0.65 - region.likeness)
    yield "sameness", _sameness(region)
    yield "embedded", region.in_data and not region.sheets[0].document.is_data


def _is_notice(reading: Reading) -> bool:
    """Say whether the pages announce an error or ask for a login, in their titles or as their subject's name."""
    name = reading.name if reading.survey.whole_page else None
    titles = [sheet.document.root.findtext("head/title") or "" for sheet, _ in reading.survey.sample]
    return any(
        texts and all(NOTICE.match(text.strip()) for text in texts)
        for texts in (titles, name.slot.texts if name else [])
    )


def _is_remarks(reading: Reading) -> bool:
    """Say whether the list is of readers' comments, and the class is something else."""
    anchor = reading.region.spots[0][1].anchor
    found = REMARKS.search(" ".join(map(markup_of, (anchor, *list(anchor.iterancestors())[:3]))))
    return found is not None and not reading.subject.words.search(found[0])


def _variety(choice: Choice) -> float:
    """A value that is the same in every record says little for the region."""
    return 0.4 if choice.slot.filled > 2 and len(set(choice.slot.texts)) == 1 else 1


def _is_particular(choice: Choice) -> bool:
    """Say whether the choice points to this class rather than to any class at all."""
    evidence = choice.evidence
    if evidence.get("examples", 0) > 0.5 or evidence.get("known values", 0) > 0.4:
        return True
    return (not choice.sense.common and choice.score > 0.2) or (
        evidence.get("title", 0) > 0.7 and choice.sense.shape != "name"
    )


def _unknown_titles(reading: Reading) -> float:
    """Records whose titles the ontology mostly lacks are of another domain."""
    titles = {
        slot.title.text
        for slot in reading.survey.slots
        if slot.title and slot.title.trust == MARKED and 2 * slot.filled > len(slot.values)
    }
    table = reading.survey.sample[0][1].anchor.getparent()
    if table is not None and table.tag == "tbody" and not titles:
        titles = {text_of(cell) for cell in table.xpath("../*/tr[1][not(td)]/th") if isinstance(cell, Element)}
    known = sum(choice.evidence.get("title", 0) > 0.5 for choice in reading.best.values())
    return min(1.0, len(titles) / 4) * max(0.0, 1 - known / 2) * (not reading.survey.whole_page)


def _is_class_named(reading: Reading) -> bool:
    """Say whether the records' markup or titles, or their page, use one of the class's keywords."""
    sheet, spot = reading.survey.sample[0]
    root, words = sheet.document.root, reading.subject.words
    if reading.survey.whole_page and len(words.findall(" ".join(map(str, root.itertext())).casefold())) > 4:
        return True
    around = [spot.anchor, *list(spot.anchor.iterancestors())[:3], *spot.element[:3]]
    titles = [choice.slot.title.text for choice in reading.choices if choice.slot.title and "title" in choice.evidence]
    titles += [spot.anchor.get("itemtype", ""), root.findtext("head/title") or ""]
    texts = [
        *(markup_of(element, reading.region.in_data) for element in around),
        *(" ".join(words_of(text)) for text in titles),
    ]
    return any(words.search(text) for text in texts)


def _sameness(region: Region) -> float:
    """A list that is the same on different pages is part of their template."""
    texts: dict[Sheet, set[str]] = {}
    for sheet, spot in region.spots:
        if len(texts.setdefault(sheet, set())) < 10:
            texts[sheet].add("".join(map(str, spot.element.itertext())))
    pages = list({sheet.document.page.body: own for sheet, own in texts.items()}.values())
    if len(pages) < 2:
        return 0
    return max(0.0, 2 * len(set.intersection(*pages)) / max(map(len, pages)) - 1)
