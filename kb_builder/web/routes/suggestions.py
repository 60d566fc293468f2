"""The inbox of titles that the ontology does not know."""

from fastapi import APIRouter, Response

from kb_builder.ontology.edits import AddSynonym, OntologyEdit
from kb_builder.web.routes.ontology import identifier, saved
from kb_builder.web.showing import link
from kb_builder.web.visit import Visit, Visiting

router = APIRouter(prefix="/suggestions")


@router.get("")
def inbox(visit: Visiting) -> Response:
    workspace = visit.workspace
    every = workspace.suggestions(bool(visit["ignored"]))
    shown = [(one, workspace.synonyms_for(one.title)) for one in visit.page_of(every)]
    return visit.page("suggestions.html", schema=workspace.schema, suggestions=shown, total=len(every))


@router.post("/{id}/synonym")
def as_synonym(visit: Visiting, id: str) -> Response:
    return _accept(visit, [visit.workspace.suggestion(id).as_synonym(visit["property"])])


@router.post("/{id}/property")
def as_property(visit: Visiting, id: str) -> Response:
    edit = visit.workspace.suggestion(id).as_property(identifier(visit["name"]), visit["type"])
    synonyms = [AddSynonym(f"{edit.class_name}.{edit.name}", word) for word in visit.fields.getlist("synonym")]
    return _accept(visit, [edit, *synonyms])


@router.post("/{id}/ignore")
def ignore(visit: Visiting, id: str) -> Response:
    visit.workspace.ignore_suggestion(id)
    return visit.go("/suggestions", visit.words("Ignored."), link("suggestions", id, "restore"))


@router.post("/{id}/restore")
def restore(visit: Visiting, id: str) -> Response:
    visit.workspace.ignore_suggestion(id, ignore=False)
    return visit.go("/suggestions")


def _accept(visit: Visit, edits: list[OntologyEdit]) -> Response:
    revision = visit.workspace.edit_ontology(edits)
    return saved(visit, revision.id, revision.summary, "/suggestions")
