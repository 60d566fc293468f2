"""Time the commands and Workspace calls that no other benchmark times, on the demo's base and on a national one.

python -m benchmarks.commands TIMETABLE_FOLDER [KEPT_BASE]

The national base is crawled, as for benchmarks.web_pages, or copied from KEPT_BASE, which is left as it is.
"""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.web_pages import crawl
from kb_builder.model import Record
from kb_builder.workspace import Workspace

COMMANDS = """
init other
status
queries
edits
changes {run}
changes {run} --set-aside
why Station 北京
duplicates
seed Station name=试验
correct Station 试验 city=北京
merge Station 试验 北京
undo {merge}
import stations.csv --class Station
schedule --list
prune --older-than 0
reindex
export --format ttl
export --format jsonld
export --format rdfxml
export --format jsonl
export --format xml
export --format csv --class Stop
export --format xlsx
export --format nt --entailed
backup copy.sqlite
--db sqlite:///restored.sqlite restore copy.sqlite
ontology show
ontology check
ontology history
ontology suggestions
ontology add-synonym Station 火车站点
ontology add-property Train operator --dry-run
ontology add-property Train operator
ontology rename Train.operator carrier
ontology undo
ontology set-type Stop.distance decimal
ontology draft page.html
extract page.html
learn --from-base --class Stop page.html
""".strip().splitlines()


def calls(workspace, run, page):
    station = workspace.find("Station", "北京").id
    stations = [Record("Station", {"name": (f"甲{number}",)}) for number in range(1000)]
    wrapper = workspace.inspect_page(page).sighting.wrapper
    return {
        "counts": workspace.counts,
        "site_health": workspace.site_health,
        "growth": workspace.growth,
        "changes, the first 50": lambda: list(workspace.changes(run, limit=50)),
        "find": lambda: workspace.find("Station", "北京"),
        "entity": lambda: workspace.entity(station),
        "why": lambda: workspace.why("Station", "北京"),
        "archived_page": lambda: workspace.archived_page(page),
        "inspect_page": lambda: workspace.inspect_page(page).extraction,
        "classes": lambda: workspace.classes,
        "example_queries": workspace.example_queries,
        "has_timetables": workspace.has_timetables,
        "ontology_version": workspace.ontology_version,
        "sites": workspace.sites,
        "configure_site": lambda: workspace.configure_site("rail", schedule="1d", locale=None),
        "seed": lambda: workspace.seed("Station", name="试验二"),
        "correct": lambda: workspace.correct("Station", "北京", city="北京市"),
        "add_records, 1,000": lambda: workspace.add_records(stations, "a benchmark"),
        "restore_wrapper": lambda: workspace.restore_wrapper(wrapper),
    }


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def command(folder, line):
    words = [sys.executable, "-m", "kb_builder", *shlex.split(line)]
    done = subprocess.run(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 0, f"{line}: {done.stderr}"


def measure(folder):
    """Yield each name with its seconds. The base is changed."""
    with Workspace(folder) as workspace:
        yield "entities, in thousands", workspace.growth()[-1].entities / 1000
        run = next(one.run.id for one in workspace.runs() if one.run.kind == "expand")
        page = workspace.archived_pages("rail", "/train/")[1][0].id
        (folder / "page.html").write_text(workspace.archived_page(page)[1].text, "utf-8")
        (folder / "stations.csv").write_text("name\n" + "".join(f"乙{number}\n" for number in range(10_000)), "utf-8")
        merge = workspace.edits()[0].id + 3
    for line in COMMANDS:
        yield line, timed(lambda line=line: command(folder, line.format(run=run, merge=merge)))
    with Workspace(folder) as workspace:
        for name, call in calls(workspace, run, page).items():
            yield f"Workspace.{name}", timed(call)


def main(timetables, kept=None):
    with TemporaryDirectory() as scratch:
        small, large = Path(scratch, "demo"), Path(scratch, "national")
        command(scratch, "demo demo --no-serve")
        if not (Path(kept or large) / "data").exists():
            crawl(Path(kept or large), Path(timetables) / "train_stops.csv")
        if kept:
            shutil.copytree(kept, large)
        print(f"{'Seconds; a command is a whole process':54}{'demo':>8}{'national':>10}")
        for (name, little), (_, much) in zip(measure(small), measure(large), strict=True):
            print(f"{name:54}{little:8.2f}{much:10.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
