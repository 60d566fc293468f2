import threading

import pytest

from kb_builder.errors import KbError
from tests.store.rail import Base, open_base, stops, train


def test_backup_taken_during_writes_is_a_whole_workspace(tmp_path):
    with open_base(tmp_path / "live") as base:
        base.answer("first", [train("G"), *stops("A", "B", parent=0)])
        config = "base_url: http://127.0.0.1\nqueries: {q: {url: /, extract: [Train], wrapper: taught.yaml}}"
        (base.root / "site_configs/a.yaml").write_text(config)
        (base.root / "taught.yaml").write_text("by hand")

        def write():
            for n in range(20):
                base.answer(str(n), [train(f"G{n}"), *stops("A", "B", parent=0)])

        writer = threading.Thread(target=write)
        writer.start()
        base.backup(tmp_path / "copy")
        writer.join()
        with pytest.raises(KbError, match="overwrites nothing"):
            base.backup(tmp_path / "copy")
    assert (tmp_path / "copy/taught.yaml").read_text() == "by hand"
    with Base(tmp_path / "copy") as copy:
        assert copy.counts()["Stop"] == 2 * copy.counts()["Train"] == 2 * copy.archived_pages()[0] > 0


def test_base_moves_to_postgresql_and_back(tmp_path, postgres_url):
    with open_base(tmp_path / "a") as first, open_base(tmp_path / "b", postgres_url) as second:
        first.answer("list", [train("G1", fare="5", origin="北京")])
        first.correct("Train", "G1", fare="6")
        first.backup(tmp_path / "saved.sqlite")
        second.restore(tmp_path / "saved.sqlite")
        assert second.table("Train") == first.table("Train")
        second.seed("Train", number="G2")
        with pytest.raises(KbError, match="not empty"):
            second.restore(tmp_path / "saved.sqlite")
        second.backup(tmp_path / "c")
        with Base(tmp_path / "c") as third:
            assert (third.entities(), third.archived_page(1)) == (second.entities(), first.archived_page(1))
