"""Starting, watching and stopping runs, and what each one changed or set aside."""

from fastapi import APIRouter, Response

from kb_builder.errors import KbError
from kb_builder.expansion.report import Report
from kb_builder.web.memory import Errand
from kb_builder.web.showing import link
from kb_builder.web.visit import PAGE_SIZE, Visiting

STARTING_SECONDS = 10

router = APIRouter(prefix="/runs")


@router.get("")
def runs(visit: Visiting) -> Response:
    return visit.page("runs.html", runs=visit.workspace.runs(visit.offset(), PAGE_SIZE + 1))


@router.post("")
def start(visit: Visiting) -> Response:
    def expand(errand: Errand[int]) -> int:
        def progress(report: Report) -> None:
            errand.result = report.run
            errand.started.set()

        sites = visit.fields.getlist("site") or None
        return visit.workspace.expand(bool(visit["refresh"]), sites=sites, stop=errand.stop, progress=progress).run

    errand = visit.shared.running.start(expand)
    errand.started.wait(STARTING_SECONDS)
    if errand.error:
        raise KbError(errand.error)
    return visit.go(link("runs", errand.result) if errand.result else "/")


@router.get("/{id}")
def run(visit: Visiting, id: int) -> Response:
    workspace = visit.workspace
    summary = workspace.run(id)
    if summary.run.status == "running":
        return visit.page("run.html", summary=summary)
    return visit.page(
        "run.html",
        summary=summary,
        schema=workspace.schema,
        changes=list(workspace.changes(id, visit["class"] or None, visit.offset(), PAGE_SIZE)),
        change_count=sum(sum(totals) for name, totals in summary.totals.items() if visit["class"] in ("", name)),
        set_aside=workspace.set_aside(id, visit.offset("aside"), PAGE_SIZE),
    )


@router.post("/{id}/stop")
def stop(visit: Visiting, id: int) -> Response:
    visit.workspace.stop_run(id)
    return visit.go(link("runs", id))
