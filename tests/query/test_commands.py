import json
import subprocess
import sys

from tests.query.library import AWKWARD

TITLE = 'SELECT ?title { [] :code "002" ; :title ?title }'


def test_sparql_writes_data_to_stdout_and_notes_to_stderr(kb, library):
    done = kb("-C", library.root, "sparql", TITLE.replace("}", "OPTIONAL { [] :prise 1 } }"), "--format", "json")
    assert json.loads(done.stdout)["results"]["bindings"][0]["title"]["value"] == AWKWARD
    assert ":price" in done.stderr


def test_a_wrong_query_on_stdin_fails_with_its_position(kb, library):
    done = kb("-C", library.root, "sparql", "-", input="SELECT *\nWHER { ?s ?p ?o }", code=1)
    assert done.stdout == ""
    assert done.stderr == (
        'Query, line 2, column 1: Unexpected "WHER". Did you mean "WHERE"?\n  WHER { ?s ?p ?o }\n  ^\n'
    )


def test_saved_queries_are_listed_and_run(kb, own_library):
    (own_library.root / "queries").mkdir()
    text = "# A work's title.\n# @param code\n" + TITLE.replace('"002"', "$code")
    (own_library.root / "queries" / "title.rq").write_text(text)
    assert kb("queries").stdout == "title code=TEXT\n    A work's title.\n"
    assert kb("sparql", "--saved", "title", "code=003").stdout == "title\n-------\nLeaflet\n"


def test_export_takes_its_format_from_the_file(kb, library, tmp_path):
    kb("-C", library.root, "export", "--class", "Person", "-o", "people.nt")
    assert len((tmp_path / "people.nt").read_text().splitlines()) == 5
    assert "turtle" in kb("export", "--format", "turtle", code=2).stderr


def test_a_script_needs_no_main_guard_and_need_not_close(library, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from kb_builder.workspace import Workspace\nprint('started')\n"
        f"print(Workspace({str(library.root)!r}).sparql('ASK {{}}').boolean)"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("started\nTrue\n", "")
