"""Making a learnt wrapper safe to use with nobody to check it: a missing value is better than a wrong one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import Field, Rule, Wrapper


def narrowed(wrapper: Wrapper, base: Wrapper, documents: Sequence[Document]) -> Wrapper:
    """Drop the new ways that would read another value where a record lacks theirs: spare ones, and counted parts."""
    new = wrapper.fields - base.fields
    wrapper = _lacking(wrapper, {way for way in new if way.part})
    readings = [apply_wrapper(wrapper, document).records for document in documents]
    for way in sorted(new, key=_breadth, reverse=True):
        leaner = _lacking(wrapper, {way})
        if readings == [apply_wrapper(leaner, document).records for document in documents]:
            wrapper = leaner
    return wrapper


def _breadth(way: Field) -> tuple[bool, int, str]:
    return not (way.column or way.label or way.after or way.before), -len(way.path or ""), repr(way)


def _lacking(wrapper: Wrapper, ways: Collection[Field]) -> Wrapper:
    def lacking(rule: Rule) -> Rule:
        fields = tuple(way for way in rule.fields if way not in ways)
        return replace(rule, fields=fields, rules=tuple(map(lacking, rule.rules)))

    return Wrapper(tuple(map(lacking, wrapper.rules)))
