"""The sites' health and settings, and adding a site."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from kb_builder.errors import ConfigError
from kb_builder.web.memory import Errand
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
    def scout(errand: Errand[Path]) -> Path:
        return visit.workspace.add_site(visit["url"], visit["name"] or None, tell=errand.lines.append)

    errand = visit.shared.scouting.start(scout)
    if errand.ended.wait(1) and errand.error:
        raise ConfigError(errand.error)
    return visit.go("/sites/added")


@router.post("/settings")
def configure(visit: Visiting) -> Response:
    visit.workspace.configure_site(visit["site"], schedule=visit["schedule"] or None, locale=visit["locale"] or None)
    return visit.go("/sites", visit.words("The settings of “{name}” apply from its next run.", name=visit["site"]))


@router.get("/added")
def added(visit: Visiting) -> Response:
    errand = visit.shared.scouting.errand
    return visit.page("site_added.html", errand=errand) if errand else visit.go("/sites")
