"""The public Python API, which the command and the web app also use."""

from kb_builder.workspace.answering import Answering
from kb_builder.workspace.curating import Curating
from kb_builder.workspace.editing import Editing
from kb_builder.workspace.growing import Growing
from kb_builder.workspace.inspecting import Inspecting
from kb_builder.workspace.operating import Operating
from kb_builder.workspace.travelling import Travelling


class Workspace(Operating, Editing, Inspecting, Travelling, Growing, Answering, Curating):
    """A folder with `ontologies/`, `site_configs/` and `data/`. Use it in a `with` block."""
