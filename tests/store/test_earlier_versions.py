"""What a released version wrote must open in every later one. Never edit those folders: add one for each release."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from kb_builder.store import tables
from kb_builder.store.migrations import upgrade
from kb_builder.store.model import Entity
from tests.store.rail import Base


@pytest.fixture(params=sorted(Path(__file__).parent.glob("written_by_*")), ids=lambda path: path.name)
def written(request):
    return request.param


@pytest.fixture
def old(written, tmp_path):
    with Base.create(tmp_path) as base:
        shutil.copy(written / "rail.ttl", tmp_path / "ontologies")
        with closing(sqlite3.connect(tmp_path / "data/kb.sqlite")) as connection:
            connection.executescript((written / "kb.sql").read_text("utf-8"))
        yield base


def test_base_opens_and_its_records_give_the_same_entities_again(old, written):
    expected = [Entity(*entity) for entity in json.loads((written / "entities.json").read_text("utf-8"))]
    assert old.entities() == expected
    old.use((written / "rail.ttl").read_text("utf-8") + ":Other a owl:Class .")
    assert old.entities() == expected


def test_requests_pages_and_edits_are_still_usable(old):
    old.request("G1")
    assert [query[2:4] for query in old.site_health()] == [(3, 1)]
    [source] = old.why("Train", "G1", "fare")[0].sources
    assert "553.5元" in old.archived_page(source.page)[1].text
    old.undo(old.edits()[0].id)
    assert old.value("Train", "G1", "origin") == "Peking"


def test_revisions_lead_to_the_tables_of_today(old):
    with old.store.database.writing() as connection:
        upgrade(connection, tables.REVISION, "old")
        options = {
            "version_table": tables.version.name,
            "include_name": lambda name, kind, _: kind != "table" or name.startswith("kb_"),
        }
        context = MigrationContext.configure(connection, opts=options)
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.metadata) == []


def test_stored_schema_is_compiled_again(old):
    with closing(sqlite3.connect(old.root / "data/kb.sqlite")) as connection:
        [(source,)] = connection.execute("SELECT value FROM kb_notes WHERE name = 'store/ontology'")
    assert old.store.schema_source != json.loads(source)
