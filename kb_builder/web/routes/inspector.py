"""The page inspector: a page with its records marked, where a click teaches a field."""

from string import punctuation
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response

from kb_builder.curation.inspection import Inspection
from kb_builder.web.showing import URL_ENCODINGS, link
from kb_builder.web.visit import PAGE_SIZE, Visit, Visiting
from kb_builder.web.words import later

# The frame has an origin of its own, runs nothing and loads nothing. All that it can do is follow a click.
SANDBOX = "allow-top-navigation-by-user-activation"
_FRAME_POLICY = (
    f"sandbox {SANDBOX}; default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)

router = APIRouter(prefix="/pages")


@router.get("")
def pages(visit: Visiting) -> Response:
    for search in dict.fromkeys(quote(visit["q"], punctuation, name, "xmlcharrefreplace") for name in URL_ENCODINGS):
        total, shown = visit.workspace.archived_pages(visit["site"] or None, search, visit.offset(), PAGE_SIZE)
        if total:
            break
    names = sorted({query.site for query in visit.workspace.site_health()})
    return visit.page("pages.html", total=total, pages=shown, site_names=names)


@router.post("")
def paste(visit: Visiting) -> Response:
    return visit.go(_address(visit, visit.workspace.inspect_url(visit["url"])))


@router.get("/{key}")
def inspect(visit: Visiting, key: str) -> Response:
    inspection, number = _inspection(visit, key), visit.number("pick")
    picked = None if number is None else inspection.snippet(number)
    return visit.page(
        "inspector.html",
        schema=visit.workspace.schema,
        key=key,
        inspection=inspection,
        picked=picked,
        position=next(iter(inspection.marked.records_around(picked)), None) if picked else None,
        values={(one.mark.record, one.mark.property): one for one in reversed(inspection.marked.snippets)},
        sandbox=SANDBOX,
    )


@router.get("/{key}/frame")
def frame(visit: Visiting, key: str) -> Response:
    response = visit.page("frame.html", schema=visit.workspace.schema, key=key, inspection=_inspection(visit, key))
    response.headers["Content-Security-Policy"] = _FRAME_POLICY
    return response


@router.post("/{key}/teach")
def teach(visit: Visiting, key: str) -> Response:
    before, (class_name, _, name) = _inspection(visit, key), visit["property"].partition(".")
    after = visit.workspace.teach_field(before, visit.number("pick") or 0, class_name, name, visit["text"])
    count = sum(record.class_name == class_name and name in record.raw for record in after.extraction.records)
    label = visit.workspace.schema.classes[class_name].properties[name].label(visit.language)
    text = visit.words(
        "Learnt. “{label}” is now read in {n} record here.|Learnt. “{label}” is now read in {n} records here.",
        label=label,
        n=count,
    )
    if not visit["text"]:
        text = visit.words("“{label}” is no longer read from pages like this one.", label=label)
    undo = link("pages", key, "wrappers", before.versions[0].id) if before.versions else None
    return visit.go(_address(visit, after), text, undo)


@router.post("/{key}/wrappers/{version}")
def restore(visit: Visiting, key: str, version: int) -> Response:
    visit.workspace.restore_wrapper(version)
    return visit.go(link("pages", key), visit.words("The earlier wrapper is back, and the pages were read again."))


def _inspection(visit: Visit, key: str) -> Inspection:
    if pasted := visit.shared.pasted.get(key):
        return pasted
    if not key.isdecimal():
        raise HTTPException(410, later("This page is no longer held. Paste its address again."))
    return visit.workspace.inspect_page(int(key[:20]))


def _address(visit: Visit, inspection: Inspection) -> str:
    return link("pages", inspection.sighting.id if inspection.sighting else visit.shared.pasted.keep(inspection))
