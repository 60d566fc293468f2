"""SPARQL and export on a base of about a million triples, beside rdflib and Morph-KGC.

    python -m benchmarks.sparql TIMETABLE_FOLDER [--morph PYTHON] [--only PART ...]

PYTHON is the interpreter of an environment with morph-kgc and sqlalchemy; without it, one is made with pip.
"""

import argparse
import http.client
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from statistics import geometric_mean, median
from urllib.parse import urlencode

import rdflib

from benchmarks.morph_peer import morph_command
from benchmarks.national import read_timetable, sites_in_a_process
from kb_builder.model import Record
from kb_builder.workspace import Workspace
from tests.sample_facts import add_timetable
from tests.sample_sites import write_workspace
from tests.servers import free_port

# The order of the patterns is the one that suits rdflib, which joins them as they are written.
QUERIES = {
    "one train's stops": """SELECT ?n ?name ?time { ?t :number "G101" . ?s :train ?t ; :sequence ?n ; :station ?at .
        ?at :name ?name OPTIONAL { ?s :departure ?time } } ORDER BY ?n""",
    "count a class": "SELECT (COUNT(*) AS ?n) { ?s a :Stop }",
    "direct trains": """SELECT ?number { ?a :name "北京南" . ?x :station ?a ; :train ?t ; :sequence ?i .
        ?y :train ?t ; :station ?b ; :sequence ?j . ?b :name "南京南" . ?t :number ?number FILTER(?i < ?j) }""",
    "busiest stations": """SELECT ?name ?n { { SELECT ?at (COUNT(*) AS ?n) { ?s :station ?at } GROUP BY ?at }
        ?at :name ?name } ORDER BY DESC(?n) ?name LIMIT 10""",
    "numeric filter": "SELECT ?s ?km { ?s :distance ?km FILTER(?km > 4000) }",
    "text filter": 'SELECT ?name { ?s a :Station ; :name ?name FILTER REGEX(?name, "^北.+[东西南北]$") }',
    "path": """SELECT DISTINCT ?name { ?c :name "拉萨" ; a :City .
        ?c ^:city/^:fromAirport/:toAirport/:city/:name ?name }""",
    "negation": "SELECT ?name { ?s a :Station ; :name ?name FILTER NOT EXISTS { ?s :city ?c } }",
    "union": """SELECT ?airline (COUNT(*) AS ?n) { ?c :name "成都" . ?a :city ?c
        { ?f :fromAirport ?a ; :airline ?airline } UNION { ?f :toAirport ?a ; :airline ?airline } }
        GROUP BY ?airline""",
    "longest journeys": """SELECT ?t (MAX(?km) AS ?far) { ?s :day 3 ; :train ?t ; :distance ?km }
        GROUP BY ?t HAVING (MAX(?km) > 3000)""",
}
LOOK_UP = 'SELECT ?from ?to {{ ?t :number "{}" ; :origin/:name ?from ; :destination/:name ?to }}'
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a :sequence ?i . ?b :sequence ?j FILTER(?i < ?j) }"
# A child's peak memory starts from its parent's, so a small process stands between.
PEAK = """import resource as r, subprocess as s, sys, time
start = time.perf_counter(); s.run(sys.argv[1:], check=True, stdout=s.DEVNULL, stderr=s.DEVNULL)
print(time.perf_counter() - start, r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss / 1024)"""


def report(what, figure, target="", met=None):
    print(f"{what:<46}{figure:>30}   {target:<22}{'' if met is None else 'met' if met else 'MISSED'}", flush=True)


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - start, result


def measured(command):
    """Seconds and peak megabytes."""
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", PEAK, *map(str, command)]).split()))


def kb(base, *arguments):
    return [sys.executable, "-m", "kb_builder", "-C", str(base.root), *map(str, arguments)]


def export(base, options):
    ours, theirs = base.root / "ours.nt", base.root / "theirs.nt"
    seconds, peak = sorted(measured(kb(base, "export", "-o", ours)) for _ in range(3))[1]
    _, tenth_peak = measured(kb(base, "export", "--class", "Flight", "--format", "nt"))
    peer_seconds, peer_peak = measured(morph_command(base, options.morph, theirs))
    lines, peer_lines = (sorted(path.read_bytes().splitlines()) for path in (ours, theirs))
    report("export: triples", f"{len(lines):,}", "the same as Morph-KGC", lines == peer_lines)
    ratio = peer_seconds / seconds
    report("export: ours, Morph-KGC", f"{seconds:.2f} s, {peer_seconds:.2f} s: {ratio:.1f}x", "5x", ratio >= 5)
    memory = f"{tenth_peak:.0f}, {peak:.0f}, {peer_peak:.0f} MB"
    report("export memory: flights only, all, Morph-KGC", memory, "flat", peak < 1.25 * tenth_peak)


def queries(base, _):
    def plain(value):
        return Decimal(value) if isinstance(value, int) else str(value)

    def ask_rdflib(query):
        return list(graph.query(query, initNs={"": namespace}))

    namespace = base.schema.prefixes[""]
    base.export(base.root / "ours.nt", "nt")
    graph = rdflib.Graph().parse(base.root / "ours.nt")
    ratios, same = [], 0
    for name, query in QUERIES.items():
        base.sparql("ASK {}")
        seconds = median(timed(base.sparql, query)[0] for _ in range(3))
        peer_seconds, peer_rows = timed(ask_rdflib, query)
        if peer_seconds < 1:
            peer_seconds = median(timed(ask_rdflib, query)[0] for _ in range(3))
        ours = Counter(tuple(map(plain, row.values())) for row in base.sparql(query))
        theirs = Counter(tuple(plain(term if term is None else term.toPython()) for term in row) for row in peer_rows)
        same += bool(ours) and ours == theirs
        ratios.append(peer_seconds / seconds)
        report(
            f"  {name}, {ours.total()} rows",
            f"{seconds * 1000:.1f} ms, {peer_seconds * 1000:.0f} ms: {ratios[-1]:.1f}x",
        )
    report("queries: the same answers as rdflib", f"{same} of {len(QUERIES)}", "all", same == len(QUERIES))
    report("queries: geometric mean", f"{geometric_mean(ratios):.1f}x", "10x", geometric_mean(ratios) >= 10)


def command(base, _):
    seconds = median(measured(kb(base, "sparql", LOOK_UP.format("G101")))[0] for _ in range(7))
    report("a small sparql command, whole process", f"{seconds:.2f} s", "0.5 s", seconds <= 0.5)


@contextmanager
def serving(base):
    """Yield a function that connects a client, which is a function from a query to its status and body."""

    @contextmanager
    def client():
        def ask(query):
            connection.request("GET", "/sparql?" + urlencode({"query": query}))
            response = connection.getresponse()
            return response.status, response.read()

        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            yield ask

    port = free_port()
    with subprocess.Popen(
        kb(base, "serve", "--port", port), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(300):
                try:
                    with client() as ask:
                        ask("ASK {}")
                    break
                except ConnectionError:
                    time.sleep(0.1)
            yield client
        finally:
            server.terminate()


def rows_of(response):
    status, body = response
    return json.loads(body)["results"]["bindings"] if status == 200 else None


def endpoint(base, options):
    numbers = [train.number for train in options.timetable.trains]
    with serving(base) as client, client() as ask:
        runs = [timed(ask, LOOK_UP.format(number)) for number in numbers[::20]]
        seconds, found = median(seconds for seconds, _ in runs), all(rows_of(response) for _, response in runs)
        report("look-up over HTTP, median", f"{seconds * 1000:.2f} ms", "5 ms", found and seconds <= 0.005)

        delays = []
        for turn in range(5):
            kind = {"trainType": (f"type {turn}",)}
            changed = [Record("Train", {"number": (number,), **kind}) for number in numbers[turn::5][:1000]]
            base.add_records(changed, f"change {turn}")
            seconds, response = timed(ask, f'SELECT ?t {{ ?t :trainType "type {turn}" }}')
            delays.append(seconds if len(rows_of(response)) == 1000 else float("inf"))
        report("1,000 changed entities visible, worst of 5", f"{max(delays):.2f} s", "1 s", max(delays) <= 1)


def runaway(base, _):
    with serving(base) as client, client() as ask:
        seconds, (status, body) = timed(ask, RUNAWAY)
        answered = status == 422 and b"limit" in body and bool(rows_of(ask(LOOK_UP.format("G101"))))
    report("a runaway query is stopped", f"{status} after {seconds:.0f} s", "the next is answered", answered)


def crawl(base, options):
    def ask_until_done(_):
        with client() as ask:
            runs = []
            while crawler.poll() is None and len(runs) < 10_000:
                runs.append(timed(ask, LOOK_UP.format("G101")))
            return runs

    before = base.store.position()[1]
    with sites_in_a_process(options.folder / "train_stops_2016.csv") as urls, serving(base) as client:
        write_workspace(base.root, {"rail": urls["rail"]})
        expand = kb(base, "expand", "--max-pages", 2000)
        with (
            subprocess.Popen(expand, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as crawler,
            ThreadPoolExecutor(8) as clients,
        ):
            runs = [run for runs in clients.map(ask_until_done, range(8)) for run in runs]
    errors, commits = sum(not rows_of(response) for _, response in runs), base.store.position()[1] - before
    report(
        f"eight clients during a crawl's {commits} commits",
        f"{errors} errors in {len(runs)}",
        "no error",
        commits > 0 and not errors,
    )
    waits = [seconds for seconds, _ in runs]
    report("  their median and longest wait", f"{median(waits):.3f} s, {max(waits):.2f} s")


PARTS = {part.__name__: part for part in (export, command, endpoint, runaway, crawl, queries)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--morph", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    options.timetable = read_timetable(options.folder / "train_stops.csv", flights=True)
    with tempfile.TemporaryDirectory() as root, Workspace(root) as base:
        write_workspace(root, {})
        add_timetable(base, options.timetable)
        seconds, peak = measured(kb(base, "reindex"))
        [row] = base.sparql("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
        report(f"index of {row['n']:,} triples, with entailments", f"{seconds:.1f} s, {peak:.0f} MB")
        for name in options.only:
            PARTS[name](base, options)


if __name__ == "__main__":
    main()
