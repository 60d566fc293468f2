"""The workspace that the global options name."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


@dataclass(frozen=True)
class Place:
    folder: Path
    db: str | None


def open_workspace(context: typer.Context) -> "Workspace":
    """Open the workspace until the command ends."""
    from kb_builder.workspace import Workspace

    place: Place = context.obj
    return context.with_resource(Workspace(place.folder, db=place.db))
