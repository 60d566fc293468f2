"""The SPARQL 1.1 protocol, for queries only."""

from urllib.parse import parse_qs

import mimeparse
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from kb_builder.errors import KbError, QueryError
from kb_builder.query.formats import RDF_FORMATS, ROW_FORMATS
from kb_builder.query.jobs import FormatError, LimitError, Limits, SparqlQuery
from kb_builder.query.service import describe_service
from kb_builder.web.access import MAX_BODY_BYTES
from kb_builder.web.downloads import spooled
from kb_builder.workspace import Workspace

HTTP_LIMITS = Limits(seconds=30, rows=1_000_000)

# In order of preference. The last few are what older clients send.
_OFFERS = {media_type: name for name, media_type in (ROW_FORMATS | RDF_FORMATS).items()} | {
    "application/json": "json",
    "application/xml": "xml",
    "text/xml": "xml",
    "application/x-turtle": "ttl",
    "text/n3": "ttl",
    "text/plain": "nt",
}


class _RefusalError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def sparql_router(workspace: Workspace, limits: Limits = HTTP_LIMITS) -> APIRouter:
    router = APIRouter()

    @router.api_route("/sparql", methods=["GET", "HEAD", "POST"])
    async def sparql(request: Request) -> Response:
        try:
            formats = _acceptable(request.headers.get("accept") or "*/*")
            parameters = await _parameters(request)
            if "query" not in parameters and "update" not in parameters and request.method != "POST":
                name = next((name for name in formats if name in RDF_FORMATS), "ttl")
                description = describe_service(str(request.url.replace(query="")), name)
                return Response(description, headers=_headers(name))
            return await run_in_threadpool(_answer, workspace, _query(parameters), formats, limits)
        except (_RefusalError, KbError) as error:
            return PlainTextResponse(f"{error}\n", _status(error), {"X-Content-Type-Options": "nosniff"})

    return router


def _acceptable(accept: str) -> list[str]:
    """The formats that the client takes: by quality, then those that it names before those of a wildcard."""
    try:
        ranges = [mimeparse.parse_media_range(part) for part in accept.lower().split(",") if part.strip()]
    except ValueError as error:
        raise _RefusalError(400, f"Cannot read the Accept header: {error}") from error
    named = [f"{kind}/{subtype}" for kind, subtype, _ in ranges]
    ranked = sorted(
        ((mimeparse.quality_parsed(offer, ranges), offer) for offer in _OFFERS),
        key=lambda pair: (-pair[0], named.index(pair[1]) if pair[1] in named else len(named)),
    )
    return [_OFFERS[offer] for quality, offer in ranked if quality > 0]


async def _parameters(request: Request) -> dict[str, list[str]]:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise _RefusalError(413, f"The request is larger than the limit of {MAX_BODY_BYTES // 2**20} MB.")
    content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        parameters = parse_qs(request.scope["query_string"].decode(), keep_blank_values=True, errors="strict")
        if not body:
            return parameters
        if content_type == "application/x-www-form-urlencoded":
            return parameters | parse_qs(body.decode(), keep_blank_values=True, errors="strict")
        if content_type in ("application/sparql-query", "application/sparql-update"):
            return parameters | {content_type.rpartition("-")[2]: [body.decode("utf-8-sig")]}
    except UnicodeDecodeError as error:
        raise _RefusalError(400, "The request is not in UTF-8.") from error
    raise _RefusalError(415, "Post application/sparql-query or application/x-www-form-urlencoded.")


def _query(parameters: dict[str, list[str]]) -> SparqlQuery:
    if "update" in parameters:
        raise _RefusalError(403, "This endpoint is read-only.")
    if len(parameters.get("query", ())) != 1:
        raise _RefusalError(400, 'Send exactly one "query" parameter.')
    default, named = (tuple(filter(None, parameters.get(f"{kind}-graph-uri", ()))) for kind in ("default", "named"))
    return SparqlQuery(parameters["query"][0], default_graphs=default, named_graphs=named)


def _answer(workspace: Workspace, query: SparqlQuery, formats: list[str], limits: Limits) -> Response:
    return spooled(lambda out: _headers(workspace.write_answer(query, out, formats, limits).format))


def _headers(format_name: str) -> dict[str, str]:
    media_type = (ROW_FORMATS | RDF_FORMATS)[format_name]
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    return {"Content-Type": media_type + charset, "Vary": "Accept", "Cache-Control": "no-cache"}


def _status(error: Exception) -> int:
    match error:
        case _RefusalError():
            return error.status
        case FormatError():
            return 406
        case LimitError():
            return 422
        case QueryError():
            return 400
    return 503
