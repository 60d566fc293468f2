import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from kb_builder.demo.generated import generate
from kb_builder.demo.samples import FILES, configured_ports, make_folder
from kb_builder.errors import KbError
from kb_builder.workspace import Workspace
from tests.sample_facts import expected_facts, stored_facts
from tests.sample_sites import ROOT, SampleSites


def serve_demo(folder, query):
    """Run the demo until it serves, ask its endpoint, and press Ctrl-C."""
    command = [sys.executable, "-m", "kb_builder", "demo"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as demo:
        try:
            messages = ""
            while not (endpoint := re.search(r"http://\S+/sparql", messages)):
                line = demo.stderr.readline()
                assert line, messages
                messages += line
            served = httpx.get(endpoint[0], params={"query": query}, headers={"Accept": "text/csv"}, timeout=60)
        finally:
            demo.send_signal(signal.SIGINT)
        answers, parting = demo.communicate(timeout=60)
    assert "Traceback" not in parting
    return answers, messages, served.text


def test_demo_grows_the_whole_timetable_and_can_be_run_again(kb, tmp_path):
    folder, timetable = tmp_path / "kb-demo", generate()
    first = kb("demo", "--no-serve", env={"KB_BUILDER_DB": f"sqlite:///{tmp_path}/mine.sqlite"})
    assert re.search(rf":Train +{len(timetable.trains)}\n", first.stdout)
    assert "generated" in first.stderr
    assert not (tmp_path / "mine.sqlite").exists()
    with Workspace(folder) as workspace:
        assert stored_facts(workspace) == expected_facts(timetable)

    rail = folder / "site_configs/rail.yaml"
    rail.write_text(rail.read_text("utf-8") + "# my note\n", "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        rail.write_text(re.sub(r"(?<=127\.0\.0\.1:)\d+", str(port), rail.read_text("utf-8")), "utf-8")
        answers, messages, served = serve_demo(tmp_path, "SELECT (COUNT(*) AS ?n) { ?flight a :Flight }")
    assert answers == first.stdout
    assert "fetched 0 pages" in messages
    assert served.split() == ["n", str(len(timetable.flights))]
    assert configured_ports(folder)["rail"] != port
    assert rail.read_text("utf-8").endswith("# my note\n")

    with SampleSites().running() as sites, Workspace(folder) as workspace:
        sites.write_workspace(folder)
        report = workspace.expand()
        assert (sites.log, report.added, report.changed, report.removed) == ([], 0, 0, 0)
        assert stored_facts(workspace) == expected_facts(timetable)


def test_demo_leaves_a_folder_of_the_users_alone(kb, tmp_path):
    (tmp_path / "mine/ontologies").mkdir(parents=True)
    (tmp_path / "mine/ontologies/transport.ttl").write_text("mine")
    assert "not an empty folder" in kb("demo", "mine", "--no-serve", code=1).stderr
    assert [path.name for path in (tmp_path / "mine").rglob("*")] == ["ontologies", "transport.ttl"]
    assert (tmp_path / "mine/ontologies/transport.ttl").read_text() == "mine"


def test_file_is_no_folder_for_the_demo(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(KbError, match="not an empty folder"):
        make_folder(tmp_path / "notes")


def test_edited_sample_is_kept_and_a_deleted_one_comes_back(tmp_path):
    make_folder(tmp_path)
    (tmp_path / FILES[0]).write_text("edited")
    (tmp_path / FILES[1]).unlink()
    make_folder(tmp_path)
    assert (tmp_path / FILES[0]).read_text() == "edited"
    assert (tmp_path / FILES[1]).read_bytes() == (ROOT / FILES[1]).read_bytes()
