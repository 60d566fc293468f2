"""The trip planner."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from kb_builder.errors import QueryError
from kb_builder.web.figures import TimeLine
from kb_builder.web.visit import Visiting

router = APIRouter(prefix="/trips")


@router.get("")
def trips(visit: Visiting) -> Response:
    if not visit["from"] or not visit["to"]:
        return visit.page("trips.html", trip=None, error=None)
    try:
        trip = visit.workspace.trip(visit["from"], visit["to"], visit["depart"], max_changes=visit.number("changes"))
    except QueryError as error:
        return visit.page("trips.html", 400, trip=None, error=error)
    return visit.page("trips.html", trip=trip, line_over=TimeLine.over, error=None)


@router.get("/places")
def places(visit: Visiting) -> Response:
    return JSONResponse(visit.workspace.places(visit["q"]))
