"""Putting the rule for one class inside that of the class whose records hold its own."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kb_builder.induction.task import Task
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import SOURCE, Rule, Wrapper


def nested(rules: Mapping[str, Rule], tasks: Mapping[str, Task]) -> tuple[Rule, ...]:
    """Return the outermost rules. Each class goes inside the class of its examples' parents."""
    owners = {
        name: parent.class_name
        for name in rules
        if (parent := next((one.parent for one in tasks[name].examples if one.parent), None))
        and parent.class_name in rules.keys() - {name}
    }

    def whole(name: str, around: frozenset[str]) -> Rule:
        rule = rules[name]
        for inner in (
            whole(child, around | {name}) for child in owners if owners[child] == name and child not in around
        ):
            options = [replace(rule, rules=(*rule.rules, one)) for one in _placed(inner)]
            rule = max(options, key=lambda option: _kept(option, tasks[name], tasks[inner.class_name], rules))
        return rule

    roots = [name for name in rules if name not in owners] or list(rules)[:1]
    return tuple(whole(name, frozenset()) for name in roots)


def _placed(rule: Rule) -> Iterator[Rule]:
    """Yield the rule with each path that might find its records from their parent, the shortest first."""
    if rule.records == SOURCE:
        yield replace(rule, head=None, tail=None)
        return
    steps = rule.records.lstrip("/").split("/")
    ends = ["/".join(steps[start:]) for start in reversed(range(len(steps)))] if "|" not in rule.records else []
    whole_steps = [
        end for end in ends if end.count("[") == end.count("]") and end.count("'") % 2 == 0 and end[:1] not in "/$"
    ]
    for path in (rule.records, *whole_steps, *(f".//{end}" for end in whole_steps), "."):
        yield replace(rule, records=path)


def _kept(rule: Rule, outer: Task, inner: Task, rules: Mapping[str, Rule]) -> tuple[int, int]:
    """Count the examples that are read under their own parents; then prefer the records that the rule read alone."""
    right = difference = 0
    for sheet, examples in inner.pages.items():
        document = sheet.document
        records = apply_wrapper(Wrapper((rule,)), document).records
        alone = apply_wrapper(Wrapper((rules[inner.class_name],)), document).records
        parents = outer.paired([one for one in outer.examples if one.document is document], records)
        for example in examples:
            parent = parents.get(example.parent or example, -1)
            own = [record for record in records if record.parent == parent]
            right += bool(inner.paired([example], own))
        held = [record for record in records if record.class_name == inner.class_name and record.parent is not None]
        difference += abs(len(held) - len(alone))
    return right, -difference
