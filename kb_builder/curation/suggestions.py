"""The inbox: titles met on pages that the ontology does not know, each with the property that it may be."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz.fuzz import ratio

from kb_builder.curation.guesses import any_setting, guess_name, guess_type, split_title
from kb_builder.errors import OntologyError
from kb_builder.ontology.edits import AddProperty, AddSynonym
from kb_builder.ontology.lexicon import SURE, Lexicon
from kb_builder.ontology.schema import Property, Schema
from kb_builder.ontology.wordnet import synonyms_of
from kb_builder.ontology.words import fold
from kb_builder.store.archive import UnknownTitle
from kb_builder.store.base import Store
from kb_builder.store.model import digest_of
from kb_builder.store.view import View
from kb_builder.values import Kind, read_column
from kb_builder.values.units import MONEY, unit_named

WEIGHTS = {
    "wording": 1.0,
    "spelling": 0.5,
    "wordnet": 0.6,
    "type": 0.45,
    "same facts": 1.2,
    "known values": 0.7,
    "other facts": -0.3,
    "already read on the page": -0.9,
}
LIKELY = 0.4
"""The least score of a property that is put forward."""
PAGES = 3
"""The pages whose entities are compared with a title's samples, which come from its first pages."""
KNOWN_VALUES = 2000

_IGNORED = "curation/ignored-titles"
_NUMBERS = {Kind.INTEGER, Kind.DECIMAL}
_FAMILIES = (_NUMBERS | {Kind.YEAR}, {Kind.DATE, Kind.DATETIME}, {Kind.TIME, Kind.DURATION})


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: str
    title: str
    class_name: str
    sites: Sequence[str]
    pages: int
    samples: Sequence[str]
    page_ids: Sequence[int]
    property: str | None
    """The likeliest, if any is likely."""
    why: tuple[str, ...]
    name: str
    """For a new property, as is `type`."""
    type: str

    def as_synonym(self, property: str | None = None) -> AddSynonym:
        if not (name := property or self.property):
            raise OntologyError(f'No property is likely for "{self.title}". Name one, or make it a new property.')
        return AddSynonym(name if "." in name else f"{self.class_name}.{name}", split_title(self.title)[0])

    def as_property(self, name: str | None = None, type: str | None = None) -> AddProperty:
        words, unit = split_title(self.title)
        type = type or self.type
        return AddProperty(
            self.class_name, name or self.name, type, unit=unit if type in _NUMBERS else None, label=words
        )


def suggestions(store: Store, ignored: bool = False) -> list[Suggestion]:
    """Commonest first. With `ignored`, those that were put aside instead."""
    aside = store.notes.get(_IGNORED, [])
    titles = [title for title in store.archive.unknown_titles() if (_id_of(title) in aside) == ignored]
    with store.snapshot() as view:
        judge = _Judge(view)
        return [judge.suggestion(title) for title in titles if judge.is_unknown(title)]


def set_ignored(store: Store, id: str, ignored: bool) -> None:
    with store.database.writing():
        others = [other for other in store.notes.get(_IGNORED, []) if other != id]
        store.notes.put(_IGNORED, [*others, id] if ignored else others)


def _id_of(title: UnknownTitle) -> str:
    return digest_of(f"{title.class_name}\0{title.text}".encode())[:8]


_Evidence = tuple[str, float, str]
"""Its kind among the weights, its strength from 0 to 1, and its wording."""


class _Judge:
    def __init__(self, view: View) -> None:
        self._view = view
        self._schema: Schema = view.schema
        self._lexicon = cache(lambda name: Lexicon(self._schema.classes[name].properties.values()))
        self._known = cache(lambda name: view.known_values([name], KNOWN_VALUES))

    def is_unknown(self, title: UnknownTitle) -> bool:
        return title.class_name in self._schema.classes and all(
            match.score < SURE for match in self._lexicon(title.class_name).match(title.text)
        )

    def suggestion(self, title: UnknownTitle) -> Suggestion:
        of, kind = self._schema.classes[title.class_name], guess_type(title.samples)
        shown = [one for one in self._view.observed(title.page_ids[:PAGES]) if one.class_name == of.name]
        stored = self._view.get({one.id for one in shown}).values()
        related = {fold(word) for word in synonyms_of(split_title(title.text)[0])}
        ranked = []
        for name, held in of.properties.items():
            facts = {value for one in stored for value in one.facts.get(name, ())}
            facts = set(self._view.labels(facts).values()) if held.target else facts
            evidence = list(self._of_values(title, held, kind, facts))
            if evidence:
                evidence += self._of_wording(title, held, related)
                if any(name in one.facts for one in shown):
                    evidence.append(("already read on the page", 1, ""))
                ranked.append((sum(WEIGHTS[what] * strength for what, strength, _ in evidence), name, evidence))
        score, name, evidence = max(ranked, key=lambda entry: entry[0], default=(0, "", []))
        is_likely = score >= LIKELY and sum(other[0] == score for other in ranked) == 1
        return Suggestion(
            *(_id_of(title), title.text, of.name, title.sites, title.pages, title.samples, title.page_ids),
            property=name if is_likely else None,
            why=tuple(words for what, strength, words in evidence if is_likely and WEIGHTS[what] * strength > 0),
            name=guess_name(title.text, {*self._schema.properties, *self._schema.classes}),
            type=kind.value,
        )

    def _of_wording(self, title: UnknownTitle, held: Property, related: set[str]) -> Iterator[_Evidence]:
        matches = [one for one in self._lexicon(title.class_name).match(title.text) if one.property is held]
        words = fold(split_title(title.text)[0])
        nearest = max(held.keywords, key=lambda keyword: ratio(words, fold(keyword)), default="")
        if matches:
            yield "wording", matches[0].score, matches[0].why
        elif (likeness := ratio(words, fold(nearest)) / 100) >= (0.7 if words.isascii() else 0.5):
            yield "spelling", likeness, f'it is spelt like "{nearest}"'
        if synonym := next((keyword for keyword in held.keywords if fold(keyword) in related), None):
            yield "wordnet", 1, f'WordNet has it as a synonym of "{synonym}"'

    def _of_values(
        self, title: UnknownTitle, held: Property, kind: Kind, facts: Collection[str]
    ) -> Iterator[_Evidence]:
        """Nothing, if the samples cannot be values of the property."""
        type, unit = self._schema.type_of(held), split_title(title.text)[1]
        read = read_column(title.samples, type, any_setting(), unit)
        values = [value.lexical for value in read if value.lexical]
        if sum(bool(value.problem) for value in read) > len(values) / 2:
            return
        is_typed = type.kind is not Kind.TEXT and any({kind, type.kind} <= one for one in ({kind}, *_FAMILIES))
        is_shaped = bool(values) and {_shape(value) for value in values} <= set(map(_shape, held.examples)) - {"a"}
        strength = float(is_typed or is_shaped or bool(type.pattern))
        if type.kind in _NUMBERS and (shown := _dimension(unit, title.samples)):
            # Kilometres are no price, and are unlikely in a property that has no unit.
            wanted = MONEY if "price" in held.roles else unit_named(type.unit or "").dimension
            strength *= 1.5 if shown == wanted else 0.5 if wanted or shown != MONEY else 1
        yield "type", strength * bool(values), f"its values fit the type of {held.name}"
        # Any column of small numbers shares its digits with any other.
        if agreeing := sum(value in facts and not re.fullmatch(r"\d", value) for value in values):
            why = f"{agreeing} of {len(values)} samples agree with facts about the same entities"
            yield "same facts", agreeing / len(values), why
            return
        if facts and held.functional:
            yield "other facts", 1, ""
        known = self._known(title.class_name).get((title.class_name, held.name), ()) if type.kind is Kind.TEXT else ()
        if met := sum(value in known for value in values):
            yield "known values", met / len(values), f"{met} of {len(values)} samples are known values of {held.name}"


def _shape(text: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", text))


def _dimension(titled: str | None, samples: Sequence[str]) -> str | None:
    names = [titled or "", *(re.sub(r"[-\d.,]+", "", sample) for sample in samples)]
    return next(filter(None, (unit_named(name).dimension for name in names)), None)
