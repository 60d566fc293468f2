"""What an expert does to the base. Each edit is one transaction, outlasts later crawls, and can be undone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from kb_builder.model import Record
from kb_builder.workspace.browsing import Browsing

if TYPE_CHECKING:
    from kb_builder.curation.duplicates import LikelyPair
    from kb_builder.curation.editing import Outcome
    from kb_builder.curation.importing import Imported
    from kb_builder.curation.naming import Texts
    from kb_builder.store.edits import Edit


class Curating(Browsing):
    def seed(self, class_name: str, values: Texts | None = None, /, **named: str | Sequence[str]) -> Outcome:
        """Add an entity, from which requests can be made."""
        from kb_builder.curation.editing import seed

        return seed(self.store, class_name, {**(values or {}), **named})

    def add_records(self, records: Sequence[Record], source: str) -> Outcome:
        """Add many records of raw text at once. `source` is what `why` shows as their origin."""
        from kb_builder.curation.editing import add_records

        schema = self.schema
        for class_name, name in {(record.class_name, name) for record in records for name in record.raw}:
            schema.class_named(class_name).property_named(name)
        return add_records(self.store, records, source)

    def import_file(
        self,
        path: Path | str,
        class_name: str | None = None,
        columns: Mapping[str, str] | None = None,
        sheet: str | None = None,
        locale: str | None = None,
        encoding: str | None = None,
    ) -> Imported:
        """Add the rows of a CSV or Excel file, or the resources of an RDF file."""
        from kb_builder.curation.importing import import_file

        return import_file(self.store, Path(path), class_name, columns or {}, sheet, locale, encoding)

    def correct(
        self, class_name: str, key: str, values: Texts | None = None, /, **named: str | Sequence[str]
    ) -> Outcome:
        """Overrule every source. An empty text means that the property has no value."""
        from kb_builder.curation.editing import correct

        return correct(self.store, class_name, key, {**(values or {}), **named})

    def merge(self, class_name: str, key: str, into: str) -> Outcome:
        """Take two entities as one, which keeps the key of `into`."""
        from kb_builder.curation.editing import merge

        return merge(self.store, class_name, key, into)

    def likely_pairs(self, class_name: str | None = None) -> list[LikelyPair]:
        """Entities that may want merging, likeliest first."""
        from kb_builder.curation.duplicates import likely_pairs
        from kb_builder.curation.naming import class_called

        with self.store.snapshot() as view:
            classes = [class_called(view.schema, class_name)] if class_name else list(view.schema.classes.values())
            return likely_pairs(view, classes)

    def edits(self) -> list[Edit]:
        """Every seed, import, correction and merge, newest first."""
        from kb_builder.store.edits import list_edits

        with self.store.snapshot() as view:
            return list_edits(view.connection)

    def undo(self, edit: int) -> Outcome:
        from kb_builder.curation.editing import undo

        return undo(self.store, edit)

    def backup(self, target: Path | str) -> None:
        """Copy the workspace as it is at this moment, even during a run. The copy's database is SQLite."""
        from kb_builder.curation.backups import back_up

        back_up(self.store, self.root, Path(target))

    def restore(self, backup: Path | str) -> None:
        """Load a backup's database into this workspace's, which must hold nothing yet."""
        from kb_builder.curation.backups import restore

        restore(self.store, Path(backup))

    def prune(self, older_than: timedelta = timedelta(days=30)) -> int:
        """Delete replaced pages that no fact rests on, and return how many."""
        return self.store.archive.prune(datetime.now(UTC) - older_than)
