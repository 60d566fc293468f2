"""The first page: what the base holds, how it has grown, and how its sites are doing."""

from fastapi import APIRouter, Response

from kb_builder.web.figures import growth_chart
from kb_builder.web.routes.sites import site_states
from kb_builder.web.showing import class_tree
from kb_builder.web.visit import Visiting

RECENT_RUNS = 5

router = APIRouter()


@router.get("/")
def overview(visit: Visiting) -> Response:
    workspace = visit.workspace
    if not workspace.ontology_files:
        return visit.go("/ontology/draft")
    growth = workspace.growth()
    return visit.page(
        "overview.html",
        classes=class_tree(workspace.schema),
        counts=workspace.counts(),
        size=growth[-1].entities if growth else 0,
        chart=growth_chart(growth),
        runs=workspace.runs(limit=RECENT_RUNS),
        **site_states(workspace),
    )
