"""Time discovery on real pages, `extract` beside a pandas script, and `extract` on very long tables.

python -m benchmarks.extraction CORPUS
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

from kb_builder.discovery import discover
from kb_builder.ontology.load import load_schema
from kb_builder.pages.load import from_file
from kb_builder.pages.tree import parse

EXTRACT = [sys.executable, "-m", "kb_builder", "extract"]
PANDAS = (
    "import sys, pandas\nfor table in pandas.read_html(sys.argv[1]): print(table.to_json(orient='records', lines=True))"
)
TURNS = 3
TRANSPORT = Path(__file__).parents[1] / "ontologies" / "transport.ttl"


def run(command):
    """Return the seconds, the peak memory in MB and the lines of output of a whole process."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        lines = sum(1 for _ in process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    return (time.perf_counter() - started, usage.ru_maxrss / 1024, lines) if status == 0 else None


def first_pages(corpus):
    for task in sorted(corpus.glob("sites/*/*/task.json")):
        if task.parts[-3] != "text":
            page = min((task.parent / "pages").iterdir())
            yield page, task.parent / "ontology.ttl", json.loads(task.read_text("utf-8"))["class"]


def time_discovery(corpus):
    seconds = []
    for page, ontology, class_name in first_pages(corpus):
        document, schema = parse(from_file(page)), load_schema([ontology])
        started = time.perf_counter()
        discover([document], schema, [class_name])
        seconds.append(time.perf_counter() - started)
    print(f"Discovery on {len(seconds)} pages: median {1000 * median(seconds):.0f} ms (target 150), ", end="")
    print(f"slowest {max(seconds):.1f} s")


def time_process(corpus):
    pairs = []
    for page, ontology, class_name in list(first_pages(corpus))[::3]:
        own, peer = (
            [*EXTRACT, "--ontology", ontology, "--class", class_name, page],
            [sys.executable, "-c", PANDAS, page],
        )
        if run(peer):
            turns = [(run(own)[0], run(peer)[0]) for _ in range(TURNS)]
            pairs.append(tuple(map(median, zip(*turns, strict=True))))
    print(f"Whole process, {len(pairs)} pages with a table: quicker on {sum(a <= b for a, b in pairs)}")
    for average in (median, fmean):
        ours, theirs = map(average, zip(*pairs, strict=True))
        print(f"  {average.__name__} {ours:.3f} s, pandas.read_html {theirs:.3f} s (target: no slower)")


def time_long_tables():
    with tempfile.TemporaryDirectory() as folder:
        for count in (10_000, 100_000):
            page = Path(folder, "long.html")
            rows = "".join(f"<tr><td>G{n}<td>站{n % 900}<td>站{n % 701}<td>{n % 24}:{n % 60:02}" for n in range(count))
            page.write_text(f"<table><tr><th>车次<th>始发站<th>终点站<th>发车时间{rows}</table>", "utf-8")
            seconds, memory, lines = run([*EXTRACT, "--ontology", TRANSPORT, "--class", "Train", page])
            assert lines == count
            print(f"A table of {count:,} rows: {seconds:.2f} s, {memory:.0f} MB (target: in proportion, under 1 GB)")


if __name__ == "__main__":
    time_discovery(Path(sys.argv[1]))
    time_process(Path(sys.argv[1]))
    time_long_tables()
