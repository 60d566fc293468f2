"""What discovery found and why, in words."""

from collections.abc import Iterator

from kb_builder.discovery import weights
from kb_builder.discovery.assignment import Choice
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.site import Discovery
from kb_builder.discovery.titling import title_match

SHOWN_PATTERNS = 5
_LAYOUTS = {
    "page": "the whole page",
    "table": "rows under a header",
    "list": "repeated elements",
    "run": "runs of siblings",
}


def explanation(discovery: Discovery) -> Iterator[str]:
    for reading in discovery.chosen:
        yield f"Pattern chosen for {reading.subject.of.name}: {_pattern(reading)}"
        for choice in reading.choices:
            yield f"  {_choice(choice, reading)}"
    if not discovery.chosen:
        yield "No pattern on these pages holds records of the ontology's classes."
    others = {reading.survey.region: reading for reading in sorted(discovery.passed_over, key=lambda one: one.score)}
    for reading in sorted(others.values(), key=lambda one: -one.score)[:SHOWN_PATTERNS]:
        yield f"Pattern passed over: {_pattern(reading)}"


def _pattern(reading: Reading) -> str:
    region = reading.survey.region
    where = "" if region.layout == "page" else f" at {region.rule.records}"
    score = f"score {reading.score:.1f} as {reading.subject.of.name}" if reading.choices else "no property found"
    return f"{_LAYOUTS[region.layout]}{where} ({len(region.spots)} found, {score})"


def _choice(choice: Choice, reading: Reading) -> str:
    slot = choice.slot
    match = title_match(slot, choice.sense, reading.subject)
    source = (
        f'title "{slot.title.text}"'
        if slot.title and match
        else slot.field.path or slot.field.above or "the record's text"
    )
    weighed = sorted(choice.evidence, key=lambda name: -weights.FIELD[name] * choice.evidence[name])
    reasons = [
        match.why if name == "title" and match else name
        for name in weighed
        if weights.FIELD[name] * choice.evidence[name] > 0.5
    ]
    sample = f'; such as "{slot.texts[0][:60]}"' if slot.texts else ""
    return (
        f"{source} -> {choice.sense.property.name} (confidence {choice.confidence:.2f}: {', '.join(reasons)}){sample}"
    )
