"""The web app, put together."""

from fastapi import FastAPI

from kb_builder.web.endpoint import sparql_router
from kb_builder.workspace import Workspace


def create_app(workspace: Workspace) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(sparql_router(workspace))
    return app
