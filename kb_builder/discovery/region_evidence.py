"""The evidence that a region really holds a class's records."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from statistics import fmean, median, median_low
from typing import TYPE_CHECKING

from kb_builder.discovery import shapes
from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.list_names import heads_a_list
from kb_builder.discovery.markup import markup_of
from kb_builder.discovery.page_evidence import page_evidence, variety
from kb_builder.discovery.placement import is_heading
from kb_builder.discovery.regions import Region, Sheet
from kb_builder.discovery.run_evidence import run_evidence
from kb_builder.discovery.slots import MARKED
from kb_builder.discovery.standing import claim_to_page, heading_of, is_headed, is_paged
from kb_builder.discovery.topic import off_topic
from kb_builder.discovery.vocabulary import REMARKS, SITE_BUSINESS
from kb_builder.ontology.words import words_of
from kb_builder.pages.notices import announces_notice
from kb_builder.pages.text import Element, text_of
from kb_builder.values import Kind
from kb_builder.wrappers.paths import names_a_day

if TYPE_CHECKING:
    from kb_builder.discovery.readings import Reading

AFTER_DENIAL = 60
"""Elements."""


def region_evidence(reading: Reading) -> dict[str, float]:
    own = page_evidence(reading) if reading.survey.whole_page else _of_list(reading)
    return {name: float(strength) for name, strength in (*_of_any(reading), *own) if strength}


def _of_any(reading: Reading) -> Iterator[tuple[str, float]]:
    subject, best = reading.subject, reading.best
    keys = [sense for sense in subject.senses if sense.is_key and not sense.property.target]
    worth = sum(_worth(choice) * reading.cover[sense] for sense, choice in best.items())
    particular = any(_is_particular(choice) and reading.cover[sense] > 0.3 for sense, choice in best.items())
    general = subject.is_general
    yield "fields", min(worth, 2 * math.sqrt(worth))
    yield "key", fmean(reading.cover.get(sense, 0) for sense in keys) if keys else 1
    named = _is_class_named(reading)
    yield "class named", named
    yield (
        "off topic",
        not general and off_topic(reading.survey.sample[0][0], subject, best.values()) * (1 - 0.8 * named),
    )
    yield "nothing particular", not particular and not general and _vagueness(reading, named)
    is_keyless = bool(keys) and not particular and reading.best.keys().isdisjoint(keys)
    yield "lone field", (_is_lone_field(reading) and len(subject.senses) > 1) * (1 + is_keyless)
    yield "nameless", general and subject.name_sense in keys and reading.name is None
    yield "notice", _is_notice(reading)
    yield "none found", _is_denied(reading)
    yield "unknown titles", _unknown_titles(reading)


def _is_lone_field(reading: Reading) -> bool:
    return len(reading.usual) + reading.rivalry.dated < 2


def _vagueness(reading: Reading, named: bool) -> float:
    """From 0 to 1: how much it matters that no value points to the class. Little, if a list's heading names it."""
    region, name = reading.region, reading.subject.name_sense
    is_list = not reading.survey.whole_page and region.count > 3 * len(region.sheets) and not _is_lone_field(reading)
    if is_list and reading.subject.words.search(heading_of(region)):
        return 0.3
    return 0.6 if named and not (name and name.examples.texts) else 1


def _of_list(reading: Reading) -> Iterator[tuple[str, float]]:
    region = reading.region
    pages = len({sheet for sheet, _ in region.spots})
    fullest = max(reading.cover.values())
    name = reading.name
    yield "records", min(1.0, math.log10(max(1.0, fullest * region.count / pages))) * pages / len(region.sheets)
    titled = sum("title" in one.evidence for one in reading.best.values())
    # One title over one row of divs may be any two lines of a page.
    is_table = region.layout == "table" and (titled > 1 or region.anchors[0].tag == "tr")
    is_lone = not is_table and median_low(reading.cover.values()) * region.count < 1.4 * pages
    is_lone |= region.count <= 3 * pages and any(map(_is_said_twice, reading.best.values()))
    yield (
        "one a page",
        is_lone * (1 - 0.4 * reading.rivalry.announced * (len(region.spots) == pages and len(reading.usual) > 1)),
    )
    yield "named as a list", len(region.spots) == pages and _holds_list_heading(reading)
    subject = reading.rivalry.subject
    faintly_named = name is None or name.score < 2.5
    yield (
        "beside a subject",
        subject * max(1 - region.share / 0.6, region.is_embedded, faintly_named, 2 * (subject - 1)),
    )
    yield "minor", region.layout != "table" and max(0.0, 1 - region.share / 0.3)
    yield "under dates", reading.rivalry.dated
    yield "beside the content", reading.rivalry.sidelined
    yield "crowded", reading.rivalry.finer
    yield "share", math.sqrt(region.share * fullest)
    yield "header", region.layout == "table" and min(1.0, titled / 3)
    yield "strays", 1 - region.count / len(region.spots)
    yield "like the examples", min(1.0, sum(map(_is_exemplary, reading.best.values())) / 2)
    yield from run_evidence(reading) if region.layout == "run" else ()
    yield "headed", is_headed(region) * max(0.0, 1 - subject)
    yield "paged", is_paged(region) and max(1, claim_to_page(region))
    yield "plain names", name is not None and not region.in_data and name.evidence.get("prominence", 0) < 0.5
    yield "short names", region.layout != "table" and name is not None and _like_menu_entries(name, reading)
    lead = name or reading.choices[0]
    is_short = fmean(map(shapes.length, lead.slot.texts or [""])) < 20
    yield "menu", _is_lone_field(reading) and is_short and not (lead is name and _is_exemplary(lead))
    yield "aside", region.aside
    # A reply stands within the remark that it answers.
    yield "nested", not reading.subject.is_remark and region.nested
    yield "links alone", region.layout != "table" and _holds_menus(reading)
    yield "remarks", _is_remarks(reading)
    yield "sections", region.layout == "run" and name is not None and _are_sections(name, reading)
    yield "irregular", region.layout != "table" and max(0.0, 0.65 - region.likeness)
    few = region.layout != "table" and min(1.0, 3 * pages / region.count) ** 2
    yield "patchy", few * (1 - region.likeness * fmean(reading.cover.values()))
    yield "sameness", _sameness(region)
    # A script's settings come in short lists too.
    yield "embedded", region.is_embedded * (1 + 3 * few)


def _holds_list_heading(reading: Reading) -> bool:
    """A box whose likeliest name heads a list is the place of that list, even if the list is empty."""
    names = reading.options[reading.name.sense] if reading.name else []
    likeliest = max(names, key=lambda choice: choice.score).slot.texts if names else []
    return any(heads_a_list(text, reading.subject) for text in likeliest)


def _like_menu_entries(names: Choice, reading: Reading) -> float:
    """From 0 to 1: the names are short, and neither they nor the values beside them are more than a menu has."""
    is_vouched_for = any(names.evidence.get(sign, 0) > 0.5 for sign in ("title", "examples", "known values"))
    if is_vouched_for or reading.rivalry.dated or median(map(shapes.length, names.slot.texts or [""])) >= 14:
        return 0
    others = (reading.best[sense] for sense in reading.usual if sense is not names.sense)
    return max(0.0, 1 - sum(one.score for one in others if len(set(one.slot.texts)) > 2) / 10)


def _is_said_twice(choice: Choice) -> bool:
    """Boxes with one ISBN are parts of one thing's page, such as its tabs."""
    return choice.sense.shape == "isbn" and choice.slot.filled > 1 and len(set(choice.slot.texts)) == 1


def _are_sections(name: Choice, reading: Reading) -> bool:
    """Headings that lead nowhere, and have no sure value under them, part a text rather than name things."""
    if any(reading.best[sense].score > 2.5 for sense in reading.usual if sense is not name.sense):
        return False
    holders = [holder for holder in name.slot.holders if holder is not None]
    is_linked = any(next(chain(one.iter("a"), one.iterancestors("a")), None) is not None for one in holders)
    return is_heading(name.slot) and not is_linked and not _is_particular(name)


def _holds_menus(reading: Reading) -> float:
    """Return the share of the records that are parts of a menu: series of short links, and little else."""
    return fmean(sheet.outline.zones.is_series_of_links(spot.anchor) for sheet, spot in reading.survey.sample)


def _is_notice(reading: Reading) -> bool:
    """Say whether the pages announce an error, ask for a login or are about their site, by title or by name."""
    name = reading.name if reading.survey.whole_page else None
    titles = [sheet.document.root.findtext("head/title") or "" for sheet, _ in reading.survey.sample]
    return any(
        texts and all(announces_notice(text) or (name and SITE_BUSINESS.match(text)) for text in texts)
        for texts in (titles, name.slot.texts if name else [])
    )


def _is_denied(reading: Reading) -> float:
    """From 0 to 1: the pages say that nothing was found. A full list may keep that message hidden beside it."""
    region = reading.region
    is_thing = reading.survey.whole_page and (reading.has_many_names or reading.subject_strength > 1)
    if is_thing or not all(sheet.outline.zones.denials for sheet in region.sheets):
        return 0
    if region.count < 1.5 * len(region.sheets):
        return 1
    sheet, spot = region.spots[0]
    boxes = {up for one in sheet.outline.zones.denials for up in islice(one.iterancestors(), 2) if up.tag != "body"}
    is_beside = not boxes.isdisjoint(islice(spot.anchor.iterancestors(), 4))
    # What a site suggests in place of results follows the message closely.
    steps = (sheet.outline.place.get(spot.anchor, 0) - sheet.outline.place[one] for one in sheet.outline.zones.denials)
    is_apart = region.count > 2.5 * len(region.sheets) and not any(0 < step < AFTER_DENIAL for step in steps)
    is_held = is_beside or region.in_data or (region.layout == "table" and region.count > 2.5 * len(region.sheets))
    doubts = 0.3 * (len(reading.usual) - 1) + 0.3 * is_paged(region) + 0.5 * is_apart + is_held
    return max(0.0, 1 - doubts)


def _is_remarks(reading: Reading) -> bool:
    """Say whether the list is of readers' comments, and the class is something else."""
    anchor = reading.region.spots[0][1].anchor
    found = REMARKS.search(" ".join(map(markup_of, (anchor, *list(anchor.iterancestors())[:3]))))
    return found is not None and not reading.subject.words.search(found[0])


def _worth(choice: Choice) -> float:
    """Any list of links has a link on each name."""
    return min(0.6 if "on the name" in choice.evidence else 1.5, 0.3 + choice.score / 5) * variety(choice)


def _is_exemplary(choice: Choice) -> bool:
    return choice.evidence.get("examples", 0) > 0.75 and len(set(choice.slot.texts)) > 1


def _is_particular(choice: Choice) -> bool:
    """Say whether the choice points to this class rather than to any class at all."""
    evidence = choice.evidence
    if evidence.get("examples", 0) > 0.5 or evidence.get("known values", 0) > 0.4:
        return True
    # Any date has a year in it.
    if choice.sense.type.kind is Kind.YEAR and "title" not in evidence and any(map(names_a_day, _sources(choice))):
        return False
    return (not choice.sense.common and choice.score > 1) or (
        evidence.get("title", 0) > 0.5 and choice.sense.shape != "name"
    )


def _sources(choice: Choice) -> list[str]:
    return (choice.slot.source or choice.slot).texts[:3]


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
    """Say whether the records' markup, titles or heading, or their page, use one of the class's keywords."""
    sheet, spot = reading.survey.sample[0]
    root, words = sheet.document.root, reading.subject.words
    if reading.survey.whole_page and _says_often(root, words):
        return True
    around = [spot.anchor, *list(spot.anchor.iterancestors())[:3], *spot.element[:3]]
    titles = [choice.slot.title.text for choice in reading.choices if choice.slot.title and "title" in choice.evidence]
    titles += [spot.anchor.get("itemtype", ""), root.findtext("head/title") or ""]
    titles += [] if reading.survey.whole_page else [heading_of(reading.region)]
    texts = [
        *(markup_of(element, reading.region.in_data) for element in around),
        *(" ".join(words_of(text)) for text in titles),
    ]
    return any(words.search(text) for text in texts)


@lru_cache(maxsize=4)
def _says_often(root: Element, words: re.Pattern[str]) -> bool:
    return any(islice(words.finditer(" ".join(map(str, root.itertext())).casefold()), 4, None))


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
