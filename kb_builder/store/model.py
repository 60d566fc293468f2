"""What is handed to the store and what comes back. All of it can be pickled, and none of it needs a database."""

import marshal
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import blake2b
from itertools import repeat
from typing import Any, NamedTuple

Facts = Mapping[str, Sequence[str]]
"""Canonical spellings by property name, sorted. A link is the id of the entity that it names."""

Memo = Mapping[str, Any]
"""JSON that the store keeps for its caller and never looks into."""


def digest_of(body: bytes) -> str:
    return blake2b(body, digest_size=16).hexdigest()


class Entity(NamedTuple):
    id: str
    classes: Sequence[str]
    """Its most specific classes: nearly always one."""
    facts: Facts

    @property
    def class_name(self) -> str:
        return self.classes[0]


@dataclass(frozen=True)
class Request:
    """One question to a site. Its answer is a whole chain of next pages."""

    site: str
    query: str
    host: str
    url: str
    form: Memo = field(default_factory=dict)
    """What tells it from its query's other requests, such as the placeholders' values. Never a secret."""
    subjects: Sequence[Entity] = ()
    """The entities that it was made from. They fill links, and the request goes when they do."""
    fills: Mapping[str, str] = field(default_factory=dict)
    """Raw text for what a record lacks, by "property" or "Class.property"."""
    depth: int = 0

    @cached_property
    def id(self) -> str:
        return digest_of(repr((self.site, self.query, sorted(self.form.items()))).encode())[:20]


class Sighting(NamedTuple):
    """A stored page, without its body."""

    id: int
    request_id: str | None
    site: str
    query: str
    url: str
    position: int
    """In its chain of next pages, from 0."""
    digest: str
    wrapper: int | None
    first_seen: datetime
    last_seen: datetime
    memo: Memo


class Asked(NamedTuple):
    """A request in the queue, with what is remembered of its last answer."""

    request: Request
    memo: Memo
    pages: Sequence[Sighting]
    answered_at: datetime | None
    error: str | None


class Observation(NamedTuple):
    """One record of a page, or, at a negative position, the page's mention of an entity in a link."""

    position: int
    class_name: str
    entity: str | None
    """None if the record is set aside or retracted."""
    alias: str | None
    """The id that it would have, had that entity not been merged into another."""
    rank: int
    """How much the page is about this entity."""
    raw: str | None
    facts: str | None
    """JSON, as `raw` is."""
    retracted: str | None

    @classmethod
    def many(cls, rows: Iterable[Sequence[Any]]) -> list["Observation"]:
        """Several times quicker than calling the class for each."""
        return list(map(tuple.__new__, repeat(cls), rows))


class Packed(Sequence[Observation]):
    """Observations that have crossed between processes. They stay bytes until they are needed, mostly by the writer."""

    def __init__(self, data: bytes, size: int) -> None:
        self._data, self._size = data, size

    @classmethod
    def of(cls, observations: Sequence[Observation]) -> "Packed":
        return cls(marshal.dumps(list(map(tuple, observations)), 2), len(observations))

    @cached_property
    def _rows(self) -> list[Observation]:
        return Observation.many(marshal.loads(self._data))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Observation]:
        return iter(self._rows)

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __reduce__(self) -> tuple[Any, ...]:
        return Packed, (self._data, self._size)


class Tally(NamedTuple):
    """How one class fared on one page."""

    records: int
    set_aside: int
    filled: Mapping[str, int]
    """By property, the records in which the page itself gave a readable value."""
    unreadable: Mapping[str, int]


class Problem(NamedTuple):
    """A record that was set aside or, if a property is named, a value that was left out."""

    position: int
    class_name: str
    property: str | None
    reason: str


class PreparedPage(NamedTuple):
    """A page made ready to write by `prepare`."""

    url: str
    position: int
    fetched_at: datetime
    charset: str
    digest: str
    body: bytes | None
    """Compressed."""
    setting: str
    """JSON: the locale, subjects and fills that its records are read with."""
    titles: str | None
    wrapper: int | None
    memo: Memo
    replaces: int | None
    rules: str
    """The version of the rules that it was typed by. The store types it again if they have changed."""
    observations: Sequence[Observation]
    tallies: Mapping[str, Tally]
    problems: Sequence[Problem]

    def __reduce__(self) -> tuple[Any, ...]:
        *head, observations, tallies, problems = self
        return PreparedPage, (*head, Packed.of(observations), tallies, problems)


class Answered(NamedTuple):
    """What came of a request."""

    request: Request
    pages: Sequence[PreparedPage] = ()
    unchanged: Collection[int] = ()
    """Stored pages that belong to this answer too: seen again, or written earlier in the same chain."""
    covered: Mapping[str, Collection[str]] | None = None
    """Set once the chain is complete and verified. The request's other pages lose these properties of these classes."""
    spared: Collection[str] = ()
    """Entities whose earlier observations are kept although they are covered."""
    gone: bool = False
    """Retract all that the request's other pages said."""
    done: bool = True
    """Otherwise it stays due."""
    error: str | None = None
    """It stays due, but not for this run."""
    memo: Memo | None = None
    """Replaces the request's memo."""


class Change(NamedTuple):
    before: Entity | None
    after: Entity | None
