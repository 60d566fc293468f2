import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Pool, event

from kb_builder.errors import StoreError
from kb_builder.store.base import Store
from tests.servers import free_port
from tests.store.rail import train


def test_full_disk_is_explained_and_loses_nothing(local):
    local.answer("one", [train("G1")])

    def cap(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    many = [train(f"K{n}") for n in range(500)]
    event.listen(Pool, "checkout", cap)
    try:
        with pytest.raises(StoreError, match="free some space"):
            local.answer("two", many)
    finally:
        event.remove(Pool, "checkout", cap)
    assert set(local.table("Train")) == {"G1"}
    local.store.database.close()
    local.answer("two", many)
    assert local.counts()["Train"] == 501


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("kb.sqlite", "not named by a URL"),
        ("mysql://127.0.0.1/kb", "SQLite file or PostgreSQL"),
        ("sqlite:///{folder}/missing/kb.sqlite", "unable to open"),
        ("sqlite:///{folder}/text", "not a database"),
        ("postgresql://kb:secret@127.0.0.1:{port}/kb", "Cannot use the database"),
    ],
)
def test_database_that_cannot_be_used_is_explained_without_its_password(tmp_path, url, message):
    (tmp_path / "text").write_text("words " * 100)
    with pytest.raises(StoreError, match=message) as raised:
        Store(url.format(folder=tmp_path, port=free_port()))
    assert "secret" not in str(raised.value)


def test_database_of_a_later_version_is_refused(local):
    with closing(sqlite3.connect(local.root / "data/kb.sqlite")) as connection, connection:
        connection.execute("UPDATE kb_version SET version_num = 'future'")
    with pytest.raises(StoreError, match="later version"):
        Store(local.store.database.url)
