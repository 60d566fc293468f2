from tests.store.rail import ONTOLOGY, open_base, train


def test_workspace_is_made_seeded_and_inspected(kb, tmp_path):
    assert "kb-builder init" in kb("status", code=1).stderr
    kb("init")
    (tmp_path / "ontologies/rail.ttl").write_text(ONTOLOGY, "utf-8")
    assert "1 Station added" in kb("seed", "Station", "name=北京").stderr
    assert ["Station", "1"] in [line.split() for line in kb("status").stdout.splitlines()]


def test_expert_imports_corrects_and_asks_why(kb, tmp_path):
    with open_base(tmp_path) as base:
        base.answer("list", [train("G1", fare="5元")])
    (tmp_path / "trains.csv").write_text("车次,票价\nG2,7\nG3,cheap\n", "utf-8")
    assert "trains.csv:3: fare" in kb("import", "trains.csv", code=1).stderr
    kb("correct", "Train", "G1", "fare=6")
    assert kb("changes").stdout == "changed Train G1  (fare: 5 -> 6)\n"
    assert 'disagrees (5): "5元"  a  http://a.example/list' in kb("why", "Train", "G1", "fare").stdout
