"""Searching, filtering, sorting and downloading the entities of a class, and adding one."""

from collections.abc import Mapping
from typing import IO

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from kb_builder.errors import KbError
from kb_builder.ontology.schema import Class, Schema
from kb_builder.query.formats import EXPORT_FORMATS
from kb_builder.store.browsing import Listing
from kb_builder.web.downloads import download_headers, spooled
from kb_builder.web.showing import class_tree, link
from kb_builder.web.visit import PAGE_SIZE, Visit, Visiting

MAX_FILTERS = 20
FEW = 10

router = APIRouter(prefix="/classes")


@router.get("")
def classes(visit: Visiting) -> Response:
    workspace = visit.workspace
    tree, counts = class_tree(workspace.schema), workspace.counts()
    searched = [of for _, of in tree if visit["q"] and _has_own_members(of, workspace.schema, counts)]
    found = [(of, listing) for of in searched if (listing := workspace.browse(of.name, visit["q"], limit=FEW)).total]
    return visit.page("classes.html", schema=workspace.schema, classes=tree, counts=counts, found=found)


@router.get("/{name}")
def entities(visit: Visiting, name: str) -> Response:
    workspace, filters = visit.workspace, _filters(visit)
    of, listing, error = workspace.schema.class_named(name), None, None
    try:
        listing = _listing(visit, name, visit.offset(), PAGE_SIZE)
    except KbError as wrong:
        error = wrong
    context = {"schema": workspace.schema, "of": of, "listing": listing, "filters": filters, "error": error}
    return visit.page("class.html", 400 if error else 200, **context)


@router.post("/{name}")
def seed(visit: Visiting, name: str) -> Response:
    outcome = visit.workspace.seed(name, {held: text for held, text in visit.fields.items() if text.strip()})
    text = visit.words("Added. The next run will ask the sites about it.")
    return visit.go(link("classes", name), text, link("edits", outcome.edit, "undo"))


@router.get("/{name}/export")
def export(visit: Visiting, name: str) -> Response:
    """What the list shows, all its pages together."""
    format_name, ids = visit["format"], None
    if visit["q"] or visit["sort"] or _filters(visit):
        ids = [row.id for row in _listing(visit, name, 0, visit.workspace.counts().get(name, 0)).rows]

    def write(out: IO[bytes]) -> dict[str, str]:
        visit.workspace.export(out, format_name, name, ids=ids)
        return download_headers(f"{name}.{format_name}", EXPORT_FORMATS[format_name])

    return spooled(write)


@router.get("/{name}/names")
def names(visit: Visiting, name: str) -> Response:
    return JSONResponse([row.label for row in visit.workspace.browse(name, visit["q"], limit=FEW).rows])


@router.get("/{name}/duplicates")
def duplicates(visit: Visiting, name: str) -> Response:
    of = visit.workspace.schema.class_named(name)
    return visit.page("duplicates.html", of=of, pairs=visit.workspace.likely_pairs(name))


def _has_own_members(of: Class, schema: Schema, counts: Mapping[str, int]) -> bool:
    """Otherwise a search of its subclasses, which know more properties, finds them all."""
    below = [
        other for other in schema.classes.values() if other.ancestors[:1] == (of.name,) and not of.is_a(other.name)
    ]
    return counts.get(of.name, 0) > sum(counts.get(other.name, 0) for other in below)


def _listing(visit: Visit, name: str, offset: int, limit: int) -> Listing:
    order = visit["sort"] or None, bool(visit["down"])
    return visit.workspace.browse(name, visit["q"], _filters(visit), *order, offset, limit)


def _filters(visit: Visit) -> list[tuple[str, str, str]]:
    """A row of the form that lacks its property or its value is no filter."""
    rows = zip(*map(visit.fields.getlist, ("where", "is", "value")), strict=False)
    filters = [(held, test, text) for held, test, text in rows if held and (text or test in ("present", "absent"))]
    if len(filters) > MAX_FILTERS:
        raise KbError(visit.words("A list can have up to {n} filters.", n=MAX_FILTERS))
    return filters
