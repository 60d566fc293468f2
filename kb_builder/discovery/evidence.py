"""The evidence that a slot holds a property, as strengths of about 1 at most, which `weights` weighs."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from kb_builder.discovery import shapes
from kb_builder.discovery.markup import markup_strengths
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import UNMARKED, Slot, innermost
from kb_builder.discovery.survey import Survey, echo
from kb_builder.discovery.vocabulary import HEADING_TAGS, SAME_ROLE, TELLING_KINDS, WEAK_SEPARATORS
from kb_builder.ontology.lexicon import SURE, Match
from kb_builder.ontology.words import HAN, fold, words_of
from kb_builder.pages.text import INLINE, Element, tidy
from kb_builder.values import find, is_blank, read_column
from kb_builder.values.types import Kind

_OWN_LABEL = re.compile(r"(?:[A-Za-z][^:：]{1,24}|[^\W\d][^:：]{1,6})[:：](?!//)")
_HIGHLIGHT = re.compile(r"high|match|keyword|\bhl\b|term|search|red\b", re.I)
_NEAR = 150
"""Elements from a page's main heading, beyond which distance says no more."""


def weigh(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> dict[str, float]:
    texts = [text for text in slot.texts if not is_blank(text)]
    titled = title_strength(slot, sense, subject)
    found = {"title": titled, "fragility": _fragility(slot)}
    if titled:
        found["neighbouring title"] = _neighbour(slot, sense)
    else:
        found["other title"] = _other_title(slot, sense, subject)
    if not texts:
        # An empty column under a keyword may be filled on later pages.
        return found if slot.field.column and not slot.source and not slot.field.path and titled >= SURE else {}
    declared = SAME_ROLE.get(slot.role or "", slot.role) in sense.roles
    # Where the page has said what the values are, doubts about their looks count for less.
    doubt = 0.25 if titled >= SURE or declared else 1 - 0.4 * titled
    own, other = _markup(slot, sense, subject, survey)
    shape = _mean(shapes.SHAPES[sense.shape], texts)
    likeness = _mean(sense.examples.likeness, texts)
    fit = _fit(texts, slot, sense)
    stated = declared or (titled >= 0.6 and slot.title is not None and slot.title.trust > UNMARKED)
    found |= {
        "whole cell": titled >= SURE and slot.field.column is not None and not slot.field.path and not slot.field.cuts,
        "declared role": float(declared),
        "markup": own,
        "other markup": other * doubt,
        "value type": fit * (0.45 if slot.field.link else TELLING_KINDS.get(sense.type.kind, 0)),
        "misfit": (1 - fit) ** 1.5,
        "shape": shape if shape > 0 else shape * doubt,
        "examples": min(1.0, likeness**0.6) if likeness > 0 else likeness * doubt,
        "known values": _mean(lambda text: text.casefold() in sense.known, texts) ** 0.5 if sense.known else 0,
        "sameness": 0 if stated and sense.shape != "name" else _sameness(slot, sense, own) * doubt,
        "gaps": (1 - slot.filled / len(slot.values)) * (2 if sense.is_key else 0.7) * doubt,
        "mixture": 0 if titled >= SURE and slot.field.column else _mixture(slot, sense, texts),
        "leftover": _leftover(slot, sense),
        "rivals": 3 if slot.field.many and _has_twin(slot) else _rivals(slot, survey) * doubt,
    }
    if sense.shape == "name" or (slot.field.link and not survey.whole_page):
        found["prominence"] = 1 if titled >= SURE else _prominence(slot, survey)
    if survey.whole_page:
        found |= _on_the_page(slot, sense, survey, doubt * (1 - 0.5 * max(0.0, own)))
    return {name: strength for name, strength in found.items() if strength}


def _fragility(slot: Slot) -> float:
    """A path that has worked on every one of several records or pages has proved itself."""
    proved = slot.filled == len(slot.values) > 2 and slot.holder is not None
    return slot.fragility * (0.5 if proved else 1) + 0.2 * bool(slot.source)


def _other_title(slot: Slot, sense: Sense, subject: Subject) -> float:
    """A slot under a title of its own is what that title says. A column's cells may hold much else besides."""
    if not slot.title or slot.title.trust <= UNMARKED:
        return 0
    if (slot.field.column and (slot.field.path or slot.source)) or (slot.field.part or 1) != 1:
        return 0.15
    if subject.lexicon.match(slot.title.text):
        return 1
    # An unknown title may be a synonym. But a page has many sums of money, each for something else.
    return 0.2 if slot.field.column else 1 if sense.shape in ("money", "rating", "person") else 0.4


def _mean(measure: Callable[[str], float], texts: list[str]) -> float:
    return sum(map(measure, texts)) / len(texts)


def title_match(slot: Slot, sense: Sense, subject: Subject) -> Match | None:
    matches = subject.lexicon.match(slot.title.text) if slot.title else ()
    return next((match for match in matches if match.property.name == sense.property.name), None)


def title_strength(slot: Slot, sense: Sense, subject: Subject) -> float:
    if not slot.title:
        return 0
    matches, match = subject.lexicon.match(slot.title.text), title_match(slot, sense, subject)
    hinted = sense.hinted(" ".join(words_of(slot.title.text)))
    if match is None:
        # A word for the property's role, such as "Abstract" for a description, is a weak synonym.
        plain = not matches and slot.title.trust > UNMARKED and len(words_of(slot.title.text)) < 3
        return 0.5 * slot.title.trust * (hinted >= 1 and plain)
    if slot.title.trust <= UNMARKED and match.score < 0.6:
        return 0
    return (
        match.score
        * slot.title.trust
        * (match.score / matches[0].score)
        * (0.3 if match.score < SURE and hinted < 0 else 1)
    )


def _neighbour(slot: Slot, sense: Sense) -> float:
    """Settle an ambiguous title by the one before it: after "Arrives at", "Time" is the time of arrival."""
    assert slot.title
    telling = _stems([slot.title.neighbour]) - _stems([slot.title.text])
    return float(bool(telling & _stems(sense.property.keywords)))


def _stems(texts: Iterable[str]) -> set[str]:
    words = [word for text in texts for word in words_of(text)]
    return {word[:2] if HAN.match(word) else word[:5] for word in words if len(word) > 1}


def _markup(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> tuple[float, float]:
    """Return how far the markup around the slot names the property, and how much more it names another."""
    strengths = markup_strengths(slot, survey, subject, records=3)
    own, best = strengths.get(sense, 0), max(strengths.values(), default=0)
    shared = 0.5 if slot.source and (slot.field.split or slot.field.line or sense.type.kind is Kind.TEXT) else 1
    # A box that is named for one property often holds others too.
    rival = max(0.0, best - max(own, 0)) if best > 0.6 else 0
    return own * (shared if own > 0 else 1), rival * shared


def _fit(texts: list[str], slot: Slot, sense: Sense) -> float:
    """Return the share of the texts that are values of the property's type."""
    if (sense.type.kind is Kind.TEXT and not sense.type.pattern) or slot.field.link:
        return 1
    return _mean(lambda text: _fits(text, sense), texts[:12])


@lru_cache(maxsize=1 << 15)
def _fits(text: str, sense: Sense) -> float:
    kind = sense.type.kind
    if len(text) > (2000 if kind in (Kind.URL, Kind.TEXT) else 70):
        return 0
    if kind is Kind.URL:
        return 0 if not shapes.URL.fullmatch(text) else 0.65 if text.startswith("/") else 1
    spans = [] if kind in (Kind.TEXT, Kind.BOOLEAN) else find(text, kind)
    if max((end - start for start, end in spans), default=0) >= 0.7 * len(text):
        return 0.8 if kind in (Kind.DATE, Kind.DATETIME) and re.fullmatch(r"\d{4}|\d\d-\d{4}", text) else 1
    valid = read_column(
        [text],
        sense.type,
    )[0].lexical
    if kind in (Kind.TEXT, Kind.BOOLEAN) or len(spans) > 1:
        return 0.5 if len(spans) > 1 else valid is not None
    return 0.8 if valid else 0


def _sameness(slot: Slot, sense: Sense, marked: float) -> float:
    """What is the same in every record is the template; and names differ from record to record."""
    texts = [values[0] for values in slot.values if values]
    if len(texts) < 2:
        return 0
    variety = (len(set(texts)) - 1) / (len(texts) - 1)
    if sense.shape in ("name", "prose"):
        return max(0.0, 1 - 2 * variety) if variety else 1
    if variety or len({tuple(values) for values in slot.values if values}) > 1:
        return 0
    if sense.type.kind is Kind.URL:
        return 1
    return (
        0.15
        if sense.type.kind is not Kind.TEXT or texts[0].casefold() in sense.examples.texts
        else 0.6 - 0.5 * max(0.0, marked)
    )


def _mixture(slot: Slot, sense: Sense, texts: list[str]) -> float:
    """A value is one whole thing: one line, without its own label, and not a piece of a date."""
    if slot.field.split in WEAK_SEPARATORS and _splits_a_date(slot):
        return 1
    if slot.field.link or slot.field.find:
        return 0
    labelled = _mean(lambda text: bool(_OWN_LABEL.match(text)), texts)
    if len({text[:4] for text in texts}) > 1 or (len(texts) == 1 and sense.shape == "name"):
        labelled *= 0.2
    if sense.shape == "name" and not slot.field.pattern:
        figured = _mean(lambda text: bool(re.match(r"\d\d[\w/.:-]{2,}\d\S*\s|\d{1,3}[.、)]\s*[^\d\s]", text)), texts)
        labelled = max(
            labelled,
            0.5 * figured * (figured > 0.7),
            0.6 * all("《" in text for text in texts) * (len(texts) > 3),
            _in_parts(slot),
        )
    if slot.field.cuts or (slot.field.many and slot.title):
        return labelled
    counts = [len(places[0]) for places in slot.lines if places and places[0]]
    lines = sum(min(1.0, 0.3 * count) for count in counts if count > 1) / max(1, len(counts))
    if sense.shape == "name" and slot.holder is not None and innermost(slot.holder).tag in ("a", *HEADING_TAGS):
        lines *= any(child.tag not in (*INLINE, "br") for child in innermost(slot.holder))
    if sense.shape in ("prose", "address", "place") or sense.type.kind in (Kind.DATE, Kind.DATETIME):
        lines *= 0.6 if sense.shape == "prose" and not slot.title else 0.1
    return max(labelled, lines)


def _splits_a_date(slot: Slot) -> bool:
    rows = [(tidy(" ".join(places[0])), own[0]) for places, own in zip(slot.lines, slot.values, strict=True) if own]
    whole, part = rows[len(rows) // 2]
    edges = (whole.find(part), whole.find(part) + len(part))
    return any(start < edge < end for start, end in find(whole, Kind.DATE) for edge in edges)


def _in_parts(slot: Slot) -> float:
    """A name with a marked-up addition, such as an edition or a year, is two things. A highlighted word is not."""
    elements = [innermost(own[0]) for own in slot.places if own and isinstance(own[0], Element)]
    if slot.field.cuts or not elements:
        return 0
    parts = [
        any(
            child.text and child.tag in ("span", "a", "small") and not _HIGHLIGHT.search(child.get("class", ""))
            for child in element
        )
        for element in elements
    ]
    return sum(
        part * (0.3 if (one.text or "").strip() else 0.5) for part, one in zip(parts, elements, strict=True)
    ) / len(parts)


def _leftover(slot: Slot, sense: Sense) -> float:
    """A cut that leaves most of a long text behind has probably caught a mention, not the value."""
    source = slot.source
    if source is None or slot.field.link or not source.texts or (slot.field.after or slot.field.before):
        return 0
    lengths = [
        len(line)
        for places in slot.lines
        for lines in places[:1]
        for line in lines
        if any(text in line for text in slot.texts[:4])
    ]
    whole = sum(lengths) / len(lengths) if lengths else 0
    kept = sum(map(len, slot.texts)) / len(slot.texts)
    if slot.field.pattern and sense.type.kind is Kind.TEXT and any(mark in slot.texts[0] for mark in (" / ", "|")):
        return 1
    if slot.field.split in WEAK_SEPARATORS and sense.type.kind is Kind.TEXT and whole < 30:
        return 1.3
    if (
        (slot.field.line or slot.field.split)
        and slot.field.split not in WEAK_SEPARATORS
        and not (slot.field.find or slot.field.pattern)
    ):
        return 0.1
    return min(1.5, max(0.0, whole - kept - 30 * (sense.type.kind is not Kind.TEXT)) / 120) + (
        0.3 if sense.shape in ("name", "prose") and slot.field.split else 0
    )


def _rivals(slot: Slot, survey: Survey) -> float:
    """Where a path finds several texts and the property takes one, the first may not be it."""
    counts = [len(places) for places in slot.places if places]
    if slot.field.many:
        return min(1.0, max(0, max(counts) - 12) / 20) * (not slot.role)
    extra = sum(counts) / len(counts) - 1
    return min(1.5, extra / 3) if survey.whole_page else min(0.5, extra / 4)


def _has_twin(slot: Slot) -> bool:
    """Say whether the slot picks one of several marked elements that are all alike."""
    holder = slot.holder
    if holder is None or not holder.keys() or not re.search(r"\[\d+\]$", slot.field.path or ""):
        return False
    neighbours = (holder.getprevious(), holder.getnext())
    return any(one is not None and (one.tag, one.items()) == (holder.tag, holder.items()) for one in neighbours)


def _prominence(slot: Slot, survey: Survey) -> float:
    """A name is a heading or a link, and comes early."""
    number = slot.first
    if number is None or "@" in (slot.field.path or "").rpartition("/")[2][:1]:
        return 0
    holder, record = slot.holders[number], survey.sample[number][1].element
    assert holder is not None
    inner = innermost(holder)
    own_text = "text()" in (slot.field.path or "")
    tags = {
        element.tag
        for element in (inner, *list(inner.iterancestors())[:3])
        if not own_text or element is not inner or inner is holder
    }
    if survey.whole_page:
        return 1 if "h1" in tags else 0.5 if tags & HEADING_TAGS else 0.15 if tags & {"b", "strong"} else 0
    headed = 0.6 if tags & HEADING_TAGS else 0.2 if tags & {"b", "strong"} else 0
    first = next(
        (text for text in record.itertext() if not shapes.is_figure(text.strip()) and len(text.strip()) > 1), ""
    )
    leading = bool(slot.values[number]) and first.strip()[:8] in slot.values[number][0]
    return min(1.1, headed + 0.5 * ("a" in tags) + 0.35 * leading)


def _is_listed(element: Element) -> bool:
    item = next((up for up in (element, *list(element.iterancestors())[:3]) if up.tag == "li"), None)
    series = None if item is None else item.getparent()
    return series is not None and len(series) > 7 and len({len(one) for one in series}) < 3


def _on_the_page(slot: Slot, sense: Sense, survey: Survey, doubt: float) -> dict[str, float]:
    """A page's subject is named in its title, and described near its main heading."""
    found = {}
    if sense.shape in ("name", "person", "organisation", "maker"):
        echoes = [
            max((echo(fold(values[0]), title) for title in titles), default=0)
            for values, titles in zip(slot.values, survey.page_titles, strict=True)
            if values
        ]
        found["page title"] = (
            sum(echoes) / len(echoes) * (1 if slot.holder is not None else 0.5) * (1 if sense.shape == "name" else 0.5)
        )
    placed = [
        (sheet.outline, sheet.outline.place[holder] - centre, holder)
        for holder, (sheet, _), centre in zip(slot.holders, survey.sample, survey.centres, strict=True)
        if holder in sheet.outline.place
    ]
    if placed and sense.shape == "name" and _is_listed(placed[0][2]):
        found["rivals"] = 2
    elif placed and sense.shape == "name" and len(set(slot.texts)) > 1:
        found["centre"] = sum(abs(step) < 3 for _, step, _ in placed) / len(placed)
    if placed:
        steps = sum(min(1.0, (step if step > 0 else -3 * step) / _NEAR) ** 0.5 for _, step, _ in placed) / len(placed)
        found["distance"] = steps * max(0.4, doubt)
        found["aside"] = sum(
            max(doubt * (holder in outline.asides), holder in outline.related) for outline, _, holder in placed
        ) / len(placed)
    elif not slot.role:
        found["distance"] = 0.5
    return found
