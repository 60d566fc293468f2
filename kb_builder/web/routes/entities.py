"""One entity with its sources, and an expert's corrections and merges."""

from fastapi import APIRouter, HTTPException, Response

from kb_builder.errors import KbError, StoreError
from kb_builder.web.diagrams import link_diagram
from kb_builder.web.showing import link
from kb_builder.web.visit import Visiting

LINKS = 12

router = APIRouter()


@router.get("/entities/{id}")
def entity(visit: Visiting, id: str) -> Response:
    schema = visit.workspace.schema
    try:
        page = visit.workspace.entity(id, LINKS)
    except StoreError:
        raise
    except KbError as error:
        raise HTTPException(410, str(error)) from error
    return visit.page(
        "entity.html",
        schema=schema,
        of=schema.classes[page.entity.class_name],
        whys={why.property: why for why in page.why},
        diagram=link_diagram(page.entity, page.incoming, schema, visit.words),
        **page._asdict(),
    )


@router.post("/entities/{id}/correct")
def correct(visit: Visiting, id: str) -> Response:
    class_name, name = visit["class"], visit["property"]
    held = visit.workspace.schema.class_named(class_name).property_named(name)
    texts = [visit["value"]] if held.functional else visit["value"].splitlines()
    outcome = visit.workspace.correct(class_name, id, {name: texts})
    text = visit.words("Corrected. No later run will change this value.")
    return visit.go(link("entities", id), text, link("edits", outcome.edit, "undo"))


@router.post("/entities/{id}/merge")
def merge(visit: Visiting, id: str) -> Response:
    outcome = visit.workspace.merge(visit["class"], id, visit["into"])
    address = visit.came_from if visit["stay"] else link("entities", id)
    return visit.go(address, visit.words("Merged. The two are now one."), link("edits", outcome.edit, "undo"))


@router.get("/edits")
def edits(visit: Visiting) -> Response:
    return visit.page("edits.html", edits=visit.workspace.edits())


@router.post("/edits/{id}/undo")
def undo(visit: Visiting, id: int) -> Response:
    visit.workspace.undo(id)
    return visit.go(visit.came_from, visit.words("Undone."))
