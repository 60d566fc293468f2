"""Judging each reading of some pages beside the others: finer lists, coarser ones, and the page as one thing."""

from dataclasses import replace
from itertools import islice

from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.placement import is_heading
from kb_builder.discovery.readings import Reading, Rivalry
from kb_builder.discovery.regions import Region
from kb_builder.discovery.rival_lists import is_dated, is_sound_list, lies_in, loss_to, may_be_content, sidelined
from kb_builder.discovery.standing import claim_to_page
from kb_builder.pages.text import Element

CONVINCING = 5.5
"""A list with this score speaks against its page being one thing as strongly as any."""
LONG = 4
"""One of more names than this, in like records, is not the name of their page unless it heads that."""


def judged(readings: list[Reading]) -> list[Reading]:
    lists = [reading for reading in readings if is_sound_list(reading)]
    readings = [_beside(_without_listed(reading, readings), lists) for reading in readings]
    headed = max(one.subject_strength * (1 - 0.7 * one.evidence.get("list heading", 0)) for one in readings)
    if readings[0].subject.is_remark and any("class named" in one.evidence for one in lists):
        readings = [one.among(Rivalry(listing=2)) if one.survey.whole_page else one for one in readings]
        headed = 0
    announced = max(one.evidence.get("list heading", 0) for one in readings)
    # What a list's heading announces is the list that is there, and not one box beside it.
    announced *= not any(
        one.name and one.score > 0 and one.region.count > 2 and "one a page" not in one.evidence for one in readings
    )
    finer = {one: max(loss_to(other, one) for other in readings) for one in readings}
    claims = {one: claim_to_page(one.region) for one in readings if may_be_content(one)}
    return [
        one.among(
            replace(
                one.rivalry,
                subject=headed,
                announced=announced,
                finer=finer[one],
                dated=is_dated(one, readings),
                sidelined=sidelined(one, claims),
            )
        )
        for one in readings
    ]


def _without_listed(page: Reading, readings: list[Reading]) -> Reading:
    """However weak a list, what each of its records has beside its name is no value of the page."""
    is_titled = page.name is not None and (page.name.evidence.get("page title", 0) > 0.3 or is_heading(page.name.slot))
    if not page.survey.whole_page or (page.has_many_names and is_titled):
        return page
    is_headline = page.name is not None and not page.name.evidence.keys().isdisjoint(("page title", "centre"))
    listed = [
        (sense, one.region.elements)
        for one in readings
        if one.region.layout in ("list", "table") and one.region.likeness > 0.6 and not _holds_heading(one, page)
        if _is_identified(one, page) and one.region.count > 1.5 * len(one.region.sheets)
        if "one a page" not in one.evidence
        for sense in one.usual
        if sense.shape != "name" or page.has_many_names or (not is_headline and one.region.count > LONG)
        if one.best[sense].score > 1
    ]

    def is_own(choice: Choice) -> bool:
        return _is_once_a_page(choice) or not any(
            sense is choice.sense and lies_in(choice, records) for sense, records in listed
        )

    return page.keeping(is_own) if listed else page


def _is_identified(listing: Reading, page: Reading) -> bool:
    """Say whether its records have names or, as meetings under one heading do, another part of their key."""
    if listing.name:
        return listing.name.score > 2
    keyed = (listing.best[sense] for sense in listing.usual if sense.is_key)
    is_long = listing.region.count > LONG and len(listing.usual) > 1 and not page.has_many_names
    return is_long and any(choice.score > 2 and len(set(choice.slot.texts)) > 2 for choice in keyed)


def _beside(reading: Reading, lists: list[Reading]) -> Reading:
    """A page is not one record of the lists on it: it loses the slots that lie in them."""
    region = reading.region
    if not reading.survey.whole_page:
        return reading
    own = [choice for choice in reading.choices if _is_once_a_page(choice)]
    finer = [
        other
        for other in lists
        if _complete(other) * other.region.count > 1.8 * len(region.spots)
        and not (_holds_heading(other, reading) or _are_parts_of(reading, other))
        and ("header" in other.evidence or sum(lies_in(choice, other.region.elements) for choice in own) < 2)
    ]
    if not finer:
        return reading
    records = {element for other in finer for element in other.region.elements}
    tables = {table for other in finer if "header" in other.evidence for table in _tables(other.region)}
    outside = reading.keeping(lambda one: not lies_in(one, tables if _is_once_a_page(one) else records | tables))
    strength = reading.subject_strength
    is_vague = not reading.has_many_names and outside.evidence.get("stated fields", 0) < 0.5
    rivals = [
        _weight(other, is_vague)
        * min(1.0, max(0.0, other.score) / CONVINCING)
        * (1 - 0.7 * max(other.region.is_embedded * min(1.0, strength), strength > 1.2))
        for other in finer
    ]
    return outside.among(Rivalry(listing=max(rivals)))


def _are_parts_of(page: Reading, listing: Reading) -> bool:
    """Where each page has a name of its own, two or three boxes that hardly have one are its tabs or columns."""
    is_faint = listing.name is None or listing.name.score < 2.5
    is_few = listing.region.count <= 3 * len(listing.region.sheets) and "header" not in listing.evidence
    return is_faint and is_few and page.has_many_names and page.subject_strength > 1


def _weight(listing: Reading, is_page_vague: bool) -> float:
    """However short, a table under the class's titles outweighs a page that states little of its own."""
    signs = listing.evidence
    if is_page_vague and signs.get("header") == 1:
        return 1
    return signs.get("share", 0) * (1 - 0.5 * signs.get("plain names", 0))


def _tables(region: Region) -> set[Element]:
    return {table for _, spot in region.sample(10) for table in islice(spot.anchor.iterancestors("table"), 1)}


def _is_once_a_page(choice: Choice) -> bool:
    """Say whether it dates the headline, follows a label that no page repeats, or is in several pages' titles."""
    slot = choice.slot
    if "dateline" in choice.evidence:
        return True
    if any(places[1:] for places in slot.places):
        return False
    named = choice.sense.shape == "name" and len(set(slot.texts)) > 1 and choice.evidence.get("page title", 0) > 0.6
    return named or (slot.field.label is not None and not slot.field.nth and choice.evidence.get("title", 0) > 0.3)


def _holds_heading(listing: Reading, page: Reading) -> bool:
    """Say whether one of its records holds the only main heading of the page, and so is no item of a list."""
    if listing.region.is_parted:
        return False
    headings = page.survey.sample[0][0].document.root.findall(".//h1")
    return len(headings) == 1 and not listing.region.elements.isdisjoint(headings[0].iterancestors())


def _complete(reading: Reading) -> float:
    """Return the share of the records that have the second commonest property."""
    return sorted(reading.cover.values())[-2]
