"""The ontology editor. Every form leads to a preview, and only the preview saves."""

import re

from fastapi import APIRouter, Response

from kb_builder.errors import KbError
from kb_builder.ontology import edits
from kb_builder.web.access import check_may_edit
from kb_builder.web.diagrams import class_diagram
from kb_builder.web.showing import class_tree, link
from kb_builder.web.visit import Visit, Visiting

router = APIRouter(prefix="/ontology")


@router.get("")
def ontology(visit: Visiting) -> Response:
    workspace = visit.workspace
    if not workspace.ontology_files:
        return visit.go("/ontology/draft")
    schema, reason = workspace.schema, visit.may_edit and bool(visit["reason"])
    return visit.page(
        "ontology.html",
        schema=schema,
        classes=class_tree(schema),
        diagram=class_diagram(schema, visit.language),
        findings=workspace.check_ontology(reason),
        has_reasoned=reason,
    )


@router.get("/classes/{name}")
def one_class(visit: Visiting, name: str) -> Response:
    schema = visit.workspace.schema
    return visit.page("ontology_class.html", schema=schema, of=schema.class_named(name))


@router.get("/classes/{class_name}/{name}")
def one_property(visit: Visiting, class_name: str, name: str) -> Response:
    schema = visit.workspace.schema
    of = schema.class_named(class_name)
    held = of.property_named(name)
    offered = visit.workspace.synonyms_for(held.label(visit.language))
    return visit.page("ontology_property.html", schema=schema, of=of, held=held, offered=offered)


@router.get("/preview")
def preview(visit: Visiting) -> Response:
    check_may_edit(visit.request)
    try:
        found = visit.workspace.preview_edits(_edits(visit), bool(visit["reason"]))
    except KbError as error:
        if "referer" not in visit.request.headers or visit.came_from.startswith("/ontology/preview"):
            raise
        return visit.refuse(error)
    offered = visit.workspace.synonyms_for(visit["name"]) if visit["edit"] == "add-property" else []
    return visit.page("preview.html", schema=visit.workspace.schema, preview=found, offered=offered)


@router.post("/edits")
def save(visit: Visiting) -> Response:
    revision = visit.workspace.edit_ontology(_edits(visit), visit["version"])
    return saved(visit, revision.id, revision.summary, _page_after(visit))


@router.get("/history")
def history(visit: Visiting) -> Response:
    return visit.page("history.html", revisions=visit.workspace.ontology_history())


@router.post("/history/{id}/undo")
def undo(visit: Visiting, id: int) -> Response:
    visit.workspace.undo_edit(id)
    address = "/suggestions" if visit.came_from.startswith("/suggestions") else "/ontology/history"
    return visit.go(address, visit.words("Undone. The file and the base are as they were."))


def saved(visit: Visit, revision: int, summary: str, address: str) -> Response:
    text = visit.words("Saved: {summary}", summary=visit.words.said(summary))
    return visit.go(address, text, link("ontology", "history", revision, "undo"))


def identifier(typed: str) -> str:
    """People type "seat class" for what files call seatClass."""
    return re.sub(r"\s+(.)", lambda gap: gap[1].upper(), typed)


def _edits(visit: Visit) -> list[edits.OntologyEdit]:
    term, name, text = visit["term"], identifier(visit["name"]), visit["text"]
    type, many = visit["type"], bool(visit["many"])
    match visit["edit"]:
        case "add-class":
            return [edits.AddClass(name, visit["parent"] or None, visit["name"])]
        case "add-property":
            synonyms = [edits.AddSynonym(f"{term}.{name}", word) for word in visit.fields.getlist("synonym")]
            return [edits.AddProperty(term, name, type, many, visit["unit"] or None, visit["name"]), *synonyms]
        case "rename":
            return [edits.Rename(term, name)]
        case "remove":
            return [edits.Remove(term)]
        case "type":
            return [edits.SetType(term, type, many, visit["unit"])]
        case "key":
            return [edits.SetKey(term, tuple(visit.fields.getlist("part")))]
        case "label":
            return [edits.SetLabel(term, text, visit["language"] or None)]
        case "add-synonym":
            return [edits.AddSynonym(term, text)]
        case "remove-synonym":
            return [edits.RemoveSynonym(term, text)]
    raise KbError(visit.words("There is no such edit."))


def _page_after(visit: Visit) -> str:
    """That of the term that was edited, or else of what held it."""
    steps = visit["term"].split(".", 1) if visit["term"] else []
    if visit["edit"] in ("remove", "rename", "add-class"):
        steps = [*steps[:-1], *filter(None, [identifier(visit["name"])])]
    return link("ontology", "classes", *steps) if steps else "/ontology"
