"""Where a list stands on its page: as the content, or as a glimpse of another page's."""

from kb_builder.discovery import shapes
from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.outline import Outline
from kb_builder.discovery.regions import Region
from kb_builder.discovery.vocabulary import MORE
from kb_builder.ontology.words import words_of
from kb_builder.pages.text import Element

LOOK_BACK = 12
"""Elements before a list among which its own heading stands."""


def is_headed(region: Region) -> bool:
    """Say whether its first record comes soon after what heads the page's content."""
    sheet, spot = region.spots[0]
    place = sheet.outline.place.get(spot.anchor)
    return place is not None and not region.in_data and -3 < place - centre_of(sheet, region.sheets) < 25


def heading_of(region: Region) -> str:
    """Return, as words, what heads the page's content, if the records follow that."""
    if not is_headed(region):
        return ""
    sheet = region.spots[0][0]
    heading = sheet.outline.elements[centre_of(sheet, region.sheets)]
    is_own = not region.elements.isdisjoint((heading, *heading.iterancestors()))
    return "" if is_own else " ".join(words_of(sheet.outline.text(heading)))


def is_paged(region: Region) -> bool:
    """Say whether a link to the next page follows its last record, with no other list between."""
    sheet, spot = region.spots[-1]
    place = sheet.outline.place.get(spot.anchor)
    if place is None or region.in_data:
        return False
    end = _end_of(spot.anchor, sheet.outline)
    following = next((pager for pager in sheet.outline.zones.pagers if 0 <= pager - end < 30), None)
    between = sheet.outline.elements[end:following] if following is not None else []
    return (
        following is not None
        and sum(one.tag == "a" and shapes.length(sheet.outline.text(one)) > 20 for one in between) < 3
    )


def claim_to_page(region: Region) -> int:
    """Count the signs that it is what its page is for: a trail above it and a pager below, and no link to more."""
    if region.layout == "page" or region.in_data:
        return 0
    sheet, first = region.spots[0]
    last = next(spot for own, spot in reversed(region.spots) if own is sheet)
    trails = [at for at in sheet.outline.zones.trails if 0 < sheet.outline.place.get(first.anchor, 0) - at <= LOOK_BACK]
    is_trailed = bool(trails) and trails[-1] in _heading_places(first.anchor, last.anchor, sheet.outline)
    return is_paged(region) + is_trailed - is_glimpse(first.anchor, last.anchor, sheet.outline)


def claim_at_a_glance(first: Element, last: Element, outline: Outline) -> int:
    """Count which of a trail and a pager are near these ends of a list."""
    start, end, zones = outline.place[first], outline.place[last], outline.zones
    is_trailed = any(0 < start - at <= LOOK_BACK for at in zones.trails)
    return is_trailed + any(0 < at - end <= LOOK_BACK for at in zones.pagers)


def frames_own_list(outline: Outline) -> bool:
    """Say whether a pager or a denial stands just under the page's trail, as where its list is empty or nearly so."""
    zones = outline.zones
    ends = (*zones.pagers, *map(outline.place.__getitem__, zones.denials)) if zones.trails else ()
    return any(0 < end - trail <= LOOK_BACK for end in ends for trail in zones.trails[:3])


def is_glimpse(first: Element, last: Element, outline: Outline) -> bool:
    """Say whether the heading of the list with these ends has a link to more of it."""
    place = outline.place.get(first, 0)
    near = (at for at in range(max(0, place - 4), place) if outline.elements[at].tag == "a")
    links = [at for at in near if MORE.fullmatch(outline.text(outline.elements[at]))]
    return bool(links) and links[-1] in _heading_places(first, last, outline)


def _heading_places(first: Element, last: Element, outline: Outline) -> range:
    """Return the places before a list in the largest box that holds little else."""
    start = place = outline.place.get(first, 0)
    for box in first.iterancestors():
        if (
            outline.place.get(box, 0) < place - LOOK_BACK
            or _end_of(box, outline) > _end_of(last, outline) + 3 * LOOK_BACK
        ):
            break
        start = outline.place.get(box, 0)
    return range(start, place)


def _end_of(element: Element, outline: Outline) -> int:
    return outline.place.get(element, 0) + sum(one in outline.place for one in element.iter())
