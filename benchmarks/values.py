"""How fast a page's values are typed, and an ontology is loaded and edited. Run: python -m benchmarks.values"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from kb_builder.model import Record
from kb_builder.ontology.editor import apply_edits
from kb_builder.ontology.edits import AddSynonym
from kb_builder.ontology.load import load_schema
from kb_builder.ontology.records import read_records
from kb_builder.values import Context

ONTOLOGY = Path(__file__).parents[1] / "ontologies/transport.ttl"
PAGES, STOPS = 9000, 14
PAGE_TARGET_MS = 0.15


def generated_page(random: Random) -> list[Record]:
    """About 100 values, as varied as a national timetable's."""

    def clock() -> str:
        return f"{random.randrange(24):02}:{random.randrange(60):02}"

    names = ("sequence", "station", "arrival", "departure", "day", "distance", "fare")
    rows = [
        (
            n,
            f"站{random.randrange(2800)}",
            clock(),
            clock(),
            1,
            random.randrange(4000),
            f"¥{random.randrange(2000) / 2}",
        )
        for n in range(1, STOPS + 1)
    ]
    return [Record("Stop", {name: (str(cell),) for name, cell in zip(names, row, strict=True)}) for row in rows]


def main() -> None:
    schema, random = load_schema([ONTOLOGY]), Random(0)
    spent = 0.0
    for _ in range(PAGES):
        page = generated_page(random)
        start = time.process_time()
        read_records(page, schema, Context())
        spent += time.process_time() - start
    print(f"Typing a page of {STOPS * 7} values: {spent / PAGES * 1000:.3f} ms (target {PAGE_TARGET_MS} ms)")

    code = (
        "import sys, time; start = time.process_time(); from kb_builder.ontology.load import Path, load_schema; "
        "load_schema([Path(sys.argv[1])]); print(time.process_time() - start)"
    )
    cold = float(subprocess.check_output([sys.executable, "-c", code, ONTOLOGY]))
    print(f"Loading {ONTOLOGY.name}, imports included: {cold * 1000:.0f} ms")

    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.ttl")
        classes = (f":C{n} a owl:Class ; rdfs:subClassOf :C{n // 4} ." for n in range(1000))
        properties = (
            f':p{n} a owl:DatatypeProperty ; rdfs:domain :C{n // 5} ; rdfs:label "w{n}" .' for n in range(5000)
        )
        large.write_text("\n".join([ONTOLOGY.read_text("utf-8"), *classes, *properties]), "utf-8")
        for path, name in ((ONTOLOGY, ONTOLOGY.name), (large, "1,000 classes and 5,000 properties")):
            start = time.process_time()
            apply_edits([path], [AddSynonym("fare", "tariff")])
            print(f"One edit of {name}: {(time.process_time() - start) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
