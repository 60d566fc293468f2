import io
import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.errors import QueryError
from kb_builder.query.jobs import LimitError, Limits
from kb_builder.query.syntax import QuerySyntaxError
from tests.query.library import RUNAWAY, column

PIECES = 'SELECT ASK * ?s ?o { } ( ) . ; , :title "text" " \' # \n < > 1 FILTER a $ \\ @ 北京 service'.split(" ")  # noqa: SIM905


@pytest.mark.parametrize(
    ("query", "line", "column_number", "reason"),
    [
        ("SELEC ?s { ?s ?p ?o }", 1, 1, 'Did you mean "SELECT"?'),
        ('SELECT ?s {\n  ?s :title "围城" ?x .\n}', 2, 18, 'Unexpected "?x"'),
        ("SELECT * { ?s :code ?c\n  ?s :title ?t }", 2, 3, 'Unexpected "?s"'),
        ("SELECT * { ?s rfds:label ?o }", 1, 15, 'The prefix "rfds:" is not declared. Did you mean "rdfs:"?'),
        ("SELECT * { ?s a Book }", 1, 17, "A term is written :Book"),
        ("SELECT * { ?s <title> ?o }", 1, 15, "write :title"),
        ("SELECT * { ?s ?p ?o # }", 1, 20, 'closing "}"'),
        ('SELECT * { ?s ?p "Salt }', 1, 18, "no closing quote"),
        ("SELECT * { ?s ?p “Salt” }", 1, 18, "U+201C"),
        ("SELECT * {\u00a0?s ?p ?o }", 1, 11, "invisible character U+00A0"),
        ("SELECT COUNT(*) { ?s ?p ?o }", 1, 8, "AS ?name"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", 1, 40, "GROUP BY"),
        ("SELECT * { ?s a :Service } LIMT 1", 1, 28, 'Did you mean "LIMIT"?'),
        ("DELETE WHERE { ?s ?p ?o }", 1, 1, "read-only"),
        ("  ", 1, 1, "empty"),
    ],
)
def test_a_wrong_query_is_told_where_and_why(library, query, line, column_number, reason):
    with pytest.raises(QuerySyntaxError) as raised:
        library.sparql(query)
    assert (raised.value.line, raised.value.column) == (line, column_number)
    assert reason in str(raised.value)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_is_answered_or_has_a_position_inside_it(library, text):
    try:
        library.sparql(text)
    except QuerySyntaxError as error:
        assert error.column <= len(text.split("\n")[error.line - 1]) + 1


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { SERVICESILENT<URL>{ ?s ?p ?o } }",
        "ASK { ?s ?p ?o.sErViCe#\n<URL>{} }",
        "ASK { FILTER EXISTS { VALUES ?u { <URL> } SERVICE ?u { ?s ?p ?o } } }",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX SERVICE: <urn:x> ASK { SERVICE:x { ?s ?p ?o } }",
        r"ASK { \u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_a_query_cannot_reach_the_network(library, server, query):
    with pytest.raises(QuerySyntaxError):
        library.sparql(query.replace("URL", server.url + "/"))
    assert server.hits == []


def test_from_names_a_graph_and_fetches_nothing(library, server):
    assert not library.sparql(f"SELECT * FROM <{server.url}/data.ttl> {{ ?s ?p ?o }}")
    assert server.hits == []


def test_service_is_an_ordinary_word_elsewhere(library):
    query = 'PREFIX service: <x:> SELECT * { BIND("SERVICE <a> {}" AS ?service) FILTER(service:p != :Service) }'
    assert column(library, query) == ["SERVICE <a> {}"]


@pytest.mark.parametrize(
    ("query", "limits", "reason"),
    [
        (RUNAWAY, Limits(seconds=0.1), "time limit of 0.1 s"),
        (RUNAWAY.replace("(COUNT(*) AS ?n)", "?v0") + " ORDER BY ?v0", Limits(megabytes=200), "memory limit of 200 MB"),
        ("SELECT ?c { [] :code ?c }", Limits(rows=2), "more than 2 rows"),
        ("CONSTRUCT WHERE { ?s :code ?c }", Limits(rows=2), "more than 2 rows"),
        ("ASK " + "{" * 100_000 + "}" * 100_000, Limits(), "nested too deeply"),
        ("ASK {}" + " " * 1_000_000, Limits(), "longer than the limit"),
    ],
    ids=["time", "memory", "rows", "triples", "nesting", "length"],
)
def test_a_limit_is_an_error_and_the_next_query_is_answered(library, query, limits, reason):
    with pytest.raises(LimitError, match=reason):
        library.sparql(query, limits=limits)
    assert len(library.sparql("SELECT ?c { [] :code ?c }", limits=Limits(rows=3))) == 3


def test_a_slow_reader_does_not_use_up_the_time_limit(library):
    class Slow(io.BytesIO):
        def write(self, chunk):
            time.sleep(0 if self.tell() else 1.2)
            return super().write(chunk)

    library.write_answer("SELECT * { ?a ?b ?c . ?d ?e ?f }", out := Slow(), "csv", Limits(seconds=1))
    assert out.getvalue().count(b"\r\n") == len(library.sparql("SELECT * { ?a ?b ?c }")) ** 2 + 1


def test_an_answer_left_half_read_does_not_leak_into_the_next(library):
    closed = io.BytesIO()
    closed.close()
    with suppress(ValueError):
        library.write_answer("SELECT * { ?a ?b ?c . ?d ?e ?f }", closed, "csv")
    assert column(library, "SELECT ?name { [] :name ?name }") == ["Ann Lee", "Bo Wu"]


def test_an_unknown_function_is_named(library):
    with pytest.raises(QueryError, match="urn:nothing"):
        library.sparql("ASK { FILTER(<urn:nothing>(1)) }")
