"""From examples to a wrapper."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from kb_builder.discovery.regions import spread
from kb_builder.errors import WrapperError
from kb_builder.induction.checking import checked
from kb_builder.induction.examples import RIGHT, Example
from kb_builder.induction.lesson import Lesson, assessed
from kb_builder.induction.nesting import nested
from kb_builder.induction.prose import beyond_reach
from kb_builder.induction.rules import learn_rule
from kb_builder.induction.task import Task
from kb_builder.induction.trials import Trial
from kb_builder.ontology.schema import Schema
from kb_builder.wrappers.language import Field, Rule, Wrapper

MAX_EXAMPLES = 2000
FEW = 16


def learn(examples: Sequence[Example], schema: Schema, base: Wrapper | None = None) -> Lesson:
    """Learn a rule for each class of the examples. Properties that they leave out are read as discovery would.

    With `base`, change only the properties taught, and drop one whose examples all give it no texts.
    """
    if len(examples) > MAX_EXAMPLES:
        raise WrapperError(f"There are more than the limit of {MAX_EXAMPLES:,} examples. A few are enough.")
    good, problems = checked(examples, schema)
    named = {(one.class_name, name) for one in examples for name in one.values}
    dropped = named - {(one.class_name, name) for one in good for name in one.values}
    if not good and not (base and dropped):
        raise WrapperError("The examples have no values.")
    classes = dict.fromkeys(one.class_name for one in good)
    tasks = {name: Task(name, good, schema, base) for name in classes}
    trials = {name: _learnt(task, base) for name, task in tasks.items()}
    rules = {name: _with_untaught(trial) for name, trial in trials.items()}
    kept = base.rules if base else ()
    for name, trial in trials.items():
        if base and trial.known and trial.known in base.all_rules():
            kept = _replaced(kept, trial.known, rules.pop(name))
    wrapper = Wrapper(_without((*nested(rules, tasks), *kept), dropped if base else ()))
    return assessed(wrapper, tasks.values(), problems)


def _learnt(task: Task, base: Wrapper | None) -> Trial:
    """Of a long list of examples, learn from a few; then again, with some of those that the rule gets wrong."""
    if len(task.examples) <= FEW or task.one_a_page or task.children:
        trial = learn_rule(task)
    else:
        firsts = (next(one for one in task.examples if name in one.values) for name in task.senses)
        few = dict.fromkeys((*task.examples[:3], *spread(task.examples, FEW // 2), *firsts))
        trial = learn_rule(Task(task.class_name, list(few), task.schema, base))
        trial = trial and replace(trial, task=task)
        if wrong := [one for one in task.examples if trial and min(trial.marks_of(one)) < RIGHT]:
            again = learn_rule(
                Task(task.class_name, list({**few, **dict.fromkeys(spread(wrong, FEW // 2))}), task.schema, base)
            )
            trial = max((replace(one, task=task) for one in (trial, again) if one), key=lambda one: sum(one.marks))
    if trial is None or not any(trial.marks):
        limit = beyond_reach(task, ((one, name) for one in task.examples for name in one.values))
        advice = limit or "Give whole values, and one record in each example."
        raise WrapperError(f"No rule reads the examples of {task.class_name}. {advice}")
    return trial


def _with_untaught(trial: Trial) -> Rule:
    """Keep the known rule's other properties, unless they read what the examples give to one of theirs."""
    rule, known = trial.rule, trial.known
    if known is None:
        return rule
    if trial.task.extends and (as_before := trial.changed(required=known.required, least=known.least)).is_right:
        rule = as_before.rule
    taught = {_place(way) for way in rule.fields}
    others = [way for way in known.fields if way.name not in trial.task.senses and _place(way) not in taught]
    fuller = Trial(replace(rule, fields=(*rule.fields, *others), ignore=known.ignore), trial.task)
    records = list(fuller.read.values())
    stolen = {
        name
        for name in {way.name for way in others}
        if all(any(record.raw.get(name) == record.raw.get(own, "") for own in trial.task.senses) for record in records)
    }
    order = list(dict.fromkeys(way.name for way in (*known.fields, *rule.fields)))
    fields = sorted(
        (way for way in fuller.rule.fields if way.name not in stolen), key=lambda way: order.index(way.name)
    )
    # A link comes with a name, and so must not make a record of what has only that.
    stricter = fuller.changed(fields=tuple(fields), least=rule.least + 1)
    is_loosened = (
        rule.least > 1 and any(way.link for way in others) and _count(fuller) > _count(stricter) == _count(trial)
    )
    return stricter.rule if is_loosened else replace(fuller.rule, fields=tuple(fields))


def _count(trial: Trial) -> int:
    return sum(map(len, trial.records.values()))


def _place(way: Field) -> Field:
    return way.bare._replace(many=False)


def _replaced(rules: Iterable[Rule], old: Rule, new: Rule) -> tuple[Rule, ...]:
    return tuple(
        replace(new, records=old.records, rules=old.rules)
        if rule == old
        else replace(rule, rules=_replaced(rule.rules, old, new))
        for rule in rules
    )


def _without(rules: Iterable[Rule], dropped: Collection[tuple[str, str]]) -> tuple[Rule, ...]:
    kept: list[Rule] = []
    for rule in rules:
        fields = tuple(way for way in rule.fields if (rule.class_name, way.name) not in dropped)
        names = {way.name for way in fields}
        required = tuple(name for name in rule.required if name in names)
        inner = _without(rule.rules, dropped)
        kept += (
            [replace(rule, fields=fields, required=required, least=min(rule.least, len(names)), rules=inner)]
            if fields
            else inner
        )
    return tuple(kept)
