import shlex
import shutil
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kb_builder.cli.expand import stop_on_signal, watch
from kb_builder.cli.serve import serve_workspace

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace

commands = typer.Typer()


@commands.command()
def demo(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A new or empty folder. Default: kb-demo.")
    ] = None,
    no_serve: Annotated[bool, typer.Option("--no-serve", help="Stop after the answers.")] = False,
) -> None:
    """Grow a base from the sample sites and one seed, query it, and serve it."""
    from kb_builder.demo.generated import SEED_STATION, generate
    from kb_builder.demo.samples import configured_ports, make_folder, point_configs
    from kb_builder.demo.site import serving
    from kb_builder.demo.transport_sites import transport_sites
    from kb_builder.workspace import Workspace

    folder = folder or (Path("kb-demo") if context.obj.folder == Path() else context.obj.folder)
    make_folder(folder)
    if context.obj.db:
        _say("The demo keeps its generated data in its own folder, so --db and KB_BUILDER_DB are not used.")
    with serving(transport_sites(generate()), configured_ports(folder)) as urls, Workspace(folder) as workspace:
        point_configs(folder, urls)
        _say("Sample sites, with a generated timetable:", *(f"  {name:6}{url}" for name, url in urls.items()))
        _say(f"Growing a base in {folder} from one seed, the station {SEED_STATION}.")
        workspace.seed("Station", name=SEED_STATION)
        report = watch(partial(workspace.expand, sites=list(urls)))
        if report.stopped or not report.ok:
            raise typer.Exit(1)
        _answer(workspace)
        command = "kb-builder" if shutil.which("kb-builder") else str(Path(sys.executable).with_name("kb-builder"))
        _say("", f"Try next: {shlex.join([command, '-C', str(folder)])} trip suzhou lijiang")
        if not no_serve:
            serve_workspace(workspace)


@commands.command()
def sample_sites() -> None:
    """Serve the sample transport sites and bookshops on loopback, until Ctrl-C."""
    from kb_builder.demo.bookshops import bookshops, generate_books
    from kb_builder.demo.generated import generate
    from kb_builder.demo.samples import PORTS
    from kb_builder.demo.site import serving
    from kb_builder.demo.transport_sites import transport_sites

    with stop_on_signal() as stop, serving(transport_sites(generate()) | bookshops(generate_books()), PORTS) as urls:
        for name, url in urls.items():
            print(f"{name:8}{url}", flush=True)
            if not url.endswith(f":{PORTS[name]}"):
                _say(f"  Port {PORTS[name]} is taken: put this address in the base_url of {name}.yaml.")
        _say("Their data is generated. Ctrl-C stops them.")
        stop.wait()


def _answer(workspace: "Workspace") -> None:
    from kb_builder.demo.questions import QUESTIONS

    for question, query in QUESTIONS.items():
        print(f"\n# {question}{query}\n", *workspace.sparql(query).table(), sep="\n", flush=True)


def _say(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)
