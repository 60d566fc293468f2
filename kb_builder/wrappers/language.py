"""What a wrapper can say. docs/wrappers.md describes the same things as a user writes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kb_builder.ontology.words import fold
from kb_builder.values.types import Kind

PAGE = "/*"
"""As a rule's `records`: the page is one record."""
DATA = "$data"
"""Starts a path into the JSON that the page embeds."""
SOURCE = "$source"
"""As a rule's `records`: they stand between delimiters in the page's source."""
LINE, BLANK_LINE = "line", "blank-line"
"""As a rule's `starts`."""


class Field(NamedTuple):
    """One way to read a property: where its text is, then how to cut the value from it."""

    name: str = ""

    column: str | None = None
    above: str | None = None
    path: str | None = None
    label: str | None = None
    nth: int | None = None
    link: bool = False
    left: str | None = None
    right: str | None = None

    line: int | None = None
    lines: int | None = None
    match: str | None = None
    split: str | None = None
    part: int | None = None
    after: str | None = None
    before: str | None = None
    pattern: str | None = None
    find: Kind | None = None
    full: bool = False
    adjoining: bool = False

    many: bool = False
    each: str | None = None
    names: bool = False
    unit: str | None = None
    confidence: float | None = None

    @property
    def cuts(self) -> bool:
        return bool(self.line or self.split or self.after or self.before or self.pattern or self.find or self.match)

    @property
    def bare(self) -> "Field":
        """Where it reads and how it cuts, without all that depends on its property."""
        return self._replace(name="", confidence=None, unit=None, full=False, adjoining=False)

    @property
    def is_delimited(self) -> bool:
        return bool(self.left or self.right)


@dataclass(frozen=True)
class Rule:
    """How to read the records of one class from one template."""

    class_name: str
    fields: tuple[Field, ...]
    """Fields with one name are alternatives: the first that finds a value gives it."""
    records: str = PAGE
    starts: str | None = None
    deep: bool = False
    """Whether runs go on inside the elements that wrap some of them."""
    across: bool = False
    abreast: bool = False
    """Whether a row has a record in each block of columns, where the whole header repeats."""
    joined: bool = False
    """Whether a table's columns go on in the next table, as where the first ones are frozen."""
    required: tuple[str, ...] = ()
    least: int = 1
    ignore: tuple[str, ...] = ()
    """Titles that were seen and left unread on purpose."""
    rules: tuple["Rule", ...] = ()

    head: str | None = None
    tail: str | None = None
    open: str | None = None
    close: str | None = None
    match: tuple[str, ...] = ()
    """Phrases, each match of which is a record whose values are the phrase's named parts."""

    @cached_property
    def columns(self) -> dict[str, set[str]]:
        """The folded titles of the columns that it reads, by property."""
        titles: dict[str, set[str]] = {}
        for way in self.fields:
            if way.column is not None:
                titles.setdefault(way.name, set()).add(fold(way.column))
        return titles


@dataclass(frozen=True)
class Wrapper:
    rules: tuple[Rule, ...] = ()
    """Of several rules for one class, the first that fits a page reads it; failing that, the one that reads most."""

    def all_rules(self) -> Iterator[Rule]:
        pending = list(reversed(self.rules))
        while pending:
            yield (rule := pending.pop())
            pending += reversed(rule.rules)

    @property
    def fields(self) -> set[Field]:
        return {way for rule in self.all_rules() for way in rule.fields}

    @cached_property
    def titles(self) -> frozenset[str]:
        """The folded titles of all the columns and labels that it reads."""
        return frozenset(fold(title) for way in self.fields for title in (way.column, way.label) if title)

    def properties(self, class_name: str) -> frozenset[str]:
        """Return the names of the properties that it can read for the class."""
        return frozenset(f.name for rule in self.all_rules() if rule.class_name == class_name for f in rule.fields)
