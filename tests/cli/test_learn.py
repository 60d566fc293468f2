import json

import pytest
from openpyxl import Workbook

from kb_builder.errors import KbError
from kb_builder.induction import labelling
from kb_builder.model import Record
from kb_builder.workspace import Workspace
from kb_builder.workspace.teaching import examples_from_base, learn
from kb_builder.wrappers.yaml_form import load_wrapper
from tests.induction.kit import ONTOLOGY, SHOPS, read, shops, table

PAGE = table(("Firm", "Where", "Hands"), [(name, city, staff) for name, city, _, staff in SHOPS])
WANTED = shops("name", "city", "staff")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shops.ttl").write_text(ONTOLOGY, encoding="utf-8")
    (tmp_path / "shops.html").write_text(PAGE, encoding="utf-8")
    return tmp_path


def learnt(folder, name, text=None):
    if text is not None:
        (folder / name).write_text(text, encoding="utf-8")
    return read(learn(folder / name, folder / "shops.ttl", "Shop").wrapper, PAGE)


def test_learn_writes_a_wrapper_that_extract_uses_and_says_what_to_label_next(kb, folder):
    (folder / "shown.jsonl").write_text("\n".join(json.dumps({"@source": "shops.html", **one}) for one in WANTED[:3]))
    (folder / "other.html").write_text("<p>Elm Music is in Riga</p>")
    common = ("--ontology", "shops.ttl", "--class", "Shop")
    done = kb("learn", *common, "--examples", "shown.jsonl", "--output", "shops.yaml", "shops.html", "other.html")
    assert "9 of 9 example values" in done.stderr and "Label other.html next" in done.stderr
    rows = kb("extract", *common, "--wrapper", "shops.yaml", "shops.html").stdout.splitlines()
    assert [json.loads(row)["staff"] for row in rows] == [int(one["staff"]) for one in WANTED]


def test_wien_examples_are_labelled_from_values_in_the_base(kb, folder):
    with Workspace.create(folder / "base") as workspace:
        (folder / "base/ontologies/shops.ttl").write_text(ONTOLOGY, encoding="utf-8")
        for record in (*WANTED[1:4], {"name": "Gone Away", "city": "Oslo"}):
            workspace.seed("Shop", **record)
    kb("-C", "base", "learn", "--class", "Shop", "--from-base", "--output", "shops.yaml", "shops.html")
    assert read(load_wrapper(folder / "shops.yaml"), PAGE) == WANTED


def test_entities_that_no_page_names_do_not_count_towards_the_limit(folder, monkeypatch):
    monkeypatch.setattr(labelling, "MAX_ENTITIES", 3)
    with Workspace.create(folder / "base") as workspace:
        (folder / "base/ontologies/shops.ttl").write_text(ONTOLOGY, encoding="utf-8")
        names = [*(one["name"] for one in WANTED), *(f"Elsewhere {number}" for number in range(1500))]
        workspace.add_records([Record("Shop", {"name": (name,)}) for name in names], "a list")
        assert len(examples_from_base(workspace, "Shop", [str(folder / "shops.html")])) == 3


def test_examples_in_csv_may_be_titled_with_synonyms(folder):
    text = "My examples\n\nPage;Name;城市;Staff\nshops.html;Alder Books;Oslo;4\nshops.html;Cedar Maps;;7\n"
    assert learnt(folder, "shown.csv", text) == WANTED


def test_column_that_names_no_property_is_left_out_and_named(folder):
    (folder / "shown.csv").write_text("page,name,ctiy\nshops.html,Alder Books,Oslo\nshops.html,Cedar Maps,Lima\n")
    problems = learn(folder / "shown.csv", folder / "shops.ttl", "Shop").problems
    assert len(problems) == 1 and 'Did you mean "city"' in problems[0]


def test_examples_in_excel_may_have_typed_cells(folder):
    book = Workbook()
    book.active.append(["@source", "name", "city", "staff"])
    for record in WANTED[:2]:
        book.active.append(["shops.html", record["name"], record["city"], float(record["staff"])])
    book.save(folder / "shown.xlsx")
    assert learnt(folder, "shown.xlsx") == WANTED


def test_examples_may_be_one_indented_json_array(folder):
    records = [{"@source": "shops.html", **one, "staff": int(one["staff"])} for one in WANTED[:2]]
    assert learnt(folder, "shown.json", json.dumps(records, indent=2)) == WANTED


def test_examples_may_stand_in_a_fence_and_between_comments(folder):
    first, second = (json.dumps({"@source": "shops.html", **one}) for one in WANTED[:2])
    assert learnt(folder, "shown.jsonl", f"```json\n# mine\n{first} // a note\n{second}\n```\n") == WANTED


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"@source": "shops.html", "nmae": "Elm Music"}', 'Did you mean "name"'),
        ('{"@source": "shops.html", "city": "Olso"}', 'city: "Olso" is not on the page.*"Oslo"'),
        ('{"@source": "gone.html", "name": "Elm Music"}', "gone.html: Cannot read"),
        ('{"name": "Elm Music"}', "which page"),
        ('{"@source": "shops.html", "name": {"a": 1}}', "text or a list"),
        ('{"@source": "shops.html", "@parent": "x", "name": "Elm Music"}', "No earlier example"),
        ("{'name': 1}", "not valid JSON"),
    ],
)
def test_wrong_example_is_named_with_its_line(folder, line, message):
    with pytest.raises(KbError, match=f"shown.jsonl:2: .*{message}"):
        learnt(folder, "shown.jsonl", f'{{"@source": "shops.html", "name": "Alder Books"}}\n{line}\n')
