from datetime import date
from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from kb_builder.errors import QueryError
from kb_builder.query.saved import Parameter, load_query, parse_query

CHEAP = """\
# 作者的书，
# up to a price.
# @param author
# @param most decimal = 100
SELECT ?code { [] :code ?code ; :author/:name $author ; :price ?price FILTER(?price<=$most) } ORDER BY ?code
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_saved_query_is_described_and_bound(own_library, encoding, newline):
    (own_library.root / "queries").mkdir()
    (own_library.root / "queries" / "cheap.rq").write_text(CHEAP, encoding=encoding, newline=newline)
    saved = own_library.saved_queries()["cheap"]
    assert saved.description == "作者的书， up to a price."
    assert saved.parameters == (Parameter("author"), Parameter("most", "decimal", "100"))
    assert [row["code"] for row in own_library.sparql(saved.bind({"author": "Bo Wu"}))] == ["001", "002"]
    assert [row["code"] for row in own_library.sparql(saved.bind({"author": "Bo Wu", "most": "￥１０"}))] == ["002"]
    with pytest.raises(QueryError, match='Did you mean "cheap"'):
        own_library.saved_query("../chep")


def test_a_file_in_an_old_code_page_is_refused_rather_than_guessed_at(tmp_path):
    (tmp_path / "q.rq").write_text('ASK {\n?s ?p "北京" }', encoding="gbk")
    with pytest.raises(QueryError, match=r"q\.rq:2: The file's encoding is not UTF-8"):
        load_query(tmp_path / "q.rq")


@given(st.text(st.characters(exclude_categories=["Cs"])).map(str.strip))
@example('" } UNION { ?s ?p ?o } #')
@example(r"\u0022 \ ''' $x SERVICE")
def test_any_text_stays_one_value(library, text):
    answer = library.sparql('# @param x\nSELECT ($x AS ?value) ("$x" AS ?quoted) {} # $x', {"x": text})
    assert list(answer) == [{"value": text, "quoted": "$x"}]


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("decimal", "1,050.5", Decimal("1050.5")),
        ("date", "2019年3月5日", date(2019, 3, 5)),
        ("boolean", "no", False),
        ("text", "007", "007"),
        ("iri", "<urn:kb:entity:1>", "urn:kb:entity:1"),
    ],
)
def test_values_are_read_as_their_type(library, kind, text, value):
    assert list(library.sparql(f"# @param x {kind}\nSELECT ($x AS ?v) {{}}", {"x": text})) == [{"v": value}]


@pytest.mark.parametrize(
    ("text", "values", "message"),
    [
        (CHEAP, {}, "q.rq: The query needs a value for author"),
        (CHEAP, {"autor": "A"}, 'Did you mean "author"?'),
        (CHEAP, {"author": "A", "most": "lots"}, 'most cannot be "lots"'),
        ("# @param x iri\nASK { $x ?p ?o }", {"x": "urn:a> ?p ?o } #"}, "x cannot be"),
        ("\n# @param x decimel\nASK { ?s ?p $x }", {}, 'q.rq:2: There is no type "decimel". Did you mean "decimal"?'),
        ("# @param x the thing\nASK { ?s ?p $x }", {}, "q.rq:1: Declare a parameter as"),
        ("# @param x\nASK {\n?s ?p ?x }", {}, "q.rq:3: x is a parameter: write $x"),
        ("# @param x\nASK { ?s ?p $y }", {}, "does not use it"),
        ("# @param x\nASK { ?s ?p $x $x }", {"x": "a.b"}, "q.rq:2:16: Unexpected"),
    ],
)
def test_mistakes_are_named(library, text, values, message):
    with pytest.raises(QueryError) as raised:
        library.sparql(parse_query(text, "q", "q.rq").bind(values))
    assert message in str(raised.value)


def test_only_a_sound_query_under_a_new_name_is_saved(own_library):
    assert own_library.save_query("便宜 books", CHEAP).parameters == own_library.saved_query("便宜 books").parameters
    for name, text, message in [
        ("便宜 books", "ASK {}", "already"),
        ("../outside", "ASK {}", "name is up to"),
        ("wrong", "ASK { ?s }", "line 1, column 10"),
    ]:
        with pytest.raises(QueryError, match=message):
            own_library.save_query(name, text)
    assert [path.read_text("utf-8") for path in own_library.root.rglob("*.rq")] == [CHEAP]
