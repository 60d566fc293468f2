import json
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
import rdflib
import uvicorn
from fastapi import FastAPI
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import CSV, JSON, POST, POSTDIRECTLY, TURTLE, SPARQLWrapper

from kb_builder.query.jobs import Limits
from kb_builder.web.endpoint import HTTP_LIMITS, sparql_router
from tests.query.library import NS, RUNAWAY
from tests.servers import program

SELECT = 'SELECT ?code { [] :标签 "历史" ; :code ?code }'
CONSTRUCT = "CONSTRUCT WHERE { ?person :name ?name }"
FORM = "application/x-www-form-urlencoded"


@contextmanager
def serving(workspace, limits=HTTP_LIMITS):
    app = FastAPI()
    app.include_router(sparql_router(workspace, limits))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/sparql"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def url(library):
    with serving(library) as url:
        yield url


@pytest.fixture(scope="module")
def http():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client


def codes(results):
    return [row["code"]["value"] for row in results["results"]["bindings"]]


def test_get_form_post_and_raw_post_are_all_answered(http, url):
    responses = [
        http.get(url, params={"query": SELECT, "format": "anything", "output": "else"}),
        http.post(url, data={"query": SELECT}, headers={"Content-Type": f"{FORM}; charset=UTF-8"}),
        http.post(url, content=SELECT, headers={"Content-Type": "application/sparql-query"}),
    ]
    assert [codes(response.json()) for response in responses] == [["001"]] * 3


@pytest.mark.parametrize(
    ("accept", "for_rows", "for_triples"),
    [
        ("*/*", "application/sparql-results+json", "text/turtle"),
        ("application/sparql-results+json,text/turtle", "application/sparql-results+json", "text/turtle"),
        (
            "text/csv;q=0.5, application/sparql-results+xml, application/rdf+xml",
            "application/sparql-results+xml",
            "application/rdf+xml",
        ),
        ("*/*, Text/CSV, application/ld+json", "text/csv", "application/ld+json"),
        ("text/*, text/csv;q=0, text/xml;q=0", "text/tab-separated-values", "text/turtle"),
        ("text/html, *; q=.2", "application/sparql-results+json", "text/turtle"),
        ("application/json", "application/sparql-results+json", None),
        ("image/png", None, None),
    ],
)
def test_the_format_is_negotiated_for_each_form_of_query(http, url, accept, for_rows, for_triples):
    for query, expected in ((SELECT, for_rows), (CONSTRUCT, for_triples)):
        response = http.get(url, params={"query": query}, headers={"Accept": accept})
        assert response.status_code == (200 if expected else 406)
        assert response.headers["Content-Type"].startswith(expected or "text/plain")


@pytest.mark.parametrize(
    ("content_type", "body", "status", "message"),
    [
        ("application/sparql-query", "SELECT ?s { ?s ?p }", 400, "line 1, column 19"),
        ("application/sparql-query", SELECT.encode("gbk"), 400, "not in UTF-8"),
        ("application/sparql-query", "DROP ALL", 400, "read-only"),
        ("application/sparql-update", "DROP ALL", 403, "read-only"),
        (FORM, "update=DROP+ALL", 403, "read-only"),
        (FORM, "query=ASK{}&query=ASK{}", 400, "exactly one"),
        (FORM, "query=ASK{}&default-graph-uri=no+iri", 400, "IRI"),
        (FORM, "", 400, "exactly one"),
        ("text/plain", "ASK {}", 415, "application/sparql-query"),
        pytest.param(FORM, "x" * (4 * 2**20 + 1), 413, "4 MB", id="large"),
    ],
)
def test_a_wrong_request_is_told_why(http, url, content_type, body, status, message):
    response = http.post(url, content=body, headers={"Content-Type": content_type})
    assert response.status_code == status
    assert message in response.text


def test_the_dataset_can_be_named_in_the_request(http, url):
    query = {"query": "ASK { :Book a owl:Class }"}
    assert http.get(url, params=query | {"default-graph-uri": "urn:kb:ontology"}).json()["boolean"] is True
    assert http.get(url, params=query | {"default-graph-uri": ""}).json()["boolean"] is False


def test_without_a_query_the_service_describes_itself(http, url):
    description = rdflib.Graph().parse(data=http.get(url).text, format="turtle")
    endpoint = rdflib.URIRef("http://www.w3.org/ns/sparql-service-description#endpoint")
    assert list(description.objects(None, endpoint)) == [rdflib.URIRef(url)]


def test_a_large_answer_arrives_whole(http, url, library):
    query = "SELECT * { ?a ?b ?c . ?d ?e ?f VALUES ?n { 1 2 } }"
    response = http.get(url, params={"query": query})
    assert len(response.content) > 2**20
    assert len(response.json()["results"]["bindings"]) == len(library.sparql(query))


def test_limits_give_an_error_status_and_no_part_of_the_answer(http, library):
    with serving(library, Limits(seconds=1, rows=2)) as url:
        for query, reason in ((RUNAWAY, "time limit"), ("SELECT * { ?s ?p ?o }", "more than 2 rows")):
            response = http.get(url, params={"query": query})
            assert response.status_code == 422
            assert reason in response.text
        assert codes(http.get(url, params={"query": SELECT}).json()) == ["001"]


def test_sparqlwrapper_is_served(url):
    def ask(query, format_name, directly=False):
        client = SPARQLWrapper(url, returnFormat=format_name)
        client.setQuery(query)
        if directly:
            client.setMethod(POST)
            client.setRequestMethod(POSTDIRECTLY)
        return client.queryAndConvert()

    assert codes(ask(SELECT, JSON)) == codes(ask(SELECT, JSON, directly=True)) == ["001"]
    assert ask(SELECT, CSV) == b"code\r\n001\r\n"
    assert len(ask(CONSTRUCT, "xml")) == len(rdflib.Graph().parse(data=ask(CONSTRUCT, TURTLE))) == 2


def test_rdflib_uses_the_endpoint_as_a_store(url):
    graph = rdflib.Graph(SPARQLStore(url))
    assert sorted(map(str, graph.objects(None, rdflib.URIRef(NS + "name")))) == ["Ann Lee", "Bo Wu"]
    assert [str(row.code) for row in graph.query(SELECT)] == ["001"]


def test_curl_is_served(url):
    command = [program("curl"), "-sS", "--noproxy", "*", "--data-urlencode", f"query={SELECT}", url]
    assert codes(json.loads(subprocess.check_output(command))) == ["001"]


def test_eight_clients_of_a_new_server_are_answered_while_the_base_grows(http, own_library):
    def ask(_):
        counts = [
            len(codes(http.get(url, params={"query": "SELECT ?code { [] :code ?code }"}).json())) for _ in range(5)
        ]
        assert counts == sorted(counts)

    with serving(own_library) as url, ThreadPoolExecutor(8) as clients:
        answers = clients.map(ask, range(8))
        for number in range(20):
            own_library.seed("Work", code=f"new {number}")
        assert len(list(answers)) == 8
