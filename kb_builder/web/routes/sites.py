"""The sites' health and settings, and adding a site."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from kb_builder.errors import ConfigError
from kb_builder.web.memory import Job
from kb_builder.web.visit import Visiting
from kb_builder.workspace import Workspace

router = APIRouter(prefix="/sites")


def site_states(workspace: Workspace) -> dict[str, Any]:
    """A wrong site config is shown in place of the sites, and leaves the rest of the page standing."""
    try:
        sites, scheduled = workspace.sites(), workspace.next_runs()
    except ConfigError as error:
        return {"sites": {}, "scheduled": [], "health": [], "config_error": error}
    return {"sites": sites, "scheduled": scheduled, "health": workspace.site_health(), "config_error": None}


@router.get("")
def sites(visit: Visiting) -> Response:
    return visit.page("sites.html", schema=visit.workspace.schema, **site_states(visit.workspace))


@router.post("")
def add(visit: Visiting) -> Response:
    def scout(job: Job[Path]) -> Path:
        return visit.workspace.add_site(visit["url"], visit["name"] or None, tell=job.lines.append)

    job = visit.service.scouting.start(scout)
    if job.ended.wait(1) and job.error:
        raise ConfigError(job.error)
    return visit.go("/sites/added")


@router.post("/settings")
def configure(visit: Visiting) -> Response:
    visit.workspace.configure_site(visit["site"], schedule=visit["schedule"] or None, locale=visit["locale"] or None)
    return visit.go("/sites", visit.words("The settings of “{name}” apply from its next run.", name=visit["site"]))


@router.get("/added")
def added(visit: Visiting) -> Response:
    job = visit.service.scouting.job
    return visit.page("site_added.html", job=job) if job else visit.go("/sites")
