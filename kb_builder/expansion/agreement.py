"""Whether a newly found wrapper can be trusted: it must agree with the entities that are already known."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import orjson

from kb_builder.expansion.memos import Counts
from kb_builder.expansion.verification import SEVERAL
from kb_builder.pages.tree import Document
from kb_builder.store.model import Entity, Facts, Observation
from kb_builder.store.rules import Rules
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import PAGE, Rule, Wrapper

AGREEING = 0.6
RECOGNISED = 0.3
"""The share of a page's entities that must be known ones, if the page has been read before."""


@dataclass(frozen=True, slots=True)
class Agreement:
    compared: int = 0
    """Values, apart from keys."""
    objection: str | None = None


def compare(
    observations: Sequence[Observation],
    known: Mapping[str, Facts],
    keys: Collection[str],
    before: Counts,
    subjects: Sequence[Entity],
    rules: Rules,
) -> Agreement:
    """Compare the classes and properties in `keys` with what is known of the same entities."""
    records = [one for one in observations if one.position >= 0 and one.entity]
    for name in {one.class_name for one in records}.intersection(keys):
        entities = [one.entity for one in records if one.class_name == name]
        if sum(entity in known for entity in entities) < RECOGNISED * min(len(entities), before.get(name, 0)):
            return Agreement(objection=f"it reads other {name} entities than the page had")
    same: Counter[str] = Counter()
    other: Counter[str] = Counter()
    for one in records:
        facts, read = known.get(one.entity or "", {}), orjson.loads(one.facts or "{}")
        own_key = rules.schema.classes[one.class_name].key
        for subject in subjects if not facts and one.class_name in keys else ():
            of = rules.schema.classes.get(subject.class_name)
            if of and own_key and [read.get(name) for name in own_key] == [subject.facts.get(name) for name in of.key]:
                return Agreement(objection=f"it reads the {of.name} that was asked about as a {one.class_name}")
        for held in read.keys() & facts.keys() - set(own_key):
            key = f"{one.class_name}.{held}"
            if key in keys:
                (other if set(read[held]).isdisjoint(facts[held]) else same)[key] += 1
                if swapped := _swapped(held, read, facts):
                    return Agreement(objection=f"it reads the known {swapped} as {key}")
    compared = same + other
    doubtful = [key for key, n in compared.items() if n >= SEVERAL and same[key] < AGREEING * n]
    if doubtful or same.total() < min(AGREEING * compared.total(), compared.total() - 1):
        return Agreement(objection=f"it gives other values for {', '.join(sorted(doubtful or other))}")
    return Agreement(compared.total())


def _swapped(held: str, read: Facts, known: Facts) -> str | None:
    """Name the property whose known value is read as this one, and is no longer read as itself."""
    if read[held] == list(known[held]):
        return None
    return next((name for name, values in known.items() if read[held] == list(values) != read.get(name)), None)


def is_harmless(candidate: Wrapper, base: Wrapper, document: Document, samples: Sequence[Document]) -> bool:
    """It must read all that it did from earlier pages, and its new rules must not read what every page has."""
    if any(not _values(base, sample) <= _values(candidate, sample) for sample in samples):
        return False
    added = Wrapper(tuple(rule for rule in candidate.rules if rule not in base.rules))
    gained = _values(added, document) - _values(base, document)
    others = [sample for sample in samples if sample.page.source != document.page.source]
    if not (gained and others):
        return True
    if all(gained <= _values(added, sample) - _values(base, sample) for sample in others):
        return False
    # A page's subject must not be named by a text such as the site's own name.
    for rule in added.rules:
        if rule.records == PAGE:
            names = [way for way in rule.fields if way.name in rule.required and not way.label]
            naming = Wrapper((Rule(rule.class_name, tuple(names)),))
            if gained.intersection(*(_values(naming, page) for page in (document, *others))):
                return False
    return True


def keeps_classes(candidate: Wrapper, base: Wrapper, samples: Sequence[Document]) -> bool:
    """It may give up a class only if what was read as that class is the same on every page, and so is no data."""
    readings = [_values(base, sample) for sample in samples]
    varying = {name for name, _, _ in set.union(*readings) - set.intersection(*readings)}
    return bool(candidate.rules) and varying <= {name for one in samples for name, _, _ in _values(candidate, one)}


def without_repeats(wrapper: Wrapper, base: Wrapper, documents: Sequence[Document]) -> Wrapper:
    """Drop each new rule that only repeats what a list's rule reads, and put an old one for a whole page last.

    It would take pages from that rule, and read less of them: one record of several, or fewer properties.
    """

    def repeats(rule: Rule, others: Sequence[Rule]) -> bool:
        lists = [Wrapper((other,)) for other in others if other.records != PAGE]
        own = ((_values(Wrapper((rule,)), document), document) for document in documents)
        found = [any(values <= _values(one, document) for one in lists) for values, document in own if values]
        return bool(found) and all(found)

    old, new = wrapper.rules[: len(base.rules)], wrapper.rules[len(base.rules) :]
    kept = [*old, *(rule for rule in new if not repeats(rule, old))]
    return Wrapper(tuple(sorted(kept, key=lambda rule: rule.records == PAGE and repeats(rule, kept))))


def _values(wrapper: Wrapper, document: Document) -> set[tuple[str, str, tuple[str, ...]]]:
    records = apply_wrapper(wrapper, document).records
    return {(record.class_name, name, texts) for record in records for name, texts in record.raw.items()}
