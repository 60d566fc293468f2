"""The SPARQL console, and saved queries as forms."""

from itertools import islice
from typing import IO, Any

from fastapi import APIRouter, Response

from kb_builder.errors import QueryError
from kb_builder.query.formats import RDF_FORMATS, ROW_FORMATS
from kb_builder.query.jobs import SparqlQuery
from kb_builder.query.names import shorten
from kb_builder.query.saved import parse_query
from kb_builder.store.explaining import Shown
from kb_builder.store.naming import ENTITY_PREFIX
from kb_builder.web.downloads import download_headers, spooled
from kb_builder.web.endpoint import HTTP_LIMITS
from kb_builder.web.showing import link
from kb_builder.web.visit import Visit, Visiting

SHOWN_ROWS = 500
_PARAMETER = "$"
"""Starts a parameter's field, which keeps it apart from the page's own."""

router = APIRouter(prefix="/query")


@router.get("")
def console(visit: Visiting) -> Response:
    workspace = visit.workspace
    saved = workspace.saved_query(visit["saved"]) if visit["saved"] else None
    context: dict[str, Any] = {"saved": saved, "asked": saved, "answer": None, "error": None}
    try:
        asked = context["asked"] = saved or parse_query(visit.fields.get("query", ""))
        values = {one.name: visit[_PARAMETER + one.name] or one.default or "" for one in asked.parameters}
        if asked.text.strip() and all(values.values()):
            if visit["format"]:
                return _download(visit, asked.bind(values), asked.name or "answer")
            context |= _table(visit, asked.bind(values))
    except QueryError as error:
        context["error"] = error
    try:
        context["saved_queries"] = workspace.saved_queries()
    except QueryError as error:
        context |= {"saved_queries": {}, "error": context["error"] or error}
    examples = workspace.example_queries(visit.language)
    return visit.page("console.html", 400 if context["error"] else 200, examples=examples, **context)


@router.post("/saved")
def save(visit: Visiting) -> Response:
    saved = visit.workspace.save_query(visit["name"], visit["query"])
    return visit.go(link("query", saved=saved.name), visit.words("The query is saved."))


def _table(visit: Visit, query: SparqlQuery) -> dict[str, Any]:
    answer = visit.workspace.sparql(query, limits=HTTP_LIMITS)
    rows = list(islice(answer.texts(), SHOWN_ROWS))
    ids = {text.removeprefix(ENTITY_PREFIX) for row in rows for text in row.values() if text.startswith(ENTITY_PREFIX)}
    labels = {ENTITY_PREFIX + id: Shown(label, id) for id, label in visit.workspace.labels(ids).items()}

    def cell(text: str) -> Shown:
        short = shorten(text, answer.prefixes)
        return labels.get(text) or Shown(text if short.startswith("<") else short)

    variables = answer.variables
    return {"answer": answer, "rows": [[cell(row.get(name, "")) for name in variables] for row in rows]}


def _download(visit: Visit, query: SparqlQuery, name: str) -> Response:
    def write(out: IO[bytes]) -> dict[str, str]:
        written = visit.workspace.write_answer(query, out, visit["format"], HTTP_LIMITS).format
        return download_headers(f"{name}.{written}", (ROW_FORMATS | RDF_FORMATS)[written])

    return spooled(write)
