"""One list against another of the same pages: finer or coarser, and nearer to being their content."""

from statistics import median, mode

from kb_builder.discovery import weights
from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.days import carried_date
from kb_builder.discovery.placement import lateness
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.shapes import length
from kb_builder.discovery.slots import innermost
from kb_builder.discovery.standing import claim_to_page, frames_own_list
from kb_builder.discovery.vocabulary import DAYS, MOMENTS
from kb_builder.discovery.zones import MENU_ENTRY
from kb_builder.pages.text import Element
from kb_builder.wrappers.paths import names_a_day


def loss_to(other: Reading, reading: Reading) -> float:
    if _is_doubled(reading, other) or _is_doubled(other, reading):
        return float(_is_doubled(reading, other))
    losses = (_tells_apart, _names_more, _is_grouped_by, _goes_further, _outweighs, _shows_others, _has_no_menu)
    if _is_under_headlines(reading, other) or _is_under_headlines(other, reading):
        return 0.6 * _is_under_headlines(reading, other)
    return max(loss(other, reading) for loss in losses)


def _is_doubled(twice: Reading, once: Reading) -> bool:
    """Say whether one has each of the other's records twice, as for large screens and for small ones."""
    many, few = twice.region, once.region
    if "page" in (many.layout, few.layout) or not once.name or many.count <= few.count:
        return False
    return (many.lies_in(few) or few.lies_in(many)) and many.doubles(few)


def _is_under_headlines(inner: Reading, outer: Reading) -> bool:
    """Say whether the outer records are linked headlines, and the inner ones only the related items below each."""
    if inner.region.layout not in ("list", "table") or outer.region.layout != "list" or not (inner.name and outer.name):
        return False
    names = outer.name.slot
    # A column's title makes a sure name, so a table that one record quotes is told by saying less.
    is_lesser = (
        outer.name.score > inner.name.score
        if inner.region.layout == "list"
        else len(outer.usual) > max(2, len(inner.usual))
    )
    is_headline = is_lesser and median(map(length, names.texts or [""])) > MENU_ENTRY
    if not is_headline or outer.region.count < 3 or outer.name.evidence.get("prominence", 0) < 0.8:
        return False
    is_apart = inner.region.elements.isdisjoint(outer.region.elements) and not lies_in(
        outer.name, inner.region.elements
    )
    return is_apart and inner.region.lies_in(outer.region) and 2 * sum(map(names_a_day, names.texts)) < names.filled


def _tells_apart(fine: Reading, coarse: Reading) -> float:
    """Return the share of the values that the coarse reading loses, of those that the fine one reads in its place."""
    if fine.survey.whole_page or coarse.survey.whole_page or fine.harvest < 1.25 * coarse.harvest or not coarse.harvest:
        return 0
    if fine.region.count <= coarse.region.count or not coarse.name or not fine.name or "nested" in fine.evidence:
        return 0
    alike = _kinds(fine.name) == _kinds(coarse.name) and fine.name.score > min(2, coarse.name.score - 1)
    alike &= fine.name.evidence.get("examples", 0) > coarse.name.evidence.get("examples", 0) - 0.25
    least = (0.5 if fine.name.score >= coarse.name.score else 0.6) * len(coarse.usual)
    # As many bare names in each record, beside its other values, are its own name and those of related things.
    alike &= bool(fine.usual[1:]) or not coarse.usual[1:] or len(fine.region.spots) % len(coarse.region.spots) > 0
    if not alike and len(fine.usual) < max(2, least):
        return 0
    if not fine.region.lies_in(coarse.region) and not (coarse.region.lies_in(fine.region) and fine.usual[1:]):
        return 0
    return 0 if _adds_strays(fine, coarse) else 1 - coarse.harvest / fine.harvest


def _adds_strays(wider: Reading, listed: Reading) -> bool:
    """Say whether it has the list's records, and further ones that lack most of what those have."""
    if not listed.region.elements < wider.region.elements or wider.region.layout != "list":
        return False
    more = 1 - len(listed.region.spots) / len(wider.region.spots)
    others = [sense for sense in listed.usual if sense.shape != "name"]
    return bool(others) and all(wider.cover.get(sense, 0) < listed.cover[sense] - 0.6 * more for sense in others)


def _has_no_menu(listed: Reading, wider: Reading) -> float:
    """Return a loss if a path takes in a list of headlines and, from other boxes, mostly short links."""
    own = listed.region.elements
    if not listed.name or wider.region.layout != "list" or not own < wider.region.elements:
        return 0
    boxes = {anchor.getparent() for anchor in own}
    rest = [(sheet, spot.anchor) for sheet, spot in wider.region.spots[:200] if spot.anchor not in own]
    texts = [
        sheet.outline.text(one) for sheet, one in rest if one.getparent() not in boxes and one in sheet.outline.size
    ]
    entries = sum(0 < length(text) < MENU_ENTRY / 1.5 and not any(map(str.isdigit, text)) for text in texts)
    return 0.5 * (
        entries > max(2, 0.6 * len(rest)) and median(map(length, listed.name.slot.texts or [""])) > MENU_ENTRY
    )


def _names_more(fine: Reading, coarse: Reading) -> float:
    """Return a loss if some coarse records hold several fine ones, each named alike and with values of its own."""
    if fine.survey.whole_page or coarse.survey.whole_page or not coarse.name or not fine.name or not fine.usual[1:]:
        return 0
    if "nested" in fine.evidence:
        return 0
    many, few = (one.region.count * one.cover.get(coarse.name.sense, 0) for one in (fine, coarse))
    is_as_sure = fine.name.score > coarse.name.score - 1 and min(map(fine.cover.__getitem__, fine.usual)) > 0.9
    # A group may have a date of its own.
    own = [sense for sense in coarse.usual if coarse.best[sense].score > 1 and sense.type.kind not in MOMENTS]
    if many <= 1.15 * few or not is_as_sure or 2 * len(fine.usual) <= len(own):
        return 0
    is_alike = _kinds(fine.name) == _kinds(coarse.name) and fine.region.lies_in(coarse.region)
    return is_alike * min(1.0, 2 * (1 - few / many))


def _is_grouped_by(fine: Reading, coarse: Reading) -> float:
    """Return a loss if the coarse records are groups of the fine ones, with nothing of their own but a date on top."""
    if fine.survey.whole_page or coarse.survey.whole_page or not fine.name:
        return 0
    least = min(2, coarse.name.score - 0.5) if coarse.name else 2
    is_sure = fine.name.score > least or any(fine.best[sense].score > 2 for sense in fine.usual)
    if fine.cover[fine.name.sense] * fine.region.count < coarse.region.count + 0.5 or not is_sure:
        return 0
    own = [coarse.best[sense] for sense in coarse.usual if sense not in fine.usual]
    if len(own) != 1 or own[0].sense.type.kind not in MOMENTS:
        return 0
    if coarse.name and lateness(own[0].slot, coarse.survey) > max(0.1, lateness(coarse.name.slot, coarse.survey)):
        return 0
    # Two links in every record are more likely its category and its name than two records.
    is_uneven = len(fine.region.spots) % len(coarse.region.spots) > 0
    are_records = len(fine.usual) > 1 or (is_uneven and _are_named_alike(fine, coarse))
    is_above = fine.region.is_parted or not lies_in(own[0], fine.region.elements)
    return 0.7 * (are_records and is_above and fine.region.lies_in(coarse.region))


def _are_named_alike(fine: Reading, coarse: Reading) -> bool:
    """Say whether both take like elements for names, or the coarse one takes a cell in which several plainly stand."""
    if not fine.name or not coarse.name:
        return False
    is_plain = fine.name.evidence.get("examples", 0) > 0.5 or fine.name.evidence.get("prominence", 0) > 0.8
    return _kinds(fine.name) == _kinds(coarse.name) or (is_plain and coarse.name.field.column is not None)


def is_dated(reading: Reading, readings: list[Reading]) -> bool:
    """Say whether its records stand under dates that they share."""
    partial = (one for one in reading.best if one.type.kind in DAYS and one not in reading.usual)
    is_carried = reading.region.layout in ("list", "table") and any(carried_date(reading, one) for one in partial)
    return is_carried or any(_is_grouped_by(reading, other) for other in readings)


def _goes_further(run: Reading, listed: Reading) -> float:
    """Return the share of the values that a list loses, if each of its records goes on in the siblings after it."""
    if (run.region.layout, listed.region.layout) != ("run", "list") or not run.name:
        return 0
    is_named_there = not listed.name and run.name.score > 2 and len(run.region.spots) == len(listed.region.spots)
    has_records = listed.region.lies_in(run.region) if is_named_there else run.region.anchors == listed.region.anchors
    if not has_records or not (more := set(run.usual) - set(listed.usual)):
        return 0
    # If the last record lacks them, they stand before their records.
    is_in_step = all(run.best[sense].slot.values[-1] for sense in more)
    return is_in_step * max(0.0, 1 - listed.harvest / run.harvest)


def _outweighs(data: Reading, shown: Reading) -> float:
    """A page whose script has far more records than it shows, and other ones, is a frame for the script to fill."""
    if not data.region.in_data or shown.region.in_data or "paged" in shown.evidence or shown.survey.whole_page:
        return 0
    if data.harvest < 2 * shown.harvest or not data.harvest or not data.name or not is_sound_list(data):
        return 0
    return 0.6 * (1 - shown.harvest / data.harvest) * (_is_unseen(data) and not _is_plainly_shown(shown))


def _shows_others(shown: Reading, data: Reading) -> float:
    """Beside a page's full list of such things, a script's list of other ones is a menu or a table to look up in."""
    return 0.6 * (data.region.is_embedded and _is_plainly_shown(shown) and _is_unseen(data))


def _is_unseen(data: Reading) -> bool:
    return data.name is not None and data.region.sheets[0].texts.keys().isdisjoint(data.name.slot.texts)


def _is_plainly_shown(reading: Reading) -> bool:
    """Say whether it is most of the page, and has more than the names and dates that a sidebar has."""
    region = reading.region
    is_full = not region.in_data and region.share > 0.5 and region.count > 7 * len(region.sheets)
    return is_full and is_sound_list(reading) and not all(sense.common for sense in reading.usual)


def _kinds(choice: Choice) -> str:
    """Return the commonest tag and class of the elements that hold the values."""
    holders = [
        innermost(holder)
        for holder, values in zip(choice.slot.holders, choice.slot.values, strict=True)
        if holder is not None and values
    ]
    return mode([f"{holder.tag!r} {holder.get('class')}" for holder in holders] or [""])


def may_be_content(reading: Reading) -> bool:
    a_page = reading.region.count / len(reading.region.sheets)
    is_list = not reading.survey.whole_page and (a_page > 2.5 or (a_page > 1.5 and claim_to_page(reading.region) > 1))
    is_named = reading.name is not None and reading.name.score > 2
    return is_list and is_named and reading.score > 0 and reading.evidence.keys().isdisjoint(("aside", "remarks"))


def sidelined(reading: Reading, claims: dict[Reading, int]) -> float:
    """Return a loss if a list elsewhere has the better claim to the page, and whatever is particular in this one."""
    region, particular = reading.region, {sense for sense in reading.usual if not sense.common}
    if claims.get(reading, 0) < 0 and all(frames_own_list(sheet.outline) for sheet in region.sheets):
        return 1.5
    apart = (
        claim
        for other, claim in claims.items()
        if (lead := claim - claims.get(reading, claim)) > 0 and 4**lead * other.region.share > region.share
        if particular <= set(other.usual)
        if not region.lies_in(other.region) and not other.region.lies_in(region)
    )
    return float(any(claim >= 0 for claim in apart))


def is_sound_list(reading: Reading) -> bool:
    """Say whether it is a list of such things, wherever on the page it stands."""
    placed = {name: strength for name, strength in reading.evidence.items() if name != "aside"}
    if reading.survey.whole_page or "one a page" in placed or weights.total(placed, weights.REGION) < 0:
        return False
    if "nothing particular" in placed and reading.region.count < 5 * len(reading.region.sheets):
        return False
    named = reading.name is not None and reading.name.score > 2
    return len(reading.usual) > (1 if named else 2) and (reading.region.likeness > 0.4 or placed.get("header") == 1)


def lies_in(choice: Choice, records: set[Element]) -> bool:
    holders = [holder for holder in choice.slot.holders if holder is not None]
    return 2 * sum(not records.isdisjoint((holder, *holder.iterancestors())) for holder in holders) > len(holders)
