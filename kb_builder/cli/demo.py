"""`demo` and `sample-sites`."""

from __future__ import annotations

import shlex
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb_builder.cli.expand import watch
from kb_builder.cli.serve import serve_workspace
from kb_builder.cli.terminal import (
    PATH,
    Commands,
    say,
    stop_on_signal,
)

if TYPE_CHECKING:
    from kb_builder.workspace import Workspace


commands = Commands()


@commands.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False, help="A new or empty folder. Default: kb-demo.")
@click.option("--no-serve", is_flag=True, help="Stop after the answers.")
@click.pass_obj
def demo(named: Workspace, folder: Path | None, no_serve: bool) -> None:
    """Grow a base from the sample sites, query it, and serve it."""
    from shutil import which

    from kb_builder.demo.generated import SEED_STATION, generate
    from kb_builder.demo.samples import configured_ports, make_folder, point_configs
    from kb_builder.demo.site import serving
    from kb_builder.demo.transport_sites import transport_sites
    from kb_builder.workspace import Workspace

    folder = folder or (Path("kb-demo") if named.root == Path() else named.root)
    make_folder(folder)
    if named.db:
        say("The demo keeps its generated data in its own folder, so --db and KB_BUILDER_DB are not used.")
    with serving(transport_sites(generate()), configured_ports(folder)) as urls, Workspace(folder) as workspace:
        point_configs(folder, urls)
        say("Sample sites, with a generated timetable:", *(f"  {name:6}{url}" for name, url in urls.items()))
        say(f"Growing a base in {folder} from one seed, the station {SEED_STATION}.")
        workspace.seed("Station", name=SEED_STATION)
        report = watch(partial(workspace.expand, sites=list(urls)))
        if report.stopped or not report.ok:
            sys.exit(1)
        _answer(workspace)
        command = "kb-builder" if which("kb-builder") else str(Path(sys.executable).with_name("kb-builder"))
        say("", f"Try next: {shlex.join([command, '-C', str(folder)])} trip suzhou lijiang")
        if not no_serve:
            serve_workspace(workspace)


@commands.command()
def sample_sites() -> None:
    """Serve the sample sites on loopback, until Ctrl-C."""
    from kb_builder.demo.bookshops import bookshops, generate_books
    from kb_builder.demo.generated import generate
    from kb_builder.demo.samples import PORTS
    from kb_builder.demo.site import serving
    from kb_builder.demo.transport_sites import transport_sites

    with stop_on_signal() as stop, serving(transport_sites(generate()) | bookshops(generate_books()), PORTS) as urls:
        for name, url in urls.items():
            print(f"{name:8}{url}", flush=True)
            if not url.endswith(f":{PORTS[name]}"):
                say(f"  Port {PORTS[name]} is taken: put this address in the base_url of {name}.yaml.")
        say("Their data is generated. Ctrl-C stops them.")
        stop.wait()


def _answer(workspace: Workspace) -> None:
    from kb_builder.demo.questions import QUESTIONS

    for question, query in QUESTIONS.items():
        print(f"\n# {question}{query}\n", *workspace.sparql(query).table(), sep="\n", flush=True)
