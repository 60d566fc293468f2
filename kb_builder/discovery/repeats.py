"""The regions that a page's repeated patterns snap to: lists of like elements, and runs of siblings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from statistics import median

from lxml import etree

from kb_builder.discovery.headline import centre_of
from kb_builder.discovery.outline import Outline, marks_of, step_of
from kb_builder.discovery.patterns import repeating_siblings
from kb_builder.discovery.regions import Region, Sheet, likeness_of, region_for, spread
from kb_builder.discovery.standing import claim_at_a_glance, is_glimpse
from kb_builder.discovery.starters import by_content, has_figure, run_starts
from kb_builder.discovery.unclosed import chains, rules_for
from kb_builder.pages.text import Element, text_of
from kb_builder.wrappers.language import DATA, Rule
from kb_builder.wrappers.paths import names_a_day

MAX_REGIONS = 6
FAINT = 0.04
"""A repeat that ranks this far below the best one is not tried."""
HEADED, NEAR_HEADING = 3, 60
"""A repeat ranks this many times higher within this many elements after the main heading; again by a trail or pager."""
FIGURED, ASIDE = 3, 0.05
"""What its rank is multiplied by if its records have figures in them, and if they stand in an aside."""
LEAST_PIECES = 3
"""Two boxes of like records may as well be a list and a sidebar."""
LEAST_LIKENESS = 0.3
FEW_BOXES = 10
RECORD_CHARACTERS = 500
"""More text than this does not make a record likelier."""


def repeated_regions(sheets: Sequence[Sheet]) -> list[Region]:
    """Return the regions that the best repeats of the pages' tags, and of their embedded data, snap to."""
    some = spread(sheets, 2)
    shown = _best_regions([(one.outline, centre_of(one, sheets)) for one in some], sheets, "", MAX_REGIONS)
    return shown + _best_regions([(one.data, None) for one in some], sheets, DATA, MAX_REGIONS // 3)


def _best_regions(
    outlines: list[tuple[Outline, int | None]], sheets: Sequence[Sheet], prefix: str, most: int
) -> list[Region]:
    """Each outline comes with the place of its main heading, if it has one."""
    # Repeats under like parents, as in the rows of a grid, add up.
    ranks: dict[Rule, float] = {}
    variants: dict[Rule, list[tuple[float, tuple[Rule, ...]]]] = {}
    for outline, centre in outlines:
        for rules, rank in _repeats(outline, centre):
            ranks[rules[0]] = ranks.get(rules[0], 0) + rank
            variants.setdefault(rules[0], []).append((rank, rules))
    regions: dict[object, Region] = {}
    kept: list[float] = []
    for general in sorted(ranks, key=lambda rule: -ranks[rule])[: 2 * most]:
        if len(kept) == most or (kept[1:] and ranks[general] < FAINT * kept[0]):
            break
        before = len(regions)
        best = sorted(variants[general], key=lambda entry: -entry[0])[:2]
        for rule in dict.fromkeys(rule for _, rules in best for rule in rules):
            path = prefix + rule.records.removeprefix("/*") if prefix else rule.records
            region = region_for(replace(rule, records=path), "run" if rule.starts else "list", sheets)
            region = without_asides(region)
            if _records_differ(region) and region.likeness >= LEAST_LIKENESS and region.nested <= 0.5:
                regions.setdefault(region.identity, region)
        kept += [ranks[general]] * (len(regions) > before)
    return list(regions.values())


def _repeats(outline: Outline, centre: int | None) -> Iterator[tuple[tuple[Rule, ...], float]]:
    """Yield the rules for each repeat, with its rank. Then for unclosed records, and for the pieces of one list."""
    pieces: dict[tuple[str, str | None, object], dict[Element, tuple[str, float]]] = {}
    for parent, children in repeating_siblings(outline).items():
        headed = centre is not None and 0 <= outline.place[children[0]] - centre < NEAR_HEADING
        claims = centre is not None and claim_at_a_glance(children[0], children[-1], outline)
        glimpsed = centre is not None and is_glimpse(children[0], children[-1], outline)
        looks = _looks_of(children) if parent not in outline.zones.asides and has_figure(children[0]) else None
        for rules, rank in (*_lists(outline, parent, children), *_runs(outline, parent, children)):
            yield rules, (rank := rank * HEADED ** (headed + claims - glimpsed))
            step = "" if rules[0].starts else f"/{step_of(children[0])}"
            if looks and parent not in outline.zones.related:
                pieces.setdefault((step, rules[0].starts, (looks, glimpsed)), {})[parent] = rules[0].records, rank
    for unclosed in chains(outline):
        sizes = [outline.size[outer] - outline.size[inner] for outer, inner in pairwise(unclosed)]
        if rules := rules_for(unclosed, outline):
            yield rules, _rank(outline, unclosed, sizes)
    for (step, starts, _), found in pieces.items():
        if len({path for path, _ in found.values()}) >= LEAST_PIECES:
            joint = Rule("", (), outline.path_to_all(list(found)) + step, starts)
            if not _takes_in_menu(joint, list(found), outline):
                yield (joint,), sum(rank for _, rank in found.values())


def _takes_in_menu(joint: Rule, pieces: list[Element], outline: Outline) -> bool:
    """Pieces from all over a page have only their tags in common, and so has its menu."""
    if not joint.records.startswith("/*/body//") or joint.starts:
        return False
    others = (box for box in outline.root.iter(str(pieces[0].tag)) if box not in pieces)
    return any(box in outline.zones.frame and box not in outline.zones.asides for box in others)


def _looks_of(children: list[Element]) -> object:
    middle = children[len(children) // 2]
    return tuple(
        (one.tag, one.get("class")) for one in (*islice(middle.iterancestors(), 1), *islice(middle.iter(), 12))
    )


def without_asides(region: Region) -> Region:
    """Confine a path that also finds a sidebar's items to a box around the others."""
    if region.in_data or not region.rule.records.startswith("//") or not region.spots:
        return region
    sheet = region.spots[0][0]
    outline = sheet.outline
    anchors = [spot.anchor for own, spot in region.spots[:200] if own is sheet and spot.anchor in outline.parent]
    strays = [anchor for anchor in anchors if anchor in outline.zones.asides or anchor in outline.zones.related]
    main = [anchor for anchor in anchors if anchor not in strays]
    if not strays or len(main) < 2:
        return region
    around_strays = {up for stray in strays for up in stray.iterancestors()}
    around_last = set(main[-1].iterancestors())
    boxes = [up for up in main[0].iterancestors() if up in around_last and up not in around_strays and marks_of(up)]
    if not boxes:
        return region
    path = outline.paths_to(boxes[-1])[0] + region.rule.records
    confined = region_for(replace(region.rule, records=path), region.layout, region.sheets)
    return confined if len(confined.spots) >= len(main) else region


def _records_differ(region: Region) -> bool:
    """One thing said twice, as by a script that a page includes twice, is no list."""
    return len({etree.tostring(spot.element, with_tail=False) for _, spot in region.sample(6)}) > 1


def paths_under(outline: Outline, parent: Element, step: str) -> list[str]:
    parents = (*outline.paths_to(parent), *outline.numbered_paths_to(parent), *outline.sole_paths_to(parent))
    return [f"{path}/{step}" for path in parents] + [f"//{step}"] * ("has-class" in step or "@" in step)


def _rank(outline: Outline, members: list[Element], sizes: list[int]) -> float:
    """Rank a repeat by its coverage, its regularity, and how much a record holds."""
    sizes = [min(size, RECORD_CHARACTERS) for size in sizes]
    typical = median(sizes)
    coverage = sum(min(size, 2 * typical) for size in sizes)
    regularity = sum(typical / 4 <= size <= 4 * typical for size in sizes) / len(sizes) * min(1, len(sizes) / 4)
    middle = members[len(members) // 2]
    kinds = {(element.tag, element.get("class")) for element in islice(middle.iter(), 40)}
    richness = min(1, typical / 40) * min(1, 0.3 + len(kinds) / 10)
    # Most records have a date, a price or a code. Most menus and paragraphs have none.
    figured = all(has_figure(member) for member in (members[0], middle))
    is_aside = members[0] in outline.zones.asides or outline.zones.is_series_of_links(middle)
    return coverage * regularity * richness * (FIGURED if figured else 1) * (ASIDE if is_aside else 1)


def _lists(outline: Outline, parent: Element, children: list[Element]) -> Iterator[tuple[tuple[Rule, ...], float]]:
    groups: dict[str, list[Element]] = {}
    for child in children:
        if outline.size[child] and (child.tag not in ("td", "th") or len(outline.lines(child)) > 2):
            for step in (*marks_of(child), step_of(child), *by_content(child)[:1]):
                groups.setdefault(step, []).append(child)
    seen = set()
    for step, members in groups.items():
        if len(members) > 1 and (identity := tuple(members)) not in seen and _sets_apart(step, members, children):
            seen.add(identity)
            rank = _rank(outline, members, [outline.size[member] for member in members])
            # A page's main boxes repeat a tag too.
            rank *= ASIDE if len(members) <= FEW_BOXES and likeness_of(members) < LEAST_LIKENESS / 1.5 else 1
            yield tuple(Rule("", (), path) for path in paths_under(outline, parent, step)), rank


def _runs(outline: Outline, parent: Element, children: list[Element]) -> Iterator[tuple[tuple[Rule, ...], float]]:
    """Propose records that are several siblings each, by the kind of child that starts them."""
    if outline.size[parent] < 40 or parent.tag == "tr":
        return
    content = [child for child in parent if child in outline.place]
    ends = list(accumulate(outline.size[child] + len((child.tail or "").strip()) for child in content))
    for start, places in run_starts(content, outline):
        bounds = [0, *(ends[place - 1] for place in places if place), ends[-1]]
        if sizes := [size for a, b in pairwise(bounds) if (size := b - a)]:
            paths = (outline.paths_to(parent)[0], *outline.numbered_paths_to(parent), *outline.sole_paths_to(parent))
            yield tuple(Rule("", (), path, start) for path in paths), 0.8 * _rank(outline, children, sizes)


def _sets_apart(step: str, members: list[Element], children: list[Element]) -> bool:
    """Records that merely lack a link are no reason to tell records by their content. Dates between them are."""
    if "[.//" not in step or len(members) < 0.75 * len(children):
        return True
    held = set(members)
    others = islice((child for child in children if child not in held), 3)
    return len(held) < len(children) and all(len(text := text_of(one)) < 40 and names_a_day(text) for one in others)
