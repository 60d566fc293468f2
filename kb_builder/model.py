"""What passes between the stages: pages, records and values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


@dataclass(frozen=True)
class Page:
    """Bytes as they were fetched or saved, with all that is needed to read them again."""

    source: str
    """The final URL, or the file's path."""
    body: bytes
    charset: str
    fetched_at: datetime | None = None
    """With its time zone. A saved file has none."""

    @property
    def text(self) -> str:
        return self.decoded(self.body)

    def decoded(self, part: bytes) -> str:
        return part.decode(self.charset, "replace").removeprefix("\ufeff")


@dataclass(slots=True)
class Record:
    """One entity as one page shows it: raw text, by property name. An absent value has no key.

    Only what makes it may change it. It is not declared frozen, which would make it several times slower to make.
    """

    class_name: str
    raw: Mapping[str, tuple[str, ...]]
    parent: int | None = None
    """The position, among its page's records, of the record that this one is nested in. A parent comes first."""
    units: Mapping[str, str] = field(default_factory=dict)
    """The unit that a title gave for a property's values, as in "Area (km²)"."""


class Value(NamedTuple):
    """A raw text, read as a value type. With neither `lexical` nor `problem` it is a blank, such as "--"."""

    raw: str
    lexical: str | None = None
    """The canonical XSD spelling, so equal values are equal strings."""
    problem: str | None = None
    """Why the text is no value of the type."""
