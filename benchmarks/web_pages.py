"""Time every page of the web app on a national timetable: python -m benchmarks.web_pages TIMETABLE_FOLDER [KEPT_BASE]

The base is crawled from the sample site, so that it has an archive, sources and a title that the ontology lacks.
"""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from benchmarks.national import sites_in_a_process
from kb_builder.ontology.edits import AddProperty, Remove
from kb_builder.web.showing import link
from kb_builder.workspace import Workspace
from tests.sample_sites import write_workspace

TARGET_MS = 200
REPEATS = 5


def crawl(folder, trains_csv):
    with sites_in_a_process(trains_csv) as urls, Workspace(folder) as workspace:
        write_workspace(folder, {"rail": urls["rail"]}, rate=1e6, concurrency=16, schedule="6h")
        workspace.edit_ontology([Remove("Stop.day"), AddProperty("Stop", "platform")])
        workspace.seed("Station", name="北京")
        workspace.expand()
        workspace.correct("Station", "北京", city="北京")
        workspace.save_query("from", "# @param name = 北京\nSELECT ?train WHERE { ?train :origin/:name $name }")


def pages_of(workspace):
    station = workspace.find("Station", "北京")
    [stop] = workspace.browse("Stop", sort="sequence", descending=True, limit=1).rows
    train = stop.values["train"][0]
    page = workspace.archived_pages(search=f"/train/{train.text}.")[1][0].id
    run = next(one.run.id for one in workspace.runs() if one.run.kind == "expand")
    last = workspace.counts()["Stop"] // 50
    examples = {one.name: one.text for one in workspace.example_queries()}
    return {
        "overview": "/",
        "runs": "/runs",
        "the crawl's changes": link("runs", run),
        "the same, page 1,000": link("runs", run, page=1000),
        "sites": "/sites",
        "classes": "/classes",
        "search everything": link("classes", q="北京"),
        "trains": "/classes/Train",
        "stops": "/classes/Stop",
        "stops, last page": link("classes", "Stop", page=last),
        "stops, searched": link("classes", "Stop", q="南京"),
        "stops, sorted by a time": link("classes", "Stop", sort="arrival", down=1),
        "stops, sorted by a link": link("classes", "Stop", sort="station"),
        "stops, filtered": link("classes", "Stop", **{"where": "sequence", "is": ">", "value": "5"}),
        "duplicate stations": "/classes/Station/duplicates",
        "duplicate trains": "/classes/Train/duplicates",
        "duplicate stops": "/classes/Stop/duplicates",
        "a busy station": link("entities", station.id),
        "the longest train": link("entities", train.entity),
        "corrections": "/edits",
        "ontology": "/ontology",
        "a class": "/ontology/classes/Train",
        "a property": "/ontology/classes/Train/number",
        "history": "/ontology/history",
        "preview of a synonym": link("ontology", "preview", edit="add-synonym", term="Stop.platform", text="站台"),
        "suggestions": "/suggestions",
        "archive": "/pages",
        "archive, searched": link("pages", q="G1"),
        "inspector": link("pages", page, pick=60),
        "inspector's frame": link("pages", page, "frame"),
        "console": "/query",
        "a query for 100 trains": link("query", query=examples["list-Train"]),
        "a saved query": link("query", saved="from"),
        "a trip": link("trips", **{"from": "苏州", "to": "丽江", "depart": "2027-01-04T08:00"}),
        "places": link("trips", "places", q="bei"),
    }


@contextmanager
def served(folder):
    command = [sys.executable, "-m", "kb_builder", "-C", folder, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def timed(client, address):
    start = perf_counter()
    client.get(address).raise_for_status()
    return (perf_counter() - start) * 1000


def warm(client):
    """The server does this by itself as it starts. Asking for the same things waits until it has."""
    return sum(timed(client, address) for address in ("/trips/places?q=a", "/sparql?query=ASK{}")) / 1000


def main(timetables, kept=None):
    with TemporaryDirectory() as scratch:
        folder = Path(kept or scratch)
        if not (folder / "data").exists():
            crawl(folder, Path(timetables) / "train_stops.csv")
        with Workspace(folder) as workspace:
            pages = pages_of(workspace)
            print(f"{workspace.growth()[-1].entities:,} entities, {workspace.archived_pages()[0]:,} archived pages")
        missed = []
        with served(folder) as client:
            print(f"A new server is warm, with its SPARQL index, after {warm(client):.1f} s.")
            print(f"{'':26}{'first':>8}{'median':>8}  ms; the target is {TARGET_MS}")
            for name, address in pages.items():
                first, usual = timed(client, address), median(timed(client, address) for _ in range(REPEATS))
                missed += [name] * (usual > TARGET_MS)
                print(f"{name:26}{first:8.0f}{usual:8.0f}  {'MISSED' * (usual > TARGET_MS)}", flush=True)
    print(f"{len(pages) - len(missed)} of {len(pages)} pages answer within {TARGET_MS} ms.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
