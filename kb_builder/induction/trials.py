"""A rule, run on the examples' pages and judged by what it reads there."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

from kb_builder.discovery.regions import Sheet, spread
from kb_builder.induction import weights
from kb_builder.induction.examples import Example
from kb_builder.induction.fields import complexity
from kb_builder.induction.looks import record_likeness
from kb_builder.induction.task import Task
from kb_builder.model import Record
from kb_builder.wrappers.apply import read_spots, rule_spots
from kb_builder.wrappers.language import PAGE, Rule
from kb_builder.wrappers.regions import Spot

STRANGER = 0.5
"""A record that is less like the examples than this is probably none."""


@dataclass(eq=False)
class Trial:
    rule: Rule
    task: Task
    known: Rule | None = None
    """The rule that discovery, or the wrapper being extended, has for the same records."""
    nests: float = 0
    """The share of the examples' nested records that lie within its records."""

    def changed(self, **settings: Any) -> "Trial":
        return replace(self, rule=replace(self.rule, **settings))

    @cached_property
    def _found(self) -> dict[Sheet, list[tuple[Spot, Record]]]:
        """Examples give values as they are shown."""
        found, shown = {}, replace(self.rule, fields=tuple(way._replace(full=False) for way in self.rule.fields))
        for sheet in self.task.sheets:
            spots = self.task.studied(rule_spots(self.rule, None, sheet.reader), sheet)
            sheet.reader.visited = 0
            found[sheet] = list(read_spots(shown, spots, sheet.reader))
        return found

    @cached_property
    def records(self) -> dict[Sheet, list[Record]]:
        return {sheet: [record for _, record in found] for sheet, found in self._found.items()}

    @cached_property
    def elsewhere(self) -> float:
        """The share of the records that repeat one around them, or stand outside the examples' box and depth."""
        own, verdicts = set(map(id, self.read.values())), []
        for sheet, found in self._found.items():
            shown = [spot.anchor for spot, record in found if id(record) in own]
            depth, boxes = sheet.outline.depth.get, {anchor.getparent() for anchor in shown}
            depths, names = set(map(depth, shown)), {spot.anchor: _first(record) for spot, record in found}
            for spot, record in spread(found, 100) if shown else ():
                around = list(spot.anchor.iterancestors())
                is_repeated = _first(record) in map(names.get, around)
                verdicts.append(is_repeated or (depth(spot.anchor) not in depths and boxes.isdisjoint(around)))
        return fmean(verdicts or [0])

    @cached_property
    def read(self) -> dict[Example, Record]:
        return {
            example: records[number]
            for sheet, records in self.records.items()
            for example, number in self.task.paired(self.task.pages[sheet], records).items()
        }

    @cached_property
    def marks(self) -> list[float]:
        """The agreement with each value of each example."""
        return [mark for example in self.task.examples for mark in self.marks_of(example)]

    def marks_of(self, example: Example) -> list[float]:
        raw = self.read[example].raw if example in self.read else {}
        return [self.task.agreement(raw.get(name, ()), example, name) for name in example.values]

    def tally(self, name: str) -> tuple[int, int]:
        """Return how many of a property's examples it reads, at least nearly, and how many there are."""
        marks = [self.marks_of(one)[list(one.values).index(name)] for one in self.task.examples if name in one.values]
        return sum(map(bool, marks)), len(marks)

    @property
    def is_right(self) -> bool:
        """Whether it reads every value of the examples, at least nearly."""
        return min(self.marks) > 0

    @cached_property
    def evidence(self) -> dict[str, float]:
        task, rule = self.task, self.rule
        own = set(map(id, self.read.values()))
        others = [record for records in self.records.values() for record in records if id(record) not in own]
        shared = {way.name for way in rule.fields if way.above}
        usual = {name: looks for name, looks in task.looks.items() if name in task.usual and name not in shared}
        likeness = [record_likeness(record.raw, usual or task.looks) for record in spread(others, 100)]
        alike = fmean(one >= STRANGER for one in likeness) if likeness else 1
        variety = len({tuple(record.raw.get(name) for name in usual) for record in others}) / max(1, len(others))
        # People show records from the top, or at least side by side.
        places = [[n for n, record in enumerate(records) if id(record) in own] for records in self.records.values()]
        skipped = [(min(2, at[0]) + min(4, at[-1] - at[0] + 1 - len(at))) / 4 for at in places if at]
        further = alike * max(variety, 0.5) * len(others) * (1 - self.elsewhere)
        return {
            "agreement": fmean(self.marks),
            "records": math.log1p(further / len(task.pages)) * self._worth_of_records(),
            "strangers": 1 - alike,
            "elsewhere": self.elsewhere,
            "likeness": fmean(likeness) if likeness else 0.8,
            "skipped": fmean(skipped) if skipped else 0,
            "nests": self.nests,
            "discovered": self.known is not None,
            "columns": fmean(way.column is not None for way in rule.fields) if rule.fields else 0,
            "cuts": sum({way.name: complexity(way) for way in reversed(rule.fields)}.values()) / len(task.senses),
            "fragility": bool(rule.starts) + 0.1 * rule.records.count("/") - 2 * (rule.records == PAGE),
        }

    def _worth_of_records(self) -> float:
        """A page with one example may well have one subject, whatever lists it shows besides."""
        task = self.task
        if not task.one_a_page:
            return 1
        if any(known.records == PAGE for known in task.known_rules):
            return -0.5
        return 1 if len(task.pages) == 1 else 0.3

    @cached_property
    def score(self) -> float:
        return weights.total(self.evidence, weights.RULE)


def _first(record: Record) -> tuple[str, ...]:
    return next(iter(record.raw.values()), ())


def best_of(*trials: Trial | None) -> Trial | None:
    return max(filter(None, trials), key=lambda trial: trial.score, default=None)
