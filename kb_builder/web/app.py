"""The web app, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from kb_builder.errors import KbError
from kb_builder.web.access import Access, Gate
from kb_builder.web.endpoint import sparql_router
from kb_builder.web.routes import (
    browse,
    console,
    drafts,
    entities,
    inspector,
    login,
    ontology,
    overview,
    runs,
    sites,
    suggestions,
    trips,
)
from kb_builder.web.showing import templates_in
from kb_builder.web.visit import Shared, Visit
from kb_builder.web.words import LANGUAGES, later
from kb_builder.workspace import Workspace

STOPPING_SECONDS = 30

_PARTS = (overview, runs, browse, entities, ontology, drafts, suggestions, inspector, sites, console, trips, login)


def create_app(workspace: Workspace, access: Access | None = None) -> FastAPI:
    """With no `access`, it answers only to loopback names, and asks for no token."""
    shared = Shared(workspace, access or Access())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await run_in_threadpool(shared.running.finish, STOPPING_SECONDS)

    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    app.state.shared = shared
    app.add_middleware(Gate, access=shared.access, refuse=_failure)
    for kind in (KbError, OSError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _failure)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.include_router(sparql_router(workspace))
    for part in _PARTS:
        app.include_router(part.router)
    return app


def warm_up(workspace: Workspace) -> None:
    """Do what the first visit to a page would wait for. What fails here is told on its page."""
    with suppress(KbError, OSError):
        workspace.next_runs()
    for templates in map(templates_in, LANGUAGES):
        for name in templates.list_templates():
            templates.get_template(name)
    with suppress(KbError, OSError):
        if workspace.has_timetables():
            workspace.places("a")
        workspace.suggestions()
        workspace.sparql("ASK {}")


def _failure(request: Request, error: Exception) -> Response:
    visit, status, message, headers = Visit(request), 400, str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        status = 404
    elif request.method == "POST" and "referer" in request.headers:
        return visit.refuse(error)
    if status in (404, 405):
        message = later("There is no such page.")
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(f"{message}\n", status, headers)
    response = visit.page("login.html" if status == 401 else "error.html", status, message=message)
    response.headers.update(headers or {})
    return response
