"""Drafting an ontology from the titles on a page."""

from fastapi import APIRouter, Response

from kb_builder.web.routes.ontology import identifier
from kb_builder.web.showing import link
from kb_builder.web.visit import Visiting

router = APIRouter(prefix="/ontology/draft")


@router.get("")
def form(visit: Visiting) -> Response:
    return visit.page("draft.html", is_first=not visit.workspace.ontology_files)


@router.post("")
def draft(visit: Visiting) -> Response:
    name = identifier(visit["name"])
    path = visit.workspace.add_drafted_class(visit["url"], name)
    text = visit.words("The draft is saved as {file}. Look it over, then add the site.", file=path.name)
    return visit.go(link("ontology", "classes", name), text)
