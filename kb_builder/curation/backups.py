"""A backup is a workspace of its own: to restore it, use it."""

import logging
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from kb_builder.errors import KbError
from kb_builder.sites.load import load_sites
from kb_builder.store.backup import copy_base
from kb_builder.store.base import Store

DATABASE = Path("data", "kb.sqlite")
_FOLDERS = ("ontologies", "site_configs", "wrappers", "queries", "data/ontology-history")
_DATABASE_SUFFIXES = (".sqlite", ".sqlite3", ".db")

log = logging.getLogger(__name__)


def back_up(store: Store, root: Path, target: Path) -> None:
    """Write a folder or, if `target` is named like an SQLite file, the database alone. It appears only when whole."""
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise KbError("This already exists, and a backup overwrites nothing. Choose another name.", target)
    if any(target.resolve().is_relative_to((root / name).resolve()) for name in _FOLDERS):
        raise KbError("A backup cannot go into a folder that it copies.", target)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        copy = Path(scratch, "workspace")
        (copy / DATABASE).parent.mkdir(parents=True)
        with closing(Store(URL.create("sqlite", database=str(copy / DATABASE)))) as fresh:
            copy_base(store, fresh)
        if target.suffix.lower() in _DATABASE_SUFFIXES:
            (copy / DATABASE).rename(target)
            return
        for name in _FOLDERS:
            if (root / name).is_dir():
                shutil.copytree(root / name, copy / name)
        for path in _named_wrappers(store, root):
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(root / path, copy / path)
        copy.replace(target)


def _named_wrappers(store: Store, root: Path) -> set[Path]:
    """The wrapper files that site configs name, wherever in the workspace they are."""
    try:
        sites = load_sites(root / "site_configs", store.rules.schema).values()
    except KbError as error:
        log.warning("%s\nThe backup has only those wrappers that are in wrappers/.", error)
        return set()
    files = [(root / query.wrapper).resolve() for site in sites for query in site.queries.values() if query.wrapper]
    return {
        path.relative_to(root.resolve()) for path in files if path.is_file() and path.is_relative_to(root.resolve())
    }


def restore(store: Store, backup: Path) -> None:
    """Load a backup into an empty database, such as a new one on PostgreSQL."""
    file = backup / DATABASE if backup.is_dir() else backup
    if not file.is_file():
        raise KbError("There is no backup here.", backup)
    with closing(Store(URL.create("sqlite", database=str(file)))) as saved:
        if not saved.rules.version:
            raise KbError("This is not a backup of a knowledge base.", backup)
        copy_base(saved, store)
