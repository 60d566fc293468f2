import json
import subprocess
import sys

import pytest

from tests.discovery.kit import BOOKS, PREFIXES, SHELF, TRAINS, each, owl, page

TABLE = page(
    "<table><tr><th>车次<th>出发站<th>票价(元)<th>餐车</tr><tr><td>000651<td>北京<td>1,050<td>有<tr><td>K22<td>天津<td>面议<td>无</table>"
)


@pytest.fixture
def extract(kb, tmp_path):
    def run(ontology, *arguments, code=0, **pages):
        (tmp_path / "o.ttl").write_text(PREFIXES + ontology, "utf-8")
        for name, text in pages.items():
            (tmp_path / name).write_text(text, "utf-8")
        done = kb("extract", "--ontology", "o.ttl", *arguments, *pages, code=code)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    return run


def test_values_are_typed_and_an_unreadable_one_is_reported(extract):
    rows, messages = extract(TRAINS, "--explain", "--confidence", p=TABLE)
    assert [{key: row[key] for key in row if key[0] != "@"} for row in rows] == [
        {"number": "000651", "origin": "北京", "fare": 1050},
        {"number": "K22", "origin": "天津"},
    ]
    assert (rows[1]["@type"], rows[1]["@source"], rows[1]["@unread"]["fare"]["text"]) == ("Train", "p", "面议")
    assert rows[0]["@confidence"]["number"] > 0.9
    for said in (
        "面议",
        "Pattern chosen for Train: rows under a header",
        'title "车次" -> number',
        'not understood: "餐车"',
    ):
        assert said in messages


def test_saved_wrapper_can_be_edited_and_reused(extract, tmp_path):
    extract(TRAINS, "--save-wrapper", "w.yaml", p=TABLE)
    wrapper = tmp_path / "w.yaml"
    wrapper.write_text(wrapper.read_text("utf-8").replace("出发站", "餐车"), "utf-8")
    rows, _ = extract(TRAINS, "--wrapper", "w.yaml", "--raw", p=TABLE)
    assert [(row["origin"], row["fare"]) for row in rows] == [("有", "1,050"), ("无", "面议")]


def test_bad_page_is_reported_and_the_others_are_read(extract):
    rows, messages = extract(TRAINS, "absent.html", code=1, binary="\0\0", p=TABLE)
    assert len(rows) == 2
    assert "absent.html: Cannot read the file" in messages
    assert "binary: The page is not text" in messages


def test_unknown_class_is_named_with_the_nearest(extract):
    assert 'Did you mean "Train"?' in extract(TRAINS, "--class", "Trains", code=1, p=TABLE)[1]


def test_nested_record_names_its_parent(extract):
    ontology = BOOKS + owl(
        "Offer", "offer", ":book :shop", book="Book; book", shop="string; seller", cost="decimal; cost"
    )
    offers = "<table><tr><th>Seller<th>Cost<tr><td>North Books<td>4.50<tr><td>Quill<td>6.25</table>"
    (book, *others), _ = extract(
        ontology, p=page(each("<h1>{title}</h1><p>Author: {author}<br>ISBN: {isbn}</p>", SHELF[:1]) + offers)
    )
    assert (book["title"], book["author"]) == ("The Salt Orchard", ["Ann Lee"])
    assert [(row["@parent"], row["cost"]) for row in others] == [(book["@id"], 4.5), (book["@id"], 6.25)]


def test_workspace_lends_its_ontology_and_known_values(kb, tmp_path):
    kb("init")
    (tmp_path / "ontologies" / "o.ttl").write_text(PREFIXES + TRAINS, "utf-8")
    (tmp_path / "known.csv").write_text("车次,出发站\nG1,北京\nG2,天津\nG3,济南\n", "utf-8")
    kb("import", "known.csv")
    (tmp_path / "p").write_text(
        page("<ul><li><b>G11</b> <i>北京</i><li><b>K22</b> <i>天津</i><li><b>D33</b> <i>济南</i></ul>"), "utf-8"
    )
    assert [json.loads(line)["origin"] for line in kb("extract", "p").stdout.splitlines()] == ["北京", "天津", "济南"]


def test_the_wrapper_is_saved_though_nothing_reads_all_the_records(tmp_path):
    (tmp_path / "o.ttl").write_text(PREFIXES + TRAINS, "utf-8")
    rows = "".join(f"<tr><td>G{number}<td>北京<td>12" for number in range(5000))
    (tmp_path / "p").write_text(page(f"<table><tr><th>车次<th>出发站<th>票价{rows}</table>"), "utf-8")
    command = [sys.executable, "-m", "kb_builder", "extract", "--ontology", "o.ttl", "--save-wrapper", "w.yaml", "p"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["number"] == "G0"
        process.stdout.close()
    assert "出发站" in (tmp_path / "w.yaml").read_text("utf-8")
