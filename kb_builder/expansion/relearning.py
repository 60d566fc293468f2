"""Finding values that have moved: what pages gave last time serves as the examples for what they show now."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from kb_builder.errors import WrapperError
from kb_builder.expansion.agreement import is_harmless
from kb_builder.expansion.frames import NO_FRAME
from kb_builder.expansion.memos import Counts
from kb_builder.expansion.reading import Job, Look, Recipe, read_pages
from kb_builder.expansion.verification import SEVERAL
from kb_builder.expansion.wording import gainsaid, without
from kb_builder.induction.examples import Example
from kb_builder.induction.labelling import as_texts, labelled
from kb_builder.induction.learning import learn
from kb_builder.induction.narrowing import narrowed
from kb_builder.model import Page
from kb_builder.pages.tree import Document, parse
from kb_builder.store.view import View
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import PAGE, Rule, Wrapper

REPRODUCED = 0.8
"""The share of a property's examples that must be read again, and of the entities read that must be no strangers."""


class Relearning:
    def __init__(self, recipe: Recipe, fallen: Sequence[tuple[Job, Counts]], view: View) -> None:
        """`fallen` has pages that give less than they did, each with what it gave."""
        self._recipe, self._jobs = recipe, [job for job, _ in fallen]
        self._before = [before for _, before in fallen]
        self._documents = [parse(job.page) for job in self._jobs]
        looks = self._read(recipe.wrapper)
        self._counts, self._entities = _total(look.memo.counts for look in looks), _entities(looks)
        self._lost = {key for key in _total(self._before) - self._counts if "." in key}
        self._examples: list[Example] = []
        for job, document in zip(self._jobs, self._documents, strict=True):
            former = view.observed(job.earlier)
            self._entities.update(entity.id for entity in former)
            for name in recipe.query.extract:
                if any(key.startswith(f"{name}.") for key in self._lost):
                    own = as_texts(view, view.schema.classes[name], [one for one in former if one.class_name == name])
                    self._examples += labelled([document], own, name, view.schema)

    def result(self, samples: Iterable[Page], unwanted: Collection[str]) -> tuple[Wrapper, list[Look]] | None:
        """Return a wrapper that reads all that the present one does and some of what is lost, and its readings."""
        unshown = {key for key in self._lost if len(self._telling_values(key)) < SEVERAL}
        if unshown == self._lost or not (wrapper := self._learnt({*unshown, *unwanted})):
            return None
        others = [*self._documents, *map(parse, samples)]
        if self._reads_list_as_page(wrapper, others):
            return None
        wrapper = narrowed(wrapper, self._recipe.wrapper, self._documents)
        looks = self._read(wrapper)
        entities = _entities(looks)
        has_gained = self._lost.intersection(_total(look.memo.counts for look in looks) - self._counts)
        if not has_gained or len(entities & self._entities) < REPRODUCED * len(entities):
            return None
        return (wrapper, looks) if is_harmless(wrapper, self._recipe.wrapper, self._documents[0], others) else None

    def _read(self, wrapper: Wrapper) -> list[Look]:
        return read_pages(replace(self._recipe, wrapper=wrapper, frame=NO_FRAME), self._jobs)

    def _reads_list_as_page(self, wrapper: Wrapper, documents: Sequence[Document]) -> bool:
        """Lists of one record do not show where a record ends. A longer list will come."""
        base = self._recipe.wrapper
        read = (Counter(record.class_name for record in apply_wrapper(base, one).records) for one in documents)
        listed = {name for counts in (*self._before, *read) for name, n in counts.items() if n > 1}
        return any(
            rule.records == PAGE and rule.class_name in listed and rule not in base.rules for rule in wrapper.rules
        )

    def _telling_values(self, key: str) -> set[tuple[str, ...]]:
        """A value that another property has too says nothing of where this one stands."""
        class_name, _, name = key.partition(".")
        own = [one.values for one in self._examples if one.class_name == class_name and name in one.values]
        return {values[name] for values in own if list(values.values()).count(values[name]) == 1}

    def _learnt(self, unwanted: set[str]) -> Wrapper | None:
        base, schema = self._recipe.wrapper, self._recipe.rules.schema
        try:
            lesson = learn(self._examples, schema, base)
        except WrapperError:
            return None
        missed = {f"{one.class_name}.{one.name}" for one in lesson.scores if one.right < max(1, REPRODUCED * one.shown)}
        rules = without(lesson.wrapper, unwanted | missed | gainsaid(lesson.wrapper, self._recipe.query, schema)).rules
        added = len(rules) - len(base.rules)
        first = (rule for rule in rules[:added] if rule.fields)
        return Wrapper((*first, *map(_joined, base.rules, rules[added:])))


def _joined(old: Rule, new: Rule) -> Rule:
    """The old ways stay first, as a site may show both designs for a while."""
    plain = {way._replace(confidence=None) for way in old.fields}
    further = (way for way in new.fields if way._replace(confidence=None) not in plain)
    return replace(old, fields=(*old.fields, *further), rules=tuple(map(_joined, old.rules, new.rules)))


def _total(counts: Iterable[Counts]) -> Counter[str]:
    return sum(map(Counter, counts), Counter[str]())


def _entities(looks: Iterable[Look]) -> set[str | None]:
    return {one.entity for look in looks for one in look.prepared.observations if one.position >= 0}
