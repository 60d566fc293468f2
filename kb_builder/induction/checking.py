"""Checking that examples' values are on their pages, before anything is learnt from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from rapidfuzz import fuzz

from kb_builder.errors import WrapperError
from kb_builder.induction.examples import NEAR, Example, spans_of, squashed
from kb_builder.ontology.schema import Schema
from kb_builder.pages.text import lines_of, tidy
from kb_builder.pages.tree import Document
from kb_builder.values import Kind, ValueType, find, is_blank, read_column

MAX_STRAYS = 0.2
"""The share of all the values that may be left out for not being on their pages."""


class Contents:
    """All that a page says: in its text, in its attributes and data, and in its source."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.lines = [tidy(line) for line in lines_of(document.root)]
        self.text = "\n".join(self.lines)
        self._shown = "".join(map(squashed, self.lines))
        self._typed: dict[ValueType, dict[str | None, str]] = {}

    @cached_property
    def _hidden(self) -> str:
        attributes = (text for element in self.document.root.iter() for text in element.values())
        return squashed(" ".join((*attributes, *map(str, self.document.data.itertext()), self.document.page.text)))

    def spelling(self, value: str, type: ValueType, near: bool = True) -> str | None:
        """Return the value as the page writes it: a number or a date may have another form there."""
        key = squashed(value)
        typed = type.kind not in (Kind.TEXT, Kind.BOOLEAN, Kind.URL)
        elsewise = typed and not (key in self._shown and spans_of(value, self.text))
        if elsewise and (found := self._values(type).get(read_column([value], type)[0].lexical or "")):
            return found
        if key in self._shown or value.strip() in self.text or key in self._hidden:
            return value
        return (
            value
            if near and len(key) > 30 and fuzz.partial_ratio(key[:300], self._shown) >= 100 * (NEAR + 0.1)
            else None
        )

    def nearest(self, value: str) -> str | None:
        line = max(
            self.lines,
            key=lambda line: (fuzz.partial_ratio(value, line) * min(1, len(line) / len(value)), -len(line)),
            default=None,
        )
        if line is None or len(line) < len(value) + 20:
            return line
        place = fuzz.partial_ratio_alignment(value, line)
        return line[max(0, place.dest_start - 10) : place.dest_end + 10] if place else line

    def _values(self, type: ValueType) -> dict[str | None, str]:
        if type not in self._typed:
            texts = [line[start:end] for line in self.lines for start, end in find(line, type.kind)]
            values = read_column(texts, type, self.document.context())
            self._typed[type] = {value.lexical: value.raw for value in reversed(values)}
        return self._typed[type]


def checked(examples: Sequence[Example], schema: Schema) -> tuple[list[Example], list[str]]:
    """Return the examples as their pages spell them, and a message for each stray value that was left out.

    A stray is an error unless most of its property's examples are good.
    """
    contents = {
        id(document): Contents(document) for document in {id(one.document): one.document for one in examples}.values()
    }
    kept: dict[Example, Example] = {}
    strays: list[tuple[tuple[str, str], str]] = []
    for example in examples:
        of, page = schema.class_named(example.class_name, example.origin), contents[id(example.document)]
        values = {}
        for name, texts in example.values.items():
            type = schema.type_of(of.property_named(name, example.origin))
            given = [text for text in texts if not is_blank(text)]
            if found := tuple(spelt for text in given if (spelt := page.spelling(text, type))):
                values[name] = found
            elif given:
                strays.append(((of.name, name), _not_on_page(example, name, given[0], page)))
        if values:
            kept[example] = replace(example, values=values, parent=kept.get(example.parent or example))
    good = Counter((one.class_name, name) for one in kept.values() for name in one.values)
    bad = Counter(field for field, _ in strays)
    if any(good[field] <= count for field, count in bad.items()) or len(strays) > MAX_STRAYS * (
        good.total() + len(strays)
    ):
        raise WrapperError("\n".join(message for _, message in strays[:20]))
    return list(kept.values()), [f"{message} It was left out." for _, message in strays]


def _not_on_page(example: Example, name: str, value: str, page: Contents) -> str:
    nearest = page.nearest(value[:300])
    hint = f' The nearest text is "{nearest[:120]}".' if nearest else " The page has no text."
    message = f'{name}: "{value[:120]}" is not on the page {example.document.page.source}.{hint}'
    return f"{example.origin}: {message}" if example.origin else message
