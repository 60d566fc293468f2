"""The evidence that a slot holds a property, as strengths of about 1 at most, which `weights` weighs."""

from collections.abc import Callable
from math import inf
from statistics import median_low

from kb_builder.discovery import shapes, weights
from kb_builder.discovery.affixes import is_padded
from kb_builder.discovery.amounts import standing
from kb_builder.discovery.articles import is_dateline
from kb_builder.discovery.clutter import is_cluttered, keeps_badge
from kb_builder.discovery.fitting import fit_of, fits
from kb_builder.discovery.jointed import runs_on
from kb_builder.discovery.landmarks import holds_another
from kb_builder.discovery.markup import markup_strengths
from kb_builder.discovery.measures import agreement
from kb_builder.discovery.options import among_options
from kb_builder.discovery.placement import (
    OWNERS,
    echoed,
    has_longer_link,
    is_byline,
    is_first_link,
    is_heading,
    is_page_title,
    lateness,
    mentioned,
    on_the_page,
    prominence,
)
from kb_builder.discovery.purity import leftover, mixture, rivals
from kb_builder.discovery.roles import LONE, SAME_ROLE
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.series import has_twin, takes_near_miss
from kb_builder.discovery.slots import MARKED, UNMARKED, Slot
from kb_builder.discovery.surroundings import words_beside
from kb_builder.discovery.survey import Survey
from kb_builder.discovery.titling import neighbour_strength, other_title, title_strength
from kb_builder.discovery.vocabulary import BUTTON, COPYRIGHT, DAYS, MOMENTS, SITE_NAME, TELLING_KINDS
from kb_builder.ontology.lexicon import SURE
from kb_builder.ontology.words import fold, words_of
from kb_builder.regexes import on_use
from kb_builder.values import is_blank
from kb_builder.values.types import Kind

BEYOND_HELP = -6.5
"""A slot that its looks alone leave below this score is weighed no further."""
SHORT = 14
_FROM_A_FIGURE = on_use(r"\d.*")
_OF_FIRST_ISSUE = frozenset({"datePublished", "datePosted"})
_REVISED = on_use("updated|modified|revised|更新|修改")
_IDENTIFYING = ("name", "phone", "address", "isbn")
"""Different things have different ones, whatever a title says."""


def weigh(slot: Slot, sense: Sense, subject: Subject, survey: Survey, floor: float = -inf) -> dict[str, float]:
    """A slot that cannot score above the `floor` is not weighed in full."""
    texts = [text for text in slot.texts if not is_blank(text)]
    titled = title_strength(slot, sense, subject)
    if titled and sense.shape == "name" and _are_no_names(slot, texts, sense, subject, survey):
        titled = 0
    found = {"title": titled, "fragility": _fragility(slot, survey, titled)}
    if titled:
        found["neighbouring title"] = neighbour_strength(slot, sense)
    else:
        found["other title"] = other_title(slot, sense, subject)
    if not texts:
        # An empty column under a keyword may be filled on later pages.
        return found if slot.field.column and not slot.source and not slot.field.path and titled >= SURE else {}
    declared = SAME_ROLE.get(slot.role or "", slot.role) in sense.roles
    stated = declared or (titled >= 0.6 and slot.title is not None and slot.title.trust > UNMARKED)
    # Where the page has said what the values are, doubts about their looks count for less.
    doubt = 0.25 if titled >= SURE or declared else 1 - 0.4 * titled
    found["gaps"] = (
        (1 - slot.filled / len(slot.values)) * (2 if sense.is_key else 0.3 if sense.is_former else 0.7) * doubt
    )
    found |= _from_looks(slot, sense, texts, doubt)
    found["unit"] = _unit(texts, sense, subject, found["examples"])
    if not (titled or declared or slot.field.link) and weights.total(found, weights.FIELD) < BEYOND_HELP:
        return found
    found |= _from_surroundings(slot, sense, subject, survey, doubt)
    is_sure = declared or titled >= SURE
    is_one_of_several = slot.field.many and has_twin(slot, sense, survey.region.in_data)
    identifying = (sense.shape in _IDENTIFYING or slot.field.link) and (survey.whole_page or not is_sure)
    found |= {
        "declared role": float(declared),
        "sameness": _sameness(slot, sense, found["markup"], survey) * (1 if identifying else 0 if stated else doubt),
        "rivals": 3 if is_one_of_several else rivals(slot, survey) * doubt,
        "mentioned": sense.shape in OWNERS and mentioned(slot, sense, survey),
    }
    if sense.shape == "name" or (slot.field.link and not survey.whole_page):
        found["prominence"] = _prominence(slot, survey, titled) * (1 - found["other examples"])
    if slot.field.many and slot.field.pattern and takes_near_miss(slot, sense):
        found["words against"] = 1
    found |= among_options(slot, sense, subject, survey)
    if survey.whole_page:
        found |= _from_page(slot, sense, subject, survey, found, doubt)
    else:
        found |= _from_list(slot, sense, subject, survey, found)
    # But for a keyword's whole cell, what is left to weigh can only count against the slot.
    if titled >= SURE or weights.total(found, weights.FIELD) > floor:
        found |= _from_purity(slot, sense, subject, survey, texts, found)
    return {name: strength for name, strength in found.items() if strength}


def _are_no_names(slot: Slot, texts: list[str], sense: Sense, subject: Subject, survey: Survey) -> bool:
    """Under the class's own keyword may stand a thing's number, its file or a series of others, and not its name.

    And a page's own name, such as "Oak College", may end in that keyword.
    """
    is_of_class = slot.title is not None and not _is_keyword(slot.title.text, subject)
    if not is_of_class or not texts:
        return False
    if survey.whole_page and slot.title and fold(slot.title.text) in survey.page_titles[slot.first or 0]:
        return True
    return _mean(sense.examples.likeness, texts) < -0.25 or all(max(map(text.count, "•·|、")) > 2 for text in texts)


def _from_page(
    slot: Slot, sense: Sense, subject: Subject, survey: Survey, found: dict[str, float], doubt: float
) -> dict[str, float]:
    # What follows a known title's value describes the same thing.
    follows = slot.title is not None and _is_keyword(slot.title.neighbour, subject)
    more = on_the_page(slot, sense, survey, doubt * (1 - 0.5 * max(follows, found["markup"])))
    if sense.common and sense.shape != "name" and found["markup"] > 0 and len(set(map(tuple, slot.values))) < 3:
        # Every item around a page's subject has a date and an author, marked as such.
        more["markup"] = found["markup"] * (1 - max(more.get("distance", 0), more.get("aside", 0)))
    if sense.common and sense.type.kind in MOMENTS and found["misfit"] < 0.05:
        more["dateline"] = is_dateline(slot, subject, survey)
    if slot.holder in survey.sample[slot.first or 0][0].outline.zones.filters:
        more["offer"] = 1.5
    elif sense.shape == "name" and not found["title"] and len(set(slot.texts)) == 1:
        more["template"] = more.get("template", 0) or bool(SITE_NAME.fullmatch(slot.texts[0]))
    # One text may have a shape by chance, but not half of a long series.
    if sense.shape == "portion" and len(slot.texts) > 3 * slot.filled:
        usual = median_low(_mean(shapes.portion, list(own)) for own in slot.values if own)
        more["shape"] = max(found["shape"], min(1.0, 2 * usual))
    is_named = found["title"] or found["declared role"] or found["markup"] >= 0.8
    more["one of many"] = not is_named and _is_special(sense, subject)
    return more


def _from_list(slot: Slot, sense: Sense, subject: Subject, survey: Survey, found: dict[str, float]) -> dict[str, float]:
    more: dict[str, float] = {
        "echoed": sense.shape == "name" and found["title"] < SURE and echoed(slot, survey),
        "late": not found["title"] and sense.shape != "prose" and lateness(slot, survey),
    }
    if sense.shape == "name" and subject.is_general and not found["title"]:
        is_slight = _mean(shapes.length, slot.texts) < SHORT or len(set(slot.texts)) < 0.75 * len(slot.texts)
        more["no headline"] = is_slight and has_longer_link(slot, survey)
    if subject.is_remark and found["title"] < SURE and not is_heading(slot):
        # The link that leads a remark names who made it.
        more["prominence"] = prominence(slot, survey) if "author" in sense.roles else 0
    if sense.shape in OWNERS and not found["title"]:
        more["first link"] = found["markup"] > 0.3 and is_first_link(slot)
        more["byline"] = "author" in sense.roles and is_byline(slot, survey)
        more["too many"] = not LONE.isdisjoint(sense.roles) and len(slot.texts) > 2 * slot.filled
    if sense.shape == "rank":
        more["shape"] = max(found["shape"], 0.7 * _counts_up(slot, survey))
    return more


def _unit(texts: list[str], sense: Sense, subject: Subject, likeness: float) -> float:
    """From -1 to 1: whether the values measure what the property does, where its examples have not said so."""
    if not (dimension := sense.dimension):
        return 0
    agreed = _mean(lambda text: agreement(text, dimension), texts)
    return min(agreed, agreed * (1 - max(0.0, likeness)) * (0.5 if subject.has_rival(sense) else 1))


def _prominence(slot: Slot, survey: Survey, titled: float) -> float:
    """A keyword over a column vouches for its cells, and nearly as much for their starts and their only links."""
    way = slot.field
    is_only_link = way.path == ".//a" and not way.cuts and not any(places[1:] for places in slot.places)
    is_trimmed = not (way.path or way.line or way.split) and (way.pattern or "").startswith("^")
    leads = way.column is not None and (way.line == 1 or is_only_link or is_trimmed)
    return 1 if titled >= SURE else max(prominence(slot, survey), titled * leads)


def _is_special(sense: Sense, subject: Subject) -> bool:
    """A page has many dates and links. Its own link, and each of several special dates, must be named as such."""
    is_date = sense.type.kind in DAYS
    return sense.is_own_link or (is_date and not sense.common and subject.has_rival(sense))


def _from_looks(slot: Slot, sense: Sense, texts: list[str], doubt: float) -> dict[str, float]:
    shape = _mean(shapes.SHAPES[sense.shape], texts)
    likeness = _mean(sense.examples.likeness, texts)
    # Where values come from a short list, an example is among them now and then.
    words = {text.casefold() for text in texts if not shapes.is_figure(text)}
    if likeness >= 0 and len(words) > 1 and sense.examples.are_among(words):
        likeness = max(likeness, 0.5)
    fit = fit_of(texts, slot, sense)
    # Numbers of one length, no two alike, are more likely given out than counted.
    if sense.shape == "code" and 0 < shape < 0.5 and len(set(texts)) == len(texts) > 4:
        shape += 0.4 * (len(set(map(len, texts))) == 1 and len(texts[0]) > 3)
    # Beside series of topics, a short text is a single topic.
    if sense.shape == "prose" and len(texts) > 3 and _mean(shapes.topics_in, texts) > 1.6:
        shape = max(shape, 0.55)
    # No label makes a number the name of a person or a firm.
    beyond_doubt = shape > 0 or (shape < -0.9 and sense.shape in OWNERS and not slot.field.column)
    return {
        "value type": fit * (0.45 if slot.field.link else TELLING_KINDS.get(sense.type.kind, 0)),
        "misfit": (1 - fit) ** 1.5,
        "shape": shape if beyond_doubt else shape * doubt,
        "examples": min(1.0, likeness**0.6) if likeness > 0 else likeness * doubt * (shape <= 0.3),
        "known values": _mean(lambda text: text.casefold() in sense.known, texts) ** 0.5 if sense.known else 0,
    }


def _from_surroundings(slot: Slot, sense: Sense, subject: Subject, survey: Survey, doubt: float) -> dict[str, float]:
    titled = title_strength(slot, sense, subject)
    own, other = _markup(slot, sense, subject, survey)
    place = standing(slot, sense, survey) if sense.shape == "money" else 0
    if place > 0.3 and own < 0:
        # A shop calls its only price regular, and a list's price a list price.
        own, other = 0.3, 0
    beside = 0 if titled >= SURE else _words_beside(slot, sense, subject)
    return {
        "markup": own,
        "other examples": _mean(lambda text: _is_anothers(text, sense, subject), slot.texts[:3]),
        "other markup": other * doubt,
        "words beside": max(0.0, beside) * (titled < 0.3),
        "words against": max(0.0, -beside),
        "standing": place * doubt * (1 if subject.has_former else 0.2),
    }


def _from_purity(
    slot: Slot, sense: Sense, subject: Subject, survey: Survey, texts: list[str], found: dict[str, float]
) -> dict[str, float]:
    way, sure = slot.field, found["title"] >= SURE
    whole = sure and not way.path and not way.cuts and (way.column is not None or not way.nth)
    cluttered = whole and (is_cluttered(slot, sense) or holds_another(slot, sense, subject))
    fitting = way.column is not None or (found["misfit"] < 0.03 and found["shape"] > -0.2)
    vouched_for = sure and way.column and not (cluttered or keeps_badge(slot, sense))
    mixed = 0 if vouched_for else max(0.8 * cluttered, mixture(slot, sense, texts))
    if not sure:
        mixed = max(mixed, runs_on(slot, sense, subject))
    if survey.whole_page and sense.shape in ("name", *OWNERS) and is_padded(slot, survey):
        mixed = max(mixed, 0.6)
    elif survey.whole_page and sense.shape == "name" and is_page_title(slot, survey):
        mixed = min(mixed, 0.2)
    # A passing mention would not be in every record.
    is_everywhere = not survey.whole_page and slot.filled == len(slot.values) > 3 and (way.find or way.pattern)
    return {
        "whole cell": whole and fitting and not cluttered,
        "keyword": max(
            not whole and _mean(lambda text: _is_keyword(text, subject), texts[:6]),
            not sure and not way.link and _mean(lambda text: bool(BUTTON.fullmatch(text)), texts[:6]) * (1 + way.many),
            (slot.source is not None or not sure) and any(map(COPYRIGHT.match, (slot.source or slot).texts[:1])),
        ),
        "mixture": mixed,
        "leftover": min(leftover(slot, sense), 0.6 if is_everywhere else inf),
    }


def _fragility(slot: Slot, survey: Survey, titled: float) -> float:
    """A path that has worked on every one of several records or pages has proved itself."""
    proved = slot.filled == len(slot.values) > 2 and slot.holder is not None
    beside_columns = survey.region.layout == "table" and not slot.field.column
    # The end of a run may be the heading of the next group.
    from_end = survey.region.layout == "run" and (slot.field.line or 0) < 0
    # A text that nothing marks as a title, and that names no property, may be another on the next page.
    is_by_chance = slot.field.label is not None and slot.title is not None and slot.title.trust < MARKED and not titled
    doubts = bool(slot.source or is_by_chance) + beside_columns
    return slot.fragility * (0.5 if proved else 1) + 0.2 * doubts + 0.5 * from_end


def _counts_up(slot: Slot, survey: Survey) -> bool:
    numbers = [int(text) for whole in slot.texts if (text := whole.rstrip(".")).isdecimal() and len(text) < 6]
    return (
        len(numbers) > 3 and numbers == sorted(numbers) and 0 < numbers[-1] - numbers[0] < 2 * len(survey.region.spots)
    )


def _mean(measure: Callable[[str], float], texts: list[str]) -> float:
    return sum(map(measure, texts)) / len(texts)


def _markup(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> tuple[float, float]:
    """Return how far the markup around the slot names the property, and how much more it names another."""
    strengths = markup_strengths(slot, survey, subject, records=3)
    text = slot.texts[0]
    own = strengths.get(sense, 0)
    best = max((named for other, named in strengths.items() if named > own and _may_be(text, other)), default=0)
    shared = 0.5 if slot.source and (slot.field.split or slot.field.line or sense.type.kind is Kind.TEXT) else 1
    # A box that is named for one property often holds others too.
    rival = max(0.0, best - max(own, 0)) if best > 0.6 else 0
    return own * (shared if own > 0 else 1), rival * shared


def _is_anothers(text: str, sense: Sense, subject: Subject) -> bool:
    """Say whether a text that is not plainly of the property is like another's examples, whatever its title says."""
    shape = shapes.SHAPES[sense.shape](text)
    if sense.shape != "code" and (shape >= 0 or sense.shape not in ("name", "prose")):
        return False
    alike = max(other.examples.likeness(text) for other in subject.senses)
    return alike > max(0.8 if shape > 0 else 0.65, sense.examples.likeness(text) + 0.1)


def _is_keyword(text: str, subject: Subject) -> bool:
    """A text that is one of the ontology's keywords is a title, not data."""
    return len(text) < 25 and fold(text) in subject.keywords


def _may_be(text: str, sense: Sense) -> bool:
    return shapes.SHAPES[sense.shape](text) > -0.5 and (sense.type.kind is Kind.TEXT or fits(text, sense) > 0)


def _words_beside(slot: Slot, sense: Sense, subject: Subject) -> float:
    """From -1 to 1: whether the words beside the values point to the property, or away from it."""
    if sense.shape == "money" and sense.hinted(" ".join(words_of(_FROM_A_FIGURE.sub("", slot.texts[0])))) < 0:
        return -1
    if not _OF_FIRST_ISSUE.isdisjoint(sense.roles) and _REVISED.search(f"{words_beside(slot)} {slot.texts[0][:30]}"):
        return -0.2
    if sense.shape in ("name", "prose") or slot.field.link or not (words := words_beside(slot)):
        return 0
    if own := sense.hinted(words):
        return own if own < 0 or own >= 1 or sense.type.kind in (Kind.INTEGER, Kind.DECIMAL) else own / 2
    return -0.5 * any(other.hinted(words) >= 1 for other in subject.senses if other.type.kind is sense.type.kind)


def _sameness(slot: Slot, sense: Sense, marked: float, survey: Survey) -> float:
    """What is the same in every record is the template; and names differ from record to record."""
    rows = [tuple(values) for values in slot.values if values]
    if len(rows) < 2:
        return 0
    variety = (len(set(rows)) - 1) / (len(rows) - 1)
    if sense.shape in ("name", "prose") and variety:
        # A few short texts that recur are the names of categories.
        is_short = sense.identifies and len(rows) > 4 and _mean(shapes.length, slot.texts) < SHORT
        return max(0.0, 1 - (1.25 if is_short else 2) * variety) * (0.4 if sense.shares_key else 1)
    if variety:
        return 0
    if sense.type.kind is Kind.URL or sense.shape in ("name", "prose"):
        return 1
    if survey.whole_page and len(rows) > 2:
        return 1.6 if sense.shape in _IDENTIFYING and len(rows) > 3 else 1 - 0.8 * max(0.0, marked)
    is_place = sense.shape in ("region", "place") and shapes.SHAPES[sense.shape](rows[0][0]) > 0.7
    is_usual = sense.type.kind is not Kind.TEXT or rows[0][0].casefold() in sense.examples.texts or is_place
    return 0.15 if is_usual else 0.6 - 0.5 * max(0.0, marked)
