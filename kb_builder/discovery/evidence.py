"""The evidence that a slot holds a property. Each function gives a strength of about 1 at most; `weights` weighs them."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from kb_builder.discovery import shapes
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import MARKED, UNMARKED, Slot, markup_of
from kb_builder.discovery.survey import Survey, echo
from kb_builder.discovery.vocabulary import HEADING_TAGS, SAME_ROLE
from kb_builder.ontology.lexicon import SURE, Match
from kb_builder.ontology.words import HAN, fold, words_of
from kb_builder.pages.text import Element
from kb_builder.values import find, is_blank, read_column
from kb_builder.values.types import Context, Kind

_TELLING = {Kind.DATE: 1.0, Kind.DATETIME: 1.0, Kind.TIME: 0.9, Kind.URL: 0.6, Kind.DURATION: 0.5, Kind.YEAR: 0.85}
"""How far it identifies a property that its values are of this kind."""
_OWN_LABEL = re.compile(r"[^\W\d][^:：]{1,24}[:：](?!//)")
_NEAR = 150
"""Elements from a page's main heading, beyond which distance says no more."""


def weigh(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> dict[str, float]:
    texts = [text for text in slot.texts if not is_blank(text)]
    titled = title_strength(slot, sense, subject)
    found = {"title": titled, "fragility": slot.fragility + 0.2 * bool(slot.source)}
    if titled:
        found["neighbouring title"] = _neighbour(slot, sense)
    elif (
        slot.title
        and slot.title.trust > UNMARKED
        and (sense.shape != "name" or slot.field.label or subject.lexicon.match(slot.title.text))
    ):
        found["other title"] = 1 if subject.lexicon.match(slot.title.text) or slot.field.column is None else 0.7
    if not texts:
        return found if slot.field.column and not slot.source and not slot.field.path and titled >= SURE else {}
    # Under a keyword, the page has said what the values are: doubts about their looks count for less.
    doubt = 0.25 if titled >= SURE else 1 - 0.6 * titled
    own, other = markup_strength(slot, sense, subject, survey)
    shape = _mean(shapes.SHAPES[sense.shape], texts)
    likeness = _mean(sense.examples.likeness, texts)
    fit = _fit(texts, slot, sense)
    found |= {
        "declared role": float(SAME_ROLE.get(slot.role or "", slot.role) in sense.roles),
        "markup": own,
        "other markup": other * doubt,
        "value type": fit * _TELLING.get(sense.type.kind, 0),
        "misfit": (1 - fit) ** 2,
        "shape": shape if shape > 0 else shape * doubt,
        "examples": likeness if likeness > 0 else likeness * doubt,
        "known values": _mean(lambda text: text.casefold() in sense.known, texts) if sense.known else 0,
        "sameness": _sameness(slot, sense, survey)
        * (0 if titled >= 0.6 and slot.title and slot.title.trust > UNMARKED else doubt),
        "gaps": (1 - slot.filled / len(slot.values)) * (3 if sense.is_key else 1) * doubt,
        "mixture": _mixture(slot, sense, texts) * (0 if titled >= SURE and slot.field.column else 1),
        "leftover": _leftover(slot, sense),
        "rivals": _rivals(slot, survey) * doubt,
    }
    if sense.shape == "name":
        found["prominence"] = 1 if titled >= SURE and not survey.whole_page else _prominence(slot, survey)
    if survey.whole_page:
        found |= _on_the_page(slot, sense, survey, doubt)
    return {name: strength for name, strength in found.items() if strength}


def _mean(measure: Callable[[str], float], texts: list[str]) -> float:
    return sum(map(measure, texts)) / len(texts)


def title_match(slot: Slot, sense: Sense, subject: Subject) -> Match | None:
    matches = subject.lexicon.match(slot.title.text) if slot.title else ()
    return next((match for match in matches if match.property is sense.property), None)


def title_strength(slot: Slot, sense: Sense, subject: Subject) -> float:
    if not slot.title or not (match := title_match(slot, sense, subject)):
        return 0
    if slot.title.trust <= UNMARKED and match.score < 0.6:
        return 0
    best = subject.lexicon.match(slot.title.text)[0].score
    opposed = match.score < SURE and sense.hinted(" ".join(words_of(slot.title.text))) < 0
    return match.score * slot.title.trust * (match.score / best) * (0.3 if opposed else 1)


def _neighbour(slot: Slot, sense: Sense) -> float:
    """Settle an ambiguous title by the one before it: after "Arrives at", "Time" is the time of arrival."""
    assert slot.title
    telling = _stems([slot.title.neighbour]) - _stems([slot.title.text])
    return float(bool(telling & _stems(sense.property.keywords)))


def _stems(texts: Iterable[str]) -> set[str]:
    words = [word for text in texts for word in words_of(text)]
    return {word[:2] if HAN.match(word) else word[:5] for word in words if len(word) > 1}


def markup_strength(slot: Slot, sense: Sense, subject: Subject, survey: Survey) -> tuple[float, float]:
    """Return how far the markup around the slot names the property, and how much more it names another."""
    around = _markup_around(slot, survey)
    own = _hinted(sense, around)
    other = max(_hinted(rival, around) for rival in subject.senses)
    shared = 0.5 if slot.source and (slot.field.split or slot.field.line or sense.type.kind is Kind.TEXT) else 1
    return own * (shared if own > 0 else 1), max(0.0, other - max(own, 0)) * shared


def _hinted(sense: Sense, around: tuple[tuple[str, float], ...]) -> float:
    strengths = [sense.hinted(markup) * nearness for markup, nearness in around]
    return min(strengths) if strengths and min(strengths) < -0.8 else max(strengths, default=0)


def _markup_around(slot: Slot, survey: Survey) -> tuple[tuple[str, float], ...]:
    number = next((number for number, holder in enumerate(slot.holders) if holder is not None), None)
    return () if number is None else _markup_at(slot.holders[number], survey, number)


@lru_cache(maxsize=4096)
def _markup_at(holder: Element, survey: Survey, number: int) -> tuple[tuple[str, float], ...]:
    """Return the markup of the element, of those that hold just the same text, and more faintly of two around it."""
    sheet, spot = survey.sample[number]
    sizes, in_data = survey.region.outline(sheet).size, survey.region.in_data
    size = sizes.get(holder, 1)
    inner = holder
    while len(inner) == 1 and sizes.get(inner[0]) == size:
        inner = inner[0]
    around = []
    wider = 0
    for element in (inner, *inner.iterancestors()):
        if wider == 2 or (element is spot.element and element is not holder):
            break
        tight = sizes.get(element, 99) <= 1.15 * size + 3
        wider += not tight
        around.append((markup_of(element, in_data), 1 - 0.02 * len(around) if tight else 0.5 / wider))
    if inner.tag == "a":
        around.append((" ".join(words_of(" ".join(inner.get("href", "").split("//")[-1].split("/")[1:-1]))), 0.7))
    return tuple(entry for entry in around if entry[0])


def _fit(texts: list[str], slot: Slot, sense: Sense) -> float:
    """Return the share of the texts that are values of the property's type."""
    if sense.type.kind is Kind.TEXT and not sense.type.pattern or slot.field.link:
        return 1
    return _mean(lambda text: _fits(text, sense), texts[:12])


@lru_cache(maxsize=1 << 15)
def _fits(text: str, sense: Sense) -> float:
    kind = sense.type.kind
    if len(text) > (2000 if kind in (Kind.URL, Kind.TEXT) else 70):
        return 0
    if kind not in (Kind.TEXT, Kind.BOOLEAN, Kind.INTEGER, Kind.DECIMAL):
        covered = max((end - start for start, end in find(text, kind)), default=0)
        if covered >= 0.7 * len(text):
            return 1
    valid = read_column([text], sense.type, Context("http://site/" if "/" in text else None))[0].lexical is not None
    return valid * (0.7 if kind in _TELLING else 1)


def _sameness(slot: Slot, sense: Sense, survey: Survey) -> float:
    """What is the same in every record is the template; and names differ from record to record."""
    texts = [values[0] for values in slot.values if values]
    if len(texts) < 2:
        return 0
    variety = (len(set(texts)) - 1) / (len(texts) - 1)
    if sense.shape in ("name", "prose"):
        return max(0.0, 1 - 2 * variety) if variety else 1
    if variety or len({tuple(values) for values in slot.values if values}) > 1:
        return 0
    return 0.15 if sense.type.kind is not Kind.TEXT or texts[0].casefold() in sense.examples.texts else 0.6


def _mixture(slot: Slot, sense: Sense, texts: list[str]) -> float:
    """A value is one line, and does not hold its own label."""
    if slot.field.find or slot.field.pattern or slot.field.link:
        return 0
    labelled = _mean(lambda text: bool(_OWN_LABEL.match(text)), texts)
    starts = {text[:4] for text in texts}
    labelled *= 1 if len(starts) == 1 and (len(texts) > 1 or sense.shape != "name") else 0.2
    if slot.field.cuts or (slot.field.many and slot.title):
        return labelled
    counts = [len(places[0]) for places in slot.lines if places and places[0]]
    lines = sum(min(1.0, 0.3 * count) for count in counts if count > 1) / max(1, len(counts))
    if sense.shape in ("prose", "address", "place"):
        lines *= 1 if sense.shape == "prose" and not slot.title else 0.3
    return max(labelled, lines)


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
    if slot.field.line and not (slot.field.split or slot.field.find or slot.field.pattern):
        return 0.1
    return min(1.5, max(0.0, whole - kept) / 120) + (
        0.3 if sense.shape in ("name", "prose") and slot.field.split else 0
    )


def _rivals(slot: Slot, survey: Survey) -> float:
    """Where a path finds several texts and the property takes one, the first may not be it."""
    counts = [len(places) for places in slot.places if places]
    if slot.field.many:
        return min(1.0, max(0, max(counts) - 12) / 20) * (not slot.role)
    extra = sum(counts) / len(counts) - 1
    return min(1.5, extra / 3) if survey.whole_page else min(0.5, extra / 4)


def _prominence(slot: Slot, survey: Survey) -> float:
    """A name is a heading or a link, and comes early."""
    number = next((number for number, holder in enumerate(slot.holders) if holder is not None), None)
    if number is None or "@" in (slot.field.path or "").rpartition("/")[2][:1]:
        return 0
    holder, record = slot.holders[number], survey.sample[number][1].element
    assert holder is not None
    inner = holder
    while len(inner) == 1 and not (inner.text or "").strip() and not (inner[0].tail or "").strip():
        inner = inner[0]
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


def _on_the_page(slot: Slot, sense: Sense, survey: Survey, doubt: float) -> dict[str, float]:
    """A page's subject is named in its title, and described near its main heading."""
    found = {}
    if sense.shape == "name":
        echoes = [
            max((echo(fold(values[0]), title) for title in titles), default=0)
            for values, titles in zip(slot.values, survey.page_titles, strict=True)
            if values
        ]
        found["page title"] = sum(echoes) / len(echoes) * (1 if slot.holder is not None else 0.5)
    placed = [
        (sheet.outline, sheet.outline.place[holder] - centre, holder)
        for holder, (sheet, _), centre in zip(slot.holders, survey.sample, survey.centres, strict=True)
        if holder in sheet.outline.place
    ]
    if placed:
        steps = sum(min(1.0, (step if step > 0 else -3 * step) / _NEAR) ** 0.5 for _, step, _ in placed) / len(placed)
        found["distance"] = steps * (0.5 if slot.title and slot.title.trust == MARKED else 1)
        found["aside"] = doubt * sum(holder in outline.asides for outline, _, holder in placed) / len(placed)
    elif not slot.role:
        found["distance"] = 0.5
    return found
