"""A workspace's folder, and what is opened from it."""

import logging
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kb_builder.errors import KbError, OntologyError
from kb_builder.files.text import read_bytes
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.vocabulary import SUFFIXES

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from kb_builder.store.base import Store

FOLDERS = ("ontologies", "site_configs", "data")

_COMPILER = b"2"
"""Raise it when the same files compile to another schema, so that stored schemas are compiled again."""

_DERIVED_AGAIN = (
    'The ontology has changed. Entities: %d added, %d changed, %d removed ("kb-builder changes %d" lists them). '
    "The old file would bring the old base back."
)

log = logging.getLogger(__name__)


class Folder:
    """Nothing is read until it is needed. `store` and `schema` follow the ontology files as they are edited."""

    def __init__(self, root: Path | str = ".", db: str | None = None) -> None:
        self.root = Path(root)
        self.db = db
        self._store: Store | None = None
        self._applied: list[tuple[Path, bytes]] | None = None
        self._opening = threading.RLock()

    @classmethod
    def create(cls, root: Path | str = ".", db: str | None = None) -> Self:
        """Make a workspace's folders. Whatever is already there is kept."""
        for name in FOLDERS:
            (Path(root) / name).mkdir(parents=True, exist_ok=True)
        return cls(root, db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._opening:
            if self._store:
                self._store.close()
            self._store = self._applied = None

    @property
    def ontology_files(self) -> list[Path]:
        folder = self.root / "ontologies"
        if not folder.is_dir():
            advice = 'Run "kb-builder init" to make one, or name another folder with -C.'
            raise KbError(f"This is not a workspace: it has no ontologies/ folder. {advice}", self.root.absolute())
        return sorted(
            path
            for path in folder.rglob("*")
            if path.suffix.lower() in SUFFIXES
            and path.is_file()
            and not any(part.startswith((".", "~", "catalog-v")) for part in path.relative_to(folder).parts)
        )

    @property
    def store(self) -> "Store":
        return self.apply_ontology(announce=True)

    def apply_ontology(self, announce: bool = False) -> "Store":
        """Derive the base again if the ontology files have changed, as every use of `store` does.

        With `announce`, what that changes is logged.
        """
        with self._opening:
            files = [(path, read_bytes(path)) for path in self.ontology_files]
            if self._store is None or files != self._applied:
                self._store = self._follow(files, announce)
                self._applied = files
            return self._store

    @property
    def schema(self) -> Schema:
        return self.store.rules.schema

    @property
    def classes(self) -> Mapping[str, type[Any]]:
        """The SQLAlchemy class generated for each class of the ontology."""
        return self.store.edition.classes

    def session(self) -> "Session":
        """A read-only SQLAlchemy session, for queries on `classes`."""
        from kb_builder.store.orm import read_only_session

        return read_only_session(self.store.database.engine)

    def _follow(self, files: list[tuple[Path, bytes]], announce: bool) -> "Store":
        from kb_builder.store.model import digest_of

        if not files:
            raise OntologyError(
                "There is no ontology here. Put an OWL file, such as a .ttl, in this folder.", self.root / "ontologies"
            )
        store = self._store = self._store or self._open()
        source = digest_of(b"\0".join([_COMPILER, *(body for _, body in files)]))
        if store.schema_source != source:
            from kb_builder.ontology.load import load_schema

            schema = load_schema([path for path, _ in files])
            for warning in schema.warnings:
                log.warning(warning)
            is_first = store.schema_source is None
            run = store.apply_schema(schema, source)
            if announce and run and not is_first and (totals := store.runs.totals(run).values()):
                counts = [sum(column) for column in zip(*totals, strict=True)]
                log.warning(_DERIVED_AGAIN, *counts, run)
        return store

    def _open(self) -> "Store":
        from sqlalchemy import URL

        from kb_builder.store.base import Store

        (self.root / "data").mkdir(exist_ok=True)
        return Store(self.db or URL.create("sqlite", database=str(self.root / "data" / "kb.sqlite")))
