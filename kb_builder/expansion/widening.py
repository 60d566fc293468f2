"""A rule that was found on lists of one record meets a longer list: it becomes the examples for a list's rule."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from kb_builder.errors import WrapperError
from kb_builder.expansion.wording import without
from kb_builder.induction.examples import Example
from kb_builder.induction.learning import learn
from kb_builder.induction.narrowing import narrowed
from kb_builder.ontology.schema import Schema
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import PAGE, Rule, Wrapper
from kb_builder.wrappers.regions import Spot
from kb_builder.wrappers.unmapped import record_blocks

EXAMPLES = 8


def widened(
    wrapper: Wrapper, base: Wrapper, document: Document, samples: Sequence[Document], schema: Schema
) -> Wrapper:
    """Put a list's rule first, if a page's rule reads more from the records one by one than the wrapper does.

    What discovery has just added to `base` is given up if it would take the page from that rule.
    """
    for rule in wrapper.rules:
        examples = _one_by_one(rule, document) if rule.records == PAGE and not rule.rules else []
        if _reads(wrapper, examples):
            continue
        examples += (one for page in samples for one in _one_by_one(rule, page) or _read(rule, page, page))
        try:
            learnt = learn(examples, schema).wrapper
        except WrapperError:
            continue
        taught = Wrapper((rule,)).properties(rule.class_name)
        untaught = {f"{rule.class_name}.{name}" for name in learnt.properties(rule.class_name) - taught}
        listing = narrowed(without(learnt, untaught), Wrapper(), [document, *samples])
        for rest in (wrapper, base):
            if _reads(wider := Wrapper((*listing.rules, *rest.rules)), examples):
                return wider
    return wrapper


def _one_by_one(rule: Rule, document: Document) -> list[Example]:
    blocks = record_blocks(rule, Spot(document.root, document.root), Reader(document))
    return [one for block in blocks[:EXAMPLES] for one in _read(rule, _with_only(block, blocks, document), document)]


def _read(rule: Rule, part: Document, document: Document) -> list[Example]:
    return [Example(document, rule.class_name, record.raw) for record in apply_wrapper(Wrapper((rule,)), part).records]


def _with_only(block: Element, blocks: list[Element], document: Document) -> Document:
    root, others = deepcopy(document.root), set(blocks) - {block}
    for twin in [twin for element, twin in zip(document.root.iter(), root.iter(), strict=True) if element in others]:
        twin.clear(keep_tail=True)
    return replace(document, root=root)


def _reads(wrapper: Wrapper, examples: Sequence[Example]) -> bool:
    found = ((example, apply_wrapper(wrapper, example.document).records) for example in examples)
    return all(any(example.values.items() <= one.raw.items() for one in records) for example, records in found)
