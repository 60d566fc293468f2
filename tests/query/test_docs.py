"""Runs the examples of docs/python.md and docs/querying.md on a base crawled from the sample train site."""

import re
import shlex
import subprocess
import sys

from click.testing import CliRunner

from kb_builder.cli import app
from kb_builder.workspace import Workspace
from tests.sample_sites import ROOT, SampleSites, small_timetable


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def test_the_examples_run_and_have_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script.py").write_text("\n".join(blocks("python.md", "python")), encoding="utf-8")
    with SampleSites(small_timetable()).running() as sites:
        sites.write_workspace(tmp_path)
        done = subprocess.run([sys.executable, "script.py"], capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")

    *plain, saved = blocks("querying.md", "sparql")
    with Workspace(tmp_path) as workspace:
        for query in plain:
            answer = workspace.sparql(query)
            assert len(answer) > 0, query
            assert not answer.notes

    (tmp_path / "queries").mkdir()
    (tmp_path / "queries" / "departures.rq").write_text(saved, encoding="utf-8")
    for line in "".join(blocks("querying.md", "sh")).splitlines():
        result = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, ""), line
        assert " -o " in line or result.stdout.count("\n") > (2 if "---" in result.stdout else 1), line
