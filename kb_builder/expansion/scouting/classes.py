"""Which classes a kind of page holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb_builder.discovery import discover
from kb_builder.discovery.senses import Known
from kb_builder.expansion.reading import texts_of
from kb_builder.model import Record
from kb_builder.ontology.schema import Class, Schema
from kb_builder.ontology.words import fold
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import apply_wrapper

MAX_TRIED = 5
LEAST_GAIN = 1.5
"""How many more properties a second class must explain. A lone name is more often a menu than a record."""


@dataclass(frozen=True)
class Content:
    classes: tuple[str, ...] = ()
    records: Sequence[Record] = ()
    explained: float = 0
    """The number of properties read, each counted by the share of its class's records that have it."""


@dataclass(frozen=True)
class Judge:
    schema: Schema
    known: Known
    class_names: Sequence[str]

    def content(self, pages: Sequence[Document], others: Sequence[Document], asked: str | None) -> Content:
        """Take classes for as long as each explains more. What `others` show as well is the site's furniture."""
        alone = [self._read(pages, others, (name,), asked) for name in self._likeliest(pages, others, asked)]
        alone.sort(key=lambda one: self._rank(one, asked), reverse=True)
        best = Content()
        for one in alone:
            if one.records and not any(self._are_akin(one.classes[0], taken) for taken in best.classes):
                more = self._read(pages, others, best.classes + one.classes, asked) if best.classes else one
                if more.explained >= best.explained + (LEAST_GAIN if best.classes else 1):
                    best = more
        return best

    def _likeliest(self, pages: Sequence[Document], others: Sequence[Document], asked: str | None) -> list[str]:
        """Discovery is slow, so it is run only for the classes whose properties the pages name most."""
        own = frozenset().union(*map(texts_of, pages)).difference(*map(texts_of, others))
        text = fold(" ".join(own))

        def named(class_name: str) -> tuple[bool, float]:
            properties = self.schema.classes[class_name].properties.values()
            count = sum(any(fold(word) in text for word in held.keywords) for held in properties)
            return class_name == asked, count * count / max(len(properties), 1)

        return sorted(self.class_names, key=named, reverse=True)[:MAX_TRIED]

    def _are_akin(self, one: str, other: str) -> bool:
        return self.schema.classes[one].is_a(other) or self.schema.classes[other].is_a(one)

    def _rank(self, one: Content, asked: str | None) -> tuple[float, bool, bool]:
        return round(one.explained), one.classes[0] == asked, self.schema.classes[one.classes[0]].key_declared

    def _read(
        self, pages: Sequence[Document], others: Sequence[Document], names: tuple[str, ...], asked: str | None
    ) -> Content:
        wrapper = discover(pages, self.schema, names, self.known).wrapper
        found = [apply_wrapper(wrapper, document).records for document in (*pages, *others)]
        everywhere = set.intersection(*({_identity(record) for record in page} for page in found))
        records = [
            record
            for page in found[: len(pages)]
            for record in page
            if len(found) == 1 or _identity(record) not in everywhere
        ]
        explained = 0.0
        for name in names:
            own = [record for record in records if record.class_name == name]
            keyed = [record for record in own if self._has_key(record, self.schema.classes[name], [*names, asked])]
            explained += sum(len(record.raw) for record in keyed) / max(len(own), 1)
        return Content(names, records, explained)

    def _has_key(self, record: Record, of: Class, around: Sequence[str | None]) -> bool:
        targets = [of.properties[part].target for part in of.key if part not in record.raw]
        return all(target and any(self.schema.classes[one].is_a(target) for one in around if one) for target in targets)


def _identity(record: Record) -> tuple[object, ...]:
    return record.class_name, *sorted(record.raw.items())
